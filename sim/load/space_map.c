#include "sim/load/space_map.h"

enum { GAP_BYTES = GRANULE_BYTES / 4, KEPT_ALIGNMENT = 1024 };

struct placement *space_map_add(struct space_map *map, struct arena *arena, struct placement placement,
                                uint64_t span)
{
    uint64_t first = map->start + (uint64_t)map->granules.count * GRANULE_BYTES;
    uint64_t address = first + GAP_BYTES + placement.offset % KEPT_ALIGNMENT;
    uint64_t end = round_up(address + span + GAP_BYTES, GRANULE_BYTES);
    if (end > map->end)
        return NULL;
    for (uint64_t granule = first; granule < end; granule += GRANULE_BYTES)
        ARENA_PUSH(arena, &map->granules, map->placements.count);
    placement.address = (uint32_t)address;
    ARENA_PUSH(arena, &map->placements, placement);
    return &LIST_LAST(&map->placements);
}

struct space_map space_map_copy(const struct space_map *map, struct arena *arena)
{
    struct space_map copy = {.start = map->start, .end = map->end};
    LIST_FOR_EACH (placement, &map->placements)
        ARENA_PUSH(arena, &copy.placements, *placement);
    LIST_FOR_EACH (granule, &map->granules)
        ARENA_PUSH(arena, &copy.granules, *granule);
    return copy;
}
