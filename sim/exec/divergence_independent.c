/* Independent thread scheduling, as on Volta and later. At a rejoin point the path that is earliest in the
 * code runs, so that it catches up with those that wait further on, and paths that stand together there
 * merge. Lanes that wait to reconverge are runnable all along: they go on as soon as their siblings block or
 * spin. */
#include "sim/exec/divergence.h"

#include "sim/exec/collective.h"
#include "sim/exec/lanes.h"

/* A path that loops back stands after the loop's last run, and an inner loop ends before an outer one. */
static uint64_t position(const struct warp *warp, const struct path *path)
{
    if (path->loops_back)
        return (uint64_t)path_run(warp, path)->loop_last << 32 | ~path->run;
    return (uint64_t)path->run << 32;
}

static bool precedes(const struct warp *warp, const struct path *a, const struct path *b)
{
    if (a->activation != b->activation)
        return a->activation > b->activation;
    return position(warp, a) < position(warp, b);
}

static bool stand_together(const struct path *a, const struct path *b)
{
    return a->run == b->run && a->activation == b->activation && a->loops_back == b->loops_back;
}

static void park_merging(struct warp *warp, struct path path)
{
    LIST_FOR_EACH (other, &warp->parked) {
        if (other->wait <= PATH_YIELDED && stand_together(other, &path)) {
            other->mask |= path.mask;
            other->wait = MIN(other->wait, path.wait);
            return;
        }
    }
    ARENA_PUSH(&warp->sm->arena, &warp->parked, path);
}

static void park(struct warp *warp, struct path path)
{
    if (path.loops_back || (path_run(warp, &path)->flags & RUN_REJOINS))
        park_merging(warp, path);
    else
        ARENA_PUSH(&warp->sm->arena, &warp->parked, path);
}

static struct path unpark(struct warp *warp, struct path *parked)
{
    struct path path = *parked;
    *parked = LIST_POP(&warp->parked);
    return path;
}

static struct path *earliest_runnable(struct warp *warp)
{
    struct path *earliest = NULL;
    LIST_FOR_EACH (path, &warp->parked)
        if (path->wait == PATH_RUNNABLE && (!earliest || precedes(warp, path, earliest)))
            earliest = path;
    return earliest;
}

/* Paths that yielded get their turn only when no other is left, so every path gets one. */
static struct path *next_path(struct warp *warp)
{
    struct path *next = earliest_runnable(warp);
    if (next)
        return next;
    LIST_FOR_EACH (path, &warp->parked)
        if (path->wait == PATH_YIELDED)
            path->wait = PATH_RUNNABLE;
    return earliest_runnable(warp);
}

static void switch_path(struct warp *warp)
{
    struct path *next = next_path(warp);
    if (next) {
        warp_enter_path(warp, unpark(warp, next));
    } else {
        warp->path.mask = 0;
        warp->state = WARP_OUT_OF_PATHS;
    }
}

static void split(struct warp *warp, struct path *sides, unsigned count, UNUSED uint32_t rejoin)
{
    for (unsigned i = 0; i < count; i++)
        park(warp, sides[i]);
    switch_path(warp);
}

static void arrive(struct warp *warp)
{
    LIST_FOR_EACH (other, &warp->parked) {
        if (other->wait == PATH_RUNNABLE
                ? !precedes(warp, &warp->path, other)
                : other->wait == PATH_YIELDED && stand_together(other, &warp->path)) {
            park_merging(warp, warp->path);
            switch_path(warp);
            return;
        }
    }
}

static bool yield(struct warp *warp)
{
    struct path *next = next_path(warp);
    if (!next)
        return false;
    struct path spinning = warp->path;
    spinning.wait = PATH_YIELDED;
    warp_enter_path(warp, unpark(warp, next));
    park(warp, spinning);
    return true;
}

static void wait_at_barrier(struct warp *warp, uint32_t lanes)
{
    struct path waiting = warp->path;
    if (waiting.mask != lanes)
        park(warp, path_moved(waiting, path_run(warp, &waiting)->next, waiting.mask & ~lanes));
    waiting.mask = lanes;
    waiting.wait = PATH_AT_BARRIER;
    ARENA_PUSH(&warp->sm->arena, &warp->parked, waiting);
    switch_path(warp);
}

