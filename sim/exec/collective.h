/* Operations among the lanes of a warp: shfl, vote, match, redux, elect, activemask and bar.warp.sync. */
#pragma once

#include "sim/exec/sm.h"

/* NULL if the op is of another kind. */
op_handler *collective_handler(const struct op *op);

/* For a path at a RUN_MEETS run: the member mask of its first lane. */
uint32_t collective_members(const struct warp *warp, const struct path *path);
/* Whether lanes at these two ops can meet. */
bool collectives_match(const struct op *a, const struct op *b);
/* Executes one operation for paths that stand at different instructions, and records their runs. */
void collective_execute_jointly(struct warp *warp, const struct path *paths, unsigned count);
