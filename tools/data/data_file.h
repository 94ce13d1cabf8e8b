/* Arrays in files. The extension decides the format. Failures print a message. */
#pragma once

#include "tools/data/array.h"

enum decimal_mark { DECIMAL_UNKNOWN, DECIMAL_POINT, DECIMAL_COMMA };

/* Fills the array from a file with just as many values. An image gives its shape to a flat array. */
bool data_file_read(struct array *array, const char *path, enum decimal_mark decimal);
/* Whether the file's format can hold the array, whatever its values will be. */
bool data_file_check(const struct array *array, const char *path);
bool data_file_write(const struct array *array, const char *path);
