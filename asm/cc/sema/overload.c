/* Overload resolution. */
#include "asm/cc/sema/sema.h"

enum { SHOWN_CANDIDATES = 6 };

struct candidate {
    struct function *function;
    struct conversion *conversions; /* of the object, then of each argument */
    uint32_t argument_count;
};

bool function_runs_on_device(const struct function *function)
{
    return function->is_device || function->is_kernel || function->is_builtin || function->is_constexpr ||
           function->is_defaulted;
}

static bool count_fits(const struct function *function, uint32_t count)
{
    uint32_t required = 0;
    bool is_open = function->type->is_variadic;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        if (function->type->parameters.items[i]->is_expansion)
            is_open = true;
        else if (!function->parameters.items[i]->default_argument)
            required++;
    }
    return count >= required && (is_open || count <= function->parameters.count);
}

static struct conversion object_conversion(const struct function *function, const struct expr *object)
{
    if (!object || !function->owner || function->role == ROLE_CONSTRUCTOR)
        return (struct conversion){.rank = RANK_EXACT};
    bool is_lvalue = object->is_place && !object->is_expiring,
         wants_rvalue = function->self_reference == TYPE_RVALUE_REFERENCE;
    bool wants_lvalue =
        function->self_reference == TYPE_REFERENCE && function->self_qualifiers != QUALIFIER_CONST;
    if ((object->type->qualifiers & QUALIFIERS_CV & ~function->self_qualifiers) ||
        (is_lvalue ? wants_rvalue : wants_lvalue))
        return (struct conversion){.rank = RANK_NONE};
    return (struct conversion){.rank = RANK_EXACT,
                               .binding = 1 + 4 * !wants_rvalue + count_bits(function->self_qualifiers)};
}

/* With `reason`, it also says why the function does not fit. */
static bool assess(struct front *f, const struct call_site *call, struct candidate *candidate,
                   const char **reason)
{
    struct function *function = candidate->function;
    bool takes_object = call->is_operator && function->owner;
    struct expr *object = takes_object ? call->arguments->items[0] : call->object;
    struct expr *const *arguments = takes_object ? call->arguments->items + 1 : call->arguments->items;
    uint32_t count = candidate->argument_count = call->arguments->count - takes_object;
    const char *ignored, **why = reason ? reason : &ignored;

    *why = "it takes another number of arguments";
    if (!count_fits(function, count))
        return false;
    *why = function->is_explicit ? "it is explicit" : "it is not a template";
    if ((function->is_explicit && call->excludes_explicit) ||
        (call->overloads->has_arguments && !function->template))
        return false;
    if (function->template &&
        !(function = deduce_from_call(f, function, call->overloads, arguments, count, call->loc))) {
        *why = f->muted.message;
        return false;
    }
    *why = "it takes another number of arguments";
    if (!count_fits(candidate->function = function, count))
        return false;

    struct conversion *conversions = candidate->conversions =
        ARENA_ARRAY(f->arena, struct conversion, call->arguments->count + 1);
    *why = "it is not a const member function";
    if ((takes_object || !call->is_operator) &&
        (*conversions++ = object_conversion(function, object)).rank == RANK_NONE)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const struct type *wanted =
            i < function->parameters.count ? function->type->parameters.items[i] : NULL;
        conversions[i] = wanted
                             ? implicit_conversion(f, arguments[i], wanted, !call->excludes_user_conversions)
                             : (struct conversion){.rank = RANK_ELLIPSIS};
        if (conversions[i].rank != RANK_NONE)
            continue;
        if (reason)
            *reason = arena_format(f->arena, "argument %u cannot be converted from '%s' to '%s'", i + 1,
                                   type_name(f, arguments[i]->type), type_name(f, wanted));
        return false;
    }
    *why = NULL;
    return true;
}

