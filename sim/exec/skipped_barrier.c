#include "sim/exec/skipped_barrier.h"

#include "sim/exec/barrier.h"
#include "sim/exec/fault.h"
#include "sim/exec/lanes.h"

#define KIND "barrier-divergence"
#define REMEDY                                                                                           \
    "All threads of a block must reach the same barrier, unless they have returned: move it out of the " \
    "branch or loop"

static bool follows(const struct program *program, const struct op *barrier, uint32_t join)
{
    const struct run *run = &program->runs.items[join];
    const struct routine *routine = barrier->routine;
    uint32_t index = (uint32_t)(barrier - program->ops.items);
    uint32_t block = routine->cfg->block_of[index - routine->first_op];
    if (run->routine != routine)
        return false;
    return run->block == block ? run->first_op > index : cfg_post_dominates(routine->cfg, run->block, block);
}

/* Whether the join follows the barrier at which the path waits, or one of the calls that led there. */
static bool follows_wait(const struct warp *warp, const struct path *path, uint32_t join)
{
    uint32_t level = path->level;
    for (const struct op *op = path_op(warp, path); op;
         op = calling_op(warp, op, lowest_bit(path->mask), &level))
        if (follows(warp->sm->launch->program, op, join))
            return true;
    return false;
}

static struct source_place place_of(const struct warp *warp, const struct op *op)
{
    return instruction_place(warp->sm->launch->program->image->module, op->instruction);
}

static struct source_place place_of_work(const struct warp *warp, const struct run *run)
{
    const struct op *op = &warp->sm->launch->program->ops.items[run->first_op];
    while (!op_is_visible_work(op))
        op++;
    return place_of(warp, op);
}

static bool is_accepted(const struct warp *warp, struct source_place place)
{
    return is_finding_accepted(warp->sm->launch->accepted, KIND, place.line);
}

static struct passed_join *find_join(const struct warp *warp, uint32_t run)
{
    LIST_FOR_EACH (join, &warp->skips.joins)
        if (join->run == run)
            return join;
    return NULL;
}

static void pass_join(struct warp *warp)
{
    struct barrier_skips *skips = &warp->skips;
    uint32_t run = warp->path.run, mask = warp->path.mask;
    struct passed_join *join = find_join(warp, run);
    if (join)
        join->lanes |= mask;
    else
        ARENA_PUSH(&warp->sm->arena, &skips->joins, (struct passed_join){.run = run, .lanes = mask});
    if ((skips->absent & mask) && follows(warp->sm->launch->program, skips->missed, run))
        skips->late |= skips->absent & mask;
}

bool skips_start_run(struct warp *warp, const struct run *run)
{
    struct barrier_skips *skips = &warp->skips;
    uint32_t mask = warp->path.mask;
    if (run->flags & RUN_JOINS_BARRIER)
        pass_join(warp);
    if (!(run->flags & RUN_WORKS_AFTER_JOIN))
        return true;
    LIST_FOR_EACH (join, &skips->joins) {
        if (join->lanes & mask & ~join->working)
            join->work = run;
        join->working |= join->lanes & mask;
    }
    if (LIKELY(!(skips->late & mask)) || is_accepted(warp, place_of(warp, skips->missed)))
        return true;
    struct source_place work = place_of_work(warp, run);
    warp_fault(warp, skips->missed, lowest_bit(skips->late & mask), KIND,
               "skips this barrier, which other lanes of its warp have passed, and goes on to %s:%u. " REMEDY,
               work.file, work.line);
    return false;
}

void skips_arrive(struct warp *warp, const struct path *path)
{
    struct barrier_skips *skips = &warp->skips;
    skips->absent = warp->live;
    LIST_FOR_EACH (other, &warp->parked)
        if (other->wait == PATH_AT_BARRIER)
            skips->absent &= ~other->mask;
    if (!skips->absent)
        return;
    /* The absent lanes are judged when the calls that led here have returned. */
    uint32_t level = path->level;
    skips->missed = path_op(warp, path);
    while (!skips->missed->routine->function->is_kernel)
        skips->missed = calling_op(warp, skips->missed, lowest_bit(path->mask), &level);
}

