#include "sim/core/pages.h"

#include <sys/mman.h>

enum { WORTH_A_HUGE_PAGE = HUGE_PAGE_BYTES / 2 };

static uint64_t mapped_bytes(uint64_t bytes)
{
    return bytes < WORTH_A_HUGE_PAGE ? MAX(bytes, 1) : round_up(bytes, HUGE_PAGE_BYTES);
}

static char *map(uint64_t bytes)
{
    void *start =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

void *pages_map(uint64_t bytes, bool dense)
{
    bytes = mapped_bytes(bytes);
    if (!dense || bytes < HUGE_PAGE_BYTES)
        return map(bytes);

    char *area = map(bytes + HUGE_PAGE_BYTES);
    if (!area)
        return NULL;
    size_t before = round_up((uintptr_t)area, HUGE_PAGE_BYTES) - (uintptr_t)area;
    if (before)
        munmap(area, before);
    munmap(area + before + bytes, HUGE_PAGE_BYTES - before);
#ifdef MADV_HUGEPAGE
    madvise(area + before, bytes, MADV_HUGEPAGE);
#endif
    return area + before;
}

void pages_touch(volatile uint8_t *byte)
{
    /* A read and then a write would fault twice. */
    __atomic_fetch_add(byte, 0, __ATOMIC_RELAXED);
}

void pages_unmap(void *start, uint64_t bytes)
{
    if (start)
        munmap(start, mapped_bytes(bytes));
}
