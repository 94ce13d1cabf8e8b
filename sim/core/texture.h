/* Textures and surfaces: descriptions of texels that lie in ordinary allocations, and the handles by which
 * kernels name them. One description serves both for sampling and as a surface. Mipmaps are left out. */
#pragma once

#include "isa/list.h"
#include "isa/module.h"

enum channel_kind { CHANNEL_UNSIGNED, CHANNEL_SIGNED, CHANNEL_FLOAT };
enum address_mode { ADDRESS_CLAMP, ADDRESS_BORDER, ADDRESS_WRAP, ADDRESS_MIRROR };

enum texture_storage {
    TEXTURE_ARRAY,   /* the caches see it in tiles */
    TEXTURE_PITCHED, /* rows in linear memory */
    TEXTURE_BUFFER,  /* linear memory that is read by index, with zeros outside */
};

enum { COMPONENTS = 4, CUBE_FACES = 6, MAX_TEXEL_BYTES = 16 };

struct sampler {
    enum address_mode address_modes[3];
    bool is_linear, is_normalized;
    uint32_t border[COMPONENTS]; /* by channel, as the kernel receives it */
};

struct texture {
    uint64_t address; /* 0 marks a free place in the table */
    uint64_t row_bytes;
    enum texture_storage storage;
    uint32_t dimensions, size[3]; /* 1 along the axes that it lacks */
    uint32_t layers;              /* 0 if it is not layered; each layer of a cube has six faces */
    bool is_cube;
    enum channel_kind kind;
    uint32_t channels, channel_bytes;
    bool reads_unit_range;           /* integers are read as floats from 0, or -1, to 1 */
    char components[COMPONENTS + 1]; /* where each result comes from: a channel of "rgba", '0' or '1' */
    struct sampler sampler;
};

struct texture_table {
    LIST(struct texture) entries;
};

static inline uint32_t texel_bytes(const struct texture *texture)
{
    return texture->channels * texture->channel_bytes;
}

static inline bool texture_gives_floats(const struct texture *texture)
{
    return texture->kind == CHANNEL_FLOAT || texture->reads_unit_range;
}

/* The planes of rows: the depth, or all the layers and faces. */
static inline uint64_t texture_slices(const struct texture *texture)
{
    return (uint64_t)texture->size[2] * MAX(texture->layers, 1) * (texture->is_cube ? CUBE_FACES : 1);
}

/* From the first texel to the end of the last. */
uint64_t texture_bytes(const struct texture *texture);
/* What is wrong with a description, or NULL. */
const char *texture_problem(const struct texture *texture);

/* Returns a handle: a small number that is never 0. */
uint64_t texture_table_add(struct texture_table *table, const struct texture *texture);
/* NULL if the handle names nothing. The pointer lasts until the next addition. */
struct texture *texture_table_find(const struct texture_table *table, uint64_t handle);

/* A sampler that stands apart from its texture needs no table: its handle is its description. The low byte
 * is OpenCL C's CLK_ constants; the next two bytes may give the other axes address modes of their own. */
uint64_t sampler_handle(const struct sampler *sampler);
struct sampler sampler_from_handle(uint64_t handle);
/* The sampler that a .samplerref's initialiser describes. */
struct sampler sampler_from_variable(const struct variable *variable);
