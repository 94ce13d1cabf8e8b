/* Compares a buffer with what a run file expects of it. */
#pragma once

#include "tools/launch/buffers.h"
#include "tools/regression/run_file.h"

enum values_verdict { VALUES_MATCH, VALUES_DIFFER, VALUES_NOT_COMPARED };

/* `file` is the run file. All but a match comes with a message. */
enum values_verdict values_check(const struct expect *expect, const struct buffers *buffers,
                                 const char *file);
