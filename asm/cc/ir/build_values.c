/* The builder's arithmetic and conversions. Like the machine, the form has no arithmetic on 8 or 16 bits: it
 * is done on 32 and cut back. Operations on numbers are folded at once. */
#include "asm/cc/ir/edit.h"
#include "asm/cc/ir/evaluate.h"

struct ir_builder ir_begin_function(struct ir_function *function)
{
    return (struct ir_builder){function, ir_add_block(function), NULL, function->loc};
}

struct ir_builder ir_before(struct ir_value *instruction)
{
    return (struct ir_builder){instruction->block->function, instruction->block, instruction,
                               instruction->loc};
}

struct ir_value *ir_emit_blank(struct ir_builder *b, enum ir_op op, enum ir_type type, uint32_t operand_count)
{
    if (!b->before && b->block->last && ir_op_is(b->block->last->op, IR_TERMINATOR))
        b->block = ir_add_block(b->function);
    struct ir_value *value = ir_new_value(b->function, op, type, operand_count);
    value->loc = b->loc;
    ir_insert(value, b->block, b->before);
    return value;
}

/* Emits an instruction like `model`, unless its value is a number. */
static struct ir_value *emit_like(struct ir_builder *b, struct ir_value model, struct ir_value *x,
                                  struct ir_value *y, struct ir_value *z)
{
    struct ir_value *operands[] = {x, y, z};
    for (; model.operand_count < COUNT_OF(operands) && operands[model.operand_count]; model.operand_count++)
        operands[model.operand_count] = ir_resolve(operands[model.operand_count]);
    struct ir_value *value = ir_evaluate(b->function->module, &model, operands);
    if (value)
        return value;
    value = ir_emit_blank(b, model.op, model.type, model.operand_count);
    value->flags = model.flags;
    value->bits = model.bits;
    for (uint32_t i = 0; i < model.operand_count; i++)
        value->operands[i] = operands[i];
    return value;
}

struct ir_value *ir_emit(struct ir_builder *b, enum ir_op op, enum ir_type type, struct ir_value *x,
                         struct ir_value *y, struct ir_value *z)
{
    return emit_like(b, (struct ir_value){.op = op, .type = type}, x, y, z);
}

struct ir_value *ir_result(struct ir_builder *b, struct ir_value *source, uint32_t index, enum ir_type type)
{
    return emit_like(b, (struct ir_value){.op = IR_RESULT, .type = type, .index = index}, source, NULL, NULL);
}

struct ir_value *ir_parameter_value(struct ir_builder *b, unsigned index)
{
    struct ir_function *function = b->function;
    const struct ir_parameter *parameter = &function->parameters.items[index];
    if (!parameter->structure_bytes)
        return emit_like(b, (struct ir_value){.op = IR_PARAMETER, .type = parameter->type, .index = index},
                         NULL, NULL, NULL);
    const char *name = arena_format(&function->module->arena, IR_PARAMETER_NAME, function->name, index);
    return ir_add_variable(function->module, name, IR_PARAMETERS, parameter->structure_bytes,
                           parameter->structure_align)
        ->address;
}

struct ir_value *ir_int(struct ir_builder *b, enum ir_type type, int64_t number)
{
    return ir_number(b->function->module, type, (uint64_t)number);
}

static bool is_narrow(enum ir_type type)
{
    return type == IR_I8 || type == IR_I16;
}

static struct ir_value *resize(struct ir_builder *b, struct ir_value *x, bool is_signed, enum ir_type to)
{
    if (x->type == to)
        return x;
    return ir_emit(b, to < x->type ? IR_TRUNCATE : is_signed ? IR_SEXT : IR_ZEXT, to, x, NULL, NULL);
}

struct ir_value *ir_binary(struct ir_builder *b, enum ir_op op, struct ir_value *x, struct ir_value *y,
                           uint32_t flags)
{
    enum ir_type type = x->type;
    if (op == IR_SHL || op == IR_LSHR || op == IR_ASHR)
        y = resize(b, y, false, IR_I32);
    if (!is_narrow(type))
        return emit_like(b, (struct ir_value){.op = op, .type = type, .flags = flags}, x, y, NULL);
    bool is_signed = op == IR_SDIV || op == IR_SREM || op == IR_ASHR || op == IR_SMIN || op == IR_SMAX;
    x = resize(b, x, is_signed, IR_I32);
    y = resize(b, y, is_signed, IR_I32);
    return resize(b, ir_emit(b, op, IR_I32, x, y, NULL), false, type);
}

struct ir_value *ir_negate(struct ir_builder *b, struct ir_value *x)
{
    if (ir_is_float(x->type))
        return ir_emit(b, IR_FNEG, x->type, x, NULL, NULL);
    return ir_binary(b, IR_SUB, ir_int(b, x->type, 0), x, 0);
}

struct ir_value *ir_not(struct ir_builder *b, struct ir_value *x)
{
    return ir_binary(b, IR_XOR, x, ir_int(b, x->type, -1), 0);
}

struct ir_value *ir_compare(struct ir_builder *b, enum ir_condition condition, struct ir_value *x,
                            struct ir_value *y)
{
    if (x->type < IR_I32) {
        bool is_signed = condition >= IR_LT && condition <= IR_GE && x->type != IR_BOOL;
        x = resize(b, x, is_signed, IR_I32);
        y = resize(b, y, is_signed, IR_I32);
    }
    return emit_like(b, (struct ir_value){.op = IR_COMPARE, .type = IR_BOOL, .condition = condition}, x, y,
                     NULL);
}

struct ir_value *ir_select(struct ir_builder *b, struct ir_value *condition, struct ir_value *if_true,
                           struct ir_value *if_false)
{
    return ir_emit(b, IR_SELECT, if_true->type, condition, if_true, if_false);
}

struct ir_value *ir_convert(struct ir_builder *b, struct ir_value *x, bool from_signed, enum ir_type to,
                            bool to_signed)
{
    if (x->type == to)
        return x;
    if (to == IR_BOOL)
        return ir_compare(b, IR_NE, x, ir_int(b, x->type, 0));
    if (x->type == IR_PTR)
        return ir_convert(b, ir_bitcast(b, x, IR_I64), false, to, to_signed);
    if (to == IR_PTR)
        return ir_bitcast(b, ir_convert(b, x, from_signed, IR_I64, false), to);
    if (ir_is_float(x->type) && ir_is_float(to))
        return ir_emit(b, IR_FLOAT_RESIZE, to, x, NULL, NULL);
    if (ir_is_float(x->type)) {
        enum ir_op op = to_signed ? IR_FLOAT_TO_SIGNED : IR_FLOAT_TO_UNSIGNED;
        return resize(b, ir_emit(b, op, MAX(to, IR_I32), x, NULL, NULL), false, to);
    }
    from_signed &= x->type != IR_BOOL;
    if (!ir_is_float(to))
        return resize(b, x, from_signed, to);
    x = resize(b, x, from_signed, MAX(x->type, IR_I32));
    return ir_emit(b, from_signed ? IR_SIGNED_TO_FLOAT : IR_UNSIGNED_TO_FLOAT, to, x, NULL, NULL);
}

struct ir_value *ir_bitcast(struct ir_builder *b, struct ir_value *x, enum ir_type to)
{
    if (x->type == to || x->type == IR_BOOL || to == IR_BOOL)
        return ir_convert(b, x, false, to, false);
    return ir_emit(b, IR_BITCAST, to, x, NULL, NULL);
}
