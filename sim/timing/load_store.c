/* The time of memory operations inside the SM. L1 writes through, and keeps what is written. */
#include "sim/timing/load_store.h"

#include "sim/timing/shared_memory.h"

/* A full link holds the unit up once this many cycles of requests wait for it. */
enum { LINK_BUFFER_CYCLES = 64 };
enum { MAX_TAG_BANKS = 8 };

static uint64_t l1_bytes(const struct gpu_config *config, uint32_t shared_bytes)
{
    const struct series *sizes = &config->shared_sizes_kb;
    uint32_t choice = 0;
    while (choice + 1 < sizes->count && sizes->values[choice] * 1024 < shared_bytes)
        choice++;
    uint64_t total = (uint64_t)config->l1_and_shared_kb * 1024,
             shared = MAX(sizes->values[choice] * 1024, shared_bytes);
    return total > shared ? total - shared : 0;
}

size_t load_store_tag_count(const struct gpu_config *config, uint32_t shared_bytes)
{
    return (l1_bytes(config, shared_bytes) +
            (size_t)(config->constant_cache_kb + config->constant_backing_kb + config->texture_cache_kb) *
                1024) /
           LINE_BYTES;
}

void load_store_init(struct load_store_unit *unit, struct sm *sm, uint32_t shared_bytes,
                     struct cache_line *tags)
{
    const struct gpu_config *config = sm->launch->config;
    *unit = (struct load_store_unit){.config = config,
                                     .counters = sm->counters,
                                     .address_cycles = divide_up(WARP_SIZE, config->load_store_lanes)};
    unit->l1 = cache_make(&tags, l1_bytes(config, shared_bytes), config->l1_ways, config);
    unit->constants = cache_make(&tags, (uint64_t)config->constant_cache_kb * 1024, config->l1_ways, config);
    unit->constant_backing =
        cache_make(&tags, (uint64_t)config->constant_backing_kb * 1024, config->l1_ways, config);
    unit->textures = config->texture_cache_kb ? cache_make(&tags, (uint64_t)config->texture_cache_kb * 1024,
                                                           config->l1_ways, config)
                                              : unit->l1;
    link_init(&unit->link, config, sm->index, &sm->arena);
}

static void await_request(struct load_store_unit *unit, const struct memory_operation *memory,
                          uint64_t request, moment delay)
{
    if (request < unit->link.answered) {
        memory_deliver(memory, moment_after(delay, link_completion(&unit->link, request)));
        return;
    }
    for (unsigned i = 0; i < memory->entry_count; i++) {
        moment *entry = &memory->scoreboard[memory->entries[i]];
        *entry += ONE_UNANSWERED;
        ARENA_PUSH(unit->link.arena, &unit->waiters, (struct waiter){entry, request, delay});
    }
}

void load_store_receive(struct load_store_unit *unit)
{
    if (unit->link.sent.count == 0)
        return;
    link_receive(&unit->link);
    uint32_t kept = 0;
    LIST_FOR_EACH (waiter, &unit->waiters) {
        if (waiter->request < unit->link.answered)
            scoreboard_answer(waiter->entry,
                              moment_after(waiter->delay, link_completion(&unit->link, waiter->request)));
        else
            unit->waiters.items[kept++] = *waiter;
    }
    unit->waiters.count = kept;
}

/* Returns the request's number. */
static uint64_t send(struct load_store_unit *unit, enum request_kind kind,
                     const struct memory_operation *memory, struct trail_line line, uint64_t cycle)
{
    struct request *request = link_draft(&unit->link);
    *request = (struct request){
        .line = line.number,
        .cycle = cycle,
        .kind = kind,
        .warp = memory->warp,
        .sectors = line.sectors,
        .whole_sectors = line.whole_sectors,
        .bytes = line.bytes,
        .passes = MAX(line.passes, count_sectors(line.sectors)),
        .returns_values = memory->entry_count > 0,
    };
    link_request(&unit->link, request);
    return unit->link.made - 1;
}

static bool has_completed(const struct link *link, uint64_t request, uint64_t cycle)
{
    return request < link->answered && link_completion(link, request) <= cycle;
}

