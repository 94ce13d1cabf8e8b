#include "isa/name_table.h"

#include <string.h>

/* The entry that holds the name, or the free one where it belongs. */
static struct name_entry *find(const struct name_table *table, const char *name, size_t length)
{
    for (uint64_t index = hash_bytes(name, length);; index++) {
        struct name_entry *entry = &table->entries[index & (table->capacity - 1)];
        if (!entry->name || (entry->length == length && memcmp(entry->name, name, length) == 0))
            return entry;
    }
}

static void grow(struct name_table *table, struct arena *arena)
{
    struct name_table old = *table;
    table->capacity = MAX(8, 2 * old.capacity);
    table->entries = ARENA_ARRAY(arena, struct name_entry, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].name)
            *find(table, old.entries[i].name, old.entries[i].length) = old.entries[i];
}

void *name_table_get(const struct name_table *table, const char *name, size_t length)
{
    return table->count ? find(table, name, length)->value : NULL;
}

void name_table_put(struct name_table *table, struct arena *arena, const char *name, size_t length,
                    void *value)
{
    if (2 * (table->count + 1) > table->capacity)
        grow(table, arena);
    struct name_entry *entry = find(table, name, length);
    table->count += !entry->name;
    *entry = (struct name_entry){name, length, value};
}
