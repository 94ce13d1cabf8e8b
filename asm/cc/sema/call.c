/* Calls. Every operand of a finished call is a scalar: a class travels as the address of a temporary copy. */
#include "asm/cc/sema/replay.h"

void function_use(struct front *f, struct function *function, struct source_loc loc)
{
    const struct function *user = f->context.function;
    if (function->is_deleted)
        fail_at(f, loc, "'%s' is deleted", function_signature(f, function));
    check_availability(f, &function->attributes, function->name, loc);
    if (user && !f->context.is_unevaluated && !function_runs_on_device(function)) {
        report_error(f, loc, "'%s' is a host function, which device code cannot call",
                     function_name(f, function));
        report_note(f, function->loc, "declare it __device__, or __host__ __device__ to call it from both");
        front_abandon(f);
    }
    if (!function->first_use && !f->context.is_unevaluated && function->state == BODY_UNREAD)
        function->first_use = instantiation_new(f, loc, function, NULL);
    if (!function->type->base->is_dependent)
        return;
    if (!function_define(f, function) &&
        (function->state == BODY_BROKEN || (function->body_tokens && function->state == BODY_UNREAD)))
        front_abandon(f);
    if (function->type->base->is_dependent)
        fail_at(f, loc, "'%s' is used before its return type has been deduced", function_name(f, function));
}

static struct expr *pass(struct front *f, const struct type *type, struct expr *argument)
{
    struct expr *value = initialise_from(f, type, argument);
    return type_is_aggregate(type) ? expr_address(f, expr_wrap(f, EXPR_TEMPORARY, value->type, value))
                                   : value;
}

/* The arguments for `...` are promoted and packed like a structure, as vprintf wants them. */
static struct expr *pack_extra_arguments(struct front *f, struct expr *const *arguments, uint32_t count,
                                         struct source_loc loc)
{
    if (!count)
        return expr_integer(f, type_pointer(f, type_basic(TYPE_VOID)), 0, loc);
    struct record *record = record_new(f, NULL, loc, f->globals);
    struct expr *buffer = expr_new(f, EXPR_AGGREGATE, record->type, loc), *bound = NULL;
    LIST(struct expr *) bindings = {0};
    for (uint32_t i = 0; i < count; i++) {
        struct expr *value = to_rvalue(f, arguments[i]);
        bool is_vector = value->type->kind == TYPE_VECTOR;
        PUSH(f, &bindings, bound = expr_bind(f, value));
        for (uint64_t lane = 0; lane < (is_vector ? value->type->count : 1); lane++) {
            struct expr *item = to_rvalue(f, is_vector ? expr_item(f, bound, lane) : bound);
            if (type_is_arithmetic(type_underlying(item->type)))
                item = expr_convert(f, item,
                                    type_is_floating(item->type) ? type_basic(TYPE_DOUBLE)
                                                                 : type_promote(item->type));
            aggregate_add(f, buffer, 0, record_add_field(f, record, NULL, item->type, item->loc), item);
        }
    }
    record->attributes.align = 8;
    record_finish(f, record);
    LIST_FOR_EACH (part, &buffer->parts)
        part->offset = part->field->offset;
    while (bindings.count)
        buffer = expr_let(f, LIST_POP(&bindings), buffer);
    return expr_address(f, expr_place(f, buffer));
}

/* `function` is NULL for a call through a pointer. */
static struct expr *finish_call(struct front *f, struct expr *call, const struct function *function,
                                const expr_list *arguments)
{
    const struct type *type = call->a->type->base;
    uint32_t fixed = type->parameters.count;
    if (!function && (arguments->count < fixed || (arguments->count > fixed && !type->is_variadic)))
        fail_at(f, call->loc, "the function takes %u argument%s, but is given %u", fixed,
                fixed == 1 ? "" : "s", arguments->count);
    for (uint32_t i = 0; i < fixed; i++) {
        if (i >= arguments->count && !function->parameters.items[i]->default_argument)
            fail_at(f, call->loc, "parameter %u of '%s' has no default argument", i + 1,
                    function_name(f, function));
        struct expr *argument = i < arguments->count
                                    ? arguments->items[i]
                                    : replay_default_argument(f, function->parameters.items[i]);
        PUSH(f, &call->operands, pass(f, type->parameters.items[i], argument));
    }
    if (type->is_variadic) {
        uint32_t extra = arguments->count - MIN(fixed, arguments->count);
        PUSH(f, &call->operands,
             pack_extra_arguments(f, extra ? arguments->items + fixed : NULL, extra, call->loc));
    }
    if (call->type->kind == TYPE_RECORD && !f->context.is_unevaluated)
        type_require_complete(f, call->type, call->loc);
    struct expr *result = expr_follow_reference(f, call);
    result->declared_type = call->type;
    return result;
}

