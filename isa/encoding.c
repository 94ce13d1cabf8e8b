#include "isa/encoding.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD, DOS_END_OF_FILE = 0x1A };

struct wide_encoding {
    size_t unit_bytes;
    bool is_big_endian;
};

size_t encoding_utf8_length(const char *start, size_t available)
{
    const unsigned char *bytes = (const unsigned char *)start;
    if (bytes[0] < 0x80)
        return 1;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || length > available)
        return 0;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    return code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

static void add_character(struct text *text, uint32_t code)
{
    if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        code = REPLACEMENT;
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    char bytes[4];
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(length == 1 ? code : 0xF00U >> length | code);
    text_add_bytes(text, bytes, length);
}

static uint32_t read_unit(const unsigned char *bytes, struct wide_encoding encoding)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.unit_bytes; i++)
        unit = unit << 8 | bytes[encoding.is_big_endian ? i : encoding.unit_bytes - 1 - i];
    return unit;
}

/* A wide file starts with a byte-order mark or, failing that, with an ASCII character. */
static bool is_written_in(const unsigned char *bytes, size_t length, struct wide_encoding encoding)
{
    if (!length || length % encoding.unit_bytes)
        return false;
    uint32_t first = read_unit(bytes, encoding);
    return first == BYTE_ORDER_MARK || (first >= '\t' && first < 0x7F);
}

static void add_wide(struct text *text, const unsigned char *bytes, size_t length,
                     struct wide_encoding encoding)
{
    for (size_t i = 0; i < length; i += encoding.unit_bytes) {
        uint32_t code = read_unit(bytes + i, encoding);
        if (encoding.unit_bytes == 2 && (code & 0xFC00) == 0xD800 && i + 2 < length) {
            uint32_t low = read_unit(bytes + i + 2, encoding);
            if ((low & 0xFC00) == 0xDC00) {
                code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
                i += 2;
            }
        }
        add_character(text, code);
    }
}

/* Windows-1252 is Latin-1 but for these. */
static uint32_t from_windows_1252(unsigned char byte)
{
    static const uint16_t from_0x80[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
    };
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

/* Decides byte by byte, since pasting leaves files that mix both encodings. */
static void add_narrow(struct text *text, const char *bytes, size_t length)
{
    size_t added = 0;
    for (size_t i = 0; i < length;) {
        size_t character_bytes = encoding_utf8_length(bytes + i, length - i);
        if (character_bytes) {
            i += character_bytes;
            continue;
        }
        text_add_bytes(text, bytes + added, i - added);
        add_character(text, from_windows_1252((unsigned char)bytes[i]));
        added = ++i;
    }
    text_add_bytes(text, bytes + added, length - added);
}

/* Rewrites the line breaks, and drops byte-order marks, which joining files leaves in the middle too. */
static size_t tidy(char *start, size_t length)
{
    while (length && (start[length - 1] == DOS_END_OF_FILE || !start[length - 1]))
        length--;
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        if (start[i] == '\xEF' && strncmp(start + i, "\xEF\xBB\xBF", 3) == 0)
            i += 2;
        else if (start[i] != '\r')
            start[kept++] = start[i];
        else if (i + 1 == length || start[i + 1] != '\n')
            start[kept++] = '\n';
    }
    start[kept] = '\0';
    return kept;
}

static void add_as_utf8(struct text *text, const void *bytes, size_t length)
{
    static const struct wide_encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        if (is_written_in(bytes, length, wide[i])) {
            add_wide(text, bytes, length, wide[i]);
            return;
        }
    }
    add_narrow(text, bytes, length);
}

bool encoding_decode(const void *bytes, size_t length, struct text *text)
{
    if (!length)
        return true;
    size_t start = text->length;
    add_as_utf8(text, bytes, length);
    text->length = start + tidy(text->data + start, text->length - start);
    return strlen(text->data + start) == text->length - start;
}
