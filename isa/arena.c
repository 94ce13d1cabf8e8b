#include "isa/arena.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "isa/alloc.h"

/* Under AddressSanitizer each block is an allocation of its own, so that its edges are guarded. */
#if defined(__SANITIZE_ADDRESS__)
#define IS_SANITIZED 1
#elif defined(__has_feature)
#define IS_SANITIZED __has_feature(address_sanitizer)
#else
#define IS_SANITIZED 0
#endif

enum { ALIGNMENT = 16, FIRST_CHUNK_BYTES = 2048, CHUNK_BYTES = 64 * 1024 };
/* A source's chunks cost nothing to get, so they are small. No two share a pair of cache lines. */
enum { SOURCE_CHUNK_BYTES = 4096, SOURCE_ALIGNMENT = 128 };

struct arena_chunk {
    struct arena_chunk *older;
    _Alignas(ALIGNMENT) char data[];
};

static char *add_chunk(struct arena *arena, size_t bytes)
{
    if (arena->source && !IS_SANITIZED) {
        size_t padded = round_up(bytes, SOURCE_ALIGNMENT);
        size_t offset = atomic_fetch_add(&arena->source->asked_bytes, padded);
        if (offset + padded <= arena->source->bytes)
            return arena->source->start + offset;
    }
    struct arena_chunk *chunk = alloc_zeroed(1, sizeof *chunk + bytes);
    chunk->older = arena->chunks;
    arena->chunks = chunk;
    arena->total_bytes += bytes;
    return chunk->data;
}

void *arena_alloc(struct arena *arena, size_t bytes)
{
    if (IS_SANITIZED)
        return add_chunk(arena, bytes);
    bytes = round_up(MAX(bytes, 1), ALIGNMENT);
    size_t most_bytes = arena->source ? SOURCE_CHUNK_BYTES : CHUNK_BYTES;
    if (bytes > most_bytes / 4)
        return add_chunk(arena, bytes);
    if (!arena->next || bytes > (size_t)(arena->end - arena->next)) {
        /* Many arenas are small and short-lived, so the first chunks are small too. */
        size_t chunk_bytes =
            arena->source ? most_bytes : MIN(most_bytes, FIRST_CHUNK_BYTES + bytes + arena->total_bytes);
        arena->next = add_chunk(arena, chunk_bytes);
        arena->end = arena->next + chunk_bytes;
    }
    void *block = arena->next;
    arena->next += bytes;
    return block;
}

void *arena_copy(struct arena *arena, const void *data, size_t bytes)
{
    void *copy = arena_alloc(arena, bytes);
    return bytes ? memcpy(copy, data, bytes) : copy;
}

char *arena_string(struct arena *arena, const char *start, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, start, length) : copy;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t bytes = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *string = arena_alloc(arena, bytes);
    va_start(arguments, format);
    vsnprintf(string, bytes, format, arguments);
    va_end(arguments);
    return string;
}

void arena_free(struct arena *arena)
{
    while (arena->chunks) {
        struct arena_chunk *older = arena->chunks->older;
        free(arena->chunks);
        arena->chunks = older;
    }
    *arena = (struct arena){0};
}
