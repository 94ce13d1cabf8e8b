/* Rules for conversions, and for loads from constant tables. */
#include "asm/cc/opt/fold.h"

enum { DEEPEST_NARROWING = 8 };

static bool is_extension(const struct ir_value *value)
{
    return value->op == IR_SEXT || value->op == IR_ZEXT;
}

/* Whether a 64-bit value's low half can be computed on 32 bits without cutting anything. */
static bool narrows_freely(const struct ir_value *value, int depth)
{
    if (value->op == IR_NUMBER || is_extension(value))
        return true;
    if (!depth || (value->op != IR_ADD && value->op != IR_SUB && value->op != IR_MUL && value->op != IR_AND))
        return false;
    return narrows_freely(ir_operand(value, 0), depth - 1) && narrows_freely(ir_operand(value, 1), depth - 1);
}

static struct ir_value *fold_truncation(struct ir_builder *b, struct ir_value *x, enum ir_type type)
{
    if (is_extension(x) || x->op == IR_TRUNCATE)
        return ir_convert(b, ir_operand(x, 0), x->op == IR_SEXT, type, false);
    /* A part that was shifted above the cut. */
    if (x->op == IR_OR && is_op_with_number(ir_operand(x, 1), IR_MUL) &&
        !(ir_operand(ir_operand(x, 1), 1)->bits & ir_type_mask(type)))
        return ir_convert(b, ir_operand(x, 0), false, type, false);
    if (type != IR_I32)
        return NULL;
    bool is_scaled = is_op_with_number(x, IR_MUL) && x->uses <= 1;
    if (!is_scaled && !narrows_freely(x, DEEPEST_NARROWING))
        return NULL;
    struct ir_value *left = ir_convert(b, ir_operand(x, 0), false, type, false);
    return ir_binary(b, x->op, left, ir_convert(b, ir_operand(x, 1), false, type, false), 0);
}

static struct ir_value *fold_extension(struct ir_builder *b, struct ir_value *value, struct ir_value *x)
{
    if (x->op == IR_ZEXT || x->op == value->op)
        return ir_emit(b, x->op, value->type, ir_operand(x, 0), NULL, NULL);
    if (x->op != IR_TRUNCATE || ir_operand(x, 0)->type != value->type)
        return NULL;
    struct ir_value *whole = ir_operand(x, 0);
    if (value->op == IR_ZEXT)
        return ir_binary(b, IR_AND, whole, ir_int(b, value->type, (int64_t)ir_type_mask(x->type)), 0);
    return bounds_largest(whole) <= ir_type_mask(x->type) / 2 ? whole : NULL;
}

static struct ir_value *fold_constant_load(struct ir_builder *b, struct ir_value *load)
{
    int64_t offset;
    const struct ir_value *base = ir_split_address(ir_operand(load, 0), &offset);
    if (base->op != IR_VARIABLE || !base->variable->is_read_only || load->flags & IR_VOLATILE || load->width)
        return NULL;
    const struct ir_variable *table = base->variable;
    unsigned bytes = ir_access_bytes(load);
    if (offset < 0 || (uint64_t)offset + bytes > table->bytes)
        return NULL;
    LIST_FOR_EACH (relocation, &table->relocations)
        if (relocation->offset == (uint64_t)offset && load->type == IR_PTR)
            return ir_offset(b, relocation->target, relocation->addend);
    if (table->relocations.count)
        return NULL;
    uint64_t bits = 0;
    for (unsigned i = 0; table->initialiser && i < bytes; i++)
        bits |= (uint64_t)table->initialiser[offset + i] << 8 * i;
    return ir_number(b->function->module, load->type, bits);
}

struct ir_value *fold_conversion(struct ir_builder *b, struct ir_value *value)
{
    struct ir_value *x = ir_operand(value, 0);
    switch (value->op) {
    case IR_TRUNCATE:
        return fold_truncation(b, x, value->type);
    case IR_SEXT:
    case IR_ZEXT:
        return fold_extension(b, value, x);
    case IR_BITCAST:
        if (x->op == IR_UNDEFINED)
            return ir_undefined(b->function->module, value->type);
        return x->op == IR_BITCAST ? ir_bitcast(b, ir_operand(x, 0), value->type) : NULL;
    case IR_FNEG:
        return x->op == IR_FNEG ? ir_operand(x, 0) : NULL;
    case IR_FLOAT_RESIZE:
        return x->op == IR_FLOAT_RESIZE && value->type == IR_F32 ? ir_operand(x, 0) : NULL;
    case IR_LOAD:
        return fold_constant_load(b, value);
    default:
        return NULL;
    }
}
