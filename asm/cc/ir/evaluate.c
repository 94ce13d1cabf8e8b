/* Constant folding. Division by zero and arithmetic that gives NaN are left to the machine. */
#include "asm/cc/ir/evaluate.h"

#include <math.h>

enum ir_condition ir_inverse_condition(enum ir_condition condition, enum ir_type operand_type)
{
    static const enum ir_condition integer[] = {IR_NE, IR_EQ,  IR_GE,  IR_GT,  IR_LE,
                                                IR_LT, IR_UGE, IR_UGT, IR_ULE, IR_ULT};
    static const enum ir_condition real[] = {IR_NE,  IR_EQ, IR_UGE, IR_UGT, IR_ULE,
                                             IR_ULT, IR_GE, IR_GT,  IR_LE,  IR_LT};
    return (ir_is_float(operand_type) ? real : integer)[condition];
}

enum ir_condition ir_swapped_condition(enum ir_condition condition)
{
    static const enum ir_condition swapped[] = {IR_EQ, IR_NE,  IR_GT,  IR_GE,  IR_LT,
                                                IR_LE, IR_UGT, IR_UGE, IR_ULT, IR_ULE};
    return swapped[condition];
}

static bool compare(enum ir_condition condition, const struct ir_value *x, const struct ir_value *y)
{
    bool less = condition >= IR_ULT ? x->bits < y->bits : ir_signed_value(x) < ir_signed_value(y);
    bool equal = x->bits == y->bits;
    if (ir_is_float(x->type)) {
        double a = ir_real_value(x), b = ir_real_value(y);
        if (isnan(a) || isnan(b))
            return condition == IR_NE || condition >= IR_ULT;
        less = a < b;
        equal = a == b;
    }
    switch (condition) {
    case IR_EQ:
        return equal;
    case IR_NE:
        return !equal;
    case IR_LT:
    case IR_ULT:
        return less;
    case IR_LE:
    case IR_ULE:
        return less || equal;
    case IR_GT:
    case IR_UGT:
        return !less && !equal;
    default:
        return !less;
    }
}

static bool evaluate_integer(enum ir_op op, const struct ir_value *x, const struct ir_value *y,
                             uint64_t *result)
{
    uint64_t a = x->bits, b = y->bits;
    int64_t signed_a = ir_signed_value(x), signed_b = ir_signed_value(y);
    unsigned bits = ir_type_bits(x->type);
    if (ir_op_is(op, IR_EXPENSIVE) && b == 0)
        return false;
    switch (op) {
    case IR_ADD:
    case IR_OFFSET:
        *result = a + b;
        break;
    case IR_SUB:
        *result = a - b;
        break;
    case IR_MUL:
    case IR_UMUL_WIDE:
        *result = a * b;
        break;
    case IR_SMUL_WIDE:
        *result = (uint64_t)signed_a * (uint64_t)signed_b;
        break;
    case IR_SMUL_HIGH:
        *result = (uint64_t)((__int128)signed_a * signed_b >> bits);
        break;
    case IR_UMUL_HIGH:
        *result = (uint64_t)((unsigned __int128)a * b >> bits);
        break;
    case IR_SDIV:
        *result = signed_b == -1 ? -a : (uint64_t)(signed_a / signed_b);
        break;
    case IR_SREM:
        *result = signed_b == -1 ? 0 : (uint64_t)(signed_a % signed_b);
        break;
    case IR_UDIV:
        *result = a / b;
        break;
    case IR_UREM:
        *result = a % b;
        break;
    case IR_AND:
        *result = a & b;
        break;
    case IR_OR:
        *result = a | b;
        break;
    case IR_XOR:
        *result = a ^ b;
        break;
    case IR_SHL:
        *result = b < bits ? a << b : 0;
        break;
    case IR_LSHR:
        *result = b < bits ? a >> b : 0;
        break;
    case IR_ASHR:
        *result = (uint64_t)(signed_a >> MIN(b, 63));
        break;
    case IR_SMIN:
        *result = (uint64_t)MIN(signed_a, signed_b);
        break;
    case IR_SMAX:
        *result = (uint64_t)MAX(signed_a, signed_b);
        break;
    case IR_UMIN:
        *result = MIN(a, b);
        break;
    case IR_UMAX:
        *result = MAX(a, b);
        break;
    default:
        return false;
    }
    return true;
}

