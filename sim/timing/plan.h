/* The timed form's operations with their costs on one GPU, laid out for the pipeline's inner loop. */
#pragma once

#include "sim/load/timed/timed_form.h"
#include "sim/timing/collector.h"
#include "sim/timing/scoreboard.h"

/* Each scheduler has one of each. Up to UNIT_OTHER they are in the order of the settings' choices. */
enum unit_kind {
    UNIT_ALU,
    UNIT_FMA,
    UNIT_MULTIPLIER,
    UNIT_FP64,
    UNIT_SFU,
    UNIT_UNIFORM,
    UNIT_OTHER,
    UNIT_CONTROL,
    UNIT_CONSTANT,
    UNIT_MEMORY,
    UNIT_KIND_COUNT
};

enum {
    USUAL_READS = 3,
    USUAL_WRITES = 2,

    PLANNED_READS = MAX_OPERATION_READS + 2,
    PLANNED_PASSES = 3,
    OPERATIONS_PER_CODE_LINE = 8,
};

/* What there is to do at an issue, beyond booking the scheduler, the collector and the unit. */
enum issue_kind {
    ISSUE_PLAIN, /* arithmetic or a branch, with the usual writes */
    ISSUE_WIDE,  /* the same with more */
    ISSUE_THROUGH_PORT,
    ISSUE_SHARED, /* one access that can only be to shared memory */
    ISSUE_MEMORY,
    ISSUE_BARRIER,
    ISSUE_CONTROL,
    ISSUE_EXECUTING, /* any of those, after its run has executed */
    ISSUE_KIND_COUNT
};

enum operation_trait {
    TRAIT_ATOMIC = 1 << 0,
    TRAIT_FLOAT = 1 << 1,
    TRAIT_BYPASSES_L1 = 1 << 2,
    TRAIT_ONLY_ARRIVES = 1 << 3,
    TRAIT_UNUSUAL_READS = 1 << 4,
    TRAIT_HAS_LINES = 1 << 5, /* they may follow its entry in a backlog, even before it issues */
};

/* What an access to shared memory takes, from the cycle at which the load/store unit starts it. */
struct shared_cost {
    uint32_t busy_cycles;  /* of that unit */
    uint32_t issue_cycles; /* of its scheduler's, from the dispatch */
    uint32_t result;       /* a moment */
    uint32_t settled;      /* a moment; 0 if the access holds up no barrier */
};

/* The inner loop handles the usual number of reads and writes without counting them, so those arrays
 * are padded. Anything else takes a slower way. */
struct planned_operation {
    _Alignas(64) uint16_t reads[PLANNED_READS]; /* scoreboard entries that it may have to wait for */
    uint16_t writes[MAX_OPERATION_WRITES];
    bank_counts bank_reads;
    /* NEVER, or 0 if it has unusual reads or lines. The arrival of its code is compared with this, so that
     * one test finds both rare cases. */
    moment usual_before;
    /* From the issue, or from a dispatch that is late: */
    uint32_t result;    /* a moment: the writes can be read */
    uint32_t unit_free; /* a moment */
    uint32_t warp_free; /* a moment: the warp can issue again */
    uint32_t code_line;
    uint8_t unit, kind, write_count, traits;
    uint8_t least_passes, most_passes; /* through the shared banks, whatever execution counted */
    uint16_t port_cycles;              /* in the constant port */

    uint8_t kind_once_executed;
    const struct operation *operation;
    /* Of ISSUE_SHARED, by the passes that execution counted. */
    struct shared_cost shared_costs[PLANNED_PASSES];
};

/* The trail access of an operation. */
struct planned_access {
    uint32_t step, access;
};

struct plan {
    const struct timed_form *form;
    struct planned_operation *operations;
    struct planned_access *accesses; /* in the order of the operations */
    uint32_t *first_access;          /* by region, and one more */
    uint32_t scoreboard_size, first_copy_entry, code_lines;
};

/* The plan keeps `form`. */
void plan_init(struct plan *plan, const struct timed_form *form, const struct gpu_config *config);
void plan_destroy(struct plan *plan);

static inline const struct op *plan_op(const struct plan *plan, const struct operation *operation)
{
    return &plan->form->program->ops.items[operation->op];
}
