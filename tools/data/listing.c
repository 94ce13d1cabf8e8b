#include "tools/data/listing.h"

#include <ctype.h>
#include <string.h>

#include "tools/data/rows.h"

/* Only a mark that stands alone starts one, since #N/A is a bad value. */
static void blank_out_comments(char *text)
{
    for (char *at = text; (at = strpbrk(at, "#/")); at++) {
        const char *rest = *at == '#' ? at + 1 : after_prefix(at, "//");
        if (rest && at > text && isblank((unsigned char)at[-1]) && *rest == ' ')
            memset(at, ' ', strcspn(at, "\n"));
    }
}

static const char *skip_name(const char *text)
{
    while (isalnum((unsigned char)*text) || *text == '_' || *text == '.')
        text++;
    return text;
}

/* opening: [DECLARATION '='] [NAME '('] ('[' | '{')        Returns the bracket, or NULL. */
static const char *find_opening(const char *line)
{
    const char *equals = line + strcspn(line, "=\n"), *at = line + strspn(line, BLANKS);
    if (*equals == '=' && *at != '[' && *at != '{')
        at = equals + 1 + strspn(equals + 1, BLANKS "\n");
    if (*skip_name(at) == '(')
        at = skip_name(at) + 1;
    return *at == '[' || *at == '{' ? at : NULL;
}

/* closing: (']' | '}') [', dtype=' NAME] [')'] [';']        Returns the bracket if that ends the text. */
static const char *find_closing(const char *opening)
{
    const char *last = NULL;
    for (const char *at = opening; (at = strpbrk(at, "]}")); at++)
        last = at;
    if (!last)
        return NULL;
    const char *rest = last + 1, *type = after_prefix(rest + strspn(rest, ",\n "), "dtype=");
    rest = type ? skip_name(type) : rest;
    return rest[strspn(rest, BLANKS ");\n")] ? NULL : last;
}

static void blank_out(char *start, const char *end)
{
    for (; start < end; start++)
        if (*start != '\n')
            *start = ' ';
}

void listing_blank_out_syntax(char *text)
{
    blank_out_comments(text);
    struct cursor first = {.line = text};
    const char *opening = next_row(&first) ? find_opening(first.line) : NULL;
    if (!opening)
        return;
    const char *closing = find_closing(opening);
    char *line = text + (first.line - text);
    /* A title such as "x = [mm]" opens no list. */
    if (!closing && opening != line + strspn(line, BLANKS))
        return;
    if (closing)
        blank_out(text + (closing - text), closing + strlen(closing));
    blank_out(line, opening);
    while ((line = strpbrk(line, "[]{}")))
        *line = ' ';
}
