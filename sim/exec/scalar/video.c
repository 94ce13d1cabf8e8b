/* The video instructions: integer arithmetic on selected bytes and half-words. An H100 has no unit for the
 * scalar ones, and ptxas's replacements depart from the manual in the corners that are noted here. */
#include "sim/exec/scalar/lane.h"

static const struct operand *source_operand(const struct lane *lane, unsigned index)
{
    return &lane->instruction->operands[1 + index];
}

/* vset has no type for its result, so its sources' types come one place earlier. */
static bool is_signed_source(const struct lane *lane, unsigned index)
{
    return type_is_signed(lane->instruction->types[index + (lane->instruction->comparison == COMPARE_NONE)]);
}

static bool is_signed_result(const struct instruction *instruction)
{
    return instruction->comparison == COMPARE_NONE && type_is_signed(instruction->types[0]);
}

static int64_t selected_part(const struct lane *lane, unsigned index)
{
    struct part_selector selector = source_operand(lane, index)->selector;
    unsigned bits = selector.count ? selector.part_bits : 32;
    return (int64_t)extend_bits(lane->source[index] >> selector.digits * bits, bits,
                                is_signed_source(lane, index));
}

static int64_t shift_count(const struct instruction *instruction, int64_t count)
{
    return instruction->flags & FLAG_CLAMP ? MIN(count, 32) : count & 31;
}

static int64_t operate(const struct instruction *instruction, int64_t a, int64_t b)
{
    switch (instruction->opcode) {
    case OP_VADD:
    case OP_VADD2:
    case OP_VADD4:
        return a + b;
    case OP_VSUB:
    case OP_VSUB2:
    case OP_VSUB4:
        return a - b;
    case OP_VAVRG2:
    case OP_VAVRG4:
        return (a + b + (a + b >= 0)) >> 1;
    case OP_VABSDIFF:
    case OP_VABSDIFF2:
    case OP_VABSDIFF4:
        return MAX(a, b) - MIN(a, b);
    case OP_VMIN:
    case OP_VMIN2:
    case OP_VMIN4:
        return MIN(a, b);
    case OP_VMAX:
    case OP_VMAX2:
    case OP_VMAX4:
        return MAX(a, b);
    case OP_VSHL:
        return (int64_t)extend_bits((uint64_t)a << shift_count(instruction, b),
                                    instruction->flags & FLAG_SAT ? 34 : 64, true);
    case OP_VSHR:
        return a >> shift_count(instruction, b);
    default:
        return compare_integers(instruction->comparison, a, b);
    }
}

static int64_t saturated(const struct instruction *instruction, int64_t value, unsigned bits)
{
    return instruction->flags & FLAG_SAT ? (int64_t)saturate_bits(value, bits, is_signed_result(instruction))
                                         : value;
}

static uint64_t with_part(uint64_t whole, int64_t part, unsigned bits, unsigned index)
{
    uint64_t place = low_mask(bits) << index * bits;
    return (whole & ~place) | ((uint64_t)part << index * bits & place);
}

/* A shift saturates to 32 bits only, and any other negative value to the top of the part's range. .h1 takes
 * the upper half of the value. */
static uint64_t merged(const struct instruction *instruction, int64_t value, uint64_t c)
{
    struct part_selector selector = instruction->operands[0].selector;
    if (instruction->opcode == OP_VSHL || instruction->opcode == OP_VSHR)
        value = saturated(instruction, value, 32);
    else if (instruction->flags & FLAG_SAT)
        value = (int64_t)MIN((uint64_t)value, low_mask(selector.part_bits - is_signed_result(instruction)));
    bool is_upper_half = selector.part_bits == 16 && selector.digits == 1;
    return with_part(c, is_upper_half ? value >> 16 : value, selector.part_bits, selector.digits);
}

/* The secondary operation sees only 32 bits of a sum or difference, and takes those as signed. */
static uint64_t combined(const struct instruction *instruction, uint64_t value, uint64_t c)
{
    enum ptx_type type = instruction->types[0];
    if (instruction->opcode == OP_VADD || instruction->opcode == OP_VSUB)
        value = extend(value, TYPE_S32);
    c = extend(c, type);
    bool is_less = type_is_signed(type) ? (int64_t)value < (int64_t)c : value < c;
    switch (instruction->combiner) {
    case COMBINE_ADD:
        return value + c;
    case COMBINE_MIN:
        return is_less ? value : c;
    case COMBINE_MAX:
        return is_less ? c : value;
    default:
        return value;
    }
}

void lane_video(struct lane *lane)
{
    const struct instruction *instruction = lane->instruction;
    int64_t value = operate(instruction, selected_part(lane, 0), selected_part(lane, 1));
    lane->dest[0] = instruction->operands[0].selector.count
                        ? merged(instruction, value, lane->source[2])
                        : combined(instruction, (uint64_t)saturated(instruction, value, 32), lane->source[2]);
}

/* Whole registers count as signed, whatever their type. */
void lane_video_multiply(struct lane *lane)
{
    uint32_t flags = lane->instruction->flags;
    bool negates_product = source_operand(lane, 0)->negated != source_operand(lane, 1)->negated;
    bool negates_c = source_operand(lane, 2)->negated;
    bool is_signed = is_signed_source(lane, 0) || is_signed_source(lane, 1) || negates_product || negates_c;
    int64_t product = (int64_t)(int32_t)selected_part(lane, 0) * (int32_t)selected_part(lane, 1);
    int64_t c = (int32_t)lane->source[2];
    int64_t sum =
        (negates_product ? -product : product) + (negates_c ? -c : c) + ((flags & FLAG_PLUS_ONE) != 0);
    sum >>= flags & FLAG_SHR7 ? 7 : flags & FLAG_SHR15 ? 15 : 0;
    lane->dest[0] = (uint64_t)(flags & FLAG_SAT ? saturate_bits(sum, 32, is_signed) : sum);
}

/* A selector picks from the parts of both sources. Without one, each source gives its own in order. */
static int64_t simd_part(const struct lane *lane, unsigned index, unsigned part, unsigned bits)
{
    struct part_selector selector = source_operand(lane, index)->selector;
    unsigned chosen = selector.count ? selector.digits >> 4 * part & 7U : index * 32 / bits + part;
    uint64_t both = lane->source[1] << 32 | (uint32_t)lane->source[0];
    return (int64_t)extend_bits(both >> chosen * bits, bits, is_signed_source(lane, index));
}

static bool is_written(struct part_selector selector, unsigned part)
{
    for (unsigned i = 0; i < selector.count; i++)
        if ((selector.digits >> 4 * i & 7U) == part)
            return true;
    return selector.count == 0;
}

static void simd_video(struct lane *lane, unsigned bits)
{
    const struct instruction *instruction = lane->instruction;
    lane->dest[0] = lane->source[2];
    for (unsigned part = 0; part < 32 / bits; part++) {
        if (!is_written(instruction->operands[0].selector, part))
            continue;
        int64_t result = operate(instruction, simd_part(lane, 0, part, bits), simd_part(lane, 1, part, bits));
        if (instruction->combiner == COMBINE_ADD)
            lane->dest[0] += (uint64_t)result;
        else
            lane->dest[0] = with_part(lane->dest[0], saturated(instruction, result, bits), bits, part);
    }
}

void lane_video_pairs(struct lane *lane)
{
    simd_video(lane, 16);
}

void lane_video_quads(struct lane *lane)
{
    simd_video(lane, 8);
}
