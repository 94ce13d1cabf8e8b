/* An SM's global stores and atomics of one epoch. Memory stays unchanged until the commit, but the SM sees
 * its own stores. */
#pragma once

#include "sim/core/config.h"
#include "sim/core/memory.h"

/* Lines of different partitions can be committed in parallel. So many neighbouring lines share one. */
enum { COMMIT_PARTITIONS = 32, LINES_TOGETHER = 32 };

/* A bit for each byte of a line. */
typedef unsigned __int128 byte_mask;

struct logged_atomic {
    struct warp *warp;
    const struct op *op;
    uint32_t element, level;
    uint8_t offsets[WARP_SIZE]; /* in each lane's line */
    uint64_t operands[WARP_SIZE], swap_values[WARP_SIZE];
};

/* Stores to one line, or the lanes of one atomic that touch it. Links count from 1, and 0 ends a chain. */
struct log_entry {
    byte_mask touched;
    uint8_t *line;
    uint64_t cycle;
    uint32_t older; /* of the same line */
    uint32_t next_in_partition;
    uint32_t atomic_lanes; /* 0 for stores */
    uint32_t payload;      /* index in `lines` or `atomics` */
};

struct line_data {
    uint8_t bytes[LINE_BYTES];
};

struct store_log {
    struct arena *arena; /* holds its lists */
    uint64_t filter;     /* a bit for each allocation that has entries */
    uint64_t last_cycle;
    const struct allocation *last_allocation;
    LIST(struct log_entry) entries;
    LIST(struct line_data) lines;
    LIST(struct logged_atomic) atomics;
    uint32_t *newest; /* a hash table of the latest entry of each line */
    uint32_t table_size;
    struct log_chain {
        uint32_t first, last;
    } partitions[COMMIT_PARTITIONS];
};

static inline uint64_t store_log_filter_bit(const struct allocation *allocation)
{
    return UINT64_C(1) << (allocation->physical * 0x9E3779B97F4A7C15U >> 58);
}

static inline byte_mask bytes_at(uint32_t offset, uint32_t count)
{
    return ~(byte_mask)0 >> (LINE_BYTES - count) << offset;
}

/* The entry that takes stores to the line that holds byte `offset` of the allocation, until the log next
 * grows. */
struct log_entry *store_log_open(struct store_log *log, const struct allocation *allocation, uint64_t offset,
                                 uint64_t cycle);
/* Adds an entry for the lanes of the last of log.atomics that touch that line. */
void store_log_add_atomic(struct store_log *log, const struct allocation *allocation, uint64_t offset,
                          uint64_t cycle, uint32_t lanes);

ALWAYS_INLINE void store_log_write(struct store_log *log, struct log_entry *entry, uint32_t offset_in_line,
                                   const void *data, uint32_t count)
{
    memcpy(log->lines.items[entry->payload].bytes + offset_in_line, data, count);
    entry->touched |= bytes_at(offset_in_line, count);
}

/* Whether the line that holds this host byte has entries. */
bool store_log_has_line(const struct store_log *log, const uint8_t *host);
/* Reads bytes of one line as the SM sees them. Returns false if an atomic on them is pending; it is left out.
 */
bool store_log_read(const struct store_log *log, const uint8_t *host, uint32_t count, uint8_t *data);
/* Likewise for the whole line that holds this byte. After false, `data` is of no use. */
bool store_log_read_line(const struct store_log *log, const uint8_t *host, uint8_t data[LINE_BYTES]);
/* Writes the bytes of an entry of stores to its line, or to a copy of it. */
void store_log_apply(const struct store_log *log, const struct log_entry *entry, uint8_t line[LINE_BYTES]);

void store_log_clear(struct store_log *log);