static void pass_barrier(struct warp *warp)
{
    struct path waiting[WARP_SIZE];
    uint32_t count = warp->parked.count;
    for (uint32_t i = 0; i < count; i++)
        waiting[i] = warp->parked.items[i];
    warp->parked.count = 0;
    for (uint32_t i = 0; i < count; i++)
        park_merging(warp, path_moved(waiting[i], path_run(warp, &waiting[i])->next, waiting[i].mask));
    switch_path(warp);
}

/* The lanes that wait with the same member mask at the same kind of operation. */
static uint32_t lanes_meeting_with(const struct warp *warp, const struct path *path)
{
    uint32_t members = collective_members(warp, path), lanes = 0;
    LIST_FOR_EACH (other, &warp->parked)
        if (other->wait == PATH_AT_MEETING && collective_members(warp, other) == members &&
            collectives_match(path_op(warp, path), path_op(warp, other)))
            lanes |= other->mask;
    return lanes;
}

static void hold_meeting(struct warp *warp, uint32_t lanes)
{
    struct path paths[WARP_SIZE];
    unsigned count = 0;
    bool at_one_op = true;
    for (uint32_t i = warp->parked.count; i-- > 0;) {
        if (warp->parked.items[i].mask & lanes) {
            paths[count] = unpark(warp, &warp->parked.items[i]);
            at_one_op &= paths[count].run == paths[0].run && paths[count].activation == paths[0].activation;
            count++;
        }
    }
    if (at_one_op) {
        paths[0].mask = lanes;
        paths[0].wait = PATH_RUNNABLE;
        ARENA_PUSH(&warp->sm->arena, &warp->parked, paths[0]);
        return;
    }
    collective_execute_jointly(warp, paths, count);
    for (unsigned i = 0; i < count; i++)
        park(warp, path_moved(paths[i], path_run(warp, &paths[i])->next, paths[i].mask));
}

static bool hold_one_complete_meeting(struct warp *warp)
{
    LIST_FOR_EACH (path, &warp->parked) {
        if (path->wait != PATH_AT_MEETING)
            continue;
        uint32_t lanes = lanes_meeting_with(warp, path);
        if (!(collective_members(warp, path) & warp->live & ~lanes)) {
            hold_meeting(warp, lanes);
            return true;
        }
    }
    return false;
}

static void hold_complete_meetings(struct warp *warp)
{
    while (hold_one_complete_meeting(warp)) {
    }
}

static bool meet(struct warp *warp)
{
    const struct op *op = path_op(warp, &warp->path);
    const uint32_t *members = source_lanes(warp, op, op->source_count - 1U);
    uint32_t named = 0;
    FOR_ACTIVE_LANES (lane, guarded_lanes(warp, op, warp->path.mask))
        named |= members[lane];
    if (!(named & warp->live & ~warp->path.mask))
        return true;

    /* Groups with different member masks do not wait for each other. */
    uint32_t rest = guarded_lanes(warp, op, warp->path.mask);
    if (rest != warp->path.mask)
        park(warp, path_moved(warp->path, path_run(warp, &warp->path)->next, warp->path.mask & ~rest));
    while (rest) {
        struct path group = warp->path;
        group.mask = 0;
        group.wait = PATH_AT_MEETING;
        FOR_ACTIVE_LANES (lane, rest)
            group.mask |= members[lane] == members[lowest_bit(rest)] ? lane_bits[lane] : 0;
        ARENA_PUSH(&warp->sm->arena, &warp->parked, group);
        rest &= ~group.mask;
    }
    hold_complete_meetings(warp);
    switch_path(warp);
    return false;
}

static void after_exit(struct warp *warp)
{
    hold_complete_meetings(warp);
    if (!warp->path.mask)
        switch_path(warp);
}

const struct divergence_policy independent_scheduling = {
    split, arrive, after_exit, yield, wait_at_barrier, pass_barrier, meet,
};
