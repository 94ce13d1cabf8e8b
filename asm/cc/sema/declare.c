/* Variables: where they live, and their initial values. */
#include <math.h>

#include "asm/cc/sema/sema.h"

struct variable *variable_new(struct front *f, struct name *name, const struct type *type,
                              struct source_loc loc)
{
    struct variable *variable = NEW(f, struct variable);
    *variable = (struct variable){
        .name = name, .type = type, .loc = loc, .scope = f->context.scope, .owner = f->context.function};
    return variable;
}

bool variable_is_number(const struct variable *variable)
{
    return variable->is_constant && type_is_scalar(variable->type) && !variable->initial->pointers.count;
}

static bool is_texture_reference(const struct type *type)
{
    const char *annotation = type->kind == TYPE_RECORD ? type->record->attributes.annotation : NULL;
    return annotation && (strcmp(annotation, "texture") == 0 || strcmp(annotation, "surface") == 0);
}

void variable_choose_storage(struct front *f, struct variable *variable,
                             const struct declared_storage *declared)
{
    unsigned qualifiers = variable->type->qualifiers;
    bool is_local = scope_home(variable->scope)->kind == SCOPE_BLOCK, is_const = qualifiers & QUALIFIER_CONST;
    if (!is_local && variable->type->kind == TYPE_RECORD)
        type_complete(f, variable->type, variable->loc);
    variable->is_extern = declared->is_extern;
    variable->is_managed = declared->is_managed;
    if (declared->is_shared || (qualifiers & QUALIFIER_LOCAL))
        variable->storage = STORAGE_SHARED;
    else if (declared->is_constant || (qualifiers & QUALIFIER_CONSTANT))
        variable->storage = STORAGE_CONSTANT;
    else if (declared->is_device || declared->is_managed)
        variable->storage = STORAGE_GLOBAL;
    else if (is_local) /* a constexpr table is kept once, where lambdas reach it too */
        variable->storage =
            declared->is_static || (declared->is_constexpr && variable->type->kind == TYPE_ARRAY)
                ? STORAGE_GLOBAL
                : STORAGE_AUTOMATIC;
    else if (is_texture_reference(variable->type) ||
             (variable->scope->is_builtin && (!is_const || declared->is_extern)))
        variable->storage = STORAGE_GLOBAL;
    else
        variable->storage = STORAGE_HOST;

    if (f->is_opencl && variable->storage == STORAGE_HOST && !is_const)
        fail_at(f, variable->loc, "a variable outside functions must be __constant in OpenCL C 1.2");
    if (is_local && (qualifiers & QUALIFIER_GLOBAL))
        fail_at(f, variable->loc, "a variable in a function cannot be __global; did you mean a pointer?");
    if (is_local && !declared->is_static && !declared->is_extern && !declared->is_shared &&
        (declared->is_constant || declared->is_device))
        fail_at(f, variable->loc, "a __constant__ or __device__ variable must be declared outside functions");
}

struct variable *variable_declare(struct front *f, struct scope *scope, struct variable *variable)
{
    bool is_dynamic_shared = variable->is_extern && variable->storage == STORAGE_SHARED;
    bool names_outer = scope->kind == SCOPE_BLOCK && variable->is_extern && !is_dynamic_shared;
    struct symbol *previous =
        names_outer ? lookup_name(scope_namespace(scope), variable->name) : scope_own(scope, variable->name);
    struct variable *earlier = previous && previous->kind == SYMBOL_VARIABLE ? previous->variable : NULL;
    if (!earlier || earlier->storage == STORAGE_AUTOMATIC || (earlier->is_defined && !variable->is_extern)) {
        scope_declare(f, scope, SYMBOL_VARIABLE, variable->name, variable->loc)->variable = variable;
        return variable;
    }
    if (!type_same_unqualified(type_innermost(earlier->type), type_innermost(variable->type)))
        fail_at(f, variable->loc, "'%s' was declared earlier with type '%s'", variable->name->text,
                type_name(f, earlier->type));
    if (!variable->is_extern && earlier->type->count == UNKNOWN_COUNT)
        earlier->type = variable->type;
    if (variable->storage > STORAGE_HOST)
        earlier->storage = variable->storage;
    earlier->is_extern &= variable->is_extern;
    scope_insert(f, scope, previous);
    return earlier;
}

/* A temporary that a reference variable binds to lives as long as the variable. */
static void extend_lifetime(struct expr *address)
{
    struct expr *place = address->kind == EXPR_ADDRESS ? address->a : address;
    while (place->kind == EXPR_MEMBER)
        place = place->a;
    place->is_extended = place->kind == EXPR_TEMPORARY;
}