static bool is_better(struct front *f, const struct call_site *call, const struct candidate *a,
                      const struct candidate *b)
{
    bool has_better = false;
    for (uint32_t i = 0; i < call->arguments->count + !call->is_operator; i++) {
        int order = conversion_compare(a->conversions[i], b->conversions[i]);
        if (order > 0)
            return false;
        has_better |= order < 0;
    }
    const struct function *x = a->function, *y = b->function;
    if (has_better || !x->instance_of != !y->instance_of)
        return has_better || !x->instance_of;
    if (x->instance_of && a->argument_count == b->argument_count) {
        const struct function *x_pattern = x->instance_of->pattern, *y_pattern = y->instance_of->pattern;
        bool x_fits_y = function_at_least_as_specialised(f, x_pattern, y_pattern, a->argument_count);
        if (x_fits_y != function_at_least_as_specialised(f, y_pattern, x_pattern, a->argument_count))
            return x_fits_y;
    }
    if (x->owner && y->owner && x->owner != y->owner)
        return record_base_distance(x->owner, y->owner, NULL) > 0;
    return !x->is_builtin && y->is_builtin;
}

static struct function *resolve_among(struct front *f, struct call_site *call, bool on_device)
{
    LIST(struct candidate) viable = {0};
    f->steps += call->overloads->functions.count;
    LIST_FOR_EACH (function, &call->overloads->functions) {
        struct candidate candidate = {.function = *function};
        if (function_runs_on_device(*function) == on_device &&
            !(call->excludes_elementwise && (*function)->attributes.is_elementwise) &&
            assess(f, call, &candidate, NULL))
            PUSH(f, &viable, candidate);
    }
    const struct candidate *best = viable.items;
    LIST_FOR_EACH (candidate, &viable)
        if (candidate != best && is_better(f, call, candidate, best))
            best = candidate;
    LIST_FOR_EACH (candidate, &viable)
        call->is_ambiguous |= candidate != best && !is_better(f, call, best, candidate);
    return best && !call->is_ambiguous ? best->function : NULL;
}

/* A host function is chosen only if nothing else fits, for the sake of the error message. */
struct function *resolve_overloads(struct front *f, struct call_site *call)
{
    call->is_ambiguous = false;
    struct function *function = resolve_among(f, call, true);
    return function || call->is_ambiguous ? function : resolve_among(f, call, false);
}

void fail_overloads(struct front *f, const struct call_site *call)
{
    const struct overloads *overloads = call->overloads;
    report_error(f, call->loc,
                 call->is_ambiguous ? "the call of '%s' with (%s) is ambiguous"
                                    : "no matching function for a call of '%s' with (%s)",
                 overloads->name ? overloads->name->text : "a constructor",
                 argument_types(f, call->arguments));
    unsigned shown = 0;
    for (uint32_t i = 0; i < overloads->functions.count && shown < SHOWN_CANDIDATES && !f->context.is_quiet;
         i++) {
        struct function *function = overloads->functions.items[i];
        const char *reason;
        if (assess(f, call, &(struct candidate){.function = function}, &reason) != call->is_ambiguous)
            continue;
        shown++;
        report_note(f, function->is_builtin ? NO_LOC : function->loc,
                    reason ? "'%s' does not fit: %s" : "'%s' is a candidate%.0s",
                    function_signature(f, function), reason ? reason : "");
    }
    front_abandon(f);
}

struct function *select_overload(struct front *f, const struct expr *expr, const struct type *type)
{
    const struct overloads *overloads = expr->overloads;
    struct function *chosen = NULL;
    unsigned count = 0;
    LIST_FOR_EACH (each, &overloads->functions) {
        struct function *function = *each;
        if (function->template)
            function = deduce_from_type(f, function, &overloads->arguments, type, expr->loc);
        else if (overloads->has_arguments || (type && !type_same(function->type, type)))
            continue;
        if (function && (!count++ || (chosen->instance_of && !function->instance_of)))
            chosen = function;
    }
    return count == 1 || type ? chosen : NULL;
}
