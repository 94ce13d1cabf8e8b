/* Initialisation: references, constructors, copies, defaults. */
#include "asm/cc/sema/sema.h"

/* Arrays of classes with their own copy operations are copied by code for each element. */
enum { COPIED_ELEMENTS_LIMIT = 4096 };

static struct expr *bind_reference(struct front *f, const struct type *type, struct expr *expr)
{
    const struct type *target = type->base;
    if (target->kind == TYPE_FUNCTION)
        return convert_implicitly(f, expr, type_pointer(f, target), false);
    if (expr->kind == EXPR_BRACES && expr->operands.count == 1 &&
        type_distance(f, expr->operands.items[0]->type, target, expr->loc) >= 0)
        expr = expr->operands.items[0];
    if (reference_binds_directly(f, expr, type)) {
        struct expr *place = expr_place(f, expr);
        return expr_address(f,
                            target->kind == TYPE_RECORD ? convert_to_base(f, place, target->record) : place);
    }
    struct conversion conversion = implicit_conversion(f, expr, type, true);
    if (conversion.function && conversion.function->role == ROLE_CONVERSION)
        return bind_reference(f, type,
                              call_function(f, conversion.function, expr, &(expr_list){0}, expr->loc));
    if (conversion.rank == RANK_NONE && expr->kind != EXPR_BRACES)
        fail_at(f, expr->loc, "a reference of type '%s' cannot bind to %s of type '%s'", type_name(f, type),
                expr->is_place && !expr->is_expiring ? "an object" : "a temporary",
                type_name(f, settle_expr(f, expr)->type));
    return expr_address(f, expr_place(f, initialise_from(f, target, expr)));
}

static bool copies_trivially(const struct type *type)
{
    const struct record *record = type_innermost_record(type);
    return !record || !(record->has_copy_constructor || record->copies_by_member);
}

struct expr *copy_by_member(struct front *f, const struct type *type, struct expr *source)
{
    type = type_unqualified(f, type);
    source = expr_place(f, source);
    if (type->kind == TYPE_RECORD)
        source = convert_to_base(f, source, type->record);
    if (type->kind == TYPE_RECORD ? !type->record->copies_by_member : copies_trivially(type))
        return expr_wrap(f, EXPR_LOAD, type, source);
    struct expr *bound = expr_bind(f, source), *copy = expr_new(f, EXPR_AGGREGATE, type, source->loc);
    if (type->kind == TYPE_ARRAY && type->count > COPIED_ELEMENTS_LIMIT)
        fail_unsupported(f, source->loc, "copying so many objects with copy constructors");
    uint64_t count = type->kind == TYPE_ARRAY ? type->count : type->record->fields.count;
    for (uint64_t i = 0; i < count; i++) {
        const struct field *field = type->kind == TYPE_RECORD ? type->record->fields.items[i] : NULL;
        struct expr *part = field ? expr_field(f, bound, field) : expr_item(f, bound, i);
        struct expr *value = type_is_reference(part->type)    ? expr_wrap(f, EXPR_LOAD, part->type, part)
                             : part->type->kind == TYPE_ARRAY ? copy_by_member(f, part->type, part)
                                                              : initialise_from(f, part->type, part);
        aggregate_add(f, copy, part->offset, field, value);
    }
    return expr_let(f, bound, copy);
}

/* A constructor from `using Base::Base` builds the base; the rest gets its defaults. */
static struct expr *call_inherited_constructor(struct front *f, struct record *record,
                                               struct function *constructor, const expr_list *arguments,
                                               struct source_loc loc)
{
    struct expr *whole = expr_new(f, EXPR_AGGREGATE, record->type, loc);
    LIST_FOR_EACH (each, &record->fields) {
        const struct field *field = *each;
        bool is_built =
            field->is_base && record_base_distance(field->type->record, constructor->owner, NULL) >= 0;
        struct expr *value = is_built ? call_constructor(f, field->type, constructor, arguments, loc)
                             : field->initialiser ? initialise_one_member(f, record, *each, loc)
                                                  : initialise_by_default(f, field->type, loc);
        if (value)
            aggregate_add(f, whole, field->initialiser ? 0 : field->offset, NULL, value);
    }
    return whole;
}

