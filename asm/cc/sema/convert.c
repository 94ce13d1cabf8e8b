/* Builds conversions: from places to values, implicit ones, and casts. */
#include "asm/cc/sema/sema.h"

static struct expr *use_overload(struct front *f, struct expr *expr, const struct type *type)
{
    const struct overloads *overloads = expr->overloads;
    if (!overloads->functions.count)
        fail_undeclared(f, NULL, overloads->name, expr->loc, false);
    struct function *function = select_overload(f, expr, type);
    if (!function)
        fail_at(f, expr->loc, "cannot tell which function '%s' means here; did you mean to call it?",
                overloads->name->text);
    if (function->owner)
        fail_at(f, expr->loc, "the member function '%s' must be called", overloads->name->text);
    function_use(f, function, expr->loc);
    struct expr *place = expr_function(f, function, expr->loc);
    return expr->op == TOKEN_AND ? expr_address(f, place) : place;
}

struct expr *settle_expr(struct front *f, struct expr *expr)
{
    if (expr->kind == EXPR_BRACES || expr->kind == EXPR_DESIGNATED)
        fail_at(f, expr->loc, "a braced list is not a value here");
    return expr->kind == EXPR_OVERLOADS ? use_overload(f, expr, NULL) : expr;
}

/* The constant that a place is known to hold, or NULL. */
static struct expr *known_value(struct front *f, const struct expr *place, const struct type *type)
{
    if (place->kind != EXPR_VARIABLE || !variable_is_number(place->variable))
        return NULL;
    return expr_constant(f, type, object_read(place->variable->initial, 0, type), place->loc);
}

/* Reading moves inside these forms, so that nothing is stored and loaded again, and no address is chosen at
 * run time. */
static struct expr *read_within(struct front *f, const struct expr *place, const struct type *type)
{
    if (place->kind < EXPR_ASSIGN || place->kind > EXPR_LET || expr_bit_field(place) || !type_is_scalar(type))
        return NULL;
    struct expr *value = expr_copy(f, place);
    value->is_place = value->is_expiring = false;
    value->type = type;
    if (place->kind != EXPR_ASSIGN)
        value->b = to_rvalue(f, place->b);
    if (place->kind == EXPR_CONDITIONAL)
        value->c = to_rvalue(f, place->c);
    return value;
}

struct expr *to_rvalue(struct front *f, struct expr *expr)
{
    check_limits(f, expr->loc);
    expr = settle_expr(f, expr);
    if (expr->kind == EXPR_SWIZZLE)
        return vector_read_swizzle(f, expr);
    if (expr->type->kind == TYPE_ARRAY || expr->type->kind == TYPE_FUNCTION)
        return expr_wrap(f, EXPR_ADDRESS, type_decay(f, expr->type), expr_place(f, expr));
    if (!expr->is_place)
        return expr;
    const struct type *type = type_unqualified(f, expr->type);
    if (type->kind == TYPE_RECORD)
        return initialise_from(f, type, expr);
    type_require_complete(f, type, expr->loc);
    struct expr *value = known_value(f, expr, type);
    if (!value)
        value = read_within(f, expr, type);
    return value ? value : expr_wrap(f, EXPR_LOAD, type, expr);
}

struct expr *discard_value(struct front *f, struct expr *expr)
{
    expr = settle_expr(f, expr);
    bool is_volatile_read = expr->kind < EXPR_TEMPORARY && (expr->type->qualifiers & QUALIFIER_VOLATILE) &&
                            type_is_scalar(expr->type);
    if (is_volatile_read || expr->kind == EXPR_SWIZZLE)
        return to_rvalue(f, expr);
    return type_is_aggregate(expr->type) ? expr_place(f, expr) : expr;
}

struct expr *to_condition(struct front *f, struct expr *expr)
{
    expr = settle_expr(f, expr);
    if (expr->type->kind == TYPE_VECTOR)
        fail_at(f, expr->loc, "a vector is not a condition; use any() or all()");
    return convert_implicitly(f, expr, type_basic(TYPE_BOOL), true);
}

