/* cvt between any two types, and cvt.pack. */
#include "sim/core/float_bits.h"
#include "sim/exec/scalar/lane.h"

enum { TF32_UNUSED_BITS = 13 };

/* In cvt, .ftz applies to single precision only, and the hardware ignores it on the way to f16. */
static uint32_t flags_for(const struct instruction *instruction, enum ptx_type type)
{
    bool can_flush = type == TYPE_F32 && instruction->types[0] != TYPE_F16;
    return can_flush ? instruction->flags : instruction->flags & ~(uint32_t)FLAG_FTZ;
}

static uint64_t float_to_integer(struct real x, enum ptx_type to, enum ptx_type from)
{
    if (x.kind != REAL_NAN)
        return (uint64_t)saturate_integer(real_to_integer(x), to);
    unsigned bits = type_infos[to].bits;
    return from == TYPE_F64 || bits == 64 ? UINT64_C(1) << (bits - 1) : 0;
}

/* Conversions that involve double precision keep a NaN's payload, and those that only move bits keep all. */
static uint64_t convert_nan(const struct instruction *instruction, struct real x, uint64_t bits)
{
    enum ptx_type to = instruction->types[0], from = instruction->types[1];
    bool flushes = instruction->flags & FLAG_FTZ;
    if (from == TYPE_F32 && flushes)
        x = real_unpack(F32_NAN, float_format_of(from));
    if (to == TYPE_F64 || from == TYPE_F64)
        return real_round(x, float_format_of(to), ROUND_RN);
    if (to == TYPE_F32 && from == TYPE_BF16 && !flushes)
        return bits << 16;
    if (to == TYPE_F32 && from == TYPE_F32 && !instruction->flags)
        return bits;
    if (instruction->rounding == ROUND_RNA) /* which ptxas does with integer arithmetic */
        return (bits >> TF32_UNUSED_BITS) - (instruction->flags & FLAG_SATFINITE ? 1 : 0);
    return float_sign(float_format_of(to)) - 1;
}

static uint64_t convert_element(const struct instruction *instruction, uint64_t bits)
{
    enum ptx_type to = instruction->types[0], from = instruction->types[1];
    if (!type_is_float(from) && !type_is_float(to))
        return instruction->flags & FLAG_SAT ? (uint64_t)saturate_integer(integer_value(bits, from), to)
                                             : bits;
    struct real x = type_is_float(from) ? float_read(bits, from, flags_for(instruction, from))
                                        : real_from_integer(integer_value(bits, from));
    if (instruction->flags & FLAG_INTEGER_ROUNDING)
        x = real_round_to_integer(x, instruction->rounding);
    if (!type_is_float(to))
        return float_to_integer(x, to, from);
    if (x.kind == REAL_NAN && !(instruction->flags & FLAG_SAT))
        return convert_nan(instruction, x, bits);
    return float_write(x, to, instruction->rounding, flags_for(instruction, to));
}

static bool is_float_pair(enum ptx_type type)
{
    return element_type(type) != type || type == TYPE_E4M3X2 || type == TYPE_E5M2X2;
}

/* A pair comes from another pair, or from two sources with the upper element first. */
void lane_convert(struct lane *lane)
{
    const struct instruction *instruction = lane->instruction;
    enum ptx_type to = instruction->types[0], from = instruction->types[1];
    if (!is_float_pair(to)) {
        lane->dest[0] = convert_element(instruction, lane->source[0])
                        << (to == TYPE_TF32 ? TF32_UNUSED_BITS : 0);
        return;
    }
    uint64_t lower = is_float_pair(from) ? lane->source[0] : lane->source[1];
    uint64_t upper = is_float_pair(from) ? lane->source[0] >> type_infos[from].bits / 2 : lane->source[0];
    lane->dest[0] =
        convert_element(instruction, upper) << type_infos[to].bits / 2 | convert_element(instruction, lower);
}

void lane_convert_pack(struct lane *lane)
{
    enum ptx_type to = lane->instruction->types[0];
    unsigned bits = type_infos[to].bits;
    lane->dest[0] = lane->source[2];
    for (unsigned i = 0; i < 2; i++)
        lane->dest[0] = lane->dest[0] << bits |
                        ((uint64_t)saturate_integer((int32_t)lane->source[i], to) & low_mask(bits));
}
