/* The files that a sweep's points read. Results from other contents must not be mixed with theirs. */
#pragma once

#include "tools/sweep/sweep.h"

/* Start with it zeroed. */
struct inputs {
    struct words paths;
    struct words sources; /* the text of the kernel files and their headers */
    uint64_t fingerprint; /* of the contents */
};

/* Adds the point's kernel file, the headers that it names, its data files and its GPU's file. Fails with a
 * message if the kernel file cannot be read; any other is the point's to report. */
bool inputs_add(struct inputs *inputs, const struct point *point);
bool inputs_mention(const struct inputs *inputs, const char *name);
