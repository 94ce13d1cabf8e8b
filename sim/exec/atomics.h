/* atom and red. Shared atomics happen at once, lowest lane first; global ones are logged for the commit. */
#pragma once

#include "sim/exec/sm.h"

op_handler execute_atomic;

/* Changes one element of memory, and returns its old value. */
uint64_t atomic_update(const struct op *op, enum space space, uint8_t *host, uint64_t operand,
                       uint64_t swap_value);
