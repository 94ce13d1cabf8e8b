/* Executes what must execute at its issue, and passes memory operations on to the load/store unit. */
#include "sim/timing/special_operations.h"

#include "sim/exec/lanes.h"
#include "sim/timing/shared_memory.h"

/* Spilled registers lie here, a line for each word of each resident warp. */
#define FIRST_SPILL_LINE (2 * LOCAL_PHYSICAL_START / LINE_BYTES)

enum { LONGEST_SLEEP_NANOSECONDS = 1000000 }; /* PTX ISA, nanosleep */

static uint16_t copy_group_entry(const struct plan *plan, const struct timed_warp *timed, uint64_t groups_ago)
{
    return (uint16_t)(plan->first_copy_entry + (timed->copy_group - groups_ago) % COPY_GROUPS);
}

static moment copies_ready(const struct plan *plan, const struct timed_warp *timed)
{
    const struct instruction *instruction = plan_op(plan, timed->next->operation)->instruction;
    if (instruction->opcode == OP_CP_ASYNC_COMMIT_GROUP)
        return 0;
    moment ready = 0;
    uint64_t youngest = instruction->opcode == OP_CP_ASYNC_WAIT_GROUP
                            ? MIN(instruction->operands[0].bits, COPY_GROUPS) + 1
                            : 0;
    for (uint64_t ago = youngest; ago < COPY_GROUPS; ago++)
        ready = later(ready, timed->scoreboard[copy_group_entry(plan, timed, ago)]);
    return ready;
}

moment special_operands_ready(const struct pipeline *pipeline, const struct timed_warp *timed)
{
    moment ready = 0;
    if (timed->next->operation->class == OPERATION_ASYNC_WAIT)
        ready = copies_ready(pipeline->plan, timed);
    for (unsigned i = USUAL_READS; i < PLANNED_READS; i++)
        ready = later(ready, timed->scoreboard[timed->next->reads[i]]);
    return ready;
}

static void write_results(struct timed_warp *timed, uint64_t collected)
{
    const struct planned_operation *planned = timed->next;
    for (unsigned i = 0; i < MAX_OPERATION_WRITES; i++)
        timed->scoreboard[planned->writes[i]] = moment_after(planned->result, collected);
}

static void issue_wide(UNUSED struct pipeline *pipeline, struct timed_warp *timed, UNUSED uint64_t cycle,
                       uint64_t collected)
{
    write_results(timed, collected);
}

static void issue_through_port(struct pipeline *pipeline, struct timed_warp *timed, UNUSED uint64_t cycle,
                               uint64_t collected)
{
    collected = book(&pipeline->memory.port_free_cycle, collected, timed->next->port_cycles);
    moment *unit_free = &timed->scheduler->unit_free[timed->next->unit];
    *unit_free = later(*unit_free, moment_at(collected, STALL_UNIT_BUSY));
    write_results(timed, collected);
}

/* The scheduler's queue has room again when the oldest operation in it starts. */
ALWAYS_INLINE void enqueue(const struct gpu_config *config, struct timed_warp *timed,
                           struct memory_timing timing, uint64_t next_issue)
{
    struct scheduler *scheduler = timed->scheduler;
    scheduler->memory_starts[scheduler->memory_operations++ % MAX_MEMORY_QUEUE] = timing.start;
    uint32_t oldest = (scheduler->memory_operations - config->memory_queue_operations) % MAX_MEMORY_QUEUE;
    moment has_room = moment_at(later(scheduler->memory_starts[oldest], next_issue), STALL_MEMORY_QUEUE);
    scheduler->unit_free[UNIT_MEMORY] = later(scheduler->unit_free[UNIT_MEMORY], has_room);
    timed->scoreboard[ENTRY_ACCESSES] = later(timed->scoreboard[ENTRY_ACCESSES], timing.settled);
}

ALWAYS_INLINE void book_shared(struct pipeline *pipeline, struct timed_warp *timed,
                               const struct shared_cost *cost, uint64_t collected)
{
    const struct planned_operation *planned = timed->next;
    struct memory_timing timing = shared_memory_access(&pipeline->memory, cost, collected);
    /* A store's first write is padding. Serving it is quicker than telling stores from loads. */
    scoreboard_extend(&timed->scoreboard[planned->writes[0]], timing.result);
    for (unsigned i = 1; i < planned->write_count; i++)
        scoreboard_extend(&timed->scoreboard[planned->writes[i]], timing.result);
    enqueue(pipeline->config, timed, timing, collected + cost->issue_cycles);
}

NOINLINE static void book_many_passes(struct pipeline *pipeline, struct timed_warp *timed, unsigned passes,
                                      uint64_t collected)
{
    struct shared_cost cost =
        shared_memory_cost(pipeline->config, timed->next, passes, timed->next->write_count > 0);
    book_shared(pipeline, timed, &cost, collected);
}

/* The commonest memory operation takes a short way. */
void special_issue_shared(struct pipeline *pipeline, struct timed_warp *timed, UNUSED uint64_t cycle,
                          uint64_t collected)
{
    unsigned passes = timed->entry++->access.passes;
    backlog_prefetch(timed->entry);
    if (LIKELY(passes < PLANNED_PASSES))
        book_shared(pipeline, timed, &timed->next->shared_costs[passes], collected);
    else
        book_many_passes(pipeline, timed, passes, collected);
}

