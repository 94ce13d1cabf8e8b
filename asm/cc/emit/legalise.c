/* Last changes before emission, for what the PTX cannot say directly. */
#include "asm/cc/emit/emitter.h"

static bool takes_constant(const struct ir_value *user, uint32_t operand)
{
    enum ir_type type = ir_operand(user, operand)->type;
    if (user->op == IR_PHI || user->op == IR_MOVE)
        return true;
    if (user->op == IR_ASM && operand < 32 && user->assembly->constant_inputs >> operand & 1)
        return true;
    if ((type == IR_BOOL && !(user->op == IR_XOR && operand && ir_operand(user, 1)->bits)) ||
        (int)operand == ir_address_operand(user))
        return false;
    if (user->op == IR_ASM)
        return user->assembly->takes_immediates &&
               ir_is_float(type) == (strstr(user->assembly->text, ".f") != NULL);
    if (user->op == IR_STORE || user->op == IR_CALL || user->op == IR_RETURN)
        return false;
    return user->operand_count > 1;
}

static struct ir_value *in_register(struct ir_value *constant, struct ir_value *user)
{
    for (uint32_t i = 0; i < user->operand_count; i++)
        if (ir_operand(user, i)->op == IR_MOVE && ir_operand(ir_operand(user, i), 0) == constant &&
            !ir_operand(user, i)->holds)
            return ir_operand(user, i);
    struct ir_builder b = ir_before(user);
    return ir_emit(&b, IR_MOVE, constant->type, constant, NULL, NULL);
}

/* Predicates are passed and returned as integers. */
static void widen_predicates(struct ir_value *value)
{
    struct ir_builder b = ir_before(value);
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (ir_operand(value, i)->type == IR_BOOL)
            value->operands[i] = ir_convert(&b, ir_operand(value, i), false, IR_I32, false);
    if (value->type == IR_BOOL) {
        struct ir_value *wide = ir_clone_value(b.function, value);
        wide->type = IR_I32;
        wide->holds = NULL;
        ir_insert(wide, value->block, value);
        ir_replace(value, ir_convert(&b, wide, false, IR_BOOL, false));
    }
}

/* Without optimisation, a constant may have passed through variables. */
static void find_asm_constants(struct ir_value *value)
{
    for (uint32_t i = 0; i < MIN(value->operand_count, 32); i++)
        while (value->assembly->constant_inputs >> i & 1 && ir_operand(value, i)->op == IR_MOVE)
            value->operands[i] = ir_operand(ir_operand(value, i), 0);
}

void emit_legalise(struct ir_function *function)
{
    FOR_EACH_VALUE (value, function) {
        if (value->op == IR_PARAMETER || value->op == IR_CALL || value->op == IR_RETURN)
            widen_predicates(value);
        else if (value->op == IR_ASM)
            find_asm_constants(value);
    }
    FOR_EACH_VALUE (user, function)
        for (uint32_t i = 0; i < user->operand_count; i++) {
            struct ir_value *operand = ir_operand(user, i);
            if ((operand->op == IR_NUMBER || operand->op == IR_UNDEFINED) && !takes_constant(user, i))
                user->operands[i] = in_register(operand, user);
        }
}
