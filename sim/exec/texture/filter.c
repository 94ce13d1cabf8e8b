#include "sim/exec/texture/filter.h"

#include <math.h>

#include "sim/core/float_bits.h"
#include "sim/exec/scalar/lane.h"

enum { PLANE_TAPS = 4, GUARD_BITS = 4 };

static uint32_t share(uint32_t weight, uint32_t fraction)
{
    return (weight * fraction + WEIGHT_ONE / 2) >> WEIGHT_BITS;
}

/* The weight is divided along z, then x, then y, and is rounded each time. */
void filter_weights(const uint32_t fractions[3], uint32_t weights[MAX_TAPS])
{
    for (unsigned first = 0; first < MAX_TAPS; first += PLANE_TAPS) {
        uint32_t plane = first ? fractions[2] : WEIGHT_ONE - fractions[2];
        uint32_t right = share(plane, fractions[0]), left = plane - right;
        weights[first] = share(left, WEIGHT_ONE - fractions[1]);
        weights[first + 2] = left - weights[first];
        weights[first + 3] = share(right, fractions[1]);
        weights[first + 1] = right - weights[first + 3];
    }
}

/* Integers are blended to 16 bits, whatever their width. */
static uint32_t blend_integers(const struct texture *texture, const uint32_t *taps, const uint32_t *weights)
{
    int64_t sum = 0;
    for (unsigned i = 0; i < MAX_TAPS; i++)
        sum += weights[i] ? channel_integer(texture, taps[i]) * weights[i] : 0;
    if (texture->channel_bytes == 2)
        sum = (sum + WEIGHT_ONE / 2) >> WEIGHT_BITS;
    else if (texture->kind == CHANNEL_UNSIGNED)
        sum = (sum * 257 + WEIGHT_ONE / 2) >> WEIGHT_BITS;
    else
        sum += ((sum >> 4) * 257 + 1024) >> 11; /* about sum * 32767 / (127 * 256) */
    double unit = texture->kind == CHANNEL_SIGNED ? INT16_MAX : UINT16_MAX;
    return f32_bits((float)MAX((double)sum / unit, -1));
}

/* The four taps of a plane are cut to a few bits below the last place of the largest. */
static double blend_plane(const struct texture *texture, const uint32_t *taps, const uint32_t *weights)
{
    bool is_half = texture->channel_bytes == 2;
    double values[PLANE_TAPS], largest = is_half ? 0x1p-14 : 0x1p-126;
    for (unsigned i = 0; i < PLANE_TAPS; i++) {
        double value = weights[i] ? f32_from_bits(channel_decode(texture, taps[i])) : -0.0;
        values[i] = fabs(value) < 0x1p-126 ? copysign(0, value) : value;
        if (fabs(value) > largest && fabs(value) < INFINITY)
            largest = fabs(value);
    }
    uint64_t dropped = (is_half ? 10 : 23) + GUARD_BITS;
    double unit = f64_from_bits(((f64_bits(largest) >> 52) - dropped) << 52), sum = -0.0;
    for (unsigned i = 0; i < PLANE_TAPS; i++)
        sum += trunc(values[i] / unit) * weights[i];
    return sum * unit / WEIGHT_ONE;
}

/* The result has only the precision of the stored format, with ties rounded away from zero. */
static uint32_t blend_floats(const struct texture *texture, const uint32_t *taps, const uint32_t *weights)
{
    double sum = blend_plane(texture, taps, weights);
    if (weights[0] + weights[1] + weights[2] + weights[3] != WEIGHT_ONE)
        sum += blend_plane(texture, taps + PLANE_TAPS, weights + PLANE_TAPS);
    struct real x = float_read(f64_bits(sum), TYPE_F64, 0);
    if (texture->channel_bytes == 2)
        return channel_decode(texture, (uint32_t)float_write(x, TYPE_F16, ROUND_RNA, 0));
    return (uint32_t)float_write(x, TYPE_F32, ROUND_RNA, FLAG_FTZ);
}

uint32_t filter_blend(const struct texture *texture, const uint32_t taps[MAX_TAPS],
                      const uint32_t weights[MAX_TAPS])
{
    return texture->kind == CHANNEL_FLOAT ? blend_floats(texture, taps, weights)
                                          : blend_integers(texture, taps, weights);
}
