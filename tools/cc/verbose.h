/* What -v and --version print. Build systems such as CMake read it, so it has the lines that they look for
 * in nvcc's. */
#pragma once

#include "tools/common/tool.h"

void verbose_print_version(void);
void verbose_print_toolkit(const char *folder);
void verbose_print_command(struct words command);
