/* Runs an op lane by lane, through its opcode's function. */
#include "sim/exec/scalar/scalar.h"

#include "sim/exec/lanes.h"
#include "sim/exec/scalar/lane.h"

enum ptx_type element_type(enum ptx_type type)
{
    switch (type) {
    case TYPE_U16X2:
        return TYPE_U16;
    case TYPE_S16X2:
        return TYPE_S16;
    case TYPE_F16X2:
        return TYPE_F16;
    case TYPE_BF16X2:
        return TYPE_BF16;
    default:
        return type;
    }
}

void for_each_element(struct lane *lane, element_function *function)
{
    enum ptx_type type = element_type(lane->instruction->types[0]);
    lane->dest[0] = function(lane->instruction, type, lane->source);
    if (type == lane->instruction->types[0])
        return;
    uint64_t upper[LANE_OPERANDS];
    for (unsigned i = 0; i < LANE_OPERANDS; i++)
        upper[i] = lane->source[i] >> 16;
    lane->dest[0] = (lane->dest[0] & 0xFFFF) | function(lane->instruction, type, upper) << 16;
}

/* For the opcodes that several kinds of arithmetic share. */
static void lane_arithmetic(struct lane *lane)
{
    const struct instruction *instruction = lane->instruction;
    if (instruction->flags & (FLAG_APPROX | FLAG_FULL))
        lane_approximate(lane);
    else if (type_is_float(instruction->types[0]))
        lane_float(lane);
    else if (instruction->flags & FLAG_CC)
        lane_carry_chain(lane);
    else
        lane_integer(lane);
}

// clang-format off
static lane_function *const functions[OPCODE_COUNT] = {
    [OP_ADD] = lane_arithmetic, [OP_SUB] = lane_arithmetic, [OP_MUL] = lane_arithmetic,
    [OP_MAD] = lane_arithmetic, [OP_DIV] = lane_arithmetic, [OP_ABS] = lane_arithmetic,
    [OP_NEG] = lane_arithmetic, [OP_MIN] = lane_arithmetic, [OP_MAX] = lane_arithmetic,
    [OP_RCP] = lane_arithmetic, [OP_SQRT] = lane_arithmetic,

    [OP_SAD] = lane_integer, [OP_REM] = lane_integer,
    [OP_ADDC] = lane_carry_chain, [OP_SUBC] = lane_carry_chain, [OP_MADC] = lane_carry_chain,
    [OP_MUL24] = lane_multiply_24, [OP_MAD24] = lane_multiply_24,
    [OP_DP4A] = lane_dot_product, [OP_DP2A] = lane_dot_product,

    [OP_MOV] = lane_move, [OP_PRMT] = lane_permute,
    [OP_AND] = lane_logic, [OP_OR] = lane_logic, [OP_XOR] = lane_logic,
    [OP_NOT] = lane_logic, [OP_CNOT] = lane_logic, [OP_LOP3] = lane_logic,
    [OP_SHL] = lane_shift, [OP_SHR] = lane_shift, [OP_SHF] = lane_shift,
    [OP_POPC] = lane_bit_search, [OP_CLZ] = lane_bit_search, [OP_BFIND] = lane_bit_search, [OP_FNS] = lane_bit_search,
    [OP_BREV] = lane_bit_field, [OP_BFE] = lane_bit_field, [OP_BFI] = lane_bit_field,
    [OP_SZEXT] = lane_bit_field, [OP_BMSK] = lane_bit_field,

    [OP_FMA] = lane_float, [OP_COPYSIGN] = lane_float,
    [OP_RSQRT] = lane_approximate, [OP_SIN] = lane_approximate, [OP_COS] = lane_approximate,
    [OP_LG2] = lane_approximate, [OP_EX2] = lane_approximate, [OP_TANH] = lane_approximate,

    [OP_SET] = lane_set, [OP_SETP] = lane_set_predicate, [OP_TESTP] = lane_test,
    [OP_SELP] = lane_select, [OP_SLCT] = lane_select,
    [OP_CVT] = lane_convert, [OP_CVT_PACK] = lane_convert_pack,

    [OP_VADD] = lane_video, [OP_VSUB] = lane_video, [OP_VABSDIFF] = lane_video, [OP_VMIN] = lane_video,
    [OP_VMAX] = lane_video, [OP_VSHL] = lane_video, [OP_VSHR] = lane_video, [OP_VSET] = lane_video,
    [OP_VMAD] = lane_video_multiply,
    [OP_VADD2] = lane_video_pairs, [OP_VSUB2] = lane_video_pairs, [OP_VAVRG2] = lane_video_pairs,
    [OP_VABSDIFF2] = lane_video_pairs, [OP_VMIN2] = lane_video_pairs, [OP_VMAX2] = lane_video_pairs,
    [OP_VSET2] = lane_video_pairs,
    [OP_VADD4] = lane_video_quads, [OP_VSUB4] = lane_video_quads, [OP_VAVRG4] = lane_video_quads,
    [OP_VABSDIFF4] = lane_video_quads, [OP_VMIN4] = lane_video_quads, [OP_VMAX4] = lane_video_quads,
    [OP_VSET4] = lane_video_quads,
};
// clang-format on

bool scalar_covers(enum opcode opcode)
{
    return functions[opcode] != NULL;
}

static uint64_t read_source(const struct warp *warp, const struct op *op, unsigned index, unsigned lane)
{
    enum ptx_type type = op->instruction->operands[op->dest_count + index].type;
    if (type == TYPE_PRED)
        return source_predicate(warp, op, index) >> lane & 1;
    return extend(source_value(warp, op, index, lane), type);
}

static void write_dest(struct warp *warp, const struct op *op, unsigned index, const struct lane *lanes,
                       uint32_t mask)
{
    enum ptx_type type = op->instruction->operands[index].type;
    FOR_ACTIVE_LANES (lane, mask) {
        uint64_t value = extend(lanes[lane].dest[index], type);
        if (type == TYPE_PRED)
            write_predicate(warp, op->dest[index], (uint32_t)value << lane, lane_bits[lane]);
        else
            write_lane(warp, op, index, lane, value);
    }
}

void scalar_execute(struct warp *warp, const struct op *op, uint32_t mask)
{
    struct lane lanes[WARP_SIZE];
    FOR_ACTIVE_LANES (index, mask) {
        struct lane *lane = &lanes[index];
        *lane = (struct lane){.instruction = op->instruction, .carry = warp->carry >> index & 1};
        for (unsigned i = 0; i < op->source_count; i++)
            lane->source[i] = read_source(warp, op, i, index);
        functions[op->instruction->opcode](lane);
        warp->carry = (warp->carry & ~lane_bits[index]) | (uint32_t)lane->carry << index;
    }
    for (unsigned i = 0; i < op->dest_count; i++)
        write_dest(warp, op, i, lanes, mask);
}
