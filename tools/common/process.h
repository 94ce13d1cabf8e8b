/* Running other programs, and a folder for what passes between them. */
#pragma once

#include "tools/common/tool.h"

/* No shell is involved. Returns the exit status, 128 plus the signal that killed it, or STATUS_BAD_INPUT
 * after a message if it cannot start. */
int process_run(struct words command);
const char *beside_this_program(const char *name);

/* NULL after a message. */
const char *scratch_create(void);
void scratch_remove(const char *folder);
