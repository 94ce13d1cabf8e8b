#include "isa/typography.h"

#include <string.h>

#include "isa/encoding.h"

static const struct look_alike {
    uint32_t first, last;
    const char *name, *typed;
} look_alikes[] = {
    {0x00A0, 0x00A0, "a non-breaking space", " "},
    {0x00AB, 0x00AB, "an angle quote", "<<"},
    {0x00AD, 0x00AD, "a soft hyphen", ""},
    {0x00B4, 0x00B4, "an accent", "'"},
    {0x00BB, 0x00BB, "an angle quote", ">>"},
    {0x00D7, 0x00D7, "a multiplication sign", "*"},
    {0x00F7, 0x00F7, "a division sign", "/"},
    {0x02C6, 0x02C6, "an accent", "^"},
    {0x02DC, 0x02DC, "an accent", "~"},
    {0x037E, 0x037E, "a Greek question mark", ";"},
    {0x2000, 0x200A, "a typographic space", " "},
    {0x200B, 0x200B, "a zero-width space", " "},
    {0x200C, 0x200F, "an invisible mark", ""},
    {0x2010, 0x2012, "a typographic hyphen", "-"},
    {0x2013, 0x2013, "an en dash", "-"},
    {0x2014, 0x2015, "an em dash", "-"},
    {0x2018, 0x201B, "a curly quote", "'"},
    {0x201C, 0x201F, "a curly quote", "\""},
    {0x2022, 0x2022, "a bullet", ""},
    {0x2026, 0x2026, "an ellipsis", "..."},
    {0x202F, 0x202F, "a narrow non-breaking space", " "},
    {0x2060, 0x2060, "an invisible mark", ""},
    {0x2192, 0x2192, "an arrow", "->"},
    {0x2212, 0x2212, "a typographic minus sign", "-"},
    {0x2217, 0x2217, "a typographic asterisk", "*"},
    {0x2260, 0x2260, "a mathematical sign", "!="},
    {0x2264, 0x2264, "a mathematical sign", "<="},
    {0x2265, 0x2265, "a mathematical sign", ">="},
    {0x3000, 0x3000, "a wide space", " "},
    {0xFB00, 0xFB00, "a ligature", "ff"},
    {0xFB01, 0xFB01, "a ligature", "fi"},
    {0xFB02, 0xFB02, "a ligature", "fl"},
    {0xFEFF, 0xFEFF, "a byte-order mark", ""},
};

/* ASCII again, as East Asian keyboards type it. */
enum { FIRST_FULL_WIDTH = 0xFF01, LAST_FULL_WIDTH = 0xFF5E };

static size_t length_at(const char *at)
{
    return encoding_utf8_length(at, strnlen(at, 4));
}

/* 0 unless it is valid UTF-8 outside ASCII. */
static uint32_t code_at(const char *at)
{
    size_t length = length_at(at);
    uint32_t code = length > 1 ? (unsigned char)at[0] & (0x7FU >> length) : 0;
    for (size_t i = 1; i < length; i++)
        code = code << 6 | ((unsigned char)at[i] & 0x3FU);
    return code;
}

static const struct look_alike *look_alike_of(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(look_alikes) && look_alikes[i].first <= code; i++)
        if (code <= look_alikes[i].last)
            return &look_alikes[i];
    return NULL;
}

size_t typography_space_length(const char *at)
{
    const struct look_alike *found = look_alike_of(code_at(at));
    return found && *found->typed == ' ' ? length_at(at) : 0;
}

bool typography_is_look_alike(const char *at)
{
    return look_alike_of(code_at(at));
}

const char *typography_problem(struct arena *arena, const char *at)
{
    uint32_t code = code_at(at);
    const struct look_alike *found = look_alike_of(code);
    if (*at == '\x1B')
        return "this is a terminal's colour code (U+001B); copy the text without colours";
    if ((unsigned char)*at < 0x80)
        return arena_format(arena, "this is a control character (U+%04X); delete it", (unsigned)*at);
    if (!code)
        return "this text is not UTF-8";
    if (code >= FIRST_FULL_WIDTH && code <= LAST_FULL_WIDTH)
        return arena_format(arena, "this is a full-width character (U+%04X); type %c", code,
                            (int)('!' + code - FIRST_FULL_WIDTH));
    if (!found)
        return arena_format(arena, "the character U+%04X can stand only in a comment or a string", code);
    if (!*found->typed)
        return arena_format(arena, "this is %s (U+%04X); delete it", found->name, code);
    return arena_format(arena, "this is %s (U+%04X); type %s", found->name, code,
                        *found->typed == ' ' ? "an ordinary space" : found->typed);
}
