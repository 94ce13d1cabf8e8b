/* Functions: redeclaration, kernels, return statements, and bodies, which are parsed only once they are
 * needed. */
#include "asm/cc/sema/replay.h"

static bool has_definition(const struct function *function)
{
    return function->body_tokens || function->is_defaulted || function->is_deleted;
}

static bool declares_same(const struct function *a, const struct function *b)
{
    if (!a->template != !b->template || a->self_qualifiers != b->self_qualifiers ||
        a->self_reference != b->self_reference || a->home != b->home ||
        !type_same_parameters(a->type, b->type))
        return false;
    bool both_defined = has_definition(a) && has_definition(b);
    /* Templates that look alike differ in what their patterns leave out, such as an enable_if. */
    if (a->template)
        return !both_defined && a->template->head->parameters.count == b->template->head->parameters.count &&
               type_same(a->type->base, b->type->base);
    return !both_defined || function_runs_on_device(a) == function_runs_on_device(b);
}

void function_merge_specifiers(struct function *function, const struct function *other)
{
    struct attributes *attributes = &function->attributes;
    function->is_kernel |= other->is_kernel;
    function->is_device |= other->is_device;
    function->is_host |= other->is_host;
    function->is_constexpr |= other->is_constexpr;
    attributes->always_inline |= other->attributes.always_inline;
    attributes->never_inline |= other->attributes.never_inline;
    if (other->attributes.max_threads) {
        attributes->max_threads = other->attributes.max_threads;
        attributes->min_blocks = other->attributes.min_blocks;
    }
    if (other->attributes.required_block[0])
        memcpy(attributes->required_block, other->attributes.required_block,
               sizeof attributes->required_block);
}

static void merge_default_arguments(const variable_list *parameters, const variable_list *others)
{
    for (uint32_t i = 0; i < MIN(parameters->count, others->count); i++) {
        if (parameters->items[i]->default_argument)
            continue;
        parameters->items[i]->default_argument = others->items[i]->default_argument;
        parameters->items[i]->default_scope = others->items[i]->default_scope;
    }
}

void function_take_definition(struct function *function, const struct function *definition)
{
    function_merge_specifiers(function, definition);
    merge_default_arguments(&definition->parameters, &function->parameters);
    function->parameters = definition->parameters;
    function->scope = definition->scope;
    function->loc = definition->loc;
    function->body_tokens = definition->body_tokens;
    function->is_defaulted = definition->is_defaulted;
    function->is_deleted = definition->is_deleted;
}

static struct function *redeclare(struct front *f, struct function *earlier, const struct function *function)
{
    bool replaces_member =
        earlier->home->record && earlier->home->record->template && f->context.scope->kind == SCOPE_NAMESPACE;
    bool is_redefinition = has_definition(earlier) && has_definition(function) && !replaces_member;
    if (is_redefinition || !(type_same_unqualified(earlier->type->base, function->type->base) ||
                             function->type->base->is_dependent)) {
        report_error(f, function->loc,
                     is_redefinition ? "redefinition of '%s'" : "'%s' was declared with another return type",
                     function->name->text);
        report_note(f, earlier->loc, "the previous declaration is here");
        front_abandon(f);
    }
    function_merge_specifiers(earlier, function);
    merge_default_arguments(&earlier->parameters, &function->parameters);
    if (has_definition(function) && earlier->template)
        earlier->template->definition = function->template->head;
    if (has_definition(function))
        function_take_definition(earlier, function);
    return earlier;
}

static bool copies_own_class(const struct function *function)
{
    const type_list *parameters = &function->type->parameters;
    return !function->template && parameters->count &&
           type_same_unqualified(type_referred(parameters->items[0]), function->owner->type) &&
           (parameters->count == 1 || function->parameters.items[1]->default_argument);
}

/* The list that the function belongs in; NULL for a defaulted member that is the same as the implicit one. */
static function_list *overload_list(struct front *f, struct function *function)
{
    struct record *owner = function->owner;
    if (owner && function->is_defaulted && (function->role == ROLE_DESTRUCTOR || copies_own_class(function)))
        return NULL;
    if (function->role == ROLE_CONSTRUCTOR)
        return &owner->constructors;
    struct symbol *symbol = scope_own(function->home, function->name);
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS)
        symbol = scope_declare(f, function->home, SYMBOL_FUNCTIONS, function->name, function->loc);
    return &symbol->functions;
}

