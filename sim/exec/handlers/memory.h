/* Handlers for loads and stores, whose common cases run a warp at a time. */
#pragma once

#include "sim/load/program.h"

/* One for each vector build. NULL if the op is of another kind. */
op_handler *memory_handler_portable(const struct op *op);
op_handler *memory_handler_avx2(const struct op *op);
op_handler *memory_handler_avx512(const struct op *op);
