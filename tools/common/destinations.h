/* The files that a tool writes at its end, each from the same results. Failures print a message. */
#pragma once

#include "tools/common/files.h"

struct destination {
    file_writer *write;
    const char *path; /* NULL if it is not wanted */
};

/* Before the work: each can be written, and replaces neither another nor a kernel or one of the inputs. */
bool destinations_check(const struct destination *destinations, size_t count, struct words inputs);
/* The same for paths alone, which may be NULL. */
bool destinations_check_paths(struct words paths, struct words inputs);
bool destinations_write(const struct destination *destinations, size_t count, const void *results);
/* Standard output, unless one of them goes there. */
FILE *destinations_text_stream(const struct destination *destinations, size_t count);
