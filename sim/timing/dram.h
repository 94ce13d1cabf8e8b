/* A DRAM channel: a queue that moves bursts at the peak rate, and loses time when it opens a row or turns
 * from reading to writing. Its banks are refreshed in turn, which holds up their reads but not the queue. */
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

void dram_init(struct dram_channel *channel, const struct gpu_config *config);
/* The sectors that move if these are wanted. */
unsigned dram_bursts(const struct dram_channel *channel, unsigned sectors);
/* These return the tick at which the transfer starts. */
uint64_t dram_read(struct dram_channel *channel, uint64_t tick, uint64_t line, unsigned sectors);
uint64_t dram_write(struct dram_channel *channel, uint64_t tick, uint64_t line, unsigned sectors);
