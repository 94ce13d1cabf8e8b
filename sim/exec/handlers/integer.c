/* The common forms of integer arithmetic. */
#include "sim/exec/handlers/lanewise.h"

/* Division goes through double precision, which vectorises and is exact for 32 bits. */
ALWAYS_INLINE uint32_t quotient_u32(uint32_t a, uint32_t b)
{
    return (uint32_t)((double)a / (double)(b | (b == 0)));
}

ALWAYS_INLINE uint32_t quotient_s32(int32_t a, int32_t b)
{
    bool overflows = (a == INT32_MIN) & (b == -1);
    return (uint32_t)(int32_t)((double)a / (double)((overflows | (b == 0)) ? 1 : b));
}

/* The hardware's quotient and remainder for a zero divisor have every bit set. */
ALWAYS_INLINE uint32_t unless_zero(uint32_t divisor, uint32_t result)
{
    return result | -(uint32_t)(divisor == 0);
}

ALWAYS_INLINE uint32_t high_u32(uint32_t a, uint32_t b)
{
    return (uint32_t)((uint64_t)a * b >> 32);
}

ALWAYS_INLINE uint32_t high_s32(int32_t a, int32_t b)
{
    return (uint32_t)((uint64_t)((int64_t)a * b) >> 32);
}

ALWAYS_INLINE uint32_t signed_24(uint32_t a)
{
    return (uint32_t)((int32_t)(a << 8) >> 8);
}

ALWAYS_INLINE uint32_t dot_u8(uint32_t a, uint32_t b, unsigned shift)
{
    return (a >> shift & 0xFF) * (b >> shift & 0xFF);
}

ALWAYS_INLINE uint32_t dot_s8(uint32_t a, uint32_t b, unsigned shift)
{
    return (uint32_t)(((int32_t)(a << (24 - shift)) >> 24) * ((int32_t)(b << (24 - shift)) >> 24));
}

// clang-format off
BINARY(add_32, uint32_t, uint32_t, uint32_t, a + b)
BINARY(add_64, uint64_t, uint64_t, uint64_t, a + b)
BINARY(sub_32, uint32_t, uint32_t, uint32_t, a - b)
BINARY(sub_64, uint64_t, uint64_t, uint64_t, a - b)
UNARY(neg_32, uint32_t, uint32_t, -a)
UNARY(neg_64, uint64_t, uint64_t, -a)
UNARY(abs_32, uint32_t, int32_t, a < 0 ? -(uint32_t)a : (uint32_t)a)
UNARY(abs_64, uint64_t, int64_t, a < 0 ? -(uint64_t)a : (uint64_t)a)

BINARY(mul_lo_32, uint32_t, uint32_t, uint32_t, a * b)
BINARY(mul_lo_64, uint64_t, uint64_t, uint64_t, a * b)
BINARY(mul_hi_u16, uint32_t, uint32_t, uint32_t, (a & 0xFFFF) * (b & 0xFFFF) >> 16)
BINARY(mul_hi_u32, uint32_t, uint32_t, uint32_t, high_u32(a, b))
BINARY(mul_hi_s32, uint32_t, int32_t, int32_t, high_s32(a, b))
BINARY(mul_hi_u64, uint64_t, uint64_t, uint64_t, (unsigned __int128)a * b >> 64)
BINARY(mul_hi_s64, uint64_t, int64_t, int64_t, (__int128)a * b >> 64)
BINARY(mul_wide_u16, uint32_t, uint32_t, uint32_t, (a & 0xFFFF) * (b & 0xFFFF))
BINARY(mul_wide_s16, int32_t, uint32_t, uint32_t, (int16_t)a * (int16_t)b)
BINARY(mul_wide_u32, uint64_t, uint32_t, uint32_t, (uint64_t)a * b)
BINARY(mul_wide_s32, int64_t, int32_t, int32_t, (int64_t)a * b)
BINARY(mul24_lo_u32, uint32_t, uint32_t, uint32_t, (a & 0xFFFFFF) * (b & 0xFFFFFF))
BINARY(mul24_lo_s32, uint32_t, uint32_t, uint32_t, signed_24(a) * signed_24(b))
TERNARY(mad_lo_32, uint32_t, uint32_t, uint32_t, a * b + c)
TERNARY(mad_lo_64, uint64_t, uint64_t, uint64_t, a * b + c)
TERNARY(mad_wide_u32, uint64_t, uint32_t, uint64_t, (uint64_t)a * b + c)
TERNARY(mad_wide_s32, uint64_t, int32_t, uint64_t, (uint64_t)((int64_t)a * b) + c)
TERNARY(sad_u32, uint32_t, uint32_t, uint32_t, MAX(a, b) - MIN(a, b) + c)
TERNARY(sad_s32, uint32_t, int32_t, uint32_t, (uint32_t)MAX(a, b) - (uint32_t)MIN(a, b) + c)
TERNARY(dp4a_u32, uint32_t, uint32_t, uint32_t, c + dot_u8(a, b, 0) + dot_u8(a, b, 8) + dot_u8(a, b, 16) + dot_u8(a, b, 24))
TERNARY(dp4a_s32, uint32_t, uint32_t, uint32_t, c + dot_s8(a, b, 0) + dot_s8(a, b, 8) + dot_s8(a, b, 16) + dot_s8(a, b, 24))