/* `cache` may be NULL. Returns the sectors that were missing. */
ALWAYS_INLINE unsigned load_line(struct load_store_unit *unit, const struct cache *cache,
                                 const struct memory_operation *memory, struct trail_line line,
                                 uint64_t cycle, moment delay)
{
    if (unit->config->ideal_memory)
        return 0;
    if (!cache || cache->sets == 0) {
        await_request(unit, memory, send(unit, REQUEST_LOAD, memory, line, cycle), delay);
        return line.sectors;
    }
    struct cache_line evicted, *held = cache_touch(cache, line.number, line.number, &evicted);
    line.sectors &= ~held->valid;
    if (line.sectors) {
        held->valid |= line.sectors;
        held->arrival = send(unit, REQUEST_LOAD, memory, line, cycle) + 1;
    }
    if (held->arrival && has_completed(&unit->link, held->arrival - 1, cycle))
        held->arrival = 0;
    if (held->arrival)
        await_request(unit, memory, held->arrival - 1, delay);
    return line.sectors;
}

static void load_lines(struct load_store_unit *unit, const struct cache *cache,
                       const struct memory_operation *memory, uint64_t cycle, moment delay)
{
    for (unsigned i = 0; i < memory->access.line_count; i++) {
        unsigned missing = count_sectors(load_line(unit, cache, memory, memory->lines[i], cycle, delay));
        unit->counters[COUNTER_L1_MISSES] += missing;
        unit->counters[COUNTER_L1_HITS] += count_sectors(memory->lines[i].sectors) - missing;
    }
}

static void store_lines(struct load_store_unit *unit, const struct memory_operation *memory, uint64_t cycle)
{
    for (unsigned i = 0; i < memory->access.line_count; i++) {
        struct trail_line line = memory->lines[i];
        struct cache_line evicted;
        if (unit->l1.sets > 0 && line.whole_sectors)
            cache_touch(&unit->l1, line.number, line.number, &evicted)->valid |= line.whole_sectors;
        if (!link_merge_store(&unit->link, line, memory->warp))
            send(unit, REQUEST_STORE, memory, line, cycle);
    }
}

static void send_atomics(struct load_store_unit *unit, const struct memory_operation *memory, uint64_t cycle)
{
    enum request_kind kind = memory->planned->traits & TRAIT_FLOAT ? REQUEST_FLOAT_ATOMIC : REQUEST_ATOMIC;
    for (unsigned i = 0; i < memory->access.line_count; i++) {
        struct trail_line line = memory->lines[i];
        if (memory->planned->operation->flags & OPERATION_AGGREGATED)
            line.passes = 1;
        await_request(unit, memory, send(unit, kind, memory, line, cycle), moment_at(0, STALL_GLOBAL_MEMORY));
    }
}

static bool bypasses_l1(const struct memory_operation *memory)
{
    return (memory->planned->traits & TRAIT_BYPASSES_L1) && memory->access.space != SPACE_LOCAL;
}

/* Each bank of tags looks up one line in a pass. */
static uint32_t tag_passes(const struct gpu_config *config, const struct memory_operation *memory)
{
    uint8_t lookups[MAX_TAG_BANKS] = {0};
    uint32_t passes = 1;
    for (unsigned i = 0; i < memory->access.line_count; i++) {
        uint64_t number = memory->lines[i].number;
        for (unsigned shift = 16; shift >= 2; shift /= 2)
            number ^= number >> shift;
        passes = (uint32_t)later(passes, ++lookups[number & (config->l1_tag_banks - 1)]);
    }
    return passes;
}

static struct memory_timing access_lines(struct load_store_unit *unit, const struct memory_operation *memory)
{
    const struct gpu_config *config = unit->config;
    uint64_t data = MAX(memory->access.l1_passes, 1),
             tags = memory->access.line_count > 1 ? tag_passes(config, memory) : 1;
    uint64_t cycles = later(unit->address_cycles, later(data, tags) * config->shared_pass_cycles);
    uint64_t start = book(&unit->free_cycle, memory->cycle, cycles), requests = unit->link.made;

    moment delay = moment_at(later((data - 1) * config->conflict_latency, tags - 1), STALL_GLOBAL_MEMORY);
    enum operation_class class = memory->planned->operation->class;
    if (class == OPERATION_LOAD || class == OPERATION_ASYNC_COPY)
        load_lines(unit, bypasses_l1(memory) ? NULL : &unit->l1, memory, start,
                   moment_at(data - 1, STALL_GLOBAL_MEMORY));
    else if (class == OPERATION_STORE && !config->ideal_memory)
        store_lines(unit, memory, start);
    else if (!config->ideal_memory)
        send_atomics(unit, memory, start);

