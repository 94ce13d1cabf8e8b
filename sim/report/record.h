/* What is remembered of a finished launch. */
#pragma once

#include "isa/list.h"
#include "sim/core/counters.h"
#include "sim/load/occupancy.h"
#include "sim/trace/recording.h"

/* A finding, or a note if `kind` is NULL. The other strings may be empty. */
struct remark {
    const char *kind, *message, *file;
    const char *excerpt; /* the text of the line */
    uint32_t line, ptx_line;
};

struct launch_record {
    const struct gpu_config *config;
    const char *kernel, *entry, *file;
    uint64_t ptx_hash;
    uint32_t grid[3], block[3];
    bool is_timed;
    uint64_t cycles, launch_cycles;
    uint64_t counters[COUNTER_COUNT];
    struct occupancy occupancy;
    uint32_t registers, spilled_bytes, shared_bytes;
    LIST(struct remark) remarks;
    struct recording *recording; /* NULL if the launch was not recorded */
};

/* The numbers that a launch reports: these, then the counters. */
enum figure {
    FIGURE_CYCLES,
    FIGURE_KERNEL_CYCLES,
    FIGURE_REGISTERS,
    FIGURE_SPILLED_BYTES,
    FIGURE_SHARED_BYTES,
    FIGURE_RESIDENT_BLOCKS,
    FIGURE_RESIDENT_WARPS,
    FIGURE_FIRST_COUNTER,
    FIGURE_COUNT = FIGURE_FIRST_COUNTER + COUNTER_COUNT,
};

const struct counter_info *figure_info(size_t figure);
uint64_t record_figure(const struct launch_record *record, size_t figure);
double record_seconds(const struct launch_record *record, uint64_t cycles);
bool record_has_finding(const struct launch_record *record);
