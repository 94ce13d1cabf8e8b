#include "sim/exec/texture/sample.h"

#include <math.h>

#include "sim/core/float_bits.h"
#include "sim/exec/texture/filter.h"

#define OUTSIDE UINT32_MAX

/* The two texels around a position on each axis, or OUTSIDE, and the weight of the second. */
struct neighbours {
    uint32_t indices[3][2];
    uint32_t fractions[3];
    uint32_t first_slice;
};

static uint32_t apply_address_mode(int64_t index, int64_t size, enum address_mode mode)
{
    if (index >= 0 && index < size)
        return (uint32_t)index;
    int64_t repeated = (index % (2 * size) + 2 * size) % (2 * size);
    switch (mode) {
    case ADDRESS_BORDER:
        return OUTSIDE;
    case ADDRESS_WRAP:
        return (uint32_t)(repeated % size);
    case ADDRESS_MIRROR:
        return (uint32_t)(repeated < size ? repeated : 2 * size - 1 - repeated);
    default:
        return (uint32_t)(index < 0 ? 0 : size - 1);
    }
}

/* A fetch by index ignores the texture's own sampler, and gives zeros outside. */
static bool is_fetch(const struct lookup *lookup)
{
    return (lookup->has_indices && !lookup->has_separate_sampler) ||
           lookup->bound.texture->storage == TEXTURE_BUFFER;
}

/* A plain one-dimensional texture is sampled as a single row at y = 0, so its second address mode counts. */
static unsigned sampled_axes(const struct lookup *lookup)
{
    const struct texture *texture = lookup->bound.texture;
    return texture->dimensions == 1 && !texture->layers && !lookup->has_separate_sampler
               ? 2
               : texture->dimensions;
}

/* Wrapping and mirroring need normalised coordinates. */
static enum address_mode address_mode_of(const struct lookup *lookup, unsigned axis)
{
    const struct texture *texture = lookup->bound.texture;
    enum address_mode mode = lookup->sampler.address_modes[axis];
    if (is_fetch(lookup))
        return ADDRESS_BORDER;
    bool can_repeat = lookup->sampler.is_normalized && !lookup->has_indices;
    return texture->is_cube || (mode != ADDRESS_BORDER && !can_repeat) ? ADDRESS_CLAMP : mode;
}

/* A NaN counts as zero, and so does a subnormal number. Beyond 2^25 every float is an even number. */
static double tamed(float coordinate)
{
    return fabsf(coordinate) >= 0x1p-126F ? MIN(MAX(coordinate, -0x1p25), 0x1p25) : 0;
}

/* floor() would be a library call on baseline x86-64. */
static int64_t round_down(double value)
{
    int64_t whole = (int64_t)value;
    return whole - ((double)whole > value);
}

/* A normalised coordinate is cut to fixed point before it is scaled. A larger texture has more bits. */
static double in_texels(const struct texture *texture, unsigned axis, double coordinate)
{
    uint32_t longest = MAX(MAX(texture->size[0], texture->size[1]), texture->size[2]);
    double unit = longest <= 8192 ? 0x1p21 : longest <= 65536 ? 0x1p22 : 0x1p23;
    return (double)round_down(coordinate * unit) / unit * texture->size[axis];
}

/* Turns a direction into a face and a normalised place on it. */
static uint32_t project_on_cube(double coordinates[3])
{
    double x = coordinates[0], y = coordinates[1], z = coordinates[2];
    unsigned axis = fabs(z) >= MAX(fabs(x), fabs(y)) ? 2 : fabs(y) >= fabs(x) ? 1 : 0;
    double major = coordinates[axis];
    uint32_t face = 2 * axis + (major < 0);
    const double across[CUBE_FACES] = {-z, z, x, x, x, -x}, down[CUBE_FACES] = {-y, -y, z, -z, -y, -y};
    coordinates[0] = major ? (across[face] / fabs(major) + 1) / 2 : 0;
    coordinates[1] = major ? (down[face] / fabs(major) + 1) / 2 : 0;
    return face;
}

static void place_on_axis(const struct lookup *lookup, unsigned axis, double texels, bool is_linear,
                          struct neighbours *near)
{
    int64_t size = lookup->bound.texture->size[axis];
    enum address_mode mode = address_mode_of(lookup, axis);
    /* Texel centres are at the halves. */
    int64_t fixed = round_down(is_linear ? (texels - 0.5) * WEIGHT_ONE + 0.5 : texels * WEIGHT_ONE);
    fixed += (int64_t)lookup->offsets[axis] * WEIGHT_ONE;
    bool is_clamped = mode == ADDRESS_CLAMP && (fixed < 0 || fixed > (size - 1) * WEIGHT_ONE);
    near->fractions[axis] = is_clamped ? 0 : (uint32_t)(fixed & (WEIGHT_ONE - 1));
    for (unsigned side = 0; side <= is_linear; side++)
        near->indices[axis][side] = apply_address_mode((fixed >> WEIGHT_BITS) + side, size, mode);
}

