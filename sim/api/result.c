/* Results. They hold copies of everything, so that they outlive the module and the image. */
#include "sim/api/objects.h"
#include "sim/report/statistics.h"
#include "sim/report/summary.h"

static const char *keep(struct arena *arena, const char *string)
{
    return string ? arena_string(arena, string, strlen(string)) : "";
}

static const char *keep_line(struct arena *arena, const struct source_file *file, uint32_t line)
{
    size_t length = 0;
    const char *start = source_line(file, line, &length);
    return start ? arena_string(arena, start, length) : "";
}

/* The line that a finding blames, or its PTX if that source is not at hand. */
static const char *excerpt_of(struct arena *arena, const struct simt_module *module,
                              const struct finding *finding)
{
    if (finding->file && strcmp(finding->file, module->source.name) == 0)
        return keep_line(arena, &module->source, finding->line);
    return keep_line(arena, &module->code->source, finding->ptx_line);
}

static void keep_findings(struct result_entry *entry, const struct simt_module *module,
                          const struct findings *findings, struct arena *arena)
{
    const struct simt_finding **faults =
        ARENA_ARRAY(arena, const struct simt_finding *, findings->list.count);
    LIST_FOR_EACH (finding, &findings->list) {
        struct remark remark = {
            .kind = finding->kind,
            .message = keep(arena, finding->message),
            .file = keep(arena, finding->file),
            .excerpt = excerpt_of(arena, module, finding),
            .line = finding->line,
            .ptx_line = finding->ptx_line,
        };
        ARENA_PUSH(arena, &entry->record.remarks, remark);
        if (!remark.kind)
            continue;
        struct simt_finding fault = {remark.kind, remark.message, remark.file, remark.line, remark.ptx_line};
        faults[entry->result.finding_count++] = arena_copy(arena, &fault, sizeof fault);
    }
    entry->result.findings = faults;
}

struct result_entry *result_record(struct simt_image *image, const struct simt_kernel *kernel,
                                   const struct launch_request *request, const struct launch_result *outcome)
{
    struct simt_device *device = image->device;
    struct arena *arena = &device->result_arena;
    struct result_entry *entry = ARENA_NEW(arena, struct result_entry);
    struct launch_record *record = &entry->record;
    *record = (struct launch_record){
        .config = &device->engine->config,
        .kernel = keep(arena, kernel->name),
        .entry = keep(arena, kernel->entry),
        .file = keep(arena, image->module->source.name),
        .ptx_hash = image->module->ptx_hash,
        .is_timed = !request->functional,
        .cycles = outcome->cycles,
        .launch_cycles = outcome->launch_cycles,
        .occupancy = outcome->occupancy,
        .registers = outcome->registers,
        .spilled_bytes = outcome->spilled_bytes,
        .shared_bytes = outcome->shared_bytes,
    };
    memcpy(record->grid, request->grid, sizeof record->grid);
    memcpy(record->block, request->block, sizeof record->block);
    memcpy(record->counters, outcome->counters, sizeof record->counters);
    entry->result = (struct simt_result){
        .cycles = record->cycles,
        .seconds = record_seconds(record, record->cycles),
        .output = arena_string(arena, text_string(&outcome->output), outcome->output.length),
        .output_length = outcome->output.length,
        .has_ended = outcome->has_ended,
    };
    keep_findings(entry, image->module, &outcome->findings, arena);
    LIST_PUSH(&device->records, record);
    return entry;
}

void simt_device_forget_results(struct simt_device *device)
{
    LIST_FOR_EACH (record, &device->records)
        recording_free((*record)->recording);
    LIST_FREE(&device->records);
    arena_free(&device->result_arena);
    device->result_arena = (struct arena){0};
}

static const struct launch_record *record_of(const struct simt_result *result)
{
    return &((const struct result_entry *)result)->record;
}

const char *simt_finding_kind(size_t index)
{
    static const char *const kinds[] = {
        "out-of-bounds",      "misaligned", "deadlock",    "barrier-divergence", "race",     "uninitialized",
        "schedule-dependent", "assertion",  "trap",        "bad-call",           "bad-free", "stack-overflow",
        "invalid-texture",    "limit",      "interrupted",
    };
    return index < COUNT_OF(kinds) ? kinds[index] : NULL;
}

struct simt_figure simt_figure(size_t index)
{
    if (index >= FIGURE_COUNT)
        return (struct simt_figure){0};
    const struct counter_info *info = figure_info(index);
    return (struct simt_figure){info->key, info->meaning, info->kind != COUNTS_EXECUTION};
}

uint64_t simt_result_figure(const struct simt_result *result, size_t index)
{
    return index < FIGURE_COUNT ? record_figure(record_of(result), index) : 0;
}

char *simt_result_summary(const struct simt_result *result)
{
    struct text text = {0};
    summary_write(record_of(result), &text);
    return text_take(&text);
}

char *simt_result_messages(const struct simt_result *result)
{
    struct text text = {0};
    summary_write_remarks(record_of(result), &text);
    return text_take(&text);
}

char *simt_device_json(const struct simt_device *device)
{
    struct text text = {0};
    statistics_write(&device->engine->config, device->records.items, device->records.count, &text);
    return text_take(&text);
}
