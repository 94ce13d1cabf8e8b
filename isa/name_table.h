/* A map from names to pointers, in an arena. A zeroed table is empty. */
#pragma once

#include "isa/arena.h"

struct name_entry {
    const char *name; /* NULL in a free entry */
    size_t length;
    void *value;
};

struct name_table {
    struct name_entry *entries;
    uint32_t count, capacity;
};

/* NULL if the name is absent. */
void *name_table_get(const struct name_table *table, const char *name, size_t length);
/* Adds or replaces. The table keeps `name` without copying it. */
void name_table_put(struct name_table *table, struct arena *arena, const char *name, size_t length,
                    void *value);
