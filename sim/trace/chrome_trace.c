/* The timeline in Chrome's trace format, for Perfetto. An SM is a process, whose threads are its places for
 * blocks and for warps. A cycle is written as a microsecond, since viewers resolve no less than a nanosecond.
 */
#include <inttypes.h>

#include "sim/core/json.h"
#include "sim/trace/views.h"

enum {
    PLACES = 64,
    FIRST_BLOCK_TRACK = 1,
    FIRST_WARP_TRACK = FIRST_BLOCK_TRACK + PLACES,
    TRACKS = FIRST_WARP_TRACK + PLACES
};

struct timeline {
    struct json json;
    bool (*is_named)[TRACKS]; /* by SM; track 0 stands for the SM itself */
};

static void begin_event(struct json *json, const char *phase, const char *name, uint32_t sm, uint32_t track)
{
    json_open(json, NULL, '{');
    json_string(json, "ph", phase);
    json_string(json, "name", name);
    json_count(json, "pid", sm + 1);
    json_count(json, "tid", track);
}

static void end_event(struct json *json)
{
    json_close(json, '}');
    json_close(json, '}');
}

static void name_track(struct timeline *timeline, uint32_t sm, uint32_t track)
{
    if (timeline->is_named[sm][track])
        return;
    timeline->is_named[sm][track] = true;
    struct phrase name = !track                     ? phrased("SM %u", sm)
                         : track < FIRST_WARP_TRACK ? phrased("block slot %u", track - FIRST_BLOCK_TRACK)
                                                    : phrased("warp slot %u", track - FIRST_WARP_TRACK);
    begin_event(&timeline->json, "M", track ? "thread_name" : "process_name", sm, track);
    json_open(&timeline->json, "args", '{');
    json_string(&timeline->json, "name", name.text);
    end_event(&timeline->json);
}

/* Leaves its arguments open. */
static void begin_slice(struct timeline *timeline, const char *category, const char *name, uint32_t sm,
                        uint32_t track, struct interval cycles)
{
    name_track(timeline, sm, 0);
    name_track(timeline, sm, track);
    begin_event(&timeline->json, "X", name, sm, track);
    json_string(&timeline->json, "cat", category);
    json_count(&timeline->json, "ts", cycles.first);
    json_count(&timeline->json, "dur", cycles.end - MIN(cycles.end, cycles.first));
    json_open(&timeline->json, "args", '{');
}

static void add_wait(struct timeline *timeline, const struct recorded_issue *issue, const char *name,
                     struct interval cycles)
{
    if (cycles.first >= cycles.end)
        return;
    begin_slice(timeline, "wait", name, issue->sm, FIRST_WARP_TRACK + issue->warp_in_sm, cycles);
    end_event(&timeline->json);
}

static void add_issue(struct timeline *timeline, const struct recording *recording,
                      const struct recorded_issue *issue)
{
    struct json *json = &timeline->json;
    const struct recorded_line *line = recording_line_of(recording, issue->instruction);
    add_wait(timeline, issue, phrased("waits: %s", stall_name(issue->wait_reason)).text,
             (struct interval){issue->wait_cycle, issue->ready_cycle});
    add_wait(timeline, issue, "ready", (struct interval){issue->ready_cycle, issue->cycle});
    begin_slice(timeline, "issue", issue->name, issue->sm, FIRST_WARP_TRACK + issue->warp_in_sm,
                (struct interval){issue->cycle, issue->cycle + 1});
    json_count(json, "block", issue->block);
    json_count(json, "warp", issue->warp);
    json_count(json, "line", line->number);
    json_string(json, "source", line->text);
    json_string(json, "ptx", recording->instructions.items[issue->instruction].text);
    json_format(json, "mask", "\"0x%08x\"", issue->mask);
    end_event(json);
}

void chrome_trace_write(const struct recording *recording, struct text *text)
{
    struct timeline timeline = {{.text = text, .is_compact = true},
                                alloc_zeroed(recording->config->sm_count, sizeof *timeline.is_named)};
    struct json *json = &timeline.json;
    json_open(json, NULL, '{');
    json_open(json, "otherData", '{');
    json_string(json, "kernel", recording->kernel);
    json_string(json, "gpu", recording->config->name);
    json_string(json, "time", "a microsecond stands for a cycle");
    json_close(json, '}');
    json_open(json, "traceEvents", '[');
    LIST_FOR_EACH (block, &recording->blocks) {
        struct interval cycles = {block->start_cycle,
                                  block->end_cycle ? block->end_cycle : recording->outcome.kernel_cycles};
        begin_slice(&timeline, "block", phrased("block %" PRIu64, block->number).text, block->sm,
                    FIRST_BLOCK_TRACK + block->place, cycles);
        end_event(json);
    }
    LIST_FOR_EACH (issue, &recording->issues)
        add_issue(&timeline, recording, issue);
    json_close(json, ']');
    json_close(json, '}');
    text_add(text, "\n");
    free(timeline.is_named);
}