struct expr *scalar_operand(struct front *f, struct expr *expr, const struct type *preferred)
{
    expr = settle_expr(f, expr);
    const struct field *bit_field = expr_bit_field(expr);
    if (bit_field && bit_field->bit_width < 32 && type_is_integer(expr->type))
        return expr_convert(f, to_rvalue(f, expr), type_basic(TYPE_INT));
    if (expr->type->kind != TYPE_RECORD)
        return to_rvalue(f, expr);
    if (closure_function(f, expr->type))
        return convert_implicitly(f, expr, type_pointer(f, closure_function(f, expr->type)->type), false);
    type_require_complete(f, expr->type, expr->loc);
    function_list functions = {0};
    collect_conversions(f, expr->type->record, &functions);
    const struct type *best = NULL;
    LIST_FOR_EACH (function, &functions) {
        const struct type *type = type_referred((*function)->type->base);
        bool is_usable = !(*function)->is_explicit && type_is_scalar(type);
        if (is_usable && (!best || (type_is_floating(type) && !type_is_floating(best))))
            best = type;
        if (is_usable && preferred && type_is_floating(type) && type_same_unqualified(type, preferred))
            best = type;
    }
    return best ? convert_implicitly(f, expr, best, false) : expr;
}

struct expr *convert_to_base(struct front *f, struct expr *object, const struct record *base)
{
    uint64_t offset = 0;
    if (object->type->record == base)
        return object;
    if (record_base_distance(object->type->record, base, &offset) < 0)
        fail_at(f, object->loc, "'%s' is not derived from '%s'", type_name(f, object->type),
                type_name(f, base->type));
    return expr_part(f, object, base->type, offset);
}

/* Moves a pointer between a class and its base. Null stays null. */
static struct expr *convert_pointer(struct front *f, struct expr *pointer, const struct type *to)
{
    const struct type *from = pointer->type;
    uint64_t up = 0, down = 0;
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER && from->base->kind == TYPE_RECORD &&
        to->base->kind == TYPE_RECORD) {
        type_complete(f, from->base, pointer->loc);
        type_complete(f, to->base, pointer->loc);
        record_base_distance(from->base->record, to->base->record, &up);
        record_base_distance(to->base->record, from->base->record, &down);
    }
    if (up == down)
        return expr_convert(f, pointer, to);
    struct expr *bound = expr_bind(f, pointer);
    struct expr *moved = expr_address(f, expr_part(f, expr_dereference(f, bound), to->base, up - down));
    struct expr *null = expr_integer(f, to, 0, pointer->loc);
    return expr_let(f, bound, conditional_operator(f, bound, expr_convert(f, moved, to), null, pointer->loc));
}

void fail_conversion(struct front *f, struct expr *expr, const struct type *to)
{
    const struct type *from = settle_expr(f, expr)->type;
    const char *hint = "";
    if (to->kind == TYPE_POINTER && expr->is_place && type_same_unqualified(from, to->base))
        hint = "; take the address with &";
    else if (from->kind == TYPE_POINTER && type_same_unqualified(from->base, to))
        hint = "; dereference it with * or an index";
    else if (from->kind == TYPE_VECTOR && to->kind == TYPE_VECTOR && from->count == to->count)
        hint = arena_format(f->arena, "; use convert_%s()", type_plain_name(f, type_unqualified(f, to)));
    fail_at(f, expr->loc, "cannot convert '%s' to '%s'%s", type_name(f, from), type_name(f, to), hint);
}

struct expr *apply_user_conversion(struct front *f, struct expr *expr, const struct type *to,
                                   struct function *function)
{
    if (function->role == ROLE_CONSTRUCTOR)
        return call_constructor(f, to, function, &(expr_list){&expr, 1, 1}, expr->loc);
    return initialise_from(f, to, call_function(f, function, expr, &(expr_list){0}, expr->loc));
}

struct expr *convert_implicitly(struct front *f, struct expr *expr, const struct type *to,
                                bool allows_explicit)
{
    if (expr->kind == EXPR_OVERLOADS && to->kind == TYPE_POINTER && to->base->kind == TYPE_FUNCTION)
        expr = use_overload(f, expr, to->base);
    expr = settle_expr(f, expr);
    struct function *lambda = closure_function(f, expr->type);
    if (lambda)
        return expr_comma(f, discard_value(f, expr),
                          convert_implicitly(f, expr_function(f, lambda, expr->loc), to, false));
    struct conversion conversion = expr->type->kind == TYPE_RECORD
                                       ? user_conversion(f, expr, to, allows_explicit)
                                       : standard_conversion(f, expr, to);
    if (conversion.rank == RANK_NONE)
        fail_conversion(f, expr, to);
    if (conversion.function)
        return apply_user_conversion(f, expr, to, conversion.function);
    struct expr *value = to_rvalue(f, expr);
    if (conversion.rank == RANK_LAX && conversion.cost && value->type->base->kind != TYPE_VOID &&
        to->base->kind != TYPE_VOID)
        report_warning(f, expr->loc, "converting '%s' to the incompatible pointer type '%s'",
                       type_name(f, value->type), type_name(f, to));
    if (to->kind == TYPE_VECTOR)
        return value->type->kind == TYPE_VECTOR ? value : vector_splat(f, to, value);
    return convert_pointer(f, value, to);
}