struct expr *call_constructor(struct front *f, const struct type *type, struct function *constructor,
                              const expr_list *arguments, struct source_loc loc)
{
    if (constructor->owner != type->record)
        return call_inherited_constructor(f, type->record, constructor, arguments, loc);
    return call_function(f, constructor, NULL, arguments, loc);
}

static struct expr *construct(struct front *f, const struct type *type, const expr_list *arguments,
                              bool is_direct, struct source_loc loc)
{
    type_require_complete(f, type, loc);
    struct record *record = type->record;
    struct expr *only = arguments->count == 1 ? arguments->items[0] : NULL;
    int distance = only ? type_distance(f, only->type, type, loc) : -1;
    if (distance == 0 && !only->is_place)
        return only;
    if (distance >= 0 && !record->has_copy_constructor)
        return copy_by_member(f, type, only);

    struct overloads constructors = {.name = record->name, .functions = record->constructors};
    struct call_site call = {.overloads = &constructors,
                             .arguments = arguments,
                             .loc = loc,
                             .excludes_explicit = !is_direct,
                             .excludes_user_conversions = only && !is_direct && distance < 0};
    struct function *constructor = resolve_overloads(f, &call);
    if (constructor)
        return call_constructor(f, type, constructor, arguments, loc);
    if (distance >= 0 &&
        !call.is_ambiguous) /* only a move constructor was written, and the copy is defaulted */
        return copy_by_member(f, type, only);
    struct conversion conversion =
        only && !call.is_ambiguous ? user_conversion(f, only, type, is_direct) : (struct conversion){0};
    if (conversion.function)
        return apply_user_conversion(f, only, type, conversion.function);
    if (only && only->kind == EXPR_BRACES && is_direct)
        return initialise_from(f, type, only);
    if (only && !call.is_ambiguous && (!is_direct || !record->has_constructors))
        fail_conversion(f, only, type);
    if (!record->has_constructors)
        fail_at(f, loc, "'%s' has no constructor; initialise it with braces", type_name(f, type));
    fail_overloads(f, &call);
}

static struct expr *initialise_from_list(struct front *f, const struct type *type, struct expr *braces)
{
    const expr_list *items = &braces->operands;
    struct expr *only =
        items->count == 1 && items->items[0]->kind != EXPR_DESIGNATED ? items->items[0] : NULL;
    if (only && type->kind == TYPE_ARRAY && initialise_from_string(f, type, only))
        return initialise_from_string(f, type, only);
    if (only && type->kind != TYPE_ARRAY &&
        (!type_is_aggregate(type) || type_distance(f, only->type, type, only->loc) >= 0))
        return type->kind == TYPE_ENUM ? cast_value(f, CAST_STATIC, type, only, only->loc)
                                       : initialise_from(f, type, only);
    if (type->kind != TYPE_ARRAY)
        type_require_complete(f, type, braces->loc);
    if (type->kind == TYPE_RECORD && type->record->has_constructors)
        return items->count ? construct(f, type, items, true, braces->loc)
                            : initialise_to_zero(f, type, braces->loc);
    if (type_is_aggregate(type))
        return initialise_aggregate(f, type, braces);
    if (items->count)
        fail_at(f, LIST_LAST(items)->loc, "too many initialisers for '%s'", type_name(f, type));
    return initialise_to_zero(f, type, braces->loc);
}

struct expr *initialise_from(struct front *f, const struct type *type, struct expr *expr)
{
    check_limits(f, expr->loc);
    if (type_is_reference(type))
        return bind_reference(f, type, expr);
    type = type_unqualified(f, type);
    if (expr->kind == EXPR_BRACES)
        return initialise_from_list(f, type, expr);
    if (type->kind == TYPE_RECORD)
        return construct(f, type, &(expr_list){&expr, 1, 1}, false, expr->loc);
    if (type->kind != TYPE_ARRAY)
        return convert_implicitly(f, expr, type, false);
    struct expr *string = initialise_from_string(f, type, expr);
    if (!string && (expr->is_place || !type_same_unqualified(expr->type, type)))
        fail_at(f, expr->loc, "an array must be initialised with a braced list");
    return string ? string : expr;
}

