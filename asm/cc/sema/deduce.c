/* Deduces template arguments, and `auto`, by matching a pattern against real types. A mismatch of shape does
 * not by itself reject a call: the substituted function is then checked like any other, which allows
 * conversions. */
#include "asm/cc/sema/sema.h"

struct deduction {
    struct front *f;
    argument_list values;
    uint32_t written;    /* values before this one were given explicitly */
    uint32_t pack_index; /* the element of each pack that is being matched */
    bool is_exact;       /* the pattern may not add qualifiers, nor name a base class */
    const struct template_parameter *conflict;
    struct template_argument conflicting[2];
};

static bool match_type(struct deduction *d, const struct type *pattern, const struct type *actual);

static bool assign(struct deduction *d, const struct template_parameter *parameter,
                   struct template_argument value)
{
    uint32_t index = parameter ? parameter->index : 0;
    if (index >= d->values.count)
        return false;
    struct template_argument *slot = &d->values.items[index];
    if (parameter && parameter->is_pack) {
        slot->kind = ARGUMENT_PACK;
        if (d->pack_index >= slot->pack.count)
            PUSH(d->f, &slot->pack, (struct template_argument){0});
        slot = &slot->pack.items[MIN(d->pack_index, slot->pack.count - 1)];
    }
    if (slot->kind == ARGUMENT_NONE) {
        *slot = value;
    } else if (index >= d->written && !argument_same(slot, &value)) {
        d->conflict = parameter;
        d->conflicting[0] = *slot;
        d->conflicting[1] = value;
        return false;
    }
    return true;
}

bool argument_expands(const struct template_argument *argument)
{
    const struct template_parameter *parameter =
        argument->kind == ARGUMENT_TYPE && argument->type->kind == TYPE_PARAMETER ? argument->type->parameter
                                                                                  : argument->parameter;
    return argument->is_expansion || (parameter && parameter->is_pack);
}

static bool match_argument(struct deduction *d, const struct template_argument *pattern,
                           const struct template_argument *actual)
{
    if (pattern->kind == ARGUMENT_PARAMETER)
        return assign(d, pattern->parameter, *actual);
    if (pattern->kind == ARGUMENT_TYPE && actual->kind == ARGUMENT_TYPE)
        return match_type(d, pattern->type, actual->type);
    return pattern->kind == ARGUMENT_DEPENDENT || argument_same(pattern, actual);
}

/* The pattern may leave out arguments that have defaults. */
static bool match_arguments(struct deduction *d, const argument_list *patterns, const argument_list *actual)
{
    bool was_exact = d->is_exact, matches = true;
    uint32_t pack_index = d->pack_index, next = 0;
    d->is_exact = true;
    LIST_FOR_EACH (pattern, patterns) {
        if (!argument_expands(pattern)) {
            matches &= next < actual->count && !argument_expands(&actual->items[next]) &&
                       match_argument(d, pattern, &actual->items[next]);
            next++;
            continue;
        }
        for (d->pack_index = 0; next < actual->count; d->pack_index++)
            matches &= match_argument(d, pattern, &actual->items[next++]);
    }
    d->is_exact = was_exact;
    d->pack_index = pack_index;
    return matches;
}

static bool match_template_id(struct deduction *d, const struct type *pattern, const struct type *actual)
{
    if (actual->kind == TYPE_TEMPLATE_ID)
        return actual->template == pattern->template &&
               match_arguments(d, &pattern->arguments, &actual->arguments);
    if (actual->kind != TYPE_RECORD)
        return false;
    if (actual->record->template == pattern->template) {
        argument_list flat = arguments_flatten(d->f, &actual->record->arguments);
        return match_arguments(d, &pattern->arguments, &flat);
    }
    if (!d->is_exact && type_complete(d->f, actual, actual->record->loc))
        LIST_FOR_EACH (base, &actual->record->members->used)
            if (match_template_id(d, pattern, (*base)->record->type))
                return true;
    return false;
}

static bool match_count(struct deduction *d, const struct type *pattern, const struct type *actual)
{
    if (!pattern->parameter)
        return pattern->count == actual->count || pattern->count == UNKNOWN_COUNT;
    if (actual->parameter)
        return assign(d, pattern->parameter,
                      (struct template_argument){.kind = ARGUMENT_PARAMETER, .parameter = actual->parameter});
    return actual->count != UNKNOWN_COUNT &&
           assign(d, pattern->parameter,
                  (struct template_argument){
                      .kind = ARGUMENT_VALUE, .type = type_basic(TYPE_ULONG), .value = actual->count});
}

