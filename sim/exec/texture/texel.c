#include "sim/exec/texture/texel.h"

#include <math.h>

#include "sim/exec/scalar/host_float.h"
#include "sim/exec/scalar/lane.h"

/* A line of an array is a tile, and each of its sectors is half as wide and half as high. */
enum { TILE_ROWS = 4, TILE_ROW_BYTES = LINE_BYTES / TILE_ROWS };

uint64_t texel_offset(struct bound_texture bound, struct texel_place place)
{
    const struct texture *texture = bound.texture;
    uint64_t row = (uint64_t)place.slice * texture->size[1] + place.y;
    return texture->address - bound.allocation->address + row * texture->row_bytes +
           (uint64_t)place.x * texel_bytes(texture);
}

static uint64_t cached_address(struct bound_texture bound, struct texel_place place)
{
    const struct texture *texture = bound.texture;
    if (texture->storage != TEXTURE_ARRAY || texture->dimensions == 1)
        return bound.allocation->physical + texel_offset(bound, place);
    uint64_t row = (uint64_t)place.slice * texture->size[1] + place.y,
             x = (uint64_t)place.x * texel_bytes(texture);
    uint64_t tile = row / TILE_ROWS * divide_up(texture->row_bytes, TILE_ROW_BYTES) + x / TILE_ROW_BYTES;
    uint64_t sector = row % TILE_ROWS / (TILE_ROWS / 2) * 2 + x % TILE_ROW_BYTES / (TILE_ROW_BYTES / 2);
    uint64_t first = (bound.allocation->physical + texture->address - bound.allocation->address) / LINE_BYTES;
    return (first + tile) * LINE_BYTES + sector * SECTOR_BYTES;
}

void footprint_add(struct footprint *footprint, struct bound_texture bound, struct texel_place place)
{
    uint64_t address = cached_address(bound, place), number = address / LINE_BYTES;
    uint32_t after = footprint->line_count;
    while (after && footprint->lines[after - 1] != number)
        after--;
    if (!after) {
        after = ++footprint->line_count;
        footprint->lines[after - 1] = number;
        footprint->sectors[after - 1] = 0;
    }
    footprint->sectors[after - 1] |= 1U << address % LINE_BYTES / SECTOR_BYTES;
}

void texel_read(struct bound_texture bound, struct texel_place place, uint32_t channels[COMPONENTS])
{
    const struct texture *texture = bound.texture;
    const uint8_t *bytes = bound.allocation->host + texel_offset(bound, place);
    memset(channels, 0, COMPONENTS * sizeof *channels);
    for (unsigned i = 0; i < texture->channels; i++, bytes += texture->channel_bytes)
        channels[i] = texture->channel_bytes == 4   ? *(const uint32_t *)bytes
                      : texture->channel_bytes == 2 ? *(const uint16_t *)bytes
                                                    : *bytes;
}

int64_t channel_integer(const struct texture *texture, uint32_t bits)
{
    return (int64_t)extend_bits(bits, 8 * texture->channel_bytes, texture->kind == CHANNEL_SIGNED);
}

/* The integer that stands for 1. */
static double unit_of(const struct texture *texture)
{
    return (double)low_mask(8 * texture->channel_bytes - (texture->kind == CHANNEL_SIGNED));
}

uint32_t channel_decode(const struct texture *texture, uint32_t bits)
{
    if (texture->kind == CHANNEL_FLOAT)
        return texture->channel_bytes == 2 ? f32_bits(from_f16(bits)) : bits;
    int64_t value = channel_integer(texture, bits);
    return texture->reads_unit_range ? f32_bits((float)MAX((double)value / unit_of(texture), -1))
                                     : (uint32_t)value;
}

uint32_t channel_encode(const struct texture *texture, uint32_t value)
{
    bool is_signed = texture->kind == CHANNEL_SIGNED;
    double real = f32_from_bits(value);
    if (texture->kind == CHANNEL_FLOAT && texture->channel_bytes == 2)
        return (uint32_t)float_write(float_read(value, TYPE_F32, 0), TYPE_F16, ROUND_RZ, 0);
    if (texture->kind == CHANNEL_FLOAT)
        return value;
    if (!texture->reads_unit_range)
        return (uint32_t)saturate_bits((int64_t)extend_bits(value, 32, is_signed), 8 * texture->channel_bytes,
                                       is_signed);
    double lowest = is_signed ? -1 : 0;
    return real != real ? 0 : (uint32_t)(int32_t)rint(MIN(MAX(real, lowest), 1) * unit_of(texture));
}

int component_channel(const struct texture *texture, unsigned component)
{
    char source = texture->components[component];
    return source == 'r' ? 0 : source == 'g' ? 1 : source == 'b' ? 2 : source == 'a' ? 3 : -1;
}
