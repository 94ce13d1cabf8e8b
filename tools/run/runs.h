/* The runs of one command line: one, and a further one for each --versus. */
#pragma once

#include "tools/launch/settings.h"

struct run {
    struct settings settings;
    struct words words; /* that the settings were read from */
};

struct runs {
    struct run *items;
    size_t count;
};

/* Reads the settings of all, so that a mistake in the last costs no run. Returns false after a message. */
bool runs_read(struct runs *runs, struct words command_line);
