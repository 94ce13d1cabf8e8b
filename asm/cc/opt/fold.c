/* Algebraic rules. Numbers move to the second operand, and a shift left by a number becomes a multiplication,
 * so that the other passes meet one form. Floating-point results never change. */
#include "asm/cc/opt/fold.h"

#include <math.h>

#include "asm/cc/ir/evaluate.h"

static struct ir_value *with_number(struct ir_builder *b, enum ir_op op, struct ir_value *x, uint64_t number,
                                    uint32_t flags)
{
    bool is_shift = op == IR_SHL || op == IR_LSHR || op == IR_ASHR;
    return ir_binary(b, op, x, ir_int(b, is_shift ? IR_I32 : x->type, (int64_t)number), flags);
}

static bool is_negation(const struct ir_value *value)
{
    return value->op == IR_SUB && ir_is_number(ir_operand(value, 0), 0);
}

/* (x op m) op n becomes x op (m op n). */
static struct ir_value *join_numbers(struct ir_builder *b, struct ir_value *value)
{
    struct ir_value *inner = ir_operand(value, 0), *n = ir_operand(value, 1);
    if (!is_op_with_number(inner, value->op))
        return NULL;
    struct ir_value *m = ir_operand(inner, 1), *joined = ir_binary(b, value->op, m, n, 0);
    __int128 exact = value->op == IR_ADD ? (__int128)ir_signed_value(m) + ir_signed_value(n)
                                         : (__int128)ir_signed_value(m) * ir_signed_value(n);
    uint32_t flags = exact == ir_signed_value(joined) ? value->flags & inner->flags & IR_NO_WRAP : 0;
    return ir_binary(b, value->op, ir_operand(inner, 0), joined, flags);
}

static struct ir_value *fold_add(struct ir_builder *b, struct ir_value *value, struct ir_value *x,
                                 struct ir_value *y)
{
    if (y->op == IR_NUMBER)
        return y->bits ? join_numbers(b, value) : x;
    if (is_negation(y))
        return ir_binary(b, IR_SUB, x, ir_operand(y, 1), 0);
    if (x->op == IR_SUB && ir_operand(x, 1) == y)
        return ir_operand(x, 0);
    return y->op == IR_SUB && ir_operand(y, 1) == x ? ir_operand(y, 0) : NULL;
}

static struct ir_value *fold_subtract(struct ir_builder *b, struct ir_value *value, struct ir_value *x,
                                      struct ir_value *y)
{
    if (y->op == IR_NUMBER)
        return with_number(b, IR_ADD, x, -y->bits,
                           y->bits == ir_type_mask(y->type) / 2 + 1 ? 0 : value->flags);
    if (x == y)
        return ir_int(b, x->type, 0);
    if (is_negation(y))
        return ir_binary(b, IR_ADD, x, ir_operand(y, 1), 0);
    if (x->op == IR_ADD && (ir_operand(x, 0) == y || ir_operand(x, 1) == y))
        return ir_operand(x, ir_operand(x, 0) == y);
    return NULL;
}

static struct ir_value *fold_multiply(struct ir_builder *b, struct ir_value *value, struct ir_value *x,
                                      struct ir_value *y)
{
    if (y->op != IR_NUMBER)
        return NULL;
    if (y->bits <= 1)
        return y->bits ? x : y;
    return ir_is_number(y, -1) ? ir_negate(b, x) : join_numbers(b, value);
}

static struct ir_value *fold_divide(struct ir_builder *b, enum ir_op op, struct ir_value *x,
                                    struct ir_value *y)
{
    bool is_quotient = op == IR_SDIV || op == IR_UDIV;
    if (ir_is_number(y, 1))
        return is_quotient ? x : ir_int(b, x->type, 0);
    if (op == IR_SDIV || op == IR_SREM) {
        if (bounds_non_negative(y) && bounds_non_negative(x))
            return ir_binary(b, is_quotient ? IR_UDIV : IR_UREM, x, y, 0);
        return NULL;
    }
    if (y->op != IR_NUMBER || !is_power_of_two(y->bits))
        return NULL;
    return is_quotient ? with_number(b, IR_LSHR, x, lowest_bit(y->bits), 0)
                       : with_number(b, IR_AND, x, y->bits - 1, 0);
}

