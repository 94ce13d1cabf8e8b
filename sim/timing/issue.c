/* In each cycle, each scheduler picks one warp whose next operation has its operands and a free unit. Issuing
 * books resources and says when the warp can issue again; nothing is visited while it waits. The cycles since
 * a scheduler's last issue are charged to whatever the issuing warp waited for last. */
#include "sim/timing/issue.h"

#include "sim/timing/agenda.h"
#include "sim/timing/special_operations.h"
#include "sim/timing/watch.h"

struct epoch {
    struct pipeline *pipeline;
    moment issue_time; /* after which a scheduler is free again */
    struct agenda agenda;
};

struct warp_masks {
    uint64_t ready;   /* their next operation has its operands */
    uint64_t blocked; /* it wants a busy unit */
};

/* Puts the warp's next operation on the agenda, no earlier than `cycle`. */
ALWAYS_INLINE void schedule(struct epoch *epoch, struct timed_warp *timed,
                            const struct planned_operation *operation, uint64_t cycle)
{
    const moment *scoreboard = timed->scoreboard;
    moment ready = instruction_cache_fetch(&epoch->pipeline->code, operation->code_line, cycle);
    ready = later(ready, timed->earliest);
    for (unsigned i = 0; i < USUAL_READS; i++)
        ready = later(ready, scoreboard[operation->reads[i]]);
    if (UNLIKELY(operation->has_unusual_reads))
        ready = later(ready, special_operands_ready(epoch->pipeline, timed));

    uint64_t bit = timed->bit;
    struct execution_unit *unit = &timed->scheduler->units[operation->unit];
    agenda_at(&epoch->agenda, later(moment_cycle(later(ready, unit->free)), cycle))->woken |= bit;
    unit->wanted_by |= bit;
    timed->ready = ready;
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
    schedule(epoch, timed, timed->next, cycle);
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
    if (epoch->pipeline->sm->woken)
        wake_from_barriers(epoch, cycle + 1);
}

/* Returns the cycle from which the operation's latency counts: that of its issue, unless its operands are
 * late. */
ALWAYS_INLINE uint64_t collect_operands(struct scheduler *scheduler, bank_counts reads, uint64_t cycle)
{
    if (LIKELY(collector_queue(&scheduler->collector, reads, cycle)))
        return cycle;
    uint64_t delay = collector_take_unit(&scheduler->collector, reads);
    scheduler->free =
        later(scheduler->free, moment_at(collector_free_cycle(&scheduler->collector), STALL_COLLECTOR));
    return cycle + delay;
}

ALWAYS_INLINE void issue(struct epoch *epoch, struct warp_masks *masks, struct scheduler *scheduler,
                         struct timed_warp *timed, uint64_t cycle, bool is_watched)
{
    struct pipeline *pipeline = epoch->pipeline;
    const struct planned_operation *operation = timed->next;
    struct execution_unit *unit = &scheduler->units[operation->unit];
    enum counter reason = moment_reason(later(later(timed->ready, unit->free), scheduler->free));
    struct issue_event event;
    if (is_watched)
        watch_before_issue(&event, pipeline, timed, cycle, reason);
    pipeline->stalls[reason - STALL_IDLE] += cycle - scheduler->accounted;
    scheduler->accounted = cycle + 1;
    scheduler->free = moment_after(epoch->issue_time, cycle);
    timed->earliest = moment_after(operation->warp_free, cycle);

    uint64_t collected =
        collect_operands(scheduler, collector_swizzle(operation->bank_reads, timed->swizzle), cycle);
    unit->free = moment_after(operation->unit_free, collected);
    if (LIKELY(operation->is_plain)) {
        moment result = moment_after(operation->result, collected), *scoreboard = timed->scoreboard;
        for (unsigned i = 0; i < USUAL_WRITES; i++)
            scoreboard[operation->writes[i]] = result;
    } else {
        special_issue(pipeline, timed, cycle, collected);
    }
    if (is_watched)
        watch_after_issue(&event, timed, collected - cycle);

