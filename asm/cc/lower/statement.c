/* Statements, and the destructors that run when control leaves a scope. */
#include "asm/cc/lower/state.h"

/* The time that the passes take grows with the square of this. */
enum { LOOP_DEPTH_LIMIT = 256 };

void cleanup_add(struct lowering *l, cleanup_list *list, struct place place, const struct type *type)
{
    const struct record *record = type_innermost_record(type);
    if (record && record->needs_destruction)
        PUSH(l->f, list, (struct cleanup){place, type});
}

static void destroy_from(struct lowering *l, const cleanup_list *list, uint32_t count)
{
    for (uint32_t i = list->count; i-- > count;)
        place_destroy(l, list->items[i].place, list->items[i].type);
}

void cleanup_finish(struct lowering *l, cleanup_list *list, uint32_t count)
{
    destroy_from(l, list, count);
    list->count = count;
}

static void leave_to(struct lowering *l, struct jump_target target)
{
    destroy_from(l, &l->locals, target.cleanup_count);
    ir_jump(&l->b, target.block);
}

static struct ir_block *label_block(struct lowering *l, struct stmt *label)
{
    if (!label->block || label->block->function != l->b.function)
        label->block = lower_new_block(l);
    return label->block;
}

static void lower_block(struct lowering *l, const struct stmt *block)
{
    uint32_t locals = l->locals.count;
    LIST_FOR_EACH (child, &block->children)
        lower_statement(l, *child);
    if (block->end_loc.file)
        l->b.loc = block->end_loc;
    cleanup_finish(l, &l->locals, locals);
}

static void lower_declaration(struct lowering *l, const struct stmt *stmt)
{
    struct place place = lower_declare(l, stmt->variable);
    if (stmt->value)
        lower_into(l, stmt->value, place);
    cleanup_add(l, &l->locals, place, stmt->variable->type);
}

static void lower_if(struct lowering *l, const struct stmt *stmt)
{
    struct ir_block *yes = lower_new_block(l), *no = stmt->otherwise ? lower_new_block(l) : NULL,
                    *after = lower_new_block(l);
    lower_branch(l, stmt->value, yes, no ? no : after);
    l->b.block = yes;
    lower_statement(l, stmt->body);
    if (no) {
        ir_jump(&l->b, after);
        l->b.block = no;
        lower_statement(l, stmt->otherwise);
    }
    lower_continue_in(l, after);
}

static void lower_loop(struct lowering *l, const struct stmt *loop)
{
    struct jump_target outer_break = l->on_break, outer_continue = l->on_continue;
    struct ir_block *head = lower_new_block(l), *body = lower_new_block(l), *next = lower_new_block(l),
                    *after = lower_new_block(l);
    head->unroll = loop->unroll == UNROLL_FULLY ? IR_UNROLL_FULLY : loop->unroll;
    lower_continue_in(l, head);
    if (loop->value && !loop->tests_last)
        lower_branch(l, loop->value, body, after);
    else
        ir_jump(&l->b, body);

    l->on_break = (struct jump_target){after, l->locals.count};
    l->on_continue = (struct jump_target){next, l->locals.count};
    l->b.block = body;
    if (++l->loop_depth > LOOP_DEPTH_LIMIT)
        fail_at(l->f, loop->loc, "loops are nested more than %d deep", LOOP_DEPTH_LIMIT);
    lower_statement(l, loop->body);
    l->loop_depth--;
    l->on_break = outer_break;
    l->on_continue = outer_continue;

    lower_continue_in(l, next);
    l->b.loc = loop->loc;
    if (loop->step)
        lower_statement(l, stmt_expression(l->f, loop->step));
    if (loop->tests_last)
        lower_branch(l, loop->value, head, after);
    else
        ir_jump(&l->b, head);
    l->b.block = after;
}

