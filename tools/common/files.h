/* Reading files, and writing them whole or not at all. Failures print a message. */
#pragma once

#include <stdio.h>

#include "tools/common/tool.h"

/* Ignores case. `extension` includes the dot. */
bool has_extension(const char *path, const char *extension);

/* The caller frees the contents, which are followed by a zero byte. NULL on failure, or beyond `limit`. */
char *read_file(const char *path, size_t limit, size_t *length);
/* The same for text in any encoding, which comes back as UTF-8. */
char *read_text_file(const char *path, size_t limit);

typedef void file_writer(FILE *stream, const void *context);

/* Whether write_file is likely to succeed, to be asked before long work. */
bool check_writable(const char *path);
/* The path "-" is standard output. */
bool write_file(const char *path, file_writer *write, const void *context);
bool write_text_file(const char *path, const char *text);
