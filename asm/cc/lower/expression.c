/* Expressions: as a scalar value, as a place, or as a value made in a given place. */
#include "asm/cc/lower/state.h"

static struct ir_value *read_special_register(struct lowering *l, const struct variable *variable,
                                              uint64_t offset)
{
    struct ir_asm_operand result = {"=r", IR_I32, NULL, l->b.loc};
    const char *text = arena_format(l->f->arena, "mov.u32 %%0, %%%%%s.%c;",
                                    variable->attributes.special_register, "xyz"[offset / 4]);
    ir_asm(&l->b, &(struct ir_asm_statement){.text = text, .operands = &result, .operand_count = 1},
           l->f->diag);
    return result.value;
}

static bool is_special_register(const struct expr *expr)
{
    return expr->kind == EXPR_VARIABLE && expr->variable->attributes.special_register;
}

static struct place variable_place(struct lowering *l, const struct expr *expr)
{
    struct variable *variable = expr->variable;
    if (!is_special_register(expr))
        return (struct place){.address = lower_variable_address(l, variable, expr->loc),
                              .align = MAX(type_align(variable->type), variable->attributes.align)};
    struct place copy = place_new(l, variable->type);
    l->b.loc = expr->loc;
    for (uint64_t offset = 0; offset < type_size(variable->type); offset += 4)
        place_store(l, place_at(l, copy, offset, NULL), read_special_register(l, variable, offset));
    return copy;
}

static struct ir_value *element_address(struct lowering *l, const struct expr *element,
                                        struct ir_value *first)
{
    struct ir_value *index = lower_value(l, element->b);
    l->b.loc = element->loc;
    return ir_element(&l->b, first, index, type_is_signed(element->b->type),
                      (int64_t)type_size(element->type->base));
}

/* An element of an array is aligned as the array is, which may be more or less than its type. */
static struct place pointed_place(struct lowering *l, const struct expr *pointer, const struct type *type)
{
    if (pointer->kind == EXPR_ADDRESS)
        return lower_place(l, pointer->a);
    if (pointer->kind != EXPR_ELEMENT || pointer->a->kind != EXPR_ADDRESS)
        return (struct place){.address = lower_value(l, pointer), .align = type_align(type)};
    struct place array = lower_place(l, pointer->a->a);
    uint64_t step = type_size(type) * (pointer->b->kind == EXPR_CONSTANT ? pointer->b->integer : 1);
    return (struct place){.address = element_address(l, pointer, array.address),
                          .align = 1U << lowest_bit(array.align | step)};
}

static struct place temporary_place(struct lowering *l, const struct expr *value, bool is_extended)
{
    struct place place = place_new(l, value->type);
    lower_into(l, value, place);
    cleanup_add(l, is_extended ? &l->locals : &l->temporaries, place, value->type);
    return place;
}

/* Does what comes before the last operand of a comma or a let. */
static const struct expr *last_operand(struct lowering *l, const struct expr *expr)
{
    if (expr->kind == EXPR_COMMA) {
        lower_effects(l, expr->a);
        return expr->b;
    }
    struct bound_result *result = NEW(l->f, struct bound_result);
    if (expr->a->is_place)
        result->place = lower_place(l, expr->a);
    else
        result->value = lower_value(l, expr->a);
    expr->bound->lowered = result;
    return expr->b;
}

/* Returns the value if it is a scalar. */
static struct ir_value *lower_assignment(struct lowering *l, const struct expr *expr, struct place *target)
{
    if (type_is_aggregate(expr->type)) {
        struct place source =
            expr->b->kind == EXPR_LOAD ? lower_place(l, expr->b->a) : temporary_place(l, expr->b, false);
        *target = lower_place(l, expr->a);
        l->b.loc = expr->loc;
        place_copy(l, *target, source, expr->type);
        return NULL;
    }
    struct ir_value *value = lower_value(l, expr->b);
    *target = lower_place(l, expr->a);
    l->b.loc = expr->a->loc;
    place_store(l, *target, value);
    return value;
}

/* With `result` NULL only the effects count. A place leaves its address there. Temporaries end with their
 * arm. */
static void lower_conditional(struct lowering *l, const struct expr *expr, const struct place *result)
{
    struct ir_block *arms[] = {lower_new_block(l), lower_new_block(l)}, *after = lower_new_block(l);
    lower_branch(l, expr->a, arms[0], arms[1]);
    for (unsigned i = 0; i < 2; i++) {
        const struct expr *arm = i ? expr->c : expr->b;
        uint32_t temporaries = l->temporaries.count;
        l->b.block = arms[i];
        if (!result)
            lower_effects(l, arm);
        else if (expr->is_place)
            place_store(l, *result, lower_place(l, arm).address);
        else
            lower_into(l, arm, *result);
        cleanup_finish(l, &l->temporaries, temporaries);
        ir_jump(&l->b, after);
    }
    l->b.block = after;
}

