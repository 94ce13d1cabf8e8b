/* Totals are added up for each SM in parallel. Detail is kept afterwards, for one SM after another, so it
 * does not depend on the host's threads. */
#include "sim/trace/recorder.h"

#include "sim/load/source_view.h"
#include "sim/trace/advice.h"
#include "sim/trace/arrays.h"
#include "sim/trace/catalogue.h"
#include "sim/trace/issue_log.h"
#include "sim/trace/profile.h"
#include "sim/trace/step_log.h"

enum { USUAL_ACCESSES = 20000, MOST_ACCESSES = 1 << 19, MOST_BLOCKS = 1 << 14 };

struct recorder {
    struct recording *recording;
    const struct source_file *source;
    const struct launch *launch;
    uint32_t sm_count;
    struct sm_profile *profiles; /* by SM */
    uint32_t *resident;          /* by SM and place: the block's index in recording.blocks */
    struct step_log steps;
    struct issue_log issues;
};

struct recorder *recorder_create(const struct recording_request *request, const struct source_file *source)
{
    struct recorder *recorder = alloc_zeroed(1, sizeof *recorder);
    recorder->recording = alloc_zeroed(1, sizeof *recorder->recording);
    recorder->recording->request = *request;
    recorder->source = source;
    return recorder;
}

static void begin_launch(void *self, const struct launch *launch, uint32_t sm_count)
{
    struct recorder *recorder = self;
    struct recording *recording = recorder->recording;
    recording->config = launch->config;
    recording->is_timed = launch->is_timed;
    recording->is_as_written = launch->program->options.as_written;
    memcpy(recording->grid, launch->grid, sizeof recording->grid);
    memcpy(recording->block, launch->block, sizeof recording->block);
    catalogue_program(recording, launch->program, recorder->source);
    recorder->launch = launch;
    recorder->sm_count = sm_count;
    recorder->profiles = alloc_aligned(sm_count * sizeof *recorder->profiles);
    recorder->resident = alloc_zeroed((size_t)sm_count * launch->blocks_per_sm, sizeof *recorder->resident);
    recorder->steps = (struct step_log){.recording = recording, .program = launch->program};
    recorder->issues = (struct issue_log){.recording = recording, .launch = launch};
}

static void digest_sm(void *self, const struct sm *sm, const struct event_buffer *events)
{
    struct recorder *recorder = self;
    profile_digest(&recorder->profiles[sm->index], recorder->launch, events);
}

static bool is_block_in_window(const struct recording_request *request, uint64_t block)
{
    return request->blocks.end ? interval_admits(request->blocks, block) : block == 0;
}

static void keep_access(struct recorder *recorder, const struct access_event *event)
{
    struct recording *recording = recorder->recording;
    const struct recording_request *request = &recording->request;
    unsigned part = event->space == SPACE_SHARED ? RECORD_BANKS : RECORD_COALESCING;
    if (!(request->parts & part) || event->space == SPACE_LOCAL || access_bypasses_banks(event) ||
        !interval_admits(request->cycles, event->event.cycle) ||
        !interval_admits(request->lines, recording_line_of(recording, event->event.where)->number))
        return;
    if (recording->accesses.count < (request->is_unabridged ? MOST_ACCESSES : USUAL_ACCESSES))
        LIST_PUSH(&recording->accesses, access_from_event(recorder->launch->program, event));
    else
        recording->accesses_left_out++;
}

static void keep_block(struct recorder *recorder, uint32_t sm, const struct event *event)
{
    struct recording *recording = recorder->recording;
    uint32_t *index = &recorder->resident[(size_t)sm * recorder->launch->blocks_per_sm + event->block_in_sm];
    if (event->kind == EVENT_BLOCK_END) {
        if (*index != NOT_RECORDED)
            recording->blocks.items[*index].end_cycle = MAX(event->cycle, 1);
    } else if (recording->blocks.count < MOST_BLOCKS) {
        *index = recording->blocks.count;
        LIST_PUSH(&recording->blocks,
                  (struct recorded_block){event->block, event->cycle, 0, sm, event->block_in_sm});
    } else {
        *index = NOT_RECORDED;
        recording->blocks_left_out++;
    }
}

static void keep_copy(struct recording *recording, const struct copy_event *event)
{
    struct arena *arena = &recording->arena;
    ARENA_PUSH(arena, &recording->copies,
               (struct recorded_copy){
                   .array = array_of_placement(event->placement),
                   .kind = arena_format(arena, "%s", variable_element_kind(event->placement->variable)),
                   .instruction = event->event.where,
                   .barrier = event->barrier,
                   .access_count = recording->accesses.count,
                   .byte_count = event->byte_count,
                   .data = arena_copy(arena, event->data, event->byte_count),
               });
}

