/* Runs the points of a sweep that have no result yet, in parallel. */
#pragma once

#include "tools/common/workers.h"
#include "tools/sweep/journal.h"
#include "tools/sweep/sweep.h"

struct running {
    const struct sweep *sweep;
    struct shard shard;
    struct work_limits limits;
    struct results *results;
    const struct journal *journal; /* may be NULL */
    bool is_quiet;
};

/* Returns false after a message. */
bool run_points(const struct running *running);
