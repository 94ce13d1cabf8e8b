/* Gives a launch the observers that its options ask for, and keeps what they saw. */
#include <inttypes.h>

#include "sim/api/objects.h"
#include "sim/check/checker.h"
#include "sim/step/stepper.h"
#include "sim/trace/recorder.h"

_Static_assert((int)SIMT_RECORD_DIVERGENCE == RECORD_DIVERGENCE &&
                   (int)SIMT_RECORD_COALESCING == RECORD_COALESCING &&
                   (int)SIMT_RECORD_BANKS == RECORD_BANKS && (int)SIMT_RECORD_PIPELINE == RECORD_PIPELINE &&
                   (int)SIMT_RECORD_PROFILE == RECORD_PROFILE && (int)SIMT_RECORD_VALUES == RECORD_VALUES,
               "the public parts are the recorder's");

static bool check_choice(struct simt_range range, const char *noun, const char *whole,
                         const uint32_t shape[3], uint32_t unit, struct diag *diag)
{
    double count = (double)shape[0] * shape[1] * shape[2];
    if (!range.end || (double)range.first * unit < count)
        return true;
    uint64_t last = divide_up((uint64_t)count, unit) - 1;
    return diag_error(diag, NO_LOC, "there is no %s %" PRIu64 " to trace: %s %s%s %s%" PRIu64, noun,
                      range.first, whole, noun, last ? "s" : "", last ? "0 to " : "", last);
}

static bool add_recorder(struct watchers *watchers, const struct simt_image *image,
                         const struct simt_launch_options *launch, struct diag *diag)
{
    struct simt_recording_options options = {0};
    COPY_OPTIONS(&options, launch->recording);
    if (!check_choice(options.blocks, "block", "the grid has", launch->grid, 1, diag) ||
        !check_choice(options.warps, "warp", "a block has", launch->block, WARP_SIZE, diag))
        return false;
    struct recording_request request = {
        .parts = options.parts & RECORD_EVERYTHING,
        .blocks = {options.blocks.first, options.blocks.end},
        .warps = {options.warps.first, options.warps.end},
        .lines = {options.lines.first, options.lines.end},
        .cycles = {options.cycles.first, options.cycles.end},
        .is_unabridged = options.unabridged,
    };
    watchers->recorder = recorder_create(&request, &image->module->source);
    LIST_PUSH(&watchers->observers, recorder_observer(watchers->recorder, !launch->functional));
    return true;
}

static void add_checker(struct watchers *watchers, const struct simt_image *image,
                        const struct program *program)
{
    struct program_facts **facts = &image->loaded[program->kernel->index].facts;
    if (!*facts)
        *facts = facts_create(program);
    watchers->checker = checker_create(*facts);
    LIST_PUSH(&watchers->observers, checker_observer(watchers->checker));
}

bool watchers_begin(struct watchers *watchers, const struct simt_image *image, const struct program *program,
                    const struct simt_launch_options *options, struct launch_request *request,
                    struct diag *diag)
{
    if (options->recording && !add_recorder(watchers, image, options, diag))
        return false;
    if (image->device->checks.check)
        add_checker(watchers, image, program);
    if (options->footprint)
        LIST_PUSH(&watchers->observers, footprint_observer(&watchers->footprint));
    request->observers = watchers->observers.items;
    request->observer_count = watchers->observers.count;
    return true;
}

bool watchers_add_stepper(struct watchers *watchers, const struct simt_image *image,
                          const struct program *program, const struct simt_stepping_options *stepping,
                          struct launch_request *request, struct diag *diag)
{
    struct simt_stepping_options options = {0};
    COPY_OPTIONS(&options, stepping);
    if (!options.show || !options.next_command)
        return diag_error(diag, NO_LOC, "stepping needs both `show` and `next_command`");
    watchers->stepper = stepper_create(
        program, &(struct stepper_options){&image->module->source, options.coloured, options.context,
                                           options.show, options.next_command});
    request->steering = stepper_steering(watchers->stepper);
    return true;
}

static void keep_recording(struct recorder *recorder, struct launch_record *record)
{
    if (!record) {
        recorder_finish(recorder, NULL);
        return;
    }
    struct launch_outcome outcome = {record_figure(record, FIGURE_KERNEL_CYCLES),
                                     .occupancy = record->occupancy, .registers = record->registers,
                                     .spilled_bytes = record->spilled_bytes};
    memcpy(outcome.counters, record->counters, sizeof outcome.counters);
    record->recording = recorder_finish(recorder, &outcome);
}

static const struct simt_span *keep_spans(const struct byte_spans *spans, size_t *count, struct arena *arena)
{
    struct simt_span *kept = ARENA_ARRAY(arena, struct simt_span, spans->list.count);
    LIST_FOR_EACH (span, &spans->list)
        kept[(*count)++] = (struct simt_span){span->address, span->bytes};
    return kept;
}

void watchers_end(struct watchers *watchers, struct simt_device *device, struct result_entry *entry)
{
    if (watchers->recorder)
        keep_recording(watchers->recorder, entry ? &entry->record : NULL);
    if (entry) {
        struct simt_result *result = &entry->result;
        result->reads = keep_spans(&watchers->footprint.reads, &result->read_count, &device->result_arena);
        result->writes = keep_spans(&watchers->footprint.writes, &result->write_count, &device->result_arena);
    }
    footprint_spans_free(&watchers->footprint);
    checker_free(watchers->checker);
    stepper_free(watchers->stepper);
    LIST_FREE(&watchers->observers);
}
