/* PTX text to a module. */
#pragma once

#include "isa/module.h"

/* Returns NULL after reporting errors. The module does not keep `source`. */
struct module *ptx_assemble(const struct source_file *source, struct diag *diag);
