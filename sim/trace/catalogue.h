/* Copies what a recording needs of the program: its instructions, their source lines, and the files' text. */
#pragma once

#include "sim/load/program.h"
#include "sim/trace/recording.h"

/* `source` is what the module was made from. Other source files that the PTX names are read from disk. */
void catalogue_program(struct recording *recording, const struct program *program,
                       const struct source_file *source);
