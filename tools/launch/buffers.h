/* The named buffers and variables of a run. Failures print a message. */
#pragma once

#include "tools/launch/settings.h"

struct buffer {
    struct array array; /* its data is the device's storage */
    uint64_t address;
    bool is_variable;
    struct buffer *next;
};

struct buffers {
    struct simt_device *device;
    struct simt_image *image;
    const struct settings *settings;
    struct buffer *first;
    bool has_wrong_contents; /* one could not be filled, which is no kernel's fault */
    bool is_out_of_room;     /* one could not be allocated */
};

struct buffer_part {
    const struct array *array;
    uint64_t first, end;
};

/* Allocates and fills the buffer of an --arg or --buffer, or fills the variable of a --symbol. */
const struct buffer *buffers_add(struct buffers *buffers, const struct binding *binding);
/* `context` starts the message if there is none. */
const struct buffer *buffers_find(const struct buffers *buffers, const char *name, const char *context);
/* The same for NAME, NAME[INDEX] or NAME[FIRST:END]. */
bool buffers_find_part(const struct buffers *buffers, const char *text, const char *context,
                       struct buffer_part *part);
/* Of the contents of all. */
uint64_t buffers_fingerprint(const struct buffers *buffers);
/* Where to find the data file that a binding names. */
const char *binding_data_path(const struct binding *binding, const char *path);
/* Fills an array whose data is zeroed, as the binding's INIT says. */
bool buffers_fill(const struct buffers *buffers, const struct binding *binding, struct array *array,
                  const char *contents);
