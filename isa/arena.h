/* Memory that is released in bulk. A zeroed `struct arena` is ready for use. */
#pragma once

#include <stddef.h>

#include "isa/util.h"

/* Zeroed memory from which arenas, also of different threads, take chunks until it is used up. Its owner
 * releases it after them. */
struct arena_source {
    char *start;
    size_t bytes;
    _Atomic size_t asked_bytes;
};

struct arena {
    struct arena_source *source; /* optional */
    struct arena_chunk *chunks;
    char *next, *end;
    size_t total_bytes;
};

/* Zeroed, and aligned to 16 bytes. */
void *arena_alloc(struct arena *arena, size_t bytes) __attribute__((returns_nonnull));
void *arena_copy(struct arena *arena, const void *data, size_t bytes) __attribute__((returns_nonnull));
/* Copies `length` characters and adds a zero byte. */
char *arena_string(struct arena *arena, const char *start, size_t length) __attribute__((returns_nonnull));
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);
void arena_free(struct arena *arena);

#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (size_t)(count)))
