/* Finds threads that do not meet the rest of their block at a barrier. One that returns early is fine. One
 * that comes to a join of the barrier (sim/load/barrier_joins.c) without it, and goes on working, is not. */
#pragma once

#include "sim/exec/sm.h"

/* The current path starts a RUN_NEAR_JOIN run. Returns false after a fault. */
bool skips_start_run(struct warp *warp, const struct run *run);
/* The warp arrives with this path at a barrier of the whole block. */
void skips_arrive(struct warp *warp, const struct path *path);
/* Such a barrier is complete, with these warps waiting. Returns false after a fault. */
bool skips_complete_barrier(struct block *block, uint32_t waiting);
