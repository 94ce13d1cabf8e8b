/* A sweep as its command line describes it, and the launch of each of its points. */
#pragma once

#include "tools/launch/settings.h"
#include "tools/sweep/axis.h"

struct sweep {
    struct axes axes;
    struct words words; /* the kernel file and the launch's options, which may have formulas */
    const char *total_threads;
};

struct point {
    struct words words;
    struct settings settings;  /* without the file's default launch */
    uint32_t total_threads[3]; /* 0 if the grid is given */
};

/* Both fail with a message. */
bool sweep_point(const struct sweep *sweep, size_t index, struct point *point);
/* Reads every point's options, so that a mistake in the last costs no run. The fingerprint covers the
 * options, the axes, and `files`: all that the points will read. */
bool sweep_check(const struct sweep *sweep, struct words *files, uint64_t *fingerprint);
