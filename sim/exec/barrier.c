#include "sim/exec/barrier.h"

#include "sim/exec/collective.h"
#include "sim/exec/divergence.h"
#include "sim/exec/emit.h"
#include "sim/exec/fault.h"
#include "sim/exec/lanes.h"
#include "sim/exec/skipped_barrier.h"

/* bar{.sync,.arrive} id{, threads};  bar.red d, id{, threads}, p */
static uint32_t first_lane_source(const struct warp *warp, const struct path *path, unsigned index)
{
    const uint32_t *lanes = slot_lanes_at_level(warp, path_op(warp, path)->source[index], path->level);
    return lanes[lowest_bit(path->mask)];
}

COLD static void write_reduction(struct warp *warp, const struct path *path, const struct barrier *barrier)
{
    const struct op *op = path_op(warp, path);
    enum combiner combiner = op->instruction->combiner;
    warp_enter_path(warp, *path);
    if (combiner == COMBINE_POPC) {
        FOR_ACTIVE_LANES (lane, path->mask)
            write_lane(warp, op, 0, lane, barrier->true_votes);
        return;
    }
    bool result = combiner == COMBINE_AND ? barrier->true_votes == barrier->votes : barrier->true_votes > 0;
    write_predicate(warp, op->dest[0], result ? ALL_LANES : 0, path->mask);
}

ALWAYS_INLINE void pass(struct warp *warp, const struct barrier *barrier)
{
    if (barrier->votes)
        LIST_FOR_EACH (path, &warp->parked)
            if (path->wait == PATH_AT_BARRIER && path_op(warp, path)->dest_count)
                write_reduction(warp, path, barrier);
    warp->state = WARP_READY;
    if (warp->parked.count == 1)
        resume_warp_after_barrier(warp);
    else
        warp->sm->launch->divergence->pass_barrier(warp);
}

static uint32_t expected_warps(const struct block *block, const struct barrier *barrier)
{
    return barrier->expected_warps ? barrier->expected_warps : block->live_warps;
}

static void release(struct warp *cause, struct barrier *barrier)
{
    struct block *block = cause->block;
    if (!barrier->expected_warps && barrier->waiting && !skips_complete_barrier(block, barrier->waiting))
        return;
    if (sm_watches(cause->sm, EVENT_BARRIER_RELEASE))
        emit_barrier(cause, EVENT_BARRIER_RELEASE, 0, barrier->waiting,
                     (uint32_t)(barrier - block->barriers));
    if (sm_watches(cause->sm, EVENT_SHARED_COPY) && barrier->waiting) {
        const struct warp *first = &block->warps[lowest_bit(barrier->waiting)];
        emit_shared_copies(cause, path_run(first, barrier_waiting_path(first))->first_op);
    }
    FOR_ACTIVE_LANES (index, barrier->waiting) {
        struct warp *warp = &block->warps[index];
        pass(warp, barrier);
        if (warp != cause)
            cause->sm->woken |= UINT64_C(1) << warp->index_in_sm;
    }
    block->waiting_warps -= count_bits(barrier->waiting);
    block->barrier_releases++;
    *barrier = (struct barrier){0};
}

/* `cause` is the warp that has just arrived or exited. */
ALWAYS_INLINE void release_if_complete(struct warp *cause, struct barrier *barrier)
{
    if (barrier->arrived_warps && barrier->arrived_warps >= expected_warps(cause->block, barrier))
        release(cause, barrier);
}

static void fault_at(struct warp *warp, const struct path *path, const char *kind, struct text *what)
{
    warp_enter_path(warp, *path);
    warp_fault(warp, path_op(warp, path), lowest_bit(path->mask), kind, "%s", text_string(what));
    text_free(what);
}

static void fault_unmet_members(struct warp *warp, const struct path *meeting)
{
    struct text what = {0};
    text_format(&what, "waits for the lanes of its member mask 0x%08x, and some of them can never come",
                collective_members(warp, meeting));
    describe_paths(&what, warp);
    fault_at(warp, meeting, "deadlock", &what);
}

static void fault_different_barriers(struct warp *warp, const struct path *path)
{
    struct text what = {0};
    text_add(&what,
             "waits at one barrier, while other lanes of its warp wait at another. All threads must reach "
             "the same barrier: move it out of the branch");
    describe_paths(&what, warp);
    fault_at(warp, path, "barrier-divergence", &what);
}

/* Returns the path that speaks for the warp, or NULL after a fault. */
static const struct path *agreed_path(struct warp *warp)
{
    LIST_FOR_EACH (path, &warp->parked) {
        if (path->wait == PATH_AT_MEETING) {
            fault_unmet_members(warp, path);
            return NULL;
        }
    }
    const struct path *first = barrier_waiting_path(warp);
    LIST_FOR_EACH (path, &warp->parked) {
        if (path == first || path->wait != PATH_AT_BARRIER)
            continue;
        uint32_t flags = path_op(warp, first)->instruction->flags | path_op(warp, path)->instruction->flags;
        if (((flags & FLAG_ALIGNED) && path->run != first->run) ||
            first_lane_source(warp, path, 0) != first_lane_source(warp, first, 0)) {
            fault_different_barriers(warp, first);
            return NULL;
        }
    }
    return first;
}

