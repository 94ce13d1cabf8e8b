#include "tools/regression/rewrite.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/columns.h"

/* All that matters of an encoding here: how it writes ASCII. */
struct encoding {
    size_t unit_bytes, ascii_byte;
};

/* Positions count units. */
struct rewriting {
    struct bytes file;
    struct encoding encoding;
    FILE *output;
};

static size_t unit_count(const struct rewriting *rewriting)
{
    return rewriting->file.length / rewriting->encoding.unit_bytes;
}

/* 0 for any character that is not ASCII, and past the end. */
static int ascii_at(const struct rewriting *rewriting, size_t position)
{
    if (position >= unit_count(rewriting))
        return 0;
    const char *unit = rewriting->file.start + position * rewriting->encoding.unit_bytes;
    for (size_t i = 0; i < rewriting->encoding.unit_bytes; i++)
        if (i != rewriting->encoding.ascii_byte && unit[i])
            return 0;
    int character = (unsigned char)unit[rewriting->encoding.ascii_byte];
    return character < 0x80 ? character : 0;
}

/* The first position from `position` on that has one of the characters, or `end`. */
static size_t find_any(const struct rewriting *rewriting, size_t position, size_t end, const char *characters)
{
    while (position < end &&
           !(ascii_at(rewriting, position) && strchr(characters, ascii_at(rewriting, position))))
        position++;
    return position;
}

static size_t line_end(const struct rewriting *rewriting, size_t position)
{
    return find_any(rewriting, position, unit_count(rewriting), "\r\n");
}

static size_t next_line(const struct rewriting *rewriting, size_t position)
{
    size_t end = line_end(rewriting, position);
    bool is_pair = ascii_at(rewriting, end) == '\r' && ascii_at(rewriting, end + 1) == '\n';
    return end == unit_count(rewriting) ? end : end + 1 + is_pair;
}

static void copy(const struct rewriting *rewriting, size_t first, size_t end)
{
    size_t unit_bytes = rewriting->encoding.unit_bytes;
    fwrite(rewriting->file.start + first * unit_bytes, unit_bytes, end - first, rewriting->output);
}

static void write_ascii(const struct rewriting *rewriting, const char *text)
{
    for (; *text; text++)
        for (size_t i = 0; i < rewriting->encoding.unit_bytes; i++)
            fputc(i == rewriting->encoding.ascii_byte ? *text : 0, rewriting->output);
}

/* Writes the line that begins at `start`, without its break. */
static bool edit_line(const struct rewriting *rewriting, size_t start, struct words replacements)
{
    size_t end = line_end(rewriting, start), comment = find_any(rewriting, start, end, "#");
    size_t value = find_any(rewriting, find_any(rewriting, start, comment, "="), comment, "?0123456789+-.");
    if (value == comment)
        return false;
    size_t value_end = value + 1;
    for (int next; (next = ascii_at(rewriting, value_end)) && (isalnum(next) || strchr(",.+-", next));)
        value_end++;
    bool is_grouped = find_any(rewriting, value, value_end, ",") < value_end;
    for (size_t i = 0; i < replacements.count; i++) {
        if (i)
            copy(rewriting, line_end(rewriting, 0), next_line(rewriting, 0));
        copy(rewriting, start, value);
        const char *text = replacements.items[i];
        write_ascii(rewriting, is_grouped ? grouped_digits(strtoull(text, NULL, 10)) : text);
        copy(rewriting, value_end, end);
    }
    return true;
}

static struct bytes apply(struct bytes file, struct encoding encoding, const struct edit *edits)
{
    char *written = NULL;
    size_t length = 0, start = 0, copied = 0;
    struct rewriting rewriting = {file, encoding, open_memstream(&written, &length)};
    if (!rewriting.output)
        return (struct bytes){0};
    for (unsigned line = 1; edits; edits = edits->next) {
        for (; line < edits->line; line++)
            start = next_line(&rewriting, start);
        copy(&rewriting, copied, start);
        if (!edit_line(&rewriting, start, edits->replacements))
            break;
        copied = line_end(&rewriting, start);
    }
    copy(&rewriting, copied, unit_count(&rewriting));
    struct bytes result = {0};
    if (fclose(rewriting.output) == 0 && !edits)
        result = (struct bytes){memcpy(lasting_alloc(length + 1, 1), written, length), length};
    free(written);
    return result;
}

static bool reads_as(struct bytes bytes, const char *expected)
{
    char *text = bytes.start ? simt_decode_text(bytes.start, bytes.length) : NULL;
    bool is_same = text && strcmp(text, expected) == 0;
    free(text);
    return is_same;
}

/* The file's encoding is the one in which the edits give what they give in its decoded text. */
struct bytes rewrite_figures(struct bytes file, const struct edit *edits)
{
    static const struct encoding encodings[] = {{1, 0}, {2, 0}, {2, 1}, {4, 0}, {4, 3}};
    char *text = simt_decode_text(file.start, file.length);
    struct bytes expected =
        text ? apply((struct bytes){text, strlen(text)}, encodings[0], edits) : (struct bytes){0};
    free(text);
    for (size_t i = 0; expected.start && i < COUNT_OF(encodings); i++) {
        struct bytes result = apply(file, encodings[i], edits);
        if (reads_as(result, expected.start))
            return result;
    }
    return (struct bytes){0};
}
