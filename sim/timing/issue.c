/* In each cycle, each scheduler picks one warp whose next operation has its operands and a free unit. Issuing
 * books resources and says when the warp can issue again; nothing is visited while it waits. The cycles since
 * a scheduler's last issue are charged to whatever the issuing warp waited for last. */
#include "sim/timing/issue.h"

#include "sim/timing/agenda.h"
#include "sim/timing/special_operations.h"
#include "sim/timing/watch.h"

struct epoch {
    struct pipeline *pipeline;
    const moment *code_arrivals;
    moment issue_time; /* after which a scheduler is free again */
    uint64_t released; /* by index_in_sm: warps whose barrier is complete */
    struct slow_prefetch prefetch;
    struct agenda agenda;
};

struct warp_masks {
    uint64_t ready;   /* their next operation has its operands */
    uint64_t blocked; /* it wants a busy unit */
};

ALWAYS_INLINE void prefetch_tags(const struct pipeline *pipeline, const struct timed_warp *timed)
{
    if (timed->next->traits & TRAIT_HAS_LINES)
        load_store_prefetch(&pipeline->memory, &timed->entry[1].line, timed->entry->access.line_count);
}

/* For an operation with unusual reads or lines, or whose code has yet to be fetched. */
NOINLINE static moment find_rare_waits(struct pipeline *pipeline, const struct timed_warp *timed,
                                       uint64_t cycle)
{
    prefetch_tags(pipeline, timed);
    moment fetched = instruction_cache_fetch(&pipeline->code, timed->next->code_line, cycle);
    if (timed->next->traits & TRAIT_UNUSUAL_READS)
        return later(fetched, special_operands_ready(pipeline, timed));
    return fetched;
}

/* Works out when the warp's next operation has its code and its operands. */
ALWAYS_INLINE moment find_ready(struct epoch *epoch, struct timed_warp *timed,
                                const struct planned_operation *operation, moment earliest, uint64_t cycle)
{
    moment ready = epoch->code_arrivals[operation->code_line];
    if (UNLIKELY(ready >= operation->usual_before))
        ready = find_rare_waits(epoch->pipeline, timed, cycle);
    ready = later(ready, earliest);
    for (unsigned i = 0; i < USUAL_READS; i++)
        ready = later(ready, timed->scoreboard[operation->reads[i]]);
    return timed->ready = ready;
}

ALWAYS_INLINE void put_on_agenda(struct epoch *epoch, struct scheduler *scheduler, unsigned unit,
                                 uint64_t bit, moment ready)
{
    agenda_at(&epoch->agenda, later(ready, scheduler->unit_free[unit]))->woken |= bit;
    scheduler->wanted_by[unit] |= bit;
}

/* Puts the warp's next operation on the agenda, no earlier than `cycle`. */
ALWAYS_INLINE void schedule(struct epoch *epoch, struct timed_warp *timed, moment ready, uint64_t cycle)
{
    put_on_agenda(epoch, timed->scheduler, timed->next->unit, (uint64_t)1 << timed->rank,
                  later(ready, moment_after(0, cycle)));
}

/* Returns whether the warp that has just arrived or exited was the last that its block waited for. */
static bool complete_barrier(struct epoch *epoch, struct timed_block *block)
{
    if (block->waiting_count < block->live_count)
        return false;
    epoch->released |= block->waiting;
    block->waiting = block->waiting_count = 0;
    return true;
}

/* Returns whether the warp can go on at once. */
static bool arrive(struct epoch *epoch, const struct timed_warp *timed)
{
    struct timed_block *block = &epoch->pipeline->blocks[timed->block];
    block->waiting_count++;
    if (complete_barrier(epoch, block))
        return true;
    block->waiting |= (uint64_t)1 << timed->index;
    return false;
}

static void retire(struct epoch *epoch, struct timed_warp *timed, uint64_t cycle)
{
    struct pipeline *pipeline = epoch->pipeline;
    struct timed_block *block = &pipeline->blocks[timed->block];
    timed->is_done = true;
    block->live_count--;
    complete_barrier(epoch, block);
    if (block->live_count == 0) {
        sm_retire_block(pipeline->sm, &pipeline->sm->blocks[timed->block]);
        ARENA_PUSH(&pipeline->sm->arena, &pipeline->retirements,
                   later(cycle, moment_cycle(timed->scoreboard[ENTRY_ACCESSES])));
    }
}

/* Returns whether the warp's backlog has something again. */
static bool refill(struct epoch *epoch, struct timed_warp *timed)
{
    struct sm *sm = epoch->pipeline->sm;
    feed_refill(&epoch->pipeline->feeder, timed);
    epoch->released |= sm->woken;
    sm->woken = 0;
    if (timed->entry->header.kind != BACKLOG_END)
        return true;
    timed->needs_stretch = sm->warps[timed->index].state == WARP_AWAITS_COMMIT;
    return false;
}