BINARY(div_u32, uint32_t, uint32_t, uint32_t, unless_zero(b, quotient_u32(a, b)))
BINARY(div_s32, uint32_t, int32_t, int32_t, unless_zero(b, quotient_s32(a, b)))
BINARY(rem_u32, uint32_t, uint32_t, uint32_t, unless_zero(b, a - quotient_u32(a, b) * b))
BINARY(rem_s32, uint32_t, int32_t, int32_t, unless_zero(b, a - quotient_s32(a, b) * b))
BINARY(div_u64, uint64_t, uint64_t, uint64_t, b ? a / b : UINT64_MAX)
BINARY(rem_u64, uint64_t, uint64_t, uint64_t, b ? a % b : UINT64_MAX)
BINARY(div_s64, int64_t, int64_t, int64_t, b == 0 ? -1 : b == -1 ? (int64_t)-(uint64_t)a : a / b)
BINARY(rem_s64, int64_t, int64_t, int64_t, b == 0 ? -1 : b == -1 ? 0 : a % b)

BINARY(min_u16, uint32_t, uint32_t, uint32_t, MIN(a & 0xFFFF, b & 0xFFFF))
BINARY(max_u16, uint32_t, uint32_t, uint32_t, MAX(a & 0xFFFF, b & 0xFFFF))
BINARY(min_s16, int32_t, int32_t, int32_t, MIN((int16_t)a, (int16_t)b))
BINARY(max_s16, int32_t, int32_t, int32_t, MAX((int16_t)a, (int16_t)b))
BINARY(min_u32, uint32_t, uint32_t, uint32_t, MIN(a, b))
BINARY(max_u32, uint32_t, uint32_t, uint32_t, MAX(a, b))
BINARY(min_s32, int32_t, int32_t, int32_t, MIN(a, b))
BINARY(max_s32, int32_t, int32_t, int32_t, MAX(a, b))
BINARY(min_u64, uint64_t, uint64_t, uint64_t, MIN(a, b))
BINARY(max_u64, uint64_t, uint64_t, uint64_t, MAX(a, b))
BINARY(min_s64, int64_t, int64_t, int64_t, MIN(a, b))
BINARY(max_s64, int64_t, int64_t, int64_t, MAX(a, b))

const struct vector_form IN_BUILD(integer_forms)[] = {
    FORM(add_32, ADD, OF_UP_TO_32),
    FORM(add_64, ADD, OF_INTEGER(64)),
    FORM(sub_32, SUB, OF_UP_TO_32),
    FORM(sub_64, SUB, OF_INTEGER(64)),
    FORM(neg_32, NEG, OF_UP_TO_32),
    FORM(neg_64, NEG, OF(S64)),
    FORM(abs_32, ABS, OF(S32)),
    FORM(abs_64, ABS, OF(S64)),
    FORM(mul_lo_32, MUL, OF_UP_TO_32, .mode = MODE_LO),
    FORM(mul_lo_64, MUL, OF_INTEGER(64), .mode = MODE_LO),
    FORM(mul_hi_u16, MUL, OF(U16), .mode = MODE_HI),
    FORM(mul_hi_u32, MUL, OF(U32), .mode = MODE_HI),
    FORM(mul_hi_s32, MUL, OF(S32), .mode = MODE_HI),
    FORM(mul_hi_u64, MUL, OF(U64), .mode = MODE_HI),
    FORM(mul_hi_s64, MUL, OF(S64), .mode = MODE_HI),
    FORM(mul_wide_u16, MUL, OF(U16), .mode = MODE_WIDE),
    FORM(mul_wide_s16, MUL, OF(S16), .mode = MODE_WIDE),
    FORM(mul_wide_u32, MUL, OF(U32), .mode = MODE_WIDE),
    FORM(mul_wide_s32, MUL, OF(S32), .mode = MODE_WIDE),
    FORM(mul24_lo_u32, MUL24, OF(U32), .mode = MODE_LO),
    FORM(mul24_lo_s32, MUL24, OF(S32), .mode = MODE_LO),
    FORM(mad_lo_32, MAD, OF_UP_TO_32, .mode = MODE_LO),
    FORM(mad_lo_64, MAD, OF_INTEGER(64), .mode = MODE_LO),
    FORM(mad_wide_u32, MAD, OF(U32), .mode = MODE_WIDE),
    FORM(mad_wide_s32, MAD, OF(S32), .mode = MODE_WIDE),
    FORM(sad_u32, SAD, OF(U32)),
    FORM(sad_s32, SAD, OF(S32)),
    FORM(dp4a_u32, DP4A, OF(U32), OF(U32)),
    FORM(dp4a_s32, DP4A, OF(S32), OF(S32)),
    FORM(div_u32, DIV, OF(U32)),
    FORM(div_s32, DIV, OF(S32)),
    FORM(div_u64, DIV, OF(U64)),
    FORM(div_s64, DIV, OF(S64)),
    FORM(rem_u32, REM, OF(U32)),
    FORM(rem_s32, REM, OF(S32)),
    FORM(rem_u64, REM, OF(U64)),
    FORM(rem_s64, REM, OF(S64)),
    FORM(min_u16, MIN, OF(U16)),
    FORM(min_s16, MIN, OF(S16)),
    FORM(min_u32, MIN, OF(U32)),
    FORM(min_s32, MIN, OF(S32)),
    FORM(min_u64, MIN, OF(U64)),
    FORM(min_s64, MIN, OF(S64)),
    FORM(max_u16, MAX, OF(U16)),
    FORM(max_s16, MAX, OF(S16)),
    FORM(max_u32, MAX, OF(U32)),
    FORM(max_s32, MAX, OF(S32)),
    FORM(max_u64, MAX, OF(U64)),
    FORM(max_s64, MAX, OF(S64)),
    {0},
};
// clang-format on
