/* Finds reads of bytes that nothing has written. A global buffer remembers those across launches; shared and
 * local memory start unwritten with each block. */
#pragma once

#include "sim/check/incidents.h"

/* A zeroed one is ready for its first block. */
struct block_memory {
    uint32_t *shared_written; /* a bit for each byte */
    uint32_t *shared_left;    /* by placement: how many of its bytes are unwritten */
    /* By warp, then by byte of the frame and of each level of recursion: the lanes that have written it. */
    LIST(uint32_t) local_written[WARP_SIZE];
};

void block_memory_start(struct block_memory *memory, const struct launch *launch);
void block_memory_free(struct block_memory *memory);

void uninitialised_check_shared(struct block_memory *memory, const struct access_event *access,
                                struct incidents *incidents);
void uninitialised_check_local(struct block_memory *memory, const struct access_event *access,
                               struct incidents *incidents);
/* Changes the buffer's map, so it is for one SM at a time. */
void uninitialised_check_global(const struct access_event *access, struct incidents *incidents);
/* Surface stores have no events, so all that they could have written counts as written. */
void uninitialised_assume_textures_written(struct device_memory *memory);
