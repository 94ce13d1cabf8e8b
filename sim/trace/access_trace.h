/* What the coalescing and the bank trace share: which requests to draw, line by line, and which to fold. */
#pragma once

#include "sim/trace/access_view.h"
#include "sim/trace/line_table.h"

struct access_trace {
    const char *subject;    /* as in "shared-memory requests" */
    const char *rule, *key; /* how this GPU serves them, and how to read the drawings */
    bool is_shared;         /* otherwise global and constant memory */
    totals_measure *weigh;  /* of many lines, only the heaviest are drawn */
    /* As in "4 sectors". */
    struct phrase (*cost)(const struct recorded_access *access, const struct gpu_config *config);
    void (*draw)(struct page *page, const struct recording *recording, const struct recorded_access *access);
    void (*write_totals)(struct page *page, const struct recording *recording);
};

void access_trace_write(const struct access_trace *trace, const struct recording *recording,
                        struct page *page);
