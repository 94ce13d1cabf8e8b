#include "sim/exec/collective.h"

#include "sim/exec/emit.h"
#include "sim/exec/lanes.h"
#include "sim/exec/record.h"

/* Each lane's operands and results, whichever instruction it stands at. */
struct exchange {
    uint32_t present;
    uint32_t members[WARP_SIZE];
    uint64_t values[WARP_SIZE];
    uint32_t selectors[WARP_SIZE], clamps[WARP_SIZE]; /* of shfl */
    uint32_t votes;

    uint32_t results[WARP_SIZE];
    uint32_t flags;
};

/* The lane to read, or the lane itself with `*is_valid` false (PTX ISA, shfl.sync). */
ALWAYS_INLINE unsigned shuffle_source(enum mode mode, unsigned lane, uint32_t selector, uint32_t clamp,
                                      bool *is_valid)
{
    uint32_t segment = clamp >> 8 & 31, offset = selector & 31;
    int first = (int)(lane & segment), limit = first | (int)(clamp & 31 & ~segment);
    int source = mode == MODE_UP     ? (int)lane - (int)offset
                 : mode == MODE_DOWN ? (int)(lane + offset)
                 : mode == MODE_BFLY ? (int)(lane ^ offset)
                                     : first | (int)(offset & ~segment);
    *is_valid = mode == MODE_UP ? source >= limit : source <= limit;
    return *is_valid ? (unsigned)source : lane;
}

static uint32_t reduce(const struct instruction *instruction, uint32_t a, uint32_t b)
{
    bool is_less = type_is_signed(instruction->types[0]) ? (int32_t)a < (int32_t)b : a < b;
    switch (instruction->combiner) {
    case COMBINE_AND:
        return a & b;
    case COMBINE_OR:
        return a | b;
    case COMBINE_XOR:
        return a ^ b;
    case COMBINE_MIN:
        return is_less ? a : b;
    case COMBINE_MAX:
        return is_less ? b : a;
    default:
        return a + b;
    }
}

static uint32_t lanes_with_value(const struct exchange *exchange, uint32_t group, uint64_t value)
{
    uint32_t same = 0;
    FOR_ACTIVE_LANES (lane, group)
        same |= exchange->values[lane] == value ? lane_bits[lane] : 0;
    return same;
}

/* The result that all lanes of a group share. */
static uint32_t group_result(const struct instruction *instruction, const struct exchange *exchange,
                             uint32_t group, bool *flag)
{
    unsigned first = lowest_bit(group);
    uint32_t votes = exchange->votes & group, result = (uint32_t)exchange->values[first];
    switch (instruction->opcode) {
    case OP_VOTE:
        *flag = instruction->mode == MODE_ANY ? votes
                                              : votes == group || (instruction->mode == MODE_UNI && !votes);
        return votes;
    case OP_MATCH:
        *flag = lanes_with_value(exchange, group, exchange->values[first]) == group;
        return *flag ? group : 0;
    case OP_REDUX:
        FOR_ACTIVE_LANES (lane, group & (group - 1))
            result = reduce(instruction, result, (uint32_t)exchange->values[lane]);
        return result;
    default:
        return first;
    }
}

static void compute(const struct instruction *instruction, struct exchange *exchange)
{
    uint32_t last_group = 0, result = 0;
    bool flag = false;
    exchange->flags = 0;
    FOR_ACTIVE_LANES (lane, exchange->present) {
        uint32_t group = (exchange->members[lane] & exchange->present) | lane_bits[lane];
        if (instruction->opcode == OP_SHFL)
            result = (uint32_t)exchange->values[shuffle_source(
                instruction->mode, lane, exchange->selectors[lane], exchange->clamps[lane], &flag)];
        else if (instruction->opcode == OP_MATCH && instruction->mode == MODE_ANY)
            result = lanes_with_value(exchange, group, exchange->values[lane]);
        else if (group != last_group)
            result = group_result(instruction, exchange, group, &flag);
        if (instruction->opcode == OP_ELECT)
            flag = lane == result;
        last_group = group;
        exchange->results[lane] = result;
        exchange->flags |= flag ? lane_bits[lane] : 0;
    }
}

/* NULL for the old shuffles and votes, which have none. */
static const uint32_t *member_masks(const struct warp *warp, const struct op *op)
{
    enum opcode opcode = op->instruction->opcode;
    bool is_old = (opcode == OP_VOTE || opcode == OP_SHFL) && !(op->instruction->flags & FLAG_SYNC);
    return is_old ? NULL : source_lanes(warp, op, op->source_count - 1U);
}

static void bring_operands(const struct warp *warp, const struct op *op, uint32_t mask,
                           struct exchange *exchange)
{
    enum opcode opcode = op->instruction->opcode;
    const uint32_t *members = member_masks(warp, op);
    exchange->present |= mask;
    if (opcode == OP_VOTE)
        exchange->votes |= source_predicate(warp, op, 0) & mask;
    FOR_ACTIVE_LANES (lane, mask) {
        exchange->members[lane] = members ? members[lane] : ALL_LANES;
        if (opcode != OP_VOTE)
            exchange->values[lane] = source_value(warp, op, 0, lane);
        if (opcode == OP_SHFL) {
            exchange->selectors[lane] = (uint32_t)source_value(warp, op, 1, lane);
            exchange->clamps[lane] = (uint32_t)source_value(warp, op, 2, lane);
        }
    }
}

