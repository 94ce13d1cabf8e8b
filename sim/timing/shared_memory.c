#include "sim/timing/shared_memory.h"

struct shared_cost shared_memory_cost(const struct gpu_config *config,
                                      const struct planned_operation *planned, unsigned counted_passes,
                                      bool has_result)
{
    uint32_t passes = shared_memory_passes(planned, counted_passes);
    uint32_t conflicts = passes - MIN(passes, shared_memory_least_passes(config));
    /* The SM makes a pass each cycle, but those of one scheduler follow at their latency. A store also hands
     * over its data. */
    uint32_t issue_cycles = MAX(conflicts * config->conflict_latency + config->memory_issue_cycles,
                                has_result ? 0 : config->global_issue_cycles);
    if (counted_passes == 0)
        return (struct shared_cost){config->shared_pass_cycles, issue_cycles,
                                    moment_at(config->shared_latency, STALL_SHARED_MEMORY), 0};
    uint32_t pass_cycles =
        planned->traits & TRAIT_ATOMIC ? config->shared_atomic_cycles : config->shared_pass_cycles;
    uint32_t busy_cycles = passes * pass_cycles;
    uint32_t latency = conflicts * MAX(pass_cycles, config->conflict_latency) + config->shared_latency;
    return (struct shared_cost){busy_cycles, issue_cycles, moment_at(latency, STALL_SHARED_MEMORY),
                                moment_at(has_result ? latency : busy_cycles, STALL_SHARED_MEMORY)};
}

enum { WORD_PLACE_BITS = 9 };

/* A word is forgotten when another takes its place. */
struct swapped_word {
    uint64_t number, free_cycle;
};

/* Returns the cycle at which the last of the warp's words gets its last turn. */
static uint64_t book_words(struct load_store_unit *unit, const struct memory_operation *memory,
                           uint64_t start)
{
    if (!unit->swapped_words)
        unit->swapped_words = ARENA_ARRAY(unit->link.arena, struct swapped_word, 1 << WORD_PLACE_BITS);
    uint64_t turn = unit->config->shared_swap_cycles, last = start;
    for (unsigned i = 0; i < memory->access.line_count; i++) {
        struct trail_line word = memory->lines[i];
        struct swapped_word *place = &unit->swapped_words[split_mix(word.number) >> (64 - WORD_PLACE_BITS)];
        if (place->number != word.number)
            *place = (struct swapped_word){word.number, 0};
        last = later(last, book(&place->free_cycle, start, word.passes * turn) + (word.passes - 1) * turn);
    }
    return last;
}

/* Each trip is a load and a swap, in which one lane succeeds in each bank, unless another warp has changed
 * its word in between. */
struct memory_timing shared_memory_retry(struct load_store_unit *unit, const struct memory_operation *memory)
{
    const struct gpu_config *config = unit->config;
    uint64_t passes = shared_memory_passes(memory->planned, memory->access.passes);
    uint64_t start = book(&unit->free_cycle, memory->cycle,
                          2 * passes * (config->shared_pass_cycles + config->shared_atomic_cycles));
    uint64_t last_trip = start + (passes - 1) * config->shared_retry_cycles;
    if (!config->ideal_banks)
        last_trip = later(last_trip, book_words(unit, memory, start));
    uint64_t done = last_trip + config->shared_retry_cycles;
    moment result =
        moment_at(done - MIN(config->shared_latency, config->shared_retry_cycles), STALL_SHARED_MEMORY);
    return (struct memory_timing){start, result, result, true};
}
