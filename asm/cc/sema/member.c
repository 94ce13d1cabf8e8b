/* What a name means in an expression: a variable, a member of some object, a constant or a set of functions.
 */
#include "asm/cc/sema/sema.h"

enum { ARROW_CHAIN_LIMIT = 32 };

struct expr *overloads_expression(struct front *f, struct name *name, struct expr *object,
                                  struct source_loc loc)
{
    struct expr *expr = expr_new(f, EXPR_OVERLOADS, type_basic(TYPE_VOID), loc);
    expr->a = object;
    expr->overloads = NEW(f, struct overloads);
    expr->overloads->name = name;
    return expr;
}

struct expr *argument_expression(struct front *f, const struct template_argument *argument,
                                 struct source_loc loc)
{
    if (!argument->function)
        return expr_integer(f, argument->type, argument->value, loc);
    return expr_address(f, expr_function(f, argument->function, loc));
}

struct expr *implicit_object(struct front *f, const struct record *record, struct source_loc loc)
{
    const struct function *function = f->context.function;
    if (!function || !function->self)
        return NULL;
    struct expr *object = expr_dereference(f, to_rvalue(f, expr_variable(f, function->self, loc)));
    if (function->owner->is_closure && record != function->owner) {
        const struct symbol *captured = scope_own(function->owner->members, names_get(f->names, "this"));
        if (!captured)
            return NULL;
        object = expr_follow_reference(f, expr_field(f, object, captured->field));
    }
    return !record || record_base_distance(object->type->record, record, NULL) >= 0 ? object : NULL;
}

static struct expr *field_expression(struct front *f, const struct symbol *symbol, struct expr *object,
                                     struct source_loc loc)
{
    const struct record *record = symbol->scope->record;
    if (!object)
        object = implicit_object(f, record, loc);
    if (!object && f->context.is_unevaluated)
        object = expr_dereference(f, expr_integer(f, type_pointer(f, record->type), 0, loc));
    if (!object)
        fail_at(f, loc,
                record->is_closure ? "'%s' is not captured by this lambda"
                                   : "the member '%s' needs an object here",
                symbol->name->text);
    struct expr *member = expr_field(f, convert_to_base(f, expr_place(f, object), record), symbol->field);
    member->loc = loc;
    return member;
}

static struct expr *variable_expression(struct front *f, struct variable *variable, struct source_loc loc)
{
    struct expr *expr = expr_variable(f, variable, loc);
    if (f->context.is_unevaluated)
        return expr;
    if (variable->storage == STORAGE_AUTOMATIC && variable->owner != f->context.function) {
        if (variable_is_number(variable))
            return to_rvalue(f, expr);
        bool in_lambda =
            f->context.function && f->context.function->owner && f->context.function->owner->is_closure;
        fail_at(f, loc,
                in_lambda ? "'%s' is not captured by this lambda"
                          : "the local variable '%s' cannot be used here",
                variable->name->text);
    }
    if (!variable->is_defined)
        template_define_outside_members(f, variable->scope);
    if (variable->storage != STORAGE_HOST || variable->is_constant)
        return expr_variable(f, variable, loc);
    struct problem *skipped = name_table_get(&f->skipped, variable->name->text, variable->name->length);
    if (skipped && (variable->type->qualifiers & QUALIFIER_CONST))
        fail_with_problem(f, skipped, loc, variable->name->text);
    report_error(f, loc, "'%s' is a host variable, which device code cannot use", variable->name->text);
    report_note(f, variable->loc, "pass it as an argument, or declare it __device__ or __constant__");
    front_abandon(f);
}

struct expr *symbol_expression(struct front *f, struct symbol *symbol, struct expr *object,
                               struct source_loc loc)
{
    struct expr *expr;
    const struct type *declared;
    switch (symbol->kind) {
    case SYMBOL_VARIABLE:
        if (symbol->variable->type->is_dependent && name_was_excused(f, symbol->name))
            front_abandon(f);
        if (symbol->variable->type->is_dependent)
            fail_at(f, loc, "'%s' is used before its type has been deduced", symbol->name->text);
        expr = variable_expression(f, symbol->variable, loc);
        declared = symbol->variable->type;
        break;
    case SYMBOL_FIELD:
        expr = field_expression(f, symbol, object, loc);
        declared = symbol->field->type;
        break;
    case SYMBOL_EXPRESSION:
        expr = expr_copy(f, symbol->expr);
        expr->loc = loc;
        return expr;
    case SYMBOL_PACK:
        fail_at(f, loc, "the pack '%s' must be expanded with '...'", symbol->name->text);
    case SYMBOL_TEMPLATE:
        fail_at(f, loc, "the template '%s' needs its arguments in <>", symbol->name->text);
    default:
        fail_at(f, loc, "'%s' is not a value", symbol->name->text);
    }
    expr = expr_follow_reference(f, expr);
    expr->declared_type = declared;
    return expr;
}

struct expr *member_object(struct front *f, struct expr *expr, bool is_arrow, struct source_loc loc)
{
    expr = settle_expr(f, expr);
    for (unsigned steps = 0; is_arrow && expr->type->kind == TYPE_RECORD; steps++) {
        struct expr *next = call_operator(f, "->", &(expr_list){&expr, 1, 1}, loc);
        if (!next || steps == ARROW_CHAIN_LIMIT)
            fail_at(f, loc, "'%s' is not a pointer; did you mean to use '.'?", type_name(f, expr->type));
        expr = next;
    }
    if (is_arrow)
        expr = unary_operator(f, TOKEN_STAR, expr, loc);
    else if (expr->type->kind == TYPE_POINTER)
        fail_at(f, loc, "'%s' is a pointer; did you mean to use '->'?", type_name(f, expr->type));
    if (expr->type->kind == TYPE_RECORD && expr->type->record->state != RECORD_BEING_DEFINED)
        type_require_complete(f, expr->type, loc);
    return expr;
}
