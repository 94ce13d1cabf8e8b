/* In each cycle, each scheduler picks one warp whose next operation has its operands and a free unit. Issuing
 * books resources and says when the warp can issue again; nothing is visited while it waits. The cycles since
 * a scheduler's last issue are charged to whatever the issuing warp waited for last. */
#include "sim/timing/issue.h"

#include "sim/timing/agenda.h"
#include "sim/timing/special_operations.h"
#include "sim/timing/watch.h"

struct epoch {
    struct pipeline *pipeline;
    uint64_t ready;   /* warps whose next operation has its operands */
    uint64_t blocked; /* warps whose next operation wants a busy unit */
    struct agenda agenda;
};

static uint64_t bit_of(const struct timed_warp *timed)
{
    return (uint64_t)1 << timed->rank;
}

/* Puts the warp's next operation on the agenda, no earlier than `cycle`. */
ALWAYS_INLINE void schedule(struct epoch *epoch, struct timed_warp *timed, uint64_t cycle)
{
    const struct planned_operation *operation = timed->next;
    moment ready =
        later(timed->earliest, instruction_cache_fetch(&epoch->pipeline->code, operation->code_line, cycle));
    for (unsigned i = 0; i < USUAL_READS; i++)
        ready = later(ready, timed->scoreboard[operation->reads[i]]);
    if (UNLIKELY(operation->has_unusual_reads))
        ready = later(ready, special_operands_ready(epoch->pipeline, timed));
    timed->ready = ready;

    struct execution_unit *unit = &timed->scheduler->units[operation->unit];
    unit->wanted_by |= bit_of(timed);
    agenda_wake(&epoch->agenda, later(moment_cycle(later(ready, unit->free)), cycle), bit_of(timed));
}

static void retire(struct pipeline *pipeline, struct timed_warp *timed, uint64_t cycle)
{
    struct block *block = timed->feed.warp->block;
    timed->is_done = true;
    if (block->live_warps == 0 && block->is_resident) {
        sm_retire_block(pipeline->sm, block);
        LIST_PUSH(&pipeline->retirements, later(cycle, moment_cycle(timed->scoreboard[ENTRY_ACCESSES])));
    }
}

/* Gives the warp its next region, if it has one, to issue from `cycle` on. */
static void fetch_region(struct epoch *epoch, struct timed_warp *timed, uint64_t cycle)
{
    struct pipeline *pipeline = epoch->pipeline;
    if (!feed_next_region(&timed->feed, pipeline->plan->form)) {
        enum warp_state state = timed->feed.warp->state;
        timed->next = NULL;
        timed->needs_region = state == WARP_AWAITS_COMMIT;
        if (state == WARP_DONE)
            retire(pipeline, timed, cycle);
        return;
    }
    const struct gpu_config *config = pipeline->config;
    const struct region_match *match = &timed->feed.match;
    timed->next = &pipeline->plan->operations[match->region->first_operation];
    timed->region_end = timed->next + match->region->operation_count;
    uint64_t resumed = later(moment_cycle(timed->earliest), cycle), target = resumed;
    if (match->jumped)
        target = book(&timed->scheduler->jump_free_cycle, cycle, config->jump_issue_cycles) - cycle +
                 resumed + config->jump_cycles;
    target += timed->feed.has_diverged ? config->divergence_cycles : 0;
    timed->earliest = target > resumed ? moment_at(target, STALL_BRANCH) : timed->earliest;
    schedule(epoch, timed, cycle);
}

static void wake_from_barriers(struct epoch *epoch, uint64_t cycle)
{
    struct pipeline *pipeline = epoch->pipeline;
    while (pipeline->sm->woken) {
        struct timed_warp *timed = &pipeline->warps[lowest_bit(pipeline->sm->woken)];
        pipeline->sm->woken &= pipeline->sm->woken - 1;
        special_leave_barrier(pipeline, timed, cycle);
        if (!timed->next && !timed->is_done && !timed->needs_region)
            fetch_region(epoch, timed, cycle);
    }
}

static void finish_region(struct epoch *epoch, struct timed_warp *timed, uint64_t cycle)
{
    epoch->pipeline->sm->cycle = cycle;
    fetch_region(epoch, timed, cycle + 1);
    wake_from_barriers(epoch, cycle + 1);
}

