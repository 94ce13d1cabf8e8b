#include "tools/data/headings.h"

#include <ctype.h>
#include <string.h>

static bool starts_with_date(const char *text)
{
    for (int part = 0; part < 2; part++) {
        size_t digits = strspn(text, "0123456789");
        if (!digits || !text[digits] || !strchr("-/", text[digits]))
            return false;
        text += digits + 1;
    }
    return isdigit((unsigned char)*text);
}

/* A heading starts with a word or a date, or is a title such as "2024 results" or "3x3 filter". */
static bool is_heading(const char *line)
{
    const char *start = line + strspn(line, SEPARATORS "\"'");
    if (!cell_is_number((struct cell){start, strcspn(start, SEPARATORS "\"'\n")}) &&
        (!isdigit((unsigned char)start[strspn(start, "+-.")]) || starts_with_date(start)))
        return true;
    const char *after = start + strcspn(start, SEPARATORS "\n");
    size_t length = *after == ' ' ? strcspn(after + 1, SEPARATORS "\n") : 0;
    return length && isalpha((unsigned char)after[1]) && !cell_is_number((struct cell){after + 1, length});
}

bool headings_are_positions(struct cursor cursor, char separator)
{
    wide_int position = 0;
    struct number number;
    for (struct cell cell; next_cell(&cursor, separator, &cell); position++)
        if (!cell_parse(cell, DECIMAL_POINT, &number) || !number.is_whole || number.whole != position)
            return false;
    return position > 0;
}

/* The corner is empty, every other column has a name, and below them stand a label and numbers. */
static bool is_above_row_labels(struct cursor header)
{
    char separator = header.line[after_prefix(header.line, "\"\"") ? 2 : 0];
    struct cursor row = header;
    struct cell name, value;
    if (!separator || !strchr(",;\t", separator) || !next_row(&row) ||
        !next_cell(&header, separator, &name) || !next_cell(&row, separator, &value) || !value.length)
        return false;
    bool has_names = is_heading(header.line) || headings_are_positions(header, separator);
    while (next_cell(&header, separator, &name))
        if (!name.length || !next_cell(&row, separator, &value) || !cell_is_number(value))
            return false;
    return has_names && !row.next;
}

bool headings_skip(struct headings *headings, struct cursor *cursor)
{
    while (next_row(cursor)) {
        if (headings->has_row_labels)
            return true;
        headings->has_row_labels = is_above_row_labels(*cursor);
        if (!headings->has_row_labels && !is_heading(cursor->line))
            return true;
        headings->last = *cursor;
        headings->count++;
    }
    return false;
}
