/* A hash table from numbers to pointers. A zeroed one is empty. */
#pragma once

#include "isa/util.h"

struct key_entry {
    uint64_t key;
    void *value; /* NULL in a free entry */
};

struct key_map {
    struct key_entry *entries;
    uint32_t count, capacity;
};

#define KEY_MAP_FOR_EACH(entry, map)                                                                  \
    for (struct key_entry *entry = (map)->entries; entry && entry < (map)->entries + (map)->capacity; \
         entry++)                                                                                     \
        if (entry->value)

/* NULL if the key is absent. */
void *key_map_get(const struct key_map *map, uint64_t key);
/* Adds or replaces. `value` is not NULL. */
void key_map_put(struct key_map *map, uint64_t key, void *value);
/* Leaves the values to the caller. */
void key_map_free(struct key_map *map);
