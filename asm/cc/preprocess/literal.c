/* Decodes literals. Floating ones are read in the "C" locale, whatever the host program has chosen. */
#include "asm/cc/preprocess/literal.h"

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

static unsigned digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return (unsigned)(c - '0');
    return (c | 32) >= 'a' && (c | 32) <= 'f' ? (unsigned)((c | 32) - 'a' + 10) : 16;
}

static const char *read_floating(const char *text, struct number_literal *number)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), previous = uselocale(plain);
    char *suffix;
    number->is_floating = true;
    number->real = strtod(text, &suffix);
    number->is_single = (*suffix | 32) == 'f';
    if (number->is_single)
        number->real = strtof(text, NULL);
    uselocale(previous);
    freelocale(plain);
    bool has_suffix = number->is_single || (*suffix | 32) == 'l';
    return suffix[has_suffix] ? "invalid suffix on a floating constant" : NULL;
}

static const char *read_integer(const char *at, unsigned base, struct number_literal *number)
{
    const char *first = at;
    for (; digit_value(*at) < MAX(base, 10); at++) {
        if (digit_value(*at) >= base)
            return base == 8 ? "invalid digit in an octal constant" : "invalid digit in a binary constant";
        if (__builtin_mul_overflow(number->integer, base, &number->integer) ||
            __builtin_add_overflow(number->integer, digit_value(*at), &number->integer))
            return "integer constant is too large for any integer type";
    }
    if (at == first)
        return "integer constant has no digits";
    for (; *at; at++) {
        if ((*at | 32) == 'u' && !number->is_unsigned)
            number->is_unsigned = true;
        else if ((*at | 32) != 'l' || ++number->long_count > 2)
            return (*at | 32) == 'f' ? "a float constant needs a decimal point, as in 1.0f"
                                     : "invalid suffix on an integer constant";
    }
    number->is_decimal = base == 10;
    return NULL;
}

const char *literal_number(const struct name *spelling, struct number_literal *number)
{
    char *text = alloc_string(spelling->text), *out = text;
    for (const char *in = text; *in; in++)
        if (*in != '\'')
            *out++ = *in;
    *out = 0;

    *number = (struct number_literal){0};
    unsigned base = text[0] != '0' ? 10 : (text[1] | 32) == 'x' ? 16 : (text[1] | 32) == 'b' ? 2 : 8;
    const char *problem = strpbrk(text, base == 16 ? ".pP" : ".eE")
                              ? read_floating(text, number)
                              : read_integer(base == 16 || base == 2 ? text + 2 : text, base, number);
    free(text);
    return problem;
}

static void add_utf8(struct text *bytes, uint32_t code)
{
    static const uint8_t lead_bits[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text_add_repeated(bytes, (char)(lead_bits[tail] | code >> 6 * tail), 1);
    while (tail--)
        text_add_repeated(bytes, (char)(0x80 | (code >> 6 * tail & 63)), 1);
}

/* `at` follows the backslash. Returns the end of the escape. */
static const char *add_escape(struct text *bytes, const char *at)
{
    static const char letters[] = "abefnrtv", meanings[] = "\a\b\033\f\n\r\t\v";
    bool is_octal = digit_value(*at) < 8, is_unicode = (*at | 32) == 'u';
    if (!is_octal && !is_unicode && *at != 'x') {
        const char *letter = strchr(letters, *at);
        text_add_repeated(bytes, letter ? meanings[letter - letters] : *at, 1);
        return at + 1;
    }
    unsigned base = is_octal ? 8 : 16, digits = is_octal ? 3 : *at == 'u' ? 4 : 8;
    uint32_t code = 0;
    for (at += !is_octal; digits && digit_value(*at) < base; digits--)
        code = code * base + digit_value(*at++);
    if (is_unicode)
        add_utf8(bytes, code);
    else
        text_add_repeated(bytes, (char)code, 1);
    return at;
}

void literal_characters(const struct name *spelling, struct text *bytes)
{
    const char *quote = strpbrk(spelling->text, "\"'"), *end = spelling->text + spelling->length - 1;
    if (quote > spelling->text && quote[-1] == 'R') {
        const char *start = strchr(quote, '(') + 1;
        text_add_bytes(bytes, start, (size_t)(end - start - (start - quote - 1)));
        return;
    }
    for (const char *at = quote + 1; at < end;) {
        if (*at == '\\')
            at = add_escape(bytes, at + 1);
        else
            text_add_bytes(bytes, at++, 1);
    }
}

int64_t literal_character(const struct name *spelling)
{
    struct text bytes = {0};
    literal_characters(spelling, &bytes);
    uint32_t packed = 0;
    for (size_t i = 0; i < bytes.length; i++)
        packed = packed << 8 | (uint8_t)bytes.data[i];
    int64_t value = bytes.length == 1 ? (int8_t)packed : (int32_t)packed;
    text_free(&bytes);
    return value;
}
