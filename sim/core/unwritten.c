#include "sim/core/unwritten.h"

#include <stdlib.h>
#include <string.h>

#include "isa/alloc.h"

static size_t word_count(uint64_t bytes)
{
    return divide_up(bytes, BYTES_PER_MAP_WORD);
}

void unwritten_init(struct unwritten *map, uint64_t bytes)
{
    *map = (struct unwritten){bytes, bytes ? alloc_zeroed(word_count(bytes), sizeof *map->written) : NULL};
}

uint64_t mark_span(uint32_t *map, uint64_t offset, uint64_t bytes)
{
    uint64_t fresh = 0;
    for (uint64_t end = offset + bytes; offset < end;) {
        uint32_t part = (uint32_t)MIN(end - offset, BYTES_PER_MAP_WORD - offset % BYTES_PER_MAP_WORD);
        fresh += mark_bytes(map, offset, part);
        offset += part;
    }
    return fresh;
}

void unwritten_mark(struct unwritten *map, uint64_t offset, uint64_t bytes)
{
    if (map->count)
        map->count -= mark_span(map->written, offset, bytes);
    if (!map->count)
        unwritten_free(map);
}

void unwritten_copy(struct unwritten *to, const struct unwritten *from, uint64_t bytes)
{
    unwritten_free(to);
    if (!from->count)
        return;
    unwritten_init(to, bytes);
    memcpy(to->written, from->written, word_count(bytes) * sizeof *to->written);
    to->count = from->count;
}

void unwritten_free(struct unwritten *map)
{
    free(map->written);
    *map = (struct unwritten){0};
}
