/* Numbers in .csv and .txt files, row by row. Titles and headers above them, blank rows and # comments are
 * skipped. Everything else must be a number, and where one could be read two ways, the reader asks. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/data/cell.h"
#include "tools/data/formats.h"

enum { SHOWN_BYTES = 40 };
#define SHOWN_LENGTH(length) (int)((length) < SHOWN_BYTES ? (length) : SHOWN_BYTES)

#define SEPARATORS ",;\t| "
#define BLANKS " \t"

/* A place in the text. */
struct cursor {
    const char *next; /* NULL after the last cell of the line */
    const char *line;
    size_t line_number;
};

struct table {
    struct reading *reading;
    struct cursor first_row;
    struct cursor last_heading;
    size_t heading_count;
    char separator; /* ' ' stands for any run of spaces and tabs */
    enum decimal_mark decimal;
    uint64_t count, row_count;
    size_t margin;   /* empty cells before the first value */
    bool only_pairs; /* each row has two values at most */
    bool is_ragged;  /* the rows differ in length */
};

/* Typesetting's minus signs, quotes and spaces become plain ones. */
static void make_plain(char *text)
{
    static const struct {
        const char *fancy;
        char plain;
    } replacements[] = {
        {"\u2212", '-'}, {"\u2013", '-'}, {"\u2011", '-'}, {"\u00A0", ' '},  {"\u202F", ' '},
        {"\u2009", ' '}, {"\u201C", '"'}, {"\u201D", '"'}, {"\u2019", '\''},
    };
    char *end = text;
    while (*text) {
        size_t i = (unsigned char)*text < 0x80 ? COUNT_OF(replacements) : 0;
        while (i < COUNT_OF(replacements) && !after_prefix(text, replacements[i].fancy))
            i++;
        bool is_fancy = i < COUNT_OF(replacements);
        *end++ = (char)(is_fancy ? replacements[i].plain : *text);
        text += is_fancy ? strlen(replacements[i].fancy) : 1;
    }
    *end = '\0';
}

static bool ends_line(char character)
{
    return character == '\n' || character == '\0';
}

/* Spreadsheets write errors such as #N/A and #DIV/0!, which are bad values rather than comments. */
static bool is_comment(const char *line)
{
    line += strspn(line, BLANKS);
    if (*line != '#')
        return after_prefix(line, "```");
    size_t length = strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return !after_prefix(line, "#N/A") && !(length && (line[1 + length] == '!' || line[1 + length] == '?'));
}

/* Moves to the next line that is neither blank nor a comment. */
static bool next_row(struct cursor *cursor)
{
    for (;;) {
        if (cursor->line_number++) {
            const char *end = strchr(cursor->line, '\n');
            if (!end)
                return false;
            cursor->line = end + 1;
        }
        cursor->next = cursor->line;
        if (!ends_line(cursor->line[strspn(cursor->line, SEPARATORS "\"")]) && !is_comment(cursor->line))
            return true;
    }
}

static struct cell trimmed(const char *start, const char *end)
{
    while (start < end && isblank((unsigned char)*start))
        start++;
    while (end > start && isblank((unsigned char)end[-1]))
        end--;
    return (struct cell){start, (size_t)(end - start)};
}

static bool next_cell(struct cursor *cursor, char separator, struct cell *cell)
{
    const char *start = cursor->next;
    if (!start)
        return false;
    if (separator == ' ')
        start += strspn(start, BLANKS);
    const char *end = start;
    for (bool is_quoted = false; !ends_line(*end); end++) {
        is_quoted ^= *end == '"';
        if (!is_quoted && (*end == separator || (separator == ' ' && *end == '\t')))
            break;
    }
    cursor->next = ends_line(*end) ? NULL : end + 1;
    *cell = trimmed(start, end);
    if (cell->length >= 2 && strchr("\"'", cell->start[0]) && cell->start[cell->length - 1] == cell->start[0])
        *cell = trimmed(cell->start + 1, cell->start + cell->length - 1);
    return true;
}

