/* Follows which splits of a warp have not rejoined. It needs only masks, so it serves both ways of handling
 * divergence. */
#pragma once

#include "isa/util.h"
#include "sim/core/config.h"

struct open_split {
    uint32_t branch; /* its op */
    uint32_t lanes;  /* that came to it, and have not exited */
};

/* A zeroed nesting is that of a new warp. The splits that hold a path come outermost first. */
struct nesting {
    uint32_t count;
    struct open_split splits[WARP_SIZE];
};

static inline bool split_holds(const struct open_split *split, uint32_t mask)
{
    return !(mask & ~split->lanes);
}

/* Later trips of a loop add nothing to the split of its first. Returns how many other splits hold it. */
uint32_t nesting_split(struct nesting *nesting, uint32_t branch, uint32_t mask);
/* The lanes of `mask` run together, which ends every split among them. */
void nesting_run(struct nesting *nesting, uint32_t mask);
void nesting_exit(struct nesting *nesting, uint32_t mask);
uint32_t nesting_depth(const struct nesting *nesting, uint32_t mask);
