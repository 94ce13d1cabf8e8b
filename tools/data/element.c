#include "tools/data/element.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "elements are stored as the GPU stores them");

static const struct element_type types[] = {
    {"i8", ELEMENT_SIGNED, 1},    {"u8", ELEMENT_UNSIGNED, 1},  {"i16", ELEMENT_SIGNED, 2},
    {"u16", ELEMENT_UNSIGNED, 2}, {"i32", ELEMENT_SIGNED, 4},   {"u32", ELEMENT_UNSIGNED, 4},
    {"i64", ELEMENT_SIGNED, 8},   {"u64", ELEMENT_UNSIGNED, 8}, {"f16", ELEMENT_FLOAT, 2},
    {"f32", ELEMENT_FLOAT, 4},    {"f64", ELEMENT_FLOAT, 8},
};

const struct element_type *element_type_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(types[i].name, name) == 0)
            return &types[i];
    return NULL;
}

const struct element_type *element_type_of(enum element_class class, unsigned bytes)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].class == class && types[i].bytes == bytes)
            return &types[i];
    return NULL;
}

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7C00, HALF_NAN = 0x7E00, HALF_FRACTION_BITS = 10 };

uint16_t half_from_double(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint16_t sign = bits >> 48 & HALF_SIGN;
    double magnitude = fabs(value);
    if (!(magnitude < 65520))
        return sign | (isnan(value) ? HALF_NAN : HALF_INFINITY);
    if (magnitude < 0x1p-14)
        return sign | (uint16_t)(magnitude * 0x1p24 + 0x1p52 - 0x1p52);
    /* Rounding carries from the fraction into the exponent, whose bias then changes from 1023 to 15. */
    unsigned dropped = DBL_MANT_DIG - 1 - HALF_FRACTION_BITS;
    bits = (bits & INT64_MAX) + (1ULL << (dropped - 1)) - 1 + (bits >> dropped & 1);
    return sign | (uint16_t)((bits >> dropped) - ((1023 - 15) << HALF_FRACTION_BITS));
}

static double half_to_double(uint16_t half)
{
    int exponent = (half & HALF_INFINITY) >> HALF_FRACTION_BITS, fraction = half & 0x3FF;
    double magnitude = exponent ? ldexp(fraction | 0x400, exponent - 25) : ldexp(fraction, -24);
    if ((half & HALF_INFINITY) == HALF_INFINITY)
        magnitude = fraction ? NAN : INFINITY;
    return half & HALF_SIGN ? -magnitude : magnitude;
}

struct number number_from_whole(wide_int whole)
{
    return (struct number){(double)whole, true, whole};
}

struct number number_from_real(double real)
{
    bool is_whole = fabs(real) <= 0x1p64 && real == trunc(real);
    return (struct number){real, is_whole, is_whole ? (wide_int)real : 0};
}

/* Decides from the digits, since a double would change 9007199254740993.0 and 1.00000000000000001. `text` is
 * a well-formed decimal number without its sign. */
static bool decimal_whole(const char *text, wide_int *whole)
{
    size_t length = strspn(text, "0123456789.");
    long exponent = text[length] ? strtol(text + length + 1, NULL, 10) : 0;
    if (exponent < -1000 || exponent > 1000)
        return false;
    long whole_digits = (long)strspn(text, "0123456789") + exponent;
    *whole = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '.')
            continue;
        if (whole_digits-- > 0)
            *whole = *whole * 10 + (text[i] - '0');
        else if (text[i] != '0')
            return false;
    }
    for (; whole_digits > 0; whole_digits--)
        *whole *= 10;
    return true;
}

bool number_parse(const char *text, struct number *number)
{
    char *end;
    errno = 0;
    double real = strtod(text, &end);
    bool has_float_suffix = (*end == 'f' || *end == 'F') && !end[1] && strchr(text, '.');
    if (end == text || (*end && !has_float_suffix) || isspace((unsigned char)*text))
        return false;
    if (errno == ERANGE && (isinf(real) || real == 0))
        return false;
    *number = number_from_real(real);
    if (!number->is_whole)
        return true;
    const char *digits = text + (*text == '-' || *text == '+');
    if (!strpbrk(digits, "xX"))
        number->is_whole = decimal_whole(digits, &number->whole);
    else if (!strpbrk(digits, ".pP") && strlen(digits + 2 + strspn(digits + 2, "0")) <= 16)
        number->whole = strtoull(digits, NULL, 16);
    else
        return true;
    if (*text == '-')
        number->whole = -number->whole;
    return true;
}