/* Deals with what comes before the warp's next stretch. Returns false if the warp has to stop there. */
ALWAYS_INLINE bool reach_stretch(struct epoch *epoch, struct timed_warp *timed, uint64_t cycle)
{
    for (;;) {
        enum backlog_kind kind = timed->entry->header.kind;
        if (LIKELY(kind == BACKLOG_STRETCH))
            return true;
        if (kind == BACKLOG_EXIT) {
            retire(epoch, timed, cycle);
            return false;
        }
        timed->entry += kind == BACKLOG_ARRIVAL;
        if (!(kind == BACKLOG_ARRIVAL ? arrive(epoch, timed) : refill(epoch, timed)))
            return false;
    }
}

/* The warp's backlog goes on with a stretch, which can issue from `cycle` on. */
ALWAYS_INLINE void enter_stretch(struct epoch *epoch, struct timed_warp *timed, uint64_t cycle)
{
    const struct gpu_config *config = epoch->pipeline->config;
    const struct planned_operation *operations = epoch->pipeline->plan->operations;
    struct backlog_header stretch = timed->entry++->header;
    backlog_prefetch(timed->entry);
    timed->next = &operations[stretch.first_operation];
    timed->stretch_end = &operations[stretch.end_operation];
    uint64_t resumed = later(moment_cycle(timed->earliest), cycle), target = resumed;
    if (stretch.jumped)
        target = book(&timed->scheduler->jump_free_cycle, cycle, config->jump_issue_cycles) - cycle +
                 resumed + config->jump_cycles;
    target += stretch.has_diverged ? config->divergence_cycles : 0;
    timed->earliest = target > resumed ? moment_at(target, STALL_BRANCH) : timed->earliest;
    schedule(epoch, timed, find_ready(epoch, timed, timed->next, timed->earliest, cycle), cycle);
}

/* Gives the warp its next stretch, if it has one. */
static void start_stretch(struct epoch *epoch, struct timed_warp *timed, uint64_t cycle)
{
    if (reach_stretch(epoch, timed, cycle))
        enter_stretch(epoch, timed, cycle);
    else
        timed->next = NULL;
}

static void wake_from_barriers(struct epoch *epoch, uint64_t cycle)
{
    while (epoch->released) {
        struct timed_warp *timed = timed_warp_at(epoch->pipeline->feeder.warps, lowest_bit(epoch->released));
        epoch->released &= epoch->released - 1;
        special_leave_barrier(epoch->pipeline, timed, cycle);
        if (!timed->next && !timed->is_done && !timed->needs_stretch)
            start_stretch(epoch, timed, cycle);
    }
}