static bool is_all_zeros(const struct expr *value)
{
    if (value->kind == EXPR_CONSTANT)
        return !value->integer && value->real == 0 && !signbit(value->real);
    if (value->kind != EXPR_AGGREGATE)
        return false;
    LIST_FOR_EACH (part, &value->parts)
        if (!is_all_zeros(part->value))
            return false;
    return true;
}

struct constant_trial {
    struct variable *variable;
    struct expr *value;
};

static void try_constant(struct front *f, void *data)
{
    const struct constant_trial *trial = data;
    evaluate_initialiser(f, trial->variable, trial->value, false);
}

/* Nearly every const local depends on the thread, and this finds that out without the evaluator. */
static bool may_be_constant(const struct expr *value)
{
    while (value->kind == EXPR_BINARY || value->kind == EXPR_CONVERT || value->kind == EXPR_LOAD ||
           value->kind == EXPR_MEMBER)
        value = value->a;
    return value->kind != EXPR_VARIABLE || value->variable->is_constant;
}

static struct stmt *define_automatic(struct front *f, struct variable *variable, struct expr *value,
                                     bool is_constexpr)
{
    const struct type *type = variable->type;
    if (is_constexpr && value)
        evaluate_initialiser(f, variable, value, false);
    else if (value && type_is_scalar(type) && (type->qualifiers & QUALIFIERS_CV) == QUALIFIER_CONST &&
             may_be_constant(value))
        front_attempt(f, ATTEMPT_QUIET, try_constant, &(struct constant_trial){variable, value});
    variable->is_constant = variable->initial != NULL;
    if (variable->is_constant && type_is_arithmetic(type))
        value = to_rvalue(f, expr_variable(f, variable, variable->loc));
    if (type_is_reference(type))
        extend_lifetime(value);
    struct stmt *stmt = stmt_new(f, STMT_DECLARATION, variable->loc);
    stmt->variable = variable;
    stmt->value = value;
    return stmt;
}

static void define_static(struct front *f, struct variable *variable, struct expr *value)
{
    unsigned qualifiers = variable->type->qualifiers;
    bool is_read_only =
        (qualifiers & (QUALIFIER_CONST | QUALIFIER_CONSTANT)) && !(qualifiers & QUALIFIER_VOLATILE);
    if (value && (is_read_only || !is_all_zeros(value)))
        evaluate_initialiser(f, variable, value, true);
    variable->is_constant = is_read_only && variable->initial;
    if (variable->storage != STORAGE_HOST && variable->storage != STORAGE_SHARED && !variable->owner &&
        !variable->scope->is_builtin)
        PUSH(f, &f->device_variables, variable);
}

static struct expr *initial_value(struct front *f, struct variable *variable, const expr_list *arguments,
                                  bool is_direct)
{
    if (variable->storage == STORAGE_SHARED)
        fail_at(f, variable->loc,
                "a %s variable cannot have an initialiser; let one thread assign to it, then synchronise",
                f->is_opencl ? "__local" : "__shared__");
    if (variable->type->is_dependent && arguments->count)
        variable->type = deduce_auto(f, variable->type, arguments->items[0]);
    struct expr *value = is_direct ? initialise_directly(f, variable->type, arguments, variable->loc)
                                   : initialise_from(f, variable->type, arguments->items[0]);
    if (variable->type->kind == TYPE_ARRAY && variable->type->count == UNKNOWN_COUNT)
        variable->type = type_sequence(f, TYPE_ARRAY, variable->type->base, value->type->count);
    return value;
}

struct stmt *variable_define(struct front *f, struct variable *variable, const expr_list *arguments,
                             bool is_direct, bool is_constexpr)
{
    const struct type *type = variable->type;
    if (!arguments && (type_is_reference(type) || type->is_dependent))
        fail_at(f, variable->loc, "'%s' of type '%s' needs an initialiser",
                variable->name ? variable->name->text : "", type_name(f, type));
    if (!arguments && type->kind == TYPE_ARRAY && type->count == UNKNOWN_COUNT)
        fail_at(f, variable->loc, "the array '%s' needs a size%s", variable->name->text,
                variable->storage == STORAGE_SHARED && !f->is_opencl
                    ? "; write 'extern __shared__' to give the size at launch"
                    : "");
    struct expr *value = arguments ? initial_value(f, variable, arguments, is_direct) : NULL;
    type_require_complete(f, variable->type, variable->loc);
    if (!arguments && variable->storage != STORAGE_SHARED)
        value = initialise_by_default(f, type, variable->loc);
    if (!value && type_innermost_record(type) && (type->qualifiers & QUALIFIER_CONST) &&
        type_innermost_record(type)->is_empty)
        value = initialise_to_zero(f, type, variable->loc);
    variable->is_defined = true;
    if (variable->storage == STORAGE_AUTOMATIC)
        return define_automatic(f, variable, value, is_constexpr);
    variable->is_extern = false;
    define_static(f, variable, value);
    return NULL;
}
