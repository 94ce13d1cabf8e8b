/* What one of a launch's figures must be: --expect, and the same in a run file. */
#pragma once

#include "tools/launch/tolerance.h"

struct expectation {
    const char *text;
    const char *name; /* of the figure, in messages */
    size_t figure;
    char relation; /* '=', or the first character of <= and >= */
    uint64_t value;
    struct tolerance tolerance;
};

/* The keys of simt_figure, in order. */
struct words figure_keys(void);
/* Its index among `keys`. Fails with a message that starts with `option`. */
bool figure_find(struct words keys, const char *key, const char *option, size_t *figure);
/* As in "+81, +1.4%". */
const char *figure_change(uint64_t before, uint64_t after);

/* Reads KEY=VALUE [within AMOUNT], KEY<=VALUE or KEY>=VALUE, which followed the word `option`. Both functions
 * fail with a message. */
bool expectation_parse(struct expectation *expectation, const char *option, const char *text,
                       bool functional);
bool expectation_check(const struct expectation *expectation, uint64_t found);
bool expectation_is_met(const struct expectation *expectation, uint64_t found);
