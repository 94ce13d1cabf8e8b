#include "sim/timing/watch.h"

static uint32_t cycles_between(uint64_t earlier, uint64_t cycle)
{
    return (uint32_t)MIN(cycle - MIN(earlier, cycle), UINT32_MAX);
}

/* As the collector will queue them: a bank serves the operands in their order. */
static void note_bank_reads(struct issue_event *event, const struct timed_warp *timed, uint32_t bank_count)
{
    bank_counts queued = collector_queued_at(&timed->scheduler->collector, event->event.cycle);
    for (unsigned read = 0; read < event->operation->bank_read_count; read++) {
        unsigned bank = (event->operation->bank_reads[read] + timed->swizzle) % bank_count;
        uint32_t delay = (uint8_t)(queued >> 8 * bank);
        for (unsigned earlier = 0; earlier < read; earlier++)
            delay += event->banks[earlier] == bank;
        event->banks[read] = (uint8_t)bank;
        event->bank_delays[read] = (uint8_t)delay;
    }
}

void watch_before_issue(struct issue_event *event, const struct pipeline *pipeline,
                        const struct timed_warp *timed, uint64_t cycle, enum counter reason)
{
    const struct operation *operation = timed->next->operation;
    *event = (struct issue_event){
        .event = {.mask = feed_take_mask(&pipeline->feeder, timed), .cycle = cycle},
        .operation = operation,
        .stall_cycles = cycles_between(timed->scheduler->accounted, cycle),
        .ready_ago = cycles_between(moment_cycle(timed->ready), cycle),
        .stall_reason = (uint8_t)reason,
        .ready_reason = (uint8_t)moment_reason(timed->ready),
        .scheduler = (uint8_t)(timed->scheduler - pipeline->schedulers),
    };
    for (unsigned i = 0; i < operation->read_count; i++)
        event->read_ago[i] = cycles_between(
            moment_cycle(timed->scoreboard[ENTRY_FIRST_REGISTER + operation->reads[i]]), cycle);
    note_bank_reads(event, timed, pipeline->config->register_banks);
}

void watch_after_issue(struct issue_event *event, const struct pipeline *pipeline,
                       const struct timed_warp *timed, uint64_t conflict_cycles)
{
    uint64_t cycle = event->event.cycle;
    moment result = timed->scoreboard[timed->next->writes[0]];
    if (event->operation->write_count && scoreboard_is_known(result))
        event->result_delay = cycles_between(cycle, moment_cycle(result));
    event->conflict_cycles = (uint16_t)conflict_cycles;

    struct issue_event *sent = emit_event(&pipeline->sm->warps[timed->index], EVENT_ISSUE, sizeof *sent,
                                          event->operation->op, event->event.mask);
    sent->event.cycle = cycle;
    memcpy(&sent->event + 1, &event->event + 1, sizeof *sent - sizeof sent->event);
}
