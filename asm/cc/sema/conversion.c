/* Ranks implicit conversions for overload resolution. Nothing here builds one. */
#include "asm/cc/sema/sema.h"

enum { COST_VOID_POINTER = 100, COST_TO_BOOL = 200, COST_SPLAT = 300, COSTS_PER_RANK = 1000 };

static const struct conversion no_conversion = {.rank = RANK_NONE};

static struct conversion ranked(enum rank rank, unsigned cost)
{
    return (struct conversion){.rank = rank, .cost = cost};
}

int conversion_compare(struct conversion a, struct conversion b)
{
    if (a.rank != b.rank)
        return (int)a.rank - (int)b.rank;
    if (a.function != b.function)
        return 0;
    if (a.cost != b.cost)
        return (int)a.cost - (int)b.cost;
    return a.binding && b.binding ? (int)a.binding - (int)b.binding : 0;
}

bool is_null_constant(const struct expr *expr)
{
    return expr->type->kind == TYPE_NULLPTR ||
           (expr->kind == EXPR_CONSTANT && !expr->integer && expr->type->kind >= TYPE_INT &&
            expr->type->kind <= TYPE_ULLONG);
}

int type_distance(struct front *f, const struct type *from, const struct type *to, struct source_loc loc)
{
    if (type_same_unqualified(from, to))
        return 0;
    if (from->kind != TYPE_RECORD || to->kind != TYPE_RECORD)
        return -1;
    type_complete(f, from, loc);
    return record_base_distance(from->record, to->record, NULL);
}

/* Whether a `from` may be reached through a pointer or reference to `to`. No address space means any. */
static bool qualifiers_fit(const struct type *from, const struct type *to)
{
    unsigned from_space = from->qualifiers & QUALIFIERS_SPACE, to_space = to->qualifiers & QUALIFIERS_SPACE;
    unsigned allowed = to->qualifiers | (to_space == QUALIFIER_CONSTANT ? QUALIFIER_CONST : 0);
    return !(from->qualifiers & ~allowed & QUALIFIERS_CV) &&
           (!from_space || !to_space || from_space == to_space);
}

static unsigned qualifier_cost(const struct type *from, const struct type *to)
{
    return count_bits((from->qualifiers ^ to->qualifiers) & ~QUALIFIER_RESTRICT);
}

/* As from `int **` to `const int *const *`. */
static bool adds_inner_qualifiers(const struct type *from, const struct type *to)
{
    if (from->kind != TYPE_POINTER || to->kind != TYPE_POINTER || !(to->qualifiers & QUALIFIER_CONST))
        return false;
    return qualifiers_fit(from->base, to->base) &&
           (type_same_unqualified(from->base, to->base) || adds_inner_qualifiers(from->base, to->base));
}

static struct conversion pointer_conversion(struct front *f, const struct expr *expr, const struct type *from,
                                            const struct type *to)
{
    if (qualifiers_fit(from, to)) {
        unsigned cost = qualifier_cost(from, to);
        int distance = adds_inner_qualifiers(from, to) ? 0 : type_distance(f, from, to, expr->loc);
        if (distance >= 0)
            return ranked(distance ? RANK_CONVERSION : RANK_EXACT, 4 * (unsigned)distance + cost);
        if (to->kind == TYPE_VOID && from->kind != TYPE_FUNCTION)
            return ranked(RANK_CONVERSION, COST_VOID_POINTER + cost);
    }
    if (expr_is_string(expr) && to->kind == TYPE_CHAR)
        return ranked(RANK_LAX, 0);
    /* C lets any two pointers to one address space convert, with a warning. */
    unsigned from_space = from->qualifiers & QUALIFIERS_SPACE, to_space = to->qualifiers & QUALIFIERS_SPACE;
    if (!f->is_opencl || (from_space && to_space && from_space != to_space))
        return no_conversion;
    return from->kind == TYPE_VOID || type_size(from) == type_size(to) || !f->context.scope->is_builtin
               ? ranked(RANK_LAX, !type_same_unqualified(from, to))
               : no_conversion;
}

static struct conversion arithmetic_conversion(const struct type *from, const struct type *to)
{
    if (from->kind == TYPE_ENUM && type_underlying(from)->kind == to->kind)
        return ranked(RANK_PROMOTION, 0);
    bool is_promotion =
        from->kind == TYPE_FLOAT ? to->kind == TYPE_DOUBLE : type_promote(from)->kind == to->kind;
    return ranked(is_promotion ? RANK_PROMOTION : RANK_CONVERSION, is_promotion);
}

