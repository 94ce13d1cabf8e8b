/* The few numbers by which launches are judged and compared. */
#pragma once

#include "sim/core/phrase.h"
#include "sim/report/record.h"

enum measure_id {
    MEASURE_CYCLES,
    MEASURE_KERNEL_CYCLES,
    MEASURE_MICROSECONDS,
    MEASURE_INSTRUCTIONS,
    MEASURE_REGISTERS,
    MEASURE_SPILLED_BYTES,
    MEASURE_SHARED_BYTES,
    MEASURE_OCCUPANCY,
    MEASURE_SIMT_EFFICIENCY,
    MEASURE_DIVERGENT_BRANCHES,
    MEASURE_GLOBAL_REQUESTS,
    MEASURE_GLOBAL_SECTORS,
    MEASURE_COALESCING,
    MEASURE_SHARED_PASSES,
    MEASURE_BANK_CONFLICTS,
    MEASURE_CONSTANT_PASSES,
    MEASURE_TEXTURE_REQUESTS,
    MEASURE_LOCAL_REQUESTS,
    MEASURE_ATOMIC_REQUESTS,
    MEASURE_DRAM_BYTES,
    MEASURE_ISSUE_SHARE,
    MEASURE_COUNT
};

enum measure_form { MEASURED_COUNT, MEASURED_DECIMAL, MEASURED_SHARE };

struct measure_info {
    const char *label;
    enum measure_form form;
    bool needs_timing;
};

extern const struct measure_info measure_infos[MEASURE_COUNT];

/* Of one launch. It points to nothing, so it outlives the launch's device. */
struct measures {
    double values[MEASURE_COUNT];
    bool is_timed, has_findings;
    enum counter main_stall; /* STALL_IDLE if no warp ever waited */
};

struct measures measures_of(const struct launch_record *record);
/* As in "1,024" or "75%"; "-" if the launch did not measure it. */
struct phrase measure_text(const struct measures *measures, enum measure_id id);
