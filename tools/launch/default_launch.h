/* The launch that a comment at the head of a kernel file gives: `// simt-run OPTION...`. */
#pragma once

#include "tools/launch/settings.h"

/* Completes `settings`, which were read from `command_line`, from the file's text. */
bool default_launch_apply(struct settings *settings, struct words command_line, const char *text);