/* A heading starts with a word, or is a title such as "2024 results". */
static bool is_heading(const char *line)
{
    const char *start = line + strspn(line, SEPARATORS "\"'");
    if (!cell_is_number((struct cell){start, strcspn(start, SEPARATORS "\"'\n")}))
        return !isdigit((unsigned char)start[strspn(start, "+-.")]);
    const char *after = start + strcspn(start, SEPARATORS "\n");
    size_t length = *after == ' ' ? strcspn(after + 1, SEPARATORS "\n") : 0;
    return length && isalpha((unsigned char)after[1]) && !cell_is_number((struct cell){after + 1, length});
}

static bool skip_headings(struct table *table)
{
    while (next_row(&table->first_row)) {
        if (!is_heading(table->first_row.line))
            return true;
        table->last_heading = table->first_row;
        table->heading_count++;
    }
    return false;
}

/* What stands between the values, outside quotes. */
struct gaps {
    bool semicolon, bar, tab, space;
    bool comma, listing_comma; /* the second cannot be inside a number */
};

static void find_gaps(const char *line, struct gaps *gaps)
{
    const char *start = line + strspn(line, BLANKS);
    bool is_quoted = false;
    for (const char *at = start; !ends_line(*at); at++) {
        is_quoted ^= *at == '"';
        if (is_quoted)
            continue;
        gaps->semicolon |= *at == ';';
        gaps->bar |= *at == '|';
        if (*at == ',') {
            gaps->comma = true;
            gaps->listing_comma |=
                at == start || !isdigit((unsigned char)at[-1]) || !isdigit((unsigned char)at[1]);
        } else if (isblank((unsigned char)*at) && !isblank((unsigned char)at[-1])) {
            size_t length = strspn(at, BLANKS);
            if (!strchr(SEPARATORS, at[-1]) && !ends_line(at[length]) && !strchr(SEPARATORS, at[length]))
                *(memchr(at, '\t', length) ? &gaps->tab : &gaps->space) = true;
        }
    }
}

static char choose_separator(const struct table *table)
{
    struct gaps gaps = {0};
    struct cursor cursor = table->first_row;
    do
        find_gaps(cursor.line, &gaps);
    while (next_row(&cursor));
    if (gaps.semicolon || gaps.bar)
        return gaps.semicolon ? ';' : '|';
    if (gaps.listing_comma)
        return ',';
    if (gaps.tab || gaps.space)
        return gaps.space ? ' ' : '\t';
    return gaps.comma && table->decimal != DECIMAL_COMMA ? ',' : ' ';
}

static bool fail_at(const struct table *table, const struct cursor *cursor, struct cell cell,
                    const char *problem)
{
    return fail("%s:%zu:%td: '%.*s' %s", table->reading->path, cursor->line_number,
                cell.start - cursor->line + 1, SHOWN_LENGTH(cell.length), cell.start, problem);
}

/* The first cell that can be read only one way decides for the file. Without one, a point is a decimal
 * point, except between semicolons, which spreadsheets use where it marks thousands. */
static bool choose_decimal_mark(struct table *table)
{
    struct cursor cursor = table->first_row, doubtful_place = {0};
    struct cell cell, doubtful = {0};
    bool has_doubtful_comma = false, has_small_whole = false;
    do {
        while (next_cell(&cursor, table->separator, &cell)) {
            table->decimal = cell_decimal_mark(cell);
            if (table->decimal != DECIMAL_UNKNOWN)
                return true;
            bool has_comma = memchr(cell.start, ',', cell.length);
            bool has_mark = has_comma || memchr(cell.start, '.', cell.length);
            has_small_whole |= cell.length && !has_mark;
            if (has_mark && !has_doubtful_comma && (has_comma || !doubtful.start) && cell_is_number(cell)) {
                doubtful = cell;
                doubtful_place = cursor;
                has_doubtful_comma = has_comma;
            }
        }
    } while (next_row(&cursor));
    table->decimal = DECIMAL_POINT;
    if (has_doubtful_comma || (doubtful.start && table->separator == ';' && has_small_whole))
        return fail_at(table, &doubtful_place, doubtful,
                       "could have decimals or thousands; say which mark is the decimal one with "
                       "--decimal point or --decimal comma");
    return true;
}

