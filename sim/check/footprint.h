/* An observer of which bytes of global memory a launch reads and writes, for races between launches. */
#pragma once

#include "sim/exec/events.h"

struct byte_span {
    uint64_t address, bytes;
};

/* By address; no two touch. */
struct byte_spans {
    LIST(struct byte_span) list;
};

/* Start with it zeroed. It is complete when the launch ends. An atomic counts as a write. */
struct footprint_spans {
    struct byte_spans reads, writes;
};

struct observer footprint_observer(struct footprint_spans *footprint);
void footprint_spans_free(struct footprint_spans *footprint);