static wide_int least_of(const struct element_type *type)
{
    return type->class == ELEMENT_SIGNED ? -((wide_int)1 << (8 * type->bytes - 1)) : 0;
}

static wide_int most_of(const struct element_type *type)
{
    return least_of(type) + ((wide_int)1 << 8 * type->bytes) - 1;
}

static enum fit store_real(const struct element_type *type, double real, void *element)
{
    uint16_t half = half_from_double(real);
    float single = (float)real;
    const void *rounded = type->bytes == 2 ? (void *)&half : type->bytes == 4 ? (void *)&single : &real;
    double stored = type->bytes == 2 ? half_to_double(half) : type->bytes == 4 ? single : real;
    if (isinf(stored) && !isinf(real))
        return FIT_OUT_OF_RANGE;
    memcpy(element, rounded, type->bytes);
    return stored == 0 && real != 0 ? FIT_VANISHES : FITS;
}

enum fit element_store(const struct element_type *type, struct number number, void *element)
{
    if (type->class == ELEMENT_FLOAT)
        return store_real(type, number.real, element);
    if (!number.is_whole)
        return fabs(number.real) >= 0x1p64 ? FIT_OUT_OF_RANGE : FIT_NOT_WHOLE;
    if (number.whole < least_of(type) || number.whole > most_of(type))
        return FIT_OUT_OF_RANGE;
    memcpy(element, &number.whole, type->bytes);
    return FITS;
}

const char *element_misfit(const struct element_type *type, enum fit fit)
{
    if (fit == FIT_VANISHES)
        return lasting_format("is too small for %s, and rounds to 0", type->name);
    if (fit == FIT_NOT_WHOLE)
        return lasting_format("is not a whole number, which %s needs", type->name);
    if (type->class == ELEMENT_FLOAT)
        return lasting_format("is too large for %s", type->name);
    return lasting_format("does not fit %s (%" PRId64 " to %" PRIu64 ")", type->name, (int64_t)least_of(type),
                          (uint64_t)most_of(type));
}

bool element_parse(const struct element_type *type, const char *text, void *element, const char *context)
{
    struct number number;
    if (!number_parse(text, &number))
        return fail("%s: '%s' is not a number that %s can hold", context, text, type->name);
    enum fit fit = element_store(type, number, element);
    return fit == FITS || fail("%s: %s %s", context, text, element_misfit(type, fit));
}

struct number element_load(const struct element_type *type, const void *element)
{
    union {
        uint64_t bits;
        float single;
        double real;
    } value = {0};
    memcpy(&value, element, type->bytes);
    if (type->class == ELEMENT_FLOAT)
        return number_from_real(type->bytes == 2   ? half_to_double((uint16_t)value.bits)
                                : type->bytes == 4 ? value.single
                                                   : value.real);
    wide_int whole = value.bits;
    return number_from_whole(whole > most_of(type) ? whole - ((wide_int)1 << 8 * type->bytes) : whole);
}

int element_format(const struct element_type *type, const void *element, char text[ELEMENT_TEXT_BYTES])
{
    struct number number = element_load(type, element);
    if (type->class == ELEMENT_SIGNED)
        return snprintf(text, ELEMENT_TEXT_BYTES, "%" PRId64, (int64_t)number.whole);
    if (type->class == ELEMENT_UNSIGNED)
        return snprintf(text, ELEMENT_TEXT_BYTES, "%" PRIu64, (uint64_t)number.whole);
    if (isnan(number.real))
        return snprintf(text, ELEMENT_TEXT_BYTES, "nan");
    if (number.is_whole && fabs(number.real) < 1e10)
        return snprintf(text, ELEMENT_TEXT_BYTES, "%.0f", number.real);
    for (int digits = type->bytes == 2 ? 3 : type->bytes == 4 ? FLT_DIG : DBL_DIG;; digits++) {
        int length = snprintf(text, ELEMENT_TEXT_BYTES, "%.*g", digits, number.real);
        double read_back;
        if (digits == DBL_DECIMAL_DIG || (store_real(type, strtod(text, NULL), &read_back) == FITS &&
                                          memcmp(&read_back, element, type->bytes) == 0))
            return length;
    }
}
