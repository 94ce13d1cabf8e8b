/* The options of the checkers (docs/checkers.md). */
#pragma once

#include "tools/common/options.h"

struct accepted_findings {
    struct simt_acceptance *items;
    size_t count;
};

struct checking {
    bool check;
    struct accepted_findings accepted;
    uint64_t shuffle, schedules;
};

option_reader option_acceptance; /* struct accepted_findings; may be repeated */

/* Rows for the option table of a structure whose member `device` is a struct device_choices. */
// clang-format off
#define CHECKING_OPTIONS(settings)                                                                  \
    {"--check", NULL, "Find races, uninitialised reads and wrong warp masks", option_flag,          \
     offsetof(settings, device.checking.check), .in_file = true},                                   \
    {"--accept", "KIND:LINE", "Make a known finding a note, as in race:12", option_acceptance,      \
     offsetof(settings, device.checking.accepted), .in_file = true},                                \
    {"--shuffle", "SEED", "Run blocks and warps in a shuffled order", option_number,                \
     offsetof(settings, device.checking.shuffle), .least = 1, .most = INT64_MAX, .in_file = true},  \
    {"--schedules", "N", "Fail unless N shuffled orders give the same results", option_number,      \
     offsetof(settings, device.checking.schedules), .least = 1, .most = 1000000, .in_file = true}
// clang-format on
