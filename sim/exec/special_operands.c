/* The ranges are those that the H100's machine code tests. Only the time depends on them. */
#include "sim/exec/special_operands.h"

#include "sim/exec/lanes.h"
#include "sim/exec/sm.h"

/* Of biased exponents. */
struct usual_range {
    int32_t lowest, highest;
};

struct usual_ranges {
    struct usual_range dividend, divisor, quotient, root;
};

static const struct usual_ranges single_ranges = {{25, 254}, {2, 251}, {-124, 126}, {26, 254}};
static const struct usual_ranges double_ranges = {{54, 2046}, {2, 2044}, {-1021, 1022}, {53, 2046}};

bool has_special_operands(const struct instruction *instruction)
{
    enum opcode opcode = instruction->opcode;
    if (opcode != OP_DIV && opcode != OP_RCP && opcode != OP_SQRT && opcode != OP_RSQRT)
        return false;
    return instruction->types[0] == TYPE_F64 ||
           (instruction->types[0] == TYPE_F32 && !(instruction->flags & (FLAG_APPROX | FLAG_FULL)));
}

/* With `keeps_sign`, that of a negative number is beyond every range. */
static void read_exponents(int32_t *exponents, const void *lanes, bool is_double, bool keeps_sign)
{
    int32_t kept = keeps_sign ? -1 : is_double ? 0x7FF : 0xFF;
    if (is_double)
        FOR_EACH_LANE (lane)
            exponents[lane] = (int32_t)(((const uint64_t *)lanes)[lane] >> 52) & kept;
    else
        FOR_EACH_LANE (lane)
            exponents[lane] = (int32_t)(((const uint32_t *)lanes)[lane] >> 23) & kept;
}

static uint32_t lanes_outside(const int32_t *exponents, struct usual_range range)
{
    LANES_WHERE(outside, (exponents[lane] < range.lowest) | (exponents[lane] > range.highest));
    return outside;
}

static uint32_t special_lanes(const struct warp *warp, const struct op *op)
{
    enum opcode opcode = op->instruction->opcode;
    bool is_double = op->instruction->types[0] == TYPE_F64, is_root = opcode == OP_SQRT || opcode == OP_RSQRT;
    const struct usual_ranges *ranges = is_double ? &double_ranges : &single_ranges;
    int32_t first[WARP_SIZE], second[WARP_SIZE];
    read_exponents(first, source_lanes(warp, op, 0), is_double, is_root);
    if (opcode != OP_DIV)
        return lanes_outside(first, is_root ? ranges->root : ranges->divisor);
    read_exponents(second, source_lanes(warp, op, 1), is_double, false);
    uint32_t lanes = lanes_outside(first, ranges->dividend) | lanes_outside(second, ranges->divisor);
    FOR_EACH_LANE (lane)
        first[lane] -= second[lane];
    return lanes | lanes_outside(first, ranges->quotient);
}

void execute_noting_special_operands(struct warp *warp, const struct op *op, uint32_t mask)
{
    struct trail *trail = warp->trail;
    uint32_t active = guarded_lanes(warp, op, mask), lanes = trail ? active & special_lanes(warp, op) : 0;
    if (lanes)
        ARENA_PUSH(&warp->sm->arena, &trail->detours,
                   (struct trail_detour){trail->runs.count,
                                         (uint32_t)(op - warp->sm->launch->program->ops.items), lanes,
                                         lanes != active});
    warp_execute_flagged(warp, op, mask);
}
