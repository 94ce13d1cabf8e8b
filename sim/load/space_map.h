/* Where the variables of shared or local memory lie. Their storage is packed, but their visible addresses are
 * far apart, so that an overflow is caught and blamed on the right array. */
#pragma once

#include "isa/module.h"

/* Each variable has whole granules of visible addresses to itself. */
enum { GRANULE_SHIFT = 16, GRANULE_BYTES = 1 << GRANULE_SHIFT };

struct placement {
    const struct variable *variable;
    uint32_t address, bytes;
    uint32_t offset;       /* in the block's shared memory, or the thread's local memory or window */
    uint32_t level_stride; /* in a recursive function: the distance between the addresses of its levels */
};

struct space_map {
    uint32_t start, end; /* of the visible addresses */
    LIST(struct placement) placements;
    LIST(uint32_t) granules; /* the placement that each belongs to */
};

/* Gives the placement `span` bytes of addresses, aligned like its offset. Returns it (until the next call),
 * or NULL if the addresses are used up. */
struct placement *space_map_add(struct space_map *map, struct arena *arena, struct placement placement,
                                uint64_t span);
struct space_map space_map_copy(const struct space_map *map, struct arena *arena);

/* The placement in or near which the address lies, or NULL. */
static inline const struct placement *space_map_find(const struct space_map *map, uint32_t address)
{
    uint32_t granule = (address - map->start) >> GRANULE_SHIFT;
    return granule < map->granules.count ? &map->placements.items[map->granules.items[granule]] : NULL;
}
