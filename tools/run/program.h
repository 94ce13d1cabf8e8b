/* simt-run on a whole CUDA program: simt-cc builds it, and it runs with the other options in SIMT_OPTIONS. */
#pragma once

#include "tools/launch/settings.h"

/* True for a .cu file that defines main, if nothing asks for a single launch. */
bool is_whole_program(const struct settings *settings, const char *text);
/* Returns the program's exit status. */
int program_run(const struct settings *settings, struct words command_line);
/* For a single launch. */
void warn_of_program_options(const struct settings *settings);
