/* Compares a launch's findings with those that a run file expects. Both functions fail with a message. */
#pragma once

#include "tools/regression/run_file.h"

/* Whether each is named by one of the launch's `expects` that hold on the GPU. */
bool findings_are_expected(const struct simt_result *result, const struct expect *expects, const char *gpu,
                           const char *kernel);
/* Whether the one that `expect` names is there. */
bool findings_include(const struct simt_result *result, const struct expect *expect, bool is_checking);
