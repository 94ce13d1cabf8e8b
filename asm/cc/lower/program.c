/* Functions and variables of the module, with the descriptions that the simulator's messages use. */
#include "asm/cc/lower/state.h"

/* PTX has one scope for these names, and only ASCII. */
static const char *unique_name(struct lowering *l, const char *wanted)
{
    struct text text = {0};
    for (const char *at = wanted; *at; at++)
        text_format(&text, (unsigned char)*at < 0x80 ? "%c" : "$%02x", (unsigned char)*at);
    if (name_table_get(&l->names, text.data, text.length) || strcmp(wanted, "_") == 0)
        text_format(&text, "$%u", l->f->unique_number++);
    const char *name = keep_text(l->f, &text);
    name_table_put(&l->names, l->f->arena, name, strlen(name), l);
    return name;
}

static const char *annotation_of(const struct type *type)
{
    return type->annotation || type->kind != TYPE_RECORD ? type->annotation
                                                         : type->record->attributes.annotation;
}

/* The KIND of docs/annotations.md. */
static const char *kind_of(const struct type *type)
{
    static const char *const integer_kinds[][2] = {
        {"u8", "i8"}, {"u16", "i16"}, {"u32", "i32"}, {"u64", "i64"}};
    if (annotation_of(type))
        return annotation_of(type);
    if (type_is_aggregate(type))
        return "struct";
    switch (lower_type(type)) {
    case IR_BOOL:
        return "bool";
    case IR_F32:
        return "f32";
    case IR_F64:
        return "f64";
    case IR_PTR:
        return "pointer";
    default:
        return integer_kinds[lowest_bit(type_size(type))][type_is_signed(type)];
    }
}

static struct ir_description describe_variable(struct lowering *l, const struct variable *variable)
{
    LIST(uint64_t) dimensions = {0};
    const struct type *type = variable->type;
    for (; type->kind == TYPE_ARRAY; type = type->base)
        PUSH(l->f, &dimensions, type->count == UNKNOWN_COUNT ? 0 : type->count);
    return (struct ir_description){variable->name ? variable->name->text : NULL, kind_of(type),
                                   (uint32_t)type_size(type), dimensions.items, dimensions.count};
}

static uint32_t variable_align(const struct variable *variable)
{
    return MAX(type_align(variable->type), variable->attributes.align);
}

struct place lower_declare(struct lowering *l, struct variable *variable)
{
    struct ir_description description = describe_variable(l, variable);
    bool is_named = variable->name && !variable->scope->is_builtin;
    variable->address =
        ir_slot(&l->b, type_size(variable->type), variable_align(variable), is_named ? &description : NULL);
    return (struct place){.address = variable->address, .align = variable_align(variable)};
}

static void add_relocations(struct lowering *l, struct ir_variable *lowered, const struct variable *variable)
{
    LIST_FOR_EACH (pointer, &variable->initial->pointers) {
        struct value value = pointer->value;
        struct ir_value *target = value.function
                                      ? lower_function_address(l, value.function, variable->loc)
                                      : lower_variable_address(l, value.object->variable, variable->loc);
        ARENA_PUSH(&l->module->arena, &lowered->relocations,
                   (struct ir_relocation){pointer->offset, target, (int64_t)value.integer});
    }
}

