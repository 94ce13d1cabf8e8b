#include "tools/launch/buffers.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "tools/common/fingerprint.h"
#include "tools/common/paths.h"
#include "tools/data/generate.h"
#include "tools/launch/textures.h"

/* The position among --arg and --symbol options. Each --buffer counts after all of those. */
static uint64_t default_seed(const struct binding *bindings, const struct binding *binding)
{
    bool is_extra = binding->kind == BINDS_BUFFER;
    uint64_t seed =
        is_extra ? bindings_count(bindings, BINDS_ARGUMENT) + bindings_count(bindings, BINDS_SYMBOL) : 0;
    for (; bindings != binding; bindings = bindings->next)
        seed += (bindings->kind == BINDS_BUFFER) == is_extra;
    return seed;
}

const char *binding_data_path(const struct binding *binding, const char *path)
{
    path = path_from_home(path);
    /* A default launch may also name a file in the working folder. */
    const char *beside = path_beside(binding->file, path);
    return binding->is_default && !path_exists(beside) && path_exists(path) ? path : beside;
}

bool buffers_fill(const struct buffers *buffers, const struct binding *binding, struct array *array,
                  const char *contents)
{
    const char *context = binding->context, *rest;
    uint64_t seed = default_seed(buffers->settings->bindings, binding);
    if (!*contents || strcmp(contents, "none") == 0)
        return true;
    if (strcmp(contents, "iota") == 0) {
        generate_iota(array);
        return true;
    }
    if ((rest = after_prefix(contents, "fill=")))
        return generate_list(array, (struct words){&rest, 1}, context);
    if ((rest = after_prefix(contents, "list=")))
        return generate_list(array, words_split(rest, ','), context);
    if ((rest = after_prefix(contents, "randint=")))
        return generate_randint(array, words_split(rest, ','), seed, context);
    if ((rest = after_prefix(contents, "uniform=")))
        return generate_uniform(array, words_split(rest, ','), seed, context);
    if ((rest = after_prefix(contents, "file=")))
        return data_file_read(array, binding_data_path(binding, rest), buffers->settings->decimal);
    return fail("%s: unknown contents '%s'; use iota, fill=V, list=V,V,..., randint=LO,HI, uniform=LO,HI, "
                "file=PATH or none",
                context, contents);
}

static uint64_t place_in_variable(const struct buffers *buffers, const struct binding *binding,
                                  const struct array *array)
{
    struct simt_span variable = simt_image_variable(buffers->image, binding->name, tool_log());
    if (!show_log(variable.address))
        return 0;
    if (array_bytes(array) > variable.bytes) {
        fail("%s: these are %" PRIu64 " bytes, but the variable has %" PRIu64, binding->context,
             array_bytes(array), variable.bytes);
        return 0;
    }
    if (array_bytes(array) < variable.bytes)
        note("%s sets only the first %" PRIu64 " of the variable's %" PRIu64 " bytes", binding->context,
             array_bytes(array), variable.bytes);
    return variable.address;
}

/* Untouched memory costs the host nothing, but filling more than it has would get us killed. */
static bool check_host_memory(const struct buffers *buffers, const struct array *array, const char *contents)
{
    long pages = sysconf(_SC_PHYS_PAGES);
    uint64_t host_bytes = pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) : UINT64_MAX;
    bool is_filled = *contents && strcmp(contents, "none") != 0 && strcmp(contents, "fill=0") != 0;
    if (!is_filled || array_bytes(array) <= host_bytes ||
        array_bytes(array) > simt_free_bytes(buffers->device))
        return true;
    return fail("filling '%s' takes %" PRIu64 " MB, but there are only %" PRIu64 " MB on this host",
                array->name, array_bytes(array) >> 20, host_bytes >> 20);
}

static uint64_t allocate(const struct buffers *buffers, const struct array *array, const char *contents)
{
    if (!check_host_memory(buffers, array, contents))
        return 0;
    struct simt_buffer_options options = {
        .size = sizeof options,
        .bytes = array_bytes(array),
        .name = array->name,
        .element_bytes = array->type->bytes,
        .zeroed = strcmp(contents, "none") != 0,
        .element_type = array->type->name,
    };
    uint64_t address = simt_allocate(buffers->device, &options, tool_log());
    show_log(address);
    return address;
}

