/* Assignment, compound assignment, increment and decrement. The right side is evaluated first, as in C++17.
 */
#include "asm/cc/sema/sema.h"

enum { ASSIGNED_ELEMENTS_LIMIT = 4096 };

static const uint8_t compound_operators[TOKEN_KIND_COUNT] = {
    [TOKEN_PLUS_ASSIGN] = TOKEN_PLUS,
    [TOKEN_MINUS_ASSIGN] = TOKEN_MINUS,
    [TOKEN_STAR_ASSIGN] = TOKEN_STAR,
    [TOKEN_SLASH_ASSIGN] = TOKEN_SLASH,
    [TOKEN_PERCENT_ASSIGN] = TOKEN_PERCENT,
    [TOKEN_AND_ASSIGN] = TOKEN_AND,
    [TOKEN_OR_ASSIGN] = TOKEN_OR,
    [TOKEN_XOR_ASSIGN] = TOKEN_XOR,
    [TOKEN_SHIFT_LEFT_ASSIGN] = TOKEN_SHIFT_LEFT,
    [TOKEN_SHIFT_RIGHT_ASSIGN] = TOKEN_SHIFT_RIGHT,
};

bool operator_assigns(enum token_kind op)
{
    return op == TOKEN_ASSIGN || compound_operators[op];
}

/* The variable that a place is part of, or NULL. */
static const struct variable *enclosing_variable(const struct expr *place)
{
    for (;;) {
        if (place->kind == EXPR_MEMBER)
            place = place->a;
        else if (place->kind == EXPR_DEREFERENCE && place->a->kind == EXPR_ELEMENT &&
                 place->a->a->kind == EXPR_ADDRESS)
            place = place->a->a->a;
        else
            return place->kind == EXPR_VARIABLE ? place->variable : NULL;
    }
}

void check_assignable(struct front *f, const struct expr *place, struct source_loc loc)
{
    if (place->kind == EXPR_SWIZZLE) {
        for (unsigned i = 0; i < place->type->count; i++)
            if (memchr(place->lanes, place->lanes[i], i))
                fail_at(f, loc, "cannot assign to a vector component twice");
        place = place->a;
    }
    if (!place->is_place || (place->is_expiring && place->type->kind != TYPE_RECORD))
        fail_at(f, loc, "the expression is not assignable");
    if (place->type->kind == TYPE_ARRAY || place->type->kind == TYPE_FUNCTION)
        fail_at(f, loc, "cannot assign to a whole '%s'", type_name(f, place->type));
    const struct variable *variable = enclosing_variable(place);
    if ((variable && variable->storage == STORAGE_CONSTANT) || (place->type->qualifiers & QUALIFIER_CONSTANT))
        fail_at(f, loc, "constant memory is read-only in a kernel; only the host can write it");
    if (variable && variable->name && (place->type->qualifiers & QUALIFIER_CONST))
        fail_at(f, loc, "cannot assign to '%s', which is const", variable->name->text);
    if (place->type->qualifiers & QUALIFIER_CONST)
        fail_at(f, loc, "cannot assign to a read-only value of type '%s'", type_name(f, place->type));
}

static struct expr *store(struct front *f, struct expr *place, struct expr *value, struct source_loc loc)
{
    if (place->kind == EXPR_SWIZZLE)
        return vector_assign_swizzle(f, place, value);
    struct expr *assignment = expr_pair(f, EXPR_ASSIGN, place->type, place, value);
    assignment->loc = loc;
    assignment->is_place = true;
    return assignment;
}

/* The implicit assignment of a class, or of an array within one. */
static struct expr *assign_by_member(struct front *f, struct expr *place, struct expr *source,
                                     struct source_loc loc)
{
    const struct type *type = place->type;
    const struct record *record = type_innermost_record(type);
    if (!record || !(record->assigns_by_member || (type->kind == TYPE_ARRAY && record->has_copy_assignment)))
        return store(f, place, expr_wrap(f, EXPR_LOAD, type_unqualified(f, type), source), loc);
    uint64_t count = type->kind == TYPE_ARRAY ? type->count : record->fields.count;
    if (count > ASSIGNED_ELEMENTS_LIMIT)
        fail_unsupported(f, loc, "assigning so many objects with their own operator=");
    struct expr *from = expr_bind(f, source), *to = expr_bind(f, place), *steps = NULL;
    for (uint64_t i = 0; i < count; i++) {
        struct expr *to_part =
            type->kind == TYPE_ARRAY ? expr_item(f, to, i) : expr_field(f, to, record->fields.items[i]);
        struct expr *from_part =
            type->kind == TYPE_ARRAY ? expr_item(f, from, i) : expr_field(f, from, record->fields.items[i]);
        to_part->is_expiring = false;
        steps = expr_comma(f, steps,
                           to_part->type->kind == TYPE_ARRAY
                               ? assign_by_member(f, to_part, from_part, loc)
                               : assignment_operator(f, TOKEN_ASSIGN, to_part, from_part, loc));
    }
    return expr_let(f, from, expr_let(f, to, expr_comma(f, steps, to)));
}

