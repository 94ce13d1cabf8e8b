/* Supplies a warp's pipeline with regions to issue, and lets execution run ahead when the trail is used up.
 */
#pragma once

#include "sim/exec/warp.h"
#include "sim/timing/region_match.h"

struct feed {
    struct warp *warp;
    uint32_t first_run, first_access; /* in the trail: where the present region begins */
    uint32_t lanes;                   /* that entered it */
    bool has_diverged;                /* on the way there, lanes were left behind */
    struct region_match match;
};

void feed_start(struct feed *feed, struct warp *warp);
/* Moves on to the next region that has operations. If there is none, the warp's state says why. */
bool feed_next_region(struct feed *feed, const struct timed_form *form);
/* Executes the present region, at its OPERATION_EXECUTES. Returns false if the warp could not do that yet,
 * and the rest of the region is void. */
bool feed_execute(struct feed *feed);

static inline void prefetch_bytes(const void *start, size_t bytes)
{
    enum { HOST_LINE_BYTES = 64 };
    for (size_t at = 0; at < bytes; at += HOST_LINE_BYTES)
        __builtin_prefetch((const char *)start + at);
}

/* Asks the host for the next part of the trail. */
static inline void feed_prefetch(const struct feed *feed)
{
    const struct trail *trail = &feed->warp->trail;
    if (trail->runs.items)
        __builtin_prefetch(trail->runs.items + feed->first_run);
    if (trail->accesses.items)
        __builtin_prefetch(trail->accesses.items + feed->first_access);
    __builtin_prefetch(trail->lines.items);
}

/* The lanes of an operation of the present region. */
static inline uint32_t feed_mask(const struct feed *feed, const struct operation *operation)
{
    return feed->match.steps[operation->step].mask;
}

/* What such an operation accesses; NULL for nothing. */
static inline const struct trail_access *feed_access(const struct feed *feed,
                                                     const struct operation *operation)
{
    if (!(operation->flags & OPERATION_ACCESSES) || !feed_mask(feed, operation))
        return NULL;
    uint32_t index = feed->first_access + feed->match.steps[operation->step].first_access + operation->access;
    return &feed->warp->trail.accesses.items[index];
}