static void add_member(struct front *f, struct record *owner, struct function *function)
{
    if (function->role == ROLE_CONSTRUCTOR) {
        owner->has_constructors |= !function->is_defaulted;
        owner->has_copy_constructor |= copies_own_class(function);
    } else if (function->role == ROLE_DESTRUCTOR) {
        owner->destructor = function;
    } else if (function->role == ROLE_CONVERSION) {
        PUSH(f, &owner->conversions, function);
    } else if (name_is(function->name, "operator=")) {
        owner->has_copy_assignment |= copies_own_class(function);
    }
}

struct function *function_declare(struct front *f, struct function *function, bool is_qualified)
{
    function_list *overloads = overload_list(f, function);
    if (!overloads)
        return function;
    f->steps += overloads->count;
    LIST_FOR_EACH (earlier, overloads)
        if (declares_same(*earlier, function))
            return redeclare(f, *earlier, function);
    if (is_qualified)
        fail_at(f, function->loc, "'%s' does not match any declaration", function_signature(f, function));
    PUSH(f, overloads, function);
    if (function->owner)
        add_member(f, function->owner, function);
    return function;
}

/* With no captures the body never uses `this`, so it serves a plain function too. */
struct function *closure_function(struct front *f, const struct type *type)
{
    struct record *closure = type->kind == TYPE_RECORD ? type->record : NULL;
    if (!closure || !closure->is_closure || closure->fields.count)
        return NULL;
    const struct symbol *call = scope_own(closure->members, names_get(f->names, "operator()"));
    if (!closure->plain_function && call && call->functions.items[0]->state == BODY_READY) {
        struct function *plain = arena_copy(f->arena, call->functions.items[0], sizeof *plain);
        plain->owner = NULL;
        plain->self = NULL;
        plain->lowered = NULL;
        closure->plain_function = plain;
    }
    return closure->plain_function;
}

static void check_kernel_parameter(struct front *f, const struct variable *parameter)
{
    const struct type *type = parameter->type;
    if (f->is_opencl && type->kind == TYPE_POINTER &&
        !(type->base->qualifiers & QUALIFIERS_SPACE & ~QUALIFIER_PRIVATE))
        fail_at(f, parameter->loc, "a kernel's pointer must be __global, __constant or __local");
    type_require_complete(f, type, parameter->loc);
}

void kernel_add(struct front *f, struct function *kernel)
{
    if (kernel->type->base->kind != TYPE_VOID && kernel->type->base->kind != TYPE_AUTO)
        fail_at(f, kernel->loc, "a kernel must return void; write results through a pointer parameter");
    if (kernel->owner || kernel->type->is_variadic)
        fail_at(f, kernel->loc, "a kernel cannot be a member function, nor take '...'");
    LIST_FOR_EACH (parameter, &kernel->parameters)
        check_kernel_parameter(f, *parameter);
    function_list_add(f, &f->kernels, kernel);
}

static void set_return_type(struct front *f, struct function *function, const struct type *result)
{
    struct type *type = type_copy(f, function->type);
    type->base = result;
    type->is_dependent = false;
    function->type = type;
}

struct stmt *return_statement(struct front *f, struct expr *value, struct source_loc loc)
{
    struct function *function = f->context.function;
    const struct type *type = function->type->base;
    if (type->is_dependent) {
        type = !value                            ? type_basic(TYPE_VOID)
               : function->returns_decltype_auto ? type_of_expression(f, value)
                                                 : deduce_auto(f, type, value);
        set_return_type(f, function, type);
    }
    struct stmt *stmt = stmt_new(f, STMT_RETURN, loc);
    function->has_return = true;
    if (type->kind != TYPE_VOID && !value)
        fail_at(f, loc, "'%s' must return a value of type '%s'", function->name->text, type_name(f, type));
    if (type->kind == TYPE_VOID && value && settle_expr(f, value)->type->kind != TYPE_VOID)
        fail_at(f, value->loc,
                function->is_kernel
                    ? "the kernel '%s' cannot return a value; write it through a pointer parameter"
                    : "'%s' returns void, so it cannot return a value",
                function->name->text);
    if (value && value->kind == EXPR_VARIABLE && value->variable->storage == STORAGE_AUTOMATIC &&
        type->kind == TYPE_RECORD)
        value->is_expiring = true;
    stmt->value = value && type->kind != TYPE_VOID ? initialise_from(f, type, value) : value;
    return stmt;
}

