#include "sim/core/real.h"

#include "sim/core/float_bits.h"

#define QUIET_BIT (UINT64_C(1) << 63)

static const struct real invalid = {.kind = REAL_NAN, .is_negative = true};

struct float_format float_format_of(enum ptx_type type)
{
    switch (type) {
    case TYPE_F16:
    case TYPE_F16X2:
        return (struct float_format){5, 10, false};
    case TYPE_BF16:
    case TYPE_BF16X2:
        return (struct float_format){8, 7, false};
    case TYPE_TF32:
        return (struct float_format){8, 10, false};
    case TYPE_E4M3X2:
        return (struct float_format){4, 3, true};
    case TYPE_E5M2X2:
        return (struct float_format){5, 2, false};
    case TYPE_F64:
        return (struct float_format){11, 52, false};
    default:
        return (struct float_format){8, 23, false};
    }
}

static int bit_length(uint128 value)
{
    if (value >> 64)
        return 65 + (int)highest_bit((uint64_t)(value >> 64));
    return value ? 1 + (int)highest_bit((uint64_t)value) : 0;
}

/* The exponent of the last place of the subnormal numbers. */
static int least_exponent(struct float_format format)
{
    return 2 - (1 << (format.exponent_bits - 1)) - (int)format.fraction_bits;
}

/* The magnitude after the largest finite one. */
static uint64_t first_special(struct float_format format)
{
    return float_sign(format) - (format.lacks_infinity ? 1 : UINT64_C(1) << format.fraction_bits);
}

struct real real_unpack(uint64_t bits, struct float_format format)
{
    struct real x = {.is_negative = (bits & float_sign(format)) != 0};
    uint64_t magnitude = bits & (float_sign(format) - 1), hidden = UINT64_C(1) << format.fraction_bits;
    uint64_t fraction = magnitude & (hidden - 1);
    if (magnitude >= first_special(format)) {
        x.kind = fraction ? REAL_NAN : REAL_INFINITE;
        x.significand = fraction << (64 - format.fraction_bits);
        return x;
    }
    int field = (int)(magnitude >> format.fraction_bits);
    x.significand = field ? hidden | fraction : fraction;
    x.exponent = least_exponent(format) + MAX(field - 1, 0);
    return x;
}

struct real real_from_integer(int128 value)
{
    return (struct real){.is_negative = value < 0, .significand = (uint128)(value < 0 ? -value : value)};
}

/* Shifts right, and sets the last bit if that loses anything. */
static uint128 shift_sticky(uint128 value, int count)
{
    if (count >= 128)
        return value != 0;
    return value >> count | (value >> count << count != value);
}

static bool is_towards_zero(enum rounding rounding, bool is_negative)
{
    return rounding == ROUND_RZ || rounding == (is_negative ? ROUND_RP : ROUND_RM);
}

/* The magnitude of x in units of 2^exponent. */
static uint128 rounded_units(struct real x, int exponent, enum rounding rounding)
{
    int excess = exponent - x.exponent;
    uint128 quarters = excess >= 2 ? shift_sticky(x.significand, excess - 2) : x.significand << (2 - excess);
    if (is_towards_zero(rounding, x.is_negative))
        return quarters >> 2;
    if (rounding == ROUND_RM || rounding == ROUND_RP)
        return (quarters + 3) >> 2;
    bool tie_goes_up = rounding == ROUND_RNA || quarters >> 2 & 1;
    return (quarters + 1 + tie_goes_up) >> 2;
}

/* The exponent of the last place, if x is to be a normal number. */
static int last_place(struct real x, struct float_format format)
{
    return x.exponent + bit_length(x.significand) - 1 - (int)format.fraction_bits;
}

static uint64_t rounded_magnitude(struct real x, struct float_format format, enum rounding rounding)
{
    uint64_t special = first_special(format);
    if (x.kind == REAL_NAN)
        return special | ((uint64_t)x.significand | QUIET_BIT) >> (64 - format.fraction_bits);
    if (x.kind == REAL_INFINITE)
        return special;
    if (x.significand == 0)
        return 0;
    int exponent = MAX(last_place(x, format), least_exponent(format));
    /* The hidden bit, and any carry from rounding, add to the exponent field. */
    uint128 magnitude = ((uint128)(exponent - least_exponent(format)) << format.fraction_bits) +
                        rounded_units(x, exponent, rounding);
    return magnitude < special ? (uint64_t)magnitude : special - is_towards_zero(rounding, x.is_negative);
}

uint64_t real_round(struct real x, struct float_format format, enum rounding rounding)
{
    return rounded_magnitude(x, format, rounding) | (x.is_negative ? float_sign(format) : 0);
}

