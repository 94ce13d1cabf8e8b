/* Typed elements in a row, with the shape that the user gave them. */
#pragma once

#include <stdio.h>

#include "tools/data/element.h"

enum { MAX_RANK = 8 };

/* The last size varies fastest, as in C. */
struct shape {
    unsigned rank;
    uint64_t sizes[MAX_RANK];
};

struct array {
    const char *name;
    const struct element_type *type;
    uint64_t count;
    struct shape shape;
    char *data;
};

static inline uint64_t array_bytes(const struct array *array)
{
    return array->count * array->type->bytes;
}

static inline void *array_element(const struct array *array, uint64_t index)
{
    return array->data + index * array->type->bytes;
}

/* Reads TYPE:COUNT[:INIT], where COUNT may be a shape such as 480x640. `*contents` is INIT, or "". Fails
 * with a message that starts with `context`. */
bool array_parse(struct array *array, const char *text, const char **contents, const char *context);
/* The elements of a row: all but the first dimension. */
uint64_t array_row_length(const struct array *array);
const char *shape_text(const struct shape *shape, const char *separator);
/* Elements `first` to `end` - 1, in columns. */
void array_print(const struct array *array, uint64_t first, uint64_t end, FILE *stream);
