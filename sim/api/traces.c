/* Views of a result's recording. */
#include "sim/api/objects.h"
#include "sim/trace/views.h"

static const struct recording *recording_of(const struct simt_result *result)
{
    return ((const struct result_entry *)result)->record.recording;
}

char *simt_result_trace(const struct simt_result *result, unsigned parts, bool coloured)
{
    static const struct {
        unsigned part;
        void (*write)(const struct recording *recording, struct page *page);
    } views[] = {
        {RECORD_DIVERGENCE, divergence_write}, {RECORD_COALESCING, coalescing_write},
        {RECORD_BANKS, banks_write},           {RECORD_PIPELINE, pipeline_write},
        {RECORD_PROFILE, profile_write},
    };
    const struct recording *recording = recording_of(result);
    struct text text = {0};
    struct page page = {.text = &text, .is_coloured = coloured};
    for (size_t i = 0; recording && i < COUNT_OF(views); i++)
        if (parts & recording->request.parts & views[i].part)
            views[i].write(recording, &page);
    return text_take(&text);
}

struct simt_line simt_result_line(const struct simt_result *result, size_t index)
{
    const struct recording *recording = recording_of(result);
    if (!recording || !(recording->request.parts & RECORD_PROFILE) || index >= recording->lines.count)
        return (struct simt_line){0};
    const struct recorded_line *line = &recording->lines.items[index];
    return (struct simt_line){
        .file = recording->files.items[line->file].name,
        .text = line->text,
        .number = line->number,
        .warp_instructions = line->totals.executions,
        .divergent_branches = line->totals.splits,
        .global_sectors = line->totals.sectors + line->totals.atomic_sectors,
        .bank_conflicts = line->totals.conflicts,
        .stall_cycles = totals_stall_cycles(&line->totals),
    };
}

char *simt_result_export(const struct simt_result *result, enum simt_trace_format format)
{
    const struct recording *recording = recording_of(result);
    struct text text = {0};
    if (recording && format == SIMT_TRACE_JSON_LINES)
        json_lines_write(recording, &text);
    else if (recording && format == SIMT_TRACE_CHROME)
        chrome_trace_write(recording, &text);
    else if (recording && format == SIMT_TRACE_KANATA)
        kanata_write(recording, &text);
    return text_take(&text);
}
