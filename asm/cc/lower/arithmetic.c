/* Constants, operators and conversions of scalars. */
#include "asm/cc/lower/state.h"

static enum ir_condition condition_of(enum token_kind op, bool is_unsigned)
{
    switch (op) {
    case TOKEN_EQUAL:
        return IR_EQ;
    case TOKEN_NOT_EQUAL:
        return IR_NE;
    case TOKEN_LESS:
        return is_unsigned ? IR_ULT : IR_LT;
    case TOKEN_LESS_EQUAL:
        return is_unsigned ? IR_ULE : IR_LE;
    case TOKEN_GREATER:
        return is_unsigned ? IR_UGT : IR_GT;
    default:
        return is_unsigned ? IR_UGE : IR_GE;
    }
}

static enum ir_op operation_of(enum token_kind op, const struct type *type)
{
    bool is_floating = type_is_floating(type), is_signed = type_is_signed(type);
    switch (op) {
    case TOKEN_PLUS:
        return is_floating ? IR_FADD : IR_ADD;
    case TOKEN_MINUS:
        return is_floating ? IR_FSUB : IR_SUB;
    case TOKEN_STAR:
        return is_floating ? IR_FMUL : IR_MUL;
    case TOKEN_SLASH:
        return is_floating ? IR_FDIV : is_signed ? IR_SDIV : IR_UDIV;
    case TOKEN_PERCENT:
        return is_signed ? IR_SREM : IR_UREM;
    case TOKEN_AND:
        return IR_AND;
    case TOKEN_OR:
        return IR_OR;
    case TOKEN_XOR:
        return IR_XOR;
    case TOKEN_SHIFT_LEFT:
        return IR_SHL;
    default:
        return is_signed ? IR_ASHR : IR_LSHR;
    }
}

static struct ir_value *lower_binary(struct lowering *l, const struct expr *expr)
{
    const struct type *type = expr->a->type;
    struct ir_value *a = lower_value(l, expr->a), *b = lower_value(l, expr->b);
    l->b.loc = expr->loc;
    if (operator_compares(expr->op))
        return ir_compare(&l->b, condition_of(expr->op, !type_is_floating(type) && !type_is_signed(type)), a,
                          b);
    /* A signed left shift may run into the sign bit. */
    enum ir_op op = operation_of(expr->op, type);
    bool cannot_wrap = type_is_signed(type) && (op == IR_ADD || op == IR_SUB || op == IR_MUL);
    return ir_binary(&l->b, op, a, b, cannot_wrap ? IR_NO_WRAP : 0);
}

struct ir_value *lower_arithmetic(struct lowering *l, const struct expr *expr)
{
    enum ir_type type = lower_type(expr->type);
    if (expr->kind == EXPR_CONSTANT)
        return ir_is_float(type) ? ir_real(l->module, type, expr->real)
                                 : ir_number(l->module, type, expr->integer);
    if (expr->kind == EXPR_BINARY)
        return lower_binary(l, expr);
    struct ir_value *a = lower_value(l, expr->a);
    l->b.loc = expr->loc;
    if (expr->kind == EXPR_UNARY)
        return expr->op == TOKEN_MINUS ? ir_negate(&l->b, a) : ir_not(&l->b, a);
    if (expr->kind == EXPR_BIT_CAST)
        return ir_bitcast(&l->b, a, type);
    return ir_convert(&l->b, a, type_is_signed(expr->a->type), type, type_is_signed(expr->type));
}
