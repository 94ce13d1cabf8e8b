#include "tools/data/rows.h"

#include <ctype.h>
#include <string.h>

/* Spreadsheets write errors such as #N/A (#NV in German) and #DIV/0!, which are bad values rather than
 * comments. */
static bool is_comment(const char *line)
{
    line += strspn(line, BLANKS);
    if (*line != '#')
        return after_prefix(line, "```") || after_prefix(line, "//");
    size_t length = strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return !after_prefix(line, "#N/") && !after_prefix(line, "#NV") &&
           !(length && (line[1 + length] == '!' || line[1 + length] == '?'));
}

bool next_row(struct cursor *cursor)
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

bool next_cell(struct cursor *cursor, char separator, struct cell *cell)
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

char guess_separator(struct cursor cursor, enum decimal_mark decimal)
{
    struct gaps gaps = {0};
    do
        find_gaps(cursor.line, &gaps);
    while (next_row(&cursor));
    if (gaps.semicolon || gaps.bar)
        return gaps.semicolon ? ';' : '|';
    if (gaps.listing_comma)
        return ',';
    if (gaps.tab || gaps.space)
        return gaps.space ? ' ' : '\t';
    return gaps.comma && decimal != DECIMAL_COMMA ? ',' : ' ';
}
