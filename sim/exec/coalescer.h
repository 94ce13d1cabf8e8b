/* How a warp's addresses become memory transactions, by the rule of each generation. */
#pragma once

#include "sim/core/config.h"
#include "sim/exec/trail.h"

struct transactions {
    uint32_t sectors;     /* that move, in all */
    uint32_t used_bytes;  /* distinct bytes that the lanes ask for */
    uint32_t bank_passes; /* through L1, whose words lie in banks as those of shared memory do */
    uint32_t line_count;
    struct trail_line lines[WARP_SIZE];
};

/* Each active lane accesses `bytes` aligned bytes, at most 32. `through_l1` matters only to COALESCE_LINES.
 */
void coalesce(enum coalescing_rule rule, const uint64_t addresses[WARP_SIZE], uint32_t mask, uint32_t bytes,
              bool through_l1, struct transactions *result);
