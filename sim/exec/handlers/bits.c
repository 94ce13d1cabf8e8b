/* The common forms of moves, logic, shifts and bit fields. */
#include "sim/exec/handlers/lanewise.h"

#define PREDICATE_LOGIC(name, count, expression)                             \
    static void name(struct warp *warp, const struct op *op, uint32_t mask)  \
    {                                                                        \
        uint32_t a = source_predicate(warp, op, 0);                          \
        UNUSED uint32_t b = source_predicate(warp, op, (count) > 1 ? 1 : 0); \
        write_predicate(warp, op->dest[0], expression, mask);                \
    }

ALWAYS_INLINE uint32_t shift_left(uint32_t a, uint32_t count)
{
    return a << (count & 31) & -(uint32_t)(count < 32);
}

ALWAYS_INLINE uint64_t shift_left_64(uint64_t a, uint32_t count)
{
    return a << (count & 63) & -(uint64_t)(count < 64);
}

ALWAYS_INLINE uint32_t shift_right(uint32_t a, uint32_t count)
{
    return a >> (count & 31) & -(uint32_t)(count < 32);
}

ALWAYS_INLINE uint32_t reverse_bits(uint32_t a)
{
    a = (a >> 1 & 0x55555555) | (a & 0x55555555) << 1;
    a = (a >> 2 & 0x33333333) | (a & 0x33333333) << 2;
    a = (a >> 4 & 0x0F0F0F0F) | (a & 0x0F0F0F0F) << 4;
    return __builtin_bswap32(a);
}

/* Without the usual multiplication, which compilers turn into an instruction that has no vector form. */
ALWAYS_INLINE uint32_t population(uint32_t a)
{
    a -= a >> 1 & 0x55555555;
    a = (a & 0x33333333) + (a >> 2 & 0x33333333);
    a = (a + (a >> 4)) & 0x0F0F0F0F;
    a += a >> 8;
    return (a + (a >> 16)) & 0x3F;
}

/* Sets every bit below the highest one. */
ALWAYS_INLINE uint32_t smear(uint32_t a)
{
    a |= a >> 1;
    a |= a >> 2;
    a |= a >> 4;
    a |= a >> 8;
    return a | a >> 16;
}

ALWAYS_INLINE uint32_t signed_field(int32_t a, uint32_t position, uint32_t length)
{
    uint32_t spare_bits = (32 - MIN(length, 32)) & 31;
    int32_t field = (int32_t)((uint32_t)(a >> MIN(position, 31)) << spare_bits) >> spare_bits;
    return length ? (uint32_t)field : 0;
}

/* Byte `index` of prmt's result, in its place. */
ALWAYS_INLINE uint32_t permuted_byte(uint32_t a, uint32_t b, uint32_t selectors, unsigned index)
{
    uint32_t selector = selectors >> 4 * index;
    uint32_t byte = (selector & 4 ? b : a) >> (selector & 3) * 8;
    return ((selector & 8 ? -(byte >> 7 & 1) : byte) & 0xFF) << 8 * index;
}

// clang-format off
UNARY(mov_32, uint32_t, uint32_t, a)
UNARY(mov_64, uint64_t, uint64_t, a)
BINARY(pack_32, uint32_t, uint32_t, uint32_t, (a & 0xFFFF) | b << 16)
BINARY(pack_64, uint64_t, uint32_t, uint32_t, a | (uint64_t)b << 32)

PREDICATE_LOGIC(mov_pred, 1, a)
PREDICATE_LOGIC(not_pred, 1, ~a)
PREDICATE_LOGIC(and_pred, 2, a & b)
PREDICATE_LOGIC(or_pred, 2, a | b)
PREDICATE_LOGIC(xor_pred, 2, a ^ b)
UNARY(not_32, uint32_t, uint32_t, ~a)
UNARY(not_64, uint64_t, uint64_t, ~a)
BINARY(and_32, uint32_t, uint32_t, uint32_t, a & b)
BINARY(and_64, uint64_t, uint64_t, uint64_t, a & b)
BINARY(or_32, uint32_t, uint32_t, uint32_t, a | b)
BINARY(or_64, uint64_t, uint64_t, uint64_t, a | b)
BINARY(xor_32, uint32_t, uint32_t, uint32_t, a ^ b)
BINARY(xor_64, uint64_t, uint64_t, uint64_t, a ^ b)

