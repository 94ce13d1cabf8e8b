#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sim/core/config.h"
#include "tests/unit/unit_test.h"

static bool load_text(struct gpu_config *config, const char *text, struct diag *diag)
{
    char path[] = "/tmp/simt-config-XXXXXX";
    int file = mkstemp(path);
    ck_assert_int_eq(write(file, text, strlen(text)), strlen(text));
    close(file);
    bool ok = config_load(config, path, diag) && config_validate(config, diag);
    unlink(path);
    return ok;
}

TEST_EACH(a_preset_is_valid_and_says_where_each_value_comes_from, 6)
{
    struct gpu_config config;
    struct diag diag = {0};
    ck_assert_msg(config_load(&config, config_preset_name(_i), &diag) && config_validate(&config, &diag),
                  "%s", text_string(&diag.text));
    struct setting_description setting;
    for (unsigned i = 0; config_describe(&config, i, &setting); i++)
        ck_assert_str_ne(setting.origin, "set");
    ck_assert_ptr_null(config_preset_name(6));
}

TEST(a_file_extends_a_preset)
{
    struct gpu_config config;
    struct diag diag = {0};
    ck_assert(load_text(
        &config, "# Half a card\r\nformat 1\nextends h100\n\nsm_count=66 measured # ok\ndivergence = stack",
        &diag));
    ck_assert_uint_eq(config.sm_count, 66);
    ck_assert_uint_eq(config.divergence, DIVERGENCE_STACK);
    ck_assert_uint_eq(config.clock_mhz, 1980);
    struct setting_description setting;
    ck_assert(config_describe(&config, SETTING_sm_count, &setting));
    ck_assert_str_eq(setting.value, "66");
    ck_assert_str_eq(setting.origin, "measured");
}

static const struct {
    const char *text, *message;
} bad_files[] = {
    {"", "'compute_capability' has no value"},
    {"sm_count = 3", ":1:1: error: a configuration file starts with 'format 1'"},
    {"format 2", ":1:8: error: this version reads only format 1"},
    {"format 1\nextends h10", ":2:9: error: 'h10' is not a preset; the presets are g80, gtx480,"},
    {"format 1\nsm_count = 1\nextends toy", ":3:1: error: 'extends' takes one preset"},
    {"format 1\nextends toy\nsm_cuont = 1",
     ":3:1: error: unknown setting 'sm_cuont'; did you mean 'sm_count'?"},
    {"format 1\nextends toy\nsm_count = 0",
     ":3:12: error: 'sm_count' takes a whole number from 1 to 1024 SMs"},
    {"format 1\nextends toy\nsm_count = 18446744073709551617", "not '18446744073709551617'"},
    {"format 1\nextends toy\nsm_count 3", ":3:1: error: expected KEY = VALUE"},
    {"format 1\nextends toy\nsm_count = 3 guessed", ":3:14: error: expected published, measured"},
    {"format 1\nextends toy\ndivergence = no", "the choices are: stack independent"},
    {"format 1\nextends toy\nshared_sizes_kb = 8,4", "the numbers of 'shared_sizes_kb' must rise"},
    {"format 1\nextends toy\nshared_sizes_kb = 8,", "not ''"},
    {"format 1\nextends h100\nregisters_per_sm = 64",
     "register_unit (256) cannot exceed registers_per_sm (64)"},
};

TEST_EACH(a_bad_file_is_an_error_with_its_place, COUNT_OF(bad_files))
{
    struct gpu_config config;
    struct diag diag = {0};
    ck_assert(!load_text(&config, bad_files[_i].text, &diag));
    ck_assert_msg(strstr(text_string(&diag.text), bad_files[_i].message), "%s", text_string(&diag.text));
    diag_free(&diag);
}

TEST(an_assignment_overrides_one_value)
{
    struct gpu_config config;
    struct diag diag = {0};
    ck_assert(config_load(&config, "g80", &diag) && config_set(&config, "coalescing=segments", &diag));
    ck_assert_uint_eq(config.coalescing, COALESCE_SEGMENTS);
    ck_assert(!config_set(&config, "coalescing", &diag));
    ck_assert(!config_set(&config, "sm_count=-1", &diag));
    ck_assert_uint_eq(config.sm_count, 16);
    diag_free(&diag);
}
