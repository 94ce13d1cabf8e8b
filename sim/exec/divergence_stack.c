/* The reconvergence stack of GPUs before Volta. The sides of a branch run one after the other, and lanes that
 * reach the rejoin point wait there whatever happens, so a lane can spin for ever on a lock of its own warp.
 */
#include "sim/exec/divergence.h"

static bool has_ended(const struct path *path)
{
    return !path->mask || (path->run == path->rejoin_run && path->activation == path->rejoin_activation);
}

static void pop_ended_paths(struct warp *warp)
{
    while (has_ended(&warp->path) && warp->parked.count)
        warp_enter_path(warp, LIST_POP(&warp->parked));
    if (!warp->path.mask)
        warp->state = WARP_OUT_OF_PATHS;
}

static void split(struct warp *warp, struct path *sides, unsigned count, uint32_t rejoin)
{
    struct path whole = warp->path;
    whole.run = rejoin;
    /* A loop's later trips rejoin where its first did, and need no new entry. */
    if (!has_ended(&whole))
        ARENA_PUSH(&warp->sm->arena, &warp->parked, whole);
    for (unsigned i = count; i-- > 0;) {
        sides[i].rejoin_run = rejoin;
        sides[i].rejoin_activation = whole.activation;
        if (!has_ended(&sides[i]))
            ARENA_PUSH(&warp->sm->arena, &warp->parked, sides[i]);
    }
    warp->path.mask = 0;
    pop_ended_paths(warp);
}

static void after_exit(struct warp *warp)
{
    LIST_FOR_EACH (path, &warp->parked)
        path->mask &= warp->live;
    pop_ended_paths(warp);
}

static bool yield(UNUSED struct warp *warp)
{
    return false;
}

/* One lane at a barrier stands for its whole warp. */
static void wait_at_barrier(struct warp *warp, UNUSED uint32_t lanes)
{
    park_warp_at_barrier(warp);
}

static void pass_barrier(struct warp *warp)
{
    resume_warp_after_barrier(warp);
    pop_ended_paths(warp);
}

/* Lanes that are elsewhere cannot come, so the operation makes do with those that are here. */
static bool meet(UNUSED struct warp *warp)
{
    return true;
}

const struct divergence_policy reconvergence_stack = {
    split, pop_ended_paths, after_exit, yield, wait_at_barrier, pass_barrier, meet,
};
