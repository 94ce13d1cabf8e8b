/* Single texels: where they are, which cache sectors hold them, and what their channels mean. */
#pragma once

#include "sim/core/memory.h"
#include "sim/exec/warp.h"

enum { MAX_TAPS = 8 };

/* A texture with its storage. */
struct bound_texture {
    const struct texture *texture;
    const struct allocation *allocation;
};

struct texel_place {
    uint32_t x, y, slice;
};

/* The lines that one instruction touches, over all its lanes. */
struct footprint {
    uint32_t line_count;
    uint64_t lines[WARP_SIZE * MAX_TAPS];
    uint8_t sectors[WARP_SIZE * MAX_TAPS]; /* a mask for each line */
};

/* In the allocation. */
uint64_t texel_offset(struct bound_texture bound, struct texel_place place);
void footprint_add(struct footprint *footprint, struct bound_texture bound, struct texel_place place);

/* The stored bits of each channel; 0 for those that the texture lacks. */
void texel_read(struct bound_texture bound, struct texel_place place, uint32_t channels[COMPONENTS]);
/* What a kernel receives for stored bits, and the reverse, which rounds and saturates. */
uint32_t channel_decode(const struct texture *texture, uint32_t bits);
uint32_t channel_encode(const struct texture *texture, uint32_t value);
/* The stored bits of an integer channel as a number. */
int64_t channel_integer(const struct texture *texture, uint32_t bits);

/* The channel that a component comes from, or -1 if it is a constant. */
int component_channel(const struct texture *texture, unsigned component);