static struct trail_line spill_line(const struct pipeline *pipeline, const struct timed_warp *timed)
{
    uint64_t words = pipeline->plan->form->spilled_bytes / 4 + 1;
    uint64_t warp = (uint64_t)pipeline->sm->index * MAX_RESIDENT_WARPS + timed->index;
    uint64_t number = FIRST_SPILL_LINE + warp * words + timed->next->operation->access;
    return (struct trail_line){number, ALL_SECTORS, ALL_SECTORS, LINE_BYTES, 0};
}

void special_issue_memory(struct pipeline *pipeline, struct timed_warp *timed, UNUSED uint64_t cycle,
                          uint64_t collected)
{
    const struct planned_operation *planned = timed->next;
    const struct operation *operation = planned->operation;
    struct memory_operation memory = {
        .planned = planned,
        .scoreboard = timed->scoreboard,
        .warp = timed->index,
        .entry_count = planned->write_count,
        .cycle = collected,
    };
    memcpy(memory.entries, planned->writes, sizeof memory.entries);
    if (operation->class == OPERATION_ASYNC_COPY)
        memory.entries[memory.entry_count++] = copy_group_entry(pipeline->plan, timed, 0);
    struct trail_line line;
    if (operation->flags & OPERATION_SPILL) {
        line = spill_line(pipeline, timed);
        memory.access = (struct access_summary){.line_count = 1, .space = SPACE_LOCAL};
        memory.lines = &line;
    } else if (operation->flags & OPERATION_ACCESSES) {
        memory.access = timed->entry->access;
        memory.lines = &timed->entry[1].line;
        timed->entry += 1 + memory.access.line_count;
        backlog_prefetch(timed->entry);
    }

    bool is_constant = memory.access.space == SPACE_CONST;
    struct memory_timing timing = is_constant ? load_store_read_constant(&pipeline->memory, &memory)
                                              : load_store_issue(&pipeline->memory, &memory);
    memory_deliver(&memory, timing.result);
    bool is_global = memory.access.line_count > 0 && !is_constant && !(operation->flags & OPERATION_RETRIES);
    enqueue(pipeline->config, timed, timing,
            is_global ? collected + pipeline->config->global_issue_cycles : 0);
    if (timing.holds_warp)
        timed->earliest = later(timed->earliest, timing.result);
}

static void issue_barrier(struct pipeline *pipeline, struct timed_warp *timed, uint64_t cycle,
                          uint64_t collected)
{
    write_results(timed, collected);
    book(&pipeline->memory.port_free_cycle, cycle, pipeline->config->barrier_arrival_cycles);
    if (!(timed->next->traits & TRAIT_ONLY_ARRIVES))
        special_leave_barrier(pipeline, timed, cycle + 1);
}

static uint64_t sleep_cycles(const struct pipeline *pipeline, const struct timed_warp *timed)
{
    const struct warp *warp = &pipeline->sm->warps[timed->index];
    const struct op *op = plan_op(pipeline->plan, timed->next->operation);
    uint32_t mask = guarded_lanes(warp, op, pipeline->feeder.feeds[timed->index].backlog.lanes);
    uint64_t nanoseconds = mask ? source_value(warp, op, 0, lowest_bit(mask)) : 0;
    return MIN(nanoseconds, LONGEST_SLEEP_NANOSECONDS) * pipeline->config->clock_mhz / 1000;
}

static void issue_control(struct pipeline *pipeline, struct timed_warp *timed, uint64_t cycle,
                          uint64_t collected)
{
    const struct gpu_config *config = pipeline->config;
    const struct operation *operation = timed->next->operation;
    const struct instruction *instruction = plan_op(pipeline->plan, operation)->instruction;
    write_results(timed, collected);
    if (operation->class == OPERATION_FENCE) {
        uint32_t cycles =
            instruction->scope == SCOPE_CTA ? config->block_fence_cycles : config->device_fence_cycles;
        timed->earliest = moment_at(cycle + cycles, STALL_FENCE);
    } else if (operation->class == OPERATION_SLEEP) {
        timed->earliest = moment_at(cycle + 1 + sleep_cycles(pipeline, timed), STALL_SLEEP);
    } else if (operation->class == OPERATION_ASYNC_WAIT && instruction->opcode == OP_CP_ASYNC_COMMIT_GROUP) {
        timed->copy_group++;
    }
}

static void issue_executing(struct pipeline *pipeline, struct timed_warp *timed, uint64_t cycle,
                            uint64_t collected)
{
    pipeline->sm->cycle = cycle;
    if (feed_execute(&pipeline->feeder, timed))
        special_issuers[timed->next->kind_once_executed](pipeline, timed, cycle, collected);
    else
        timed->stretch_end = timed->next;
}

special_issuer *const special_issuers[ISSUE_KIND_COUNT] = {
    [ISSUE_PLAIN] = issue_wide,
    [ISSUE_WIDE] = issue_wide,
    [ISSUE_THROUGH_PORT] = issue_through_port,
    [ISSUE_SHARED] = special_issue_shared,
    [ISSUE_MEMORY] = special_issue_memory,
    [ISSUE_BARRIER] = issue_barrier,
    [ISSUE_CONTROL] = issue_control,
    [ISSUE_EXECUTING] = issue_executing,
};
