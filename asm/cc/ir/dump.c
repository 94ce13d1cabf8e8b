/* A function as text. */
#include <inttypes.h>

#include "asm/cc/ir/inspect.h"

static const char *const op_names[] = {
#define X(id, name, traits) name,
    IR_OPS(X)
#undef X
};
static const char *const type_names[] = {"void", "bool", "i8", "i16", "i32", "i64", "f32", "f64", "ptr"};
static const char *const condition_names[] = {"eq", "ne", "lt", "le", "gt", "ge", "ult", "ule", "ugt", "uge"};

static void dump_operand(const struct ir_value *value, struct text *text)
{
    if (value->op == IR_NUMBER && ir_is_float(value->type))
        text_format(text, " %g", ir_real_value(value));
    else if (value->op == IR_NUMBER)
        text_format(text, " %" PRId64, ir_signed_value(value));
    else if (value->op == IR_UNDEFINED)
        text_add(text, " undefined");
    else if (value->op == IR_FUNCTION)
        text_format(text, " @%s", value->function->name);
    else if (value->op == IR_VARIABLE && value->variable->name)
        text_format(text, " @%s", value->variable->name);
    else if (value->op == IR_VARIABLE)
        text_format(text, " @slot%u", value->variable->index);
    else
        text_format(text, " v%u", value->id);
}

static void dump_instruction(const struct ir_value *value, struct text *text)
{
    text_format(text, "    v%u = %s %s", value->id, type_names[value->type], op_names[value->op]);
    if (value->op == IR_COMPARE)
        text_format(text, " %s", condition_names[value->condition]);
    else if (value->op == IR_PARAMETER || value->op == IR_RESULT)
        text_format(text, " #%u", value->index);
    else if (value->op == IR_SPECIAL || value->op == IR_ASM)
        text_format(text, " \"%s\"", value->op == IR_ASM ? value->assembly->text : value->text);
    for (uint32_t i = 0; i < value->operand_count; i++)
        dump_operand(ir_operand(value, i), text);
    for (uint32_t i = 0; !value->next && i < value->block->successor_count; i++)
        text_format(text, " b%u", value->block->successors[i]->index);
    text_add(text, value->flags & IR_NO_WRAP ? " no-wrap\n" : "\n");
}

void ir_dump(const struct ir_function *function, struct text *text)
{
    text_format(text, "function %s\n", function->name);
    FOR_EACH_BLOCK (block, function) {
        text_format(text, "b%u: from", block->index);
        LIST_FOR_EACH (from, &block->predecessors)
            text_format(text, " b%u", (*from)->index);
        text_add(text, "\n");
        FOR_EACH_INSTRUCTION (value, block)
            dump_instruction(value, text);
    }
}
