/* The terminal's side of stepping: commands come from standard input. */
#pragma once

#include <stdio.h>

#include "tools/common/tool.h"

struct prompt {
    struct simt_stepping_options options; /* for the launch */
    FILE *stream;
    char *line;
    size_t capacity;
};

/* Replies go to `stream`. */
void prompt_open(struct prompt *prompt, FILE *stream, bool is_coloured);
void prompt_close(struct prompt *prompt);