struct expr *initialise_directly(struct front *f, const struct type *type, const expr_list *arguments,
                                 struct source_loc loc)
{
    if (!arguments->count)
        return initialise_to_zero(f, type, loc);
    struct expr *first = arguments->items[0];
    if (type->kind == TYPE_RECORD && (arguments->count > 1 || first->kind != EXPR_BRACES))
        return construct(f, type_unqualified(f, type), arguments, true, loc);
    if (arguments->count > 1)
        fail_at(f, arguments->items[1]->loc, "too many initialisers for '%s'", type_name(f, type));
    if (first->type->kind == TYPE_RECORD && type_is_scalar(type))
        return convert_implicitly(f, first, type_unqualified(f, type), true);
    return initialise_from(f, type, first);
}

static struct function *new_implicit_constructor(struct front *f, struct record *record,
                                                 const struct field *only_field)
{
    struct function *constructor = NEW(f, struct function);
    *constructor = (struct function){
        .name = record->name ? record->name : names_get(f->names, "constructor"),
        .loc = record->loc,
        .type = type_derive(f, TYPE_FUNCTION, type_basic(TYPE_VOID)),
        .home = record->members,
        .scope = scope_new(f, SCOPE_BLOCK, record->members),
        .owner = record,
        .role = ROLE_CONSTRUCTOR,
        .only_field = only_field,
        .attributes.always_inline = true,
        .is_builtin = record->members->is_builtin,
        .is_constexpr = true,
        .is_defaulted = true,
    };
    return constructor;
}

/* The initialiser may use the other members, so it runs as a constructor does, with the object as `this`. */
struct expr *initialise_one_member(struct front *f, struct record *record, struct field *field,
                                   struct source_loc loc)
{
    if (!field->initialising_function)
        field->initialising_function = new_implicit_constructor(f, record, field);
    return call_function(f, field->initialising_function, NULL, &(expr_list){0}, loc);
}

/* NULL if the class's default constructor is the implicit one. */
static struct function *written_default_constructor(struct front *f, const struct record *record,
                                                    struct source_loc loc)
{
    if (!record->has_constructors)
        return NULL;
    struct overloads constructors = {.name = record->name, .functions = record->constructors};
    struct call_site call = {.overloads = &constructors, .arguments = &(expr_list){0}, .loc = loc};
    struct function *constructor = resolve_overloads(f, &call);
    if (!constructor && !record->inherits_constructors)
        fail_overloads(f, &call);
    return constructor && !constructor->is_defaulted ? constructor : NULL;
}

static struct expr *repeated(struct front *f, const struct type *array, struct expr *element)
{
    struct expr *whole = expr_new(f, EXPR_AGGREGATE, array, element->loc);
    PUSH(f, &whole->parts, (struct aggregate_part){.repeat = array->count, .value = element});
    return whole;
}

struct expr *initialise_by_default(struct front *f, const struct type *type, struct source_loc loc)
{
    struct record *record = type_innermost_record(type);
    if (!record || !record->needs_construction || !type_size(type))
        return NULL;
    if (type->kind == TYPE_ARRAY)
        return repeated(f, type, initialise_by_default(f, type->base, loc));
    struct function *constructor = written_default_constructor(f, record, loc);
    if (!constructor && !record->implicit_constructor)
        record->implicit_constructor = new_implicit_constructor(f, record, NULL);
    return call_constructor(f, type, constructor ? constructor : record->implicit_constructor,
                            &(expr_list){0}, loc);
}

struct expr *initialise_to_zero(struct front *f, const struct type *type, struct source_loc loc)
{
    type = type_unqualified(f, type);
    if (type_is_reference(type))
        fail_at(f, loc, "a reference must be initialised");
    type_require_complete(f, type, loc);
    if (!type_is_aggregate(type))
        return expr_integer(f, type, 0, loc);
    struct expr *zeros = expr_new(f, EXPR_AGGREGATE, type, loc),
                *construction = initialise_by_default(f, type, loc);
    if (construction && written_default_constructor(f, type_innermost_record(type), loc))
        return construction;
    zeros->zeroes_first = true;
    if (construction)
        aggregate_add(f, zeros, 0, NULL, construction);
    return zeros;
}
