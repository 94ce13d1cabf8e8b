/* Reads presets and configuration files (docs/configuration.md):
 *
 *     file    = "format 1" ["extends" PRESET] {setting}
 *     setting = KEY "=" VALUE [ORIGIN]
 *
 * with one statement on a line, and comments from '#' to the end of the line. */
#include "sim/core/config.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "isa/embedded_file.h"
#include "isa/encoding.h"
#include "sim/core/settings.h"

enum { MAX_WORDS = 5, MAX_FILE_BYTES = 1 << 20 };

extern const struct embedded_file preset_files[];

struct statement {
    struct word words[MAX_WORDS];
    unsigned count;
};

const char *config_preset_name(unsigned index)
{
    for (unsigned i = 0; i < index; i++)
        if (!preset_files[i].name)
            return NULL;
    return preset_files[index].name;
}

static const struct embedded_file *find_preset(struct word name)
{
    for (const struct embedded_file *preset = preset_files; preset->name; preset++)
        if (word_is(name, preset->name))
            return preset;
    return NULL;
}

static bool report_unknown_preset(struct word name, const char *problem, struct diag *diag)
{
    struct text names = {0};
    for (const struct embedded_file *preset = preset_files; preset->name; preset++)
        text_format(&names, "%s%s", names.length ? ", " : "", preset->name);
    diag_error(diag, name.loc, "'%.*s' %s; the presets are %s", (int)name.length, name.start, problem,
               text_string(&names));
    text_free(&names);
    return false;
}

static bool ends_word(char character)
{
    return isspace((unsigned char)character) || character == '=' || character == '#';
}

static struct statement split_line(const char *line, size_t length, struct source_loc loc)
{
    struct statement statement = {0};
    for (size_t at = 0; at < length && line[at] != '#' && statement.count < MAX_WORDS;) {
        size_t start = at++;
        if (isspace((unsigned char)line[start]))
            continue;
        while (line[start] != '=' && at < length && !ends_word(line[at]))
            at++;
        loc.column = (uint32_t)start + 1;
        statement.words[statement.count++] = (struct word){line + start, at - start, loc};
    }
    return statement;
}

static bool read_setting(struct gpu_config *config, const struct statement *statement, struct diag *diag)
{
    const struct word *words = statement->words;
    if (statement->count < 3 || statement->count > 4 || !word_is(words[1], "="))
        return diag_error(diag, words[0].loc, "expected KEY = VALUE");
    if (statement->count == 3)
        return setting_assign(config, words[0], words[2], ORIGIN_SET, diag);
    for (enum origin origin = ORIGIN_SET; origin < ORIGIN_COUNT; origin++)
        if (word_is(words[3], origin_names[origin]))
            return setting_assign(config, words[0], words[2], origin, diag);
    return diag_error(diag, words[3].loc,
                      "expected published, measured, fitted, assumed or chosen after the value");
}

static bool read_text(struct gpu_config *config, const struct source_file *file, struct diag *diag);

static bool read_preset(struct gpu_config *config, const struct embedded_file *preset, struct diag *diag)
{
    return read_text(config, &(struct source_file){preset->name, preset->text, preset->length}, diag);
}

static bool read_statement(struct gpu_config *config, const struct statement *statement, unsigned position,
                           struct diag *diag)
{
    const struct word *words = statement->words;
    if (position == 0) {
        if (statement->count != 2 || !word_is(words[0], "format"))
            return diag_error(diag, words[0].loc, "a configuration file starts with 'format 1'");
        return word_is(words[1], "1") || diag_error(diag, words[1].loc, "this version reads only format 1");
    }
    if (!word_is(words[0], "extends"))
        return read_setting(config, statement, diag);
    if (position != 1 || statement->count != 2)
        return diag_error(diag, words[0].loc, "'extends' takes one preset, and comes right after 'format 1'");
    const struct embedded_file *preset = find_preset(words[1]);
    return preset ? read_preset(config, preset, diag)
                  : report_unknown_preset(words[1], "is not a preset", diag);
}