struct ir_value *lower_variable_address(struct lowering *l, struct variable *variable, struct source_loc loc)
{
    if (variable->address)
        return variable->address;
    bool is_dynamic = variable->storage == STORAGE_SHARED && variable->is_extern;
    if (variable->storage == STORAGE_AUTOMATIC ||
        (variable->storage == STORAGE_HOST && !variable->is_constant))
        fail_at(l->f, loc, "device code cannot use '%s' here",
                variable->name ? variable->name->text : "this variable");
    if (!variable->is_defined && !is_dynamic)
        fail_at(l->f, loc, "'%s' is declared, but not defined in this file", variable->name->text);
    check_limits(l->f, loc);
    type_require_complete(l->f, type_innermost(variable->type), variable->loc);
    enum ir_space space = variable->storage == STORAGE_SHARED     ? IR_SHARED
                          : variable->storage == STORAGE_CONSTANT ? IR_CONSTANT
                                                                  : IR_GLOBAL;
    struct ir_variable *lowered = ir_add_variable(l->module, unique_name(l, mangle_variable(l->f, variable)),
                                                  space, is_dynamic ? 0 : type_size(variable->type),
                                                  MAX(variable_align(variable), is_dynamic ? 16 : 1));
    variable->address = lowered->address;
    lowered->description = describe_variable(l, variable);
    lowered->loc = variable->loc;
    lowered->is_dynamic = is_dynamic;
    lowered->is_managed = variable->is_managed;
    lowered->is_internal = variable->owner || !variable->name || variable->scope->is_builtin ||
                           variable->storage == STORAGE_HOST || space == IR_SHARED;
    lowered->is_read_only =
        variable->is_constant && (lowered->is_internal || l->f->is_opencl || space == IR_GLOBAL);
    if (variable->initial) {
        lowered->initialiser = variable->initial->bytes;
        add_relocations(l, lowered, variable);
    }
    return variable->address;
}

static struct ir_parameter kernel_parameter(struct lowering *l, const struct variable *variable)
{
    const struct type *type = variable->type;
    unsigned pointed = type->kind == TYPE_POINTER ? type->base->qualifiers : 0;
    bool is_aggregate = type_is_aggregate(type);
    const struct type *shown = type_unqualified(l->f, type);
    return (struct ir_parameter){
        .c_type = annotation_of(type) ? type_name(l->f, shown) : type_plain_name(l->f, shown),
        .kind = pointed & QUALIFIER_LOCAL ? "local-pointer" : kind_of(type),
        .points_to = pointed & QUALIFIER_LOCAL      ? IR_SHARED
                     : pointed & QUALIFIER_CONSTANT ? IR_CONSTANT
                                                    : IR_GENERIC,
        .structure_bytes = is_aggregate ? (uint32_t)type_size(type) : 0,
        .structure_align = is_aggregate ? type_align(type) : 0,
    };
}

static void add_parameters(struct lowering *l, struct ir_function *lowered, const struct function *function)
{
    unsigned hidden = type_is_aggregate(function->type->base) + (function->owner != NULL);
    while (hidden--)
        ARENA_PUSH(&l->module->arena, &lowered->parameters, (struct ir_parameter){.type = IR_PTR});
    LIST_FOR_EACH (each, &function->parameters) {
        const struct variable *variable = *each;
        struct ir_parameter parameter =
            lowered->is_kernel ? kernel_parameter(l, variable) : (struct ir_parameter){0};
        parameter.type = lower_type(variable->type);
        parameter.name = variable->name ? variable->name->text : NULL;
        parameter.is_restrict = variable->type->qualifiers & QUALIFIER_RESTRICT;
        ARENA_PUSH(&l->module->arena, &lowered->parameters, parameter);
    }
    if (function->type->is_variadic)
        ARENA_PUSH(&l->module->arena, &lowered->parameters, (struct ir_parameter){.type = IR_PTR});
}

static struct ir_function *add_function(struct lowering *l, struct function *function, bool is_entry,
                                        struct source_loc use)
{
    const struct attributes *attributes = &function->attributes;
    const struct type *result = function->type->base;
    enum ir_type return_type = type_is_aggregate(result) || is_entry ? IR_VOID : lower_type(result);
    struct ir_function *lowered =
        ir_add_function(l->module, unique_name(l, mangle_function(l->f, function)), return_type);
    lowered->source_name = function->requested_as ? function->requested_as : function_name(l->f, function);
    lowered->loc = function->loc;
    lowered->is_kernel = is_entry;
    lowered->is_built_in = function->is_builtin;
    lowered->inlining = attributes->never_inline                            ? IR_INLINE_NEVER
                        : attributes->always_inline || function->is_builtin ? IR_INLINE_ALWAYS
                                                                            : IR_INLINE_DEFAULT;
    PUSH(l->f, &l->pending, (struct pending_function){function, lowered, use});
    return lowered;
}

