/* The operators, other than assignment. */
#include "asm/cc/sema/sema.h"

void fail_operands(struct front *f, enum token_kind op, const struct expr *a, const struct expr *b,
                   struct source_loc loc)
{
    if (!b)
        fail_at(f, loc, "invalid operand of type '%s' for '%s'", type_name(f, a->type),
                token_kind_spelling(op));
    bool wants_remainder = op == TOKEN_PERCENT && type_is_arithmetic(a->type) && type_is_arithmetic(b->type);
    bool is_index = (a->kind == EXPR_VARIABLE && a->variable->attributes.special_register) ||
                    (b->kind == EXPR_VARIABLE && b->variable->attributes.special_register);
    fail_at(f, loc, "invalid operands of types '%s' and '%s' for '%s'%s", type_name(f, a->type),
            type_name(f, b->type), token_kind_spelling(op),
            wants_remainder ? "; use fmod()"
            : is_index      ? "; did you mean its member '.x'?"
                            : "");
}

static struct expr *address_operator(struct front *f, struct expr *a, struct source_loc loc)
{
    if (a->kind == EXPR_OVERLOADS) {
        a->op = TOKEN_AND;
        return a;
    }
    if (!a->is_place || a->is_expiring)
        fail_at(f, loc, "cannot take the address of a temporary of type '%s'", type_name(f, a->type));
    return expr_address(f, a);
}

static bool is_overloadable(const struct expr *expr)
{
    return expr->type->kind == TYPE_RECORD || expr->type->kind == TYPE_ENUM;
}

static struct expr *overloaded(struct front *f, const char *spelling, struct expr *a, struct expr *b,
                               struct source_loc loc)
{
    if (!is_overloadable(a) && !(b && is_overloadable(b)))
        return NULL;
    expr_list operands = expr_list_of(f, a, b);
    return call_operator(f, spelling, &operands, loc);
}

struct expr *unary_operator(struct front *f, enum token_kind op, struct expr *a, struct source_loc loc)
{
    struct expr *call = overloaded(f, token_kind_spelling(op), a, NULL, loc);
    if (call)
        return call;
    if (op == TOKEN_AND)
        return address_operator(f, a, loc);
    if (a->type->kind == TYPE_VECTOR && op != TOKEN_STAR)
        return vector_unary(f, op, a, loc);
    if (op == TOKEN_NOT)
        return expr_unary(f, op, to_condition(f, a), loc);
    a = scalar_operand(f, a, NULL);
    if (op == TOKEN_STAR) {
        if (a->type->kind != TYPE_POINTER || a->type->base->kind == TYPE_VOID)
            fail_at(f, loc, "cannot dereference a value of type '%s'", type_name(f, a->type));
        return expr_dereference(f, a);
    }
    if (op == TOKEN_PLUS && a->type->kind == TYPE_POINTER)
        return a;
    if (op == TOKEN_TILDE ? !type_is_integer(a->type) : !type_is_arithmetic(a->type))
        fail_operands(f, op, a, NULL, loc);
    a = expr_convert(f, a, type_promote(a->type));
    return op == TOKEN_PLUS ? a : expr_unary(f, op, a, loc);
}

static struct expr *element(struct front *f, struct expr *pointer, struct expr *index, struct source_loc loc)
{
    if (pointer->type->base->kind != TYPE_VOID)
        type_require_complete(f, pointer->type->base, loc);
    struct expr *sum =
        expr_pair(f, EXPR_ELEMENT, pointer->type, pointer, expr_convert(f, index, type_promote(index->type)));
    sum->loc = loc;
    return sum;
}

/* The type that two pointers, or a pointer and null, meet in; NULL if there is none. */
static const struct type *common_pointer(struct front *f, struct expr *a, struct expr *b)
{
    if (is_null_constant(a) || is_null_constant(b)) {
        const struct type *other = is_null_constant(a) && b->type->kind >= TYPE_NULLPTR ? b->type : a->type;
        bool fits = other->kind == TYPE_POINTER ||
                    (other->kind == TYPE_NULLPTR && is_null_constant(a) && is_null_constant(b));
        return fits ? other : NULL;
    }
    if (a->type->kind != TYPE_POINTER || b->type->kind != TYPE_POINTER)
        return NULL;
    unsigned qualifiers = (a->type->base->qualifiers | b->type->base->qualifiers) & QUALIFIERS_CV;
    const struct type *like_a = type_pointer(f, type_qualify(f, a->type->base, qualifiers));
    const struct type *like_b = type_pointer(f, type_qualify(f, b->type->base, qualifiers));
    enum rank to_a = standard_conversion(f, b, like_a).rank, to_b = standard_conversion(f, a, like_b).rank;
    return MIN(to_a, to_b) == RANK_NONE ? NULL : to_a <= to_b ? like_a : like_b;
}

