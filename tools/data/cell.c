#include "tools/data/cell.h"

#include <ctype.h>
#include <string.h>

/* Enough for any double written out in full. */
enum { LONGEST_CELL = 400, GROUP_DIGITS = 3 };

#define DIGITS "0123456789"

/* Takes the marks between thousands out of `digits`, unless they are not three digits apart. */
static bool remove_grouping(char *digits, char mark)
{
    size_t leading = strspn(digits, DIGITS);
    char used = digits[leading];
    if (used != mark && used != '\'' && used != ' ')
        return true;
    if (!leading || leading > GROUP_DIGITS || digits[0] == '0')
        return false;
    char *end = digits + leading;
    for (; *end == used; end += GROUP_DIGITS) {
        if (strspn(end + 1, DIGITS) != GROUP_DIGITS)
            return false;
        memmove(end, end + 1, strlen(end));
    }
    return *end != mark && *end != 'e' && *end != 'E';
}

bool cell_parse(struct cell cell, enum decimal_mark decimal, struct number *number)
{
    char text[LONGEST_CELL + 1];
    if (cell.length > LONGEST_CELL)
        return false;
    memcpy(text, cell.start, cell.length);
    text[cell.length] = '\0';
    if (!remove_grouping(text + (text[0] == '-' || text[0] == '+'), decimal == DECIMAL_COMMA ? '.' : ','))
        return false;
    if (decimal == DECIMAL_COMMA) {
        if (strchr(text, '.'))
            return false;
        char *comma = strchr(text, ',');
        if (comma)
            *comma = '.';
    }
    return number_parse(text, number);
}

enum decimal_mark cell_decimal_mark(struct cell cell)
{
    if (!memchr(cell.start, '.', cell.length) && !memchr(cell.start, ',', cell.length))
        return DECIMAL_UNKNOWN;
    struct number number;
    bool with_point = cell_parse(cell, DECIMAL_POINT, &number);
    bool with_comma = cell_parse(cell, DECIMAL_COMMA, &number);
    return with_point == with_comma ? DECIMAL_UNKNOWN : with_point ? DECIMAL_POINT : DECIMAL_COMMA;
}

bool cell_is_number(struct cell cell)
{
    struct number number;
    return cell_parse(cell, DECIMAL_POINT, &number) || cell_parse(cell, DECIMAL_COMMA, &number);
}

bool cell_has_digit(struct cell cell)
{
    for (size_t i = 0; i < cell.length; i++)
        if (isdigit((unsigned char)cell.start[i]))
            return true;
    return false;
}

bool cell_is_integer(struct cell cell)
{
    return strspn(cell.start, "+-" DIGITS) >= cell.length;
}
