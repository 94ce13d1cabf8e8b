/* Handlers for the texture and surface instructions. */
#pragma once

#include "sim/load/program.h"

/* NULL if the op is of another kind, or compares depths. */
op_handler *texture_handler(const struct op *op);