static struct expr *cast_to_reference(struct front *f, enum cast_style style, const struct type *to,
                                      struct expr *expr)
{
    const struct type *target = to->base;
    bool is_related = type_distance(f, expr->type, target, expr->loc) >= 0 ||
                      type_distance(f, target, expr->type, expr->loc) >= 0;
    bool may_convert = style != CAST_REINTERPRET && implicit_conversion(f, expr, to, true).rank != RANK_NONE;
    struct expr *pointer;
    if (may_convert && (!is_related || !expr->is_place)) {
        pointer = initialise_from(f, to, expr);
    } else if (!is_related && (style == CAST_STATIC || !expr->is_place)) {
        fail_conversion(f, expr, to);
    } else {
        uint64_t up = 0, down = 0;
        if (is_related && style != CAST_REINTERPRET && target->kind == TYPE_RECORD) {
            record_base_distance(expr->type->record, target->record, &up);
            record_base_distance(target->record, expr->type->record, &down);
        }
        pointer = expr_address(f, up == down ? expr_place(f, expr) : expr_part(f, expr, target, up - down));
    }
    struct expr *place = expr_dereference(f, expr_convert(f, pointer, type_pointer(f, target)));
    place->is_expiring = to->kind == TYPE_RVALUE_REFERENCE;
    return place;
}

static bool scalar_cast_is_allowed(enum cast_style style, const struct type *from, const struct type *to)
{
    bool from_pointer = from->kind == TYPE_POINTER || from->kind == TYPE_NULLPTR;
    if (!type_is_scalar(from) || !type_is_scalar(to))
        return false;
    if (from_pointer == (to->kind == TYPE_POINTER))
        return from_pointer || style != CAST_REINTERPRET || type_same_unqualified(from, to);
    return !type_is_floating(from) && !type_is_floating(to);
}

struct expr *cast_value(struct front *f, enum cast_style style, const struct type *to, struct expr *expr,
                        struct source_loc loc)
{
    if (expr->kind == EXPR_OVERLOADS && to->kind == TYPE_POINTER && to->base->kind == TYPE_FUNCTION &&
        select_overload(f, expr, to->base))
        return convert_implicitly(f, expr, to, true);
    expr = settle_expr(f, expr);
    if (to->kind == TYPE_VOID)
        return expr_wrap(f, EXPR_CONVERT, type_basic(TYPE_VOID), discard_value(f, expr));
    if (type_is_reference(to))
        return cast_to_reference(f, style, to, expr);
    if (to->kind == TYPE_RECORD || to->kind == TYPE_VECTOR)
        return initialise_directly(f, to, &(expr_list){&expr, 1, 1}, loc);
    if (expr->type->kind == TYPE_RECORD && user_conversion(f, expr, to, true).rank != RANK_NONE)
        return convert_implicitly(f, expr, to, true);
    struct expr *value = scalar_operand(f, expr, NULL);
    if (!scalar_cast_is_allowed(style, value->type, to))
        fail_at(f, loc, "cannot cast '%s' to '%s'", type_name(f, value->type), type_name(f, to));
    return style == CAST_REINTERPRET ? expr_convert(f, value, to) : convert_pointer(f, value, to);
}

struct expr *bit_cast(struct front *f, const struct type *to, struct expr *expr, struct source_loc loc)
{
    expr = to_rvalue(f, expr);
    type_require_complete(f, to, loc);
    if (type_size(to) != type_size(expr->type) || expr->type->kind == TYPE_VOID)
        fail_at(f, loc, "cannot reinterpret '%s' as '%s', since their sizes differ", type_name(f, expr->type),
                type_name(f, to));
    to = type_unqualified(f, to);
    if (type_is_scalar(to) && type_is_scalar(expr->type) && to->kind != TYPE_BOOL &&
        expr->type->kind != TYPE_BOOL)
        return expr_wrap(f, EXPR_BIT_CAST, to, expr);
    return expr_wrap(f, EXPR_LOAD, to, expr_part(f, expr, to, 0));
}
