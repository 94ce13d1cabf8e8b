/* The value of an operation on numbers, as the GPU computes it. */
#pragma once

#include "asm/cc/ir/ir.h"

/* `operands` stand in for the instruction's own. NULL unless they are numbers and the result is certain. */
struct ir_value *ir_evaluate(struct ir_module *module, const struct ir_value *instruction,
                             struct ir_value *const *operands);

/* The condition that holds when this one does not. */
enum ir_condition ir_inverse_condition(enum ir_condition condition, enum ir_type operand_type);
/* The same test with its operands exchanged. */
enum ir_condition ir_swapped_condition(enum ir_condition condition);
