#include "sim/core/texture.h"

#include <string.h>

/* The H100's limits. */
enum {
    MAX_WIDTH = 131072,
    MAX_HEIGHT = 65536,
    MAX_DEPTH = 16384,
    MAX_LAYERS = 2048,
    MAX_BUFFER_TEXELS = 1 << 28
};

enum { CLK_NORMALIZED = 0x01, CLK_ADDRESS_BITS = 0x0E, CLK_NEAREST = 0x10, CLK_LINEAR = 0x20 };

static const struct {
    uint8_t clk_bits;
    const char *ptx_name;
} address_modes[] = {
    [ADDRESS_CLAMP] = {0x02, "clamp_to_edge"},
    [ADDRESS_BORDER] = {0x04, "clamp_to_border"},
    [ADDRESS_WRAP] = {0x06, "wrap"},
    [ADDRESS_MIRROR] = {0x08, "mirror"},
};

uint64_t texture_bytes(const struct texture *texture)
{
    uint64_t rows = texture_slices(texture) * texture->size[1];
    return (rows - 1) * texture->row_bytes + (uint64_t)texture->size[0] * texel_bytes(texture);
}

static const char *format_problem(const struct texture *texture)
{
    if (!is_power_of_two(texture->channels) || texture->channels > COMPONENTS)
        return "a texel has 1, 2 or 4 channels";
    if (!is_power_of_two(texture->channel_bytes) || texture->channel_bytes > 4 ||
        texture->kind > CHANNEL_FLOAT || (texture->kind == CHANNEL_FLOAT && texture->channel_bytes == 1))
        return "a channel is an integer of 8, 16 or 32 bits, or a float of 16 or 32";
    if (texture->reads_unit_range && (texture->kind == CHANNEL_FLOAT || texture->channel_bytes == 4))
        return "only integers of 8 or 16 bits can be read as floats in the unit range";
    if (texture->sampler.is_linear && !texture_gives_floats(texture))
        return "linear filtering needs floats, or integers that are read in the unit range";
    if (strspn(texture->components, "rgba01") != COMPONENTS)
        return "the components are four of r, g, b, a, 0 and 1";
    for (unsigned axis = 0; axis < 3; axis++)
        if (texture->sampler.address_modes[axis] > ADDRESS_MIRROR)
            return "there is no such address mode";
    return NULL;
}

static const char *shape_problem(const struct texture *texture)
{
    const uint32_t *size = texture->size;
    if (!size[0] || !size[1] || !size[2])
        return "it has no texels";
    if (size[0] > (texture->storage == TEXTURE_BUFFER ? MAX_BUFFER_TEXELS : MAX_WIDTH) ||
        size[1] > MAX_HEIGHT || size[2] > MAX_DEPTH || texture->layers > MAX_LAYERS)
        return "it is too large: the limits are 131072 x 65536 x 16384 texels, 2048 layers, and 2^28 texels "
               "in a "
               "buffer";
    if (texture->layers && texture->dimensions == 3)
        return "a layer has one or two dimensions";
    if (texture->is_cube && (texture->dimensions != 2 || size[0] != size[1]))
        return "the faces of a cube are square";
    if (texture->storage > TEXTURE_BUFFER ||
        (texture->storage == TEXTURE_BUFFER && texture_slices(texture) * size[1] != 1))
        return "a buffer has one dimension";
    if (texture->row_bytes < (uint64_t)size[0] * texel_bytes(texture) || texture->row_bytes > UINT32_MAX)
        return "its pitch is shorter than a row, or longer than 4 GB";
    if (texture->address % texel_bytes(texture) || texture->row_bytes % texel_bytes(texture))
        return "its address and pitch must be multiples of a texel's size";
    return NULL;
}

const char *texture_problem(const struct texture *texture)
{
    const char *problem = format_problem(texture);
    return problem ? problem : shape_problem(texture);
}

uint64_t texture_table_add(struct texture_table *table, const struct texture *texture)
{
    uint32_t index = 0;
    while (index < table->entries.count && table->entries.items[index].address)
        index++;
    if (index == table->entries.count)
        LIST_PUSH(&table->entries, *texture);
    else
        table->entries.items[index] = *texture;
    return index + 1;
}

struct texture *texture_table_find(const struct texture_table *table, uint64_t handle)
{
    bool is_live = handle - 1 < table->entries.count && table->entries.items[handle - 1].address;
    return is_live ? &table->entries.items[handle - 1] : NULL;
}

uint64_t sampler_handle(const struct sampler *sampler)
{
    uint64_t handle =
        (sampler->is_normalized ? CLK_NORMALIZED : 0) | (sampler->is_linear ? CLK_LINEAR : CLK_NEAREST);
    for (unsigned axis = 0; axis < 3; axis++)
        if (axis == 0 || sampler->address_modes[axis] != sampler->address_modes[0])
            handle |= (uint64_t)address_modes[sampler->address_modes[axis]].clk_bits << 8 * axis;
    return handle;
}

struct sampler sampler_from_handle(uint64_t handle)
{
    struct sampler sampler = {.is_linear = handle & CLK_LINEAR, .is_normalized = handle & CLK_NORMALIZED};
    for (unsigned axis = 0; axis < 3; axis++) {
        sampler.address_modes[axis] = sampler.address_modes[0];
        for (unsigned mode = 0; mode < COUNT_OF(address_modes); mode++)
            if ((handle >> 8 * axis & CLK_ADDRESS_BITS) == address_modes[mode].clk_bits)
                sampler.address_modes[axis] = mode;
    }
    return sampler;
}

static bool has_field(const struct variable *variable, const char *name, const char *value)
{
    LIST_FOR_EACH (field, &variable->opaque_fields)
        if (strcmp(field->name, name) == 0 && strcmp(field->value, value) == 0)
            return true;
    return false;
}

struct sampler sampler_from_variable(const struct variable *variable)
{
    static const char *const axis_fields[] = {"addr_mode_0", "addr_mode_1", "addr_mode_2"};
    struct sampler sampler = {
        .is_linear = has_field(variable, "filter_mode", "linear"),
        .is_normalized = !has_field(variable, "force_unnormalized_coords", "1"),
    };
    for (unsigned axis = 0; axis < 3; axis++)
        for (unsigned mode = 0; mode < COUNT_OF(address_modes); mode++)
            if (has_field(variable, axis_fields[axis], address_modes[mode].ptx_name))
                sampler.address_modes[axis] = mode;
    return sampler;
}
