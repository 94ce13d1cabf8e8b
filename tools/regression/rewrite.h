/* Replaces figures in the bytes of a run file, and keeps all else: comments, layout, line breaks and
 * encoding. */
#pragma once

#include "tools/common/tool.h"

struct edit {
    unsigned line;
    /* ASCII, to stand in place of the value after the line's first '='. The line is repeated for each. */
    struct words replacements;
    struct edit *next; /* on a later line */
};

struct bytes {
    const char *start;
    size_t length;
};

/* The new contents, in lasting memory. Their start is NULL if an edit's line does not have the value. */
struct bytes rewrite_figures(struct bytes file, const struct edit *edits);
