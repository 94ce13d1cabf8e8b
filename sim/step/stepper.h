/* A debugger for one launch (docs/stepping.md). The launch must be functional, and its program loaded as
 * written and with its registers kept. */
#pragma once

#include "sim/exec/steering.h"

struct stepper_options {
    const struct source_file *source; /* what the module was made from */
    bool is_coloured;
    void *context;
    void (*show)(void *context, const char *text);
    /* NULL lets the launch run to its end. */
    const char *(*next_command)(void *context);
};

/* It keeps `program` and the options' source. */
struct stepper *stepper_create(const struct program *program, const struct stepper_options *options);
const struct steering *stepper_steering(const struct stepper *stepper);
void stepper_free(struct stepper *stepper);