static struct neighbours find_neighbours(const struct lookup *lookup, bool is_linear)
{
    const struct texture *texture = lookup->bound.texture;
    struct neighbours near = {.first_slice = MIN(lookup->layer, MAX(texture->layers, 1) - 1)};
    if (is_fetch(lookup) && near.first_slice != lookup->layer)
        near.indices[2][0] = OUTSIDE;
    double coordinates[3];
    for (unsigned axis = 0; axis < 3; axis++)
        coordinates[axis] = lookup->has_indices ? (int32_t)lookup->coordinates[axis]
                                                : tamed(f32_from_bits(lookup->coordinates[axis]));
    if (texture->is_cube)
        near.first_slice = near.first_slice * CUBE_FACES + project_on_cube(coordinates);
    bool is_normalized = texture->is_cube || (lookup->sampler.is_normalized && !lookup->has_indices);
    for (unsigned axis = 0; axis < sampled_axes(lookup); axis++) {
        double texels = is_normalized ? in_texels(texture, axis, coordinates[axis]) : coordinates[axis];
        place_on_axis(lookup, axis, texels, is_linear, &near);
    }
    return near;
}

static void read_tap(const struct lookup *lookup, const struct neighbours *near, unsigned tap,
                     struct footprint *footprint, uint32_t channels[COMPONENTS])
{
    const struct texture *texture = lookup->bound.texture;
    uint32_t x = near->indices[0][tap & 1], y = near->indices[1][tap >> 1 & 1],
             z = near->indices[2][tap >> 2];
    if (x == OUTSIDE || y == OUTSIDE || z == OUTSIDE) {
        for (unsigned i = 0; i < COMPONENTS; i++)
            channels[i] = i < texture->channels && !is_fetch(lookup)
                              ? channel_encode(texture, lookup->sampler.border[i])
                              : 0;
        return;
    }
    struct texel_place place = {x, y, near->first_slice + z};
    texel_read(lookup->bound, place, channels);
    footprint_add(footprint, lookup->bound, place);
}

static uint32_t component_value(const struct texture *texture, unsigned component, const uint32_t *values)
{
    int channel = component_channel(texture, component);
    if (channel >= 0)
        return values[channel];
    return texture->components[component] == '0' ? 0 : texture_gives_floats(texture) ? F32_ONE : 1;
}

static void read_nearest(const struct lookup *lookup, const struct neighbours *near, unsigned tap,
                         struct footprint *footprint, uint32_t values[COMPONENTS])
{
    read_tap(lookup, near, tap, footprint, values);
    for (unsigned i = 0; i < lookup->bound.texture->channels; i++)
        values[i] = channel_decode(lookup->bound.texture, values[i]);
}

static void read_filtered(const struct lookup *lookup, const struct neighbours *near,
                          struct footprint *footprint, uint32_t values[COMPONENTS])
{
    const struct texture *texture = lookup->bound.texture;
    uint32_t weights[MAX_TAPS], taps[COMPONENTS][MAX_TAPS] = {0};
    filter_weights(near->fractions, weights);
    for (unsigned tap = 0; tap < MAX_TAPS; tap++) {
        if (!weights[tap])
            continue;
        read_tap(lookup, near, tap, footprint, values);
        for (unsigned i = 0; i < texture->channels; i++)
            taps[i][tap] = values[i];
    }
    for (unsigned i = 0; i < texture->channels; i++)
        values[i] = filter_blend(texture, taps[i], weights);
}

void sample_texture(const struct lookup *lookup, struct footprint *footprint, uint32_t results[COMPONENTS])
{
    const struct texture *texture = lookup->bound.texture;
    bool is_linear = lookup->sampler.is_linear && !lookup->has_indices && !is_fetch(lookup) &&
                     texture_gives_floats(texture);
    struct neighbours near = find_neighbours(lookup, is_linear);
    uint32_t values[COMPONENTS] = {0};
    if (is_linear)
        read_filtered(lookup, &near, footprint, values);
    else
        read_nearest(lookup, &near, 0, footprint, values);
    for (unsigned component = 0; component < COMPONENTS; component++)
        results[component] = component_value(texture, component, values);
}

void sample_gather(const struct lookup *lookup, unsigned component, struct footprint *footprint,
                   uint32_t results[COMPONENTS])
{
    static const unsigned counter_clockwise[COMPONENTS] = {2, 3, 1, 0};
    struct neighbours near = find_neighbours(lookup, true);
    for (unsigned i = 0; i < COMPONENTS; i++) {
        uint32_t values[COMPONENTS];
        read_nearest(lookup, &near, counter_clockwise[i], footprint, values);
        results[i] = component_value(lookup->bound.texture, component, values);
    }
}
