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
    USUAL_READS = 4,
    USUAL_WRITES = 2,

    PLANNED_READS = MAX_OPERATION_READS + 2,
    OPERATIONS_PER_CODE_LINE = 8,
};

/* The inner loop handles the usual number of reads and writes without counting them, so those arrays
 * are padded. Anything else takes a slower way. */
struct planned_operation {
    _Alignas(64) uint16_t reads[PLANNED_READS]; /* scoreboard entries */
    uint16_t writes[MAX_OPERATION_WRITES];
    bank_counts bank_reads;
    uint16_t port_cycles; /* in the constant port */

    uint8_t unit;
    bool has_unusual_reads;
    bool is_plain; /* arithmetic or a branch, with the usual writes, that has been executed already */
    /* From the issue, or from a dispatch that is late: */
    uint32_t result;    /* a moment: the writes can be read */
    uint32_t unit_free; /* a moment */
    uint32_t warp_free; /* a moment: the warp can issue again */
    uint32_t code_line;
    const struct operation *operation;
};

struct plan {
    const struct timed_form *form;
    struct planned_operation *operations;
    uint32_t scoreboard_size, code_lines;
};

/* The plan keeps `form`. */
void plan_init(struct plan *plan, const struct timed_form *form, const struct gpu_config *config);
void plan_destroy(struct plan *plan);

static inline const struct op *plan_op(const struct plan *plan, const struct operation *operation)
{
    return &plan->form->program->ops.items[operation->op];
}