static void lower_switch(struct lowering *l, const struct stmt *stmt)
{
    uint32_t temporaries = l->temporaries.count;
    struct ir_value *value = lower_value(l, stmt->value);
    cleanup_finish(l, &l->temporaries, temporaries);
    struct ir_case *cases = ARENA_ARRAY(l->f->arena, struct ir_case, stmt->children.count);
    for (uint32_t i = 0; i < stmt->children.count; i++)
        cases[i] = (struct ir_case){stmt->children.items[i]->value->integer,
                                    label_block(l, stmt->children.items[i])};
    struct jump_target outer = l->on_break;
    struct ir_block *otherwise = stmt->otherwise ? label_block(l, stmt->otherwise) : NULL,
                    *after = lower_new_block(l);
    l->b.loc = stmt->loc;
    ir_switch(&l->b, value, cases, stmt->children.count, otherwise ? otherwise : after);
    l->on_break = (struct jump_target){after, l->locals.count};
    lower_statement(l, stmt->body);
    l->on_break = outer;
    lower_continue_in(l, after);
}

static void lower_return(struct lowering *l, const struct stmt *stmt)
{
    const struct expr *expr = stmt->value;
    uint32_t temporaries = l->temporaries.count;
    struct ir_value *value = NULL;
    if (l->result)
        lower_into(l, expr, (struct place){.address = l->result, .align = type_align(expr->type)});
    else if (expr && expr->type->kind == TYPE_VOID)
        lower_effects(l, expr);
    else if (expr)
        value = lower_value(l, expr);
    l->b.loc = stmt->loc;
    cleanup_finish(l, &l->temporaries, temporaries);
    destroy_from(l, &l->locals, 0);
    ir_return(&l->b, value);
}

static void lower_asm(struct lowering *l, const struct stmt *stmt)
{
    const struct assembly *assembly = stmt->assembly;
    uint32_t count = assembly->operands.count;
    struct ir_asm_operand *operands = ARENA_ARRAY(l->f->arena, struct ir_asm_operand, count);
    struct place *outputs = ARENA_ARRAY(l->f->arena, struct place, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct asm_operand *operand = &assembly->operands.items[i];
        const struct expr *expr = operand->expr;
        operands[i] = (struct ir_asm_operand){operand->constraint, lower_type(expr->type), NULL, expr->loc};
        if (expr->is_place)
            outputs[i] = lower_place(l, expr);
        if (operand->constraint[0] != '=')
            operands[i].value = expr->is_place ? place_load(l, outputs[i], expr->type) : lower_value(l, expr);
    }
    l->b.loc = stmt->loc;
    ir_asm(&l->b,
           &(struct ir_asm_statement){assembly->text, operands, count, assembly->is_volatile,
                                      assembly->clobbers_memory, assembly->is_basic},
           l->f->diag);
    for (uint32_t i = 0; i < count; i++)
        if (outputs[i].address)
            place_store(l, outputs[i], operands[i].value);
}

void lower_statement(struct lowering *l, struct stmt *stmt)
{
    check_limits(l->f, stmt->loc);
    uint32_t temporaries = l->temporaries.count;
    l->b.loc = stmt->loc;
    switch (stmt->kind) {
    case STMT_BLOCK:
        lower_block(l, stmt);
        break;
    case STMT_EXPRESSION:
        lower_effects(l, stmt->value);
        break;
    case STMT_DECLARATION:
        lower_declaration(l, stmt);
        break;
    case STMT_IF:
        lower_if(l, stmt);
        break;
    case STMT_LOOP:
        lower_loop(l, stmt);
        break;
    case STMT_SWITCH:
        lower_switch(l, stmt);
        break;
    case STMT_LABEL:
        lower_continue_in(l, label_block(l, stmt));
        break;
    case STMT_GOTO:
        if (l->locals.count)
            fail_unsupported(l->f, stmt->loc, "a goto in the scope of an object with a destructor");
        ir_jump(&l->b, label_block(l, stmt->body));
        break;
    case STMT_BREAK:
        leave_to(l, l->on_break);
        break;
    case STMT_CONTINUE:
        leave_to(l, l->on_continue);
        break;
    case STMT_RETURN:
        lower_return(l, stmt);
        break;
    case STMT_ASM:
        lower_asm(l, stmt);
        break;
    }
    cleanup_finish(l, &l->temporaries, temporaries);
}
