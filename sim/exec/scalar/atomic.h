/* What atom and red do to memory. */
#pragma once

#include "isa/module.h"

/* The new value of one element, zero-extended. For cas, `operand` is the value to compare with. `space` is
 * the one that the address resolved to. */
uint64_t atomic_combine(const struct instruction *instruction, enum space space, uint64_t old,
                        uint64_t operand, uint64_t swap_value);
