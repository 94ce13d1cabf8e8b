/* Moves, logic, shifts and bit fields. */
#include "sim/exec/scalar/lane.h"
#include "sim/exec/scalar/scalar.h"

#define NOT_FOUND UINT32_MAX

static unsigned width_of(const struct lane *lane)
{
    return type_infos[lane->instruction->types[0]].bits;
}

static uint64_t shift_left(uint64_t value, uint64_t count)
{
    return count < 64 ? value << count : 0;
}

/* `value` is already extended to 64 bits. */
static uint64_t shift_right(uint64_t value, uint64_t count, bool is_signed)
{
    if (is_signed)
        return (uint64_t)((int64_t)value >> MIN(count, 63));
    return count < 64 ? value >> count : 0;
}

/* A vector on either side is the parts of one value, lowest first. */
void lane_move(struct lane *lane)
{
    unsigned dests = lane->instruction->dest_count, sources = lane->instruction->operand_count - dests;
    unsigned source_bits = width_of(lane) / sources, dest_bits = width_of(lane) / dests;
    uint64_t whole = 0;
    for (unsigned i = 0; i < sources; i++)
        whole |= (lane->source[i] & low_mask(source_bits)) << i * source_bits;
    for (unsigned i = 0; i < dests; i++)
        lane->dest[i] = whole >> i * dest_bits;
}

static uint64_t look_up_logic(uint64_t a, uint64_t b, uint64_t c, uint64_t table)
{
    uint64_t result = 0;
    for (unsigned row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

static uint64_t logic(enum opcode opcode, const uint64_t *source)
{
    switch (opcode) {
    case OP_AND:
        return source[0] & source[1];
    case OP_OR:
        return source[0] | source[1];
    case OP_XOR:
        return source[0] ^ source[1];
    case OP_NOT:
        return ~source[0];
    case OP_CNOT:
        return source[0] == 0;
    default:
        return look_up_logic(source[0], source[1], source[2], source[3]);
    }
}

void lane_logic(struct lane *lane)
{
    lane->dest[0] = logic(lane->instruction->opcode, lane->source);
    /* lop3.and and lop3.or also have a predicate result. */
    lane->dest[1] = combine_bits(lane->instruction->combiner, (uint32_t)lane->dest[0] != 0, lane->source[4]);
}

/* A position or length under .clamp or .wrap. */
static unsigned limited(const struct lane *lane, unsigned index)
{
    return (unsigned)(lane->instruction->flags & FLAG_CLAMP ? MIN(lane->source[index], 32)
                                                            : lane->source[index] & 31);
}

void lane_shift(struct lane *lane)
{
    const struct instruction *instruction = lane->instruction;
    uint64_t a = lane->source[0], b = lane->source[1];
    if (instruction->opcode == OP_SHL)
        lane->dest[0] = shift_left(a, b);
    else if (instruction->opcode == OP_SHR)
        lane->dest[0] = shift_right(a, b, type_is_signed(instruction->types[0]));
    else if (instruction->mode == MODE_LEFT)
        lane->dest[0] = (b << 32 | a) << limited(lane, 2) >> 32;
    else
        lane->dest[0] = (b << 32 | a) >> limited(lane, 2);
}

/* The highest bit that differs from the sign. */
static uint64_t find_highest(const struct lane *lane)
{
    uint64_t a = lane->source[0];
    if (type_is_signed(lane->instruction->types[0]) && (int64_t)a < 0)
        a = ~a;
    if (!a)
        return NOT_FOUND;
    return lane->instruction->flags & FLAG_SHIFTAMT ? width_of(lane) - 1 - highest_bit(a) : highest_bit(a);
}

/* The |offset|-th set bit from `base` on, upwards or downwards; for offset 0, `base` itself if it is set. */
static uint64_t find_nth_set(uint32_t bits, uint32_t base, int32_t offset)
{
    if (offset == 0)
        return base < 32 && bits >> base & 1 ? base : NOT_FOUND;
    int step = offset > 0 ? 1 : -1;
    for (uint32_t position = base; position < 32; position += (uint32_t)step)
        if (bits >> position & 1 && (offset -= step) == 0)
            return position;
    return NOT_FOUND;
}

void lane_bit_search(struct lane *lane)
{
    uint64_t a = lane->source[0];
    switch (lane->instruction->opcode) {
    case OP_POPC:
        lane->dest[0] = count_bits((uint32_t)a) + count_bits((uint32_t)(a >> 32));
        break;
    case OP_CLZ:
        lane->dest[0] = a ? width_of(lane) - 1 - highest_bit(a) : width_of(lane);
        break;
    case OP_BFIND:
        lane->dest[0] = find_highest(lane);
        break;
    default:
        lane->dest[0] = find_nth_set((uint32_t)a, (uint32_t)lane->source[1], (int32_t)lane->source[2]);
    }
}

static uint64_t reversed(uint64_t value, unsigned bits)
{
    uint64_t result = 0;
    for (unsigned i = 0; i < bits; i++)
        result = result << 1 | (value >> i & 1);
    return result;
}

/* The position or length of bfe and bfi. The hardware's 64-bit forms use all of it, not only the low byte. */
static unsigned field_operand(const struct lane *lane, unsigned index)
{
    return (unsigned)(width_of(lane) == 64 ? lane->source[index] : lane->source[index] & 0xFF);
}

static uint64_t bit_field(const struct lane *lane)
{
    uint64_t a = lane->source[0];
    bool is_signed = type_is_signed(lane->instruction->types[0]);
    switch (lane->instruction->opcode) {
    case OP_BREV:
        return reversed(a, width_of(lane));
    case OP_BFE:
        return extend_bits(shift_right(a, field_operand(lane, 1), is_signed), field_operand(lane, 2),
                           is_signed);
    case OP_BFI: {
        unsigned position = field_operand(lane, 2);
        uint64_t place = shift_left(low_mask(field_operand(lane, 3)), position);
        return (lane->source[1] & ~place) | (shift_left(a, position) & place);
    }
    case OP_SZEXT:
        return extend_bits(a, limited(lane, 1), is_signed);
    default:
        return low_mask(limited(lane, 1)) << limited(lane, 0);
    }
}

void lane_bit_field(struct lane *lane)
{
    lane->dest[0] = bit_field(lane);
}

/* The selectors that prmt's named modes stand for, by the low two bits of its third operand. */
static const uint16_t mode_selectors[][4] = {
    [MODE_F4E] = {0x3210, 0x4321, 0x5432, 0x6543}, [MODE_B4E] = {0x5670, 0x6701, 0x7012, 0x0123},
    [MODE_RC8] = {0x0000, 0x1111, 0x2222, 0x3333}, [MODE_ECL] = {0x3210, 0x3211, 0x3222, 0x3333},
    [MODE_ECR] = {0x0000, 0x1110, 0x2210, 0x3210}, [MODE_RC16] = {0x1010, 0x3232, 0x1010, 0x3232},
};

void lane_permute(struct lane *lane)
{
    enum mode mode = lane->instruction->mode;
    uint64_t bytes = lane->source[1] << 32 | lane->source[0];
    uint64_t selectors = mode == MODE_NONE ? lane->source[2] : mode_selectors[mode][lane->source[2] & 3];
    for (unsigned i = 0; i < 4; i++, selectors >>= 4) {
        uint64_t byte = bytes >> 8 * (selectors & 7) & 0xFF;
        if (selectors & 8)
            byte = byte & 0x80 ? 0xFF : 0;
        lane->dest[0] |= byte << 8 * i;
    }
}
