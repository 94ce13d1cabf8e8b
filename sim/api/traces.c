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
