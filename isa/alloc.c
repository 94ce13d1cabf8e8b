#include "isa/alloc.h"

#include <stdlib.h>
#include <string.h>

#include "isa/util.h"

enum { CACHE_LINE_BYTES = 64 };

static void *or_abort(void *block)
{
    if (!block)
        abort();
    return block;
}

void *alloc_zeroed(size_t count, size_t size)
{
    return or_abort(calloc(MAX(count, 1), MAX(size, 1)));
}

void *alloc_aligned(size_t bytes)
{
    size_t padded = round_up(MAX(bytes, 1), CACHE_LINE_BYTES);
    return memset(or_abort(aligned_alloc(CACHE_LINE_BYTES, padded)), 0, padded);
}

void *alloc_resize(void *block, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        abort();
    return or_abort(realloc(block, MAX(bytes, 1)));
}

char *alloc_string(const char *string)
{
    return or_abort(strdup(string));
}