/* One operation in double precision, rounded again to single, is the correctly rounded single result. */
static double evaluate_real(enum ir_op op, struct ir_value *const *operands)
{
    double a = ir_real_value(operands[0]);
    if (op == IR_FNEG || op == IR_FLOAT_RESIZE)
        return op == IR_FNEG ? -a : a;
    double b = ir_real_value(operands[1]);
    switch (op) {
    case IR_FADD:
        return a + b;
    case IR_FSUB:
        return a - b;
    case IR_FMUL:
        return a * b;
    case IR_FDIV:
        return a / b;
    default:
        break;
    }
    double c = ir_real_value(operands[2]);
    return operands[0]->type == IR_F32 ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
}

static struct ir_value *integer_to_real(struct ir_module *module, const struct ir_value *x, bool is_signed,
                                        enum ir_type type)
{
    if (type == IR_F32)
        return ir_real(module, type, is_signed ? (float)ir_signed_value(x) : (float)x->bits);
    return ir_real(module, type, is_signed ? (double)ir_signed_value(x) : (double)x->bits);
}

/* The machine saturates. */
static struct ir_value *real_to_integer(struct ir_module *module, double x, bool is_signed, enum ir_type type)
{
    uint64_t most = ir_type_mask(type) >> is_signed;
    double limit = ldexp(1, (int)ir_type_bits(type) - is_signed);
    if (isnan(x))
        return NULL;
    if (x >= limit)
        return ir_number(module, type, most);
    if (x <= (is_signed ? -limit : 0))
        return ir_number(module, type, ~most);
    return ir_number(module, type, is_signed ? (uint64_t)(int64_t)x : (uint64_t)x);
}

struct ir_value *ir_evaluate(struct ir_module *module, const struct ir_value *instruction,
                             struct ir_value *const *operands)
{
    enum ir_op op = instruction->op;
    enum ir_type type = instruction->type;
    if (!instruction->operand_count || !ir_op_is(op, IR_PURE))
        return NULL;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (operands[i]->op != IR_NUMBER)
            return NULL;
    const struct ir_value *x = operands[0];
    switch (op) {
    case IR_FADD:
    case IR_FSUB:
    case IR_FMUL:
    case IR_FDIV:
    case IR_FNEG:
    case IR_FMA:
    case IR_FLOAT_RESIZE: {
        double real = evaluate_real(op, operands);
        return isnan(real) ? NULL : ir_real(module, type, real);
    }
    case IR_COMPARE:
        return ir_number(module, type, compare(instruction->condition, x, operands[1]));
    case IR_SELECT:
        return operands[x->bits ? 1 : 2];
    case IR_TRUNCATE:
    case IR_ZEXT:
    case IR_BITCAST:
        return ir_number(module, type, x->bits);
    case IR_SEXT:
        return ir_number(module, type, (uint64_t)ir_signed_value(x));
    case IR_SIGNED_TO_FLOAT:
    case IR_UNSIGNED_TO_FLOAT:
        return integer_to_real(module, x, op == IR_SIGNED_TO_FLOAT, type);
    case IR_FLOAT_TO_SIGNED:
    case IR_FLOAT_TO_UNSIGNED:
        return real_to_integer(module, ir_real_value(x), op == IR_FLOAT_TO_SIGNED, type);
    default:
        break;
    }
    uint64_t bits;
    if (instruction->operand_count == 2 && evaluate_integer(op, x, operands[1], &bits))
        return ir_number(module, type, bits);
    return NULL;
}
