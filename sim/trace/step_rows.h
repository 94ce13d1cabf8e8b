/* A warp's steps as the rows of its trace: one for each source line that it runs, with repeats folded. */
#pragma once

#include "sim/trace/recording.h"

enum row_kind {
    ROW_STEP,
    ROW_REPEAT,  /* the `period` rows before come `count` more times */
    ROW_UNIFORM, /* stands for `count` instructions with one mask */
    ROW_OMITTED, /* stands for `count` instructions in the middle of a long trace */
};

struct step_row {
    enum row_kind kind;
    const struct recorded_step *step;
    uint32_t line; /* in recording.lines; NOT_RECORDED at the end of a function */
    uint32_t live; /* lanes that have not exited */
    uint32_t period;
    uint64_t count; /* of a run: its instructions on this line */
    uint32_t trips; /* likewise: the most times that it executed one of them */
    bool has_select;
};

struct step_rows {
    struct step_row *items;
    uint32_t count, capacity;
};

/* Applies the request's lines. Release the rows with LIST_FREE. */
struct step_rows step_rows_make(const struct recording *recording, const struct recorded_warp *warp);
