#include "tools/regression/record.h"

#include <string.h>

#include "tools/common/escape.h"
#include "tools/common/fingerprint.h"
#include "tools/launch/expectation.h"

const char *record_key(const char *case_name, const char *gpu, size_t launch_number)
{
    return escape_line(
        lasting_format("%zu on %s%s%s", launch_number, gpu, *case_name ? " of " : "", case_name));
}

const struct record *records_find(const struct record *records, const char *key)
{
    while (records && strcmp(records->key, key) != 0)
        records = records->next;
    return records;
}

static const char *settings_text(struct simt_device *device)
{
    struct words pairs = {0};
    const struct simt_setting *setting;
    for (size_t i = 0; (setting = simt_device_setting(device, i)); i++)
        words_add(&pairs, lasting_format("%s=%s", setting->key, setting->value));
    return words_join(pairs, " ");
}

/* Paths and line numbers change with the working folder and with comments. Strings have paths too, from
 * assert and __FILE__. */
static bool is_incidental(const char *line)
{
    static const char *const starts[] = {".file", ".loc ", ".loc\t", "//", ".global .align 1 .b8 $str"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (after_prefix(line, starts[i]))
            return true;
    return false;
}

static uint64_t ptx_fingerprint(const char *ptx)
{
    uint64_t fingerprint = 0;
    while (*(ptx += strspn(ptx, " \t\n"))) {
        size_t length = strcspn(ptx, "\n");
        if (!is_incidental(ptx))
            fingerprint = fingerprint_bytes(fingerprint, ptx, length);
        ptx += length;
    }
    return fingerprint;
}

struct record *record_begin(const struct buffers *buffers, const struct simt_module *module,
                            const char *source_text, struct words words)
{
    struct record *record = lasting_alloc(1, sizeof *record);
    record->version = simt_version();
    record->settings = settings_text(buffers->device);
    record->inputs[INPUT_SOURCE] = (uint32_t)fingerprint_text(0, source_text);
    record->inputs[INPUT_PTX] = (uint32_t)ptx_fingerprint(simt_module_ptx(module));
    record->inputs[INPUT_OPTIONS] = (uint32_t)fingerprint_words(0, words);
    record->inputs[INPUT_DATA] = (uint32_t)buffers_fingerprint(buffers);
    return record;
}

void record_add_result(struct record *record, const struct simt_result *result)
{
    size_t figure_count = figure_keys().count, line_count = 0;
    record->figures = lasting_alloc(figure_count, sizeof *record->figures);
    for (size_t i = 0; i < figure_count; i++)
        record->figures[i] = simt_result_figure(result, i);
    while (simt_result_line(result, line_count).file)
        line_count++;
    record->lines = lasting_alloc(line_count, sizeof *record->lines);
    for (size_t i = 0; i < line_count; i++) {
        struct simt_line line = simt_result_line(result, i);
        if (!line.warp_instructions && !line.stall_cycles)
            continue;
        record->lines[record->line_count++] = (struct line_record){
            .number = line.number,
            .text_mark = (uint16_t)fingerprint_text(0, line.text),
            .figures = {[LINE_INSTRUCTIONS] = line.warp_instructions,
                        [LINE_STALLS] = line.stall_cycles,
                        [LINE_SECTORS] = line.global_sectors,
                        [LINE_CONFLICTS] = line.bank_conflicts,
                        [LINE_DIVERGENCE] = line.divergent_branches},
            .file = lasting_format("%s", line.file),
            .text = lasting_format("%s", line.text),
        };
    }
}