    uint64_t bit = timed->bit, rivals = unit->wanted_by ^ bit;
    agenda_at(&epoch->agenda, moment_cycle(unit->free))->unblocked |= rivals;
    unit->wanted_by = rivals;
    scheduler->last_choice = bit;
    masks->ready ^= bit;
    masks->blocked |= rivals;
    timed->next = ++operation;
    if (LIKELY(operation < timed->region_end))
        schedule(epoch, timed, operation, cycle + 1);
    else
        finish_region(epoch, timed, cycle);
}

/* Schedulers take their turns in the order of their oldest ready warps. */
ALWAYS_INLINE void issue_cycle(struct epoch *epoch, struct warp_masks *masks, scheduling_policy *pick,
                               uint64_t cycle, bool is_watched)
{
    struct timed_warp *const *by_rank = epoch->pipeline->by_rank;
    for (uint64_t candidates = masks->ready & ~masks->blocked; candidates;) {
        struct scheduler *scheduler = by_rank[lowest_bit(candidates)]->scheduler;
        uint64_t own = candidates & scheduler->warps;
        candidates ^= own;
        if (LIKELY(moment_cycle(scheduler->free) <= cycle))
            issue(epoch, masks, scheduler, by_rank[pick(own, scheduler->last_choice)], cycle, is_watched);
    }
}

/* The other SMs have pushed this one out of the host's cache. Asking for all that the epoch will need at
 * once, a level of pointers at a time, is much quicker than missing it piece by piece. */
static void prefetch_warps(const struct pipeline *pipeline, uint64_t end)
{
    const struct timed_warp *active[MAX_RESIDENT_WARPS];
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < pipeline->rank_count; rank++)
        prefetch_bytes(pipeline->by_rank[rank], offsetof(struct timed_warp, feed.match.steps[4]));
    for (uint32_t rank = 0; rank < pipeline->rank_count; rank++) {
        const struct timed_warp *timed = pipeline->by_rank[rank];
        if (timed->next && scoreboard_is_known(timed->ready) && moment_cycle(timed->ready) >= end)
            continue;
        prefetch_bytes(timed->scoreboard, pipeline->plan->scoreboard_size * sizeof(moment));
        prefetch_bytes(timed->feed.warp, sizeof(struct warp));
        active[count++] = timed;
    }
    for (uint32_t i = 0; i < count; i++)
        feed_prefetch(&active[i]->feed);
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
            schedule(epoch, timed, timed->next, start);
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

ALWAYS_INLINE void issue_cycles(struct epoch *epoch, scheduling_policy *pick, bool is_watched)
{
    struct warp_masks masks = {0};
    const struct agenda_entry *entry = epoch->agenda.entries;
    for (uint64_t cycle = epoch->agenda.start; cycle < epoch->agenda.end; cycle++, entry++) {
        masks.ready |= entry->woken;
        masks.blocked &= ~entry->unblocked;
        issue_cycle(epoch, &masks, pick, cycle, is_watched);
    }
}

void issue_epoch(struct pipeline *pipeline, uint64_t start, uint64_t end)
{
    struct epoch epoch;
    epoch.pipeline = pipeline;
    epoch.issue_time = moment_at(pipeline->config->issue_cycles, STALL_ISSUE);
    prefetch_warps(pipeline, end);
    agenda_init(&epoch.agenda, start, end);
    fill_agenda(&epoch, start);

    /* The usual case has a loop of its own, with nothing for observers and no call of the policy. */
    scheduling_policy *pick = scheduling_policies[pipeline->config->warp_scheduling];
    bool is_watched = sm_watches(pipeline->sm, EVENT_ISSUE);
    if (pick == greedy_then_next && !is_watched)
        issue_cycles(&epoch, greedy_then_next, false);
    else
        issue_cycles(&epoch, pick, is_watched);
}