static struct expr *assign_class(struct front *f, struct expr *a, struct expr *b, struct source_loc loc)
{
    type_require_complete(f, a->type, loc);
    const struct record *record = a->type->record;
    bool is_copy = type_distance(f, b->type, a->type, loc) >= 0;
    if (record->has_copy_assignment ||
        (!is_copy && scope_own(record->members, names_get(f->names, "operator=")))) {
        expr_list operands = expr_list_of(f, a, b);
        struct expr *call = call_operator(f, "=", &operands, loc);
        if (call)
            return call;
    }
    a = expr_place(f, a);
    check_assignable(f, a, loc);
    struct expr *source = is_copy ? b : initialise_from(f, a->type, b);
    return assign_by_member(f, a, convert_to_base(f, expr_place(f, source), record), loc);
}

/* A stand-in for a place that is both read and written. `bound` is for expr_let(). */
static struct expr *share_place(struct front *f, struct expr *place, struct expr **bound)
{
    if (place->kind != EXPR_SWIZZLE)
        return *bound = expr_bind(f, place);
    struct expr *swizzle = expr_copy(f, place);
    swizzle->a = *bound = expr_bind(f, place->a);
    return swizzle;
}

static struct expr *updated(struct front *f, enum token_kind op, struct expr *old, struct expr *operand,
                            struct source_loc loc)
{
    struct expr *value = builtin_binary_operator(f, op, old, operand, loc);
    return initialise_from(f, old->type, value);
}

struct expr *assignment_operator(struct front *f, enum token_kind op, struct expr *a, struct expr *b,
                                 struct source_loc loc)
{
    if (op == TOKEN_ASSIGN && a->type->kind == TYPE_RECORD)
        return assign_class(f, a, b, loc);
    if (op != TOKEN_ASSIGN) {
        struct expr *operands[] = {a, b};
        struct expr *call = call_operator(f, token_kind_spelling(op), &(expr_list){operands, 2, 2}, loc);
        if (call)
            return call;
        if (a->type->kind == TYPE_RECORD)
            fail_operands(f, op, a, b, loc);
    }
    check_assignable(f, settle_expr(f, a), loc);
    if (op == TOKEN_ASSIGN)
        return store(f, a, initialise_from(f, a->type, b), loc);
    struct expr *bound, *operand = expr_bind(f, scalar_operand(f, b, a->type)),
                        *place = share_place(f, a, &bound);
    struct expr *assignment = store(f, place, updated(f, compound_operators[op], place, operand, loc), loc);
    return expr_let(f, operand, expr_let(f, bound, assignment));
}

struct expr *increment_operator(struct front *f, enum token_kind op, struct expr *a, bool is_postfix,
                                struct source_loc loc)
{
    struct expr *one = expr_integer(f, type_basic(TYPE_INT), 1, loc), *operands[] = {a, one};
    struct expr *call =
        call_operator(f, token_kind_spelling(op), &(expr_list){operands, 1 + is_postfix, 2}, loc);
    if (call)
        return call;
    if (a->type->kind == TYPE_RECORD)
        fail_operands(f, op, a, NULL, loc);
    check_assignable(f, settle_expr(f, a), loc);
    struct expr *bound, *place = share_place(f, a, &bound);
    struct expr *old = is_postfix ? expr_bind(f, to_rvalue(f, place)) : place;
    struct expr *assignment =
        store(f, place, updated(f, op == TOKEN_INCREMENT ? TOKEN_PLUS : TOKEN_MINUS, old, one, loc), loc);
    return expr_let(f, bound,
                    is_postfix ? expr_let(f, old, expr_comma(f, assignment, to_rvalue(f, old))) : assignment);
}
