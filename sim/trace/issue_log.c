#include "sim/trace/issue_log.h"

enum { USUAL_ISSUES = 20000, MOST_ISSUES = 1 << 20 };

_Static_assert((int)RECORDED_READS == (int)MAX_BANK_READS, "an issue has room for every register read");

/* Of the warp that holds one place on an SM. */
struct warp_issues {
    uint64_t block, next_cycle;      /* `next_cycle` is 0 until a warp has issued there */
    uint32_t writers[UINT8_MAX + 1]; /* by scoreboard entry: the recorded issue that wrote it last */
};

static struct warp_issues *warp_of(struct issue_log *log, uint32_t sm, const struct issue_event *event)
{
    const struct launch *launch = log->launch;
    if (!log->warps)
        log->warps = alloc_zeroed(launch->config->sm_count, sizeof(struct warp_issues *));
    if (!log->warps[sm])
        log->warps[sm] =
            alloc_zeroed((size_t)launch->blocks_per_sm * launch->warps_per_block, sizeof **log->warps);
    struct warp_issues *warp = &log->warps[sm][event->event.warp_in_sm];
    if (!warp->next_cycle || warp->block != event->event.block) {
        warp->block = event->event.block;
        warp->next_cycle = event->event.cycle - event->ready_ago;
        memset(warp->writers, 0xFF, sizeof warp->writers);
    }
    return warp;
}

/* When a load's answer came shows only when something reads it. Returns the issue that was waited for. */
static uint32_t follow_reads(struct recording *recording, const struct warp_issues *warp,
                             const struct issue_event *event)
{
    uint32_t producer = NOT_RECORDED;
    for (unsigned i = 0; i < event->operation->read_count; i++) {
        uint32_t writer = warp->writers[event->operation->reads[i]];
        if (writer == NOT_RECORDED)
            continue;
        struct recorded_issue *written = &recording->issues.items[writer];
        uint64_t ready_cycle = event->event.cycle - event->read_ago[i];
        if (!written->result_cycle && ready_cycle > written->cycle)
            written->result_cycle = ready_cycle;
        if (event->read_ago[i] == event->ready_ago && ready_cycle > warp->next_cycle)
            producer = MIN(producer, writer);
    }
    return producer;
}

static const char *name_of(struct issue_log *log, const struct operation *operation)
{
    struct text text = {0};
    operation_spell(log->launch->program, operation, &text);
    const char *name = arena_string(&log->recording->arena, text_string(&text), text.length);
    text_free(&text);
    return name;
}

/* The timing model lets an operation read its registers from the cycle of its issue on. They are shown one
 * cycle later, as is its execution, so that each stage has a cycle of its own. */
static struct recorded_issue describe(struct issue_log *log, uint32_t sm, const struct issue_event *event)
{
    const struct operation *operation = event->operation;
    uint64_t cycle = event->event.cycle;
    struct recorded_issue issue = {
        .name = name_of(log, operation),
        .class = operation_class_names[operation->class],
        .block = event->event.block,
        .instruction = event->event.where,
        .mask = event->event.mask,
        .sm = sm,
        .warp = event->event.warp_in_block,
        .warp_in_sm = event->event.warp_in_sm,
        .scheduler = event->scheduler,
        .wait_reason = event->ready_reason,
        .stall_reason = event->stall_reason,
        .read_count = operation->bank_read_count,
        .stall_cycles = event->stall_cycles,
        .conflict_cycles = event->conflict_cycles,
        .ready_cycle = cycle - event->ready_ago,
        .cycle = cycle,
        .execute_cycle = cycle + 1 + log->launch->config->operand_read_cycles + event->conflict_cycles,
        .result_cycle = event->result_delay ? cycle + event->result_delay : 0,
        .has_result = operation->write_count > 0,
    };
    for (unsigned i = 0; i < issue.read_count; i++)
        issue.reads[i] =
            (struct register_read){operation->bank_reads[i], event->banks[i], event->bank_delays[i] + 1};
    return issue;
}

void issue_log_add(struct issue_log *log, uint32_t sm, const struct issue_event *event)
{
    struct recording *recording = log->recording;
    const struct recording_request *request = &recording->request;
    struct warp_issues *warp = warp_of(log, sm, event);
    uint32_t producer = follow_reads(recording, warp, event), index = NOT_RECORDED;
    if (interval_admits(request->cycles, event->event.cycle) &&
        interval_admits(request->lines, recording_line_of(recording, event->event.where)->number)) {
        if (recording->issues.count < (request->is_unabridged ? MOST_ISSUES : USUAL_ISSUES)) {
            struct recorded_issue issue = describe(log, sm, event);
            issue.producer = producer;
            issue.wait_cycle = warp->next_cycle;
            issue.ready_cycle = MAX(issue.ready_cycle, issue.wait_cycle);
            index = recording->issues.count;
            LIST_PUSH(&recording->issues, issue);
        } else {
            recording->issues_left_out++;
        }
    }
    for (unsigned i = 0; i < event->operation->write_count; i++)
        warp->writers[event->operation->writes[i]] = index;
    warp->next_cycle = event->event.cycle + 1;
}

void issue_log_finish(struct issue_log *log)
{
    for (uint32_t sm = 0; log->warps && sm < log->launch->config->sm_count; sm++)
        free(log->warps[sm]);
    free(log->warps);
}
