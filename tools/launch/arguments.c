#include "tools/launch/arguments.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/launch/textures.h"

struct argument {
    const struct simt_kernel *kernel;
    const struct simt_parameter *parameter;
    size_t position; /* from 1 */
    const struct binding *binding;
    char *bytes;
};

enum value_form { FORM_NUMBER, FORM_BUFFER, FORM_POINTER, FORM_STRUCT, FORM_LOCAL, FORM_TEXTURE };

static enum value_form form_of(const char *value)
{
    if (value[0] == '@' || strcmp(value, "null") == 0)
        return FORM_POINTER;
    if (after_prefix(value, "struct:"))
        return FORM_STRUCT;
    if (after_prefix(value, "local:"))
        return FORM_LOCAL;
    if (is_texture_value(value))
        return FORM_TEXTURE;
    return strchr(value, ':') ? FORM_BUFFER : FORM_NUMBER;
}

static bool is_truth_value(const char *value)
{
    return strcmp(value, "true") == 0 || strcmp(value, "false") == 0;
}

static bool check_spelling(const struct binding *binding, struct words buffers)
{
    const char *value = binding->value, *contents;
    enum value_form form = form_of(value);
    if (form == FORM_BUFFER)
        return array_parse(&(struct array){0}, value, &contents, binding->context);
    if (value[0] == '@') {
        const char *name = words_split(value + 1, '+').items[0];
        return words_find(buffers, name) < buffers.count ||
               fail("%s: no buffer is named '%s'%s", binding->context, name,
                    suggestion(name, buffers.items, buffers.count));
    }
    struct number number;
    if (form != FORM_NUMBER || number_parse(value, &number) || is_truth_value(value))
        return true;
    return fail("%s: '%s' is not a number; a buffer is passed as @NAME, or made with TYPE:COUNT[:INIT]",
                binding->context, value);
}

bool arguments_check_spelling(const struct binding *bindings, struct words buffers)
{
    for (; bindings; bindings = bindings->next)
        if (!check_spelling(bindings, buffers))
            return false;
    return true;
}

/* Follows an error about the arguments. */
static void show_parameters(const struct simt_kernel *kernel)
{
    char *signature = simt_kernel_signature(kernel);
    note("the kernel is %s", signature);
    free(signature);
}

static bool fail_wrong_form(const struct argument *argument)
{
    static const char *const wanted[] = {
        [SIMT_PARAMETER_BITS] = "a whole number",
        [SIMT_PARAMETER_SIGNED] = "a whole number",
        [SIMT_PARAMETER_UNSIGNED] = "a whole number",
        [SIMT_PARAMETER_BOOL] = "0 or 1",
        [SIMT_PARAMETER_FLOAT] = "a number",
        [SIMT_PARAMETER_POINTER] = "a buffer such as f32:1000, @NAME or null",
        [SIMT_PARAMETER_LOCAL_POINTER] = "local:BYTES",
        [SIMT_PARAMETER_STRUCT] = "a structure such as struct:i32=1,f32=2.5",
        [SIMT_PARAMETER_TEXTURE] = "a texture such as texture,linear:f32:480x640",
        [SIMT_PARAMETER_SURFACE] = "a surface such as surface:f32:480x640",
        [SIMT_PARAMETER_SAMPLER] = "a sampler such as sampler,linear,border",
    };
    return fail("%s: parameter %zu has type %s, and takes %s", argument->binding->context, argument->position,
                argument->parameter->type, wanted[argument->parameter->kind]);
}

static bool takes_pointer(const struct argument *argument)
{
    const struct simt_parameter *parameter = argument->parameter;
    return (parameter->kind == SIMT_PARAMETER_POINTER || parameter->kind == SIMT_PARAMETER_BITS) &&
           parameter->bytes == argument->kernel->pointer_bytes;
}

/* The type that a number takes, or NULL if the parameter is no number. */
static const struct element_type *scalar_type(const struct simt_parameter *parameter, const char *value)
{
    switch (parameter->kind) {
    case SIMT_PARAMETER_BITS:
        return element_type_of(value[0] == '-' ? ELEMENT_SIGNED : ELEMENT_UNSIGNED, parameter->bytes);
    case SIMT_PARAMETER_SIGNED:
        return element_type_of(ELEMENT_SIGNED, parameter->bytes);
    case SIMT_PARAMETER_UNSIGNED:
    case SIMT_PARAMETER_BOOL:
        return element_type_of(ELEMENT_UNSIGNED, parameter->bytes);
    case SIMT_PARAMETER_FLOAT:
        return element_type_of(ELEMENT_FLOAT, parameter->bytes);
    default:
        return NULL;
    }
}

static bool store_number(const struct argument *argument)
{
    const struct simt_parameter *parameter = argument->parameter;
    const char *value = argument->binding->value;
    if (parameter->kind == SIMT_PARAMETER_POINTER && strcmp(value, "0") == 0)
        return true;
    const struct element_type *type = scalar_type(parameter, value);
    if (type && type->bytes == 1 && is_truth_value(value))
        value = value[0] == 't' ? "1" : "0";
    if (!type ||
        (parameter->kind == SIMT_PARAMETER_BOOL && strcmp(value, "0") != 0 && strcmp(value, "1") != 0))
        return fail_wrong_form(argument);
    return element_parse(type, value, argument->bytes, argument->binding->context);
}