static void take_results(struct warp *warp, const struct op *op, uint32_t mask,
                         const struct exchange *exchange)
{
    for (unsigned i = 0; i < op->dest_count; i++) {
        if (op->instruction->operands[i].type == TYPE_PRED)
            write_predicate(warp, op->dest[i], exchange->flags, mask);
        else
            write_lanes32(warp, op->dest[i], exchange->results, mask);
    }
}

static void emit_meeting(const struct warp *warp, const struct op *op, const struct exchange *exchange)
{
    const struct instruction *instruction = op->instruction;
    struct meeting_event *event =
        emit_event(warp, EVENT_MEETING, sizeof *event, (uint32_t)(op - warp->sm->launch->program->ops.items),
                   exchange->present);
    event->live = warp->live;
    memcpy(event->members, exchange->members, sizeof event->members);
    FOR_EACH_LANE (lane) {
        bool is_valid;
        event->sources[lane] =
            (uint8_t)(instruction->opcode == OP_SHFL
                          ? shuffle_source(instruction->mode, lane, exchange->selectors[lane],
                                           exchange->clamps[lane], &is_valid)
                          : lane);
    }
}

/* All that bar.warp.sync has left to do once its lanes have met. */
static void announce(struct warp *warp, const struct op *op, uint32_t mask)
{
    if (!sm_watches(warp->sm, EVENT_MEETING))
        return;
    const uint32_t *members = member_masks(warp, op);
    uint32_t in_all = mask;
    if (members)
        FOR_EACH_LANE (lane)
            in_all &= members[lane];
    if (in_all == ALL_LANES && op->instruction->opcode != OP_BAR_WARP_SYNC)
        return;
    struct exchange exchange = {0};
    bring_operands(warp, op, mask, &exchange);
    emit_meeting(warp, op, &exchange);
}

static void execute_collective(struct warp *warp, const struct op *op, uint32_t mask)
{
    announce(warp, op, mask);
    struct exchange exchange = {0};
    bring_operands(warp, op, mask, &exchange);
    compute(op->instruction, &exchange);
    take_results(warp, op, mask, &exchange);
}

/* Shuffles are hot enough for a handler of their own. A lane that is not active gives what its slot holds. */
ALWAYS_INLINE void shuffle(struct warp *warp, const struct op *op, uint32_t mask, enum mode mode)
{
    const uint32_t *values = source_lanes(warp, op, 0);
    const uint32_t *selectors = source_lanes(warp, op, 1), *clamps = source_lanes(warp, op, 2);
    uint32_t sources[WARP_SIZE], results[WARP_SIZE], valid = 0;
    FOR_EACH_LANE (lane) {
        bool is_valid;
        sources[lane] = shuffle_source(mode, lane, selectors[lane], clamps[lane], &is_valid);
        valid |= lane_bits[lane] & -(uint32_t)is_valid;
    }
    FOR_EACH_LANE (lane)
        results[lane] = values[sources[lane]];
    write_lanes32(warp, op->dest[0], results, mask);
    if (op->dest_count > 1)
        write_predicate(warp, op->dest[1], valid, mask);
}

static void execute_shuffle(struct warp *warp, const struct op *op, uint32_t mask)
{
    announce(warp, op, mask);
    switch (op->instruction->mode) {
    case MODE_UP:
        shuffle(warp, op, mask, MODE_UP);
        break;
    case MODE_DOWN:
        shuffle(warp, op, mask, MODE_DOWN);
        break;
    case MODE_BFLY:
        shuffle(warp, op, mask, MODE_BFLY);
        break;
    default:
        shuffle(warp, op, mask, MODE_IDX);
    }
}

static void read_active_mask(struct warp *warp, const struct op *op, uint32_t mask)
{
    FOR_ACTIVE_LANES (lane, mask)
        write_lane(warp, op, 0, lane, mask);
}

op_handler *collective_handler(const struct op *op)
{
    switch (op->instruction->opcode) {
    case OP_SHFL:
        return execute_shuffle;
    case OP_VOTE:
    case OP_MATCH:
    case OP_REDUX:
    case OP_ELECT:
        return execute_collective;
    case OP_BAR_WARP_SYNC:
        return announce;
    case OP_ACTIVEMASK:
        return read_active_mask;
    default:
        return NULL;
    }
}

uint32_t collective_members(const struct warp *warp, const struct path *path)
{
    const struct op *op = path_op(warp, path);
    const uint32_t *members = slot_lanes_at_level(warp, op->source[op->source_count - 1], path->level);
    return members[lowest_bit(path->mask)];
}

bool collectives_match(const struct op *a, const struct op *b)
{
    const struct instruction *x = a->instruction, *y = b->instruction;
    return x->opcode == y->opcode && x->mode == y->mode && x->combiner == y->combiner &&
           x->types[0] == y->types[0];
}

void collective_execute_jointly(struct warp *warp, const struct path *paths, unsigned count)
{
    struct path current = warp->path;
    struct exchange exchange = {0};
    for (unsigned i = 0; i < count; i++) {
        warp_enter_path(warp, paths[i]);
        bring_operands(warp, path_op(warp, &paths[i]), paths[i].mask, &exchange);
    }
    if (sm_watches(warp->sm, EVENT_MEETING))
        emit_meeting(warp, path_op(warp, &paths[0]), &exchange);
    compute(path_op(warp, &paths[0])->instruction, &exchange);
    for (unsigned i = 0; i < count; i++) {
        warp_enter_path(warp, paths[i]);
        emit_run_start(warp);
        take_results(warp, path_op(warp, &paths[i]), paths[i].mask, &exchange);
        record_run(warp, path_run(warp, &paths[i]));
    }
    warp_enter_path(warp, current);
}
