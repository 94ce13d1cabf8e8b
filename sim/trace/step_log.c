#include "sim/trace/step_log.h"

#include "sim/exec/lanes.h"
#include "sim/trace/nesting.h"
#include "sim/trace/profile.h"

enum { MOST_WARPS = 256, USUAL_STEPS_PER_WARP = 4096, MOST_STEPS = 1 << 21 };

struct warp_follower {
    struct nesting nesting;
    uint32_t companions[WARP_SIZE]; /* the lanes with which each lane last ran, or left a split */
    uint32_t waiting_count;         /* the paths that were added for the coming run */
};

bool step_log_wants_example(const struct step_log *log)
{
    const struct recording_request *request = &log->recording->request;
    return !log->has_split && !request->blocks.end && !request->warps.end;
}

bool step_log_follows_block(const struct step_log *log, uint64_t block)
{
    LIST_FOR_EACH (warp, &log->recording->warps)
        if (warp->block == block)
            return true;
    return false;
}

static void set_companions(struct warp_follower *follower, uint32_t mask)
{
    FOR_ACTIVE_LANES (lane, mask)
        follower->companions[lane] = mask;
}

static struct recorded_warp *find_warp(struct step_log *log, const struct event *event, bool is_in_window)
{
    struct recording *recording = log->recording;
    LIST_FOR_EACH (warp, &recording->warps)
        if (warp->block == event->block && warp->warp == event->warp_in_block)
            return warp;
    bool starts =
        is_in_window ? event->kind == EVENT_RUN : event->kind == EVENT_SPLIT && step_log_wants_example(log);
    if (!starts || recording->warps.count == MOST_WARPS) {
        recording->warps_left_out += starts && event->where == 0;
        return NULL;
    }
    LIST_PUSH(&recording->warps, (struct recorded_warp){event->block, event->warp_in_block, event->mask,
                                                        .starts_late = !is_in_window});
    LIST_PUSH(&log->followers, (struct warp_follower){0});
    set_companions(&LIST_LAST(&log->followers), event->mask);
    return &LIST_LAST(&recording->warps);
}

static uint32_t first_instruction(const struct program *program, uint32_t run)
{
    bool has_ops = run != NO_RUN && program->runs.items[run].op_count;
    return has_ops ? program->runs.items[run].first_op : NOT_RECORDED;
}

static uint32_t add_paths(const struct step_log *log, struct recorded_warp *warp,
                          const struct paths_event *event)
{
    for (uint32_t i = 0; i < event->count; i++)
        LIST_PUSH(&warp->paths, (struct recorded_path){first_instruction(log->program, event->paths[i].run),
                                                       event->paths[i].mask});
    return event->count;
}

/* The step's paths are the last that were added. */
static void add_step(struct step_log *log, struct recorded_warp *warp, const struct event *event,
                     struct recorded_step step)
{
    step.cycle = event->cycle;
    step.mask = event->mask;
    step.first_path = warp->paths.count - step.path_count;
    if (!interval_admits(log->recording->request.cycles, event->cycle)) {
        warp->paths.count = step.first_path;
        return;
    }
    LIST_PUSH(&warp->steps, step);
    log->step_count++;
}

static void add_run(struct step_log *log, struct recorded_warp *warp, struct warp_follower *follower,
                    const struct event *event)
{
    const struct run *run = &log->program->runs.items[event->where];
    uint32_t waiting_count = follower->waiting_count,
             instruction = first_instruction(log->program, event->where);
    follower->waiting_count = 0;
    nesting_run(&follower->nesting, event->mask);
    uint8_t depth = (uint8_t)nesting_depth(&follower->nesting, event->mask);
    if (event->mask & ~follower->companions[lowest_bit(event->mask)])
        add_step(log, warp, event,
                 (struct recorded_step){.kind = STEP_REJOIN, .instruction = instruction, .depth = depth});
    set_companions(follower, event->mask);
    if (run->op_count)
        add_step(log, warp, event,
                 (struct recorded_step){.kind = STEP_RUN,
                                        .instruction = instruction,
                                        .instruction_count = run->op_count,
                                        .path_count = (uint8_t)waiting_count,
                                        .depth = depth});
}

static void add_split(struct step_log *log, struct recorded_warp *warp, struct warp_follower *follower,
                      const struct paths_event *event)
{
    uint32_t branch = run_last_op(&log->program->runs.items[event->event.where]);
    for (uint32_t i = 0; i < event->count; i++)
        set_companions(follower, event->paths[i].mask);
    add_step(log, warp, &event->event,
             (struct recorded_step){
                 .kind = STEP_SPLIT,
                 .instruction = branch,
                 .path_count = (uint8_t)add_paths(log, warp, event),
                 .depth = (uint8_t)nesting_split(&follower->nesting, branch, event->event.mask)});
    warp->has_split = log->has_split = true;
}

static void add_exit(struct step_log *log, struct recorded_warp *warp, struct warp_follower *follower,
                     const struct event *event)
{
    const struct run *run = &log->program->runs.items[event->where];
    add_step(log, warp, event,
             (struct recorded_step){.kind = STEP_EXIT,
                                    .instruction = run->op_count ? run_last_op(run) : NOT_RECORDED,
                                    .depth = (uint8_t)nesting_depth(&follower->nesting, event->mask)});
    nesting_exit(&follower->nesting, event->mask);
}

void step_log_add(struct step_log *log, const struct event *event, bool is_in_window)
{
    struct recorded_warp *warp = find_warp(log, event, is_in_window);
    if (!warp)
        return;
    if (log->step_count >= MOST_STEPS ||
        (warp->steps.count >= USUAL_STEPS_PER_WARP && !log->recording->request.is_unabridged)) {
        warp->steps_left_out += event->kind != EVENT_PATHS;
        return;
    }
    struct warp_follower *follower = &log->followers.items[warp - log->recording->warps.items];
    /* An adopted warp starts with the run that has just split it. */
    if (warp->starts_late && !warp->has_split)
        add_run(log, warp, follower, event);
    if (event->kind == EVENT_PATHS)
        follower->waiting_count = add_paths(log, warp, (const struct paths_event *)event);
    else if (event->kind == EVENT_RUN)
        add_run(log, warp, follower, event);
    else if (event->kind == EVENT_SPLIT)
        add_split(log, warp, follower, (const struct paths_event *)event);
    else if (event->kind == EVENT_EXIT)
        add_exit(log, warp, follower, event);
    else
        add_step(log, warp, event,
                 (struct recorded_step){.kind = STEP_BARRIER,
                                        .instruction = event->where,
                                        .depth = (uint8_t)nesting_depth(&follower->nesting, event->mask)});
}

static int compare_warps(const void *left, const void *right)
{
    const struct recorded_warp *a = left, *b = right;
    if (a->block != b->block)
        return a->block < b->block ? -1 : 1;
    return (a->warp > b->warp) - (a->warp < b->warp);
}

void step_log_finish(struct step_log *log)
{
    struct recording *recording = log->recording;
    if (recording->warps.count)
        qsort(recording->warps.items, recording->warps.count, sizeof *recording->warps.items, compare_warps);
    LIST_FREE(&log->followers);
}
