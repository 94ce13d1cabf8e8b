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
BINARY(shl_64, uint64_t, uint64_t, uint32_t, a << (b & 63) & -(uint64_t)(b < 64))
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
UNARY(bfind_shift_u32, uint32_t, uint32_t, population(~smear(a)) | -(uint32_t)(a == 0))
UNARY(brev_32, uint32_t, uint32_t, reverse_bits(a))
TERNARY(bfe_u32, uint32_t, uint32_t, uint32_t, shift_right(a, b & 0xFF) & ~shift_left(~0U, c & 0xFF))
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

static void bfi_32(struct warp *warp, const struct op *op, uint32_t mask)
{
    const uint32_t *field = source_lanes(warp, op, 0), *base = source_lanes(warp, op, 1);
    const uint32_t *position = source_lanes(warp, op, 2), *length = source_lanes(warp, op, 3);
    uint32_t results[WARP_SIZE];
    FOR_EACH_LANE (lane) {
        uint32_t place = shift_left(~shift_left(~0U, length[lane] & 0xFF), position[lane] & 0xFF);
        results[lane] = (base[lane] & ~place) | (field[lane] << (position[lane] & 31) & place);
    }
    write_lanes32(warp, op->dest[0], results, mask);
}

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
    FORM(bfind_shift_u32, BFIND, OF(U32), .flags = FLAG_SHIFTAMT),
    FORM(brev_32, BREV, OF(B32)),
    FORM(bfe_u32, BFE, OF(U32)),
    FORM(bfi_32, BFI, OF(B32)),
    FORM(prmt, PRMT, OF(B32)),
    {0},
};
