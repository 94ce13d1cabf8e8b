/* Rules for comparisons and selects. */
#include "asm/cc/ir/evaluate.h"
#include "asm/cc/opt/fold.h"

static bool holds(struct ir_builder *b, const struct ir_value *comparison, struct ir_value *x,
                  struct ir_value *y)
{
    return ir_compare(b, comparison->condition, x, y)->bits;
}

/* Where the left operand can only be one of two numbers, the comparison is the choice between them. */
static struct ir_value *fold_two_way(struct ir_builder *b, struct ir_value *value, struct ir_value *x,
                                     struct ir_value *y)
{
    struct ir_value *if_true, *if_false;
    if (x->op == IR_ZEXT && ir_operand(x, 0)->type == IR_BOOL) {
        if_true = ir_int(b, x->type, 1);
        if_false = ir_int(b, x->type, 0);
    } else if (is_op_with_number(x, IR_SELECT) && ir_operand(x, 2)->op == IR_NUMBER) {
        if_true = ir_operand(x, 1);
        if_false = ir_operand(x, 2);
    } else {
        return NULL;
    }
    bool first = holds(b, value, if_true, y), second = holds(b, value, if_false, y);
    return first == second ? ir_int(b, IR_BOOL, first)
           : first         ? ir_operand(x, 0)
                           : ir_not(b, ir_operand(x, 0));
}

static struct ir_value *fold_by_bounds(struct ir_builder *b, struct ir_value *value, struct ir_value *x,
                                       struct ir_value *y)
{
    uint64_t largest = bounds_largest(x);
    if (value->condition == IR_EQ || value->condition == IR_NE)
        return y->bits > largest ? ir_int(b, IR_BOOL, value->condition == IR_NE) : NULL;
    if (value->condition < IR_ULT && largest > ir_type_mask(x->type) / 2)
        return NULL;
    bool at_zero = holds(b, value, ir_int(b, x->type, 0), y);
    return at_zero == holds(b, value, ir_int(b, x->type, (int64_t)largest), y) ? ir_int(b, IR_BOOL, at_zero)
                                                                               : NULL;
}

static struct ir_value *fold_comparison(struct ir_builder *b, struct ir_value *value)
{
    struct ir_value *x = ir_operand(value, 0), *y = ir_operand(value, 1);
    if (ir_is_float(x->type))
        return NULL;
    if (x == y)
        return ir_int(b, IR_BOOL, holds(b, value, ir_int(b, x->type, 0), ir_int(b, x->type, 0)));
    bool is_equality = value->condition == IR_EQ || value->condition == IR_NE;
    if (x->op == IR_ZEXT && y->op == IR_ZEXT && is_equality && ir_operand(x, 0)->type == IR_BOOL &&
        ir_operand(y, 0)->type == IR_BOOL) {
        struct ir_value *differ = ir_binary(b, IR_XOR, ir_operand(x, 0), ir_operand(y, 0), 0);
        return value->condition == IR_NE ? differ : ir_not(b, differ);
    }
    if (y->op != IR_NUMBER || x->type == IR_PTR)
        return NULL;
    struct ir_value *folded = fold_two_way(b, value, x, y);
    if (folded)
        return folded;
    /* Only the low bits decide whether a remainder by a power of two is zero. */
    if (is_equality && !y->bits && is_op_with_number(x, IR_SREM) && is_power_of_two(ir_operand(x, 1)->bits))
        return ir_compare(b, value->condition, ir_binary(b, IR_UREM, ir_operand(x, 0), ir_operand(x, 1), 0),
                          y);
    return fold_by_bounds(b, value, x, y);
}

static struct ir_value *as_minimum_or_maximum(struct ir_builder *b, const struct ir_value *test,
                                              struct ir_value *x, struct ir_value *y)
{
    if (test->op != IR_COMPARE || test->condition <= IR_NE || (x->type != IR_I32 && x->type != IR_I64))
        return NULL;
    enum ir_condition condition = test->condition;
    if (ir_operand(test, 0) == y && ir_operand(test, 1) == x)
        condition = ir_swapped_condition(condition);
    else if (ir_operand(test, 0) != x || ir_operand(test, 1) != y)
        return NULL;
    static const enum ir_op ops[] = {
        [IR_LT] = IR_SMIN,  [IR_LE] = IR_SMIN,  [IR_GT] = IR_SMAX,  [IR_GE] = IR_SMAX,
        [IR_ULT] = IR_UMIN, [IR_ULE] = IR_UMIN, [IR_UGT] = IR_UMAX, [IR_UGE] = IR_UMAX,
    };
    return ir_binary(b, ops[condition], x, y, 0);
}

/* The machine cannot select between predicates. */
static struct ir_value *select_truth(struct ir_builder *b, struct ir_value *test, struct ir_value *x,
                                     struct ir_value *y)
{
    if (x->op == IR_NUMBER)
        return ir_binary(b, x->bits ? IR_OR : IR_AND, x->bits ? test : ir_not(b, test), y, 0);
    if (y->op == IR_NUMBER)
        return ir_binary(b, y->bits ? IR_OR : IR_AND, y->bits ? ir_not(b, test) : test, x, 0);
    struct ir_value *first = ir_binary(b, IR_AND, test, x, 0);
    return ir_binary(b, IR_OR, first, ir_binary(b, IR_AND, ir_not(b, test), y, 0), 0);
}

static struct ir_value *fold_select(struct ir_builder *b, struct ir_value *value)
{
    struct ir_value *test = ir_operand(value, 0), *x = ir_operand(value, 1), *y = ir_operand(value, 2);
    if (test->op == IR_NUMBER)
        return test->bits ? x : y;
    if (x == y || y->op == IR_UNDEFINED)
        return x;
    if (x->op == IR_UNDEFINED)
        return y;
    if (value->type == IR_BOOL)
        return select_truth(b, test, x, y);
    if (is_op_with_number(test, IR_XOR))
        return ir_operand(test, 1)->bits ? ir_select(b, ir_operand(test, 0), y, x) : NULL;
    return as_minimum_or_maximum(b, test, x, y);
}

struct ir_value *fold_condition(struct ir_builder *b, struct ir_value *value)
{
    return value->op == IR_COMPARE ? fold_comparison(b, value) : fold_select(b, value);
}
