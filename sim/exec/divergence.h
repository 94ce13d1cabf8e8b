/* Which lanes of a divergent warp run when. The current path is warp.path, and a policy keeps the others in
 * warp.parked. A policy that finds nothing to run leaves the warp WARP_OUT_OF_PATHS. */
#pragma once

#include "sim/exec/sm.h"

struct divergence_policy {
    /* Replaces the current path with its sides. `rejoin` is a run of the current activation. */
    void (*split)(struct warp *warp, struct path *sides, unsigned count, uint32_t rejoin);
    /* The current path has come to a RUN_REJOINS run, or has jumped, and other paths exist. */
    void (*arrive)(struct warp *warp);
    /* Some lanes have left warp.live, and the current path may be empty. */
    void (*after_exit)(struct warp *warp);
    /* The current path is spinning. Returns whether another could take its place. */
    bool (*yield)(struct warp *warp);
    /* Lanes of the current path, but not all that are live, wait at the barrier that is its run. */
    void (*wait_at_barrier)(struct warp *warp, uint32_t lanes);
    /* Lets the paths that wait at a barrier go on after it. Several paths are parked. */
    void (*pass_barrier)(struct warp *warp);
    /* The current path stands at a RUN_MEETS run, and other paths exist. Returns true if it can execute the
     * run now, and false if another path has taken its place. */
    bool (*meet)(struct warp *warp);
};

extern const struct divergence_policy reconvergence_stack, independent_scheduling;

static inline const struct divergence_policy *divergence_policy_of(const struct gpu_config *config)
{
    return config->divergence == DIVERGENCE_STACK ? &reconvergence_stack : &independent_scheduling;
}

/* The path after it moves to another run of the same function. */
static inline struct path path_moved(struct path path, uint32_t run, uint32_t mask)
{
    path.loops_back = run <= path.run;
    path.run = run;
    path.mask = mask;
    path.wait = PATH_RUNNABLE;
    return path;
}

/* The current path holds the whole warp at its barrier. */
static inline void park_warp_at_barrier(struct warp *warp)
{
    ARENA_RESERVE(&warp->sm->arena, &warp->parked, 1);
    struct path *waiting = &warp->parked.items[warp->parked.count++];
    *waiting = warp->path;
    waiting->wait = PATH_AT_BARRIER;
    warp->state = WARP_OUT_OF_PATHS;
}

static inline void resume_warp_after_barrier(struct warp *warp)
{
    const struct path *waiting = &LIST_POP(&warp->parked);
    uint32_t next = path_run(warp, waiting)->next;
    warp_enter_path(warp, *waiting);
    warp->path.run = next;
    warp->path.loops_back = next <= waiting->run;
    warp->path.wait = PATH_RUNNABLE;
}
