#include "sim/report/measures.h"

const struct measure_info measure_infos[MEASURE_COUNT] = {
    [MEASURE_CYCLES] = {"Cycles", MEASURED_COUNT, true},
    [MEASURE_KERNEL_CYCLES] = {"Kernel cycles", MEASURED_COUNT, true},
    [MEASURE_MICROSECONDS] = {"Kernel microseconds", MEASURED_DECIMAL, true},
    [MEASURE_INSTRUCTIONS] = {"PTX instructions", MEASURED_COUNT, false},
    [MEASURE_REGISTERS] = {"Registers a thread", MEASURED_COUNT, false},
    [MEASURE_SPILLED_BYTES] = {"Spilled bytes", MEASURED_COUNT, false},
    [MEASURE_SHARED_BYTES] = {"Shared bytes a block", MEASURED_COUNT, false},
    [MEASURE_OCCUPANCY] = {"Occupancy", MEASURED_SHARE, false},
    [MEASURE_SIMT_EFFICIENCY] = {"SIMT efficiency", MEASURED_SHARE, false},
    [MEASURE_DIVERGENT_BRANCHES] = {"Divergent branches", MEASURED_COUNT, false},
    [MEASURE_GLOBAL_REQUESTS] = {"Global requests", MEASURED_COUNT, false},
    [MEASURE_GLOBAL_SECTORS] = {"Global sectors", MEASURED_COUNT, false},
    [MEASURE_COALESCING] = {"Moved bytes used", MEASURED_SHARE, false},
    [MEASURE_SHARED_PASSES] = {"Shared passes", MEASURED_COUNT, false},
    [MEASURE_BANK_CONFLICTS] = {"Bank conflicts", MEASURED_COUNT, false},
    [MEASURE_CONSTANT_PASSES] = {"Constant passes", MEASURED_COUNT, false},
    [MEASURE_TEXTURE_REQUESTS] = {"Texture requests", MEASURED_COUNT, false},
    [MEASURE_LOCAL_REQUESTS] = {"Local requests", MEASURED_COUNT, false},
    [MEASURE_ATOMIC_REQUESTS] = {"Atomic requests", MEASURED_COUNT, false},
    [MEASURE_DRAM_BYTES] = {"DRAM bytes", MEASURED_COUNT, true},
    [MEASURE_ISSUE_SHARE] = {"Issue slots used", MEASURED_SHARE, true},
};

static enum counter main_stall(const uint64_t *counters)
{
    enum counter most = STALL_IDLE;
    for (enum counter reason = STALL_IDLE + 1; reason < STALL_IDLE + STALL_KINDS; reason++)
        if (counters[reason] > (most == STALL_IDLE ? 0 : counters[most]))
            most = reason;
    return most;
}

static double both(const uint64_t *counters, enum counter one, enum counter other)
{
    return (double)(counters[one] + counters[other]);
}

struct measures measures_of(const struct launch_record *record)
{
    const uint64_t *counters = record->counters;
    uint64_t kernel_cycles = record_figure(record, FIGURE_KERNEL_CYCLES);
    uint64_t sectors = counters[COUNTER_GLOBAL_LOAD_SECTORS] + counters[COUNTER_GLOBAL_STORE_SECTORS];
    uint64_t used_bytes = counters[COUNTER_GLOBAL_LOAD_BYTES] + counters[COUNTER_GLOBAL_STORE_BYTES];
    return (struct measures){
        .values =
            {
                [MEASURE_CYCLES] = (double)record->cycles,
                [MEASURE_KERNEL_CYCLES] = (double)kernel_cycles,
                [MEASURE_MICROSECONDS] = record_seconds(record, kernel_cycles) * 1e6,
                [MEASURE_INSTRUCTIONS] = (double)counters[COUNTER_WARP_INSTRUCTIONS],
                [MEASURE_REGISTERS] = record->registers,
                [MEASURE_SPILLED_BYTES] = record->spilled_bytes,
                [MEASURE_SHARED_BYTES] = record->shared_bytes,
                [MEASURE_OCCUPANCY] = ratio(record->occupancy.warps, record->config->max_warps_per_sm),
                [MEASURE_SIMT_EFFICIENCY] = ratio(counters[COUNTER_THREAD_INSTRUCTIONS],
                                                  counters[COUNTER_WARP_INSTRUCTIONS] * WARP_SIZE),
                [MEASURE_DIVERGENT_BRANCHES] = (double)counters[COUNTER_DIVERGENT_BRANCHES],
                [MEASURE_GLOBAL_REQUESTS] =
                    both(counters, COUNTER_GLOBAL_LOAD_REQUESTS, COUNTER_GLOBAL_STORE_REQUESTS),
                [MEASURE_GLOBAL_SECTORS] = (double)sectors,
                [MEASURE_COALESCING] = ratio(used_bytes, sectors * SECTOR_BYTES),
                [MEASURE_SHARED_PASSES] =
                    both(counters, COUNTER_SHARED_LOAD_WAVEFRONTS, COUNTER_SHARED_STORE_WAVEFRONTS),
                [MEASURE_BANK_CONFLICTS] = (double)counters[COUNTER_SHARED_BANK_CONFLICTS],
                [MEASURE_CONSTANT_PASSES] = (double)counters[COUNTER_CONSTANT_PASSES],
                [MEASURE_TEXTURE_REQUESTS] = (double)counters[COUNTER_TEXTURE_REQUESTS],
                [MEASURE_LOCAL_REQUESTS] =
                    both(counters, COUNTER_LOCAL_LOAD_REQUESTS, COUNTER_LOCAL_STORE_REQUESTS),
                [MEASURE_ATOMIC_REQUESTS] =
                    both(counters, COUNTER_GLOBAL_ATOMIC_REQUESTS, COUNTER_SHARED_ATOMIC_REQUESTS),
                [MEASURE_DRAM_BYTES] = both(counters, COUNTER_DRAM_BYTES_READ, COUNTER_DRAM_BYTES_WRITTEN),
                [MEASURE_ISSUE_SHARE] =
                    ratio(counters[COUNTER_MACHINE_INSTRUCTIONS], counters[COUNTER_SCHEDULER_CYCLES]),
            },
        .is_timed = record->is_timed,
        .has_findings = record_has_finding(record),
        .main_stall = main_stall(counters),
    };
}

struct phrase measure_text(const struct measures *measures, enum measure_id id)
{
    const struct measure_info *info = &measure_infos[id];
    double value = measures->values[id];
    if ((info->needs_timing && !measures->is_timed) || (info->form == MEASURED_SHARE && value == 0))
        return phrased("-");
    if (info->form == MEASURED_SHARE)
        return value < 0.01 ? phrased("%.1f%%", value * 100) : phrased("%u%%", percent_of(value));
    return info->form == MEASURED_DECIMAL ? phrased("%.2f", value) : grouped((uint64_t)value);
}