BINARY(shl_32, uint32_t, uint32_t, uint32_t, shift_left(a, b))
BINARY(shl_64, uint64_t, uint64_t, uint32_t, shift_left_64(a, b))
BINARY(shr_u16, uint32_t, uint32_t, uint32_t, shift_right(a & 0xFFFF, b))
BINARY(shr_s16, int32_t, uint32_t, uint32_t, (int32_t)(a << 16) >> (MIN(b, 15) + 16))
BINARY(shr_u32, uint32_t, uint32_t, uint32_t, shift_right(a, b))
BINARY(shr_s32, int32_t, int32_t, uint32_t, a >> MIN(b, 31))
BINARY(shr_u64, uint64_t, uint64_t, uint32_t, a >> (b & 63) & -(uint64_t)(b < 64))
BINARY(shr_s64, int64_t, int64_t, uint32_t, a >> MIN(b, 63))
TERNARY(shf_left_wrap, uint32_t, uint32_t, uint32_t, b << (c & 31) | a >> 1 >> (~c & 31))
TERNARY(shf_right_wrap, uint32_t, uint32_t, uint32_t, a >> (c & 31) | b << 1 << (~c & 31))

UNARY(popc_32, uint32_t, uint32_t, population(a))
UNARY(popc_64, uint32_t, uint64_t, population((uint32_t)a) + population((uint32_t)(a >> 32)))
UNARY(clz_32, uint32_t, uint32_t, population(~smear(a)))
UNARY(clz_64, uint32_t, uint64_t, a ? 63 - highest_bit(a) : 64)
UNARY(bfind_u32, uint32_t, uint32_t, population(smear(a)) - 1)
UNARY(bfind_shift_u32, uint32_t, uint32_t, population(~smear(a)) | -(uint32_t)(a == 0))
UNARY(brev_32, uint32_t, uint32_t, reverse_bits(a))
UNARY(brev_64, uint64_t, uint64_t, (uint64_t)reverse_bits((uint32_t)a) << 32 | reverse_bits((uint32_t)(a >> 32)))
TERNARY(bfe_u32, uint32_t, uint32_t, uint32_t, shift_right(a, b & 0xFF) & ~shift_left(~0U, c & 0xFF))
TERNARY(bfe_s32, uint32_t, uint32_t, uint32_t, signed_field((int32_t)a, b & 0xFF, c & 0xFF))
TERNARY(prmt, uint32_t, uint32_t, uint32_t,
        permuted_byte(a, b, c, 0) | permuted_byte(a, b, c, 1) | permuted_byte(a, b, c, 2) | permuted_byte(a, b, c, 3))
// clang-format on

#define PACK_OR_UNPACK(name, Whole, pack)                                   \
    static void name(struct warp *warp, const struct op *op, uint32_t mask) \
    {                                                                       \
        if (op->dest_count == 1) {                                          \
            pack(warp, op, mask);                                           \
            return;                                                         \
        }                                                                   \
        const Whole *whole = source_lanes(warp, op, 0);                     \
        uint32_t low[WARP_SIZE], high[WARP_SIZE];                           \
        FOR_EACH_LANE (lane) {                                              \
            low[lane] = (uint32_t)whole[lane];                              \
            high[lane] = (uint32_t)(whole[lane] >> 4 * sizeof(Whole));      \
        }                                                                   \
        write_lanes32(warp, op->dest[0], low, mask);                        \
        write_lanes32(warp, op->dest[1], high, mask);                       \
    }

PACK_OR_UNPACK(mov_halves_32, uint32_t, pack_32)
PACK_OR_UNPACK(mov_halves_64, uint64_t, pack_64)

/* Defines a handler from a function of two sources of the result's type and two of 32 bits. */
#define QUATERNARY(name, Lane, function)                                                        \
    static void name(struct warp *warp, const struct op *op, uint32_t mask)                     \
    {                                                                                           \
        const Lane *first = source_lanes(warp, op, 0), *second = source_lanes(warp, op, 1);     \
        const uint32_t *third = source_lanes(warp, op, 2), *fourth = source_lanes(warp, op, 3); \
        Lane results[WARP_SIZE];                                                                \
        FOR_EACH_LANE (lane)                                                                    \
            results[lane] = function(first[lane], second[lane], third[lane], fourth[lane]);     \
        write_lanes(warp, op->dest[0], results, sizeof(Lane), mask);                            \
    }

