/* What a launch counts. Each SM has its own counters, and they are added at the end. */
#pragma once

#include "isa/util.h"

enum counter {
#define COUNTER(id, ...) COUNTER_##id,
#define TIMED(id, ...) COUNTER_##id,
#define STALL(id, ...) STALL_##id,
#include "sim/core/counters.def"
#undef COUNTER
#undef TIMED
#undef STALL
    COUNTER_COUNT
};

enum counter_kind { COUNTS_EXECUTION, COUNTS_TIMING, COUNTS_STALLS };

struct counter_info {
    const char *key, *meaning;
    enum counter_kind kind;
};

extern const struct counter_info counter_infos[COUNTER_COUNT];