static struct expr *to_pointer(struct front *f, struct expr *value, const struct type *type)
{
    return is_null_constant(value) ? expr_integer(f, type, 0, value->loc)
                                   : convert_implicitly(f, value, type, false);
}

static struct expr *pointer_operator(struct front *f, enum token_kind op, struct expr *a, struct expr *b,
                                     struct source_loc loc)
{
    const struct type *difference = type_basic(TYPE_LONG), *common = common_pointer(f, a, b);
    if (operator_compares(op) && common)
        return expr_binary(f, op, to_pointer(f, a, common), to_pointer(f, b, common), loc);
    if (op == TOKEN_PLUS && type_is_integer(a->type) && b->type->kind == TYPE_POINTER)
        return element(f, b, a, loc);
    if (a->type->kind != TYPE_POINTER || (op != TOKEN_PLUS && op != TOKEN_MINUS))
        fail_operands(f, op, a, b, loc);
    if (type_is_integer(b->type))
        return element(f, a,
                       op == TOKEN_PLUS ? b : expr_unary(f, TOKEN_MINUS, expr_convert(f, b, difference), loc),
                       loc);
    if (op == TOKEN_PLUS || b->type->kind != TYPE_POINTER ||
        !type_same_unqualified(a->type->base, b->type->base))
        fail_operands(f, op, a, b, loc);
    if (a->type->base->kind != TYPE_VOID)
        type_require_complete(f, a->type->base, loc);
    struct expr *bytes =
        expr_binary(f, TOKEN_MINUS, expr_convert(f, a, difference), expr_convert(f, b, difference), loc);
    uint64_t size = type_size(a->type->base);
    if (is_power_of_two(size))
        return expr_binary(f, TOKEN_SHIFT_RIGHT, bytes,
                           expr_integer(f, type_basic(TYPE_INT), lowest_bit(size), loc), loc);
    return expr_binary(f, TOKEN_SLASH, bytes, expr_integer(f, difference, size, loc), loc);
}

static struct expr *logical_operator(struct front *f, enum token_kind op, struct expr *a, struct expr *b,
                                     struct source_loc loc)
{
    a = to_condition(f, a);
    b = to_condition(f, b);
    if (a->kind == EXPR_CONSTANT)
        return a->integer == (op == TOKEN_OR_OR) ? a : b;
    struct expr *expr = expr_pair(f, op == TOKEN_OR_OR ? EXPR_OR : EXPR_AND, a->type, a, b);
    expr->loc = loc;
    return expr;
}

/* OpenCL takes the count modulo the width. */
static struct expr *shift(struct front *f, enum token_kind op, struct expr *a, struct expr *b,
                          struct source_loc loc)
{
    a = expr_convert(f, a, type_promote(a->type));
    b = expr_convert(f, b, type_promote(b->type));
    if (f->is_opencl && !f->context.scope->is_builtin)
        b = expr_binary(f, TOKEN_AND, b, expr_integer(f, b->type, 8 * type_size(a->type) - 1, loc), loc);
    return expr_binary(f, op, a, b, loc);
}

struct expr *builtin_binary_operator(struct front *f, enum token_kind op, struct expr *left,
                                     struct expr *right, struct source_loc loc)
{
    if (op == TOKEN_COMMA)
        return expr_comma(f, discard_value(f, left), settle_expr(f, right));
    if (left->type->kind == TYPE_VECTOR || right->type->kind == TYPE_VECTOR)
        return vector_binary(f, op, left, right, loc);
    if (op == TOKEN_AND_AND || op == TOKEN_OR_OR)
        return logical_operator(f, op, left, right, loc);
    struct expr *a = scalar_operand(f, left, right->type), *b = scalar_operand(f, right, left->type);
    if (a->type->kind == TYPE_POINTER || b->type->kind == TYPE_POINTER || a->type->kind == TYPE_NULLPTR)
        return pointer_operator(f, op, a, b, loc);
    if (operator_compares(op) && a->type->kind == TYPE_ENUM && type_same(a->type, b->type))
        return expr_binary(f, op, expr_convert(f, a, type_promote(a->type)),
                           expr_convert(f, b, type_promote(b->type)), loc);