ALWAYS_INLINE void issue(struct epoch *epoch, struct scheduler *scheduler, struct timed_warp *timed,
                         uint64_t cycle, bool is_watched)
{
    struct pipeline *pipeline = epoch->pipeline;
    const struct planned_operation *operation = timed->next;
    struct execution_unit *unit = &scheduler->units[operation->unit];
    enum counter reason = moment_reason(later(later(timed->ready, unit->free), scheduler->free));
    struct issue_event event;
    if (is_watched)
        watch_before_issue(&event, pipeline, timed, cycle, reason);
    pipeline->stalls[reason - STALL_IDLE] += cycle - scheduler->accounted;
    pipeline->issues++;
    scheduler->accounted = cycle + 1;

    uint64_t delay = collector_collect(&scheduler->collector, operation, timed->swizzle, cycle);
    pipeline->conflict_cycles += delay;
    scheduler->free = later(moment_at(cycle + pipeline->config->issue_cycles, STALL_ISSUE),
                            moment_at(collector_free_cycle(&scheduler->collector), STALL_COLLECTOR));
    unit->free = moment_after(operation->unit_free, cycle + delay);
    timed->earliest = moment_after(operation->warp_free, cycle);
    if (LIKELY(operation->is_plain)) {
        for (unsigned i = 0; i < USUAL_WRITES; i++)
            timed->scoreboard[operation->writes[i]] = moment_after(operation->result, cycle + delay);
    } else {
        special_issue(pipeline, timed, cycle, cycle + delay);
    }
    if (is_watched)
        watch_after_issue(&event, timed, delay);

    scheduler->last_choice = bit_of(timed);
    epoch->ready &= ~bit_of(timed);
    unit->wanted_by &= ~bit_of(timed);
    epoch->blocked |= unit->wanted_by;
    agenda_unblock(&epoch->agenda, moment_cycle(unit->free), unit->wanted_by);
    if (LIKELY(++timed->next < timed->region_end))
        schedule(epoch, timed, cycle + 1);
    else
        finish_region(epoch, timed, cycle);
}

/* Schedulers take their turns in the order of their oldest ready warps. */
ALWAYS_INLINE void issue_cycle(struct epoch *epoch, scheduling_policy *pick, uint64_t cycle, bool is_watched)
{
    struct timed_warp *const *by_rank = epoch->pipeline->by_rank;
    for (uint64_t candidates = epoch->ready & ~epoch->blocked; candidates;) {
        struct scheduler *scheduler = by_rank[lowest_bit(candidates)]->scheduler;
        uint64_t own = candidates & scheduler->warps;
        candidates ^= own;
        if (LIKELY(moment_cycle(scheduler->free) <= cycle))
            issue(epoch, scheduler, by_rank[pick(own, scheduler->last_choice)], cycle, is_watched);
    }
}

static void fill_agenda(struct epoch *epoch, uint64_t start)
{
    struct pipeline *pipeline = epoch->pipeline;
    for (uint32_t i = 0; i < pipeline->config->schedulers; i++)
        for (unsigned unit = 0; unit < UNIT_KIND_COUNT; unit++)
            pipeline->schedulers[i].units[unit].wanted_by = 0;
    for (uint32_t rank = 0; rank < pipeline->rank_count; rank++) {
        struct timed_warp *timed = pipeline->by_rank[rank];
        if (timed->next) {
            schedule(epoch, timed, start);
        } else if (timed->needs_region) {
            timed->needs_region = false;
            if (moment_cycle(timed->earliest) < start)
                timed->earliest = moment_at(start, STALL_GLOBAL_MEMORY);
            pipeline->sm->cycle = moment_cycle(timed->earliest);
            fetch_region(epoch, timed, later(start, pipeline->sm->cycle));
        }
    }
    wake_from_barriers(epoch, start);
}

/* Compiled twice, so that a launch that nobody watches pays nothing. */
ALWAYS_INLINE void issue_cycles(struct pipeline *pipeline, uint64_t start, uint64_t end, bool is_watched)
{
    scheduling_policy *pick = scheduling_policies[pipeline->config->warp_scheduling];
    struct epoch epoch;
    epoch.pipeline = pipeline;
    epoch.ready = epoch.blocked = 0;
    agenda_init(&epoch.agenda, start, end);
    fill_agenda(&epoch, start);
    for (uint64_t cycle = agenda_next(&epoch.agenda, start); cycle < end;) {
        const struct agenda_entry *entry = &epoch.agenda.entries[cycle - start];
        epoch.ready |= entry->woken;
        epoch.blocked &= ~entry->unblocked;
        issue_cycle(&epoch, pick, cycle, is_watched);
        uint64_t next = agenda_next(&epoch.agenda, cycle + 1);
        cycle = epoch.ready & ~epoch.blocked ? cycle + 1 : next;
    }
}

void issue_epoch(struct pipeline *pipeline, uint64_t start, uint64_t end)
{
    if (sm_watches(pipeline->sm, EVENT_ISSUE))
        issue_cycles(pipeline, start, end, true);
    else
        issue_cycles(pipeline, start, end, false);
}
