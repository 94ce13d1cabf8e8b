/* The meeting point of execution and timing: all calls that advance a warp are here. Where the program allows
 * it, the warps of a block go through its barriers together, and leave marks at which the pipeline waits. */
#include "sim/timing/feed.h"

#include "sim/exec/emit.h"

enum {
    /* Long enough to pay for bringing a warp's registers into the host's cache, short enough to keep backlogs
     * small. */
    RUN_AHEAD_INSTRUCTIONS = 256,
    /* A warp with this many entries is not taken along by another. */
    LONG_BACKLOG = 256,
};

void feeder_init(struct feeder *feeder, struct sm *sm, const struct plan *plan)
{
    uint32_t count = sm->launch->blocks_per_sm * sm->launch->warps_per_block;
    uint32_t stride =
        round_up(sizeof(struct timed_warp) + plan->scoreboard_size * sizeof(moment), HOST_LINE_BYTES);
    *feeder = (struct feeder){
        .sm = sm,
        .plan = plan,
        .warps = {sm_allocate(sm, (size_t)count * stride), count, stride},
        .feeds = sm_allocate(sm, count * sizeof *feeder->feeds),
    };
}

void feed_start(struct feeder *feeder, struct timed_warp *timed)
{
    timed->entry = backlog_start(&feeder->feeds[timed->index].backlog, &feeder->sm->arena,
                                 sm_watches(feeder->sm, EVENT_ISSUE));
}

#define MOVE_LIST(arena, to, from)                                                     \
    do {                                                                               \
        ARENA_RESERVE(arena, to, (from)->count);                                       \
        if ((from)->count > 0)                                                         \
            memcpy((to)->items, (from)->items, (from)->count * sizeof *(from)->items); \
        (to)->count = (from)->count;                                                   \
        (from)->count = 0;                                                             \
    } while (0)

/* `to` is empty. */
static void move_trail(struct arena *arena, struct trail *to, struct trail *from)
{
    MOVE_LIST(arena, &to->runs, &from->runs);
    MOVE_LIST(arena, &to->accesses, &from->accesses);
    MOVE_LIST(arena, &to->lines, &from->lines);
    MOVE_LIST(arena, &to->detours, &from->detours);
}

static void lend_trail(struct feeder *feeder, struct feed *feed, struct warp *warp)
{
    warp->trail = &feeder->scratch;
    if (!trail_is_empty(&feed->unmatched))
        move_trail(&feeder->sm->arena, &feeder->scratch, &feed->unmatched);
}

static void take_trail_back(struct feeder *feeder, struct feed *feed)
{
    if (!trail_is_empty(&feeder->scratch))
        move_trail(&feeder->sm->arena, &feed->unmatched, &feeder->scratch);
}

static bool can_run_ahead(const struct warp *warp, const struct program *program)
{
    return warp->state == WARP_READY && !(program->runs.items[warp->path.run].flags & RUN_AT_ISSUE);
}

/* The warp has come to a barrier or to its end. */
static void settle(struct warp *warp, struct backlog *backlog, const struct program *program)
{
    warp_settle(warp);
    if (warp->state == WARP_DONE)
        backlog_add_mark(backlog, BACKLOG_EXIT);
    else if (program->passes_barriers_ahead)
        backlog_add_mark(backlog, BACKLOG_ARRIVAL);
}

/* Executes one warp until it has to wait, or has done its share. */
static void go_ahead(struct feeder *feeder, uint32_t index)
{
    const struct program *program = feeder->plan->form->program;
    struct timed_warp *timed = timed_warp_at(feeder->warps, index);
    struct warp *warp = &feeder->sm->warps[index];
    struct feed *feed = &feeder->feeds[index];
    struct backlog *backlog = &feed->backlog;
    backlog_open(backlog, timed->entry, feeder->longest_backlog);
    lend_trail(feeder, feed, warp);
    do {
        if (can_run_ahead(warp, program))
            warp_run_ahead(warp, RUN_AHEAD_INSTRUCTIONS);
        backlog_add_trail(backlog, feeder->plan, warp->trail, can_run_ahead(warp, program));
        if (warp->state == WARP_READY && !can_run_ahead(warp, program)) {
            backlog_add_step(backlog, feeder->plan, (struct trail_run){warp->path.run, warp->path.mask});
            feed->awaits_issue = true;
        } else if (warp->state == WARP_OUT_OF_PATHS &&
                   (program->passes_barriers_ahead || backlog->entries.count == 0)) {
            settle(warp, backlog, program);
        }
    } while (backlog->entries.count == 0 && warp->state == WARP_READY);
    take_trail_back(feeder, feed);
    timed->entry = backlog_close(backlog);
    feeder->longest_backlog = MAX(feeder->longest_backlog, backlog->entries.count + 1);
}

static bool can_come_along(const struct feeder *feeder, const struct warp *warp)
{
    const struct feed *feed = &feeder->feeds[warp->index_in_sm];
    return (warp->state == WARP_READY || warp->state == WARP_OUT_OF_PATHS) && !feed->awaits_issue &&
           backlog_length(&feed->backlog, timed_warp_at(feeder->warps, warp->index_in_sm)->entry) <
               LONG_BACKLOG;
}

/* While the leader waits at a barrier, or once it has ended, the other warps of its block get their turns. */
static void take_block_along(struct feeder *feeder, const struct warp *leader)
{
    struct sm *sm = feeder->sm;
    const struct warp *warps = leader->block->warps;
    uint32_t count = sm->launch->warps_per_block;
    uint64_t enough = sm->counters[COUNTER_WARP_INSTRUCTIONS] + (uint64_t)count * RUN_AHEAD_INSTRUCTIONS;
    while (leader->state == WARP_AT_BARRIER || leader->state == WARP_DONE) {
        for (const struct warp *other = warps; other < warps + count && !sm->fault.message; other++)
            if (other != leader && can_come_along(feeder, other))
                go_ahead(feeder, other->index_in_sm);
        if (sm->counters[COUNTER_WARP_INSTRUCTIONS] >= enough || !can_come_along(feeder, leader))
            break;
        go_ahead(feeder, leader->index_in_sm);
    }
    sm->woken = 0; /* the marks say when */
}

void feed_refill(struct feeder *feeder, struct timed_warp *timed)
{
    go_ahead(feeder, timed->index);
    if (feeder->plan->form->program->passes_barriers_ahead)
        take_block_along(feeder, &feeder->sm->warps[timed->index]);
}

bool feed_execute(struct feeder *feeder, struct timed_warp *timed)
{
    struct warp *warp = &feeder->sm->warps[timed->index];
    struct feed *feed = &feeder->feeds[timed->index];
    feed->awaits_issue = false;
    backlog_open(&feed->backlog, timed->entry, 0);
    lend_trail(feeder, feed, warp);
    warp_step(warp);
    bool has_executed = warp->trail->runs.count > 0;
    if (has_executed)
        backlog_finish_step(&feed->backlog, feeder->plan, warp->trail);
    else
        feed->backlog.masks.count = 0;
    take_trail_back(feeder, feed);
    timed->entry = backlog_close(&feed->backlog);
    return has_executed;
}

void feed_prefetch_masks(const struct feeder *feeder)
{
    for (uint32_t i = 0; i < feeder->warps.count; i++) {
        const struct backlog *backlog = &feeder->feeds[i].backlog;
        if (backlog->next_mask < backlog->masks.count)
            prefetch_bytes(&backlog->masks.items[backlog->next_mask], 2 * (size_t)HOST_LINE_BYTES);
    }
}
