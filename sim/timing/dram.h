/* A DRAM channel: a queue with one rate for reads and one for writes. Banks, rows and refresh are folded into
 * those rates. */
#pragma once

#include "sim/timing/cache.h"
#include "sim/timing/moment.h"

struct dram_channel {
    uint64_t free_tick;
    uint64_t read_ticks, write_ticks; /* for a sector */
    uint64_t sectors_read, sectors_written;
    unsigned burst_sectors;
};

static inline struct dram_channel dram_channel_make(const struct gpu_config *config)
{
    double bytes_per_cycle = 1000.0 * config->dram_gb_per_second / config->clock_mhz / config->memory_slices;
    double peak_ticks = SECTOR_BYTES * TICKS_PER_CYCLE / bytes_per_cycle;
    return (struct dram_channel){
        .read_ticks = (uint64_t)(peak_ticks * 100 / config->dram_read_percent),
        .write_ticks = (uint64_t)(peak_ticks * 100 / config->dram_write_percent),
        .burst_sectors = 1U << config->dram_burst_bytes,
    };
}

/* The sectors that move if these are wanted. */
static inline unsigned dram_bursts(const struct dram_channel *channel, unsigned sectors)
{
    if (channel->burst_sectors >= 2)
        sectors |= (sectors & 0x5) << 1 | (sectors & 0xA) >> 1;
    return channel->burst_sectors == SECTORS_PER_LINE && sectors ? 0xF : sectors;
}

/* These return the tick at which the transfer starts. */
static inline uint64_t dram_read(struct dram_channel *channel, uint64_t tick, unsigned sectors)
{
    unsigned count = count_sectors(dram_bursts(channel, sectors));
    channel->sectors_read += count;
    return book(&channel->free_tick, tick, count * channel->read_ticks);
}

static inline uint64_t dram_write(struct dram_channel *channel, uint64_t tick, unsigned sectors)
{
    channel->sectors_written += count_sectors(sectors);
    return book(&channel->free_tick, tick,
                count_sectors(dram_bursts(channel, sectors)) * channel->write_ticks);
}
