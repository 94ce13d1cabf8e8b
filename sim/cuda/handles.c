/* Handles of streams, events, arrays, modules and functions. A handle is a number, not an address. */
#include <stdlib.h>

#include "sim/cuda/runtime.h"

enum { FIRST_HANDLE = 0x51370000, HANDLE_STEP = 16 };

static const char *const nouns[] = {[HANDLE_STREAM] = "stream",
                                    [HANDLE_EVENT] = "event",
                                    [HANDLE_ARRAY] = "array",
                                    [HANDLE_MODULE] = "module",
                                    [HANDLE_FUNCTION] = "function"};

static struct entry {
    enum handle_kind kind;
    void *object; /* NULL once destroyed */
} * entries;
static size_t entry_count;

static struct entry *entry_of(const void *handle)
{
    uintptr_t offset = (uintptr_t)handle - FIRST_HANDLE;
    return offset % HANDLE_STEP == 0 && offset / HANDLE_STEP < entry_count ? &entries[offset / HANDLE_STEP]
                                                                           : NULL;
}

void *handle_create(enum handle_kind kind, size_t bytes)
{
    entries = host_grow(entries, entry_count, sizeof *entries);
    entries[entry_count] = (struct entry){kind, host_allocate(bytes)};
    return as_pointer(FIRST_HANDLE + HANDLE_STEP * entry_count++);
}

void *handle_object(const void *handle, enum handle_kind kind)
{
    const struct entry *entry = entry_of(handle);
    if (entry && entry->kind == kind && entry->object)
        return entry->object;
    if (entry && entry->kind == kind)
        session_explain("the %s has been destroyed", nouns[kind]);
    else
        session_explain("the %s %p was never created", nouns[kind], handle);
    return NULL;
}

static void destroy(struct entry *entry)
{
    free(entry->object);
    entry->object = NULL;
}

void handle_destroy(const void *handle)
{
    destroy(entry_of(handle));
}

void handle_destroy_all(enum handle_kind kind)
{
    for (size_t i = 0; i < entry_count; i++)
        if (entries[i].kind == kind)
            destroy(&entries[i]);
}