/* Faults the waiting warp. Returns false if the finding is accepted. */
static bool blame(struct warp *waiter, const struct warp *other, uint32_t lanes, const char *does,
                  struct source_place there)
{
    const struct path *path = barrier_waiting_path(waiter);
    if (is_accepted(waiter, path_place(waiter, path, path_op(waiter, path))))
        return false;
    struct text thread = {0};
    describe_thread(&thread, other->sm->launch, other->block->number,
                    other->index_in_block * WARP_SIZE + lowest_bit(lanes));
    warp_enter_path(waiter, *path);
    warp_fault(waiter, path_op(waiter, path), lowest_bit(path->mask), KIND,
               "waits at this barrier, but %s %s %s:%u. " REMEDY, text_string(&thread), does, there.file,
               there.line);
    text_free(&thread);
    return true;
}

/* PTX lets unaligned barriers meet from the two sides of a branch, and the other ids serve groups of warps
 * with tasks of their own. */
static bool must_be_one_barrier(const struct op *op)
{
    const struct operand *id = &op->instruction->operands[op->instruction->dest_count];
    return (op->instruction->flags & FLAG_ALIGNED) && id->kind == OPERAND_IMMEDIATE && id->bits == 0;
}

static bool blame_if_elsewhere(struct warp *waiter, const struct warp *other)
{
    const struct path *path = barrier_waiting_path(waiter), *other_path = barrier_waiting_path(other);
    const struct op *other_op = path_op(other, other_path);
    if (follows(waiter->sm->launch->program, path_op(waiter, path), other_path->run) &&
        other_path->run > path->run)
        return blame(waiter, other, other_path->mask, "skips it and waits at",
                     path_place(other, other_path, other_op));
    return path->run < other_path->run && must_be_one_barrier(other_op) &&
           blame(waiter, other, other_path->mask, "waits at another, at",
                 path_place(other, other_path, other_op));
}

static bool has_waiter_passed(const struct block *block, uint32_t waiting, uint32_t run)
{
    FOR_ACTIVE_LANES (index, waiting) {
        const struct warp *warp = &block->warps[index];
        const struct passed_join *join = find_join(warp, run);
        if (join && (join->lanes & warp->live))
            return true;
    }
    return false;
}

/* In a loop, a thread that returns early may have passed a join on its way from the last barrier, but then
 * those that wait have passed it too. */
static bool blame_if_gone(struct warp *waiter, const struct warp *other, uint32_t waiting)
{
    LIST_FOR_EACH (join, &other->skips.joins) {
        uint32_t gone = join->working & ~other->live;
        if (gone && follows_wait(waiter, barrier_waiting_path(waiter), join->run) &&
            !has_waiter_passed(waiter->block, waiting, join->run))
            return blame(waiter, other, gone, "skips it and goes on to", place_of_work(other, join->work));
    }
    return false;
}

bool skips_complete_barrier(struct block *block, uint32_t waiting)
{
    struct warp *first = &block->warps[lowest_bit(waiting)];
    uint32_t run = barrier_waiting_path(first)->run, count = first->sm->launch->warps_per_block;
    for (uint32_t i = 0; i < count; i++) {
        struct warp *other = &block->warps[i];
        bool is_elsewhere = (waiting & lane_bits[i]) && barrier_waiting_path(other)->run != run;
        if (is_elsewhere && (blame_if_elsewhere(first, other) || blame_if_elsewhere(other, first)))
            return false;
        if (blame_if_gone(first, other, waiting))
            return false;
    }
    for (uint32_t i = 0; i < count; i++)
        block->warps[i].skips.joins.count = 0;
    return true;
}