static void add_initialisation(struct front *f, struct stmt *block, struct expr *place, struct expr *value)
{
    if (value)
        PUSH(f, &block->children,
             stmt_expression(f, expr_pair(f, EXPR_INITIALISE, type_basic(TYPE_VOID), place, value)));
}

static bool is_within(const struct field *field, const struct field *anonymous)
{
    return !anonymous->name && !anonymous->is_base && anonymous->type->kind == TYPE_RECORD && field->name &&
           scope_own(anonymous->type->record->members, field->name);
}

void construct_members(struct front *f, const member_initialiser_list *written, struct stmt *block)
{
    const struct record *record = f->context.function->owner;
    struct source_loc loc = f->context.function->loc;
    struct expr *object = implicit_object(f, record, loc);
    if (written->count && !written->items[0].field) {
        add_initialisation(f, block, object, written->items[0].value);
        return;
    }
    LIST_FOR_EACH (each, &record->fields) {
        const struct field *field = *each;
        if (f->context.function->only_field && f->context.function->only_field != field)
            continue;
        uint32_t count_before = block->children.count;
        LIST_FOR_EACH (given, written)
            if (given->field == field || is_within(given->field, field))
                add_initialisation(f, block, expr_field(f, object, given->field), given->value);
        if (block->children.count > count_before ||
            (record->is_union && (written->count || !field->initialiser)))
            continue;
        add_initialisation(f, block, expr_field(f, object, field),
                           field->initialiser ? replay_field_initialiser(f, field)
                                              : initialise_by_default(f, field->type, loc));
    }
}

static void read_body(struct front *f, void *data)
{
    struct function *function = data;
    if (function->owner) {
        type_require_complete(f, function->owner->type, function->loc);
        const struct type *pointer =
            type_pointer(f, type_qualify(f, function->owner->type, function->self_qualifiers));
        function->self = variable_new(f, names_get(f->names, "this"), pointer, function->loc);
    }
    LIST_FOR_EACH (parameter, &function->parameters) {
        type_require_complete(f, (*parameter)->type, (*parameter)->loc);
        (*parameter)->owner = function;
    }
    if (function->body_tokens) {
        function->body = replay_function_body(f);
    } else {
        function->body = stmt_new(f, STMT_BLOCK, function->loc);
        if (function->role == ROLE_CONSTRUCTOR)
            construct_members(f, &(member_initialiser_list){0}, function->body);
    }
    if (function->type->base->is_dependent)
        set_return_type(f, function, type_basic(TYPE_VOID));
    if (function->type->base->kind != TYPE_VOID && !function->has_return && !f->recovered_failures)
        report_warning(f, function->loc, "'%s' never returns its '%s'", function->name->text,
                       type_name(f, function->type->base));
    if (function->type->base->kind == TYPE_RECORD)
        type_require_complete(f, function->type->base, function->loc);
}

bool function_define(struct front *f, struct function *function)
{
    if (function->state != BODY_UNREAD)
        return function->state == BODY_READY;
    if (!has_definition(function))
        template_find_body(f, function);
    if (!function->body_tokens && !function->is_defaulted)
        return false;

    struct context saved = front_enter(f, function->body_tokens, function->scope);
    f->context.function = function;
    if (function->first_use &&
        (function->instance_of || function->is_builtin || !function->is_device || function->is_host ||
         (function->home->record && function->home->record->template)))
        f->context.instantiation = function->first_use;
    function->state = BODY_BEING_READ;
    function->labels = (struct name_table){0};
    function->gotos.count = 0;
    unsigned failures_before = f->recovered_failures;
    bool is_sound =
        front_attempt(f, ATTEMPT_SAME, read_body, function) && f->recovered_failures == failures_before;
    /* Errors that nobody saw are found again if device code needs the function. */
    function->state = is_sound ? BODY_READY : f->context.is_quiet ? BODY_UNREAD : BODY_BROKEN;
    f->context = saved;
    return is_sound;
}
