/* The readers and writers behind data_file.h, and what they share. */
#pragma once

#include "tools/common/files.h"
#include "tools/data/data_file.h"

/* A file on its way into an array. */
struct reading {
    struct array *array;
    const char *path;
    enum decimal_mark decimal;
    const char *bytes; /* followed by a zero byte */
    size_t length;
    uint64_t vanished;         /* values that rounded to zero */
    uint64_t changed_integers; /* that a floating type could not hold exactly */
};

/* Stores a value, or returns why it cannot: the end of a sentence that starts with the value. Nobody expects
 * what the file has as an integer to be rounded, so that is counted. */
const char *reading_store(struct reading *reading, uint64_t index, struct number number, bool is_integer);
/* The same for a binary element, with a message. */
bool reading_convert(struct reading *reading, uint64_t index, const struct element_type *type,
                     const void *element);
/* Fails unless an array of this shape and count can fill the buffer. */
bool reading_check_shape(const struct reading *reading, const struct shape *shape, uint64_t count);

/* A writer's context is the array. */
bool npy_read(struct reading *reading);
file_writer npy_write;

bool table_read(struct reading *reading);
file_writer table_write, table_write_with_tabs;

bool netpbm_read(struct reading *reading);
/* Whether the array's shape is an image's, with 1 or 3 channels, and whether its values are pixels. */
bool netpbm_check_shape(const struct array *array, const char *path);
bool netpbm_check_values(const struct array *array, const char *path);
file_writer netpbm_write;
