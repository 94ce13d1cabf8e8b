#include "sim/exec/texture/filter.h"

#include <math.h>

#include "sim/exec/scalar/host_float.h"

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

struct partial_sum {
    double value;
    int exponent; /* of its largest tap */
};

static int fraction_bits(const struct texture *texture)
{
    return texture->channel_bytes == 2 ? 10 : 23;
}

static int least_exponent(const struct texture *texture)
{
    return texture->channel_bytes == 2 ? -14 : -126;
}

static double power_of_two(int exponent)
{
    return f64_from_bits((uint64_t)(exponent + 1023) << 52);
}

/* The four taps of a plane are cut to a few bits below the last place of the largest. */
static struct partial_sum blend_plane(const struct texture *texture, const uint32_t *taps,
                                      const uint32_t *weights)
{
    struct partial_sum sum = {-0.0, least_exponent(texture)};
    float values[PLANE_TAPS];
    for (unsigned i = 0; i < PLANE_TAPS; i++) {
        values[i] = weights[i] ? flush(f32_from_bits(channel_decode(texture, taps[i]))) : -0.0F;
        sum.exponent = MAX(sum.exponent, exponent_of(values[i]));
    }
    int last_place = sum.exponent - fraction_bits(texture) - GUARD_BITS;
    int64_t units = 0;
    for (unsigned i = 0; i < PLANE_TAPS; i++) {
        sum.value += (double)values[i] * weights[i];
        units += isfinite(values[i]) ? (int64_t)(values[i] * power_of_two(-last_place)) * weights[i] : 0;
    }
    /* The host's sum is right about infinities, NaNs and the sign of zero. */
    if (isfinite(sum.value) && (units || sum.value != 0))
        sum.value = (double)units * power_of_two(last_place - WEIGHT_BITS);
    return sum;
}

/* Planes are added on a grid that moves four bits at a time, and the smaller is rounded down to it. */
static double add_planes(const struct texture *texture, struct partial_sum near, struct partial_sum far)
{
    int exponent = ((MAX(near.exponent, far.exponent) + 3) & ~3) - 3;
    double unit = power_of_two(exponent - fraction_bits(texture) - GUARD_BITS - WEIGHT_BITS);
    return (floor(near.value / unit) + floor(far.value / unit)) * unit;
}

/* The result has only the precision of the stored format, with ties rounded away from zero. */
static uint32_t round_to_format(const struct texture *texture, double sum)
{
    if (!isfinite(sum))
        return isinf(sum)                    ? f32_bits((float)sum)
               : texture->channel_bytes == 2 ? f32_bits(from_f16(HALF_NAN))
                                             : F32_NAN;
    int exponent = (int)(f64_bits(fabs(sum)) >> 52) - 1023;
    int last_place = MAX(exponent, least_exponent(texture)) - fraction_bits(texture);
    int64_t halves = (int64_t)(fabs(sum) * power_of_two(1 - last_place));
    return f32_bits(flush((float)copysign((double)((halves + 1) >> 1) * power_of_two(last_place), sum)));
}

static uint32_t blend_floats(const struct texture *texture, const uint32_t *taps, const uint32_t *weights)
{
    struct partial_sum near = blend_plane(texture, taps, weights);
    bool is_flat = weights[0] + weights[1] + weights[2] + weights[3] == WEIGHT_ONE;
    double sum =
        is_flat ? near.value
                : add_planes(texture, near, blend_plane(texture, taps + PLANE_TAPS, weights + PLANE_TAPS));
    return round_to_format(texture, sum);
}

uint32_t filter_blend(const struct texture *texture, const uint32_t taps[MAX_TAPS],
                      const uint32_t weights[MAX_TAPS])
{
    return texture->kind == CHANNEL_FLOAT ? blend_floats(texture, taps, weights)
                                          : blend_integers(texture, taps, weights);
}
