/* A function's definition: signature, launch bounds, declarations and annotations around its body. */
#include "asm/cc/emit/emitter.h"

static void lay_out_loop(struct emitter *e, const struct ir_loop *loop);

/* A loop's blocks are placed together, when its header is met. */
static void lay_out(struct emitter *e, struct ir_block *block, const struct ir_loop *loop)
{
    if (block->loop == loop)
        ARENA_PUSH(&e->arena, &e->layout, block);
    else if (block->loop->header == block && block->loop->parent == loop)
        lay_out_loop(e, block->loop);
}

static void lay_out_loop(struct emitter *e, const struct ir_loop *loop)
{
    FOR_EACH_BLOCK (block, loop)
        lay_out(e, block, loop);
}

static void emit_launch_bounds(const struct ir_function *kernel, struct text *ptx)
{
    const uint32_t *block = kernel->required_block;
    if (block[0])
        text_format(ptx, "\n.reqntid %u, %u, %u", block[0], MAX(block[1], 1), MAX(block[2], 1));
    else if (kernel->max_threads)
        text_format(ptx, "\n.maxntid %u, 1, 1", kernel->max_threads);
    if (kernel->min_blocks)
        text_format(ptx, "\n.minnctapersm %u", kernel->min_blocks);
}

static void annotate_function(const struct ir_function *function, struct text *ptx)
{
    text_add(ptx, "\t//@ function ");
    emit_quoted(ptx, function->source_name ? function->source_name : function->name);
    text_add(ptx, "\n");
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const struct ir_parameter *parameter = &function->parameters.items[i];
        if (!parameter->kind || !parameter->c_type)
            continue;
        text_format(ptx, "\t//@ param " IR_PARAMETER_NAME " ", function->name, i);
        emit_quoted(ptx, parameter->name ? parameter->name : "");
        text_add(ptx, " ");
        emit_quoted(ptx, parameter->c_type);
        text_format(ptx, " %s\n", parameter->kind);
    }
}

static void declare_slots(const struct emitter *e, struct text *ptx)
{
    const struct ir_function *function = e->function;
    bool *is_used = alloc_zeroed(function->slots.count + 1, sizeof(bool));
    FOR_EACH_VALUE (value, function)
        for (uint32_t i = 0; i < value->operand_count; i++) {
            const struct ir_value *operand = ir_operand(value, i);
            if (operand->op == IR_VARIABLE && operand->variable->space == IR_LOCAL)
                is_used[operand->variable->index] = true;
        }
    LIST_FOR_EACH (slot, &function->slots)
        if (is_used[(*slot)->index])
            emit_variable(*slot, ptx, e->module->diag);
    free(is_used);
}

void emit_function(struct module_emitter *module, struct ir_function *function, struct text *ptx)
{
    struct emitter e = {.module = module, .function = function};
    struct ir_loops loops;
    emit_legalise(function);
    ir_find_loops(function, &loops);
    FOR_EACH_BLOCK (block, function)
        lay_out(&e, block, NULL);
    registers_assign(&e);
    emit_location(&e, function->loc);
    emit_blocks(&e);

    text_add(ptx, "\n");
    emit_signature(function, ptx);
    if (function->is_kernel)
        emit_launch_bounds(function, ptx);
    text_add(ptx, "\n{\n");
    annotate_function(function, ptx);
    registers_declare(&e, ptx);
    declare_slots(&e, ptx);
    text_format(ptx, "\n%s}\n", text_string(&e.body));
    ir_loops_free(&loops);
    text_free(&e.body);
    arena_free(&e.arena);
}
