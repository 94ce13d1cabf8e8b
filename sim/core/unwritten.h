/* Which bytes of some memory have never been written. A zeroed map says that all have been. */
#pragma once

#include "isa/util.h"

enum { BYTES_PER_MAP_WORD = 32 };

struct unwritten {
    uint64_t count;
    uint32_t *written; /* a bit for each byte; NULL if `count` is 0 */
};

/* The bits of an access that lies within one word of the map, as every aligned one does. */
static inline uint32_t byte_bits(uint64_t offset, uint32_t bytes)
{
    return UINT32_MAX >> (BYTES_PER_MAP_WORD - bytes) << offset % BYTES_PER_MAP_WORD;
}

/* Sets the bits of such an access, and returns how many were clear. */
static inline uint32_t mark_bytes(uint32_t *map, uint64_t offset, uint32_t bytes)
{
    uint32_t *word = &map[offset / BYTES_PER_MAP_WORD];
    uint32_t bits = byte_bits(offset, bytes), fresh = bits & ~*word;
    *word |= bits;
    return fresh == bits ? bytes : count_bits(fresh);
}

/* Likewise for any span. */
uint64_t mark_span(uint32_t *map, uint64_t offset, uint64_t bytes);

/* Starts with no byte written. */
void unwritten_init(struct unwritten *map, uint64_t bytes);
void unwritten_mark(struct unwritten *map, uint64_t offset, uint64_t bytes);
/* `bytes` is the size of the memory that both describe. */
void unwritten_copy(struct unwritten *to, const struct unwritten *from, uint64_t bytes);
/* Afterwards, all bytes count as written. */
void unwritten_free(struct unwritten *map);
