/* Counts a completed run, and leaves it in the trail. */
#pragma once

#include "sim/exec/sm.h"

ALWAYS_INLINE void record_run(struct warp *warp, const struct run *run)
{
    struct sm *sm = warp->sm;
    uint32_t mask = warp->path.mask;
    sm->counters[COUNTER_WARP_INSTRUCTIONS] += run->op_count;
    sm->counters[COUNTER_THREAD_INSTRUCTIONS] +=
        (uint64_t)run->op_count * (mask == ALL_LANES ? WARP_SIZE : count_bits(mask));
    if (warp->trail)
        ARENA_PUSH(&warp->sm->arena, &warp->trail->runs, (struct trail_run){warp->path.run, mask});
    else
        sm->cycle += run->op_count;
}
