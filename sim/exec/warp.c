/* Advances a warp: executes the ops of a run, then follows its end. */
#include "sim/exec/warp.h"

#include "sim/exec/call.h"
#include "sim/exec/divergence.h"
#include "sim/exec/emit.h"
#include "sim/exec/fault.h"
#include "sim/exec/lanes.h"
#include "sim/exec/local_memory.h"
#include "sim/exec/progress.h"
#include "sim/exec/record.h"
#include "sim/exec/skipped_barrier.h"
#include "sim/exec/tally.h"

static void prepare_sources(struct warp *warp, const struct op *op)
{
    struct sm *sm = warp->sm;
    const struct program *program = sm->launch->program;
    for (unsigned i = 0; i < op->source_count; i++) {
        const struct operand *operand = &op->instruction->operands[op->instruction->dest_count + i];
        uint64_t value;
        if (operand->kind == OPERAND_SPECIAL && special_is_clock(operand->special)) {
            value = launch_clock(sm->launch, operand->special, sm->cycle);
            sm->has_progressed = true;
        } else if (operand->kind == OPERAND_VARIABLE && (op->source[i] & STORAGE_MASK) != STORAGE_CONSTANTS) {
            struct local_place place = local_place_of_variable(warp, operand->variable, warp->path.level);
            value = program_address(program, op->instruction, operand) +
                    (uint64_t)place.level * place.placement->level_stride;
        } else {
            continue;
        }
        fill_lanes(slot_lanes(warp, op->source[i]), value, op->wide_sources >> i & 1);
    }
}

void warp_execute_flagged(struct warp *warp, const struct op *op, uint32_t active)
{
    uint32_t mask = guarded_lanes(warp, op, active);
    if (!mask) {
        if (op->flags & OP_ACCESSES)
            tally_begin(warp, op->instruction->space, 0);
        return;
    }
    if (op->flags & OP_PREPARED)
        prepare_sources(warp, op);
    if (op->flags & OP_POLLS) {
        warp->watch.has_polled = true;
        warp->watch.poll = op;
    }
    op->run(warp, op, mask);
}

/* Whether the op did not complete: it faulted, or must be tried again after the commit. */
static bool was_interrupted(const struct warp *warp)
{
    return warp->state == WARP_FAULTED || warp->resume_op;
}

/* Returns false if an op was interrupted. */
ALWAYS_INLINE bool execute_ops(struct warp *warp, const struct op *op, const struct op *end)
{
    for (uint32_t active = warp->path.mask; op != end; op = op->then) {
        op->start(warp, op, active);
        if (UNLIKELY(warp->state != WARP_READY) && was_interrupted(warp))
            return false;
    }
    return true;
}

/* Moves the whole path to another run of its function. `from` is the last op that it executed. */
ALWAYS_INLINE void go_to(struct warp *warp, const struct run *runs, uint32_t target, const struct op *from)
{
    bool loops_back = target <= warp->path.run, jumps = target != warp->path.run + 1;
    warp->path.run = target;
    warp->path.loops_back = loops_back;
    if (loops_back && UNLIKELY(warp->watch.has_polled || warp->sm->probe_trips) && watch_trip(warp, from))
        return;
    if (warp->parked.count && (jumps || (runs[target].flags & RUN_REJOINS)))
        warp->sm->launch->divergence->arrive(warp);
}

static void split(struct warp *warp, struct path *sides, unsigned count, const struct run *run)
{
    warp->sm->counters[COUNTER_DIVERGENT_BRANCHES]++;
    if (sm_watches(warp->sm, EVENT_SPLIT))
        emit_paths(warp, EVENT_SPLIT, sides, count);
    warp->sm->launch->divergence->split(warp, sides, count, run->rejoin);
}

NOINLINE static void split_in_two(struct warp *warp, const struct run *run, uint32_t taken)
{
    struct path sides[] = {path_moved(warp->path, run->next, warp->path.mask & ~taken),
                           path_moved(warp->path, run->target, taken)};
    split(warp, sides, 2, run);
}

ALWAYS_INLINE void branch(struct warp *warp, const struct run *runs, const struct run *run,
                          const struct op *op)
{
    uint32_t active = warp->path.mask, taken = guarded_lanes(warp, op, active);
    warp->sm->counters[COUNTER_BRANCHES] += op->flags & OP_GUARDED;
    if (!taken || taken == active || run->target == run->next) {
        go_to(warp, runs, taken ? run->target : run->next, op);
        return;
    }
    split_in_two(warp, run, taken);
}

static void branch_by_index(struct warp *warp, const struct run *runs, const struct run *run,
                            const struct op *op)
{
    const struct instruction *instruction = op->instruction;
    uint32_t taken = guarded_lanes(warp, op, warp->path.mask), label_count = instruction->operand_count - 1;
    struct path sides[WARP_SIZE];
    unsigned count = 0;
    FOR_ACTIVE_LANES (lane, warp->path.mask) {
        uint32_t target = run->next, index = (uint32_t)source_value(warp, op, 0, lane);
        if (taken & lane_bits[lane]) {
            if (index >= label_count) {
                warp_fault(warp, op, lane, "out-of-bounds", "jumps to entry %u of a list of %u labels", index,
                           label_count);
                return;
            }
            target = routine_run_at_label(run->routine, instruction->operands[1 + index].label);
        }
        unsigned side = 0;
        while (side < count && sides[side].run != target)
            side++;
        if (side == count)
            sides[count++] = path_moved(warp->path, target, 0);
        sides[side].mask |= lane_bits[lane];
    }
    warp->sm->counters[COUNTER_BRANCHES]++;
    if (count == 1)
        go_to(warp, runs, sides[0].run, op);
    else
        split(warp, sides, count, run);
}

