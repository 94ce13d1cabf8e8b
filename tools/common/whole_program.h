/* The options that only a whole program has (docs/host-programs.md). */
#pragma once

#include "tools/common/tracing.h"

enum { MOST_DEVICES = 8 };

/* Zero is the default of each. */
struct program_choices {
    struct simt_range launches;
    uint64_t timed_repeats, devices;
    bool summary, real_clocks;
};

/* Rows for the option table of a structure whose member `program` is a struct program_choices. */
// clang-format off
#define PROGRAM_OPTIONS(settings)                                                                    \
    {"--launch", "N[-M]", "Time and trace only these launches, counted from 0", option_range,        \
     .offset = offsetof(settings, program.launches)},                                                \
    {"--timed-repeats", "N", "Time only the first N launches of each kernel and shape",              \
     option_number, offsetof(settings, program.timed_repeats), .least = 1, .most = INT64_MAX},       \
    {"--summary", NULL, "Print a summary of each traced launch", option_flag,                        \
     .offset = offsetof(settings, program.summary)},                                                 \
    {"--devices", "N", "So many GPUs, for OpenCL", option_number,                                    \
     offsetof(settings, program.devices), .least = 1, .most = MOST_DEVICES},                         \
    {"--real-clocks", NULL, "Leave the program's host clocks alone", option_flag,                    \
     .offset = offsetof(settings, program.real_clocks)}
// clang-format on
