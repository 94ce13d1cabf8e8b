/* The collector's slower cases: bank conflicts, and too few units. */
#include "sim/timing/collector.h"

struct collector collector_make(const struct gpu_config *config)
{
    bool has_few_units = config->collector_units * config->issue_cycles < config->operand_read_cycles;
    return (struct collector){
        .slack = (0x7F - config->operand_read_cycles) * EACH_BANK,
        .crowded_until = has_few_units ? NEVER_CYCLE : 0,
        .unit_count = config->collector_units,
        .read_cycles = config->operand_read_cycles,
    };
}

bank_counts collector_bank_of(const struct gpu_config *config, unsigned register_number)
{
    bank_counts reads = 0;
    for (unsigned byte = register_number % config->register_banks; byte < sizeof reads;
         byte += config->register_banks)
        reads |= (bank_counts)1 << 8 * byte;
    return reads;
}

uint64_t collector_take_unit(struct collector *collector, bank_counts reads)
{
    bank_counts is_read = (reads + 0x7F * EACH_BANK) & BANK_CARRIES;
    uint64_t cycles = collector->read_cycles;
    while ((collector->queued + (0x7F - cycles) * EACH_BANK) & is_read)
        cycles++;
    uint64_t dispatch = collector->cycle + cycles, delay = cycles - collector->read_cycles;
    collector->dispatches[collector->taken++ % MAX_COLLECTOR_UNITS] = dispatch;
    if (delay > 0)
        collector->crowded_until = later(collector->crowded_until, dispatch);
    collector->conflict_cycles += delay;
    return delay;
}

uint64_t collector_free_cycle(const struct collector *collector)
{
    return collector->dispatches[(collector->taken - collector->unit_count) % MAX_COLLECTOR_UNITS];
}
