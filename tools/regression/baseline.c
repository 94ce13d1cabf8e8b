#include "tools/regression/baseline.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/files.h"
#include "tools/common/paths.h"
#include "tools/launch/expectation.h"
#include "tools/regression/run_file.h"
#include "tools/regression/statement.h"

enum { FORMAT = 1, LARGEST_BASELINE_BYTES = 64 << 20 };

const char *baseline_path(const char *run_file_path)
{
    size_t ending = has_extension(run_file_path, RUN_FILE_EXTENSION) ? strlen(RUN_FILE_EXTENSION) : 0;
    return lasting_format("%.*s.baseline", (int)(strlen(run_file_path) - ending), run_file_path);
}

static void write_numbers(FILE *stream, const uint64_t *numbers, size_t count, const char *separator)
{
    while (count > 1 && !numbers[count - 1])
        count--;
    for (size_t i = 0; i < count; i++)
        fprintf(stream, "%s%" PRIu64, i ? separator : "", numbers[i]);
}

static void write_record(FILE *stream, const struct record *record, size_t settings_number,
                         size_t figure_count)
{
    fprintf(stream, "launch %s\n inputs %s %zu", record->key, record->version, settings_number);
    for (size_t i = 0; i < INPUT_COUNT; i++)
        fprintf(stream, " %08" PRIx32, record->inputs[i]);
    fputs("\n counts ", stream);
    write_numbers(stream, record->figures, figure_count, " ");
    fputs("\n lines", stream);
    for (const struct line_record *line = record->lines; line < record->lines + record->line_count; line++) {
        fprintf(stream, " %" PRIu32 "/%x:", line->number, line->text_mark);
        write_numbers(stream, line->figures, LINE_FIGURE_COUNT, ",");
    }
    fputc('\n', stream);
}

void baseline_write(FILE *stream, const void *records)
{
    struct words keys = figure_keys(), settings = {0};
    fprintf(stream,
            "format %d\n# The simulator's own figures, from simt-test --accept. They explain what moves.\n",
            FORMAT);
    fprintf(stream, "figures %s\n", words_join(keys, " "));
    for (const struct record *record = records; record; record = record->next) {
        size_t index = words_find(settings, record->settings);
        if (index == settings.count) {
            words_add(&settings, record->settings);
            fprintf(stream, "settings %s\n", record->settings);
        }
        write_record(stream, record, index + 1, keys.count);
    }
}

struct reader {
    struct words keys, stored_keys, settings;
    struct record *record, **end;
};

/* Moves past a number and the separator after it. The end of the line does as well as that. */
static bool take_number(const char **text, int base, char separator, uint64_t *number)
{
    char *end;
    *number = strtoull(*text, &end, base);
    if (!isxdigit((unsigned char)**text) || end == *text || (*end && *end != separator))
        return false;
    *text = end + (*end != '\0');
    return true;
}

static bool read_inputs(struct reader *reader, const char *text)
{
    size_t length = strcspn(text, " ");
    reader->record->version = lasting_format("%.*s", (int)length, text);
    text += length + (text[length] != '\0');
    uint64_t number;
    if (!take_number(&text, 10, ' ', &number) || !number || number > reader->settings.count)
        return false;
    reader->record->settings = reader->settings.items[number - 1];
    for (size_t i = 0; i < INPUT_COUNT; i++) {
        if (!take_number(&text, 16, ' ', &number))
            return false;
        reader->record->inputs[i] = (uint32_t)number;
    }
    return !*text;
}

static bool read_counts(struct reader *reader, const char *text)
{
    uint64_t *figures = reader->record->figures = lasting_alloc(reader->keys.count, sizeof *figures);
    for (size_t i = 0; i < reader->keys.count; i++)
        figures[i] = FIGURE_UNKNOWN;
    for (size_t stored = 0; stored < reader->stored_keys.count; stored++) {
        uint64_t number = 0;
        if (*text && !take_number(&text, 10, ' ', &number))
            return false;
        size_t index = words_find(reader->keys, reader->stored_keys.items[stored]);
        if (index < reader->keys.count)
            figures[index] = number;
    }
    return !*text;
}

static bool read_lines(struct record *record, const char *text)
{
    struct words items = {0};
    words_add_line(&items, text);
    record->lines = lasting_alloc(items.count, sizeof *record->lines);
    for (record->line_count = 0; record->line_count < items.count; record->line_count++) {
        const char *item = items.items[record->line_count];
        struct line_record *line = &record->lines[record->line_count];
        uint64_t number, mark;
        if (!take_number(&item, 10, '/', &number) || !take_number(&item, 16, ':', &mark))
            return false;
        *line = (struct line_record){.number = (uint32_t)number, .text_mark = (uint16_t)mark};
        for (size_t i = 0; *item; i++)
            if (i == LINE_FIGURE_COUNT || !take_number(&item, 10, ',', &line->figures[i]))
                return false;
    }
    return true;
}

static bool is_complete(const struct record *record)
{
    return !record || (record->settings && record->figures && record->lines);
}

static bool read_line(struct reader *reader, const char *line)
{
    const char *rest;
    if ((rest = after_prefix(line, "figures "))) {
        reader->stored_keys = words_split(rest, ' ');
        return reader->stored_keys.count <= 4 * reader->keys.count;
    }
    if ((rest = after_prefix(line, "settings "))) {
        words_add(&reader->settings, rest);
        return true;
    }
    if ((rest = after_prefix(line, "launch ")) && is_complete(reader->record)) {
        reader->record = *reader->end = lasting_alloc(1, sizeof *reader->record);
        reader->record->key = rest;
        reader->end = &reader->record->next;
        return true;
    }
    if (reader->record && (rest = after_prefix(line, " inputs ")))
        return read_inputs(reader, rest);
    if (reader->record && !reader->record->figures && (rest = after_prefix(line, " counts ")))
        return read_counts(reader, rest);
    if (reader->record && (rest = after_prefix(line, " lines")))
        return read_lines(reader->record, rest);
    return !*line || *line == '#';
}

enum baseline_state baseline_parse(const char *path, const char *text, struct record **records)
{
    struct words lines = words_split(text, '\n');
    struct reader reader = {figure_keys(), .end = records};
    const char *format_text = after_prefix(lines.items[0], "format ");
    uint64_t format = 0;
    size_t good = format_text && parse_count(format_text, &format) && format == FORMAT;
    *records = NULL;
    while (good && good < lines.count && read_line(&reader, lines.items[good]))
        good++;
    if (good == lines.count && is_complete(reader.record))
        return BASELINE_READ;
    *records = NULL;
    statement_set_place(path, (unsigned)good + (good < lines.count));
    if (format > FORMAT)
        fail("this file has format %" PRIu64 ", and simt %s reads only format %d", format, simt_version(),
             FORMAT);
    else
        warning("this baseline is damaged, and is not used; --accept writes it again");
    tool_set_place(NULL);
    return format > FORMAT ? BASELINE_TOO_NEW : BASELINE_DAMAGED;
}

enum baseline_state baseline_load(const char *path, struct record **records)
{
    *records = NULL;
    if (!path_exists(path))
        return BASELINE_READ;
    char *text = read_text_file(path, LARGEST_BASELINE_BYTES);
    enum baseline_state state = text ? baseline_parse(path, text, records) : BASELINE_DAMAGED;
    free(text);
    return state;
}
