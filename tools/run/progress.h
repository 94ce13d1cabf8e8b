/* While a kernel runs: a progress line on a terminal, and Ctrl-C. */
#pragma once

#include "tools/common/tool.h"

struct progress {
    bool is_wanted, is_showing;
    double start_seconds, next_seconds;
};

/* Sets the launch's callback, and catches Ctrl-C until progress_end. */
void progress_begin(struct progress *progress, struct simt_launch_options *launch, bool quiet);
void progress_end(const struct progress *progress);
bool progress_was_interrupted(void);
