/* The arithmetic of linear filtering, as measured on an H100. Tap i is the farther texel along x if bit 0 of
 * i is set, along y for bit 1, and along z for bit 2. */
#pragma once

#include "sim/exec/texture/texel.h"

enum { WEIGHT_BITS = 8, WEIGHT_ONE = 1 << WEIGHT_BITS };

/* Both fractions and weights count 256ths. The weights always add up to one. */
void filter_weights(const uint32_t fractions[3], uint32_t weights[MAX_TAPS]);
/* Blends the stored bits of one channel into what the kernel receives. Taps without weight do not count. */
uint32_t filter_blend(const struct texture *texture, const uint32_t taps[MAX_TAPS],
                      const uint32_t weights[MAX_TAPS]);
