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
