/* How occupancy changes with one of a block's needs, while the others stay as they are. */
#pragma once

#include "isa/list.h"
#include "sim/load/occupancy.h"

enum occupancy_axis { AXIS_THREADS, AXIS_REGISTERS, AXIS_SHARED, AXIS_COUNT };

/* Every value from `first` to `last` gives this occupancy. */
struct occupancy_step {
    uint32_t first, last;
    struct occupancy occupancy;
};

struct occupancy_curve {
    const char *title;
    uint32_t value; /* the block's own */
    LIST(struct occupancy_step) steps;
};

/* Covers all that the GPU allows. The caller frees the steps. */
struct occupancy_curve occupancy_curve_of(const struct gpu_config *config, struct block_needs needs,
                                          enum occupancy_axis axis);
