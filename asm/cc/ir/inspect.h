/* Aids for working on the compiler itself. */
#pragma once

#include "asm/cc/ir/ir.h"

void ir_dump(const struct ir_function *function, struct text *text);
/* Checks edges, types and that definitions dominate uses. Returns the first broken rule, or NULL.
 * It analyses the flow, so it may reorder the blocks. */
const char *ir_verify(struct ir_function *function);
/* For a function as it was written. */
void ir_warn_of_unset_variables(struct ir_function *function, struct diag *diag);
