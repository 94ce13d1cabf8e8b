/* Compares a buffer with what a run file expects of it. */
#pragma once

#include "tools/launch/buffers.h"
#include "tools/regression/trial.h"

/* `file` is the run file. All but a pass comes with a message. */
enum verdict values_check(const struct expect *expect, const struct buffers *buffers, const char *file);
