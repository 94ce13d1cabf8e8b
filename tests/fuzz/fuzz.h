/* What the fuzz targets share. A target aborts when the product breaks a promise. */
#pragma once

#include "sim/api/simt.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts with `details` unless the promise holds. */
void require(bool holds, const char *promise, const char *details);
/* Writes the bytes to a file in a folder that is removed at exit. The path lasts until the next call. */
const char *scratch_file(const char *name, const void *bytes, size_t length);

/* One way to compile and run a kernel. */
struct variation {
    const char *gpu;
    uint32_t threads;
    bool unoptimised, functional, as_written, checked, recorded, shuffled, portable;
    bool runs_long;      /* enough for the search for deadlocks to begin */
    bool keeps_settings; /* otherwise the GPU is made small */
};

/* The ways to try an input, NULL past the last: one that its bytes choose or, with SIMT_FUZZ_ALL set, all. */
const struct variation *variation_for(const uint8_t *data, size_t size, size_t index);
/* Runs the module's first kernels for a while, with arguments that fit their types. */
void launch_kernels(const struct simt_module *module, const struct variation *variation);
