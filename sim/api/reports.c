/* Reports of several launches, and the occupancy calculator. */
#include "sim/api/objects.h"
#include "sim/report/comparison.h"
#include "sim/report/occupancy_text.h"

struct simt_report *simt_report_create(void)
{
    return alloc_zeroed(1, sizeof(struct simt_report));
}

void simt_report_free(struct simt_report *report)
{
    if (report)
        report_free(&report->contents);
    free(report);
}

bool simt_report_wants_recording(const struct simt_report *report, const struct simt_kernel *kernel,
                                 const char *label)
{
    return report_wants_detail(&report->contents, kernel->name, label ? label : "");
}

void simt_report_add(struct simt_report *report, const struct simt_result *result, const char *label)
{
    report_add(&report->contents, &((const struct result_entry *)result)->record, label ? label : "",
               result->output);
}

char *simt_report_html(const struct simt_report *report)
{
    struct text text = {0};
    report_write_html(&report->contents, &text);
    return text_take(&text);
}

char *simt_report_comparison(const struct simt_report *report)
{
    struct text text = {0};
    comparison_write(&report->contents, &text);
    return text_take(&text);
}

char *simt_device_occupancy(const struct simt_device *device, uint32_t threads, uint32_t registers_per_thread,
                            uint32_t shared_bytes)
{
    struct text text = {0};
    occupancy_write(&device->engine->config,
                    (struct block_needs){threads, registers_per_thread, shared_bytes, 0}, &text);
    return text_take(&text);
}
