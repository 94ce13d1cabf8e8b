/* The epoch loop. SMs advance on their own, then everything that they did to each other is applied in a fixed
 * order, so one host thread and many give the same results. */
#include "sim/engine/simulation.h"
#include "sim/engine/thread_pool.h"
#include "sim/exec/builtins.h"
#include "sim/exec/shortcut.h"
#include "sim/exec/steering.h"
#include "sim/timing/timing.h"

/* Below these an epoch is over before other threads could help. */
enum { PARALLEL_FROM_INSTRUCTIONS = 2048, PARALLEL_FROM_WARPS = 256, PARALLEL_FROM_SMS = 32 };

enum { EPOCHS_BETWEEN_REPORTS = 64 };

static void advance_sm(void *context, uint32_t task, unsigned thread)
{
    struct simulation *simulation = context;
    struct sm *sm = simulation->busy[simulation->batch_start + task];
    if (sm->watched)
        sm->events = &simulation->event_buffers[task].buffer;
    sm_begin_epoch(sm, &simulation->device->memos[thread], &simulation->frames[thread]);
    if (simulation->timing)
        timing_advance_sm(simulation->timing, sm->index);
    else
        functional_advance_sm(simulation->functional, sm->index);
    if (sm->watched)
        observers_digest_sm(simulation, sm);
}

static uint32_t timing_partitions(const struct simulation *simulation)
{
    return simulation->timing ? timing_partition_count(simulation->timing) : 0;
}

/* The two kinds of partition are interleaved, so that each host thread gets its share of both. */
static void serve_partition(void *context, uint32_t task, UNUSED unsigned thread)
{
    struct simulation *simulation = context;
    uint32_t task_count = COMMIT_PARTITIONS + timing_partitions(simulation);
    uint32_t commits_before = task * COMMIT_PARTITIONS / task_count;
    if ((task + 1) * COMMIT_PARTITIONS / task_count > commits_before)
        commit_logs(&simulation->partitions[commits_before], commits_before, simulation->storing,
                    simulation->storing_count, simulation->probe.is_open);
    else
        timing_serve(simulation->timing, task - commits_before);
}

static void run_tasks(struct simulation *simulation, pool_task *task, uint32_t count, bool in_parallel)
{
    if (in_parallel && count > 1 && thread_pool_count(simulation->device->threads) > 1)
        thread_pool_run(simulation->device->threads, task, simulation, count);
    else
        for (uint32_t i = 0; i < count; i++)
            task(simulation, i, 0);
}

static void advance_busy_sms(struct simulation *simulation, bool in_parallel)
{
    for (uint32_t start = 0; start < simulation->busy_count; start += simulation->batch_size) {
        uint32_t count = MIN(simulation->batch_size, simulation->busy_count - start);
        simulation->batch_start = start;
        run_tasks(simulation, advance_sm, count, in_parallel);
        for (uint32_t i = 0; simulation->event_buffers && i < count; i++)
            observers_observe_sm(simulation, simulation->busy[start + i]);
    }
}

static bool begin_epoch(struct simulation *simulation)
{
    struct timing *timing = simulation->timing;
    if (!(timing ? timing_begin_epoch(timing) : functional_begin_epoch(simulation->functional)))
        return false;
    simulation->busy_count = 0;
    for (uint32_t i = 0; i < simulation->sm_count; i++)
        if (timing ? timing_sm_is_busy(timing, i) : functional_sm_is_busy(simulation->functional, i))
            simulation->busy[simulation->busy_count++] = simulation->sms[i];
    return true;
}

static void take_stock(struct simulation *simulation)
{
    simulation->storing_count = 0;
    for (uint32_t i = 0; i < simulation->busy_count; i++) {
        struct sm *sm = simulation->busy[i];
        uint64_t instructions = sm->counters[COUNTER_WARP_INSTRUCTIONS];
        simulation->instructions += instructions - simulation->sm_instructions[sm->index];
        simulation->sm_instructions[sm->index] = instructions;
        simulation->blocks_done += sm->retired_blocks;
        sm->retired_blocks = 0;
        if (sm->log.entries.count)
            simulation->storing[simulation->storing_count++] = sm;
    }
}

