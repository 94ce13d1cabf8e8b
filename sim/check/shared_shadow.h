/* The shadow of one block's shared memory. Most reads fall between two barriers with no write near them, so
 * they are only listed, and reach the shadow if such a write comes before the next barrier. */
#pragma once

#include "sim/check/sweep.h"

struct listed_read {
    uint64_t chunks;
    struct stamp stamp;
    uint32_t mask, first;
    uint16_t pattern;
    uint8_t lane_bytes;
};

struct lane_pattern {
    int32_t deltas[WARP_SIZE];
};

/* A chunk is a 64th of the memory, and a set of them is a mask. */
struct shared_shadow {
    struct shadow *shadow;
    unsigned chunk_shift;
    uint32_t since; /* the barrier after which the following hold */
    uint64_t written_chunks, listed_chunks;
    LIST(struct listed_read) reads;
    LIST(struct lane_pattern) patterns;
};

void shared_shadow_init(struct shared_shadow *shared, uint32_t bytes);
void shared_shadow_free(struct shared_shadow *shared);
/* Runs the sweep, now or never. */
void shared_shadow_access(struct shared_shadow *shared, const struct sweep *sweep);
