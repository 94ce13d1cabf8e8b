/* Decides which warps run, and when they stop. To stop, it holds every warp back until the epoch ends, so the
 * prompt always sees memory after a commit. */
#include "sim/exec/barrier.h"
#include "sim/exec/lanes.h"
#include "sim/step/session.h"
#include "sim/trace/catalogue.h"

enum {
    SLICE_INSTRUCTIONS = 256,
    /* A warp that takes longer over one step is probably waiting for another. */
    PATIENT_INSTRUCTIONS = 10000,
};

bool session_error(struct stepper *stepper, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    page_paragraph(&stepper->page, 0, INK_BAD, "error: %s", text_string(&text));
    text_free(&text);
    return false;
}

void session_focus(struct stepper *stepper, struct warp *warp)
{
    stepper->focus = warp;
    stepper->focus_block = warp->block->number;
}

const struct path *session_path(const struct warp *warp)
{
    if (warp->state == WARP_AT_BARRIER)
        return barrier_waiting_path(warp);
    return warp->live && warp->path.mask ? &warp->path : NULL;
}

static bool has_focus_ended(const struct stepper *stepper)
{
    return !stepper->focus->live || stepper->focus->block->number != stepper->focus_block;
}

static bool is_stepping(const struct stepper *stepper)
{
    return stepper->motion >= STEPPING_INSTRUCTIONS && stepper->motion <= STEPPING_OVER_CALLS;
}

/* While the focus steps, the others stay where they are unless it needs them. */
static bool may_run(const struct stepper *stepper, const struct warp *warp)
{
    if (!is_stepping(stepper))
        return stepper->motion != PAUSED;
    if (warp == stepper->focus || stepper->step_instructions > PATIENT_INSTRUCTIONS)
        return !has_focus_ended(stepper);
    return warp->block == stepper->focus->block && stepper->focus->state == WARP_AT_BARRIER;
}

static bool ends_step(struct stepper *stepper, const struct warp *warp, bool is_new_line)
{
    if (warp != stepper->focus || !is_stepping(stepper) || !stepper->step_instructions)
        return false;
    if (stepper->motion == STEPPING_OVER_CALLS && warp->path.activation > stepper->step_activation)
        return false;
    if (stepper->motion != STEPPING_INSTRUCTIONS && !is_new_line)
        return false;
    stepper->step_instructions = 0;
    stepper->step_activation = warp->path.activation;
    return --stepper->steps_left == 0;
}

static bool hits_breakpoint(struct stepper *stepper, const struct warp *warp, uint32_t line)
{
    if (stepper->motion != CONTINUING && warp != stepper->focus)
        return false;
    LIST_FOR_EACH (breakpoint, &stepper->breakpoints) {
        if (breakpoint->line == line && interval_admits(breakpoint->blocks, warp->block->number) &&
            interval_admits(breakpoint->warps, warp->index_in_block)) {
            page_add(&stepper->page, INK_STRONG, "Breakpoint %u: ", breakpoint->number);
            return true;
        }
    }
    return false;
}

/* A line starts anew when other lanes come to it, or a loop goes round within it. */
static bool starts_line(const struct warp *warp, const struct warp_notes *notes, uint32_t line)
{
    return line != notes->line || warp->path.mask != notes->mask || !notes->line_start ||
           (warp->path.loops_back && path_op(warp, &warp->path) >= notes->line_start);
}

/* Coming back from a call, the warp goes on in the middle of a line. */
static bool resumes_line(const struct stepper *stepper, const struct warp *warp, uint32_t line)
{
    const struct op *op = path_op(warp, &warp->path);
    uint32_t index = session_op_index(stepper, op);
    return index && op[-1].instruction->opcode == OP_CALL &&
           stepper->listing->instructions.items[index - 1].line == line;
}

static bool must_stop(struct stepper *stepper, const struct warp *warp, uint32_t line, bool is_new_line)
{
    bool is_entered = is_new_line && !resumes_line(stepper, warp, line);
    return (is_entered && hits_breakpoint(stepper, warp, line)) ||
           ends_step(stepper, warp, stepper->motion == STEPPING_OVER_CALLS ? is_entered : is_new_line);
}

/* Returns false if the warp stops instead. */
static bool execute_one(struct stepper *stepper, struct warp *warp)
{
    const struct op *op = path_op(warp, &warp->path);
    if (!op || warp->resume_op) {
        warp_step(warp);
        return true;
    }
    struct warp_notes *notes = variables_note(stepper, warp);
    uint32_t line = session_line(stepper, warp, &warp->path);
    bool is_new_line = starts_line(warp, notes, line);
    if (!notes->has_stopped_here && must_stop(stepper, warp, line, is_new_line)) {
        session_focus(stepper, warp);
        stepper->motion = PAUSED;
        return false;
    }
    notes->has_stopped_here = false;
    notes->line = line;
    notes->line_start = is_new_line ? op : notes->line_start;
    notes->mask = warp->path.mask;
    notes->recent = op;
    notes->recent_level = warp->path.level;
    notes->recent_mask =
        warp->storage[STORAGE_REGISTERS] ? guarded_lanes(warp, op, warp->path.mask) : warp->path.mask;
    stepper->step_instructions += warp == stepper->focus;
    warp_step(warp);
    /* The result of an atomic must be there before anyone can look. */
    if (warp->has_pending_results && warp->state == WARP_READY)
        warp_await_commit(warp);
    return true;
}

