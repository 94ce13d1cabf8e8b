/* The functions that a kernel can call without defining them: vprintf, __assertfail, malloc and free. */
#pragma once

#include "sim/exec/sm.h"

op_handler call_builtin;

/* Between epochs: serves the SMs' requests in order of (cycle, SM, sequence), and appends what they printed.
 * Returns whether there were any. */
bool serve_builtins(struct sm *const *sms, uint32_t sm_count, struct text *output);
