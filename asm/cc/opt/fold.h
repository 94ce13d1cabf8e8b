/* Local rules that make one instruction simpler. */
#pragma once

#include "asm/cc/ir/edit.h"

/* Returns a value that can replace the instruction, or NULL. New instructions go in front of it. */
struct ir_value *fold_instruction(struct ir_value *value);
/* The part of the above for conversions and loads of constants. */
struct ir_value *fold_conversion(struct ir_builder *b, struct ir_value *value);
/* The part for comparisons and selects. */
struct ir_value *fold_condition(struct ir_builder *b, struct ir_value *value);

/* A bound on an integer taken as unsigned. */
uint64_t bounds_largest(const struct ir_value *value);
bool bounds_non_negative(const struct ir_value *value);
/* Whether an integer's bits under `mask`, which is a power of two less one, are all zero. */
bool bounds_low_bits_clear(const struct ir_value *value, uint64_t mask);

/* Whether `value` is `op` with a number as its second operand. */
static inline bool is_op_with_number(const struct ir_value *value, enum ir_op op)
{
    return value->op == op && ir_operand(value, 1)->op == IR_NUMBER;
}
