/* Where an error of the loader belongs: in the CUDA or OpenCL source if the PTX has lines, else in the PTX.
 */
#pragma once

#include "isa/module.h"

/* What the places point to is in `arena`. */
struct source_loc blame_instruction(const struct module *module, struct arena *arena,
                                    const struct instruction *instruction);
struct source_loc blame_function(const struct module *module, struct arena *arena,
                                 const struct function *function);
/* PTX has no lines for declarations, so this is its first use. */
struct source_loc blame_variable(const struct module *module, struct arena *arena,
                                 const struct variable *variable);