static bool read_value(struct table *table, const struct cursor *cursor, struct cell cell)
{
    struct number number;
    if (!cell_parse(cell, table->decimal, &number)) {
        const char *mark = table->decimal == DECIMAL_COMMA ? "comma" : "point";
        return fail_at(table, cursor, cell,
                       cell_is_number(cell) ? lasting_format("does not suit a file with a decimal %s", mark)
                                            : "is not a number");
    }
    const char *problem = NULL;
    if (table->count < table->reading->array->count)
        problem = reading_store(table->reading, table->count, number);
    table->count++;
    return !problem || fail_at(table, cursor, cell, problem);
}

/* Empty cells may end a row, or be a margin that all rows have. Any other is a missing value. */
static bool read_row(struct table *table, struct cursor *cursor)
{
    uint64_t count_before = table->count;
    size_t column = 0;
    for (struct cell cell; next_cell(cursor, table->separator, &cell); column++) {
        if (!cell.length)
            continue;
        if (!table->count)
            table->margin = column;
        if (column != table->margin + (table->count - count_before))
            return fail("%s:%zu: a value is missing near column %zu", table->reading->path,
                        cursor->line_number, column + 1);
        if (!read_value(table, cursor, cell))
            return false;
    }
    uint64_t length = table->count - count_before;
    table->only_pairs &= length <= 2;
    table->is_ragged |= length * table->row_count++ != count_before;
    return true;
}

/* Quotes the last one, which might be a row of data that starts with a bad value. */
static void note_headings(const struct table *table)
{
    const struct cursor *last = &table->last_heading;
    size_t length = strcspn(last->line, "\n");
    note("%s:%zu: '%.*s%s' is skipped as a heading%s", table->reading->path, last->line_number,
         SHOWN_LENGTH(length), last->line, length > SHOWN_BYTES ? "..." : "",
         table->heading_count > 1 ? ", with the text above it" : "");
}

static bool check_count(const struct table *table)
{
    const struct reading *reading = table->reading;
    struct shape shape = {1, {table->count}};
    if (table->row_count > 1 && table->count > table->row_count && !table->is_ragged)
        shape = (struct shape){2, {table->row_count, table->count / table->row_count}};
    bool matches = reading_check_shape(reading, &shape, table->count);
    if (table->heading_count)
        note_headings(table);
    if (!matches && table->separator == ',' && table->only_pairs && table->row_count == reading->array->count)
        note("%s: its commas are taken to separate values; if they are decimal commas, add --decimal comma",
             reading->path);
    return matches;
}

static bool read_rows(struct table *table)
{
    if (!skip_headings(table))
        return check_count(table);
    table->separator = choose_separator(table);
    if (table->decimal == DECIMAL_UNKNOWN && !choose_decimal_mark(table))
        return false;
    struct cursor cursor = table->first_row;
    do {
        if (!read_row(table, &cursor))
            return false;
    } while (next_row(&cursor));
    return check_count(table);
}

bool table_read(struct reading *reading)
{
    char *text = simt_decode_text(reading->bytes, reading->length);
    if (!text)
        return fail("%s is not a text file; save a spreadsheet as CSV, and name raw bytes .bin",
                    reading->path);
    make_plain(text);
    struct table table = {reading, {.line = text}, .decimal = reading->decimal, .only_pairs = true};
    bool succeeded = read_rows(&table);
    free(text);
    return succeeded;
}

void table_write(FILE *stream, const void *context)
{
    const struct array *array = context;
    uint64_t row_length = array_row_length(array);
    for (uint64_t i = 0; i < array->count; i++) {
        char text[ELEMENT_TEXT_BYTES];
        element_format(array->type, array_element(array, i), text);
        fputs(text, stream);
        fputc((i + 1) % row_length ? ',' : '\n', stream);
    }
}
