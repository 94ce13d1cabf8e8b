/* The launches and transfers of a whole program: as a table, as JSON, and in Chrome's trace format. */
#pragma once

#include "sim/core/json.h"
#include "sim/report/record.h"

struct activity {
    const char *kind; /* as in "kernel" and "to-device" */
    const char *name, *queue;
    uint32_t device;
    uint64_t start_ns, end_ns;
    const struct launch_record *launch; /* NULL for a transfer */
    uint64_t bytes;
};

struct program_timeline {
    const struct gpu_config *config;
    LIST(struct activity) activities; /* in the order of submission */
    LIST(struct remark) findings;     /* that belong to no single launch */
};

void timeline_write_table(const struct program_timeline *timeline, struct text *text);
/* The member "timeline" of the open object. */
void timeline_write_json(const struct program_timeline *timeline, struct json *json);
void timeline_write_chrome_trace(const struct program_timeline *timeline, struct text *text);