static bool read_text(struct gpu_config *config, const struct source_file *file, struct diag *diag)
{
    unsigned statements = 0;
    struct source_loc loc = {file, 1, 0};
    for (const char *line = file->text, *end = line + file->length; line < end; loc.line++) {
        const char *line_break = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((line_break ? line_break : end) - line);
        struct statement statement = split_line(line, length, loc);
        if (statement.count > 0 && !read_statement(config, &statement, statements++, diag))
            return false;
        line += length + 1;
    }
    for (enum setting_index i = 0; i < SETTING_COUNT; i++)
        if (config->origins[i] == ORIGIN_NONE)
            return diag_error(
                diag, (struct source_loc){file, 0, 0},
                "'%s' has no value; give every setting, or start with 'format 1' and 'extends PRESET'",
                setting_key(i));
    return true;
}

/* Returns errno's value on failure. */
static int read_file(const char *path, struct text *text)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return errno;
    char chunk[4096];
    for (size_t length; text->length <= MAX_FILE_BYTES && (length = fread(chunk, 1, sizeof chunk, stream));)
        text_add_bytes(text, chunk, length);
    int error = ferror(stream) ? errno : 0;
    (void)fclose(stream);
    return text->length > MAX_FILE_BYTES ? EFBIG : error;
}

bool config_load(struct gpu_config *config, const char *name, struct diag *diag)
{
    *config = (struct gpu_config){0};
    const char *slash = strrchr(name, '/');
    (void)snprintf(config->name, sizeof config->name, "%s", slash ? slash + 1 : name);
    struct word word = {name, strlen(name), NO_LOC};
    const struct embedded_file *preset = find_preset(word);
    if (preset)
        return read_preset(config, preset, diag);

    struct text bytes = {0}, text = {0};
    int error = read_file(name, &bytes);
    bool ok = false;
    if (error == ENOENT)
        report_unknown_preset(word, "is neither a GPU preset nor a file", diag);
    else if (error)
        diag_error(diag, NO_LOC, "cannot read '%s': %s", name, strerror(error));
    else if (!encoding_decode(text_string(&bytes), bytes.length, &text))
        diag_error(diag, NO_LOC, "'%s' is not a text file", name);
    else
        ok = read_text(config, &(struct source_file){name, text_string(&text), text.length}, diag);
    text_free(&bytes);
    text_free(&text);
    return ok;
}

bool config_set(struct gpu_config *config, const char *assignment, struct diag *diag)
{
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return diag_error(diag, NO_LOC, "expected KEY=VALUE, found '%s'", assignment);
    struct word key = {assignment, (size_t)(equals - assignment), NO_LOC};
    return setting_assign(config, key, (struct word){equals + 1, strlen(equals + 1), NO_LOC}, ORIGIN_SET,
                          diag);
}

static bool check_order(const char *small_key, uint64_t small, const char *large_key, uint64_t large,
                        struct diag *diag)
{
    return small <= large ||
           diag_error(diag, NO_LOC, "the setting %s (%llu) cannot exceed %s (%llu)", small_key,
                      (unsigned long long)small, large_key, (unsigned long long)large);
}

static bool check_power_of_two(const char *key, uint32_t value, struct diag *diag)
{
    return is_power_of_two(value) ||
           diag_error(diag, NO_LOC, "the setting %s (%u) must be a power of two", key, value);
}

bool config_validate(const struct gpu_config *config, struct diag *diag)
{
    if (config->memory_slices % config->l2_halves)
        return diag_error(diag, NO_LOC, "the setting memory_slices (%u) must be even with two l2_halves",
                          config->memory_slices);
#define AT_MOST(small, large) check_order(#small, config->small, #large, config->large, diag)
#define POWER_OF_TWO(key) check_power_of_two(#key, config->key, diag)
    return AT_MOST(register_unit, registers_per_sm) && POWER_OF_TWO(register_banks) &&
           POWER_OF_TWO(l1_tag_banks) && POWER_OF_TWO(slice_interleave_lines);
#undef POWER_OF_TWO
#undef AT_MOST
}
