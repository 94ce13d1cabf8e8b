/* Executes what must execute at its issue, and passes memory operations on to the load/store unit. */
#include "sim/timing/special_operations.h"

#include "sim/exec/lanes.h"

/* Spilled registers lie here, a line for each word of each resident warp. */
#define FIRST_SPILL_LINE (2 * LOCAL_PHYSICAL_START / LINE_BYTES)

enum { LONGEST_SLEEP_NANOSECONDS = 1000000 }; /* PTX ISA, nanosleep */

static moment *copy_group_entry(const struct timed_warp *timed, uint64_t groups_ago)
{
    return &timed->scoreboard[ENTRY_COPIES + (timed->copy_group - groups_ago) % COPY_GROUPS];
}

static moment copies_ready(const struct timed_warp *timed, const struct instruction *instruction)
{
    if (instruction->opcode == OP_CP_ASYNC_COMMIT_GROUP)
        return 0;
    moment ready = 0;
    uint64_t youngest = instruction->opcode == OP_CP_ASYNC_WAIT_GROUP
                            ? MIN(instruction->operands[0].bits, COPY_GROUPS) + 1
                            : 0;
    for (uint64_t ago = youngest; ago < COPY_GROUPS; ago++)
        ready = later(ready, *copy_group_entry(timed, ago));
    return ready;
}

moment special_operands_ready(const struct pipeline *pipeline, const struct timed_warp *timed)
{
    const struct operation *operation = timed->next->operation;
    moment ready = 0;
    if (operation->class == OPERATION_ASYNC_WAIT)
        ready = copies_ready(timed, plan_op(pipeline->plan, operation)->instruction);
    for (unsigned i = USUAL_READS; i < PLANNED_READS; i++)
        ready = later(ready, timed->scoreboard[timed->next->reads[i]]);
    return ready;
}

void special_leave_barrier(const struct pipeline *pipeline, struct timed_warp *timed, uint64_t cycle)
{
    const struct gpu_config *config = pipeline->config;
    uint64_t done = later(pipeline->memory.port_free_cycle, cycle - 1) + config->barrier_latency;
    uint64_t resumed = later(cycle, done - MIN(done, config->barrier_overlap_cycles));
    timed->scoreboard[ENTRY_BARRIER] = moment_at(done, STALL_BARRIER);
    timed->earliest = later(timed->earliest, moment_at(resumed, STALL_BARRIER));
}

static struct trail_line spill_line(const struct pipeline *pipeline, const struct timed_warp *timed)
{
    uint64_t words = pipeline->plan->form->spilled_bytes / 4 + 1;
    uint64_t warp = (uint64_t)pipeline->sm->index * MAX_RESIDENT_WARPS + timed->feed.warp->index_in_sm;
    uint64_t number = FIRST_SPILL_LINE + warp * words + timed->next->operation->access;
    return (struct trail_line){number, ALL_SECTORS, ALL_SECTORS, LINE_BYTES, 0};
}

/* The scheduler's queue has room again when the oldest operation in it starts. */
static void enqueue(const struct gpu_config *config, struct scheduler *scheduler, uint64_t start,
                    uint64_t next_issue)
{
    scheduler->memory_starts[scheduler->memory_operations++ % MAX_MEMORY_QUEUE] = start;
    uint32_t oldest = (scheduler->memory_operations - config->memory_queue_operations) % MAX_MEMORY_QUEUE;
    struct execution_unit *unit = &scheduler->units[UNIT_MEMORY];
    unit->free =
        later(unit->free, moment_at(later(scheduler->memory_starts[oldest], next_issue), STALL_MEMORY_QUEUE));
}

