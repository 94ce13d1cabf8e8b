/* Runs jobs in parallel, each in a process of its own, so that one that crashes or hangs harms no other. */
#pragma once

#include <stdio.h>

#include "tools/common/options.h"

/* Zero is one job for each core, and no limit. */
struct work_limits {
    uint64_t jobs, seconds, memory_mb;
};

/* Rows for the option table of a structure whose member `limits` is a struct work_limits. */
// clang-format off
#define WORK_OPTIONS(settings, timeout_help)                                                              \
    {"--jobs", "N", "Run N at a time; by default one for each core", option_number,                       \
     offsetof(settings, limits.jobs), .least = 1, .most = 256},                                           \
    {"--timeout", "SECONDS", timeout_help, option_number,                                                 \
     offsetof(settings, limits.seconds), .most = 100000000},                                              \
    {"--max-memory", "MB", "Give each at most this much of the host's memory", option_number,             \
     offsetof(settings, limits.memory_mb), .least = 64, .most = 100000000}
// clang-format on

struct job {
    size_t index;
    unsigned host_threads; /* its share of the cores */
    FILE *result;
};

struct job_outcome {
    const char *result;   /* what the job wrote there; NULL if it crashed or had to be stopped */
    const char *messages; /* the start of its standard output and error, printable */
    const char *mishap;   /* why it has no result */
    double seconds;
};

struct work {
    size_t job_count;
    struct work_limits limits;
    void *context;
    /* Runs in the job's process. */
    void (*run)(void *context, const struct job *job);
    /* Runs in ours, as each job ends. Returning false stops all others. */
    bool (*collect)(void *context, size_t index, const struct job_outcome *outcome);
};

/* Returns false if it was stopped, or after a message. */
bool workers_run(const struct work *work);

/* Within a job: whether its time is up. It is stopped a little later, unless it ends by itself. */
bool worker_is_late(void);
/* An on_progress for launches, which ends them then. */
bool worker_on_progress(void *context, uint64_t blocks_done, uint64_t block_count);
/* The sentence that says so. */
const char *work_timeout_text(const struct work_limits *limits);
