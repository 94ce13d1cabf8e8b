/* Makes the nodes of the tree. Operations on constants are folded on the spot. */
#include "asm/cc/sema/sema.h"

struct expr *expr_new(struct front *f, enum expr_kind kind, const struct type *type, struct source_loc loc)
{
    struct expr *expr = NEW(f, struct expr);
    expr->kind = kind;
    expr->type = type;
    expr->loc = loc;
    expr->is_place = kind <= EXPR_TEMPORARY;
    return expr;
}

struct expr *expr_wrap(struct front *f, enum expr_kind kind, const struct type *type, struct expr *a)
{
    struct expr *expr = expr_new(f, kind, type, a->loc);
    expr->a = a;
    return expr;
}

struct expr *expr_pair(struct front *f, enum expr_kind kind, const struct type *type, struct expr *a,
                       struct expr *b)
{
    struct expr *expr = expr_wrap(f, kind, type, a);
    expr->b = b;
    return expr;
}

struct expr *expr_copy(struct front *f, const struct expr *expr)
{
    return arena_copy(f->arena, expr, sizeof *expr);
}

struct expr *expr_constant(struct front *f, const struct type *type, struct value value,
                           struct source_loc loc)
{
    struct expr *expr = expr_new(f, EXPR_CONSTANT, type, loc);
    expr->integer = value.integer;
    expr->real = value.real;
    return expr;
}

struct expr *expr_integer(struct front *f, const struct type *type, uint64_t value, struct source_loc loc)
{
    return expr_constant(f, type, (struct value){.integer = fold_wrap(type, value)}, loc);
}

struct expr *expr_variable(struct front *f, struct variable *variable, struct source_loc loc)
{
    struct expr *expr = expr_new(f, EXPR_VARIABLE, variable->type, loc);
    expr->variable = variable;
    return expr;
}

struct expr *expr_function(struct front *f, struct function *function, struct source_loc loc)
{
    struct expr *expr = expr_new(f, EXPR_FUNCTION, function->type, loc);
    expr->function = function;
    return expr;
}

const struct field *expr_bit_field(const struct expr *place)
{
    while (place->kind == EXPR_BOUND || place->kind == EXPR_ASSIGN || place->kind == EXPR_LET ||
           place->kind == EXPR_COMMA)
        place = place->kind == EXPR_BOUND || place->kind == EXPR_ASSIGN ? place->a : place->b;
    return place->kind == EXPR_MEMBER && place->field && place->field->is_bit_field ? place->field : NULL;
}

struct expr *expr_address(struct front *f, struct expr *place)
{
    if (expr_bit_field(place))
        fail_at(f, place->loc, "a bit-field has no address");
    return expr_wrap(f, EXPR_ADDRESS, type_pointer(f, place->type), place);
}

struct expr *expr_dereference(struct front *f, struct expr *pointer)
{
    return expr_wrap(f, EXPR_DEREFERENCE, pointer->type->base, pointer);
}

struct expr *expr_follow_reference(struct front *f, struct expr *expr)
{
    if (!type_is_reference(expr->type))
        return expr;
    struct expr *place =
        expr_dereference(f, expr->is_place ? expr_wrap(f, EXPR_LOAD, expr->type, expr) : expr);
    place->is_expiring = !expr->is_place && expr->type->kind == TYPE_RVALUE_REFERENCE;
    return place;
}

struct expr *expr_place(struct front *f, struct expr *expr)
{
    if (expr->kind == EXPR_SWIZZLE)
        expr = vector_read_swizzle(f, expr);
    if (expr->is_place)
        return expr;
    struct expr *temporary = expr_wrap(f, EXPR_TEMPORARY, expr->type, expr);
    temporary->is_expiring = true;
    return temporary;
}

struct expr *expr_part(struct front *f, struct expr *whole, const struct type *type, uint64_t offset)
{
    whole = expr_place(f, whole);
    struct expr *part = expr_wrap(f, EXPR_MEMBER, type_qualify(f, type, whole->type->qualifiers), whole);
    part->offset = offset;
    part->is_expiring = whole->is_expiring;
    return part;
}

struct expr *expr_field(struct front *f, struct expr *object, const struct field *field)
{
    struct expr *member = expr_part(f, object, field->type, field->offset);
    member->field = field;
    if (field->is_mutable)
        member->type = field->type;
    return member;
}

struct expr *expr_item(struct front *f, struct expr *sequence, uint64_t index)
{
    const struct type *element = sequence->type->base;
    return expr_part(f, sequence, element, index * type_size(element));
}

