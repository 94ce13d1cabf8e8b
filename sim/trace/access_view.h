/* What a recorded access means: its elements, its pattern in words, its transactions and its passes. */
#pragma once

#include "sim/trace/arrays.h"

/* A lane's offset in the array, in bytes. */
static inline int64_t access_offset(const struct recorded_access *access, unsigned lane)
{
    return access->first + access->deltas[lane];
}

/* "load", "store" or "atomic". */
const char *access_verb(const struct recorded_access *access);

enum lane_pattern {
    LANES_SINGLE,      /* one lane is active */
    LANES_BROADCAST,   /* one address */
    LANES_CONSECUTIVE, /* in order, without gaps, and aligned */
    LANES_SHIFTED,     /* the same, from an address that is not aligned */
    LANES_REVERSED,
    LANES_STRIDED,
    LANES_ROWS,     /* equal groups of lanes, each regular in itself, as from a block of several rows */
    LANES_PERMUTED, /* without gaps, in another order */
    LANES_SCATTERED,
};

struct access_pattern {
    enum lane_pattern kind;
    int64_t stride_bytes; /* from lane to lane, if that is regular */
    struct phrase words;  /* as in "stride 8" */
};

struct access_pattern access_pattern(const struct recorded_access *access, const struct gpu_config *config);

/* What moves for one line of global memory; on a GPU without caches, one transaction. */
struct line_transfer {
    int64_t offset;  /* of the 128-byte line in the array */
    uint32_t lanes;  /* that it serves */
    uint8_t sectors; /* a bit for each of its four that moves */
};

/* Returns how many there are. */
uint32_t access_transfers(const struct recorded_access *access, const struct gpu_config *config,
                          struct line_transfer transfers[WARP_SIZE]);

/* Of a shared access: the bank of a lane's first word, and the pass that serves each lane. */
uint32_t access_bank(const struct recorded_access *access, const struct gpu_config *config, unsigned lane);
struct bank_passes access_passes(const struct recorded_access *access, const struct gpu_config *config);
