/* Growable arrays. A zeroed list is empty. A list lives either on the heap (LIST_PUSH, LIST_FREE) or in an
 * arena (ARENA_PUSH), never both. Pushing may move the items, and evaluates `list` more than once. */
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "isa/alloc.h"
#include "isa/arena.h"

#define LIST(type)                \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

/* With `arena` NULL, the items are on the heap. */
static inline void *list_grow(struct arena *arena, void *items, uint32_t *capacity, uint32_t wanted,
                              size_t item_bytes)
{
    uint32_t old_capacity = *capacity;
    *capacity = MAX(MAX(wanted, 4), 2 * old_capacity);
    if (!arena)
        return alloc_resize(items, *capacity, item_bytes);
    void *larger = arena_alloc(arena, *capacity * item_bytes);
    return items ? memcpy(larger, items, old_capacity * item_bytes) : larger;
}

/* Makes room for `extra` more items. */
#define ARENA_RESERVE(arena, list, extra)                                                                 \
    ((list)->count + (extra) > (list)->capacity                                                           \
         ? (void)((list)->items = list_grow(arena, (list)->items, &(list)->capacity,                      \
                                            (list)->count + (extra), sizeof(__typeof__(*(list)->items)))) \
         : (void)0)
#define LIST_RESERVE(list, extra) ARENA_RESERVE(NULL, list, extra)

/* The value is computed first, so it may come from the same list. */
#define ARENA_PUSH(arena, list, ...)                        \
    do {                                                    \
        __typeof__(*(list)->items) pushed_ = (__VA_ARGS__); \
        ARENA_RESERVE(arena, list, 1);                      \
        (list)->items[(list)->count++] = pushed_;           \
    } while (0)
#define LIST_PUSH(list, ...) ARENA_PUSH(NULL, list, __VA_ARGS__)

#define LIST_LAST(list) ((list)->items[(list)->count - 1])
#define LIST_POP(list) ((list)->items[--(list)->count])
#define LIST_FREE(list) (free((list)->items), (list)->items = NULL, (list)->count = (list)->capacity = 0)

/* `item` points at each element in turn. The body must not push to the list. */
#define LIST_FOR_EACH(item, list)                                                                        \
    for (__typeof__(*(list)->items) *item = (list)->items; item && item < (list)->items + (list)->count; \
         item++)
