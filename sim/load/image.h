/* A module placed on a device: its global and constant variables have memory and their initial values. */
#pragma once

#include "isa/module.h"
#include "sim/core/config.h"
#include "sim/core/memory.h"
#include "sim/load/source_view.h"

struct image {
    const struct module *module;
    struct device_memory *memory;
    /* By variable id; NULL for other spaces. A texture, sampler or surface reference holds a 64-bit handle.
     */
    struct allocation **allocations;
};

/* The image keeps `module` and `memory`. Returns NULL after reporting an error. */
struct image *image_load(const struct module *module, struct device_memory *memory,
                         const struct gpu_config *config, struct diag *diag);
void image_free(struct image *image);

uint64_t function_address(const struct function *function);
/* NULL if no function has this address. */
const struct function *function_at(const struct module *module, uint64_t address);