static bool match_parameters(struct deduction *d, const type_list *patterns, const type_list *actual,
                             uint32_t count)
{
    argument_list lists[2] = {0};
    for (unsigned side = 0; side < 2; side++) {
        const type_list *types = side ? actual : patterns;
        for (uint32_t i = 0; i < MIN(types->count, count); i++)
            PUSH(d->f, &lists[side],
                 (struct template_argument){.kind = ARGUMENT_TYPE,
                                            .type = types->items[i],
                                            .is_expansion = types->items[i]->is_expansion});
    }
    return match_arguments(d, &lists[0], &lists[1]);
}

static bool match_type(struct deduction *d, const struct type *pattern, const struct type *actual)
{
    unsigned wanted = pattern->qualifiers & QUALIFIERS_CV, given = actual->qualifiers & QUALIFIERS_CV;
    if (!pattern->is_dependent)
        return type_same(pattern, actual);
    if (pattern->kind == TYPE_DEPENDENT)
        return true;
    if (d->is_exact && (wanted & ~given))
        return false;
    if (pattern->kind == TYPE_PARAMETER || pattern->kind == TYPE_AUTO) {
        struct type *type = type_copy(d->f, type_with_qualifiers(d->f, actual, given & ~wanted));
        type->is_expansion = false;
        return assign(d, pattern->parameter, (struct template_argument){.kind = ARGUMENT_TYPE, .type = type});
    }
    if (pattern->kind == TYPE_TEMPLATE_ID)
        return match_template_id(d, pattern, actual);
    if (pattern->kind != actual->kind)
        return false;
    bool matches = match_type(d, pattern->base, actual->base);
    if (pattern->kind == TYPE_FUNCTION)
        return match_parameters(d, &pattern->parameters, &actual->parameters, UINT32_MAX) && matches;
    return (pattern->kind != TYPE_ARRAY && pattern->kind != TYPE_VECTOR)
               ? matches
               : match_count(d, pattern, actual) && matches;
}

/* As when the value is passed to a parameter of the pattern's type. */
static bool match_value(struct deduction *d, const struct type *pattern, struct expr *value)
{
    struct front *f = d->f;
    const struct type *actual = value->type;
    if (value->kind == EXPR_OVERLOADS) {
        const struct function *function = select_overload(f, value, NULL);
        if (!function)
            return true;
        actual = value->op == TOKEN_AND ? type_pointer(f, function->type) : function->type;
    }
    if (value->kind == EXPR_BRACES) {
        const struct type *array = type_referred(pattern);
        if (array->kind != TYPE_ARRAY || !value->operands.count)
            return true;
        actual = type_sequence(f, TYPE_ARRAY, type_decay(f, value->operands.items[0]->type),
                               value->operands.count);
    }
    if (!type_is_reference(pattern))
        return match_type(d, type_unqualified(f, pattern), type_decay(f, actual));
    const struct type *target = pattern->base;
    bool is_forwarding = pattern->kind == TYPE_RVALUE_REFERENCE && !target->qualifiers &&
                         (target->kind == TYPE_PARAMETER || target->kind == TYPE_AUTO);
    if (is_forwarding && value->is_place && !value->is_expiring)
        actual = type_reference(f, actual, TYPE_REFERENCE);
    return match_type(d, target, actual);
}

static bool start(struct deduction *d, const struct template_head *head, const argument_list *written)
{
    d->written = written ? MIN(written->count, head->parameters.count) : 0;
    d->f->muted = (struct problem){.message = "it has fewer template parameters"};
    return template_arrange(d->f, head, written, &d->values);
}

static struct function *finish(struct deduction *d, const struct function *pattern, struct source_loc loc)
{
    struct front *f = d->f;
    if (!d->conflict)
        return template_function_instance(f, pattern->template, &d->values, loc);
    const char *name = d->conflict->name ? d->conflict->name->text : "a parameter";
    f->muted.message =
        d->conflicting[0].kind == ARGUMENT_TYPE && d->conflicting[1].kind == ARGUMENT_TYPE
            ? arena_format(f->arena, "'%s' would be both '%s' and '%s'", name,
                           type_name(f, d->conflicting[0].type), type_name(f, d->conflicting[1].type))
            : arena_format(f->arena, "'%s' would have two values", name);
    return NULL;
}

