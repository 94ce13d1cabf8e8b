/* Division by a constant as a multiplication by its reciprocal (Granlund and Montgomery, 1994). */
#include "asm/cc/opt/fold.h"
#include "asm/cc/opt/passes.h"

static struct ir_value *shift(struct ir_builder *b, enum ir_op op, struct ir_value *x, unsigned count)
{
    return ir_binary(b, op, x, ir_int(b, IR_I32, count), 0);
}

/* Finds the least `*extra` for which x * multiplier >> (bits + *extra) is x / divisor for all x below
 * 2^precision. The multiplier may need one bit more than the type has. */
static unsigned __int128 find_multiplier(uint64_t divisor, unsigned bits, unsigned precision, unsigned *extra)
{
    for (*extra = 0;; ++*extra) {
        unsigned __int128 power = (unsigned __int128)1 << (bits + *extra), multiplier = power / divisor + 1;
        if (multiplier * divisor - power <= power >> precision)
            return multiplier;
    }
}

static struct ir_value *unsigned_quotient(struct ir_builder *b, struct ir_value *x, struct ir_value *divisor)
{
    unsigned bits = ir_type_bits(x->type), extra;
    if (ir_signed_value(divisor) < 0)
        return ir_convert(b, ir_compare(b, IR_UGE, x, divisor), false, x->type, false);
    unsigned __int128 multiplier =
        find_multiplier(divisor->bits, bits, bits - bounds_non_negative(x), &extra);
    struct ir_value *high = ir_binary(b, IR_UMUL_HIGH, x, ir_int(b, x->type, (int64_t)multiplier), 0);
    if (!(multiplier >> bits))
        return shift(b, IR_LSHR, high, extra);
    struct ir_value *half_rest = shift(b, IR_LSHR, ir_binary(b, IR_SUB, x, high, 0), 1);
    return shift(b, IR_LSHR, ir_binary(b, IR_ADD, half_rest, high, 0), extra - 1);
}

/* The divisor is at least 2. */
static struct ir_value *signed_quotient(struct ir_builder *b, struct ir_value *x, uint64_t divisor)
{
    unsigned bits = ir_type_bits(x->type), extra;
    if (is_power_of_two(divisor)) {
        unsigned count = lowest_bit(divisor);
        struct ir_value *bias =
            shift(b, IR_LSHR, count == 1 ? x : shift(b, IR_ASHR, x, bits - 1), bits - count);
        return shift(b, IR_ASHR, ir_binary(b, IR_ADD, x, bias, 0), count);
    }
    struct ir_value *multiplier =
        ir_int(b, x->type, (int64_t)find_multiplier(divisor, bits, bits - 1, &extra));
    struct ir_value *high = ir_binary(b, IR_SMUL_HIGH, x, multiplier, 0);
    if (ir_signed_value(multiplier) < 0)
        high = ir_binary(b, IR_ADD, high, x, 0);
    struct ir_value *rounded_down = shift(b, IR_ASHR, high, extra);
    return ir_binary(b, IR_ADD, rounded_down, shift(b, IR_LSHR, high, bits - 1), 0);
}

static void expand(struct ir_value *value)
{
    struct ir_builder b = ir_before(value);
    struct ir_value *x = ir_operand(value, 0), *divisor = ir_operand(value, 1);
    bool is_signed = value->op == IR_SDIV || value->op == IR_SREM;
    if (is_signed ? ir_signed_value(divisor) < 2 : divisor->bits < 2 || is_power_of_two(divisor->bits))
        return;
    struct ir_value *result =
        is_signed ? signed_quotient(&b, x, divisor->bits) : unsigned_quotient(&b, x, divisor);
    if (value->op == IR_SREM || value->op == IR_UREM)
        result = ir_binary(&b, IR_SUB, x, ir_binary(&b, IR_MUL, result, divisor, 0), 0);
    ir_replace(value, result);
}

void opt_expand_divisions(struct ir_function *function)
{
    FOR_EACH_VALUE (value, function)
        if (value->op >= IR_SDIV && value->op <= IR_UREM && ir_operand(value, 1)->op == IR_NUMBER)
            expand(value);
}
