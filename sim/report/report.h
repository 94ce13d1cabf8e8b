/* Launches, of one device or several, gathered to be shown together. It copies what it needs of each. */
#pragma once

#include "isa/text.h"
#include "sim/report/measures.h"

struct reported_launch {
    const char *kernel, *gpu, *label;
    struct measures measures;
    bool has_detail;
};

/* A zeroed report is empty. */
struct report {
    struct arena arena;
    LIST(struct reported_launch) launches;
    struct text data; /* a JSON object for each launch, with commas between them */
    uint64_t launches_left_out;
    const char *program; /* JSON: the timeline of a whole program, or NULL */
};

/* Only a kernel's first launch with each label shows its recording, and only while the report is small. */
bool report_wants_detail(const struct report *report, const char *kernel, const char *label);
/* `output` is what the kernel printed. */
void report_add(struct report *report, const struct launch_record *record, const char *label,
                const char *output);
void report_write_html(const struct report *report, struct text *html);
void report_free(struct report *report);
