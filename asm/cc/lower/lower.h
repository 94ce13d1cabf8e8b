/* Lowers the typed tree to the intermediate form. */
#pragma once

#include "asm/cc/ir/ir.h"
#include "asm/cc/sema/front.h"

/* Adds the kernels and all that they reach, whose bodies are parsed on the way. Errors go to `f->diag`. */
void lower_program(struct front *f, struct ir_module *module);
