/* Keeps the backlogs of an SM's warps filled, by letting execution go ahead of the pipeline. */
#pragma once

#include "sim/exec/sm.h"
#include "sim/timing/timed_warp.h"

/* The part of a warp's timing state that only execution needs. */
struct feed {
    struct backlog backlog;
    struct trail unmatched; /* the start of a region that execution has not finished */
    bool awaits_issue;      /* the backlog ends with a run that executes at its issue */
};

struct feeder {
    struct sm *sm;
    const struct plan *plan;
    struct timed_warps warps;
    struct feed *feeds;   /* by index_in_sm */
    struct trail scratch; /* the warps share it, so it stays in the host's cache */
    uint32_t longest_backlog;
};

void feeder_init(struct feeder *feeder, struct sm *sm, const struct plan *plan);

void feed_start(struct feeder *feeder, struct timed_warp *timed);
/* For a warp whose backlog is used up. If it is still empty afterwards, the warp's state says why. */
void feed_refill(struct feeder *feeder, struct timed_warp *timed);
/* Executes the run at the end of the backlog, as its OPERATION_EXECUTES issues. Returns false if the warp
 * could not do that yet, and the rest of the region is void. */
bool feed_execute(struct feeder *feeder, struct timed_warp *timed);

/* If the issues are watched: asks the host for what feed_take_mask will read. */
void feed_prefetch_masks(const struct feeder *feeder);

/* If the issues are watched: the lanes of the warp's next operation. Call it once for each. */
static inline uint32_t feed_take_mask(const struct feeder *feeder, const struct timed_warp *timed)
{
    struct backlog *backlog = &feeder->feeds[timed->index].backlog;
    return backlog->masks.items[backlog->next_mask++];
}