struct conversion standard_conversion(struct front *f, struct expr *expr, const struct type *to)
{
    if (expr->kind == EXPR_OVERLOADS) {
        bool wants_function = to->kind == TYPE_POINTER && to->base->kind == TYPE_FUNCTION;
        return wants_function && select_overload(f, expr, to->base) ? ranked(RANK_EXACT, 0) : no_conversion;
    }
    const struct type *from = expr->type;
    if (from->kind == TYPE_ARRAY || from->kind == TYPE_FUNCTION)
        from = type_decay(f, from);
    if (type_same_unqualified(from, to))
        return from->kind == TYPE_VOID ? no_conversion : ranked(RANK_EXACT, 0);
    switch (to->kind) {
    case TYPE_RECORD: {
        int distance = type_distance(f, from, to, expr->loc);
        return distance > 0 ? ranked(RANK_CONVERSION, 4 * (unsigned)distance) : no_conversion;
    }
    case TYPE_POINTER:
        if (is_null_constant(expr))
            return ranked(RANK_CONVERSION, 0);
        return from->kind == TYPE_POINTER ? pointer_conversion(f, expr, from->base, to->base) : no_conversion;
    case TYPE_VECTOR:
        return type_is_arithmetic(from)
                   ? ranked(RANK_CONVERSION, COST_SPLAT + !type_same_unqualified(from, to->base))
                   : no_conversion;
    case TYPE_ENUM:
        return f->is_opencl && type_is_arithmetic(from) ? ranked(RANK_LAX, 0) : no_conversion;
    case TYPE_BOOL:
        if (from->kind == TYPE_POINTER || from->kind == TYPE_NULLPTR)
            return ranked(RANK_CONVERSION, COST_TO_BOOL);
        /* fall through */
    default:
        return type_is_arithmetic(from) && type_is_arithmetic(to) ? arithmetic_conversion(from, to)
                                                                  : no_conversion;
    }
}

void collect_conversions(struct front *f, const struct record *record, function_list *functions)
{
    LIST_FOR_EACH (function, &record->conversions)
        PUSH(f, functions, *function);
    LIST_FOR_EACH (base, &record->members->used)
        collect_conversions(f, (*base)->record, functions);
}

static struct conversion by_conversion_function(struct front *f, struct expr *expr, const struct type *to,
                                                bool allows_explicit)
{
    function_list functions = {0};
    collect_conversions(f, expr->type->record, &functions);
    struct conversion best = no_conversion;
    LIST_FOR_EACH (each, &functions) {
        struct function *function = *each;
        if ((function->is_explicit && !allows_explicit) ||
            (expr->type->qualifiers & ~function->self_qualifiers & QUALIFIERS_CV))
            continue;
        if (function->template) {
            struct type *wanted = type_derive(f, TYPE_FUNCTION, type_unqualified(f, type_referred(to)));
            if (!(function = deduce_from_type(f, function, NULL, wanted, expr->loc)))
                continue;
        }
        if (function->type->base->is_dependent)
            function_define(f, function);
        struct expr *result =
            expr_follow_reference(f, expr_new(f, EXPR_CALL, function->type->base, expr->loc));
        struct conversion second = implicit_conversion(f, result, to, false);
        if (second.rank == RANK_NONE || (function->is_explicit && second.rank != RANK_EXACT))
            continue;
        /* Among equally good ones, a floating result loses least. */
        unsigned cost = 4 * (second.rank * COSTS_PER_RANK + second.cost) +
                        2 * !type_is_floating(result->type) +
                        (function->self_qualifiers != (expr->type->qualifiers & QUALIFIERS_CV));
        if (best.rank == RANK_NONE || cost < best.cost)
            best = (struct conversion){RANK_USER, cost, second.binding, function};
    }
    return best;
}

static struct conversion by_constructor(struct front *f, const expr_list *arguments, const struct type *to,
                                        struct call_site call)
{
    call.overloads = &(struct overloads){.name = to->record->name, .functions = to->record->constructors};
    call.arguments = arguments;
    struct function *constructor = resolve_overloads(f, &call);
    return constructor ? (struct conversion){.rank = RANK_USER, .function = constructor} : no_conversion;
}

