#include "tools/common/tracing.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/common/files.h"

/* In the order of their SIMT_RECORD bits. */
static const char *const trace_names[] = {"divergence", "coalescing", "banks", "pipeline"};

static const struct file_format {
    const char *ending;
    enum simt_trace_format format;
} file_formats[] = {
    {".jsonl", SIMT_TRACE_JSON_LINES}, {".json", SIMT_TRACE_CHROME}, {".kanata", SIMT_TRACE_KANATA}};

bool option_traces(void *field, const struct option *option, const char *value)
{
    struct words names = words_split(value, ',');
    for (size_t i = 0; i < names.count; i++) {
        size_t kind = 0;
        while (kind < COUNT_OF(trace_names) && strcmp(names.items[i], trace_names[kind]) != 0)
            kind++;
        if (kind == COUNT_OF(trace_names))
            return fail("%s takes divergence, coalescing, banks or pipeline, not '%s'%s", option->name,
                        names.items[i], suggestion(names.items[i], trace_names, COUNT_OF(trace_names)));
        *(unsigned *)field |= 1U << kind;
    }
    return true;
}

bool option_range(void *field, const struct option *option, const char *value)
{
    struct words ends = words_split(value, '-');
    const char *last_text = ends.items[ends.count - 1];
    uint64_t first = 0, last = UINT64_MAX - 1;
    if (ends.count > 2 || !parse_count(ends.items[0], &first) ||
        (*last_text && !parse_count(last_text, &last)) || last < first || last == UINT64_MAX)
        return fail("%s takes a number, or a range such as 4-7 or 4-, not '%s'", option->name, value);
    *(struct simt_range *)field = (struct simt_range){first, last + 1};
    return true;
}

bool option_colour(void *field, const struct option *option, const char *value)
{
    static const char *const names[] = {
        [COLOUR_AUTO] = "auto", [COLOUR_ALWAYS] = "always", [COLOUR_NEVER] = "never"};
    for (enum colour_choice choice = 0; choice < COUNT_OF(names); choice++) {
        if (strcmp(value, names[choice]) == 0) {
            *(enum colour_choice *)field = choice;
            return true;
        }
    }
    return fail("%s takes auto, always or never, not '%s'", option->name, value);
}

static const struct file_format *format_of(const char *path)
{
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(file_formats); i++)
        if (strcmp(ending, file_formats[i].ending) == 0)
            return &file_formats[i];
    return NULL;
}

bool tracing_check(const struct tracing *tracing, bool functional, bool has_report)
{
    bool has_filter = tracing->blocks.end || tracing->warps.end || tracing->lines.end ||
                      tracing->cycles.end || tracing->unabridged;
    if (has_filter && !tracing->traces && !tracing->profile && !tracing->files.count && !has_report)
        return fail("there is no trace to filter; add --trace divergence, coalescing, banks or pipeline");
    if (functional && tracing->traces & SIMT_RECORD_PIPELINE)
        return fail("the pipeline trace needs timing; leave out --functional");
    for (size_t i = 0; i < tracing->files.count; i++) {
        const char *path = tracing->files.items[i];
        const struct file_format *format = format_of(path);
        if (!format)
            return fail("--trace-file %s: the name must end in .jsonl (JSON Lines), .json (Chrome's format) "
                        "or .kanata",
                        path);
        if (functional && format->format != SIMT_TRACE_JSON_LINES)
            return fail("--trace-file %s: this format needs timing; leave out --functional", path);
    }
    return true;
}

struct simt_recording_options tracing_recording(const struct tracing *tracing)
{
    unsigned parts = tracing->traces | (tracing->profile ? SIMT_RECORD_PROFILE : 0);
    for (size_t i = 0; i < tracing->files.count; i++) {
        if (format_of(tracing->files.items[i])->format != SIMT_TRACE_JSON_LINES)
            parts |= SIMT_RECORD_PIPELINE;
        else
            parts |= tracing->traces ? 0 : SIMT_RECORD_EVERYTHING;
    }
    return (struct simt_recording_options){sizeof(struct simt_recording_options),
                                           parts,
                                           tracing->blocks,
                                           tracing->warps,
                                           tracing->lines,
                                           tracing->cycles,
                                           tracing->unabridged};
}

bool tracing_write_files(const struct tracing *tracing, const struct simt_result *result)
{
    bool written = true;
    for (size_t i = 0; i < tracing->files.count; i++) {
        char *text = simt_result_export(result, format_of(tracing->files.items[i])->format);
        written &= write_text_file(tracing->files.items[i], text);
        free(text);
    }
    return written;
}

bool tracing_is_coloured(const struct tracing *tracing, FILE *stream)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if (tracing->colour != COLOUR_AUTO)
        return tracing->colour == COLOUR_ALWAYS;
    return isatty(fileno(stream)) && !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool tracing_print(const struct tracing *tracing, const struct simt_result *result, FILE *stream,
                   bool follows_text)
{
    unsigned parts = tracing->traces | (tracing->profile ? SIMT_RECORD_PROFILE : 0);
    if (!parts)
        return false;
    char *text = simt_result_trace(result, parts, tracing_is_coloured(tracing, stream));
    fprintf(stream, "%s%s", follows_text ? "\n" : "", text);
    free(text);
    return true;
}
