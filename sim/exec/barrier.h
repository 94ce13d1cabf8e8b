/* A block's barriers. Lanes wait in their warp until all its live lanes have come; then the warp arrives
 * (warp_settle). */
#pragma once

#include "sim/exec/sm.h"

/* bar{.sync,.arrive} id{, threads};  bar.red d, id{, threads}, p */
/* The current path has executed a barrier op. Returns false if the guard kept every lane out of it. */
bool barrier_reach(struct warp *warp, const struct op *op);

/* The path with which a warp waits at a barrier, or NULL. */
const struct path *barrier_waiting_path(const struct warp *warp);
/* Appends a line for each barrier of the block at which warps wait. */
void barrier_describe_waits(struct text *text, const struct block *block, const struct launch *launch);
