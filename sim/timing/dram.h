/* A DRAM channel: a queue that moves bursts at the peak rate, and loses time when it opens a row or turns
 * from reading to writing. Its banks are refreshed at different times, which holds up their reads but not the
 * queue. */
#pragma once

#include "sim/timing/moment.h"

enum { DRAM_BANKS = 64 };

struct dram_channel {
    const struct gpu_config *config;
    uint64_t free_tick, sector_ticks;
    uint64_t sectors_read, sectors_written;
    bool is_reading;
    uint32_t open_rows[DRAM_BANKS]; /* plus one */
};

/* A row holds two runs of neighbouring lines. Four runs that follow one another go to rows A, B, A and B. */
static inline uint64_t dram_row(const struct gpu_config *config, uint64_t line)
{
    uint64_t run = line >> lowest_bit(config->slice_interleave_lines);
    return run / 4 * 2 + run % 2;
}

static inline uint64_t dram_column(const struct gpu_config *config, uint64_t line)
{
    uint32_t lines = config->slice_interleave_lines;
    return (line / 2 & lines) + (line & (lines - 1));
}

void dram_init(struct dram_channel *channel, const struct gpu_config *config);
/* The sectors that move if these are wanted. */
unsigned dram_bursts(const struct dram_channel *channel, unsigned sectors);
/* These return the tick at which the transfer starts. */
uint64_t dram_read(struct dram_channel *channel, uint64_t tick, uint64_t line, unsigned sectors);
uint64_t dram_write(struct dram_channel *channel, uint64_t tick, uint64_t line, unsigned sectors);
