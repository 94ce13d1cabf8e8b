/* A warp's local memory. As in hardware, the lanes' copies of each 32-bit word are adjacent. */
#pragma once

#include "sim/exec/sm.h"

enum { LOCAL_ROW_BYTES = WORD_BYTES * WARP_SIZE };

/* A thread's local address, taken apart. */
struct local_place {
    const struct placement *placement; /* NULL if the address is near no variable */
    uint32_t level;                    /* of recursion; 0 outside recursive functions */
    int64_t offset;                    /* in the variable; it may be out of bounds */
};

static inline struct local_place local_place_of(const struct warp *warp, uint32_t address)
{
    struct local_place place = {space_map_find(&warp->sm->launch->program->local, address), 0, 0};
    if (!place.placement)
        return place;
    place.offset = (int64_t)address - place.placement->address;
    int64_t stride = place.placement->level_stride;
    if (stride) {
        /* An address between two levels belongs to the nearer one. */
        int64_t level = (place.offset + (stride - place.placement->bytes) / 2) / stride;
        place.level = (uint32_t)MIN(MAX(level, 1), MAX(warp->windows.count, 1));
        place.offset -= place.level * stride;
    }
    return place;
}

static inline bool local_place_holds(const struct warp *warp, struct local_place place, uint32_t bytes)
{
    return place.placement && place.offset >= 0 && place.offset + bytes <= place.placement->bytes &&
           place.level <= warp->windows.count;
}

/* The place of a variable of the function that a path of this level is in. */
static inline struct local_place local_place_of_variable(const struct warp *warp,
                                                         const struct variable *variable, uint32_t level)
{
    const struct program *program = warp->sm->launch->program;
    const struct placement *placement = space_map_find(&program->local, program->addresses[variable->id]);
    return (struct local_place){placement, placement->level_stride ? level : 0, 0};
}

/* Where byte `offset` of a thread's memory lies in its warp's, for lane 0. */
static inline uint64_t interleave(uint64_t offset)
{
    return offset / WORD_BYTES * LOCAL_ROW_BYTES + offset % WORD_BYTES;
}

/* Lane 0's byte. Each further lane is one word on, and each further word one row on. */
static inline uint8_t *local_host(const struct warp *warp, struct local_place place)
{
    const struct program *program = warp->sm->launch->program;
    char *start = place.level ? warp_window(warp, place.level) + program->window.register_bytes
                              : warp->storage[STORAGE_REGISTERS] + program->frame.register_bytes;
    return (uint8_t *)start + interleave(place.placement->offset + (uint64_t)place.offset);
}

/* Likewise for the caches. */
static inline uint64_t local_physical(const struct warp *warp, struct local_place place)
{
    const struct launch *launch = warp->sm->launch;
    const struct program *program = launch->program;
    uint64_t frame = program->frame.local_bytes, window = program->window.local_bytes;
    uint64_t warp_number = (uint64_t)warp->sm->index * launch->config->max_warps_per_sm + warp->index_in_sm;
    return LOCAL_PHYSICAL_START + warp_number * (frame + window * program->max_level) +
           (place.level ? frame + (place.level - 1) * window : 0) +
           interleave(place.placement->offset + (uint64_t)place.offset);
}
