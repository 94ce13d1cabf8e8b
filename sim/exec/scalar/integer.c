/* Integer arithmetic, on numbers wide enough that nothing overflows before it is cut or saturated. */
#include "sim/exec/scalar/lane.h"

/* The part of a * b that .lo, .hi or .wide keeps. */
static int128 product_part(const struct instruction *instruction, int128 a, int128 b)
{
    int128 product = (int128)((uint128)a * (uint128)b);
    return instruction->mode == MODE_HI ? product >> type_infos[instruction->types[0]].bits : product;
}

static int128 exact_result(const struct instruction *instruction, int128 a, int128 b, int128 c)
{
    switch (instruction->opcode) {
    case OP_ADD:
        return a + b;
    case OP_SUB:
        return a - b;
    case OP_MUL:
        return product_part(instruction, a, b);
    case OP_MAD:
        return (int64_t)product_part(instruction, a, b) + c;
    case OP_SAD:
        return MAX(a, b) - MIN(a, b) + c;
    case OP_DIV:
        return b ? a / b : -1; /* PTX leaves a zero divisor open; these are the hardware's results */
    case OP_REM:
        return b ? a % b : -1;
    case OP_ABS:
        return MAX(a, -a);
    case OP_NEG:
        return -a;
    case OP_MIN:
        return MIN(a, b);
    default:
        return MAX(a, b);
    }
}

static uint64_t integer_element(const struct instruction *instruction, enum ptx_type type,
                                const uint64_t *source)
{
    int128 result = exact_result(instruction, integer_value(source[0], type), integer_value(source[1], type),
                                 (int64_t)source[2]);
    if (instruction->flags & FLAG_SAT)
        result = saturate_integer(result, type);
    return (uint64_t)(instruction->flags & FLAG_RELU ? MAX(result, 0) : result);
}

void lane_integer(struct lane *lane)
{
    for_each_element(lane, integer_element);
}

/* The hardware subtracts by adding the complement, so after a subtraction the carry means "no borrow". */
void lane_carry_chain(struct lane *lane)
{
    const struct instruction *instruction = lane->instruction;
    enum opcode opcode = instruction->opcode;
    enum ptx_type type = instruction->types[0];
    uint64_t a = lane->source[0], b = lane->source[1];
    if (opcode == OP_SUB || opcode == OP_SUBC)
        b = ~b;
    if (opcode == OP_MAD || opcode == OP_MADC) {
        a = (uint64_t)product_part(instruction, integer_value(a, type), integer_value(b, type));
        b = lane->source[2];
    }
    bool continues = opcode == OP_ADDC || opcode == OP_SUBC || opcode == OP_MADC;
    unsigned bits = type_infos[type].bits;
    uint128 sum = (uint128)(a & low_mask(bits)) + (b & low_mask(bits));
    sum += continues ? lane->carry : opcode == OP_SUB;
    lane->dest[0] = (uint64_t)sum;
    if (instruction->flags & FLAG_CC)
        lane->carry = sum >> bits;
}

void lane_multiply_24(struct lane *lane)
{
    const struct instruction *instruction = lane->instruction;
    bool is_signed = type_is_signed(instruction->types[0]);
    int64_t product =
        (int64_t)(extend_bits(lane->source[0], 24, is_signed) * extend_bits(lane->source[1], 24, is_signed));
    int64_t sum = (instruction->mode == MODE_HI ? product >> 16 : product) + (int64_t)lane->source[2];
    lane->dest[0] = (uint64_t)(instruction->flags & FLAG_SAT ? saturate_integer(sum, TYPE_S32) : sum);
}

void lane_dot_product(struct lane *lane)
{
    const struct instruction *instruction = lane->instruction;
    unsigned a_bits = instruction->opcode == OP_DP4A ? 8 : 16;
    uint64_t bytes = instruction->mode == MODE_HI ? lane->source[1] >> 16 : lane->source[1];
    lane->dest[0] = lane->source[2];
    for (unsigned i = 0; i < 32 / a_bits; i++)
        lane->dest[0] +=
            extend_bits(lane->source[0] >> i * a_bits, a_bits, type_is_signed(instruction->types[0])) *
            extend_bits(bytes >> i * 8, 8, type_is_signed(instruction->types[1]));
}
