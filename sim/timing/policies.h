/* Named policies. A setting's choices (sim/core/settings.def) are in the order of its table in policies.c. */
#pragma once

#include "isa/util.h"

/* Each bit is a warp, the oldest lowest. `ready` is not empty; `last` is the scheduler's last choice, or 0.
 * Returns the number of the bit that issues. */
typedef unsigned scheduling_policy(uint64_t ready, uint64_t last);

/* Returns an SM whose `free_places` is not zero; there is one. `last` got the previous block. */
typedef uint32_t placement_policy(const uint8_t *free_places, uint32_t sm_count, uint32_t last);

/* A set is a queue: a new line enters at position 0, and the last one leaves. Returns the position, no later
 * than its present one, to which a hit moves a line. */
typedef unsigned replacement_policy(unsigned position);

/* Here so that the issue loop can inline it. */
inline unsigned greedy_then_next(uint64_t ready, uint64_t last)
{
    uint64_t from_last = ready & -last;
    return (unsigned)__builtin_ctzll(from_last ? from_last : ready);
}

extern scheduling_policy *const scheduling_policies[];
extern placement_policy *const placement_policies[];
extern replacement_policy *const replacement_policies[];
