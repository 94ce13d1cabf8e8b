/* The debugger's state, as its parts share it. */
#pragma once

#include "sim/step/stepper.h"
#include "sim/trace/page.h"

/* One value in each lane. */
struct lane_values {
    enum ptx_type type;
    bool is_pointer;
    uint32_t known; /* lanes that have one */
    uint64_t bits[WARP_SIZE];
};

struct source_variable {
    const char *name;
    const struct routine *routine;
    uint32_t level; /* of recursion */
    struct lane_values values;
};

/* What the debugger remembers of the warp that holds one place on an SM. */
struct warp_notes {
    uint64_t block;
    uint32_t line, mask;         /* of the instruction that it executed last */
    const struct op *line_start; /* with which it came to that line */
    bool has_stopped_here;       /* so that a breakpoint lets it go on */
    const struct op *recent;     /* executed, but its results are not noted yet */
    uint32_t recent_mask, recent_level;
    uint32_t *written; /* by the program's registers: the lanes that have a value */
    LIST(struct source_variable) variables;
};

/* A `//@ value` annotation. */
struct assignment {
    uint32_t op;
    bool is_after; /* it is the op's result; otherwise it holds on arrival at the op */
    uint32_t reg;
    const char *name, *kind;
};

struct breakpoint {
    uint32_t number, line; /* in listing.lines */
    struct interval blocks, warps;
};

enum motion {
    PAUSED,
    CONTINUING,
    STEPPING_INSTRUCTIONS,
    STEPPING_LINES,
    STEPPING_OVER_CALLS,
    DETACHED,
    QUITTING
};

struct stepper {
    struct steering steering;
    struct stepper_options options;
    const struct program *program;
    struct recording *listing; /* only the instructions and lines */
    struct sm *const *sms;     /* NULL until the first epoch has ended */
    uint32_t sm_count;

    struct warp_notes *notes; /* by SM, then by warp of the SM */
    size_t note_count;
    uint32_t *first_register; /* by routine, and then the count of all */
    LIST(struct assignment) assignments;

    struct warp *focus; /* the warp that commands concern */
    uint64_t focus_block;
    enum motion motion;
    uint64_t steps_left, step_instructions; /* the second counts what the focus executed in this step */
    uint32_t step_activation;
    LIST(struct breakpoint) breakpoints;
    uint32_t breakpoints_made;
    char *last_command;
    bool shows_ptx; /* the last motion was by instructions */

    struct text reply;
    struct page page; /* writes the reply */
};

static inline const struct launch *session_launch(const struct stepper *stepper)
{
    return stepper->sms[0]->launch;
}

static inline uint32_t session_op_index(const struct stepper *stepper, const struct op *op)
{
    return (uint32_t)(op - stepper->program->ops.items);
}

/* Adds a line to the reply, and returns false. */
bool session_error(struct stepper *stepper, const char *format, ...) PRINTF_LIKE(2);

/* stepper.c */
void session_focus(struct stepper *stepper, struct warp *warp);
/* The first warp that has not ended in the first of these blocks that has one, or NULL. */
struct warp *session_first_warp(const struct stepper *stepper, struct interval blocks);
/* The path that runs next, or that waits at a barrier; NULL if the warp has ended. */
const struct path *session_path(const struct warp *warp);

/* commands.c: carries one command out. */
void session_command(struct stepper *stepper, const char *command);

/* variables.c */
void variables_prepare(struct stepper *stepper);
void variables_free(struct stepper *stepper);
/* Brings the notes up to date with what the warp has executed. */
struct warp_notes *variables_note(struct stepper *stepper, const struct warp *warp);
/* The focus's source variable, parameter, register or built-in of this name. */
bool variables_find(struct stepper *stepper, const char *name, struct lane_values *values);

/* arrays.c */
struct array_place {
    struct recorded_array shape;
    enum ptx_type type;
    const uint8_t *host; /* its first byte; in local memory, lane 0's */
    bool is_local;
};

bool arrays_find(struct stepper *stepper, const char *name, struct array_place *place);
/* The array that an address points into, and the offset in it. */
bool arrays_find_address(struct stepper *stepper, uint64_t address, struct array_place *place,
                         int64_t *offset);
/* The offset must be within the array. */
uint64_t arrays_read(const struct array_place *place, int64_t offset, unsigned lane);

/* print.c. `format` is 0 or one of "xduf". */
void print_expression(struct stepper *stepper, const char *expression, char format);
void print_locals(struct stepper *stepper);

/* show.c */
void show_position(struct stepper *stepper);
void show_paths(struct stepper *stepper);
void show_warps(struct stepper *stepper);
/* Around a line of the listing. */
void show_source(struct stepper *stepper, uint32_t line);
void show_ptx(struct stepper *stepper);
/* Its index in the listing; NOT_RECORDED at the end of a function. */
uint32_t session_line(const struct stepper *stepper, const struct warp *warp, const struct path *path);
