/* Picks each op's handler, from one of the vector builds. */
#pragma once

#include "sim/load/program.h"

struct vector_build {
    const char *name;
    op_handler *(*arithmetic_handler)(const struct op *op);
    op_handler *(*memory_handler)(const struct op *op);
    frame_preparer *prepare_frame;
};

/* The builds that this host can run, best last; NULL past the end. */
const struct vector_build *vector_build_at(unsigned index);

/* Returns false after reporting an instruction that has no handler. */
bool bind_handlers(struct program *program, const struct vector_build *build, struct diag *diag);