static bool advance(void *self, struct warp *warp)
{
    struct stepper *stepper = self;
    if (stepper->motion == DETACHED) {
        warp_run_freely(warp, SLICE_INSTRUCTIONS);
        return true;
    }
    uint32_t executed = 0;
    while (executed < SLICE_INSTRUCTIONS && warp->state == WARP_READY && may_run(stepper, warp) &&
           execute_one(stepper, warp)) {
        executed++;
        if (warp->is_spinning)
            break;
    }
    if (warp->state == WARP_FAULTED) {
        page_add(&stepper->page, INK_BAD, "Fault: ");
        session_focus(stepper, warp);
        stepper->motion = PAUSED;
    }
    return executed > 0;
}

struct warp *session_first_warp(const struct stepper *stepper, struct interval blocks)
{
    const struct launch *launch = session_launch(stepper);
    struct warp *first = NULL;
    for (uint32_t sm = 0; sm < stepper->sm_count; sm++) {
        for (uint32_t place = 0; place < launch->blocks_per_sm; place++) {
            const struct block *block = &stepper->sms[sm]->blocks[place];
            if (!block->is_resident || !interval_admits(blocks, block->number) ||
                (first && first->block->number < block->number))
                continue;
            for (uint32_t index = launch->warps_per_block; index-- > 0;)
                first = session_path(&block->warps[index]) ? &block->warps[index] : first;
        }
    }
    return first;
}

static void send_reply(struct stepper *stepper)
{
    if (stepper->reply.length)
        stepper->options.show(stepper->options.context, text_string(&stepper->reply));
    text_clear(&stepper->reply);
}

static void converse(struct stepper *stepper)
{
    show_position(stepper);
    if (stepper->focus->state == WARP_FAULTED)
        page_paragraph(&stepper->page, 0, INK_BAD, "%s", stepper->focus->sm->fault.message);
    while (stepper->motion == PAUSED) {
        send_reply(stepper);
        const char *command = stepper->options.next_command(stepper->options.context);
        if (command)
            session_command(stepper, command);
        else
            stepper->motion = DETACHED;
    }
    variables_note(stepper, stepper->focus)->has_stopped_here = stepper->focus->state != WARP_AT_BARRIER;
    stepper->step_instructions = stepper->focus->state == WARP_AT_BARRIER;
    stepper->step_activation = session_path(stepper->focus)->activation;
}

/* If the focus has ended, another warp takes its place. If there is none, one comes with the next epoch or
 * the launch is over. */
static void pause_at_focus(struct stepper *stepper)
{
    bool is_gone = has_focus_ended(stepper) || !session_path(stepper->focus);
    struct warp *warp = is_gone ? session_first_warp(stepper, (struct interval){0}) : stepper->focus;
    if (warp) {
        session_focus(stepper, warp);
        converse(stepper);
    }
}

static bool end_epoch(void *self, struct sm *const *sms, uint32_t sm_count)
{
    struct stepper *stepper = self;
    if (!stepper->sms) {
        stepper->sms = sms;
        stepper->sm_count = sm_count;
        memcpy(stepper->listing->grid, sms[0]->launch->grid, sizeof stepper->listing->grid);
        page_paragraph(&stepper->page, 0, INK_PLAIN, "Stepping %s on %s. Type 'help' for the commands.",
                       stepper->listing->kernel, sms[0]->launch->config->name);
        session_focus(stepper, sms[0]->warps);
    }
    if (is_stepping(stepper) && has_focus_ended(stepper)) {
        page_paragraph(&stepper->page, 0, INK_MARK, "Warp %u of block %llu has ended.",
                       stepper->focus->index_in_block, (unsigned long long)stepper->focus_block);
        stepper->motion = PAUSED;
    }
    if (stepper->motion == PAUSED)
        pause_at_focus(stepper);
    send_reply(stepper);
    return stepper->motion != QUITTING;
}

struct stepper *stepper_create(const struct program *program, const struct stepper_options *options)
{
    struct stepper *stepper = alloc_zeroed(1, sizeof *stepper);
    stepper->steering = (struct steering){stepper, advance, end_epoch};
    stepper->options = *options;
    stepper->program = program;
    stepper->page = (struct page){.text = &stepper->reply, .is_coloured = options->is_coloured};
    stepper->listing = alloc_zeroed(1, sizeof *stepper->listing);
    stepper->listing->request.parts = RECORD_PROFILE;
    catalogue_program(stepper->listing, program, options->source);
    variables_prepare(stepper);
    return stepper;
}

const struct steering *stepper_steering(const struct stepper *stepper)
{
    return &stepper->steering;
}

void stepper_free(struct stepper *stepper)
{
    if (!stepper)
        return;
    variables_free(stepper);
    recording_free(stepper->listing);
    LIST_FREE(&stepper->breakpoints);
    text_free(&stepper->reply);
    free(stepper->last_command);
    free(stepper);
}
