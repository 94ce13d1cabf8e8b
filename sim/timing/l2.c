/* Answers requests. Every resource on a request's way is booked as of the moment when the request leaves its
 * SM, so that bookings stay in order; the longest wait and the fixed latencies make up its time. L2 writes
 * back, and reads a sector that was written in part only when somebody needs the rest. */
#include "sim/timing/l2.h"

void l2_init(struct l2 *l2, const struct gpu_config *config)
{
    *l2 = (struct l2){.config = config, .slices = alloc_aligned(config->memory_slices * sizeof *l2->slices)};
}

void l2_destroy(struct l2 *l2)
{
    tag_store_free(&l2->tags);
    free(l2->slices);
}

void l2_begin_launch(struct l2 *l2, bool keep_lines)
{
    const struct gpu_config *config = l2->config;
    uint64_t bytes = (uint64_t)config->l2_kb * 1024;
    if (!keep_lines || !l2->tags.lines) {
        tag_store_reset(&l2->tags, bytes / LINE_BYTES);
        l2->origin = 0;
    }
    struct cache_line *lines = l2->tags.lines;
    for (uint32_t i = 0; i < config->memory_slices; i++)
        l2->slices[i] = (struct l2_slice){
            .cache = cache_make(&lines, bytes / config->memory_slices, config->l2_ways, config),
            .dram = dram_channel_make(config),
        };
}

void l2_end_launch(struct l2 *l2, uint64_t cycles, uint64_t counters[COUNTER_COUNT])
{
    l2->origin += cycles;
    for (const struct l2_slice *slice = l2->slices; slice < l2->slices + l2->config->memory_slices; slice++) {
        counters[COUNTER_L2_HITS] += slice->hit_sectors;
        counters[COUNTER_L2_MISSES] += slice->miss_sectors;
        counters[COUNTER_DRAM_BYTES_READ] += slice->dram.sectors_read * SECTOR_BYTES;
        counters[COUNTER_DRAM_BYTES_WRITTEN] += slice->dram.sectors_written * SECTOR_BYTES;
    }
}

static uint64_t cycle_of(uint64_t tick)
{
    return tick / TICKS_PER_CYCLE;
}

/* Finds room for the request's line. `*start` is put off if that takes a write to a busy channel. */
static struct cache_line *touch(struct l2_slice *slice, const struct request *request, uint64_t tick,
                                uint64_t *start)
{
    struct cache_line evicted, *line = cache_touch(&slice->cache, request->line, request->group, &evicted);
    if (evicted.dirty) {
        dram_read(&slice->dram, tick, evicted.dirty & ~evicted.valid);
        *start = later(*start, dram_write(&slice->dram, tick, evicted.dirty));
    }
    return line;
}

static uint64_t book_slice(const struct gpu_config *config, struct l2_slice *slice, uint64_t tick,
                           unsigned sectors, unsigned partial_sectors)
{
    uint64_t ticks = (uint64_t)count_sectors(sectors & ~partial_sectors) * config->l2_sector_cycles +
                     (uint64_t)count_sectors(partial_sectors) * config->l2_partial_write_cycles;
    return book(&slice->free_tick, tick, later(config->l2_request_cycles, ticks));
}

static uint64_t book_bridge(const struct gpu_config *config, struct l2_slice *home, uint64_t tick,
                            unsigned sectors)
{
    return book(&home->bridge_free_tick, tick, (uint64_t)count_sectors(sectors) * config->l2_bridge_cycles);
}

/* Returns the line, with these sectors valid, and in `*done` the cycle at which a near SM has them. */
static struct cache_line *read_at_home(const struct gpu_config *config, struct l2_slice *home,
                                       const struct request *request, unsigned sectors, uint64_t tick,
                                       uint64_t start, uint64_t *done)
{
    struct cache_line *line = touch(home, request, tick, &start);
    unsigned missing = sectors & ~line->valid;
    home->hit_sectors += count_sectors(sectors & ~missing);
    if (missing) {
        home->miss_sectors += count_sectors(missing);
        start = later(start, dram_read(&home->dram, tick, missing));
        line->valid |= dram_bursts(&home->dram, missing);
        line->arrival = later(line->arrival, cycle_of(start) + config->dram_latency);
    }
    *done = later(cycle_of(start) + config->l2_latency, line->arrival);
    return line;
}

