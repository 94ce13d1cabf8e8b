/* The optimiser as a whole. */
#pragma once

#include "asm/cc/ir/ir.h"

struct optimiser {
    struct ir_module *module;
    bool optimise; /* if not, the user's branches, loops and memory accesses stay as written */
    struct function_state *states; /* by function index */
    unsigned depth;                /* functions whose preparation waits for a callee's */
};

void optimiser_start(struct optimiser *optimiser, struct ir_module *module, bool optimise);
/* Makes a function ready for the emitter. It can no longer be inlined, so its callers must be prepared first.
 */
void optimiser_finish_function(struct optimiser *optimiser, struct ir_function *function);
/* Inlines into a function and simplifies it, once. */
void optimiser_prepare_function(struct optimiser *optimiser, struct ir_function *function);
void optimiser_end(struct optimiser *optimiser);
