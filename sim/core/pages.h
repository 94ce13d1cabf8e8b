/* Large zeroed areas straight from the operating system. Pages that nobody touches cost nothing. */
#pragma once

#include "isa/util.h"

/* NULL if the host has no room. `dense` says that most of it will be touched, so huge pages pay off. */
void *pages_map(uint64_t bytes, bool dense);
/* Makes the host provide the page of this byte, and changes nothing. */
void pages_touch(volatile uint8_t *byte);
void pages_unmap(void *start, uint64_t bytes);

enum { HOST_LINE_BYTES = 64, HUGE_PAGE_BYTES = 2 << 20 };

ALWAYS_INLINE void prefetch_bytes(const void *start, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += HOST_LINE_BYTES) {
        __builtin_prefetch((const char *)start + at);
        __asm__ volatile(""); /* or gcc finds that the caller has no effect, and drops its call */
    }
}

/* The host stalls on many prefetches at once. This asks for an area a little at a time, beside other work. */
struct slow_prefetch {
    const char *next;
    size_t half_step;
};

static inline struct slow_prefetch slow_prefetch_of(const void *start, size_t bytes, size_t steps)
{
    return (struct slow_prefetch){start, bytes / (2 * steps)};
}

ALWAYS_INLINE void slow_prefetch_step(struct slow_prefetch *prefetch)
{
    enum { FOR_READING = 0, INTO_SECOND_LEVEL = 2 };
    __builtin_prefetch(prefetch->next, FOR_READING, INTO_SECOND_LEVEL);
    __builtin_prefetch(prefetch->next + prefetch->half_step, FOR_READING, INTO_SECOND_LEVEL);
    prefetch->next += 2 * prefetch->half_step;
}