struct expr *call_function(struct front *f, struct function *function, struct expr *object,
                           const expr_list *arguments, struct source_loc loc)
{
    if (function->is_kernel && !f->is_opencl)
        fail_at(f, loc,
                "'%s' is a kernel, which only the host can launch; a function for device code is __device__",
                function->name->text);
    function_use(f, function, loc);
    const struct type *result = function->role == ROLE_CONSTRUCTOR
                                    ? function->owner->type
                                    : type_unqualified(f, function->type->base);
    struct expr *call = expr_wrap(f, EXPR_CALL, result, expr_address(f, expr_function(f, function, loc)));
    if (function->owner && function->role != ROLE_CONSTRUCTOR) {
        if (!object && !(object = implicit_object(f, function->owner, loc)))
            fail_at(f, loc, "the member function '%s' needs an object", function_name(f, function));
        PUSH(f, &call->operands, expr_address(f, convert_to_base(f, expr_place(f, object), function->owner)));
    } else if (object && object->kind != EXPR_VARIABLE) {
        return expr_comma(f, discard_value(f, object), finish_call(f, call, function, arguments));
    }
    return finish_call(f, call, function, arguments);
}

/* As <cmath> does, a built-in function takes mixed numbers in their common type, and integers as double. Last
 * comes int, for mad24 of sizes. */
static struct function *resolve_in_common_type(struct front *f, const struct call_site *call)
{
    const struct type *common = NULL;
    LIST_FOR_EACH (function, &call->overloads->functions)
        if (!(*function)->is_builtin && (*function)->is_device)
            return NULL;
    LIST_FOR_EACH (argument, call->arguments)
        if (type_is_arithmetic((*argument)->type))
            common = type_common((*argument)->type, common ? common : (*argument)->type);
    const struct type *choices[] = {common, type_basic(TYPE_DOUBLE), type_basic(TYPE_INT)};
    for (size_t i = 0; common && i < COUNT_OF(choices); i++) {
        expr_list stand_ins = {0};
        LIST_FOR_EACH (argument, call->arguments)
            PUSH(f, &stand_ins,
                 type_is_arithmetic((*argument)->type) ? expr_integer(f, choices[i], 1, call->loc)
                                                       : *argument);
        struct call_site retry = *call;
        retry.arguments = &stand_ins;
        struct function *function = resolve_overloads(f, &retry);
        if (function)
            return function;
    }
    return NULL;
}

static bool has_vector(const expr_list *arguments)
{
    LIST_FOR_EACH (argument, arguments)
        if ((*argument)->type->kind == TYPE_VECTOR)
            return true;
    return false;
}

struct function *resolve_call(struct front *f, struct call_site *call)
{
    struct function *function = resolve_overloads(f, call);
    return !function && call->is_ambiguous ? resolve_in_common_type(f, call) : function;
}

static struct expr *call_overloads(struct front *f, const struct expr *callee, const expr_list *arguments)
{
    struct overloads overloads = *callee->overloads;
    overloads.functions.capacity = overloads.functions.count;
    if (overloads.searches_arguments)
        collect_associated_functions(f, overloads.name, arguments, &overloads.functions);
    if (!overloads.functions.count)
        fail_undeclared(f, NULL, overloads.name, callee->loc, false);
    struct call_site call = {.overloads = &overloads,
                             .object = callee->a,
                             .arguments = arguments,
                             .loc = callee->loc,
                             .excludes_elementwise = has_vector(arguments)};
    const struct record *owner = overloads.functions.items[0]->home->record;
    if (!call.object && owner)
        call.object = implicit_object(f, owner, call.loc);
    struct function *function = resolve_call(f, &call);
    if (function) {
        check_format(f, function, arguments);
        return call_function(f, function, function->owner ? call.object : callee->a, arguments, call.loc);
    }
    struct expr *elementwise =
        call.excludes_elementwise ? vector_call(f, &overloads, arguments, call.loc) : NULL;
    if (!elementwise)
        fail_overloads(f, &call);
    return elementwise;
}

