#include "sim/report/record.h"

static const struct counter_info launch_figures[FIGURE_FIRST_COUNTER] = {
    [FIGURE_CYCLES] = {"cycles", "SM clock cycles from launch to completion", COUNTS_TIMING},
    [FIGURE_KERNEL_CYCLES] = {"kernel_cycles", "The same without the fixed launch cost", COUNTS_TIMING},
    [FIGURE_REGISTERS] = {"registers", "Registers for each thread", COUNTS_EXECUTION},
    [FIGURE_SPILLED_BYTES] = {"spilled_bytes", "Bytes that each thread spills to local memory",
                              COUNTS_EXECUTION},
    [FIGURE_SHARED_BYTES] = {"shared_bytes", "Shared memory for each block", COUNTS_EXECUTION},
    [FIGURE_RESIDENT_BLOCKS] = {"resident_blocks", "Blocks that an SM can hold at once", COUNTS_EXECUTION},
    [FIGURE_RESIDENT_WARPS] = {"resident_warps", "Warps in those blocks", COUNTS_EXECUTION},
};

const struct counter_info *figure_info(size_t figure)
{
    return figure < FIGURE_FIRST_COUNTER ? &launch_figures[figure]
                                         : &counter_infos[figure - FIGURE_FIRST_COUNTER];
}

uint64_t record_figure(const struct launch_record *record, size_t figure)
{
    switch (figure) {
    case FIGURE_CYCLES:
        return record->cycles;
    case FIGURE_KERNEL_CYCLES:
        return record->cycles - MIN(record->launch_cycles, record->cycles);
    case FIGURE_REGISTERS:
        return record->registers;
    case FIGURE_SPILLED_BYTES:
        return record->spilled_bytes;
    case FIGURE_SHARED_BYTES:
        return record->shared_bytes;
    case FIGURE_RESIDENT_BLOCKS:
        return record->occupancy.blocks;
    case FIGURE_RESIDENT_WARPS:
        return record->occupancy.warps;
    default:
        return record->counters[figure - FIGURE_FIRST_COUNTER];
    }
}

double record_seconds(const struct launch_record *record, uint64_t cycles)
{
    return (double)cycles / (record->config->clock_mhz * 1e6);
}

bool record_has_finding(const struct launch_record *record)
{
    LIST_FOR_EACH (remark, &record->remarks)
        if (remark->kind)
            return true;
    return false;
}