    bool takes_floating = operator_compares(op) || op == TOKEN_PLUS || op == TOKEN_MINUS ||
                          op == TOKEN_STAR || op == TOKEN_SLASH;
    if (takes_floating ? !type_is_arithmetic(a->type) || !type_is_arithmetic(b->type)
                       : !type_is_integer(a->type) || !type_is_integer(b->type))
        fail_operands(f, op, left, right, loc);
    if (op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT)
        return shift(f, op, a, b, loc);
    const struct type *type = type_common(a->type, b->type);
    if ((op == TOKEN_LESS || op == TOKEN_GREATER_EQUAL) && type_is_integer(type) && !type_is_signed(type) &&
        a->kind == EXPR_BINARY && a->op == TOKEN_MINUS && right->kind == EXPR_CONSTANT && !b->integer)
        report_warning(
            f, loc, "this difference is unsigned, so it is never below 0; convert its operands to int first");
    return expr_binary(f, op, expr_convert(f, a, type), expr_convert(f, b, type), loc);
}

struct expr *binary_operator(struct front *f, enum token_kind op, struct expr *a, struct expr *b,
                             struct source_loc loc)
{
    struct expr *call = overloaded(f, token_kind_spelling(op), a, b, loc);
    return call ? call : builtin_binary_operator(f, op, a, b, loc);
}

struct expr *subscript_operator(struct front *f, struct expr *a, struct expr *index, struct source_loc loc)
{
    struct expr *call = a->type->kind == TYPE_RECORD ? overloaded(f, "[]", a, index, loc) : NULL;
    if (call)
        return call;
    if (a->type->kind == TYPE_VECTOR)
        a = expr_address(f, expr_item(f, a, 0));
    const struct type *written = a->type;
    a = scalar_operand(f, a, NULL);
    index = scalar_operand(f, index, NULL);
    if (index->type->kind == TYPE_POINTER && type_is_integer(a->type))
        return expr_dereference(f, element(f, index, a, loc));
    if (a->type->kind != TYPE_POINTER || a->type->base->kind == TYPE_VOID)
        fail_at(f, loc, "a value of type '%s' cannot be indexed%s", type_name(f, written),
                a->kind == EXPR_LOAD && a->a->kind == EXPR_DEREFERENCE
                    ? "; index a flat array as a[row * width + column]"
                    : "");
    if (!type_is_integer(index->type))
        fail_at(f, index->loc, "an index must be an integer, but this has type '%s'",
                type_name(f, index->type));
    return expr_dereference(f, element(f, a, index, loc));
}

static const struct type *common_class(struct front *f, struct expr *yes, struct expr *no)
{
    bool no_fits =
        yes->type->kind == TYPE_RECORD && implicit_conversion(f, no, yes->type, true).rank != RANK_NONE;
    bool yes_fits =
        no->type->kind == TYPE_RECORD && implicit_conversion(f, yes, no->type, true).rank != RANK_NONE;
    return no_fits ? yes->type : yes_fits ? no->type : NULL;
}

/* Converts both arms to the type of the result, as values. False if there is none. */
static bool unify_arms(struct front *f, struct expr **yes, struct expr **no)
{
    const struct type *type = common_class(f, *yes, *no);
    if (!type) {
        *yes = scalar_operand(f, *yes, (*no)->type);
        *no = scalar_operand(f, *no, (*yes)->type);
        const struct type *a = (*yes)->type, *b = (*no)->type;
        if (type_same(a, b))
            return true;
        if (a->kind == TYPE_VECTOR || b->kind == TYPE_VECTOR)
            type = a->kind == TYPE_VECTOR ? a : b;
        else
            type = type_is_arithmetic(a) && type_is_arithmetic(b) ? type_common(a, b)
                                                                  : common_pointer(f, *yes, *no);
    }
    if (type) {
        *yes = initialise_from(f, type, *yes);
        *no = initialise_from(f, type, *no);
    }
    return type != NULL;
}

struct expr *conditional_operator(struct front *f, struct expr *test, struct expr *yes, struct expr *no,
                                  struct source_loc loc)
{
    yes = settle_expr(f, yes);
    no = settle_expr(f, no);
    if (test->type->kind == TYPE_VECTOR)
        return vector_select(f, test, yes, no, loc);
    test = to_condition(f, test);
    bool is_place = yes->is_place && no->is_place && !yes->is_expiring && !no->is_expiring &&
                    type_same_unqualified(yes->type, no->type) && !expr_bit_field(yes) && !expr_bit_field(no);
    if (!is_place && !unify_arms(f, &yes, &no))
        fail_at(f, loc, "the arms of '?:' have the incompatible types '%s' and '%s'", type_name(f, yes->type),
                type_name(f, no->type));
    if (test->kind == EXPR_CONSTANT)
        return test->integer ? yes : no;
    struct expr *expr = expr_pair(
        f, EXPR_CONDITIONAL, type_qualify(f, yes->type, no->type->qualifiers & QUALIFIERS_CV), test, yes);
    expr->c = no;
    expr->loc = loc;
    expr->is_place = is_place;
    return expr;
}
