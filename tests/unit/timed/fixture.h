/* Builds the timed form of a few statements, and checks what every form must keep to. */
#pragma once

#include "sim/load/timed/machine.h"
#include "tests/unit/unit_test.h"

struct fixture_options {
    const char *gpu;        /* by default h100 */
    const char *directives; /* such as .maxntid */
    bool as_written;
    struct timed_form_request request;
};

/* The statements follow a prologue that sets %t to the thread's number, %n to a parameter, and %a and %s to
 * the thread's place in a buffer and in the shared array `tile`; %b is the buffer. %p, %r, %rd, %f and %fd
 * registers are declared. The form is valid until the next call. */
const struct timed_form *form_with(const char *statements, struct fixture_options options);
const struct timed_form *form_of(const char *statements);
/* `format` repeated, with each `#` replaced by 0, 1, ...; valid until the next call. */
const char *repeated(const char *before, const char *format, unsigned count, const char *after);

unsigned count_in_region(const struct timed_form *form, const struct region *region,
                         enum machine_opcode opcode);
unsigned count_of(const struct timed_form *form, enum machine_opcode opcode);
/* The operation with this opcode that `skipped` others come before. */
const struct operation *find_operation(const struct timed_form *form, enum machine_opcode opcode,
                                       unsigned skipped);
/* The first region of a loop: its most unrolled copy. */
const struct region *loop_region(const struct timed_form *form);
