/* Signatures, parameters, calls and returns. A device function takes each scalar in at least 32 bits. */
#include "asm/cc/emit/emitter.h"

static unsigned passed_bits(enum ir_type type)
{
    return MAX(ir_type_bits(type), 32);
}

static void emit_kernel_parameter(const struct ir_function *kernel, uint32_t index, struct text *ptx)
{
    const struct ir_parameter *parameter = &kernel->parameters.items[index];
    if (parameter->structure_bytes) {
        text_format(ptx, ".align %u .b8 " IR_PARAMETER_NAME "[%u]", MAX(parameter->structure_align, 1),
                    kernel->name, index, parameter->structure_bytes);
        return;
    }
    text_format(ptx, ".%s ", emit_memory_suffix(parameter->type));
    if (parameter->points_to > IR_GLOBAL)
        text_format(ptx, ".ptr %s .align 16 ", emit_space_suffix(parameter->points_to));
    text_format(ptx, IR_PARAMETER_NAME, kernel->name, index);
}

void emit_signature(const struct ir_function *function, struct text *ptx)
{
    text_add(ptx, function->is_kernel      ? ".visible .entry "
                  : function->blocks.count ? ".func "
                                           : ".extern .func ");
    if (function->return_type != IR_VOID)
        text_format(ptx, "(.param .b%u func_retval0) ", passed_bits(function->return_type));
    text_format(ptx, "%s(", function->name);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        text_add(ptx, i ? ",\n\t.param " : "\n\t.param ");
        if (function->is_kernel)
            emit_kernel_parameter(function, i, ptx);
        else
            text_format(ptx, ".b%u " IR_PARAMETER_NAME, passed_bits(function->parameters.items[i].type),
                        function->name, i);
    }
    text_add(ptx, function->parameters.count ? "\n)" : ")");
}

void emit_parameter(struct emitter *e, const struct ir_value *value)
{
    emit_line(e, "ld.param.%s %s, [" IR_PARAMETER_NAME "]",
              emit_memory_suffix(e->function->parameters.items[value->index].type),
              emit_operand_text(e, value), e->function->name, value->index);
}

static const char *emit_prototype(struct emitter *e, const struct ir_value *call)
{
    const char *name = arena_format(&e->arena, "$prototype_%u", e->label_count++);
    text_format(&e->body, "\t%s: .callprototype ", name);
    if (call->type != IR_VOID)
        text_format(&e->body, "(.param .b%u _) ", passed_bits(call->type));
    text_add(&e->body, "_ (");
    for (uint32_t i = 1; i < call->operand_count; i++)
        text_format(&e->body, "%s.param .b%u _", i > 1 ? ", " : "", passed_bits(ir_operand(call, i)->type));
    text_add(&e->body, ");\n");
    return name;
}

void emit_call(struct emitter *e, const struct ir_value *call)
{
    const struct ir_value *callee = ir_operand(call, 0);
    text_add(&e->body, "\t{\n");
    for (uint32_t i = 1; i < call->operand_count; i++) {
        const struct ir_value *argument = ir_operand(call, i);
        emit_line(e, ".param .b%u $argument%u", passed_bits(argument->type), i - 1);
        emit_line(e, "st.param.%s [$argument%u], %s", emit_memory_suffix(argument->type), i - 1,
                  emit_operand_text(e, argument));
    }
    if (call->type != IR_VOID)
        emit_line(e, ".param .b%u $result", passed_bits(call->type));
    const char *prototype = callee->op == IR_FUNCTION ? NULL : emit_prototype(e, call);
    text_format(&e->body, "\tcall%s %s%s, (", prototype ? "" : ".uni",
                call->type != IR_VOID ? "($result), " : "", emit_operand_text(e, callee));
    for (uint32_t i = 1; i < call->operand_count; i++)
        text_format(&e->body, "%s$argument%u", i > 1 ? ", " : "", i - 1);
    text_format(&e->body, ")%s%s;\n", prototype ? ", " : "", prototype ? prototype : "");
    if (call->type != IR_VOID)
        emit_line(e, "ld.param.%s %s, [$result]", emit_memory_suffix(call->type), emit_operand_text(e, call));
    text_add(&e->body, "\t}\n");
}

void emit_return(struct emitter *e, const struct ir_value *value)
{
    if (value->operand_count)
        emit_line(e, "st.param.%s [func_retval0], %s", emit_memory_suffix(ir_operand(value, 0)->type),
                  emit_operand_text(e, ir_operand(value, 0)));
    emit_line(e, "ret");
}
