/* Fetches lines of code. */
#include "sim/timing/instruction_cache.h"

#include "sim/timing/plan.h"

void instruction_cache_init(struct instruction_cache *cache, const struct gpu_config *config,
                            uint32_t line_count)
{
    uint32_t capacity = MIN(line_count, config->instruction_cache_operations / OPERATIONS_PER_CODE_LINE);
    *cache = (struct instruction_cache){
        .config = config,
        .arrivals = alloc_zeroed(line_count, sizeof *cache->arrivals),
        .line_count = line_count,
        .residents = alloc_zeroed(capacity, sizeof *cache->residents),
        .capacity = capacity,
    };
    for (uint32_t line = 0; line < line_count; line++)
        cache->arrivals[line] = NEVER;
}

void instruction_cache_destroy(struct instruction_cache *cache)
{
    free(cache->arrivals);
    free(cache->residents);
}

static void fill(struct instruction_cache *cache, uint32_t line, uint64_t cycle)
{
    uint32_t *place = &cache->residents[cache->fetched % cache->capacity];
    if (cache->fetched++ >= cache->capacity)
        cache->arrivals[*place] = NEVER;
    *place = line;
    cache->arrivals[line] =
        moment_at(book(&cache->free_cycle, cycle, cache->config->instruction_line_cycles), STALL_FETCH);
}

void instruction_cache_miss(struct instruction_cache *cache, uint32_t line, uint64_t cycle)
{
    uint32_t end =
        MIN(cache->line_count, line + MIN(cache->capacity, 1 + cache->config->instruction_prefetch_lines));
    for (; line < end && cache->arrivals[line] == NEVER; line++)
        fill(cache, line, cycle + cache->config->instruction_miss_cycles);
}
