#include "sim/exec/call.h"

#include "sim/exec/divergence.h"
#include "sim/exec/fault.h"
#include "sim/exec/lanes.h"
#include "sim/exec/local_memory.h"

static uint32_t *rows_of(const struct warp *warp, const struct variable *variable, uint32_t level)
{
    return (uint32_t *)local_host(warp, local_place_of_variable(warp, variable, level));
}

uint64_t call_value_read(const struct warp *warp, const struct call_value *value, uint32_t level,
                         unsigned lane)
{
    if (value->variable) {
        const uint32_t *rows = rows_of(warp, value->variable, level);
        return value->variable->bytes > WORD_BYTES ? (uint64_t)rows[WARP_SIZE + lane] << 32 | rows[lane]
                                                   : rows[lane];
    }
    const void *lanes = slot_lanes_at_level(warp, value->where, level);
    return value->is_predicate ? *(const uint32_t *)lanes >> lane & 1 : get_lane(lanes, value->is_wide, lane);
}

void call_value_write(struct warp *warp, const struct call_value *value, uint32_t level, unsigned lane,
                      uint64_t bits)
{
    if (value->variable) {
        uint32_t *rows = rows_of(warp, value->variable, level);
        for (size_t row = 0; row < MIN(divide_up(value->variable->bytes, WORD_BYTES), 2); row++)
            rows[row * WARP_SIZE + lane] = (uint32_t)(bits >> 32 * row);
        return;
    }
    uint32_t *lanes = slot_lanes_at_level(warp, value->where, level);
    if (value->is_predicate)
        *lanes = bits ? *lanes | lane_bits[lane] : *lanes & ~lane_bits[lane];
    else
        set_lane(lanes, value->is_wide, lane, bits);
}

static void copy_value(struct warp *warp, const struct call_value *to, uint32_t to_level,
                       const struct call_value *from, uint32_t from_level, uint32_t mask)
{
    if (!to->variable || !from->variable) {
        FOR_ACTIVE_LANES (lane, mask)
            call_value_write(warp, to, to_level, lane, call_value_read(warp, from, from_level, lane));
        return;
    }
    uint32_t *target = rows_of(warp, to->variable, to_level);
    const uint32_t *source = rows_of(warp, from->variable, from_level);
    uint64_t rows = divide_up(MIN(to->variable->bytes, from->variable->bytes), WORD_BYTES);
    for (; rows; rows--, target += WARP_SIZE, source += WARP_SIZE)
        FOR_EACH_LANE (lane)
            target[lane] = mask & lane_bits[lane] ? source[lane] : target[lane];
}

/* Only the functions that the loader expected here have frames clear of the caller's. */
static const struct routine *find_callee(struct warp *warp, const struct op *op, unsigned lane,
                                         uint64_t address)
{
    const struct function *function = function_at(warp->sm->launch->program->image->module, address);
    LIST_FOR_EACH (callee, &op->routine->callees)
        if ((*callee)->function == function &&
            (*callee)->values.arguments.count == op->call->values.arguments.count &&
            (*callee)->values.results.count >= op->call->values.results.count)
            return *callee;
    if (function)
        warp_fault(warp, op, lane, "bad-call", "calls `%s` through a pointer of another type",
                   function->source_name);
    else
        warp_fault(warp, op, lane, "bad-call",
                   "calls through the pointer 0x%llx, which is not a function's address",
                   (unsigned long long)address);
    return NULL;
}

/* Returns false after a fault. */
static bool add_level(struct warp *warp, const struct op *op, const struct routine *callee, unsigned lane)
{
    bool is_deepest = warp->path.level == warp->sm->launch->program->max_level;
    if (!is_deepest && frames_add_window(warp))
        return true;
    warp_fault(warp, op, lane, "stack-overflow", "calls `%s` with %u recursive calls already open, %s",
               callee->function->source_name, warp->path.level,
               is_deepest ? "which overflows its stack (the setting max_call_depth and local memory limit it)"
                          : "and the stacks of its SM's warps are full. If the recursion does end, try fewer "
                            "blocks, or --set sm_count=8");
    return false;
}

/* Returns false after a fault. `side` has the lanes and the new activation. */
static bool enter(struct warp *warp, const struct op *op, const struct routine *callee, struct path *side)
{
    const struct path *caller = &warp->path;
    side->run = callee->first_run;
    side->loops_back = false;
    side->level = caller->level + callee->is_recursive;
    if (side->level > warp->windows.count && !add_level(warp, op, callee, lowest_bit(side->mask)))
        return false;
    for (uint32_t i = 0; i < callee->values.arguments.count; i++)
        copy_value(warp, &callee->values.arguments.items[i], side->level,
                   &op->call->values.arguments.items[i], caller->level, side->mask);
    uint64_t *link = slot_lanes_at_level(warp, callee->link, side->level);
    FOR_ACTIVE_LANES (lane, side->mask)
        link[lane] = (uint64_t)caller->activation << 32 | caller->run;
    return true;
}

/* Numbers are used again, so that a loop that calls a function can come back to the very same state. */
static uint32_t highest_activation(const struct warp *warp)
{
    uint32_t highest = warp->path.activation;
    LIST_FOR_EACH (path, &warp->parked)
        highest = MAX(highest, path->activation);
    return highest;
}

unsigned call_functions(struct warp *warp, const struct run *run, const struct op *op, struct path *sides)
{
    uint32_t calling = guarded_lanes(warp, op, warp->path.mask), activation = highest_activation(warp);
    unsigned count = 0;
    for (uint32_t rest = calling; rest; rest &= ~sides[count++].mask) {
        uint64_t address = source_value(warp, op, 0, lowest_bit(rest));
        struct path *side = &sides[count];
        *side = warp->path;
        side->activation = ++activation;
        side->mask = 0;
        FOR_ACTIVE_LANES (lane, rest)
            side->mask |= source_value(warp, op, 0, lane) == address ? lane_bits[lane] : 0;
        const struct routine *callee = find_callee(warp, op, lowest_bit(rest), address);
        if (!callee || !enter(warp, op, callee, side))
            return 0;
    }
    if (calling != warp->path.mask)
        sides[count++] = path_moved(warp->path, run->next, warp->path.mask & ~calling);
    return count;
}

static uint64_t link_of(const struct warp *warp, const struct routine *callee, unsigned lane, uint32_t level)
{
    return ((const uint64_t *)slot_lanes_at_level(warp, callee->link, level))[lane];
}

const struct run *calling_run(const struct warp *warp, const struct routine *callee, unsigned lane,
                              uint32_t *level)
{
    uint32_t run = (uint32_t)link_of(warp, callee, lane, *level);
    *level -= callee->is_recursive;
    return &warp->sm->launch->program->runs.items[run];
}

struct path return_to_caller(struct warp *warp, const struct routine *callee)
{
    const struct program *program = warp->sm->launch->program;
    struct path path = warp->path;
    unsigned lane = lowest_bit(path.mask);
    path.activation = (uint32_t)(link_of(warp, callee, lane, path.level) >> 32);
    const struct run *run = calling_run(warp, callee, lane, &path.level);
    path.run = (uint32_t)(run - program->runs.items);

    const struct call_site *call = program->ops.items[run->first_op + run->body_count].call;
    for (uint32_t i = 0; i < call->values.results.count; i++)
        copy_value(warp, &call->values.results.items[i], path.level, &callee->values.results.items[i],
                   warp->path.level, path.mask);
    return path_moved(path, run->next, path.mask);
}