struct expr *expr_convert(struct front *f, struct expr *value, const struct type *type)
{
    type = type_unqualified(f, type);
    if (type_same(value->type, type))
        return value;
    if (value->kind == EXPR_CONSTANT && type->kind != TYPE_VOID) {
        struct value folded = value_of_constant(value);
        if (fold_convert(value->type, type, &folded))
            return expr_constant(f, type, folded, value->loc);
    }
    return expr_wrap(f, EXPR_CONVERT, type, value);
}

struct expr *expr_binary(struct front *f, enum token_kind op, struct expr *a, struct expr *b,
                         struct source_loc loc)
{
    const struct type *type = operator_compares(op) ? type_basic(TYPE_BOOL) : a->type;
    struct value folded;
    if (a->kind == EXPR_CONSTANT && b->kind == EXPR_CONSTANT &&
        fold_binary(op, a->type, value_of_constant(a), value_of_constant(b), &folded))
        return expr_constant(f, type, folded, a->loc);
    struct expr *expr = expr_pair(f, EXPR_BINARY, type, a, b);
    expr->op = op;
    expr->loc = loc;
    return expr;
}

struct expr *expr_unary(struct front *f, enum token_kind op, struct expr *a, struct source_loc loc)
{
    if (a->kind == EXPR_CONSTANT) {
        struct value folded = value_of_constant(a);
        fold_unary(op, a->type, &folded);
        return expr_constant(f, a->type, folded, loc);
    }
    struct expr *expr = expr_wrap(f, EXPR_UNARY, a->type, a);
    expr->op = op;
    expr->loc = loc;
    return expr;
}

static struct expr *ending_in(struct front *f, enum expr_kind kind, struct expr *a, struct expr *last)
{
    if (last->kind == EXPR_SWIZZLE)
        last = vector_read_swizzle(f, last);
    struct expr *expr = expr_pair(f, kind, last->type, a, last);
    expr->is_place = last->is_place;
    expr->is_expiring = last->is_expiring;
    return expr;
}

struct expr *expr_comma(struct front *f, struct expr *first, struct expr *second)
{
    return first ? ending_in(f, EXPR_COMMA, first, second) : second;
}

struct expr *expr_bind(struct front *f, struct expr *expr)
{
    if (expr->kind == EXPR_CONSTANT || expr->kind == EXPR_VARIABLE)
        return expr;
    if (type_is_aggregate(expr->type))
        expr = expr_place(f, expr);
    struct expr *bound = expr_wrap(f, EXPR_BOUND, expr->type, expr);
    bound->is_place = expr->is_place;
    bound->is_expiring = expr->is_expiring;
    return bound;
}

struct expr *expr_let(struct front *f, struct expr *bound, struct expr *body)
{
    if (bound->kind != EXPR_BOUND)
        return body;
    struct expr *let = ending_in(f, EXPR_LET, bound->a, body);
    let->bound = bound;
    return let;
}

void aggregate_add(struct front *f, struct expr *aggregate, uint64_t offset, const struct field *field,
                   struct expr *value)
{
    PUSH(f, &aggregate->parts, (struct aggregate_part){offset, 1, field, value});
}

struct expr *expr_string(struct front *f, const char *bytes, size_t length, struct source_loc loc)
{
    const struct type *character = type_qualify(f, type_basic(TYPE_CHAR), QUALIFIER_CONST);
    struct variable *variable =
        variable_new(f, NULL, type_sequence(f, TYPE_ARRAY, character, length + 1), loc);
    variable->storage = STORAGE_GLOBAL;
    variable->is_constant = variable->is_defined = true;
    variable->initial = object_new(f->arena, length + 1);
    variable->initial->variable = variable;
    variable->initial->is_writable = false;
    memcpy(variable->initial->bytes, bytes, length);
    return expr_variable(f, variable, loc);
}

bool expr_is_string(const struct expr *expr)
{
    return expr->kind == EXPR_VARIABLE && !expr->variable->name && expr->variable->initial &&
           expr->type->kind == TYPE_ARRAY;
}

expr_list expr_list_of(struct front *f, struct expr *first, struct expr *second)
{
    expr_list list = {0};
    PUSH(f, &list, first);
    if (second)
        PUSH(f, &list, second);
    return list;
}

struct stmt *stmt_new(struct front *f, enum stmt_kind kind, struct source_loc loc)
{
    struct stmt *stmt = NEW(f, struct stmt);
    stmt->kind = kind;
    stmt->loc = loc;
    return stmt;
}

struct stmt *stmt_expression(struct front *f, struct expr *expr)
{
    struct stmt *stmt = stmt_new(f, STMT_EXPRESSION, expr->loc);
    stmt->value = expr;
    return stmt;
}
