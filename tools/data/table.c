/* Numbers in text files, row by row. What is skipped gets a note: headings above the numbers, and columns of
 * labels beside them. Everything else must be a number, and where one could be read two ways, the reader
 * asks. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/pasted.h"
#include "tools/data/formats.h"
#include "tools/data/headings.h"
#include "tools/data/listing.h"

enum { SHOWN_BYTES = 40 };
#define SHOWN_LENGTH(length) (int)((length) < SHOWN_BYTES ? (length) : SHOWN_BYTES)

#define ASK_FOR_MARK "say which mark is the decimal one with --decimal point or --decimal comma"

struct table {
    struct reading *reading;
    struct headings headings;
    struct cursor first_row;
    char separator;
    enum decimal_mark decimal;
    uint64_t count, row_count;
    size_t margin;       /* empty cells before the first value */
    size_t column_count; /* up to the last that holds a number; those beyond hold remarks */
    bool has_remarks;
    bool is_ragged; /* the rows differ in length */
};

/* Skips the row's label. */
static struct cursor row_values(const struct table *table, struct cursor row)
{
    struct cell label;
    if (table->headings.has_row_labels)
        next_cell(&row, table->separator, &label);
    return row;
}

static const char *describe(const struct table *table, const struct cursor *cursor, struct cell cell)
{
    return lasting_format("%s:%zu:%td: '%.*s'", table->reading->path, cursor->line_number,
                          cell.start - cursor->line + 1, SHOWN_LENGTH(cell.length), cell.start);
}

/* Whether the count comes right if only tabs and line breaks separate, as with a column of 1,5 or 1 234. */
static bool fits_as_whole_lines(const struct table *table)
{
    uint64_t count = 0;
    struct cursor cursor = table->first_row;
    do {
        for (struct cell cell; next_cell(&cursor, '\t', &cell); count += cell.length > 0)
            if (cell.length && !cell_is_number(cell))
                return false;
    } while (next_row(&cursor));
    return count == table->reading->array->count;
}

/* Two columns have a comma in every line but perhaps the last. One column of 1,5 and 2 has not. */
static bool has_line_without_comma(const struct table *table)
{
    struct cursor row = table->first_row;
    for (const char *line = row.line; next_row(&row); line = row.line)
        if (line[strcspn(line, ",\n")] != ',')
            return true;
    return false;
}

/* 1.234 might be a whole number, if a spreadsheet wrote it. Those never put commas between such cells. */
static bool accept_doubtful_point(const struct table *table, const char *cell, bool has_bare_whole)
{
    bool needs_wholes = table->reading->array->type->class != ELEMENT_FLOAT;
    if (table->separator == ',' || (table->separator != ';' && !has_bare_whole))
        return true;
    if (has_bare_whole && (table->separator == ';' || needs_wholes))
        return fail("%s could have decimals or thousands; " ASK_FOR_MARK, cell);
    note("%s is taken to have decimals; if its point marks thousands, add --decimal comma", cell);
    return true;
}

/* The first cell that can be read only one way decides for the file. */
static bool choose_decimal_mark(struct table *table)
{
    struct cursor row = table->first_row;
    const char *doubtful_comma = NULL, *doubtful_point = NULL;
    bool has_bare_whole = false;
    do {
        struct cursor cursor = row_values(table, row);
        for (struct cell cell; next_cell(&cursor, table->separator, &cell);) {
            table->decimal = cell_decimal_mark(cell);
            if (table->decimal != DECIMAL_UNKNOWN)
                return true;
            const char **doubtful = memchr(cell.start, ',', cell.length)   ? &doubtful_comma
                                    : memchr(cell.start, '.', cell.length) ? &doubtful_point
                                                                           : NULL;
            if (doubtful && !*doubtful && cell_is_number(cell))
                *doubtful = describe(table, &cursor, cell);
            has_bare_whole |= cell.length && !doubtful;
        }
    } while (next_row(&row));
    table->decimal = DECIMAL_POINT;
    if (doubtful_comma)
        return fail("%s could have decimals or thousands; " ASK_FOR_MARK, doubtful_comma);
    return !doubtful_point || accept_doubtful_point(table, doubtful_point, has_bare_whole);
}

/* A column holds remarks only if it has a name, and neither it nor a later one has a digit or a number. */
static size_t count_columns(const struct table *table)
{
    size_t named = 0, used = 0, widest = 0;
    struct cell cell;
    struct cursor row = table->first_row, header = row_values(table, table->headings.last);
    while (next_cell(&header, table->separator, &cell))
        named++;
    if (named < 2 || table->separator == ' ')
        return SIZE_MAX;
    do {
        struct cursor cursor = row_values(table, row);
        for (size_t count = 1; next_cell(&cursor, table->separator, &cell); count++) {
            if (count > used && (cell_has_digit(cell) || cell_is_number(cell)))
                used = count;
            if (count > widest && cell.length)
                widest = count;
        }
    } while (next_row(&row));
    return widest <= named ? used : SIZE_MAX;
}

static bool read_value(struct table *table, const struct cursor *cursor, struct cell cell)
{
    struct number number;
    const char *problem = NULL;
    if (!cell_parse(cell, table->decimal, &number)) {
        const char *mark = table->decimal == DECIMAL_COMMA ? "comma" : "point";
        problem = cell_is_number(cell) ? lasting_format("does not suit a file with a decimal %s", mark)
                                       : "is not a number";
    } else if (table->count < table->reading->array->count) {
        problem = reading_store(table->reading, table->count, number, cell_is_integer(cell));
    }
    table->count++;
    return !problem || fail("%s %s", describe(table, cursor, cell), problem);
}

