/* Two finer forms of time. A moment is a cycle together with the reason for waiting until then, so the latest
 * of several moments also says what was waited for. Ticks are thousandths of a cycle, for parts of the chip
 * whose rates are not whole cycles. */
#pragma once

#include "sim/core/config.h"
#include "sim/core/counters.h"

typedef uint64_t moment;

enum { REASON_BITS = 4, REASON_COUNT = 1 << REASON_BITS, TICKS_PER_CYCLE = DECIMAL_ONE };

/* Later than any cycle that a launch reaches. */
#define NEVER_CYCLE ((uint64_t)1 << 46)
#define NEVER (NEVER_CYCLE << REASON_BITS)

_Static_assert(STALL_SLEEP - STALL_IDLE < REASON_COUNT, "every stall reason fits a moment");

static inline moment moment_at(uint64_t cycle, enum counter reason)
{
    return (cycle << REASON_BITS) + (reason - STALL_IDLE);
}

static inline uint64_t moment_cycle(moment when)
{
    return when >> REASON_BITS;
}

static inline enum counter moment_reason(moment when)
{
    return STALL_IDLE + (when & (REASON_COUNT - 1));
}

static inline moment moment_after(moment when, uint64_t cycles)
{
    return when + (cycles << REASON_BITS);
}

static inline uint64_t later(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* Books a resource that serves one user at a time, in any unit of time. Returns when the service starts. */
static inline uint64_t book(uint64_t *free_at, uint64_t arrival, uint64_t duration)
{
    uint64_t start = later(*free_at, arrival);
    *free_at = start + duration;
    return start;
}