static bool serve_requests(struct simulation *simulation)
{
    uint64_t frees = simulation->device->memory.free_count;
    bool has_served = serve_builtins(simulation->busy, simulation->busy_count, &simulation->result->output);
    for (uint32_t i = 0; frees != simulation->device->memory.free_count && i < simulation->sm_count; i++)
        memset(simulation->sms[i]->allocations, 0, sizeof simulation->sms[i]->allocations);
    return has_served;
}

static bool report_first_fault(struct simulation *simulation)
{
    struct sm *first = NULL;
    for (uint32_t i = 0; i < simulation->busy_count; i++) {
        struct sm *sm = simulation->busy[i];
        if (sm->fault.message && (!first || sm->fault_cycle < first->fault_cycle))
            first = sm;
    }
    if (first) {
        findings_add(&simulation->result->findings, first->fault);
        first->fault.message = NULL;
    }
    return first;
}

static bool is_past_limit(struct simulation *simulation)
{
    uint64_t limit = simulation->request->max_instructions;
    if (!limit || simulation->instructions <= limit ||
        simulation->blocks_done == simulation->launch.block_count)
        return false;
    struct text reason = {0};
    text_format(&reason, "the kernel has not ended after %llu warp instructions", (unsigned long long)limit);
    stop_with_whereabouts(simulation, "limit", text_string(&reason));
    text_free(&reason);
    return true;
}

static bool has_printed_too_much(struct simulation *simulation)
{
    enum { MAX_OUTPUT_BYTES = 128 << 20 };
    if (simulation->result->output.length <= MAX_OUTPUT_BYTES ||
        simulation->blocks_done == simulation->launch.block_count)
        return false;
    stop_with_whereabouts(simulation, "limit", "the kernel has printed more than 128 MB");
    return true;
}

static bool is_interrupted(struct simulation *simulation)
{
    const struct launch_request *request = simulation->request;
    if (!request->on_progress || request->on_progress(request->progress_context, simulation->blocks_done,
                                                      simulation->launch.block_count))
        return false;
    stop_with_whereabouts(simulation, "interrupted", "the kernel was interrupted");
    return true;
}

static bool is_abandoned(struct simulation *simulation)
{
    const struct steering *steering = simulation->request->steering;
    if (!steering || steering->end_epoch(steering->self, simulation->sms, simulation->sm_count))
        return false;
    if (!report_first_fault(simulation))
        stop_with_whereabouts(simulation, "interrupted", "the launch was abandoned");
    return true;
}

void run_epochs(struct simulation *simulation)
{
    const struct launch *launch = &simulation->launch;
    bool is_large = launch->block_count >= PARALLEL_FROM_WARPS / launch->warps_per_block;
    for (uint64_t epoch = 1; begin_epoch(simulation); epoch++) {
        uint64_t before = simulation->instructions;
        advance_busy_sms(simulation, is_large && !simulation->request->steering);
        take_stock(simulation);
        bool has_much_work = simulation->instructions - before >= PARALLEL_FROM_INSTRUCTIONS;
        is_large =
            simulation->busy_count > 1 && (has_much_work || simulation->busy_count >= PARALLEL_FROM_SMS);
        if (is_large)
            prepare_fresh_pages(simulation);
        run_tasks(simulation, serve_partition, COMMIT_PARTITIONS + timing_partitions(simulation), is_large);
        observers_end_epoch(simulation);
        bool has_served = serve_requests(simulation);
        if (is_abandoned(simulation) || report_first_fault(simulation) ||
            is_deadlocked(simulation, has_served) || is_past_limit(simulation) ||
            has_printed_too_much(simulation))
            return;
        if ((has_much_work || epoch % EPOCHS_BETWEEN_REPORTS == 0) && is_interrupted(simulation))
            return;
    }
}