static uint64_t load(const struct gpu_config *config, struct l2_slice *near, struct l2_slice *home,
                     const struct request *request, uint64_t tick)
{
    uint64_t done, start = book_slice(config, near, tick, request->sectors, 0);
    if (near == home) {
        read_at_home(config, home, request, request->sectors, tick, start, &done);
        return done;
    }
    struct cache_line *copy = touch(near, request, tick, &start);
    unsigned missing = request->sectors & ~copy->valid;
    near->hit_sectors += count_sectors(request->sectors & ~missing);
    if (missing) {
        start = later(start, book_bridge(config, home, tick, missing));
        start = later(start, book_slice(config, home, tick, missing, 0));
        read_at_home(config, home, request, missing, tick, start, &done);
        copy->valid |= missing;
        copy->arrival = later(copy->arrival, done + config->l2_far_cycles);
    }
    return later(cycle_of(start) + config->l2_latency, copy->arrival);
}

static uint64_t store(const struct gpu_config *config, struct l2_slice *near, struct l2_slice *home,
                      const struct request *request, uint64_t tick)
{
    unsigned partial = request->sectors & ~request->whole_sectors;
    uint64_t start = book_slice(config, home, tick, request->sectors, partial);
    if (near != home) {
        start = later(start, book_slice(config, near, tick, request->sectors, partial));
        start = later(start, book_bridge(config, home, tick, request->sectors));
        touch(near, request, tick, &start)->valid |= request->whole_sectors;
    }
    struct cache_line *line = touch(home, request, tick, &start);
    line->valid |= request->whole_sectors;
    line->dirty |= request->sectors;
    return cycle_of(start) + config->l2_latency;
}

static uint64_t book_atomic_unit(const struct gpu_config *config, struct l2_slice *home,
                                 const struct request *request, uint64_t tick)
{
    uint64_t ticks = (uint64_t)count_sectors(request->sectors) * config->atomic_sector_cycles +
                     (uint64_t)(request->same_address - 1) * config->atomic_repeat_cycles;
    return book(&home->atomic_free_tick, tick, ticks) + ticks;
}

static uint64_t atomic(const struct gpu_config *config, struct l2_slice *near, struct l2_slice *home,
                       const struct request *request, uint64_t tick)
{
    uint64_t done, start = later(book_slice(config, home, tick, request->sectors, 0),
                                 book_atomic_unit(config, home, request, tick));
    read_at_home(config, home, request, request->sectors, tick, start, &done)->dirty |= request->sectors;
    return near == home ? done : done + config->l2_far_cycles;
}

static uint64_t without_cache(const struct gpu_config *config, struct l2_slice *home,
                              const struct request *request, uint64_t tick)
{
    uint64_t start = request->kind == REQUEST_ATOMIC ? book_atomic_unit(config, home, request, tick) : tick;
    if (request->kind != REQUEST_STORE)
        start = later(start, dram_read(&home->dram, tick, request->sectors));
    if (request->kind != REQUEST_LOAD)
        start = later(start, dram_write(&home->dram, tick, request->sectors));
    return cycle_of(start) + config->dram_latency;
}

void l2_answer(struct l2 *l2, struct request *request)
{
    const struct gpu_config *config = l2->config;
    struct l2_slice *home = &l2->slices[request->slice];
    struct l2_slice *near = &l2->slices[(request->slice & -config->l2_halves) + request->half];
    uint64_t done, tick = (l2->origin + request->cycle) * TICKS_PER_CYCLE;
    if (home->cache.sets == 0)
        done = without_cache(config, home, request, tick);
    else if (request->kind == REQUEST_LOAD)
        done = load(config, near, home, request, tick);
    else if (request->kind == REQUEST_STORE)
        done = store(config, near, home, request, tick);
    else
        done = atomic(config, near, home, request, tick);
    request->cycle = done - l2->origin;
}