bool real_is_tiny(struct real x, struct float_format format, enum rounding rounding)
{
    if (x.kind != REAL_FINITE || x.significand == 0)
        return false;
    int exponent = last_place(x, format);
    bool carries = rounded_units(x, exponent, rounding) >> (format.fraction_bits + 1);
    return exponent + carries < least_exponent(format);
}

struct real real_round_to_integer(struct real x, enum rounding rounding)
{
    if (x.kind == REAL_FINITE && x.exponent < 0) {
        x.significand = rounded_units(x, 0, rounding);
        x.exponent = 0;
    }
    return x;
}

int128 real_to_integer(struct real x)
{
    if (real_is_zero(x))
        return 0;
    bool is_huge = x.kind != REAL_FINITE || x.exponent + bit_length(x.significand) > 64;
    int128 magnitude = is_huge ? (int128)1 << 64 : (int128)(x.significand << x.exponent);
    return x.is_negative ? -magnitude : magnitude;
}

/* The same number, not zero, with a significand of `bits` bits. */
static struct real widened(struct real x, int bits)
{
    int shift = bits - bit_length(x.significand);
    x.significand <<= shift;
    x.exponent -= shift;
    return x;
}

static struct real add_nonzero(struct real x, struct real y, enum rounding rounding)
{
    x = widened(x, 126);
    y = widened(y, 126);
    bool y_is_larger = x.exponent != y.exponent ? x.exponent < y.exponent : x.significand < y.significand;
    struct real sum = y_is_larger ? y : x, smaller = y_is_larger ? x : y;
    uint128 aligned = shift_sticky(smaller.significand, sum.exponent - smaller.exponent);
    sum.significand += x.is_negative == y.is_negative ? aligned : -aligned;
    if (sum.significand == 0)
        sum.is_negative = rounding == ROUND_RM;
    return sum;
}

struct real real_add(struct real x, struct real y, enum rounding rounding)
{
    if (x.kind == REAL_INFINITE && y.kind == REAL_INFINITE && x.is_negative != y.is_negative)
        return invalid;
    if (x.kind != REAL_FINITE || y.kind != REAL_FINITE)
        return x.kind >= y.kind ? x : y;
    if (x.significand && y.significand)
        return add_nonzero(x, y, rounding);
    if (!x.significand && !y.significand && x.is_negative != y.is_negative)
        return (struct real){.is_negative = rounding == ROUND_RM};
    return x.significand ? x : y;
}

struct real real_multiply(struct real x, struct real y)
{
    if (x.kind == REAL_NAN || y.kind == REAL_NAN)
        return x.kind == REAL_NAN ? x : y;
    enum real_kind kind = MAX(x.kind, y.kind);
    if (kind == REAL_INFINITE && (real_is_zero(x) || real_is_zero(y)))
        return invalid;
    return (struct real){kind, x.is_negative != y.is_negative, x.exponent + y.exponent,
                         x.significand * y.significand};
}

struct real real_divide(struct real x, struct real y)
{
    if (x.kind == REAL_NAN || y.kind == REAL_NAN)
        return x.kind == REAL_NAN ? x : y;
    if ((x.kind == REAL_INFINITE && y.kind == REAL_INFINITE) || (real_is_zero(x) && real_is_zero(y)))
        return invalid;
    struct real quotient = {.is_negative = x.is_negative != y.is_negative};
    if (x.kind == REAL_INFINITE || real_is_zero(y)) {
        quotient.kind = REAL_INFINITE;
    } else if (y.kind == REAL_FINITE && x.significand) {
        x = widened(x, 116);
        quotient.exponent = x.exponent - y.exponent;
        quotient.significand = x.significand / y.significand;
        quotient.significand |= quotient.significand * y.significand != x.significand;
    }
    return quotient;
}

struct real real_square_root(struct real x)
{
    if (x.kind == REAL_NAN || real_is_zero(x))
        return x;
    if (x.is_negative)
        return invalid;
    if (x.kind == REAL_INFINITE)
        return x;
    x = widened(x, 120);
    if (x.exponent & 1)
        x = widened(x, 121);
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 60; bit; bit >>= 1)
        if ((uint128)(root | bit) * (root | bit) <= x.significand)
            root |= bit;
    bool is_inexact = (uint128)root * root != x.significand;
    return (struct real){.exponent = x.exponent / 2, .significand = root | is_inexact};
}

double float_to_double(enum ptx_type type, uint64_t bits)
{
    struct real x = real_unpack(bits, float_format_of(type));
    return f64_from_bits(real_round(x, float_format_of(TYPE_F64), ROUND_RN));
}

uint64_t float_from_double(enum ptx_type type, double value)
{
    struct real x = real_unpack(f64_bits(value), float_format_of(TYPE_F64));
    return real_round(x, float_format_of(type), ROUND_RN);
}