ALWAYS_INLINE uint32_t insert_32(uint32_t field, uint32_t base, uint32_t position, uint32_t length)
{
    uint32_t place = shift_left(~shift_left(~0U, length & 0xFF), position & 0xFF);
    return (base & ~place) | (field << (position & 31) & place);
}

ALWAYS_INLINE uint64_t insert_64(uint64_t field, uint64_t base, uint32_t position, uint32_t length)
{
    uint64_t place = shift_left_64(~shift_left_64(UINT64_MAX, length), position);
    return (base & ~place) | (field << (position & 63) & place);
}

/* The two rows of lop3's table that differ in `c` only. */
ALWAYS_INLINE uint32_t table_rows(uint32_t c, uint32_t rows)
{
    return (c & -(rows >> 1 & 1)) | (~c & -(rows & 1));
}

ALWAYS_INLINE uint32_t look_up(uint32_t a, uint32_t b, uint32_t c, uint32_t table)
{
    return (a & ((b & table_rows(c, table >> 6)) | (~b & table_rows(c, table >> 4)))) |
           (~a & ((b & table_rows(c, table >> 2)) | (~b & table_rows(c, table))));
}

// clang-format off
QUATERNARY(bfi_32, uint32_t, insert_32)
QUATERNARY(bfi_64, uint64_t, insert_64)
QUATERNARY(lop3, uint32_t, look_up)
// clang-format on

const struct vector_form IN_BUILD(bit_forms)[] = {
    FORM(mov_32, MOV, OF_UP_TO_32 | OF(F32)),
    FORM(mov_64, MOV, OF_INTEGER(64) | OF(F64)),
    FORM(mov_pred, MOV, OF(PRED)),
    FORM(mov_halves_32, MOV, OF(B32), .parts = 2),
    FORM(mov_halves_64, MOV, OF(B64), .parts = 2),
    FORM(not_pred, NOT, OF(PRED)),
    FORM(not_32, NOT, OF_UP_TO_32),
    FORM(not_64, NOT, OF(B64)),
    FORM(and_pred, AND, OF(PRED)),
    FORM(and_32, AND, OF_UP_TO_32),
    FORM(and_64, AND, OF(B64)),
    FORM(or_pred, OR, OF(PRED)),
    FORM(or_32, OR, OF_UP_TO_32),
    FORM(or_64, OR, OF(B64)),
    FORM(xor_pred, XOR, OF(PRED)),
    FORM(xor_32, XOR, OF_UP_TO_32),
    FORM(xor_64, XOR, OF(B64)),
    FORM(shl_32, SHL, OF_UP_TO_32),
    FORM(shl_64, SHL, OF(B64)),
    FORM(shr_u16, SHR, OF_UNSIGNED(16)),
    FORM(shr_s16, SHR, OF(S16)),
    FORM(shr_u32, SHR, OF_UNSIGNED(32)),
    FORM(shr_s32, SHR, OF(S32)),
    FORM(shr_u64, SHR, OF_UNSIGNED(64)),
    FORM(shr_s64, SHR, OF(S64)),
    FORM(shf_left_wrap, SHF, OF(B32), .flags = FLAG_WRAP, .mode = MODE_LEFT),
    FORM(shf_right_wrap, SHF, OF(B32), .flags = FLAG_WRAP, .mode = MODE_RIGHT),
    FORM(popc_32, POPC, OF(B32)),
    FORM(popc_64, POPC, OF(B64)),
    FORM(clz_32, CLZ, OF(B32)),
    FORM(clz_64, CLZ, OF(B64)),
    FORM(bfind_u32, BFIND, OF(U32)),
    FORM(bfind_shift_u32, BFIND, OF(U32), .flags = FLAG_SHIFTAMT),
    FORM(brev_32, BREV, OF(B32)),
    FORM(brev_64, BREV, OF(B64)),
    FORM(bfe_u32, BFE, OF(U32)),
    FORM(bfe_s32, BFE, OF(S32)),
    FORM(bfi_32, BFI, OF(B32)),
    FORM(bfi_64, BFI, OF(B64)),
    FORM(lop3, LOP3, OF(B32)),
    FORM(prmt, PRMT, OF(B32)),
    {0},
};
