/* The launch that a comment at the head of a kernel file gives: `// simt-run OPTION...`. */
#pragma once

#include "tools/launch/settings.h"

/* Reads the next of them from `*text` on. Returns false at their end, and after a message. */
bool default_launch_next(const char **text, const char *path, struct settings *launch);
/* Completes `settings`, which were read from `command_line`, from the file's text. */
bool default_launch_apply(struct settings *settings, struct words command_line, const char *text);