struct expr *call_expression(struct front *f, struct expr *callee, const expr_list *arguments,
                             struct source_loc loc)
{
    if (callee->kind == EXPR_OVERLOADS)
        return call_overloads(f, callee, arguments);
    if (callee->type->kind == TYPE_RECORD) {
        type_require_complete(f, callee->type, loc);
        struct expr *members = overloads_expression(f, names_get(f->names, "operator()"), callee, loc);
        collect_functions(f, callee->type->record->members, members->overloads->name, true,
                          &members->overloads->functions);
        if (members->overloads->functions.count)
            return call_overloads(f, members, arguments);
    }
    struct expr *pointer = scalar_operand(f, callee, NULL);
    if (pointer->type->kind != TYPE_POINTER || pointer->type->base->kind != TYPE_FUNCTION)
        fail_at(f, loc, "a value of type '%s' cannot be called", type_name(f, callee->type));
    struct expr *call = expr_wrap(f, EXPR_CALL, type_unqualified(f, pointer->type->base->base), pointer);
    return finish_call(f, call, NULL, arguments);
}

struct expr *call_by_name(struct front *f, const char *name, const expr_list *arguments,
                          struct source_loc loc)
{
    struct expr *callee = overloads_expression(f, names_get(f->names, name), NULL, loc);
    collect_functions(f, f->builtins, callee->overloads->name, true, &callee->overloads->functions);
    return call_overloads(f, callee, arguments);
}

static bool has_class_or_enum(const expr_list *operands)
{
    LIST_FOR_EACH (operand, operands)
        if ((*operand)->type->kind == TYPE_RECORD || (*operand)->type->kind == TYPE_ENUM)
            return true;
    return false;
}

/* Without a class operand, an overloaded operator must name the enumeration itself. */
static bool applies_to(const struct function *function, const expr_list *operands)
{
    for (uint32_t i = 0; i < operands->count; i++) {
        const struct type *type = operands->items[i]->type;
        if (type->kind == TYPE_RECORD ||
            (type->kind == TYPE_ENUM && i < function->parameters.count &&
             type_same_unqualified(type_referred(function->type->parameters.items[i]), type)))
            return true;
    }
    return false;
}

struct expr *call_operator(struct front *f, const char *spelling, const expr_list *operands,
                           struct source_loc loc)
{
    if (!has_class_or_enum(operands))
        return NULL;
    struct overloads overloads = {.name =
                                      names_get(f->names, arena_format(f->arena, "operator%s", spelling))};
    struct expr *first = operands->items[0];
    if (first->type->kind == TYPE_RECORD && type_complete(f, first->type, loc))
        collect_functions(f, first->type->record->members, overloads.name, true, &overloads.functions);
    collect_associated_functions(f, overloads.name, operands, &overloads.functions);
    for (struct scope *scope = f->context.scope; scope; scope = scope->parent)
        if (scope->kind == SCOPE_NAMESPACE || scope->kind == SCOPE_BLOCK || scope->kind == SCOPE_VIEW)
            collect_functions(f, scope->kind == SCOPE_VIEW ? scope_namespace(scope) : scope, overloads.name,
                              true, &overloads.functions);

    struct call_site call = {.overloads = &overloads, .arguments = operands, .loc = loc, .is_operator = true};
    struct function *function = resolve_overloads(f, &call);
    if (call.is_ambiguous)
        fail_overloads(f, &call);
    if (!function || !applies_to(function, operands))
        return NULL;
    if (!function->owner)
        return call_function(f, function, NULL, operands, loc);
    return call_function(f, function, first, &(expr_list){operands->items + 1, operands->count - 1, 0}, loc);
}