static struct ir_value *fold_shift(struct ir_builder *b, struct ir_value *value, struct ir_value *x,
                                   struct ir_value *y)
{
    unsigned bits = ir_type_bits(x->type);
    if (ir_is_number(x, 0) || ir_is_number(y, 0))
        return x;
    if (y->op != IR_NUMBER || y->bits >= bits)
        return NULL;
    /* C++ lets a shift reach the sign bit, and programs count on it, so it may wrap. */
    if (value->op == IR_SHL)
        return with_number(b, IR_MUL, x, 1ULL << y->bits, 0);
    if (is_op_with_number(x, value->op) && ir_operand(x, 1)->bits + y->bits < bits)
        return with_number(b, value->op, ir_operand(x, 0), ir_operand(x, 1)->bits + y->bits, 0);
    uint64_t largest = bounds_largest(x);
    if (!(largest >> y->bits))
        return ir_int(b, x->type, 0);
    if (value->op == IR_ASHR)
        return largest >> (bits - 1) ? NULL : ir_binary(b, IR_LSHR, x, y, 0);
    /* Taking apart what was just packed. */
    if (x->op == IR_OR && !(bounds_largest(ir_operand(x, 0)) >> y->bits))
        return ir_binary(b, IR_LSHR, ir_operand(x, 1), y, 0);
    if (is_op_with_number(x, IR_MUL) && ir_operand(x, 1)->bits == 1ULL << y->bits &&
        bounds_largest(ir_operand(x, 0)) <= ir_type_mask(x->type) >> y->bits)
        return ir_operand(x, 0);
    return NULL;
}

/* Puts together two neighbouring fields of one value: (x & low_mask) | ((x >> k) & high_mask) * 2^k. */
static struct ir_value *join_fields(struct ir_builder *b, struct ir_value *low, struct ir_value *high)
{
    if (!is_op_with_number(low, IR_AND) || !is_op_with_number(high, IR_MUL))
        return NULL;
    struct ir_value *whole = ir_operand(low, 0), *field = ir_operand(high, 0);
    uint64_t scale = ir_operand(high, 1)->bits, high_mask = UINT64_MAX;
    if (is_op_with_number(field, IR_AND)) {
        high_mask = ir_operand(field, 1)->bits;
        field = ir_operand(field, 0);
    }
    if (!is_power_of_two(scale) || !is_op_with_number(field, IR_LSHR) || ir_operand(field, 0) != whole ||
        ir_operand(field, 1)->bits != lowest_bit(scale))
        return NULL;
    return with_number(b, IR_AND, whole, ir_operand(low, 1)->bits | high_mask * scale, 0);
}

static struct ir_value *fold_low_bits(struct ir_builder *b, struct ir_value *x, struct ir_value *mask)
{
    if (bounds_largest(x) <= mask->bits)
        return x;
    if (bounds_low_bits_clear(x, mask->bits))
        return ir_int(b, x->type, 0);
    for (unsigned i = 0; x->op == IR_ADD && i < 2; i++)
        if (bounds_low_bits_clear(ir_operand(x, i), mask->bits))
            return ir_binary(b, IR_AND, ir_operand(x, 1 - i), mask, 0);
    return NULL;
}

static struct ir_value *fold_bitwise(struct ir_builder *b, struct ir_value *value, struct ir_value *x,
                                     struct ir_value *y)
{
    enum ir_op op = value->op;
    if (x == y)
        return op == IR_XOR ? ir_int(b, x->type, 0) : x;
    if (x->op == IR_ZEXT && y->op == IR_ZEXT && ir_operand(x, 0)->type == IR_BOOL &&
        ir_operand(y, 0)->type == IR_BOOL)
        return ir_convert(b, ir_binary(b, op, ir_operand(x, 0), ir_operand(y, 0), 0), false, x->type, false);
    if (y->op != IR_NUMBER)
        return op == IR_OR ? join_fields(b, x, y) : NULL;
    if (!y->bits)
        return op == IR_AND ? y : x;
    if (ir_is_number(y, -1) && op != IR_XOR)
        return op == IR_AND ? x : y;
    if (op == IR_XOR && x->op == IR_COMPARE)
        return ir_compare(b, ir_inverse_condition(x->condition, ir_operand(x, 0)->type), ir_operand(x, 0),
                          ir_operand(x, 1));
    struct ir_value *masked = op == IR_AND && is_power_of_two(y->bits + 1) ? fold_low_bits(b, x, y) : NULL;
    return masked ? masked : join_numbers(b, value);
}

