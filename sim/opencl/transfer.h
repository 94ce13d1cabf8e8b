/* Every read, write, copy, fill and map is a transfer of a box of bytes between two places. */
#pragma once

#include "sim/opencl/objects.h"

enum { MAX_PATTERN_BYTES = 128 };

struct place {
    cl_mem memory; /* NULL for host memory */
    char *host;
    size_t offset;
    size_t pitches[2]; /* from row to row, and from slice to slice */
};

struct transfer {
    struct place from, to;
    size_t region[3]; /* bytes in a row, rows and slices; with no bytes, the command only takes its turn */
    size_t pattern_bytes; /* not 0: a fill, which has no `from` */
    char pattern[MAX_PATTERN_BYTES];
    bool is_pinned;
};

/* These check a side of a transfer, and describe it. `region` counts bytes in a row for a buffer or the host,
 * and texels for an image. Pitches of 0 leave no gaps. */
cl_int place_in_buffer(struct place *place, cl_command_queue queue, cl_mem buffer, const size_t *origin,
                       const size_t *region, size_t row_pitch, size_t slice_pitch);
cl_int place_on_host(struct place *place, const void *host, const size_t *origin, const size_t *region,
                     size_t row_pitch, size_t slice_pitch);
/* Also sets the transfer's region. */
cl_int place_in_image(struct place *place, struct transfer *transfer, cl_command_queue queue, cl_mem image,
                      const size_t *origin, const size_t *region);

/* Whether the memory's flags let the host read it, or write it. */
cl_int check_host_access(cl_mem memory, enum simt_access access);

cl_int enqueue_transfer(cl_command_queue queue, cl_command_type type, cl_bool blocking,
                        const struct transfer *transfer, SIMT_CL_EVENTS);