/* Empty cells may end a row, or be a margin that all rows have. Any other is a missing value. */
static bool read_row(struct table *table, struct cursor cursor)
{
    uint64_t count_before = table->count;
    size_t column = 0;
    for (struct cell cell; next_cell(&cursor, table->separator, &cell); column++) {
        table->has_remarks |= cell.length && column >= table->column_count;
        if (!cell.length || column >= table->column_count)
            continue;
        if (!table->count)
            table->margin = column;
        size_t expected = table->margin + (table->count - count_before);
        if (column != expected)
            return fail("%s:%zu: a value is missing near column %zu", table->reading->path,
                        cursor.line_number, (column < expected ? column : expected) + 1);
        if (!read_value(table, &cursor, cell))
            return false;
    }
    table->is_ragged |= (table->count - count_before) * table->row_count++ != count_before;
    return true;
}

/* Quotes the last heading, which might be a row of data that starts with a bad value. */
static void note_what_was_skipped(const struct table *table)
{
    const char *path = table->reading->path;
    const struct cursor *last = &table->headings.last;
    if (table->headings.count) {
        size_t length = strcspn(last->line, "\n");
        note("%s:%zu: '%.*s%s' is skipped as a heading%s", path, last->line_number, SHOWN_LENGTH(length),
             last->line, length > SHOWN_BYTES ? "..." : "",
             table->headings.count > 1 ? ", with the text above it" : "");
    }
    if (table->headings.has_row_labels)
        note("%s: the first column has no name, and is skipped as the labels of the rows", path);
    if (table->has_remarks)
        note("%s: from column %zu on there is only text, which is skipped", path,
             table->column_count + table->headings.has_row_labels + 1);
}

static void explain_wrong_count(const struct table *table)
{
    const char *path = table->reading->path;
    uint64_t wanted = table->reading->array->count, row_length = table->count / table->row_count;
    struct cursor heading = table->headings.last;
    struct cell cell;
    if (fits_as_whole_lines(table))
        note(
            "%s: its %s are taken to separate values; if they are within the numbers, add --decimal comma or "
            "--decimal point",
            path, table->separator == ',' ? "commas" : "spaces");
    else if (table->count == wanted + row_length &&
             headings_are_positions(table->first_row, table->separator))
        note("%s:%zu: if this row only numbers the columns, delete it, or save with header=False", path,
             table->first_row.line_number);
    else if (table->count + row_length == wanted && next_cell(&heading, table->separator, &cell))
        note("%s is not a number, and just one row is missing", describe(table, &heading, cell));
    else if (table->is_ragged)
        note("%s: its rows differ in length, so a cell may be empty", path);
}

static bool check_count(const struct table *table)
{
    struct shape shape = {1, {table->count}};
    if (table->row_count > 1 && table->count > table->row_count && !table->is_ragged)
        shape = (struct shape){2, {table->row_count, table->count / table->row_count}};
    bool matches = reading_check_shape(table->reading, &shape, table->count);
    note_what_was_skipped(table);
    if (table->row_count && table->count != table->reading->array->count)
        explain_wrong_count(table);
    return matches;
}

static bool read_rows(struct table *table)
{
    if (!headings_skip(&table->headings, &table->first_row))
        return check_count(table);
    bool knows_mark = table->decimal != DECIMAL_UNKNOWN;
    table->separator = guess_separator(table->first_row, table->decimal);
    if (knows_mark && fits_as_whole_lines(table))
        table->separator = '\t';
    if (table->separator == ',' && has_line_without_comma(table) && fits_as_whole_lines(table)) {
        note("%s: each line is read as one number, with its comma", table->reading->path);
        table->separator = '\t';
    }
    if (!knows_mark && !choose_decimal_mark(table))
        return false;
    table->column_count = count_columns(table);
    struct cursor row = table->first_row;
    do {
        if (!read_row(table, row_values(table, row)))
            return false;
    } while (next_row(&row));
    return check_count(table);
}

bool table_read(struct reading *reading)
{
    char *text = simt_decode_text(reading->bytes, reading->length);
    if (!text)
        return fail("%s is not a text file; save a spreadsheet as CSV, and name raw bytes .bin",
                    reading->path);
    pasted_make_plain(text);
    listing_blank_out_syntax(text);
    struct table table = {reading, .first_row.line = text, .decimal = reading->decimal};
    bool succeeded = read_rows(&table);
    free(text);
    return succeeded;
}

static void write_rows(FILE *stream, const struct array *array, char separator)
{
    uint64_t row_length = array_row_length(array);
    for (uint64_t i = 0; i < array->count; i++) {
        char text[ELEMENT_TEXT_BYTES];
        element_format(array->type, array_element(array, i), text);
        fputs(text, stream);
        fputc((i + 1) % row_length ? separator : '\n', stream);
    }
}

void table_write(FILE *stream, const void *array)
{
    write_rows(stream, array, ',');
}

void table_write_with_tabs(FILE *stream, const void *array)
{
    write_rows(stream, array, '\t');
}
