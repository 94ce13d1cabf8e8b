/* What is remembered of a launch, to explain later why its figures have moved. */
#pragma once

#include "tools/launch/buffers.h"

enum input { INPUT_SOURCE, INPUT_PTX, INPUT_OPTIONS, INPUT_DATA, INPUT_COUNT };
enum line_figure {
    LINE_INSTRUCTIONS,
    LINE_STALLS,
    LINE_SECTORS,
    LINE_CONFLICTS,
    LINE_DIVERGENCE,
    LINE_FIGURE_COUNT
};

/* In place of a figure that an earlier version did not count. */
#define FIGURE_UNKNOWN UINT64_MAX

struct line_record {
    uint32_t number;
    uint16_t text_mark; /* a fingerprint, which finds the line again after an edit */
    uint64_t figures[LINE_FIGURE_COUNT];
    const char *file, *text; /* NULL if it comes from a baseline */
};

struct record {
    const char *key; /* tells it from the other launches of its run file */
    const char *version;
    const char *settings;         /* KEY=VALUE, with spaces between */
    uint32_t inputs[INPUT_COUNT]; /* fingerprints */
    uint64_t *figures;            /* by simt_figure's index */
    struct line_record *lines;    /* that did any work */
    size_t line_count;
    struct record *next;
};

/* Launches are numbered from 1. */
const char *record_key(const char *case_name, const char *gpu, size_t launch_number);
/* Before the launch, which had these words as its options. */
struct record *record_begin(const struct buffers *buffers, const struct simt_module *module,
                            const char *source_text, struct words words);
void record_add_result(struct record *record, const struct simt_result *result);
/* NULL if there is none. */
const struct record *records_find(const struct record *records, const char *key);
