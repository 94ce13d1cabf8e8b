/* Orders an SM's requests and routes them to the slices. The returning data's time on the link is charged
 * when the request leaves, which gives the same rate. */
#include "sim/timing/link.h"

#include "sim/timing/cache.h"
#include "sim/timing/l2.h"

void link_init(struct link *link, const struct gpu_config *config, uint32_t sm, struct arena *arena)
{
    /* No more than `outstanding_requests` leave in one epoch, since none completes in it. */
    uint64_t ring_size = (uint64_t)2 << highest_bit(config->outstanding_requests);
    *link = (struct link){
        .config = config,
        .arena = arena,
        .half = (uint8_t)(sm % config->l2_halves),
        .completions = ARENA_ARRAY(arena, uint64_t, ring_size),
        .ring_mask = ring_size - 1,
    };
}

/* A request takes the place of an earlier one. If that has no answer yet, it will at best be a hit. */
static uint64_t place_free_cycle(const struct link *link)
{
    const struct gpu_config *config = link->config;
    if (link->made < config->outstanding_requests)
        return 0;
    uint64_t earlier = link->made - config->outstanding_requests;
    if (earlier < link->answered)
        return link_completion(link, earlier);
    return link->waiting.items[earlier - link->answered].cycle + l2_shortest_round_trip(config);
}

static uint64_t ticks_on_link(const struct gpu_config *config, const struct request *request)
{
    uint64_t sectors = count_sectors(request->sectors);
    if (request->kind == REQUEST_LOAD)
        return sectors * config->link_load_cycles;
    if (request->kind != REQUEST_STORE)
        return (uint64_t)request->passes * config->link_store_cycles;
    return sectors * config->link_store_cycles +
           (request->sectors != request->whole_sectors ? config->link_mask_cycles : 0);
}

/* On hardware, warps that wait for loads wake one by one, and each makes its stores before the next does.
 * Here they wake together and their stores interleave, which a longer search makes up for. */
static uint32_t merge_distance(const struct link *link)
{
    enum { RECENT_REQUESTS = 256 };
    bool has_loaded = link->made_at_load && link->made - link->made_at_load < RECENT_REQUESTS;
    return has_loaded ? link->config->store_merge_after_loads : link->config->store_merge_requests;
}

bool link_merge_store(struct link *link, struct trail_line line, uint8_t warp)
{
    for (uint32_t back = MIN(link->waiting.count, merge_distance(link)); back > 0; back--) {
        struct request *earlier = &link->waiting.items[link->waiting.count - back];
        if (earlier->line == line.number && earlier->kind == REQUEST_STORE &&
            (earlier->warp == warp || back == 1)) {
            earlier->sectors |= line.sectors;
            earlier->bytes = (uint8_t)MIN(earlier->bytes + line.bytes, LINE_BYTES);
            bool is_whole = earlier->bytes >= count_sectors(earlier->sectors) * SECTOR_BYTES;
            earlier->whole_sectors |= is_whole ? earlier->sectors : line.whole_sectors;
            return true;
        }
    }
    return false;
}

void link_request(struct link *link, struct request *request)
{
    const struct gpu_config *config = link->config;
    uint64_t ticks = later(config->link_request_cycles, ticks_on_link(config, request));
    uint64_t ready = later(request->cycle, place_free_cycle(link));
    request->cycle = book(&link->free_tick, ready * TICKS_PER_CYCLE, ticks) / TICKS_PER_CYCLE;
    request->sequence = (uint32_t)link->made++;
    link->made_at_load = request->kind == REQUEST_LOAD ? link->made : link->made_at_load;
    request->half = link->half;
    l2_route(config, request);
    link->waiting.count++;
}

void link_send(struct link *link, uint64_t end)
{
    uint32_t count = 0, places[MAX_PARTITIONS + 1] = {0};
    for (; count < link->waiting.count && link->waiting.items[count].cycle < end; count++)
        places[link->waiting.items[count].partition + 1]++;
    if (count == 0)
        return;
    for (unsigned partition = 0; partition < MAX_PARTITIONS; partition++)
        places[partition + 1] += places[partition];
    memcpy(link->first_sent, places, sizeof places);

    ARENA_RESERVE(link->arena, &link->sent, count);
    link->sent.count = count;
    for (uint32_t i = 0; i < count; i++)
        link->sent.items[places[link->waiting.items[i].partition]++] = link->waiting.items[i];
    link->waiting.count -= count;
    memmove(link->waiting.items, link->waiting.items + count, link->waiting.count * sizeof(struct request));
}

void link_receive(struct link *link)
{
    LIST_FOR_EACH (request, &link->sent) {
        link->completions[request->sequence & link->ring_mask] = request->cycle;
        link->last_completion = later(link->last_completion, request->cycle);
    }
    link->answered += link->sent.count;
    link->sent.count = 0;
}

uint64_t link_next_cycle(const struct link *link, uint64_t end)
{
    if (link->sent.count > 0)
        return end;
    return link->waiting.count > 0 ? link->waiting.items[0].cycle : NEVER_CYCLE;
}
