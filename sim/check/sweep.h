/* Takes one access of a warp over a shadow: compares each lane with the earlier accesses that could race with
 * it, and leaves its stamp. */
#pragma once

#include "sim/check/incidents.h"
#include "sim/check/shadow.h"

struct sweep {
    struct shadow *shadow;
    const struct block_order *order;
    uint32_t horizon;   /* stamps before this time are no concern, whichever block left them */
    struct stamp stamp; /* of lane 0 */
    enum use use;
    uint32_t mask, lane_bytes;
    int64_t first; /* in the shadow */
    const int32_t *deltas;

    /* NULL for an access that is known to race with no earlier one: */
    const struct access_event *event;
    struct incidents *incidents;
};

static inline enum distance stamp_distance(struct stamp a, struct stamp b)
{
    return a.block != b.block                                           ? IN_TWO_BLOCKS
           : stamp_thread(a) / WARP_SIZE != stamp_thread(b) / WARP_SIZE ? IN_ONE_BLOCK
                                                                        : IN_ONE_WARP;
}

void sweep_run(const struct sweep *sweep);
/* The thread of this stamp has read a flag by an atomic, which so comes after all strong writes to it so far,
 * and stands for them. */
void sweep_supersede(struct shadow *shadow, uint64_t offset, uint32_t bytes, struct stamp stamp);
