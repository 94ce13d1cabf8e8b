/* Notices loops that only wait. A warp that comes back to a state that it had before, while memory stays the
 * same, will do so for ever. */
#pragma once

#include "sim/exec/sm.h"

/* The current path has taken a back edge at `from`, after polling or during a search for a livelock. Returns
 * whether it has yielded to another path. */
bool watch_trip(struct warp *warp, const struct op *from);

static inline void watch_reset_probe(struct loop_watch *watch)
{
    watch->trips = watch->stuck_lanes = 0;
    watch->stuck_at = NULL;
}

/* A hash of whole 8-byte words, for comparing states. */
uint64_t hash_state(uint64_t seed, const void *data, size_t bytes);
