/* Books transfers on a channel. */
#include "sim/timing/dram.h"

#include "sim/timing/cache.h"

void dram_init(struct dram_channel *channel, const struct gpu_config *config)
{
    double bytes_per_cycle = 1000.0 * config->dram_gb_per_second / config->clock_mhz / config->memory_slices;
    *channel = (struct dram_channel){
        .config = config, .sector_ticks = (uint64_t)(SECTOR_BYTES * TICKS_PER_CYCLE / bytes_per_cycle)};
}

unsigned dram_bursts(const struct dram_channel *channel, unsigned sectors)
{
    unsigned burst_sectors = 1U << channel->config->dram_burst_bytes;
    if (burst_sectors >= 2)
        sectors = sector_pairs(sectors);
    return burst_sectors == SECTORS_PER_LINE && sectors ? ALL_SECTORS : sectors;
}

static uint32_t bank_of(uint32_t row)
{
    return (uint32_t)((uint64_t)(row * 0x9E3779B1U) * DRAM_BANKS >> 32);
}

static uint64_t transfer_ticks(struct dram_channel *channel, uint32_t row, unsigned sectors)
{
    uint32_t *open = &channel->open_rows[bank_of(row)];
    uint64_t opening = *open == row + 1 ? 0 : channel->config->dram_row_cycles;
    *open = row + 1;
    return opening + count_sectors(dram_bursts(channel, sectors)) * channel->sector_ticks;
}

static uint64_t refresh_wait_cycles(const struct gpu_config *config, uint32_t bank, uint64_t cycle)
{
    uint64_t period = config->dram_refresh_period, phase = (cycle + (split_mix(bank) >> 32)) % period;
    return config->dram_refresh_cycles - MIN(phase, config->dram_refresh_cycles);
}

uint64_t dram_read(struct dram_channel *channel, uint64_t tick, uint64_t line, unsigned sectors)
{
    uint32_t row = (uint32_t)dram_row(channel->config, line);
    channel->sectors_read += count_sectors(dram_bursts(channel, sectors));
    channel->is_reading = true;
    uint64_t start = book(&channel->free_tick, tick, transfer_ticks(channel, row, sectors));
    return start +
           refresh_wait_cycles(channel->config, bank_of(row), start / TICKS_PER_CYCLE) * TICKS_PER_CYCLE;
}

uint64_t dram_write(struct dram_channel *channel, uint64_t tick, uint64_t line, unsigned sectors)
{
    uint64_t turning = channel->is_reading ? channel->config->dram_turnaround_cycles : 0;
    channel->sectors_written += count_sectors(sectors);
    channel->is_reading = false;
    return book(&channel->free_tick, tick,
                turning + transfer_ticks(channel, (uint32_t)dram_row(channel->config, line), sectors));
}