static void issue_memory(struct pipeline *pipeline, struct timed_warp *timed, uint64_t cycle)
{
    static const struct trail_access spill = {.mask = ALL_LANES, .line_count = 1, .space = SPACE_LOCAL};
    const struct operation *operation = timed->next->operation;
    struct memory_operation memory = {
        .operation = operation,
        .instruction = plan_op(pipeline->plan, operation)->instruction,
        .access = feed_access(&timed->feed, operation),
        .cycle = cycle,
    };
    struct trail_line line;
    if (operation->flags & OPERATION_SPILL) {
        line = spill_line(pipeline, timed);
        memory.access = &spill;
        memory.lines = &line;
    } else if (memory.access && memory.access->line_count > 0) {
        memory.lines = &timed->feed.warp->trail.lines.items[memory.access->first_line];
    }
    for (; memory.entry_count < operation->write_count; memory.entry_count++)
        memory.entries[memory.entry_count] = &timed->scoreboard[timed->next->writes[memory.entry_count]];
    if (operation->class == OPERATION_ASYNC_COPY)
        memory.entries[memory.entry_count++] = copy_group_entry(timed, 0);

    struct scheduler *scheduler = timed->scheduler;
    struct memory_timing timing = memory.access && memory.access->space == SPACE_CONST
                                      ? load_store_read_constant(&pipeline->memory, &memory)
                                      : load_store_issue(&pipeline->memory, &memory);
    bool is_global = memory.lines && memory.access->space != SPACE_CONST;
    enqueue(pipeline->config, scheduler, timing.start,
            is_global ? cycle + pipeline->config->global_issue_cycles : 0);
    scoreboard_extend(&timed->scoreboard[ENTRY_ACCESSES], timing.settled);
    if (timing.holds_warp)
        timed->earliest = later(timed->earliest, timing.result);
}

static uint64_t sleep_cycles(const struct pipeline *pipeline, const struct timed_warp *timed)
{
    const struct operation *operation = timed->next->operation;
    uint32_t mask = feed_mask(&timed->feed, operation);
    const struct op *op = plan_op(pipeline->plan, operation);
    if (op->flags & OP_GUARDED) {
        uint32_t guard = *(const uint32_t *)slot_lanes(timed->feed.warp, op->guard);
        mask &= op->flags & OP_GUARD_NEGATED ? ~guard : guard;
    }
    uint64_t nanoseconds = mask ? source_value(timed->feed.warp, op, 0, lowest_bit(mask)) : 0;
    return MIN(nanoseconds, LONGEST_SLEEP_NANOSECONDS) * pipeline->config->clock_mhz / 1000;
}

static void issue_control(struct pipeline *pipeline, struct timed_warp *timed, uint64_t cycle)
{
    const struct gpu_config *config = pipeline->config;
    const struct operation *operation = timed->next->operation;
    const struct instruction *instruction = plan_op(pipeline->plan, operation)->instruction;
    if (operation->class == OPERATION_BARRIER) {
        book(&pipeline->memory.port_free_cycle, cycle, config->barrier_arrival_cycles);
        if (instruction->mode != MODE_ARRIVE)
            special_leave_barrier(pipeline, timed, cycle + 1);
    } else if (operation->class == OPERATION_FENCE) {
        uint32_t cycles =
            instruction->scope == SCOPE_CTA ? config->block_fence_cycles : config->device_fence_cycles;
        timed->earliest = moment_at(cycle + cycles, STALL_FENCE);
    } else if (operation->class == OPERATION_SLEEP) {
        timed->earliest = moment_at(cycle + 1 + sleep_cycles(pipeline, timed), STALL_SLEEP);
    } else if (operation->class == OPERATION_ASYNC_WAIT && instruction->opcode == OP_CP_ASYNC_COMMIT_GROUP) {
        timed->copy_group++;
    }
}

void special_issue(struct pipeline *pipeline, struct timed_warp *timed, uint64_t cycle, uint64_t collected)
{
    const struct planned_operation *planned = timed->next;
    if (planned->operation->flags & OPERATION_EXECUTES) {
        pipeline->sm->cycle = cycle;
        if (!feed_execute(&timed->feed)) {
            timed->region_end = planned;
            return;
        }
    }
    if (planned->unit == UNIT_MEMORY) {
        issue_memory(pipeline, timed, collected);
        return;
    }
    if (planned->port_cycles) {
        collected = book(&pipeline->memory.port_free_cycle, collected, planned->port_cycles);
        struct execution_unit *unit = &timed->scheduler->units[planned->unit];
        unit->free = later(unit->free, moment_at(collected, STALL_UNIT_BUSY));
    }
    for (unsigned i = 0; i < MAX_OPERATION_WRITES; i++)
        timed->scoreboard[planned->writes[i]] = moment_after(planned->result, collected);
    if (planned->unit == UNIT_CONTROL)
        issue_control(pipeline, timed, cycle);
}
