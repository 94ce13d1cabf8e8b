/* Handlers for the instructions that compute registers from registers. */
#pragma once

#include "sim/load/program.h"

/* One for each vector build. NULL if the op is of another kind. */
op_handler *arithmetic_handler_portable(const struct op *op);
op_handler *arithmetic_handler_avx2(const struct op *op);
op_handler *arithmetic_handler_avx512(const struct op *op);
