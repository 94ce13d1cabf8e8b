/* An SM's instruction cache. A miss also prefetches the following lines, and the oldest line leaves first.
 * Code does not compete with data for L2. */
#pragma once

#include "sim/timing/moment.h"

struct instruction_cache {
    const struct gpu_config *config;
    moment *arrivals; /* by line of code; NEVER if absent */
    uint32_t line_count;
    uint32_t *residents; /* a ring, in the order of arrival */
    uint32_t capacity;
    uint64_t fetched; /* lines so far */
    uint64_t free_cycle;
};

void instruction_cache_init(struct instruction_cache *cache, const struct gpu_config *config,
                            uint32_t line_count);
void instruction_cache_destroy(struct instruction_cache *cache);
void instruction_cache_miss(struct instruction_cache *cache, uint32_t line, uint64_t cycle);

/* When a line that is asked for at `cycle` is, or was, there. */
ALWAYS_INLINE moment instruction_cache_fetch(struct instruction_cache *cache, uint32_t line, uint64_t cycle)
{
    if (UNLIKELY(cache->arrivals[line] == NEVER))
        instruction_cache_miss(cache, line, cycle);
    return cache->arrivals[line];
}
