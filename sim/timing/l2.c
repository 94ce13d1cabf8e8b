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

void l2_begin_launch(struct l2 *l2, bool keep_lines, bool is_large)
{
    const struct gpu_config *config = l2->config;
    uint64_t bytes = (uint64_t)config->l2_kb * 1024;
    if (!keep_lines || !l2->tags.lines) {
        tag_store_reset(&l2->tags, bytes / LINE_BYTES, is_large);
        l2->origin = 0;
    }
    struct cache_line *lines = l2->tags.lines;
    for (struct l2_slice *slice = l2->slices; slice < l2->slices + config->memory_slices; slice++) {
        *slice = (struct l2_slice){
            .cache = cache_make(&lines, bytes / config->memory_slices, config->l2_ways, config)};
        slice->distance_cycles =
            (split_mix((uint64_t)(slice - l2->slices)) >> 32) * config->l2_distance_cycles >> 32;
        dram_init(&slice->dram, config);
    }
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

/* A request on its way. */
struct journey {
    const struct gpu_config *config;
    const struct request *request;
    struct l2_slice *near, *home;
    uint64_t departure, start; /* ticks: it left its SM, and the last resource so far takes it up */
};

static void wait_until(struct journey *journey, uint64_t tick)
{
    journey->start = later(journey->start, tick);
}

static void occupy(struct journey *journey, uint64_t *free_tick, uint64_t ticks)
{
    wait_until(journey, book(free_tick, journey->departure, ticks));
}

/* The tick at which the atomic unit's queue has a place for one more. */
static uint64_t *next_atomic_place(const struct gpu_config *config, struct l2_slice *slice)
{
    return &slice->atomic_places[slice->atomic_count % config->atomic_queue_requests];
}

static void occupy_to_read(struct journey *journey, struct l2_slice *slice, unsigned sectors)
{
    const struct gpu_config *config = journey->config;
    uint64_t ticks =
        later(config->l2_request_cycles, (uint64_t)count_sectors(sectors) * config->l2_sector_cycles);
    bool is_repeat = slice->last_line_read == journey->request->line + 1;
    slice->last_line_read = journey->request->line + 1;
    if (*next_atomic_place(config, slice) > journey->departure) /* reads get stuck behind a full queue */
        occupy(journey, &slice->atomic_free_tick, ticks);
    occupy(journey, &slice->read_free_tick, is_repeat ? MIN(ticks, config->l2_same_line_cycles) : ticks);
}

static void occupy_to_write(struct journey *journey, struct l2_slice *slice, uint64_t transfers)
{
    occupy(journey, &slice->write_free_tick, transfers * journey->config->l2_write_cycles);
}

static void cross_bridge(struct journey *journey, uint64_t transfers)
{
    occupy(journey, &journey->home->bridge_free_tick, transfers * journey->config->l2_bridge_cycles);
}

static uint64_t cycle_after(const struct journey *journey, uint32_t latency)
{
    return journey->start / TICKS_PER_CYCLE + latency;
}

static void complete_sectors(struct journey *journey, struct l2_slice *slice, struct cache_line *line)
{
    if (line->dirty & ~line->valid)
        wait_until(journey,
                   dram_read(&slice->dram, journey->departure, line->tag - 1, line->dirty & ~line->valid));
    line->valid |= line->dirty;
}

static void write_back(struct journey *journey, struct l2_slice *slice, struct cache_line *line)
{
    complete_sectors(journey, slice, line);
    wait_until(journey, dram_write(&slice->dram, journey->departure, line->tag - 1, line->dirty));
    line->dirty = line->written_bytes = 0;
}

static struct cache_line *touch(struct journey *journey, struct l2_slice *slice)
{
    struct cache_line evicted;
    struct cache_line *line =
        cache_touch(&slice->cache, journey->request->line, journey->request->index, &evicted);
    if (evicted.dirty)
        write_back(journey, slice, &evicted);
    return line;
}

static void make_dirty(struct journey *journey, struct cache_line *written)
{
    bool was_dirty = written->dirty;
    written->dirty |= journey->request->sectors;
    if (was_dirty)
        return;
    const struct cache *cache = &journey->home->cache;
    struct cache_line *set = cache_set(cache, journey->request->index);
    uint32_t dirty = 0, partial = 0;
    for (struct cache_line *line = set; line < set + cache->ways && line->tag; line++) {
        if (line->dirty & ~line->valid && ++partial > journey->config->l2_partial_ways)
            complete_sectors(journey, journey->home, line);
        if (line->dirty && ++dirty > journey->config->l2_dirty_ways)
            write_back(journey, journey->home, line);
    }
}

/* Returns the line, with these sectors valid. */
static struct cache_line *read_at_home(struct journey *journey, unsigned sectors)
{
    struct l2_slice *home = journey->home;
    struct cache_line *line = touch(journey, home);
    unsigned missing = sectors & ~line->valid;
    home->hit_sectors += count_sectors(sectors & ~missing);
    if (missing) {
        home->miss_sectors += count_sectors(missing);

        wait_until(journey, dram_read(&home->dram, journey->departure, journey->request->line, missing));
        line->valid |= dram_bursts(&home->dram, missing);
        line->arrival = later(line->arrival, cycle_after(journey, journey->config->dram_latency));
    }
    return line;
}

static uint64_t cycle_read(const struct journey *journey, const struct cache_line *line)
{
    return later(cycle_after(journey, journey->config->l2_latency), line->arrival);
}

static uint64_t load(struct journey *journey)
{
    const struct gpu_config *config = journey->config;
    unsigned sectors = journey->request->sectors;
    occupy_to_read(journey, journey->near, sectors);
    if (journey->near == journey->home)
        return cycle_read(journey, read_at_home(journey, sectors));

    struct cache_line *copy = touch(journey, journey->near);
    unsigned missing = sectors & ~copy->valid;
    journey->near->hit_sectors += count_sectors(sectors & ~missing);
    if (missing) {
        cross_bridge(journey, count_sectors(missing));
        occupy_to_read(journey, journey->home, missing);
        uint64_t read_before = journey->home->dram.sectors_read;
        copy->arrival =
            later(copy->arrival, cycle_read(journey, read_at_home(journey, missing)) + config->l2_far_cycles);
        /* What DRAM brings beyond the wanted sectors comes along. */
        bool is_from_dram = journey->home->dram.sectors_read > read_before;
        copy->valid |= is_from_dram ? dram_bursts(&journey->home->dram, missing) : missing;
    }
    return cycle_read(journey, copy);
}

static uint64_t store(struct journey *journey)
{
    const struct request *request = journey->request;
    unsigned transfers = count_sectors(request->sectors) + (request->sectors != request->whole_sectors);
    occupy_to_write(journey, journey->home, transfers);
    if (journey->near != journey->home) {
        cross_bridge(journey, transfers);
        touch(journey, journey->near)->valid |= request->whole_sectors;
    }
    struct cache_line *line = touch(journey, journey->home);
    unsigned sectors = line->dirty | request->sectors;
    line->written_bytes = MIN(line->written_bytes + request->bytes, LINE_BYTES);
    line->valid |=
        line->written_bytes >= count_sectors(sectors) * SECTOR_BYTES ? sectors : request->whole_sectors;
    make_dirty(journey, line);
    return cycle_after(journey, journey->config->l2_latency);
}

static void use_atomic_unit(struct journey *journey)
{
    const struct gpu_config *config = journey->config;
    const struct request *request = journey->request;
    uint64_t repeat = request->kind == REQUEST_FLOAT_ATOMIC ? config->atomic_float_repeat_cycles
                                                            : config->atomic_repeat_cycles;
    uint64_t sectors = count_sectors(request->sectors), whole = count_sectors(request->whole_sectors);
    uint64_t ticks = whole * config->atomic_sector_cycles + (sectors - whole) * config->atomic_repeat_cycles +
                     (request->passes - sectors) * repeat;
    /* A sector's next update waits for the last one, also if that came in another request. */
    uint64_t touched = request->line << SECTORS_PER_LINE | request->sectors;
    if (sectors == 1 && journey->home->last_atomic == touched)
        ticks = later(ticks, request->passes * repeat);
    journey->home->last_atomic = touched;
    occupy(journey, &journey->home->atomic_free_tick, ticks);
    wait_until(journey, journey->home->atomic_free_tick);
}

/* Atomics answer in order, so one that misses holds up the rest, unless its old value is not wanted. Sectors
 * are fetched for those that have a place in the unit's queue, so misses overlap only if they are that close
 * together. */
static uint64_t atomic(struct journey *journey)
{
    struct l2_slice *home = journey->home;
    unsigned sectors = journey->request->sectors;
    bool is_far = journey->near != home;
    occupy_to_write(journey, home, count_sectors(sectors));
    if (is_far)
        occupy_to_write(journey, journey->near, count_sectors(sectors));
    uint64_t *place = next_atomic_place(journey->config, home);
    wait_until(journey, *place);
    struct cache_line *line = read_at_home(journey, sectors);
    if (journey->request->returns_values) {
        uint64_t filled_cycle = line->arrival - MIN(line->arrival, journey->config->l2_latency);
        home->atomic_free_tick = later(home->atomic_free_tick, filled_cycle * TICKS_PER_CYCLE);
    }
    use_atomic_unit(journey);
    *place = home->atomic_free_tick;
    home->atomic_count++;
    make_dirty(journey, line);
    return cycle_read(journey, line) + (is_far ? journey->config->l2_far_cycles : 0);
}

static uint64_t without_cache(struct journey *journey)
{
    const struct request *request = journey->request;
    struct dram_channel *dram = &journey->home->dram;
    if (request->kind >= REQUEST_ATOMIC)
        use_atomic_unit(journey);
    if (request->kind != REQUEST_STORE)
        wait_until(journey, dram_read(dram, journey->departure, request->line, request->sectors));
    if (request->kind != REQUEST_LOAD)
        wait_until(journey, dram_write(dram, journey->departure, request->line, request->sectors));
    return cycle_after(journey, journey->config->dram_latency);
}

void l2_answer(struct l2 *l2, struct request *request)
{
    uint64_t done, departure = (l2->origin + request->cycle) * TICKS_PER_CYCLE;
    struct journey journey = {
        .config = l2->config,
        .request = request,
        .near = l2_near_slice(l2, request),
        .home = &l2->slices[request->slice],
        .departure = departure,
        .start = departure,
    };
    if (journey.home->cache.sets == 0)
        done = without_cache(&journey);
    else if (request->kind == REQUEST_LOAD)
        done = load(&journey);
    else if (request->kind == REQUEST_STORE)
        done = store(&journey);
    else
        done = atomic(&journey);
    request->cycle = done + journey.near->distance_cycles - l2->origin;
}
