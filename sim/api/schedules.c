/* Runs a launch again in shuffled orders, and compares what they leave in memory. */
#include <inttypes.h>

#include "sim/api/objects.h"

static bool uses_heap(const struct program *program)
{
    LIST_FOR_EACH (op, &program->ops)
        if (op->call && (op->call->builtin == BUILTIN_MALLOC || op->call->builtin == BUILTIN_FREE))
            return true;
    return false;
}

/* A remark about the whole kernel stands at its first instruction. Takes the message over. */
static void remark(struct launch_result *outcome, const struct program *program, const char *kind,
                   struct text *message)
{
    const struct instruction *first = program->ops.count ? program->ops.items[0].instruction : NULL;
    struct source_place place =
        first ? instruction_place(program->image->module, first) : (struct source_place){0};
    findings_add(&outcome->findings, (struct finding){kind, place.file, place.line,
                                                      first ? first->loc.line : 0, text_take(message)});
}

static void add_bits(struct text *text, const uint8_t *element, uint32_t bytes)
{
    text_add(text, "0x");
    while (bytes--)
        text_format(text, "%02x", element[bytes]);
}

/* Appends a line if the buffer is not as expected. */
static void describe_difference(struct text *text, const struct allocation *buffer, const uint8_t *expected)
{
    if (memcmp(buffer->host, expected, buffer->bytes) == 0)
        return;
    uint32_t size =
        buffer->element_bytes && buffer->bytes % buffer->element_bytes == 0 ? buffer->element_bytes : 1;
    uint64_t first = 0, count = 0;
    for (uint64_t at = 0; at < buffer->bytes; at += size)
        if (memcmp(buffer->host + at, expected + at, size) != 0 && !count++)
            first = at;
    text_format(text, "\n  %" PRIu64 " of the %" PRIu64 " %s of `%s`: ", count, buffer->bytes / size,
                size > 1 ? "elements" : "bytes", buffer->name);
    describe_element(text, buffer->name, NULL, (int64_t)first, size > 1 ? size : 0);
    text_add(text, " is ");
    add_bits(text, buffer->host + first, size);
    text_add(text, " instead of ");
    add_bits(text, expected + first, size);
}

struct comparison_run {
    struct simt_device *device;
    struct kernel *kernel;
    struct launch_request request;
    const struct simt_snapshot *before, *after;
};

/* Returns whether this order ended as the first launch did; if not, adds the findings. */
static bool agrees(const struct comparison_run *run, struct launch_result *outcome, struct diag *diag)
{
    simt_snapshot_restore(run->before);
    struct launch_result shuffled;
    engine_launch(run->device->engine, run->kernel, &run->request, &shuffled, diag);
    bool has_faulted = !shuffled.has_ended;
    struct text message = {0}, differences = {0};
    LIST_FOR_EACH (finding, &shuffled.findings.list) {
        if (!finding->kind)
            continue;
        text_format(&message, "with --shuffle %" PRIu64 " --functional, %s", run->request.schedule_seed,
                    finding->message);
        struct finding copy = *finding;
        copy.message = text_take(&message);
        findings_add(&outcome->findings, copy);
    }
    launch_result_free(&shuffled);
    if (has_faulted)
        return false;
    LIST_FOR_EACH (buffer, &run->device->engine->memory.live)
        describe_difference(&differences, *buffer, snapshot_contents(run->after, (*buffer)->address));
    if (!differences.length)
        return true;
    text_format(
        &message,
        "the results depend on the order of blocks and warps. With --shuffle %" PRIu64
        " --functional, these differ:%s\n  "
        "--check finds races. Atomics differ too where their order matters, as in a floating-point sum.",
        run->request.schedule_seed, text_string(&differences));
    text_free(&differences);
    remark(outcome, run->kernel->program, "schedule-dependent", &message);
    return false;
}

static void compare_all(struct comparison_run *run, struct launch_result *outcome, struct diag *diag)
{
    struct device *engine = run->device->engine;
    uint64_t launch_count = engine->launch_count, elapsed_cycles = engine->elapsed_cycles;
    uint32_t count = run->device->checks.compared_schedules, agreed = 0;
    run->request.functional = true;
    run->request.observer_count = 0;
    run->request.steering = NULL;
    for (; agreed < count; agreed++) {
        run->request.schedule_seed++;
        engine->launch_count = launch_count - 1;
        if (!agrees(run, outcome, diag))
            break;
    }
    engine->elapsed_cycles = elapsed_cycles;
    simt_snapshot_restore(run->after);
    if (agreed < count)
        return;
    struct text message = {0};
    text_format(&message, "%u shuffled %s the same results", count,
                count == 1 ? "schedule gives" : "schedules give");
    findings_add(&outcome->findings, (struct finding){.message = text_take(&message)});
}

void schedules_compare(struct simt_device *device, struct kernel *as_written,
                       const struct launch_request *request, const struct simt_snapshot *before,
                       struct launch_result *outcome, struct diag *diag)
{
    if (!outcome->has_ended)
        return;
    struct simt_snapshot *after =
        before && !uses_heap(as_written->program) ? simt_snapshot_create(device, NULL) : NULL;
    if (after) {
        compare_all(&(struct comparison_run){device, as_written, *request, before, after}, outcome, diag);
        simt_snapshot_free(after);
        return;
    }
    struct text message = {0};
    text_format(&message, "no schedules are compared, since %s",
                uses_heap(as_written->program) ? "malloc and free in a kernel cannot be undone"
                                               : "the host has no room for two copies of the GPU's memory");
    remark(outcome, as_written->program, NULL, &message);
}
