/* Heap memory for bookkeeping. These never return NULL: a host that cannot spare a few bytes ends the
 * process. Memory whose size the user chooses (buffers) is mapped elsewhere, and failure is an error. */
#pragma once

#include <stddef.h>

void *alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
/* Zeroed, and aligned to a cache line. */
void *alloc_aligned(size_t bytes) __attribute__((returns_nonnull));
void *alloc_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
char *alloc_string(const char *string) __attribute__((returns_nonnull));