const struct buffer *buffers_add(struct buffers *buffers, const struct binding *binding)
{
    bool is_variable = binding->kind == BINDS_SYMBOL && !is_texture_value(binding->value);
    struct buffer **place = &buffers->first;
    while (*place && strcmp((*place)->array.name, binding->name) != 0)
        place = &(*place)->next;
    /* A later launch may set a variable again. */
    if (*place && !(is_variable && (*place)->is_variable)) {
        fail("%s: another buffer has this name; @%s points to that one", binding->context, binding->name);
        return NULL;
    }
    struct buffer *buffer = lasting_alloc(1, sizeof *buffer);
    *buffer = (struct buffer){.is_variable = is_variable, .next = *place ? (*place)->next : NULL};
    struct array *array = &buffer->array;
    array->name = binding->name;
    const char *contents;
    if (!array_parse(array, texture_texels(binding->value), &contents, binding->context))
        return NULL;
    buffer->address =
        is_variable ? place_in_variable(buffers, binding, array) : allocate(buffers, array, contents);
    if (!buffer->address) {
        buffers->is_out_of_room = !is_variable;
        return NULL;
    }
    bool is_written = strcmp(contents, "none") != 0;
    array->data = simt_map(buffers->device, (struct simt_span){buffer->address, array_bytes(array)},
                           is_written ? SIMT_WRITE : SIMT_READ, tool_log());
    if (!show_log(array->data) || !array->data)
        return NULL;
    if (is_variable && is_written)
        memset(array->data, 0, array_bytes(array));
    *place = buffer;
    if (buffers_fill(buffers, binding, array, contents))
        return buffer;
    buffers->has_wrong_contents = true;
    return NULL;
}

const struct buffer *buffers_find(const struct buffers *buffers, const char *name, const char *context)
{
    struct words names = {0};
    for (const struct buffer *buffer = buffers->first; buffer; buffer = buffer->next) {
        if (strcmp(buffer->array.name, name) == 0)
            return buffer;
        words_add(&names, buffer->array.name);
    }
    fail("%s: no buffer is named '%s'; %s%s", context, name,
         names.count ? "the buffers are " : "there are none", words_join(names, ", "));
    return NULL;
}

/* range: INDEX ']' | [FIRST] ':' [END] ']' */
static bool parse_range(struct buffer_part *part, const char *text)
{
    size_t length = strcspn(text, "]");
    struct words ends = words_split(lasting_format("%.*s", (int)length, text), ':');
    if (strcmp(text + length, "]") != 0 || ends.count > 2)
        return false;
    if ((*ends.items[0] || ends.count == 1) && !parse_count(ends.items[0], &part->first))
        return false;
    if (ends.count == 1)
        part->end = part->first + 1;
    else if (*ends.items[1] && !parse_count(ends.items[1], &part->end))
        return false;
    return part->first < part->end && part->end <= part->array->count;
}

bool buffers_find_part(const struct buffers *buffers, const char *text, const char *context,
                       struct buffer_part *part)
{
    size_t length = strcspn(text, "[");
    const struct buffer *buffer = buffers_find(buffers, lasting_format("%.*s", (int)length, text), context);
    if (!buffer)
        return false;
    *part = (struct buffer_part){&buffer->array, 0, buffer->array.count};
    return !text[length] || parse_range(part, text + length + 1) ||
           fail("%s %s: a part is [INDEX] or [FIRST:END], within the %" PRIu64 " elements", context, text,
                buffer->array.count);
}

uint64_t buffers_fingerprint(const struct buffers *buffers)
{
    uint64_t fingerprint = 0;
    for (const struct buffer *buffer = buffers->first; buffer; buffer = buffer->next)
        fingerprint = fingerprint_bytes(fingerprint, buffer->array.data, array_bytes(&buffer->array));
    return fingerprint;
}
