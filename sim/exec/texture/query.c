#include "sim/exec/texture/query.h"

#include <string.h>

/* Formats are reported as OpenCL numbers them. */
enum { CL_R = 0x10B0, CL_SNORM_INT8 = 0x10D0, CL_SIGNED_INT8 = 0x10D7, CL_HALF_FLOAT = 0x10DD };

static uint32_t channel_data_type(const struct texture *texture)
{
    if (texture->kind == CHANNEL_FLOAT)
        return CL_HALF_FLOAT + (texture->channel_bytes == 4);
    uint32_t width = texture->channel_bytes / 2, is_unsigned = texture->kind == CHANNEL_UNSIGNED;
    return texture->reads_unit_range ? CL_SNORM_INT8 + 2 * is_unsigned + width
                                     : CL_SIGNED_INT8 + 3 * is_unsigned + width;
}

static uint32_t channel_order(const struct texture *texture)
{
    /* R, A, RG, RA, RGB, RGBA, BGRA, ARGB, INTENSITY, LUMINANCE */
    static const char *const orders[] = {"r001", "000r", "rg01", "r00g", "rgb1",
                                         "rgba", "bgra", "gbar", "rrrr", "rrr1"};
    const char *components = texture->components;
    if (strcmp(components, "rgba") == 0 && texture->channels < COMPONENTS)
        components = texture->channels == 1 ? "r001" : "rg01";
    for (uint32_t i = 0; i < COUNT_OF(orders); i++)
        if (strcmp(components, orders[i]) == 0)
            return CL_R + i;
    return 0;
}

/* The layers, and for a surface the faces too, count as one more dimension. */
static uint32_t extent(const struct texture *texture, unsigned axis, bool is_surface)
{
    if (axis < texture->dimensions)
        return texture->size[axis];
    if (axis == texture->dimensions && (texture->layers || texture->is_cube))
        return is_surface ? (uint32_t)texture_slices(texture) : texture->layers;
    return axis == 1 && !is_surface;
}

uint32_t texture_query(const struct texture *texture, const struct instruction *instruction)
{
    enum image_query query = instruction->query;
    static const uint32_t ptx_address_modes[] = {
        [ADDRESS_WRAP] = 0, [ADDRESS_MIRROR] = 1, [ADDRESS_CLAMP] = 3, [ADDRESS_BORDER] = 4};
    switch (query) {
    case IMAGE_QUERY_WIDTH:
    case IMAGE_QUERY_HEIGHT:
    case IMAGE_QUERY_DEPTH:
        return extent(texture, query - IMAGE_QUERY_WIDTH, instruction->opcode == OP_SUQ);
    case IMAGE_QUERY_ARRAY_SIZE:
        return texture->layers;
    case IMAGE_QUERY_CHANNEL_DATA_TYPE:
        return channel_data_type(texture);
    case IMAGE_QUERY_CHANNEL_ORDER:
        return channel_order(texture);
    case IMAGE_QUERY_NORMALIZED_COORDS:
        return texture->sampler.is_normalized;
    case IMAGE_QUERY_FORCE_UNNORMALIZED_COORDS:
        return !texture->sampler.is_normalized;
    case IMAGE_QUERY_FILTER_MODE:
        return texture->sampler.is_linear;
    case IMAGE_QUERY_ADDR_MODE_0:
    case IMAGE_QUERY_ADDR_MODE_1:
    case IMAGE_QUERY_ADDR_MODE_2:
        return ptx_address_modes[texture->sampler.address_modes[query - IMAGE_QUERY_ADDR_MODE_0]];
    case IMAGE_QUERY_MEMORY_LAYOUT:
        return texture->storage != TEXTURE_ARRAY;
    default:
        return 1; /* mipmap level, and sample for each texel */
    }
}