NOINLINE static void finish_stretch(struct epoch *epoch, struct timed_warp *timed, uint64_t cycle)
{
    if (timed->entry->header.kind == BACKLOG_STRETCH) {
        enter_stretch(epoch, timed, cycle + 1);
        return;
    }
    epoch->pipeline->sm->cycle = cycle;
    start_stretch(epoch, timed, cycle + 1);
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

/* With `is_usual`, there are no observers and no swizzle. */
ALWAYS_INLINE void issue(struct epoch *epoch, struct pipeline *pipeline, struct warp_masks *masks,
                         struct scheduler *scheduler, size_t rank, uint64_t cycle, bool is_usual)
{
    struct timed_warp *timed = pipeline->by_rank[rank];
    const struct planned_operation *operation = timed->next;
    uint64_t bit = scheduler->last_choice = (uint64_t)1 << rank;
    size_t unit = operation->unit;
    enum counter reason =
        moment_reason(later(later(timed->ready, scheduler->unit_free[unit]), scheduler->free));
    struct issue_event event;
    bool is_watched = !is_usual && sm_watches(pipeline->sm, EVENT_ISSUE);
    if (is_watched)
        watch_before_issue(&event, pipeline, timed, cycle, reason);
    pipeline->stalls[reason - STALL_IDLE] += cycle - scheduler->accounted;
    scheduler->accounted = cycle + 1;
    scheduler->free = moment_after(epoch->issue_time, cycle);
    moment earliest = timed->earliest = moment_after(operation->warp_free, cycle);

    bank_counts reads = collector_swizzle(operation->bank_reads, is_usual ? 0 : timed->swizzle);
    uint64_t collected = collect_operands(scheduler, reads, cycle);
    moment unit_free = scheduler->unit_free[unit] = moment_after(operation->unit_free, collected);
    if (LIKELY(operation->kind == ISSUE_PLAIN)) {
        moment result = moment_after(operation->result, collected);
        for (unsigned i = 0; i < USUAL_WRITES; i++)
            timed->scoreboard[operation->writes[i]] = result;
    } else {
        special_issue(pipeline, timed, cycle, collected);
        unit_free = scheduler->unit_free[unit];
        earliest = timed->earliest;
    }
    if (is_watched)
        watch_after_issue(&event, pipeline, timed, collected - cycle);

    uint64_t rivals = scheduler->wanted_by[unit] ^= bit;
    agenda_at(&epoch->agenda, unit_free)->unblocked |= rivals;
    masks->ready ^= bit;
    masks->blocked |= rivals;
    timed->next = ++operation;
    if (LIKELY(operation < timed->stretch_end))
        put_on_agenda(epoch, scheduler, operation->unit, bit,
                      find_ready(epoch, timed, operation, earliest, cycle + 1));
    else
        finish_stretch(epoch, timed, cycle);
}

/* Schedulers take their turns in the order of their oldest ready warps. */
ALWAYS_INLINE void issue_cycle(struct epoch *epoch, struct pipeline *pipeline, struct warp_masks *masks,
                               scheduling_policy *pick, uint64_t cycle, bool is_usual)
{
    for (uint64_t candidates = masks->ready & ~masks->blocked; candidates;) {
        struct scheduler *scheduler = pipeline->scheduler_of[lowest_bit(candidates)];
        uint64_t own = candidates & scheduler->warps;
        candidates ^= own;
        if (LIKELY(moment_cycle(scheduler->free) <= cycle))
            issue(epoch, pipeline, masks, scheduler, pick(own, scheduler->last_choice), cycle, is_usual);
    }
}

static void fill_agenda(struct epoch *epoch, uint64_t start)
{
    struct pipeline *pipeline = epoch->pipeline;
    for (uint32_t i = 0; i < pipeline->config->schedulers; i++)
        memset(pipeline->schedulers[i].wanted_by, 0, sizeof pipeline->schedulers[i].wanted_by);
    for (uint32_t rank = 0; rank < pipeline->rank_count; rank++) {
        struct timed_warp *timed = pipeline->by_rank[rank];
        if (timed->next) {
            if (!scoreboard_is_known(timed->ready))
                find_ready(epoch, timed, timed->next, timed->earliest, start);
            if (timed->ready >= epoch->agenda.end)
                continue;
            prefetch_tags(pipeline, timed);
            schedule(epoch, timed, timed->ready, start);
        } else if (timed->needs_stretch) {
            timed->needs_stretch = false;
            if (moment_cycle(timed->earliest) < start)
                timed->earliest = moment_at(start, STALL_GLOBAL_MEMORY);
            pipeline->sm->cycle = moment_cycle(timed->earliest);
            start_stretch(epoch, timed, pipeline->sm->cycle);
        }
    }
    wake_from_barriers(epoch, start);
}

ALWAYS_INLINE void issue_cycles(struct epoch *epoch, scheduling_policy *pick, bool is_usual)
{
    struct pipeline *pipeline = epoch->pipeline;
    struct warp_masks masks = {0};
    struct slow_prefetch prefetch = epoch->prefetch;
    for (uint64_t cycle = moment_cycle(epoch->agenda.start); cycle < moment_cycle(epoch->agenda.end);
         cycle++) {
        const struct agenda_entry *entry = &epoch->agenda.entries[cycle % AGENDA_CYCLES];
        slow_prefetch_step(&prefetch);
        masks.ready |= entry->woken;
        masks.blocked &= ~entry->unblocked;
        issue_cycle(epoch, pipeline, &masks, pick, cycle, is_usual);
    }
}

/* The usual case has a loop of its own, with nothing for observers and no call of the policy. */
NOINLINE static void issue_usual_cycles(struct epoch *epoch)
{
    issue_cycles(epoch, youngest_group, true);
}

void issue_epoch(struct pipeline *pipeline, uint64_t start, uint64_t end, struct slow_prefetch prefetch)
{
    const struct gpu_config *config = pipeline->config;
    struct epoch epoch;
    epoch.pipeline = pipeline;
    epoch.code_arrivals = pipeline->code.arrivals;
    epoch.issue_time = moment_at(config->issue_cycles, STALL_ISSUE);
    epoch.released = 0;
    epoch.prefetch = prefetch;
    agenda_init(&epoch.agenda, start, end);
    fill_agenda(&epoch, start);

    scheduling_policy *pick = scheduling_policies[config->warp_scheduling];
    if (pick == youngest_group && !config->register_swizzle && !sm_watches(pipeline->sm, EVENT_ISSUE))
        issue_usual_cycles(&epoch);
    else
        issue_cycles(&epoch, pick, false);
}
