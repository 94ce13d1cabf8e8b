#include "sim/core/counters.h"

const struct counter_info counter_infos[COUNTER_COUNT] = {
#define COUNTER(id, key, meaning) {key, meaning, COUNTS_EXECUTION},
#define TIMED(id, key, meaning) {key, meaning, COUNTS_TIMING},
#define STALL(id, key, meaning) {key, meaning, COUNTS_STALLS},
#include "sim/core/counters.def"
};