static struct ir_value *fold_real(struct ir_builder *b, enum ir_op op, struct ir_value *x, struct ir_value *y)
{
    if (y->op == IR_FNEG && (op == IR_FADD || op == IR_FSUB))
        return ir_binary(b, op == IR_FADD ? IR_FSUB : IR_FADD, x, ir_operand(y, 0), 0);
    if (y->op != IR_NUMBER)
        return NULL;
    double number = ir_real_value(y);
    int exponent;
    if (number == 1 && (op == IR_FMUL || op == IR_FDIV))
        return x;
    if (op == IR_FSUB && !isnan(number))
        return ir_binary(b, IR_FADD, x, ir_negate(b, y), 0);
    if (op == IR_FMUL && x->op == IR_FNEG && !isnan(number))
        return ir_binary(b, IR_FMUL, ir_operand(x, 0), ir_negate(b, y), 0);
    if (op == IR_FDIV && fabs(frexp(number, &exponent)) == 0.5 && abs(exponent) < 120)
        return ir_binary(b, IR_FMUL, x, ir_real(b->function->module, x->type, 1 / number), 0);
    return NULL;
}

static struct ir_value *fold_offset(struct ir_builder *b, struct ir_value *pointer, struct ir_value *bytes)
{
    if (ir_is_number(bytes, 0))
        return pointer;
    if (!is_op_with_number(pointer, IR_OFFSET) || bytes->op != IR_NUMBER)
        return NULL;
    return ir_offset(b, ir_operand(pointer, 0), (int64_t)(ir_operand(pointer, 1)->bits + bytes->bits));
}

static struct ir_value *fold_binary(struct ir_builder *b, struct ir_value *value)
{
    struct ir_value *x = ir_operand(value, 0), *y = ir_operand(value, 1);
    switch (value->op) {
    case IR_ADD:
        return fold_add(b, value, x, y);
    case IR_SUB:
        return fold_subtract(b, value, x, y);
    case IR_MUL:
        return fold_multiply(b, value, x, y);
    case IR_SDIV:
    case IR_UDIV:
    case IR_SREM:
    case IR_UREM:
        return fold_divide(b, value->op, x, y);
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR:
        return fold_shift(b, value, x, y);
    case IR_AND:
    case IR_OR:
    case IR_XOR:
        return fold_bitwise(b, value, x, y);
    case IR_SMIN:
    case IR_SMAX:
    case IR_UMIN:
    case IR_UMAX:
        return x == y ? x : NULL;
    case IR_FADD:
    case IR_FSUB:
    case IR_FMUL:
    case IR_FDIV:
        return fold_real(b, value->op, x, y);
    case IR_OFFSET:
        return fold_offset(b, x, y);
    default:
        return NULL;
    }
}

static void exchange_operands(struct ir_value *value)
{
    struct ir_value *first = value->operands[0];
    value->operands[0] = value->operands[1];
    value->operands[1] = first;
    if (value->op == IR_COMPARE)
        value->condition = ir_swapped_condition(value->condition);
}

/* An undefined input may be taken to equal the other, if that is at hand wherever the phi is. */
static struct ir_value *fold_phi(struct ir_value *phi)
{
    for (uint32_t i = 0; phi->operand_count == 2 && i < 2; i++)
        if (ir_operand(phi, i)->op == IR_UNDEFINED && !ir_operand(phi, 1 - i)->block)
            return ir_operand(phi, 1 - i);
    return ir_phi_only_input(phi);
}

struct ir_value *fold_instruction(struct ir_value *value)
{
    struct ir_builder b = ir_before(value);
    if (value->op == IR_PHI)
        return fold_phi(value);
    for (uint32_t i = 0; i < value->operand_count; i++)
        ir_operand(value, i);
    struct ir_value *number = ir_evaluate(b.function->module, value, value->operands);
    if (number)
        return number;
    if ((ir_op_is(value->op, IR_COMMUTES) || value->op == IR_COMPARE) && value->operands[0]->op == IR_NUMBER)
        exchange_operands(value);
    if (value->op == IR_COMPARE || value->op == IR_SELECT)
        return fold_condition(&b, value);
    if (value->operand_count == 1)
        return fold_conversion(&b, value);
    return value->operand_count == 2 ? fold_binary(&b, value) : NULL;
}
