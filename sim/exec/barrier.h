/* A block's barriers. Lanes wait in their warp until all its live lanes have come; then the warp arrives
 * (warp_settle). */
#pragma once

#include "sim/exec/sm.h"

/* The path with which a warp waits at a barrier, or NULL. */
static inline const struct path *barrier_waiting_path(const struct warp *warp)
{
    LIST_FOR_EACH (path, &warp->parked)
        if (path->wait == PATH_AT_BARRIER)
            return path;
    return NULL;
}

/* Appends a line for each barrier of the block at which warps wait. */
void barrier_describe_waits(struct text *text, const struct block *block, const struct launch *launch);
