/* The operands for which hardware leaves the quick way of an exact division, reciprocal or square root. */
#pragma once

#include "sim/exec/warp.h"

bool has_special_operands(const struct instruction *instruction);
/* The `start` of such an op. It tells the trail of lanes that have them, and executes the op. */
op_handler execute_noting_special_operands;