/* pointer: 'null' | '@' NAME ['+' ELEMENTS] */
static bool store_pointer(const struct buffers *buffers, const struct argument *argument, const char *text,
                          void *pointer)
{
    const char *context = argument->binding->context;
    if (strcmp(text, "null") == 0)
        return true;
    struct words parts = words_split(text + (text[0] == '@'), '+');
    const struct buffer *buffer = buffers_find(buffers, parts.items[0], context);
    if (!buffer)
        return false;
    uint64_t offset = 0;
    if (parts.count > 2 || (parts.count == 2 && !parse_count(parts.items[1], &offset)) ||
        offset > buffer->array.count)
        return fail("%s: the offset into '%s' must be from 0 to %" PRIu64 " elements", context,
                    buffer->array.name, buffer->array.count);
    uint64_t address = buffer->address + offset * buffer->array.type->bytes;
    memcpy(pointer, &address, argument->kernel->pointer_bytes);
    return true;
}

static uint64_t round_up(uint64_t value, uint64_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static bool fail_struct_size(const struct argument *argument, const char *given)
{
    return fail("%s: the fields take %s bytes, but parameter %zu has %u", argument->binding->context, given,
                argument->position, argument->parameter->bytes);
}

/* struct: 'struct:' field (',' field)*        field: [(TYPE | 'ptr' | 'align') '='] VALUE
 * A field without a type has that of the one before. Each is aligned to its size, as C aligns it. */
static bool store_struct(const struct buffers *buffers, const struct argument *argument)
{
    const char *context = argument->binding->context, *type_name = "";
    struct words fields = words_split(after_prefix(argument->binding->value, "struct:"), ',');
    uint64_t end = 0, room = argument->parameter->bytes;
    for (size_t i = 0; i < fields.count; i++) {
        struct words parts = words_split(fields.items[i], '=');
        type_name = parts.count > 1 ? parts.items[0] : type_name;
        const char *value = parts.items[parts.count - 1];
        const struct element_type *type = element_type_named(type_name);
        uint64_t size = type ? type->bytes : argument->kernel->pointer_bytes;
        if (strcmp(type_name, "align") == 0 && parse_count(value, &size) && size && size <= room) {
            end = round_up(end, size);
            continue;
        }
        if (parts.count > 2 || (!type && strcmp(type_name, "ptr") != 0))
            return fail("%s: a field is TYPE=VALUE, ptr=@NAME or align=BYTES, not '%s'", context,
                        fields.items[i]);
        end = round_up(end, size) + size;
        if (end > room)
            return fail_struct_size(argument, lasting_format("at least %" PRIu64, end));
        char *field = argument->bytes + end - size;
        if (!(type ? element_parse(type, value, field, context)
                   : store_pointer(buffers, argument, value, field)))
            return false;
    }
    return round_up(end, argument->parameter->alignment) == room ||
           fail_struct_size(argument, lasting_format("%" PRIu64, end));
}

/* A structure that is an array, or comes from a file, can be written as a buffer is. */
static bool store_array(const struct buffers *buffers, const struct argument *argument)
{
    const struct binding *binding = argument->binding;
    struct array array = {.name = binding->name, .data = argument->bytes};
    const char *contents;
    if (!array_parse(&array, binding->value, &contents, binding->context))
        return false;
    if (array_bytes(&array) != argument->parameter->bytes)
        return fail_struct_size(argument, lasting_format("%" PRIu64, array_bytes(&array)));
    return buffers_fill(buffers, binding, &array, contents);
}

static bool store_local_size(const struct argument *argument)
{
    uint64_t bytes;
    if (!parse_count(after_prefix(argument->binding->value, "local:"), &bytes) || !bytes ||
        bytes > UINT32_MAX)
        return fail("%s: expected local:BYTES, with at least one byte", argument->binding->context);
    memcpy(argument->bytes, &bytes, sizeof(uint32_t));
    return true;
}

/* In plain PTX, a texture object is just a 64-bit integer. */
static bool store_texture(struct buffers *buffers, const struct argument *argument)
{
    const struct simt_parameter *parameter = argument->parameter;
    bool is_integer = parameter->kind == SIMT_PARAMETER_BITS || parameter->kind == SIMT_PARAMETER_UNSIGNED;
    bool is_sampler = after_prefix(argument->binding->value, "sampler");
    bool fits = is_sampler
                    ? parameter->kind == SIMT_PARAMETER_SAMPLER
                    : parameter->kind == SIMT_PARAMETER_TEXTURE || parameter->kind == SIMT_PARAMETER_SURFACE;
    if (!fits && !(is_integer && parameter->bytes == sizeof(uint64_t)))
        return fail_wrong_form(argument);
    uint64_t handle = textures_add(buffers, argument->binding);
    memcpy(argument->bytes, &handle, parameter->bytes < sizeof handle ? parameter->bytes : sizeof handle);
    return handle != 0;
}

static bool store_value(struct buffers *buffers, const struct argument *argument)
{
    enum simt_parameter_kind kind = argument->parameter->kind;
    const struct binding *binding = argument->binding;
    enum value_form form = form_of(binding->value);
    if (form == FORM_NUMBER)
        return store_number(argument);
    if (form == FORM_TEXTURE)
        return store_texture(buffers, argument);
    if (form == FORM_BUFFER && takes_pointer(argument))
        return store_pointer(buffers, argument, lasting_format("@%s", binding->name), argument->bytes);
    if (form == FORM_BUFFER && kind == SIMT_PARAMETER_STRUCT)
        return store_array(buffers, argument);
    if (form == FORM_POINTER && takes_pointer(argument))
        return store_pointer(buffers, argument, binding->value, argument->bytes);
    if (form == FORM_STRUCT && (kind == SIMT_PARAMETER_STRUCT || kind == SIMT_PARAMETER_BITS))
        return store_struct(buffers, argument);
    if (form == FORM_LOCAL && kind == SIMT_PARAMETER_LOCAL_POINTER)
        return store_local_size(argument);
    return fail_wrong_form(argument);
}

/* The parameter count if there is none. */
static size_t parameter_named(const struct simt_kernel *kernel, const char *name)
{
    size_t index = 0;
    while (index < kernel->parameter_count && strcmp(kernel->parameters[index]->name, name) != 0)
        index++;
    return index;
}

/* The first --arg whose name is no parameter's, or NULL. */
static const struct binding *first_stranger(const struct binding *binding, const struct simt_kernel *kernel)
{
    for (; binding; binding = binding->next)
        if (binding->kind == BINDS_ARGUMENT &&
            parameter_named(kernel, binding->name) == kernel->parameter_count)
            break;
    return binding;
}

static bool check_count(struct binding *bindings, const struct simt_kernel *kernel)
{
    size_t count = bindings_count(bindings, BINDS_ARGUMENT);
    if (count == kernel->parameter_count)
        return true;
    struct words missing = {0};
    if (count && !first_stranger(bindings, kernel))
        for (size_t i = 0; i < kernel->parameter_count; i++)
            if (!bindings_find(bindings, BINDS_ARGUMENT, kernel->parameters[i]->name))
                words_add(&missing, kernel->parameters[i]->name);
    return fail("%s takes %zu argument%s, but --arg gives %zu%s%s", kernel->name, kernel->parameter_count,
                kernel->parameter_count == 1 ? "" : "s", count, missing.count ? "; missing: " : "",
                words_join(missing, ", "));
}

/* By name if every name is a parameter's, otherwise in order. */
static struct argument *match(const struct binding *bindings, const struct simt_kernel *kernel)
{
    struct argument *arguments = lasting_alloc(kernel->parameter_count, sizeof *arguments);
    const struct binding *stranger = first_stranger(bindings, kernel);
    size_t order = 0;
    for (const struct binding *binding = bindings; binding; binding = binding->next) {
        if (binding->kind != BINDS_ARGUMENT)
            continue;
        size_t named = parameter_named(kernel, binding->name), index = stranger ? order++ : named;
        const struct simt_parameter *parameter = kernel->parameters[index];
        if (stranger && named != index && named < kernel->parameter_count)
            warning(
                "no parameter is named '%s', so the arguments are taken in order, and --arg %s goes to '%s'",
                stranger->name, binding->name, parameter->name);
        arguments[index] = (struct argument){kernel, parameter, index + 1, binding,
                                             lasting_alloc(parameter->bytes + sizeof(uint32_t), 1)};
    }
    return arguments;
}

/* The parameters' buffers come first and in their order, so the order of the options moves no address. */
static bool make_buffers(struct buffers *buffers, const struct argument *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (form_of(arguments[i].binding->value) == FORM_BUFFER && takes_pointer(&arguments[i]) &&
            !buffers_add(buffers, arguments[i].binding))
            return false;
    for (const struct binding *binding = buffers->settings->bindings; binding; binding = binding->next) {
        bool is_reference = binding->kind == BINDS_SYMBOL && is_texture_value(binding->value);
        if (is_reference ? !textures_bind_symbol(buffers, binding)
                         : binding->kind != BINDS_ARGUMENT && !buffers_add(buffers, binding))
            return false;
    }
    return true;
}

const void *const *arguments_bind(struct buffers *buffers, const struct simt_kernel *kernel)
{
    if (!check_count(buffers->settings->bindings, kernel)) {
        show_parameters(kernel);
        return NULL;
    }
    const struct argument *arguments = match(buffers->settings->bindings, kernel);
    if (!make_buffers(buffers, arguments, kernel->parameter_count))
        return NULL;
    const void **values = lasting_alloc(kernel->parameter_count, sizeof *values);
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        if (!store_value(buffers, &arguments[i])) {
            show_parameters(kernel);
            return NULL;
        }
        values[i] = arguments[i].bytes;
    }
    return values;
}