static void keep_event(struct recorder *recorder, uint32_t sm, const struct event *event)
{
    const struct recording_request *request = &recorder->recording->request;
    bool is_chosen_warp = interval_admits(request->warps, event->warp_in_block);
    bool is_in_window = is_chosen_warp && is_block_in_window(request, event->block);
    switch (event->kind) {
    case EVENT_BLOCK_START:
    case EVENT_BLOCK_END:
        if (request->parts & RECORD_PIPELINE)
            keep_block(recorder, sm, event);
        break;
    case EVENT_ISSUE:
        if (request->parts & RECORD_PIPELINE &&
            (request->blocks.end ? is_in_window : is_chosen_warp && sm == 0))
            issue_log_add(&recorder->issues, sm, (const struct issue_event *)event);
        break;
    case EVENT_ACCESS:
        if (is_in_window)
            keep_access(recorder, (const struct access_event *)event);
        break;
    case EVENT_SHARED_COPY:
        keep_copy(recorder->recording, (const struct copy_event *)event);
        break;
    case EVENT_PATHS:
    case EVENT_RUN:
    case EVENT_SPLIT:
    case EVENT_EXIT:
    case EVENT_BARRIER_ARRIVE:
        if (request->parts & RECORD_DIVERGENCE)
            step_log_add(&recorder->steps, event, is_in_window);
        break;
    default:
        break;
    }
}

/* Most SMs hold nothing of the window, and their events need not be read again. */
static bool has_detail(const struct recorder *recorder, const struct sm *sm)
{
    const struct recording_request *request = &recorder->recording->request;
    const struct sm_profile *profile = &recorder->profiles[sm->index];
    if (profile->has_changed_blocks || (request->parts & RECORD_PIPELINE && sm->index == 0) ||
        (profile->has_split && request->parts & RECORD_DIVERGENCE &&
         step_log_wants_example(&recorder->steps)))
        return true;
    for (uint32_t i = 0; i < recorder->launch->blocks_per_sm; i++) {
        const struct block *block = &sm->blocks[i];
        if (block->is_resident && (is_block_in_window(request, block->number) ||
                                   step_log_follows_block(&recorder->steps, block->number)))
            return true;
    }
    return false;
}

static void observe_sm(void *self, const struct sm *sm, const struct event_buffer *events)
{
    if (has_detail(self, sm))
        for (const struct event *event = NULL; (event = event_next(events, event));)
            keep_event(self, sm->index, event);
}

static void end_launch(void *self, UNUSED struct findings *findings)
{
    struct recorder *recorder = self;
    struct recording *recording = recorder->recording;
    for (uint32_t sm = 0; sm < recorder->sm_count; sm++)
        profile_merge(&recorder->profiles[sm], recorder->launch->program, recording);
    LIST_FOR_EACH (instruction, &recording->instructions) {
        totals_add(&recording->lines.items[instruction->line].totals, &instruction->totals);
        totals_add(&recording->totals, &instruction->totals);
    }
    step_log_finish(&recorder->steps);
    issue_log_finish(&recorder->issues);
}

struct observer recorder_observer(struct recorder *recorder, bool is_timed)
{
    unsigned parts = recorder->recording->request.parts;
    bool keeps_detail = parts & ~(unsigned)RECORD_PROFILE;
    struct observer observer = {
        .self = recorder,
        .watched = WATCH(EVENT_RUN) | WATCH(EVENT_SPLIT) | WATCH(EVENT_EXIT) | WATCH(EVENT_ACCESS),
        .sm_limit = parts ? 0 : 1,
        .begin_launch = begin_launch,
        .digest_sm = digest_sm,
        .observe_sm = keeps_detail ? observe_sm : NULL,
        .end_launch = end_launch,
    };
    if (keeps_detail)
        observer.watched |= WATCH(EVENT_BLOCK_START) | WATCH(EVENT_BLOCK_END);
    if (parts & RECORD_DIVERGENCE)
        observer.watched |= WATCH(EVENT_PATHS) | WATCH(EVENT_BARRIER_ARRIVE);
    if (is_timed && parts & (RECORD_PIPELINE | RECORD_PROFILE))
        observer.watched |= WATCH(EVENT_ISSUE);
    if (parts & RECORD_VALUES) {
        observer.watched |= WATCH(EVENT_SHARED_COPY);
        observer.copied_block = recorder->recording->request.blocks.first;
    }
    return observer;
}

struct recording *recorder_finish(struct recorder *recorder, const struct launch_outcome *outcome)
{
    struct recording *recording = recorder->recording;
    if (outcome) {
        recording->outcome = *outcome;
        advice_give(recording);
    } else {
        recording_free(recording);
        recording = NULL;
    }
    free(recorder->profiles);
    free(recorder->resident);
    free(recorder);
    return recording;
}