static struct place unqualified_place(struct lowering *l, const struct expr *expr)
{
    struct place place;
    switch (expr->kind) {
    case EXPR_VARIABLE:
        return variable_place(l, expr);
    case EXPR_FUNCTION:
        return (struct place){.address = lower_function_address(l, expr->function, expr->loc), .align = 1};
    case EXPR_DEREFERENCE:
        return pointed_place(l, expr->a, expr->type);
    case EXPR_MEMBER:
        return place_at(l, lower_place(l, expr->a), expr->offset, expr->field);
    case EXPR_TEMPORARY:
        return temporary_place(l, expr->a, expr->is_extended);
    case EXPR_ASSIGN:
        lower_assignment(l, expr, &place);
        return place;
    case EXPR_CONDITIONAL: {
        const struct type *pointer = type_pointer(l->f, expr->type);
        place = place_new(l, pointer);
        lower_conditional(l, expr, &place);
        return (struct place){.address = place_load(l, place, pointer), .align = type_align(expr->type)};
    }
    case EXPR_BOUND:
        return expr->lowered->place;
    default:
        return lower_place(l, last_operand(l, expr));
    }
}

struct place lower_place(struct lowering *l, const struct expr *expr)
{
    check_limits(l->f, expr->loc);
    if (!expr->is_place)
        return temporary_place(l, expr, false);
    struct place place = unqualified_place(l, expr);
    place.flags = expr->type->qualifiers & QUALIFIER_VOLATILE ? IR_VOLATILE : 0;
    return place;
}

/* A class is returned, or constructed, through a first argument that points at `result`. */
static struct ir_value *lower_call(struct lowering *l, const struct expr *expr, struct ir_value *result)
{
    struct ir_value *callee = lower_value(l, expr->a);
    struct ir_value **arguments = ARENA_ARRAY(l->f->arena, struct ir_value *, expr->operands.count + 1);
    uint32_t count = 0;
    if (result)
        arguments[count++] = result;
    LIST_FOR_EACH (operand, &expr->operands)
        arguments[count++] = lower_value(l, *operand);
    l->b.loc = expr->loc;
    return ir_call(&l->b, callee, result ? IR_VOID : lower_type(expr->type), arguments, count);
}

static void lower_aggregate(struct lowering *l, const struct expr *expr, struct place place)
{
    l->b.loc = expr->loc;
    if (expr->zeroes_first)
        place_zero(l, place, expr->type);
    else if (expr->type->kind == TYPE_VECTOR &&
             expr->type->count == 3) /* its fourth lane is copied with the rest */
        place_zero(l, place_at(l, place, 3 * type_size(expr->type->base), NULL), expr->type->base);
    LIST_FOR_EACH (part, &expr->parts) {
        struct place at = place_at(l, place, part->offset, part->field);
        if (part->repeat == 1) {
            lower_into(l, part->value, at);
            continue;
        }
        struct element_loop loop = element_loop_begin(l, at, part->value->type, part->repeat, false);
        uint32_t temporaries = l->temporaries.count;
        lower_into(l, part->value, loop.element);
        cleanup_finish(l, &l->temporaries, temporaries);
        element_loop_end(l, &loop);
    }
}

/* With `result` NULL only the effects count. */
static void lower_statement_expression(struct lowering *l, const struct expr *expr,
                                       const struct place *result)
{
    uint32_t locals = l->locals.count;
    LIST_FOR_EACH (child, &expr->statements->children)
        lower_statement(l, *child);
    if (expr->a && result)
        lower_into(l, expr->a, *result);
    else if (expr->a)
        lower_effects(l, expr->a);
    cleanup_finish(l, &l->locals, locals);
}

void lower_into(struct lowering *l, const struct expr *expr, struct place place)
{
    check_limits(l->f, expr->loc);
    if (expr->kind == EXPR_CONDITIONAL) {
        lower_conditional(l, expr, &place);
    } else if (expr->kind == EXPR_STATEMENTS) {
        lower_statement_expression(l, expr, &place);
    } else if (!type_is_aggregate(expr->type)) {
        place_store(l, place, lower_value(l, expr));
    } else if (expr->kind == EXPR_LOAD) {
        struct place source = lower_place(l, expr->a);
        l->b.loc = expr->loc;
        place_copy(l, place, source, expr->type);
    } else if (expr->kind == EXPR_CALL) {
        lower_call(l, expr, place.address);
    } else if (expr->kind == EXPR_AGGREGATE) {
        lower_aggregate(l, expr, place);
    } else {
        lower_into(l, last_operand(l, expr), place);
    }
}

