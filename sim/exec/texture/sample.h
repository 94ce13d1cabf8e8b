/* One lane's texture lookup: from coordinates to texels, and from those to four results. */
#pragma once

#include "sim/exec/texture/texel.h"

struct lookup {
    struct bound_texture bound;
    struct sampler sampler;
    bool has_separate_sampler;
    bool has_indices;        /* the coordinates are integers, not floats */
    uint32_t coordinates[3]; /* for a cube, a direction */
    int32_t offsets[3];      /* in texels */
    uint32_t layer;
};

/* Both add what they read to the footprint. */
void sample_texture(const struct lookup *lookup, struct footprint *footprint, uint32_t results[COMPONENTS]);
/* One component of each of the four texels that linear filtering would blend. */
void sample_gather(const struct lookup *lookup, unsigned component, struct footprint *footprint,
                   uint32_t results[COMPONENTS]);
