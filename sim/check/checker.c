/* An SM's own memories are checked on the host thread that advanced it. That pass picks out the events that
 * concern global memory, and those are checked for one SM after another. */
#include "sim/check/checker.h"

#include "sim/check/member_masks.h"
#include "sim/check/races.h"
#include "sim/check/targets.h"
#include "sim/check/uninitialised.h"

#define SYNCHRONISING_EVENTS                                                               \
    (WATCH(EVENT_BLOCK_END) | WATCH(EVENT_BARRIER_ARRIVE) | WATCH(EVENT_BARRIER_RELEASE) | \
     WATCH(EVENT_MEETING) | WATCH(EVENT_FENCE))

struct block_checks {
    struct block_memory memory;
    struct stragglers *stragglers; /* by warp; NULL in a program without member masks */
};

struct sm_checks {
    _Alignas(64) struct incidents incidents;
    struct block_checks **blocks; /* by place in the SM */
    struct sm_races parallel, serial;
    LIST(const struct event *) serial_events;
};

struct checker {
    const struct program_facts *facts;
    const struct launch *launch;
    struct targets written;
    /* A flag in global memory can order shared accesses, and then they too wait for the serial pass. */
    bool has_parallel_races;
    struct global_races global;
    struct sm_checks *sms;
    uint32_t sm_count;
};

static void begin_launch(void *self, const struct launch *launch, uint32_t sm_count)
{
    struct checker *checker = self;
    checker->launch = launch;
    checker->has_parallel_races = launch->shared_bytes && !checker->facts->hands_over;
    targets_resolve(&checker->written, checker->facts->written_through, launch);
    if (checker->facts->writes_surfaces)
        uninitialised_assume_textures_written(launch->memory);
    checker->sm_count = sm_count;
    checker->sms = alloc_aligned(sm_count * sizeof *checker->sms);
    for (struct sm_checks *sm = checker->sms; sm < checker->sms + sm_count; sm++) {
        sm->incidents = (struct incidents){.launch = launch, .facts = checker->facts};
        sm->blocks = alloc_zeroed(launch->blocks_per_sm, sizeof(struct block_checks *));
        sm->parallel.incidents = sm->serial.incidents = &sm->incidents;
        sm->serial.global = &checker->global;
    }
}

static void start_block(const struct checker *checker, struct block_checks **place)
{
    uint32_t warps = checker->launch->warps_per_block;
    if (!*place) {
        *place = alloc_zeroed(1, sizeof **place);
        if (checker->facts->has_member_masks)
            (*place)->stragglers = alloc_zeroed(warps, sizeof(struct stragglers));
    }
    block_memory_start(&(*place)->memory, checker->launch);
    if ((*place)->stragglers)
        memset((*place)->stragglers, 0, warps * sizeof(struct stragglers));
}

static bool may_race(const struct checker *checker, const struct access_event *access)
{
    return access->space == SPACE_SHARED || access->kind != ACCESS_LOAD ||
           targets_include(&checker->written, access->allocation);
}

static void digest_access(const struct checker *checker, struct sm_checks *sm,
                          const struct access_event *access)
{
    const struct event *event = &access->event;
    struct block_checks *block = sm->blocks[event->block_in_sm];
    if (access->space == SPACE_LOCAL) {
        uninitialised_check_local(&block->memory, access, &sm->incidents);
        return;
    }
    if (block->stragglers && event->mask != ALL_LANES)
        stragglers_note(&block->stragglers[event->warp_in_block], event);
    bool is_shared = access->space == SPACE_SHARED;
    if (is_shared)
        uninitialised_check_shared(&block->memory, access, &sm->incidents);
    if (is_shared && checker->has_parallel_races)
        races_follow(&sm->parallel, event);
    else if (access->space != SPACE_CONST &&
             (may_race(checker, access) || access->allocation->unwritten.count))
        LIST_PUSH(&sm->serial_events, event);
}

