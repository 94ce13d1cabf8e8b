/* (i + 1) * 8 + x becomes (i * 8 + x) + 8, where no step is needed for anything else. The copies of an
 * unrolled loop then differ by one addition. This loses the promise not to overflow, so it comes after the
 * passes that use it. */
#include "asm/cc/opt/fold.h"
#include "asm/cc/opt/passes.h"

static bool has_constant_term(const struct ir_value *value, const struct ir_value *user)
{
    return is_op_with_number(value, IR_ADD) && value->uses == 1 && value->block == user->block;
}

static struct ir_value *lift_constant(struct ir_value *value)
{
    struct ir_builder b = ir_before(value);
    for (unsigned i = 0; i < 2; i++) {
        struct ir_value *sum = ir_operand(value, i), *other = ir_operand(value, 1 - i);
        if (!has_constant_term(sum, value) || (other->op == IR_NUMBER) != (value->op == IR_MUL))
            continue;
        struct ir_value *constant =
            value->op == IR_MUL ? ir_binary(&b, IR_MUL, ir_operand(sum, 1), other, 0) : ir_operand(sum, 1);
        return ir_binary(&b, IR_ADD, ir_binary(&b, value->op, ir_operand(sum, 0), other, 0), constant, 0);
    }
    return NULL;
}

void opt_reassociate(struct ir_function *function)
{
    FOR_EACH_VALUE (value, function) {
        struct ir_value *lifted = value->op == IR_ADD || value->op == IR_MUL ? lift_constant(value) : NULL;
        if (lifted)
            ir_replace(value, lifted);
    }
}
