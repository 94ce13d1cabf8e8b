/* A file of the source tree that the build puts into the library (tools/scripts/embed_files.py). */
#pragma once

#include <stddef.h>

struct embedded_file {
    const char *name; /* NULL ends a table */
    const char *text; /* followed by a zero byte */
    size_t length;
};
