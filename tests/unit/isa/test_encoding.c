#include "isa/encoding.h"
#include "tests/unit/unit_test.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct {
    const char *bytes;
    size_t length;
    const char *text; /* NULL if the bytes are not text */
} samples[] = {
    {BYTES(""), ""},
    {BYTES("\xEF\xBB\xBFx\r\ny\rz\r"), "x\ny\nz\n"},
    {BYTES("caf\xE9 \x93x\x94 caf\xC3\xA9"), "café “x” café"},
    {BYTES("\xFF\xFEx\0\x3D\xD8\x00\xDE\r\0\n\0"), "x\U0001F600\n"},
    {BYTES("\xFE\xFF\0x\xD8\x3D"), "x\uFFFD"},
    {BYTES("\0x\0\xE9"), "xé"},
    {BYTES("\xFF\xFE\0\0x\0\0\0"), "x"},
    {BYTES("old\x1A"), "old"},
    {BYTES("\xC0\x80"), "À€"},
    {BYTES("bin\0ary"), NULL},
};

TEST_EACH(text_becomes_utf8_with_line_feeds, COUNT_OF(samples))
{
    struct text text = {0};
    bool is_text = encoding_decode(samples[_i].bytes, samples[_i].length, &text);
    ck_assert_pstr_eq(is_text ? text_string(&text) : NULL, samples[_i].text);
    text_free(&text);
}
