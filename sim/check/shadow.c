#include "sim/check/shadow.h"

#include "sim/core/pages.h"
#include "sim/exec/access.h"

/* Huge pages spare a large buffer's shadow most of its page faults. */
enum { MAPPED_FROM_BYTES = 512 << 10, MAPPING_BYTES = 2 << 20 };

struct shadow *shadow_create(uint64_t bytes)
{
    struct shadow *shadow = alloc_zeroed(1, sizeof *shadow);
    shadow->bytes = round_up(bytes, MAX_ACCESS_BYTES);
    shadow->pages = alloc_zeroed(divide_up(bytes, SHADOW_PAGE_BYTES) + 1, sizeof(struct shadow_page *));
    return shadow;
}

void shadow_free(struct shadow *shadow)
{
    if (!shadow)
        return;
    LIST_FOR_EACH (memory, &shadow->allocated)
        free(*memory);
    LIST_FOR_EACH (memory, &shadow->mapped)
        pages_unmap(*memory, MAPPING_BYTES);
    LIST_FREE(&shadow->allocated);
    LIST_FREE(&shadow->mapped);
    free(shadow->pages);
    free(shadow);
}

void *shadow_allocate(struct shadow *shadow, size_t bytes)
{
    bytes = round_up(bytes, sizeof(void *));
    if (shadow->spare_bytes < bytes && shadow->bytes >= MAPPED_FROM_BYTES) {
        shadow->spare = pages_map(MAPPING_BYTES, true);
        shadow->spare_bytes = shadow->spare ? MAPPING_BYTES : 0;
        LIST_PUSH(&shadow->mapped, shadow->spare);
    }
    if (shadow->spare_bytes < bytes) {
        LIST_PUSH(&shadow->allocated, alloc_zeroed(bytes, 1));
        return LIST_LAST(&shadow->allocated);
    }
    shadow->spare_bytes -= bytes;
    shadow->spare += bytes;
    return shadow->spare - bytes;
}

void shadow_add_plane(struct shadow *shadow, struct shadow_page *page, unsigned plane)
{
    page->planes[plane] = shadow_allocate(shadow, (page->bytes >> page->cell_shift) * sizeof(struct stamp));
}

static void split_cells(struct shadow *shadow, struct shadow_page *page, uint32_t cell_shift)
{
    uint32_t lost = page->cell_shift - cell_shift;
    page->cell_shift = cell_shift;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        struct stamp *wide = page->planes[plane];
        if (!wide)
            continue;
        shadow_add_plane(shadow, page, plane);
        for (uint32_t cell = 0; cell < page->bytes >> cell_shift; cell++)
            page->planes[plane][cell] = wide[cell >> lost];
    }
}

struct shadow_page *shadow_open(struct shadow *shadow, uint64_t offset, uint32_t access_bytes)
{
    uint64_t index = offset / SHADOW_PAGE_BYTES;
    struct shadow_page *page = shadow->pages[index];
    if (UNLIKELY(!page)) {
        page = shadow->pages[index] = shadow_allocate(shadow, sizeof *page);
        page->bytes = (uint32_t)MIN(SHADOW_PAGE_BYTES, shadow->bytes - index * SHADOW_PAGE_BYTES);
        page->cell_shift = lowest_bit(access_bytes);
    }
    if (UNLIKELY(page->cell_shift > lowest_bit(access_bytes)))
        split_cells(shadow, page, lowest_bit(access_bytes));
    return page;
}
