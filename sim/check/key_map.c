#include "sim/check/key_map.h"

#include <stdlib.h>

#include "isa/alloc.h"

static struct key_entry *find(const struct key_map *map, uint64_t key)
{
    for (uint64_t at = split_mix(key);; at++) {
        struct key_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->value || entry->key == key)
            return entry;
    }
}

void *key_map_get(const struct key_map *map, uint64_t key)
{
    return map->count ? find(map, key)->value : NULL;
}

static void grow(struct key_map *map)
{
    struct key_map old = *map;
    map->capacity = MAX(2 * old.capacity, 8);
    map->entries = alloc_zeroed(map->capacity, sizeof *map->entries);
    KEY_MAP_FOR_EACH (entry, &old)
        *find(map, entry->key) = *entry;
    free(old.entries);
}

void key_map_put(struct key_map *map, uint64_t key, void *value)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    struct key_entry *entry = find(map, key);
    map->count += !entry->value;
    *entry = (struct key_entry){key, value};
}

void key_map_free(struct key_map *map)
{
    free(map->entries);
    *map = (struct key_map){0};
}