static struct ir_value *lower_load(struct lowering *l, const struct expr *expr)
{
    const struct expr *source = expr->a;
    if (source->kind == EXPR_MEMBER && source->field && is_special_register(source->a)) {
        l->b.loc = expr->loc;
        return read_special_register(l, source->a->variable, source->offset);
    }
    struct place place = lower_place(l, source);
    l->b.loc = expr->loc;
    return place_load(l, place, expr->type);
}

static struct ir_value *lower_logical(struct lowering *l, const struct expr *expr)
{
    struct place result = place_new(l, expr->type);
    struct ir_block *second = lower_new_block(l), *after = lower_new_block(l);
    place_store(l, result, ir_int(&l->b, IR_BOOL, expr->kind == EXPR_OR));
    lower_branch(l, expr->a, expr->kind == EXPR_OR ? after : second, expr->kind == EXPR_OR ? second : after);
    l->b.block = second;
    uint32_t temporaries = l->temporaries.count;
    lower_into(l, expr->b, result);
    cleanup_finish(l, &l->temporaries, temporaries);
    lower_continue_in(l, after);
    return place_load(l, result, expr->type);
}

struct ir_value *lower_value(struct lowering *l, const struct expr *expr)
{
    check_limits(l->f, expr->loc);
    struct place place;
    switch (expr->kind) {
    case EXPR_LOAD:
        return lower_load(l, expr);
    case EXPR_ADDRESS:
        return lower_place(l, expr->a).address;
    case EXPR_ELEMENT:
        return element_address(l, expr, lower_value(l, expr->a));
    case EXPR_AND:
    case EXPR_OR:
        return lower_logical(l, expr);
    case EXPR_CALL:
        return lower_call(l, expr, NULL);
    case EXPR_ASSIGN:
        return lower_assignment(l, expr, &place);
    case EXPR_CONDITIONAL:
    case EXPR_STATEMENTS:
        return place_load(l, temporary_place(l, expr, false), expr->type);
    case EXPR_COMMA:
    case EXPR_LET:
        return lower_value(l, last_operand(l, expr));
    case EXPR_BOUND:
        return expr->lowered->value;
    default:
        return lower_arithmetic(l, expr);
    }
}

void lower_effects(struct lowering *l, const struct expr *expr)
{
    check_limits(l->f, expr->loc);
    if (expr->kind == EXPR_COMMA || expr->kind == EXPR_LET)
        lower_effects(l, last_operand(l, expr));
    else if (expr->kind == EXPR_CONDITIONAL)
        lower_conditional(l, expr, NULL);
    else if (expr->kind == EXPR_STATEMENTS)
        lower_statement_expression(l, expr, NULL);
    else if (expr->kind == EXPR_CONVERT)
        lower_effects(l, expr->a);
    else if (expr->kind == EXPR_INITIALISE)
        lower_into(l, expr->b, lower_place(l, expr->a));
    else if (expr->kind == EXPR_DESTROY)
        place_destroy(l, lower_place(l, expr->a), expr->a->type);
    else if (expr->is_place || type_is_aggregate(expr->type))
        lower_place(l, expr);
    else
        lower_value(l, expr);
}

void lower_branch(struct lowering *l, const struct expr *test, struct ir_block *yes, struct ir_block *no)
{
    check_limits(l->f, test->loc);
    if (test->kind == EXPR_UNARY) {
        lower_branch(l, test->a, no, yes);
    } else if (test->kind == EXPR_AND || test->kind == EXPR_OR) {
        struct ir_block *second = lower_new_block(l);
        lower_branch(l, test->a, test->kind == EXPR_OR ? yes : second, test->kind == EXPR_OR ? second : no);
        l->b.block = second;
        lower_branch(l, test->b, yes, no);
    } else if (test->kind == EXPR_CONSTANT) {
        ir_jump(&l->b, test->integer ? yes : no);
    } else {
        uint32_t temporaries = l->temporaries.count;
        struct ir_value *value = lower_value(l, test);
        cleanup_finish(l, &l->temporaries, temporaries);
        l->b.loc = test->loc;
        ir_branch(&l->b, value, yes, no);
    }
}
