/* Floating point in software, for every PTX format and rounding mode. An operation keeps enough bits that
 * one real_round() of its result is the correctly rounded answer. */
#pragma once

#include "isa/opcode.h"

typedef unsigned __int128 uint128;
typedef __int128 int128;

struct float_format {
    unsigned exponent_bits, fraction_bits;
    bool lacks_infinity; /* and only the largest magnitude is a NaN */
};

/* Of one element of a floating-point type. That of tf32 leaves out the 13 unused bits. */
struct float_format float_format_of(enum ptx_type type);

static inline uint64_t float_sign(struct float_format format)
{
    return UINT64_C(1) << (format.exponent_bits + format.fraction_bits);
}

enum real_kind { REAL_FINITE, REAL_INFINITE, REAL_NAN };

/* significand * 2^exponent. The significand of an inexact result is odd. A NaN keeps its payload there, with
 * the quiet bit as bit 63. */
struct real {
    enum real_kind kind;
    bool is_negative;
    int exponent;
    uint128 significand;
};

static inline bool real_is_zero(struct real x)
{
    return x.kind == REAL_FINITE && x.significand == 0;
}

struct real real_unpack(uint64_t bits, struct float_format format);
struct real real_from_integer(int128 value);
/* ROUND_NONE rounds to nearest. A NaN is made quiet and keeps what fits of its payload. */
uint64_t real_round(struct real x, struct float_format format, enum rounding rounding);
/* Whether x, rounded as if the exponent had no lower limit, is below the format's normal numbers. */
bool real_is_tiny(struct real x, struct float_format format, enum rounding rounding);
struct real real_round_to_integer(struct real x, enum rounding rounding);
/* x must be a whole number or infinite. Magnitudes saturate at 2^64. */
int128 real_to_integer(struct real x);

/* Operands are unpacked values, except that real_add also takes a product. A NaN operand is the result. */
struct real real_add(struct real x, struct real y, enum rounding rounding);
struct real real_multiply(struct real x, struct real y);
struct real real_divide(struct real x, struct real y);
struct real real_square_root(struct real x);

/* Between the host and one element of any floating-point type, such as TYPE_F16 or TYPE_BF16. */
double float_to_double(enum ptx_type type, uint64_t bits);
uint64_t float_from_double(enum ptx_type type, double value);
