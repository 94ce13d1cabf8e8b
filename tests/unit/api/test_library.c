/* What whole programs need of simt.h, and simt-run does not use. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/api/simt.h"
#include "tests/unit/unit_test.h"

static const char ptx[] = ".version 8.0\n.target sm_90\n.address_size 64\n"
                          ".global .u32 total = 10;\n"
                          ".entry add(.param .u32 amount) {\n"
                          "    .reg .u32 r;\n"
                          "    ld.param.u32 r, [amount];\n"
                          "    red.global.add.u32 [total], r;\n"
                          "    ret;\n"
                          "}\n"
                          ".entry stop() { trap; }\n"
                          ".entry stage() { .shared .u32 tile[10]; .local .u32 row[3];\n"
                          "    st.shared.u32 [tile], 1; st.local.u32 [row], 1; ret; }\n";

struct fixture {
    struct simt_log *log;
    struct simt_module *module;
    struct simt_device *device;
    struct simt_image *image;
};

static struct simt_module *create_module(void)
{
    struct simt_source source = {sizeof source, "add.ptx", .text = ptx};
    return simt_module_create(&source, NULL);
}

static struct fixture set_up(void)
{
    struct simt_device_options options = {sizeof options, .host_threads = 1};
    struct fixture f = {simt_log_create(), create_module(), simt_device_create(&options, NULL), NULL};
    ck_assert(f.module && f.device);
    f.image = simt_image_create(f.device, f.module, NULL);
    return f;
}

static void tear_down(const struct fixture *f)
{
    simt_image_free(f->image);
    simt_module_free(f->module);
    simt_device_free(f->device);
    simt_log_free(f->log);
}

static void assert_logged(const struct fixture *f, const char *part)
{
    ck_assert_msg(strstr(simt_log_text(f->log), part), "'%s' is not in: %s", part, simt_log_text(f->log));
    simt_log_clear(f->log);
}

static const struct simt_result *launch(const struct fixture *f, const char *kernel, uint32_t amount)
{
    const void *arguments[] = {&amount};
    struct simt_launch_options options = {sizeof options, {2, 1, 1}, {3, 1, 1}, .arguments = arguments};
    return simt_launch(f->image, simt_module_find_kernel(f->module, kernel, NULL), &options, f->log);
}

static uint32_t total_of(const struct fixture *f, const struct simt_image *image)
{
    return *(uint32_t *)simt_map(f->device, simt_image_variable(image, "total", NULL), SIMT_READ, NULL);
}

static unsigned count_in_json(const struct fixture *f, const char *part)
{
    char *json = simt_device_json(f->device);
    unsigned count = 0;
    for (const char *at = json; (at = strstr(at, part)); at++)
        count++;
    free(json);
    return count;
}

TEST(launches_share_an_image_and_add_up_in_the_statistics)
{
    struct fixture f = set_up();
    struct simt_image *other = simt_image_create(f.device, f.module, NULL);
    launch(&f, "add", 1);
    launch(&f, "add", 100);
    ck_assert_uint_eq(total_of(&f, f.image), 10 + 6 * 101);
    ck_assert_uint_eq(total_of(&f, other), 10);
    ck_assert_uint_eq(count_in_json(&f, "\"kernel\": \"add\""), 2);
    simt_device_forget_results(f.device);
    ck_assert_uint_eq(count_in_json(&f, "\"launches\": []"), 1);
    simt_image_free(other);
    tear_down(&f);
}

TEST(a_device_goes_on_after_a_fault_and_results_outlive_their_module)
{
    struct fixture f = set_up();
    const struct simt_result *fault = launch(&f, "stop", 0);
    ck_assert_uint_eq(launch(&f, "add", 1)->finding_count, 0);
    simt_image_free(f.image);
    simt_module_free(f.module);
    f.image = NULL;
    f.module = NULL;
    ck_assert_uint_eq(fault->finding_count, 1);
    ck_assert_str_eq(fault->findings[0]->kind, "trap");
    ck_assert_str_eq(fault->findings[0]->file, "add.ptx");
    ck_assert_uint_eq(fault->findings[0]->line, 11);
    ck_assert_uint_eq(count_in_json(&f, "\"launch\": 0"), 1);
    tear_down(&f);
}

TEST(an_older_callers_shorter_structure_gets_defaults)
{
    struct simt_device_options options = {offsetof(struct simt_device_options, settings), "a100",
                                          .vector_build = "lies past the size"};
    struct simt_device *device = simt_device_create(&options, NULL);
    ck_assert_ptr_nonnull(device);
    ck_assert_uint_eq(simt_device_find_setting(device, "sm_count")->number, 108);
    ck_assert_ptr_null(simt_device_find_setting(device, "colour"));
    /* 65,536 registers hold four blocks of 256 threads with 64 each. */
    ck_assert_uint_eq(simt_device_resident_blocks(device, 256, 64, 0), 4);
    simt_device_free(device);
}