struct conversion user_conversion(struct front *f, struct expr *expr, const struct type *to,
                                  bool allows_explicit)
{
    check_limits(f, expr->loc);
    const struct function *lambda = closure_function(f, expr->type);
    if (lambda && to->kind == TYPE_POINTER && type_same(lambda->type, to->base))
        return ranked(RANK_USER, 0);
    struct conversion conversion = no_conversion;
    if (to->kind == TYPE_RECORD && type_complete(f, to, expr->loc))
        conversion = by_constructor(f, &(expr_list){&expr, 1, 1}, to,
                                    (struct call_site){.loc = expr->loc,
                                                       .excludes_explicit = !allows_explicit,
                                                       .excludes_user_conversions = true});
    if (conversion.rank == RANK_NONE && expr->type->kind == TYPE_RECORD &&
        type_complete(f, expr->type, expr->loc))
        conversion = by_conversion_function(f, expr, to, allows_explicit);
    return conversion;
}

struct aggregate_trial {
    const struct type *type;
    struct expr *braces;
};

static void try_aggregate(struct front *f, void *data)
{
    const struct aggregate_trial *trial = data;
    initialise_aggregate(f, trial->type, trial->braces);
}

static struct conversion list_conversion(struct front *f, struct expr *braces, const struct type *to,
                                         bool allows_user)
{
    const expr_list *items = &braces->operands;
    if (!type_is_aggregate(to)) {
        if (items->count > 1)
            return no_conversion;
        return items->count ? implicit_conversion(f, items->items[0], to, allows_user)
                            : ranked(RANK_EXACT, 0);
    }
    if (to->kind != TYPE_RECORD)
        return front_attempt(f, ATTEMPT_QUIET, try_aggregate, &(struct aggregate_trial){to, braces})
                   ? ranked(RANK_EXACT, 0)
                   : no_conversion;
    if (!allows_user || !type_complete(f, to, braces->loc))
        return no_conversion;
    if (!items->count || (items->count == 1 && type_distance(f, items->items[0]->type, to, braces->loc) >= 0))
        return ranked(RANK_USER, 0);
    if (to->record->has_constructors)
        return by_constructor(
            f, items, to,
            (struct call_site){.loc = braces->loc, .excludes_user_conversions = items->count == 1});
    return front_attempt(f, ATTEMPT_QUIET, try_aggregate, &(struct aggregate_trial){to, braces})
               ? ranked(RANK_USER, 0)
               : no_conversion;
}

static bool binds_temporaries(const struct type *reference)
{
    return reference->kind == TYPE_RVALUE_REFERENCE ||
           (reference->base->qualifiers & QUALIFIERS_CV) == QUALIFIER_CONST;
}

bool reference_binds_directly(struct front *f, const struct expr *expr, const struct type *reference)
{
    if (type_distance(f, expr->type, reference->base, expr->loc) < 0 ||
        !qualifiers_fit(expr->type, reference->base))
        return false;
    if (expr_bit_field(expr) || expr->kind >= EXPR_OVERLOADS)
        return false;
    bool is_lvalue = expr->is_place && !expr->is_expiring;
    return is_lvalue ? reference->kind == TYPE_REFERENCE || expr->type->kind == TYPE_FUNCTION
                     : binds_temporaries(reference);
}

static struct conversion reference_conversion(struct front *f, struct expr *expr, const struct type *to,
                                              bool allows_user)
{
    const struct type *target = to->base;
    if (expr->kind == EXPR_OVERLOADS && target->kind == TYPE_FUNCTION)
        return select_overload(f, expr, target) ? ranked(RANK_EXACT, 0) : no_conversion;
    int distance = type_distance(f, expr->type, target, expr->loc);
    struct conversion conversion = no_conversion;
    if (reference_binds_directly(f, expr, to))
        conversion = ranked(distance ? RANK_CONVERSION : RANK_EXACT, 4 * (unsigned)distance);
    else if (distance >= 0 && !expr_bit_field(expr) && expr->kind < EXPR_OVERLOADS)
        return no_conversion;
    else if (binds_temporaries(to))
        conversion = implicit_conversion(f, expr, target, allows_user);
    else if (allows_user && expr->type->kind == TYPE_RECORD)
        return user_conversion(f, expr, to, false);
    conversion.binding =
        1 + 4 * (to->kind == TYPE_REFERENCE) + count_bits(target->qualifiers & QUALIFIERS_CV);
    return conversion;
}

struct conversion implicit_conversion(struct front *f, struct expr *expr, const struct type *to,
                                      bool allows_user)
{
    if (type_is_reference(to))
        return reference_conversion(f, expr, to, allows_user);
    if (expr->kind == EXPR_BRACES)
        return list_conversion(f, expr, to, allows_user);
    struct conversion conversion = standard_conversion(f, expr, to);
    if (conversion.rank == RANK_NONE && allows_user &&
        (to->kind == TYPE_RECORD || expr->type->kind == TYPE_RECORD))
        return user_conversion(f, expr, to, false);
    return conversion;
}