    uint64_t link_free = unit->link.free_tick / TICKS_PER_CYCLE;
    uint64_t settled = class == OPERATION_STORE ? later(start, link_free) : start;
    if (unit->link.made > requests && link_free > unit->free_cycle + LINK_BUFFER_CYCLES)
        unit->free_cycle = link_free - LINK_BUFFER_CYCLES;
    return (struct memory_timing){start, moment_after(delay, start + config->l1_latency),
                                  moment_at(settled, STALL_MEMORY_QUEUE), false};
}

static struct memory_timing access_shared(struct load_store_unit *unit, const struct memory_operation *memory)
{
    struct shared_cost cost =
        shared_memory_cost(unit->config, memory->planned, memory->access.passes, memory->entry_count > 0);
    return shared_memory_access(unit, &cost, memory->cycle);
}

static struct memory_timing shuffle(struct load_store_unit *unit, const struct memory_operation *memory)
{
    uint64_t start = book(&unit->free_cycle, memory->cycle, unit->config->shared_pass_cycles);
    return (struct memory_timing){
        start, moment_at(start + unit->config->shuffle_latency, STALL_SHARED_MEMORY), 0, false};
}

static struct memory_timing read_texture(struct load_store_unit *unit, const struct memory_operation *memory)
{
    const struct gpu_config *config = unit->config;
    uint64_t cycles = later(divide_up(WARP_SIZE, config->texture_lanes), memory->access.line_count);
    uint64_t start = book(&unit->texture_free_cycle, memory->cycle, cycles);
    uint32_t filtering = config->texture_latency - MIN(config->texture_latency, config->l1_latency);
    load_lines(unit, &unit->textures, memory, start, moment_at(filtering, STALL_GLOBAL_MEMORY));
    return (struct memory_timing){start, moment_at(start + config->texture_latency, STALL_GLOBAL_MEMORY), 0,
                                  false};
}

struct memory_timing load_store_issue(struct load_store_unit *unit, const struct memory_operation *memory)
{
    enum operation_class class = memory->planned->operation->class;
    if (class == OPERATION_SHUFFLE)
        return shuffle(unit, memory);
    if ((memory->planned->operation->flags & OPERATION_RETRIES) && memory->access.passes > 0)
        return shared_memory_retry(unit, memory);
    if (memory->access.line_count == 0)
        return access_shared(unit, memory);
    if (class == OPERATION_TEXTURE)
        return read_texture(unit, memory);
    if (memory->access.passes > 0)
        memory_deliver(memory, access_shared(unit, memory).result);
    return access_lines(unit, memory);
}

/* Returns the line's latency if the SM has it. The first level is filled in half lines. */
static uint32_t read_constant_line(struct load_store_unit *unit, const struct memory_operation *memory,
                                   struct trail_line line, uint64_t cycle)
{
    const struct gpu_config *config = unit->config;
    moment delay = moment_at(0, STALL_CONSTANT_MEMORY);
    if (config->ideal_memory)
        return config->constant_latency;
    line.sectors = sector_pairs(line.sectors);
    if (unit->constant_backing.sets == 0) {
        unit->counters[COUNTER_CONSTANT_MISSES] +=
            load_line(unit, &unit->constants, memory, line, cycle, delay) != 0;
        return config->constant_latency;
    }
    struct cache_line evicted, *held = cache_touch(&unit->constants, line.number, line.number, &evicted);
    bool is_hit = !(line.sectors & ~held->valid);
    held->valid |= line.sectors;
    line.sectors = ALL_SECTORS;
    if (load_line(unit, &unit->constant_backing, memory, line, cycle, delay)) {
        line.number ^= 1;
        load_line(unit, &unit->constant_backing, &(struct memory_operation){0}, line, cycle, delay);
    }
    unit->counters[COUNTER_CONSTANT_MISSES] += !is_hit;
    return is_hit ? config->constant_latency : config->constant_backing_latency;
}

struct memory_timing load_store_read_constant(struct load_store_unit *unit,
                                              const struct memory_operation *memory)
{
    const struct gpu_config *config = unit->config;
    uint64_t cycles = (uint64_t)MAX(memory->access.passes, 1) *
                      MAX(memory->planned->operation->result_words, 1) * config->constant_pass_cycles;
    uint64_t start = book(&unit->port_free_cycle, memory->cycle, cycles), latency = config->constant_latency;
    for (unsigned i = 0; i < memory->access.line_count; i++)
        latency = later(latency, read_constant_line(unit, memory, memory->lines[i], start));
    moment result = moment_at(start + cycles - config->constant_pass_cycles + latency, STALL_CONSTANT_MEMORY);
    return (struct memory_timing){start, result, 0, false};
}