/* A prototype of the user's for a function that is built in. */
static struct function *builtin_twin(struct front *f, const struct function *function)
{
    function_list builtins = {0};
    collect_functions(f, f->builtins, function->name, true, &builtins);
    LIST_FOR_EACH (builtin, &builtins)
        if (type_same((*builtin)->type, function->type))
            return *builtin;
    return NULL;
}

struct ir_value *lower_function_address(struct lowering *l, struct function *function, struct source_loc loc)
{
    if (!function->body_tokens && !function->is_builtin && function->home == l->f->globals &&
        builtin_twin(l->f, function))
        function = builtin_twin(l->f, function);
    if (function->is_kernel && !l->f->is_opencl)
        fail_unsupported(l->f, loc, "a kernel's address in device code");
    if (!function_runs_on_device(function))
        fail_at(l->f, loc, "'%s' is a host function, which device code cannot call",
                function_name(l->f, function));
    if (!function->lowered) {
        function->lowered = add_function(l, function, false, loc);
        add_parameters(l, function->lowered, function);
    }
    return function->lowered->address;
}

/* A class that a caller passes is already a copy; a kernel's is read-only. */
static void receive_parameter(struct lowering *l, struct variable *variable, struct ir_value *value)
{
    if (!type_is_aggregate(variable->type))
        place_store(l, lower_declare(l, variable), value);
    else if (l->b.function->is_kernel)
        place_copy(l, lower_declare(l, variable),
                   (struct place){.address = value, .align = type_align(variable->type)}, variable->type);
    else
        variable->address = value;
}

static void lower_function(struct front *f, void *data)
{
    struct lowering *l = data;
    struct pending_function pending = l->pending.items[l->next_pending++];
    struct function *function = pending.function;
    if (!function_define(f, function)) {
        if (function->state == BODY_UNREAD && !function->is_builtin)
            fail_at(f, pending.first_use, "'%s' is declared, but not defined in this file",
                    function_signature(f, function));
        return;
    }
    if (pending.lowered->is_kernel) {
        add_parameters(l, pending.lowered, function);
        pending.lowered->max_threads = function->attributes.max_threads;
        pending.lowered->min_blocks = function->attributes.min_blocks;
        memcpy(pending.lowered->required_block, function->attributes.required_block,
               sizeof pending.lowered->required_block);
    }
    l->b = ir_begin_function(pending.lowered);
    l->b.loc = function->loc;
    l->locals.count = l->temporaries.count = l->loop_depth = 0;
    unsigned next = 0;
    l->result = type_is_aggregate(function->type->base) ? ir_parameter_value(&l->b, next++) : NULL;
    if (function->self)
        receive_parameter(l, function->self, ir_parameter_value(&l->b, next++));
    LIST_FOR_EACH (parameter, &function->parameters)
        receive_parameter(l, *parameter, ir_parameter_value(&l->b, next++));
    lower_statement(l, function->body);
    if (pending.lowered->return_type == IR_VOID)
        ir_return(&l->b, NULL);
}

/* The host can name these, so they are kept even when no kernel uses them. */
static void lower_device_variables(struct front *f, void *data)
{
    LIST_FOR_EACH (variable, &f->device_variables)
        lower_variable_address(data, *variable, (*variable)->loc);
}

void lower_program(struct front *f, struct ir_module *module)
{
    struct lowering l = {.f = f, .module = module};
    LIST_FOR_EACH (kernel, &f->kernels)
        add_function(&l, *kernel, true, (*kernel)->loc);
    front_attempt(f, ATTEMPT_LOUD, lower_device_variables, &l);
    while (l.next_pending < l.pending.count)
        front_attempt(f, ATTEMPT_LOUD, lower_function, &l);
}
