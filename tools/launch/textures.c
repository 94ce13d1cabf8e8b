/* texture: ('texture' | 'surface') (',' option)* ':' TYPE ':' SHAPE [':' INIT]
 * sampler: 'sampler' (',' option)* */
#include "tools/launch/textures.h"

#include <string.h>

/* The address modes come first, in the order of enum simt_address_mode. */
enum texture_option {
    CLAMP,
    BORDER,
    WRAP,
    MIRROR,
    POINT,
    LINEAR,
    NORMALIZED,
    UNIT,
    RG,
    RGBA,
    LAYERED,
    CUBE,
    BUFFER,
    OPTION_COUNT
};

static const char *const option_names[OPTION_COUNT] = {
    "clamp", "border", "wrap", "mirror",  "point", "linear", "normalized",
    "unit",  "rg",     "rgba", "layered", "cube",  "buffer",
};

struct choices {
    bool has[OPTION_COUNT];
    size_t address_mode_count;
    struct simt_sampler sampler;
};

static bool starts_with_word(const char *value, const char *word)
{
    const char *rest = after_prefix(value, word);
    return rest && (!*rest || *rest == ',' || *rest == ':');
}

bool is_texture_value(const char *value)
{
    return starts_with_word(value, "texture") || starts_with_word(value, "surface") ||
           starts_with_word(value, "sampler");
}

const char *texture_texels(const char *value)
{
    if (!is_texture_value(value))
        return value;
    const char *colon = strchr(value, ':');
    return colon ? colon + 1 : "";
}

/* Address modes are for x, y and z in turn, and the last one holds for the remaining axes. */
static bool read_options(const struct binding *binding, size_t known, struct choices *choices)
{
    struct words words = words_split(words_split(binding->value, ':').items[0], ',');
    for (size_t i = 1; i < words.count; i++) {
        size_t option = 0;
        while (option < known && strcmp(words.items[i], option_names[option]) != 0)
            option++;
        if (option == known)
            return fail("%s: a %s has no option '%s'; it has %s", binding->context, words.items[0],
                        words.items[i], words_join((struct words){(const char **)option_names, known}, ", "));
        choices->has[option] = true;
        if (option > MIRROR)
            continue;
        if (choices->address_mode_count == COUNT_OF(choices->sampler.address_modes))
            return fail("%s: there is one address mode for each of x, y and z at most", binding->context);
        for (size_t axis = choices->address_mode_count++; axis < COUNT_OF(choices->sampler.address_modes);
             axis++)
            choices->sampler.address_modes[axis] = (enum simt_address_mode)option;
    }
    if ((choices->has[POINT] && choices->has[LINEAR]) || (choices->has[RG] && choices->has[RGBA]))
        return fail("%s: point excludes linear, and rg excludes rgba", binding->context);
    if ((choices->has[WRAP] || choices->has[MIRROR]) && !choices->has[NORMALIZED])
        warning("%s: without `normalized`, wrap and mirror act as clamp", binding->context);
    choices->sampler.linear = choices->has[LINEAR];
    choices->sampler.normalized = choices->has[NORMALIZED];
    return true;
}

/* The shape is [LAYERS x] [6 x] [[DEPTH x] HEIGHT x] WIDTH [x CHANNELS]. */
static bool read_shape(const struct shape *shape, const struct choices *choices,
                       struct simt_texture_options *options, const char *context)
{
    unsigned first = choices->has[LAYERED] + choices->has[CUBE], end = shape->rank - (options->channels > 1);
    bool fits = end > first && end - first <= 3 &&
                (options->channels == 1 || shape->sizes[end] == options->channels) &&
                (!choices->has[CUBE] || shape->sizes[first - 1] == 6);
    for (unsigned i = 0; i < shape->rank; i++)
        fits = fits && shape->sizes[i] && shape->sizes[i] <= UINT32_MAX;
    if (!fits)
        return fail("%s: the shape must be %s%s%s%s, not %s", context, choices->has[LAYERED] ? "LAYERSx" : "",
                    choices->has[CUBE] ? "6x" : "", first ? "[HEIGHTx]WIDTH" : "[[DEPTHx]HEIGHTx]WIDTH",
                    options->channels > 1 ? lasting_format("x%u", options->channels) : "",
                    shape_text(shape, "x"));
    options->layers = choices->has[LAYERED] ? (uint32_t)shape->sizes[0] : 0;
    uint32_t *sizes[] = {&options->width, &options->height, &options->depth};
    for (unsigned axis = 0; axis < end - first; axis++)
        *sizes[axis] = (uint32_t)shape->sizes[end - 1 - axis];
    return true;
}

static uint64_t make_texture(struct buffers *buffers, const struct binding *binding,
                             const struct choices *choices)
{
    static const enum simt_channel_kind kinds[] = {[ELEMENT_SIGNED] = SIMT_CHANNEL_SIGNED,
                                                   [ELEMENT_UNSIGNED] = SIMT_CHANNEL_UNSIGNED,
                                                   [ELEMENT_FLOAT] = SIMT_CHANNEL_FLOAT};
    const struct buffer *buffer = buffers_add(buffers, binding);
    if (!buffer)
        return 0;
    struct simt_texture_options options = {
        .size = sizeof options,
        .address = buffer->address,
        .cube = choices->has[CUBE],
        .channel_kind = kinds[buffer->array.type->class],
        .channels = choices->has[RGBA] ? 4
                    : choices->has[RG] ? 2
                                       : 1,
        .channel_bytes = buffer->array.type->bytes,
        .unit_range = choices->has[UNIT],
        .sampler = choices->sampler,
    };
    if (!read_shape(&buffer->array.shape, choices, &options, binding->context))
        return 0;
    /* The hardware would blend a single row with the border above it. */
    if (!options.height && choices->address_mode_count < 2)
        options.sampler.address_modes[1] = SIMT_ADDRESS_CLAMP;
    const char *extension = strrchr(buffers->settings->path, '.');
    if (extension && strcmp(extension, ".cl") == 0 && options.channels < 4)
        options.components = options.channels == 1 ? "r001" : "rg01";
    if (choices->has[BUFFER])
        options.storage = options.height ? SIMT_TEXTURE_PITCHED : SIMT_TEXTURE_BUFFER;
    uint64_t handle = simt_texture_create(buffers->device, &options, tool_log());
    if (!show_log(handle))
        note("in %s", binding->context);
    return handle;
}

uint64_t textures_add(struct buffers *buffers, const struct binding *binding)
{
    struct choices choices = {0};
    bool is_sampler = starts_with_word(binding->value, "sampler");
    if (!read_options(binding, is_sampler ? NORMALIZED + 1 : OPTION_COUNT, &choices))
        return 0;
    if (is_sampler == (*texture_texels(binding->value) != '\0')) {
        fail("%s: expected a value such as %s", binding->context,
             is_sampler ? "sampler,linear,border" : "texture,linear:f32:480x640:iota");
        return 0;
    }
    return is_sampler ? simt_sampler_handle(&choices.sampler) : make_texture(buffers, binding, &choices);
}

bool textures_bind_symbol(struct buffers *buffers, const struct binding *binding)
{
    struct simt_span variable = simt_image_variable(buffers->image, binding->name, tool_log());
    if (!show_log(variable.address))
        return false;
    if (variable.bytes != sizeof(uint64_t))
        return fail("%s: the variable is not a reference, nor a handle of 8 bytes", binding->context);
    uint64_t handle = textures_add(buffers, binding);
    if (handle)
        memcpy(simt_map(buffers->device, variable, SIMT_WRITE, NULL), &handle, sizeof handle);
    return handle != 0;
}
