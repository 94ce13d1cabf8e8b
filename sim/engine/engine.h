/* A simulated GPU, and launches on it. */
#pragma once

#include "sim/core/counters.h"
#include "sim/core/finding.h"
#include "sim/load/occupancy.h"
#include "sim/load/timed/timed_form.h"

struct device {
    struct gpu_config config;
    struct device_memory memory;
    const struct vector_build *vector_build;
    struct thread_pool *threads;
    struct access_memo *memos;     /* one for each host thread */
    struct arena_source sm_memory; /* empty until the first large launch */
    struct timing *timing;         /* NULL until the first timed launch */
    uint64_t launch_count, elapsed_cycles;
};

/* With `host_threads` 0, one for each core. `vector_build` is "portable", "avx2", "avx512", or NULL for the
 * best that the host has. Returns NULL after reporting an error. */
struct device *device_create(const struct gpu_config *config, unsigned host_threads, const char *vector_build,
                             struct diag *diag);
void device_free(struct device *device);
/* The vector builds that this host can run, best last; NULL past the end. */
const char *device_vector_build(unsigned index);

/* A program with its handlers bound and its timed forms, for any number of launches on one device. */
struct kernel {
    struct program *program;
    struct timed_form *form; /* for the latest launch's shape */
    struct timed_form_request form_request;
    bool has_noted_instructions; /* that the GPU lacked */
};

struct kernel *kernel_load(struct device *device, const struct image *image, const struct function *function,
                           struct program_options options, struct diag *diag);
void kernel_free(struct kernel *kernel);

struct launch_request {
    uint32_t grid[3], block[3];
    uint32_t global_offset[3], work_dimensions; /* for OpenCL */
    uint32_t dynamic_shared_bytes;
    const void *parameters; /* program.parameter_bytes of them */
    /* By parameter, or NULL: where not 0, the parameter points at a shared array of this many bytes (an
     * OpenCL
     * __local argument), whatever `parameters` holds. */
    const uint32_t *shared_argument_bytes;
    bool functional, warm_caches, cooperative;
    uint32_t registers, max_registers;  /* for each thread, set or capped by the user; 0 if not */
    uint64_t schedule_seed;             /* not 0: blocks and warps run in a shuffled order */
    const struct acceptances *accepted; /* may be NULL */
    uint64_t max_instructions;          /* 0 for no limit */
    /* Optional. Called between epochs on the caller's thread; returning false stops the launch with an
     * `interrupted` finding that says where each warp is. */
    bool (*on_progress)(void *context, uint64_t blocks_done, uint64_t block_count);
    void *progress_context;
    const struct observer *observers;
    uint32_t observer_count;
    const struct steering *steering; /* optional, in a functional launch */
};

struct launch_result {
    uint64_t cycles, launch_cycles; /* 0 in a functional launch */
    uint64_t counters[COUNTER_COUNT];
    struct occupancy occupancy;
    uint32_t registers, spilled_bytes, shared_bytes;
    bool has_ended;           /* every block ran to its end */
    struct findings findings; /* notes too */
    struct text output;       /* from printf */
};

/* Returns false after reporting why the GPU cannot hold the launch. A kernel that faults returns true, with a
 * finding. Either way, release the result with launch_result_free. */
bool engine_launch(struct device *device, struct kernel *kernel, const struct launch_request *request,
                   struct launch_result *result, struct diag *diag);
void launch_result_free(struct launch_result *result);
