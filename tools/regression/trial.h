/* Runs one case on one GPU, and checks its expectations. Messages go to standard error. */
#pragma once

#include "tools/regression/record.h"
#include "tools/regression/run_file.h"

/* From best to worst. */
enum verdict {
    VERDICT_PASSED,
    VERDICT_MOVED, /* nothing is wrong but figures that --accept can rewrite */
    VERDICT_FAILED,
    VERDICT_ERROR,   /* the case could not be run */
    VERDICT_MISTAKE, /* nor could it with any other kernel: the run file, its data or its GPU is wrong */
};

struct trial {
    const struct run_file *file;
    const struct run_case *run_case;
    const char *gpu;
    const char *source;        /* that stands in for the case's own, or NULL */
    struct words gpu_settings; /* that follow the case's own */
    const struct record *baseline;
    unsigned host_threads;
};

/* The figure that an `expect FIGURE = ...` found. */
struct found_figure {
    unsigned line;
    uint64_t value;
    const char *kernel;
    struct found_figure *next;
};

struct trial_result {
    enum verdict verdict;
    struct found_figure *figures; /* in the order of their lines */
    struct record *records;       /* of the launches whose figures are expected */
};

struct trial_result trial_run(const struct trial *trial);
