/* Evaluates what the user wants to print, for all lanes of the focus. */
#pragma once

#include "sim/step/session.h"

/* A value for each lane, or a stretch of an array. */
struct evaluation {
    bool is_stretch;
    struct lane_values values;
    struct array_place array;
    int64_t first_byte, end_byte;
};

/* Returns false after an error in the reply. */
bool expression_evaluate(struct stepper *stepper, const char *text, struct evaluation *result);
/* A value's bits as a whole number of its type. */
int64_t value_as_integer(uint64_t bits, enum ptx_type type);