static void call(struct warp *warp, const struct run *run, const struct op *op)
{
    struct path sides[WARP_SIZE];
    unsigned count = call_functions(warp, run, op, sides);
    if (count > 1) {
        split(warp, sides, count, run);
    } else if (count) {
        warp_enter_path(warp, sides[0]);
        if (warp->parked.count)
            warp->sm->launch->divergence->arrive(warp);
    }
}

static void leave_function(struct warp *warp, const struct run *run)
{
    warp_enter_path(warp, return_to_caller(warp, run->routine));
    if (warp->parked.count)
        warp->sm->launch->divergence->arrive(warp);
}

static void exit_lanes(struct warp *warp, const struct run *runs, const struct run *run, const struct op *op)
{
    uint32_t lanes = run->op_count ? guarded_lanes(warp, op, warp->path.mask) : warp->path.mask;
    if (lanes && sm_watches(warp->sm, EVENT_EXIT))
        emit_event(warp, EVENT_EXIT, sizeof(struct event), warp->path.run, lanes);
    warp->live &= ~lanes;
    warp->path.mask &= ~lanes;
    if (!warp->live) {
        warp->parked.count = 0;
        warp->state = WARP_OUT_OF_PATHS;
        frames_take_back(warp);
        return;
    }
    bool goes_on = warp->path.mask;
    if (lanes)
        warp->sm->launch->divergence->after_exit(warp);
    if (goes_on)
        go_to(warp, runs, run->next, op);
}

/* Before the path's run can start, lanes may have to meet, or the results of atomics arrive. */
static void clear_the_way(struct warp *warp, const struct run *runs)
{
    while (warp->state == WARP_READY) {
        unsigned flags = runs[warp->path.run].flags;
        if ((flags & RUN_AWAITS_ATOMICS) && warp->has_pending_results)
            warp_await_commit(warp);
        else if (!(flags & RUN_MEETS) || !warp->parked.count || warp->sm->launch->divergence->meet(warp))
            return;
    }
}

/* Returns false if no lane takes part in the barrier. */
ALWAYS_INLINE bool reach_barrier(struct warp *warp, const struct op *op)
{
    uint32_t lanes = guarded_lanes(warp, op, warp->path.mask);
    if (lanes == warp->live)
        park_warp_at_barrier(warp);
    else if (lanes)
        warp->sm->launch->divergence->wait_at_barrier(warp, lanes);
    return lanes;
}

NOINLINE static void follow_rare_end(struct warp *warp, const struct run *runs, const struct run *run)
{
    if (run->end == END_EXIT)
        exit_lanes(warp, runs, run, run->control);
    else if (run->end == END_CALL)
        call(warp, run, run->control);
    else if (run->end == END_RETURN)
        leave_function(warp, run);
    else
        branch_by_index(warp, runs, run, run->control);
}

ALWAYS_INLINE void follow_end(struct warp *warp, const struct run *runs, const struct run *run)
{
    if (run->end == END_BRANCH)
        branch(warp, runs, run, run->control);
    else if (run->end != END_NEXT)
        follow_rare_end(warp, runs, run);
    else if (!(run->flags & RUN_BARRIER) || !reach_barrier(warp, run->control - 1))
        go_to(warp, runs, run->next, run->control - 1);
}

/* For a run that is watched, may follow a skipped barrier, or was interrupted. Returns the op with which to
 * go on, or NULL after a fault. */
NOINLINE static const struct op *start_with_care(struct warp *warp, const struct run *run)
{
    const struct op *interrupted = warp->resume_op;
    if (warp->sm->watched && !interrupted)
        emit_run_start(warp);
    if ((run->flags & RUN_NEAR_JOIN) && !skips_start_run(warp, run))
        return NULL;
    if (!interrupted)
        return run->start;
    warp_execute_flagged(warp, interrupted, warp->path.mask);
    warp->resume_op = NULL;
    return warp->state == WARP_FAULTED ? NULL : interrupted->then;
}

/* Executes at least one run, unless it has one of the `stop_flags`. */
ALWAYS_INLINE void advance(struct warp *warp, int64_t instructions, unsigned stop_flags)
{
    const struct run *runs = warp->sm->launch->program->runs.items;
    if (!warp->storage[STORAGE_REGISTERS])
        frames_give(warp);
    warp->is_spinning = false;
    if (warp->parked.count && !warp->resume_op)
        clear_the_way(warp, runs);
    const struct run *run = &runs[warp->path.run];
    while (warp->state == WARP_READY && !(run->flags & stop_flags)) {
        const struct op *start = run->start;
        if (UNLIKELY(warp->sm->watched || warp->resume_op || (run->flags & RUN_NEAR_JOIN)))
            start = start_with_care(warp, run);
        if (!start || !execute_ops(warp, start, run->control))
            return;
        record_run(warp, run);
        follow_end(warp, runs, run);
        if (warp->state != WARP_READY)
            return;
        instructions -= run->op_count;
        run = &runs[warp->path.run];
        if (UNLIKELY(run->flags & (RUN_AWAITS_ATOMICS | RUN_MEETS))) {
            clear_the_way(warp, runs);
            run = &runs[warp->path.run];
        }
        if (instructions <= 0 || warp->is_spinning)
            return;
    }
}

void warp_run_ahead(struct warp *warp, uint32_t instructions)
{
    if (warp->state == WARP_READY)
        advance(warp, instructions, RUN_AT_ISSUE);
}

void warp_run_freely(struct warp *warp, uint32_t instructions)
{
    advance(warp, instructions, 0);
}

void warp_step(struct warp *warp)
{
    warp_run_freely(warp, 0);
}
