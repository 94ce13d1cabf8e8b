#include "tools/common/escape.h"

#include <stdlib.h>
#include <string.h>

/* The bytes of the first character, or 0 if it is malformed, a control, or one that XML forbids. */
static size_t printable_length(const unsigned char *text)
{
    if (text[0] < 0x80)
        return (text[0] >= ' ' && text[0] != 0x7F) || text[0] == '\t' || text[0] == '\n';
    size_t length = text[0] >= 0xF0 ? 4 : text[0] >= 0xE0 ? 3 : 2;
    uint32_t code = text[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    uint32_t least = length == 2 ? 0xA0 : length == 3 ? 0x800 : 0x10000;
    bool is_forbidden = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
    return text[0] >= 0xC2 && text[0] <= 0xF4 && code >= least && code <= 0x10FFFF && !is_forbidden ? length
                                                                                                    : 0;
}

const char *escape_controls(const char *text)
{
    char *copy = lasting_format("%s", text);
    for (char *next = copy; *next;) {
        size_t length = printable_length((const unsigned char *)next);
        if (!length)
            *next = '?';
        next += length ? length : 1;
    }
    return copy;
}

const char *escape_characters(const char *text, const char *characters, const char *const *replacements)
{
    size_t size = strlen(text) + 1;
    for (const char *next = text; (next = strpbrk(next, characters)); next++)
        size += strlen(replacements[strchr(characters, *next) - characters]);
    char *escaped = lasting_alloc(size, 1), *end = escaped;
    for (; *text; text++) {
        const char *special = strchr(characters, *text);
        if (special)
            end = stpcpy(end, replacements[special - characters]);
        else
            *end++ = *text;
    }
    return escaped;
}

const char *escape_line(const char *text)
{
    return escape_characters(escape_controls(text), "\t\n", (const char *[]){" ", " "});
}

const char *escape_xml(const char *text)
{
    return escape_characters(escape_controls(text), "&<>\"",
                             (const char *[]){"&amp;", "&lt;", "&gt;", "&quot;"});
}

const char *escape_json(const char *text)
{
    const char *const replacements[] = {"\\\\", "\\\"", "\\t", "\\n"};
    return lasting_format("\"%s\"", escape_characters(escape_controls(text), "\\\"\t\n", replacements));
}

const char *escape_csv(const char *text)
{
    text = escape_line(text);
    char *number_end;
    (void)strtod(text, &number_end);
    char first = text[strspn(text, " ")];
    if (first && strchr("=+-@", first) && *number_end)
        text = lasting_format("'%s", text);
    if (!strpbrk(text, ",;\""))
        return text;
    return lasting_format("\"%s\"", escape_characters(text, "\"", (const char *[]){"\"\""}));
}
