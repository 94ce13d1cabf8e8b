/* Takes the constant terms out of addresses: a[i + 1] becomes &a[i] plus 4. Neighbouring accesses then share
 * one computation, and can be told apart. A constant passes an extension only if the sum inside cannot wrap,
 * or if the address has just 32 bits. Like other GPU compilers, we take a signed index that does not overflow
 * to stay in range without a small constant term. */
#include "asm/cc/opt/fold.h"
#include "asm/cc/opt/passes.h"
#include "asm/cc/opt/pointers.h"

enum { DEEPEST_TERM = 8, LARGEST_TERM = 1 << 24 };

/* What the arithmetic under an extension must not do. */
enum wrapping { MAY_WRAP, NO_SIGNED_WRAP, NO_UNSIGNED_WRAP };

struct splitter {
    struct ir_builder b;
    bool is_short; /* only the low 32 bits of the address matter */
};

static bool keeps_terms_apart(const struct ir_value *value, enum wrapping wrapping)
{
    if (wrapping == MAY_WRAP || (wrapping == NO_SIGNED_WRAP && value->flags & IR_NO_WRAP))
        return true;
    return value->op != IR_SUB && bounds_largest(value) < INT32_MAX;
}

static struct ir_value *strip(struct splitter *s, struct ir_value *value, enum wrapping wrapping, int depth,
                              int64_t *constant);

static struct ir_value *strip_sum(struct splitter *s, struct ir_value *value, enum wrapping wrapping,
                                  int depth, int64_t *constant)
{
    int64_t left_constant, right_constant;
    struct ir_value *left = strip(s, ir_operand(value, 0), wrapping, depth, &left_constant);
    struct ir_value *right = strip(s, ir_operand(value, 1), wrapping, depth, &right_constant);
    *constant = value->op == IR_SUB ? left_constant - right_constant : left_constant + right_constant;
    if (left == ir_operand(value, 0) && right == ir_operand(value, 1))
        return value;
    if (ir_is_number(right, 0))
        return left;
    struct ir_value *sum = ir_emit(&s->b, value->op, value->type, left, right, NULL);
    if (sum->block && wrapping != MAY_WRAP)
        sum->flags = value->flags & IR_NO_WRAP;
    return sum;
}

/* Returns the value less `*constant`. */
static struct ir_value *strip(struct splitter *s, struct ir_value *value, enum wrapping wrapping, int depth,
                              int64_t *constant)
{
    *constant = 0;
    if (value->op == IR_NUMBER && value->type != IR_PTR && ir_signed_value(value) / LARGEST_TERM == 0) {
        *constant = ir_signed_value(value);
        return ir_int(&s->b, value->type, 0);
    }
    if (!depth-- || !value->operand_count || ir_operand(value, 0)->type < IR_I32)
        return value;
    struct ir_value *inner = ir_operand(value, 0), *rest;
    if (value->op == IR_SEXT || value->op == IR_ZEXT) {
        wrapping = s->is_short ? MAY_WRAP : value->op == IR_SEXT ? NO_SIGNED_WRAP : NO_UNSIGNED_WRAP;
        rest = strip(s, inner, wrapping, depth, constant);
        return rest == inner ? value : ir_emit(&s->b, value->op, value->type, rest, NULL, NULL);
    }
    if (is_op_with_number(value, IR_MUL) && keeps_terms_apart(value, wrapping)) {
        rest = strip(s, inner, wrapping, depth, constant);
        if (rest != inner &&
            !__builtin_mul_overflow(*constant, ir_signed_value(ir_operand(value, 1)), constant) &&
            *constant / LARGEST_TERM == 0)
            return ir_binary(&s->b, IR_MUL, rest, ir_operand(value, 1),
                             wrapping == MAY_WRAP ? 0 : value->flags);
        *constant = 0;
        return value;
    }
    if ((value->op == IR_ADD || value->op == IR_SUB || value->op == IR_OFFSET) &&
        keeps_terms_apart(value, wrapping))
        return strip_sum(s, value, wrapping, depth, constant);
    return value;
}

void opt_split_addresses(struct ir_function *function)
{
    struct pointers pointers;
    ir_analyse_flow(function);
    pointers_analyse(&pointers, function);
    FOR_EACH_VALUE (access, function) {
        int operand = ir_address_operand(access);
        if (operand < 0)
            continue;
        int64_t outer, inner;
        struct ir_value *base = ir_split_address(ir_operand(access, operand), &outer);
        struct splitter s = {ir_before(access), pointer_origin(&pointers, base).space == IR_SHARED};
        struct ir_value *rest = strip(&s, base, MAY_WRAP, DEEPEST_TERM, &inner);
        if (rest != base)
            access->operands[operand] = ir_offset(&s.b, rest, (int64_t)((uint64_t)outer + (uint64_t)inner));
    }
    pointers_free(&pointers);
}