TEST(wrong_addresses_are_explained)
{
    struct fixture f = set_up();
    uint64_t free_bytes = simt_free_bytes(f.device);
    struct simt_buffer_options options = {sizeof options, 100, .name = "x"};
    uint64_t x = simt_allocate(f.device, &options, f.log);
    ck_assert_uint_eq(x % 256, 0);
    ck_assert_uint_eq(simt_find_buffer(f.device, x + 99).address, x);
    ck_assert_ptr_nonnull(simt_map(f.device, (struct simt_span){x + 96, 4}, SIMT_WRITE, f.log));
    ck_assert_ptr_null(simt_map(f.device, (struct simt_span){x + 96, UINT64_MAX}, SIMT_WRITE, f.log));
    assert_logged(&f, "pass the end of 'x'");
    ck_assert(!simt_release(f.device, x + 4, f.log));
    assert_logged(&f, "is not the start of 'x'");
    ck_assert(!simt_release(f.device, simt_image_variable(f.image, "total", NULL).address, f.log));
    assert_logged(&f, "did not allocate 'total'");
    ck_assert(simt_release(f.device, x, f.log));
    ck_assert_uint_eq(simt_free_bytes(f.device), free_bytes);
    ck_assert(!simt_release(f.device, x, f.log));
    assert_logged(&f, "has been freed");
    tear_down(&f);
}

TEST(managed_memory_is_at_its_host_address)
{
    struct fixture f = set_up();
    struct simt_buffer_options options = {sizeof options, 8, .managed = true};
    uint64_t address = simt_allocate(f.device, &options, NULL);
    ck_assert_uint_ne(address, 0);
    ck_assert_uint_eq((uintptr_t)simt_map(f.device, (struct simt_span){address, 8}, SIMT_READ, NULL),
                      address);
    tear_down(&f);
}

TEST(a_launch_that_cannot_start_says_why)
{
    struct fixture f = set_up();
    struct simt_launch_options options = {sizeof options, {1, 1, 1}, .block = {1, 1, 0}};
    ck_assert_ptr_null(simt_launch(f.image, simt_module_kernel(f.module, 0), &options, f.log));
    assert_logged(&f, "the z size of the block is 0");
    options.block[2] = 1;
    ck_assert_ptr_null(simt_launch(f.image, simt_module_kernel(f.module, 0), &options, f.log));
    assert_logged(&f, "argument 1 of 'add' is missing");
    struct simt_module *other = create_module();
    ck_assert_ptr_null(simt_launch(f.image, simt_module_kernel(other, 1), &options, f.log));
    assert_logged(&f, "'stop' is not a kernel of");
    simt_module_free(other);
    tear_down(&f);
}

TEST(resources_are_known_before_a_launch)
{
    struct fixture f = set_up();
    const struct simt_kernel *kernel = simt_module_find_kernel(f.module, "stage", NULL);
    const struct simt_resources *resources = simt_image_resources(f.image, kernel, f.log);
    ck_assert_uint_eq(resources->shared_bytes, 40);
    ck_assert_uint_eq(resources->local_bytes, 12);
    launch(&f, "stage", 0);
    char registers[32];
    snprintf(registers, sizeof registers, "\"registers\": %u,", resources->registers);
    ck_assert_uint_eq(count_in_json(&f, registers), 1);
    tear_down(&f);
}
