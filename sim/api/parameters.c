/* What a kernel's parameters are. Their PTX declarations say least, a mangled name says more, and our
 * compiler's annotations say most. */
#include "isa/demangle.h"
#include "sim/api/objects.h"

/* The fields of `//@ param PTX_NAME "NAME" "C TYPE" KIND`. */
enum { FIELD_PTX_NAME, FIELD_NAME, FIELD_TYPE, FIELD_KIND, FIELD_COUNT };

static const struct {
    const char *word;
    enum simt_parameter_kind kind;
} annotated_kinds[] = {
    {"i8", SIMT_PARAMETER_SIGNED},       {"i16", SIMT_PARAMETER_SIGNED},
    {"i32", SIMT_PARAMETER_SIGNED},      {"i64", SIMT_PARAMETER_SIGNED},
    {"u8", SIMT_PARAMETER_UNSIGNED},     {"u16", SIMT_PARAMETER_UNSIGNED},
    {"u32", SIMT_PARAMETER_UNSIGNED},    {"u64", SIMT_PARAMETER_UNSIGNED},
    {"f16", SIMT_PARAMETER_FLOAT},       {"f32", SIMT_PARAMETER_FLOAT},
    {"f64", SIMT_PARAMETER_FLOAT},       {"bool", SIMT_PARAMETER_BOOL},
    {"pointer", SIMT_PARAMETER_POINTER}, {"local-pointer", SIMT_PARAMETER_LOCAL_POINTER},
    {"struct", SIMT_PARAMETER_STRUCT},   {"texture", SIMT_PARAMETER_TEXTURE},
    {"surface", SIMT_PARAMETER_SURFACE}, {"sampler", SIMT_PARAMETER_SAMPLER},
};

/* nvcc declares `int` as .u32, so only a signed PTX type says anything about signedness. */
static enum simt_parameter_kind declared_kind(const struct variable *variable)
{
    if (variable->type == TYPE_TEXREF)
        return SIMT_PARAMETER_TEXTURE;
    if (variable->type == TYPE_SURFREF)
        return SIMT_PARAMETER_SURFACE;
    if (variable->type == TYPE_SAMPLERREF)
        return SIMT_PARAMETER_SAMPLER;
    if (variable->bytes != type_bytes(variable->type))
        return SIMT_PARAMETER_STRUCT;
    if (variable->pointer_space != SPACE_GENERIC)
        return variable->pointer_space == SPACE_SHARED ? SIMT_PARAMETER_LOCAL_POINTER
                                                       : SIMT_PARAMETER_POINTER;
    if (type_is_float(variable->type))
        return SIMT_PARAMETER_FLOAT;
    return type_is_signed(variable->type) ? SIMT_PARAMETER_SIGNED : SIMT_PARAMETER_BITS;
}

static struct simt_parameter as_declared(const struct variable *variable, struct arena *arena)
{
    struct simt_parameter parameter = {
        .name = variable->name,
        .kind = declared_kind(variable),
        .bytes = (uint32_t)variable->bytes,
        .alignment = MAX(variable->alignment, 1),
    };
    parameter.type = parameter.kind == SIMT_PARAMETER_STRUCT
                         ? arena_format(arena, "struct[%u bytes]", parameter.bytes)
                         : arena_format(arena, ".%s", type_infos[variable->type].spelling);
    return parameter;
}

static bool is_one_of(const char *type, const char *const *names)
{
    while (*names && strcmp(*names, type) != 0)
        names++;
    return *names;
}

/* Plain `char` has no fixed signedness, and an enumeration's is not in its name. */
static void apply_mangled_type(struct simt_parameter *parameter, const char *type)
{
    static const char *const signed_types[] = {"signed char", "short", "int", "long", "long long", NULL};
    parameter->type = type;
    if (strcmp(type, "__half") == 0)
        parameter->kind = SIMT_PARAMETER_FLOAT;
    else if (parameter->kind != SIMT_PARAMETER_BITS)
        return;
    else if (strpbrk(type, "*&"))
        parameter->kind = SIMT_PARAMETER_POINTER;
    else if (strcmp(type, "bool") == 0)
        parameter->kind = SIMT_PARAMETER_BOOL;
    else if (strncmp(type, "unsigned ", strlen("unsigned ")) == 0)
        parameter->kind = SIMT_PARAMETER_UNSIGNED;
    else if (is_one_of(type, signed_types))
        parameter->kind = SIMT_PARAMETER_SIGNED;
}

static void apply_annotation(struct simt_parameter *parameter, const struct function *function)
{
    LIST_FOR_EACH (annotation, &function->annotations) {
        const char **fields = annotation->fields.items;
        if (strcmp(annotation->kind, "param") != 0 || annotation->fields.count < FIELD_COUNT ||
            strcmp(fields[FIELD_PTX_NAME], parameter->name) != 0)
            continue;
        if (*fields[FIELD_NAME])
            parameter->name = fields[FIELD_NAME];
        parameter->type = fields[FIELD_TYPE];
        for (size_t i = 0; i < COUNT_OF(annotated_kinds); i++)
            if (strcmp(fields[FIELD_KIND], annotated_kinds[i].word) == 0)
                parameter->kind = annotated_kinds[i].kind;
        return;
    }
}

void parameters_describe(struct kernel_entry *entry, struct arena *arena)
{
    const struct function *function = entry->function;
    size_t count = function->parameters.count;
    const struct simt_parameter **described = ARENA_ARRAY(arena, const struct simt_parameter *, count);
    struct demangled_parameters mangled = demangle_parameters(arena, function->name);
    for (size_t i = 0; i < count; i++) {
        struct simt_parameter parameter = as_declared(function->parameters.items[i].variable, arena);
        if (mangled.is_known && mangled.types.count == count)
            apply_mangled_type(&parameter, mangled.types.items[i]);
        apply_annotation(&parameter, function);
        described[i] = arena_copy(arena, &parameter, sizeof parameter);
    }
    entry->kernel.parameters = described;
    entry->kernel.parameter_count = count;
}

/* Compilers call the parameters ENTRY_param_0 and so on, which tells a reader nothing. */
static bool has_own_name(const struct simt_kernel *kernel, const struct simt_parameter *parameter)
{
    size_t length = strlen(kernel->entry);
    return strncmp(parameter->name, kernel->entry, length) != 0 ||
           strncmp(parameter->name + length, "_param_", strlen("_param_")) != 0;
}

char *simt_kernel_signature(const struct simt_kernel *kernel)
{
    struct text text = {0};
    text_format(&text, "%s(", kernel->name);
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const struct simt_parameter *parameter = kernel->parameters[i];
        text_format(&text, "%s%s", i ? ", " : "", parameter->type);
        if (has_own_name(kernel, parameter))
            text_format(&text, "%s%s", text.data[text.length - 1] == '*' ? "" : " ", parameter->name);
    }
    text_add(&text, ")");
    return text_take(&text);
}