static void add_votes(struct warp *warp, struct barrier *barrier)
{
    LIST_FOR_EACH (path, &warp->parked) {
        const struct op *op = path->wait == PATH_AT_BARRIER ? path_op(warp, path) : NULL;
        if (op && op->instruction->mode == MODE_RED) {
            warp_enter_path(warp, *path);
            barrier->votes += (uint16_t)count_bits(path->mask);
            barrier->true_votes +=
                (uint16_t)count_bits(source_predicate(warp, op, op->source_count - 1U) & path->mask);
        }
    }
}

static bool check_operands(struct warp *warp, const struct path *path, uint32_t id, uint32_t threads)
{
    struct text what = {0};
    if (id >= BARRIERS_PER_BLOCK)
        text_format(&what, "names barrier %u, but a block has barriers 0 to %d", id, BARRIERS_PER_BLOCK - 1);
    else if (threads % WARP_SIZE || threads > warp->sm->launch->config->max_threads_per_block)
        text_format(
            &what,
            "waits at a barrier for %u threads, but the count must be a multiple of 32 that fits a block",
            threads);
    else
        return true;
    fault_at(warp, path, "barrier-divergence", &what);
    return false;
}

ALWAYS_INLINE void count_arrival(struct warp *warp, struct barrier *barrier, uint32_t threads)
{
    barrier->expected_warps = (uint8_t)(threads / WARP_SIZE);
    barrier->arrived_warps++;
    warp->sm->counters[COUNTER_BARRIERS]++;
}

ALWAYS_INLINE void wait_at(struct warp *warp, struct barrier *barrier)
{
    barrier->waiting |= lane_bits[warp->index_in_block];
    warp->block->waiting_warps++;
    warp->state = WARP_AT_BARRIER;
}

/* The usual case: a whole warp that nobody watches is at __syncthreads. */
static bool arrives_plainly(const struct warp *warp)
{
    const struct path *path = warp->parked.items;
    return warp->sm->launch->program->has_only_plain_barriers && warp->parked.count == 1 &&
           path->wait == PATH_AT_BARRIER && path->mask == warp->live &&
           !sm_watches(warp->sm, EVENT_BARRIER_ARRIVE);
}

static void arrive_plainly(struct warp *warp)
{
    struct barrier *barrier = &warp->block->barriers[0];
    warp->skips.absent = 0;
    count_arrival(warp, barrier, 0);
    wait_at(warp, barrier);
    release_if_complete(warp, barrier);
}

NOINLINE static void arrive(struct warp *warp)
{
    const struct path *path = agreed_path(warp);
    if (!path)
        return;
    const struct op *op = path_op(warp, path);
    uint32_t id = first_lane_source(warp, path, 0);
    uint32_t threads = barrier_has_thread_count(op) ? first_lane_source(warp, path, 1) : 0;
    if (!check_operands(warp, path, id, threads))
        return;

    struct barrier *barrier = &warp->block->barriers[id];
    count_arrival(warp, barrier, threads);
    if (!threads)
        skips_arrive(warp, path);
    if (sm_watches(warp->sm, EVENT_BARRIER_ARRIVE))
        emit_barrier(warp, EVENT_BARRIER_ARRIVE, path_run(warp, path)->first_op, warp->live, id);
    if (op->instruction->mode == MODE_RED)
        add_votes(warp, barrier);
    if (op->instruction->mode == MODE_ARRIVE)
        pass(warp, barrier);
    else
        wait_at(warp, barrier);
    release_if_complete(warp, barrier);
}

static void finish(struct warp *warp)
{
    warp->state = WARP_DONE;
    warp->block->live_warps--;
    for (unsigned id = 0; warp->block->waiting_warps && id < BARRIERS_PER_BLOCK; id++)
        release_if_complete(warp, &warp->block->barriers[id]);
}

void barrier_describe_waits(struct text *text, const struct block *block, const struct launch *launch)
{
    for (unsigned id = 0; id < BARRIERS_PER_BLOCK; id++) {
        const struct barrier *barrier = &block->barriers[id];
        if (!barrier->waiting)
            continue;
        const struct warp *first = &block->warps[lowest_bit(barrier->waiting)];
        const struct path *path = barrier_waiting_path(first);
        struct source_place place = path_place(first, path, path_op(first, path));
        text_format(text, "\n  barrier %u (%s:%u) has %u of the %u warps that it needs; waiting: ", id,
                    place.file, place.line, barrier->arrived_warps, expected_warps(block, barrier));
        describe_set(text, "warp", barrier->waiting);
    }
    if (block->live_warps < launch->warps_per_block)
        text_format(text, "\n  %u of the block's %u warps have exited",
                    launch->warps_per_block - block->live_warps, launch->warps_per_block);
}

COLD static void fault_as_all_wait(struct warp *cause)
{
    struct block *block = cause->block;
    struct warp *warp = block->warps;
    while (warp->state != WARP_AT_BARRIER)
        warp++;
    struct text what = {0};
    text_add(&what, "waits at a barrier that can never complete, as every warp of its block waits too");
    barrier_describe_waits(&what, block, cause->sm->launch);
    fault_at(warp, barrier_waiting_path(warp), "deadlock", &what);
}

void warp_settle(struct warp *warp)
{
    if (!warp->live)
        finish(warp);
    else if (arrives_plainly(warp))
        arrive_plainly(warp);
    else
        arrive(warp);
    const struct block *block = warp->block;
    if (block->live_warps && block->waiting_warps >= block->live_warps && !warp->sm->fault.message)
        fault_as_all_wait(warp);
}