struct function *deduce_from_call(struct front *f, struct function *pattern,
                                  const struct overloads *overloads, struct expr *const *arguments,
                                  uint32_t count, struct source_loc loc)
{
    struct deduction d = {.f = f};
    if (!start(&d, pattern->template->head, &overloads->arguments))
        return NULL;
    uint32_t next = 0;
    LIST_FOR_EACH (parameter, &pattern->type->parameters) {
        uint32_t end = (*parameter)->is_expansion ? count : MIN(next + 1, count);
        for (d.pack_index = 0; next < end; d.pack_index++, next++)
            if ((*parameter)->is_dependent)
                match_value(&d, *parameter, arguments[next]);
    }
    return finish(&d, pattern, loc);
}

struct function *deduce_from_type(struct front *f, struct function *pattern, const argument_list *written,
                                  const struct type *type, struct source_loc loc)
{
    struct deduction d = {.f = f};
    if (!start(&d, pattern->template->head, written))
        return NULL;
    bool deduces_result = pattern->type->base->kind == TYPE_AUTO;
    if (type && !deduces_result)
        match_type(&d, pattern->type->base, type->base);
    if (type)
        match_parameters(&d, &pattern->type->parameters, &type->parameters, UINT32_MAX);
    struct function *function = finish(&d, pattern, loc);
    if (!function || !type ||
        (type_same_parameters(function->type, type) &&
         (deduces_result || type_same(function->type->base, type->base))))
        return function;
    f->muted.message = "its type is different";
    return NULL;
}

bool deduce_from_arguments(struct front *f, const struct template_head *head, const argument_list *actual,
                           argument_list *deduced)
{
    struct deduction d = {.f = f};
    start(&d, head, NULL);
    bool matches = match_arguments(&d, &head->pattern, actual);
    *deduced = d.values;
    return matches;
}

static const struct type *replace_auto(struct front *f, const struct type *type, const struct type *deduced)
{
    if (type->kind == TYPE_AUTO)
        return type_qualify(f, deduced, type->qualifiers);
    const struct type *base = replace_auto(f, type->base, deduced);
    if (type_is_reference(type))
        return type_reference(f, base, type->kind);
    struct type *copy = type_copy(f, type);
    copy->base = base;
    copy->is_dependent = false;
    return copy;
}

const struct type *deduce_auto(struct front *f, const struct type *declared, struct expr *value)
{
    if (value->kind == EXPR_BRACES && value->operands.count == 1)
        value = value->operands.items[0];
    struct template_argument deduced = {0};
    struct deduction d = {.f = f, .values = {&deduced, 1, 1}};
    value = settle_expr(f, value);
    if (!match_value(&d, declared, value) || deduced.kind != ARGUMENT_TYPE)
        fail_at(f, value->loc, "cannot deduce '%s' from a value of type '%s'", type_name(f, declared),
                type_name(f, value->type));
    return replace_auto(f, declared, deduced.type);
}

const struct type *type_of_expression(struct front *f, struct expr *expr)
{
    expr = settle_expr(f, expr);
    if (expr->declared_type)
        return expr->declared_type;
    return !expr->is_place
               ? expr->type
               : type_reference(f, expr->type, expr->is_expiring ? TYPE_RVALUE_REFERENCE : TYPE_REFERENCE);
}

static type_list ordering_types(struct front *f, const struct function *function)
{
    type_list types = {0};
    LIST_FOR_EACH (parameter, &function->type->parameters) {
        struct type *type = type_copy(f, type_unqualified(f, type_referred(*parameter)));
        type->is_expansion = (*parameter)->is_expansion;
        PUSH(f, &types, type);
    }
    return types;
}

bool function_at_least_as_specialised(struct front *f, const struct function *a, const struct function *b,
                                      uint32_t count)
{
    struct deduction d = {.f = f};
    start(&d, b->template->head, NULL);
    type_list a_types = ordering_types(f, a), b_types = ordering_types(f, b);
    if (!match_parameters(&d, &b_types, &a_types, count))
        return false;
    /* Otherwise equal, `T &` beats `T &&`, `const T &` beats `T &`, and no pack beats an empty one. */
    for (uint32_t i = 0; i < MIN(count, MIN(a_types.count, b_types.count)); i++) {
        const struct type *x = a->type->parameters.items[i], *y = b->type->parameters.items[i];
        if (type_is_reference(x) && type_is_reference(y) &&
            a_types.items[i]->kind == b_types.items[i]->kind &&
            (x->kind > y->kind || (y->base->qualifiers & ~x->base->qualifiers & QUALIFIERS_CV)))
            return false;
    }
    return !(a_types.count > count && LIST_LAST(&a_types)->is_expansion && b_types.count == count &&
             !(count && LIST_LAST(&b_types)->is_expansion));
}
