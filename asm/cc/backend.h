/* The compiler's back end: a module of the intermediate form in, PTX text out. */
#pragma once

#include "asm/cc/ir/ir.h"

/* Appends the kernels, and what they reach, to `ptx`. The module is used up. Returns false after reporting
 * errors. */
bool backend_generate(struct ir_module *module, bool optimise, struct text *ptx, struct diag *diag);