static void digest_synchronisation(const struct checker *checker, struct sm_checks *sm,
                                   const struct event *event)
{
    const struct block_checks *block = sm->blocks[event->block_in_sm];
    if (event->kind == EVENT_MEETING)
        member_masks_check(block->stragglers ? &block->stragglers[event->warp_in_block] : NULL,
                           (const struct meeting_event *)event, &sm->incidents);
    if (checker->has_parallel_races)
        races_follow(&sm->parallel, event);
    LIST_PUSH(&sm->serial_events, event);
}

static void digest_sm(void *self, const struct sm *simulated, const struct event_buffer *events)
{
    const struct checker *checker = self;
    struct sm_checks *sm = &checker->sms[simulated->index];
    for (const struct event *event = NULL; (event = event_next(events, event));) {
        if (event->kind == EVENT_ACCESS)
            digest_access(checker, sm, (const struct access_event *)event);
        else if (event->kind == EVENT_BLOCK_START)
            start_block(checker, &sm->blocks[event->block_in_sm]);
        else if (WATCH(event->kind) & SYNCHRONISING_EVENTS)
            digest_synchronisation(checker, sm, event);
    }
}

static void observe_sm(void *self, const struct sm *simulated, UNUSED const struct event_buffer *events)
{
    struct checker *checker = self;
    struct sm_checks *sm = &checker->sms[simulated->index];
    handover_forget_atomics(&sm->serial.handover);
    LIST_FOR_EACH (event, &sm->serial_events) {
        const struct access_event *access =
            (*event)->kind == EVENT_ACCESS ? (const struct access_event *)*event : NULL;
        if (access && access->space == SPACE_GLOBAL)
            uninitialised_check_global(access, &sm->incidents);
        if (!access || may_race(checker, access))
            races_follow(&sm->serial, *event);
    }
    sm->serial_events.count = 0;
}

static void observe_commit(void *self, const struct store_log *log, const struct log_entry *entry)
{
    struct checker *checker = self;
    if (!entry->atomic_lanes)
        return;
    struct sm_checks *sm = &checker->sms[log->atomics.items[entry->payload].warp->sm->index];
    handover_commit_stores(&checker->global.handover);
    handover_commit_atomic(&checker->global.handover, &sm->serial.handover, log, entry);
}

static void end_epoch(void *self)
{
    struct checker *checker = self;
    handover_commit_stores(&checker->global.handover);
    global_races_forget_freed(&checker->global, checker->launch->memory);
}

static void free_sm(struct sm_checks *sm, const struct launch *launch)
{
    for (uint32_t i = 0; i < launch->blocks_per_sm && sm->blocks[i]; i++) {
        block_memory_free(&sm->blocks[i]->memory);
        free(sm->blocks[i]->stragglers);
        free(sm->blocks[i]);
    }
    free(sm->blocks);
    sm_races_free(&sm->parallel);
    sm_races_free(&sm->serial);
    LIST_FREE(&sm->serial_events);
}

static void end_launch(void *self, struct findings *findings)
{
    struct checker *checker = self;
    struct incidents all = {.launch = checker->launch, .facts = checker->facts};
    for (uint32_t i = 0; i < checker->sm_count; i++) {
        incidents_merge(&all, &checker->sms[i].incidents);
        free_sm(&checker->sms[i], checker->launch);
    }
    incidents_report(&all, findings);
    free(checker->sms);
    global_races_free(&checker->global);
    LIST_FREE(&checker->written.buffers);
}

struct checker *checker_create(const struct program_facts *facts)
{
    struct checker *checker = alloc_zeroed(1, sizeof *checker);
    checker->facts = facts;
    return checker;
}

struct observer checker_observer(struct checker *checker)
{
    return (struct observer){
        .self = checker,
        .watched =
            SYNCHRONISING_EVENTS | WATCH(EVENT_BLOCK_START) | WATCH(EVENT_ACCESS) | WATCH(EVENT_STORED_DATA),
        .begin_launch = begin_launch,
        .digest_sm = digest_sm,
        .observe_sm = observe_sm,
        .observe_commit = observe_commit,
        .end_epoch = end_epoch,
        .end_launch = end_launch,
    };
}

void checker_free(struct checker *checker)
{
    free(checker);
}
