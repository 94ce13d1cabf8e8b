#include "sim/check/shadow.h"

#include "sim/exec/access.h"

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
    for (uint64_t i = 0; i < divide_up(shadow->bytes, SHADOW_PAGE_BYTES); i++) {
        struct shadow_page *page = shadow->pages[i];
        if (!page)
            continue;
        for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
            free(page->planes[plane]);
        free(page->values);
        free(page);
    }
    free(shadow->pages);
    free(shadow);
}

void shadow_add_plane(struct shadow_page *page, unsigned plane)
{
    page->planes[plane] = alloc_zeroed(page->bytes >> page->cell_shift, sizeof(struct stamp));
}

static void split_cells(struct shadow_page *page, uint32_t cell_shift)
{
    uint32_t lost = page->cell_shift - cell_shift;
    page->cell_shift = cell_shift;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        struct stamp *wide = page->planes[plane];
        if (!wide)
            continue;
        shadow_add_plane(page, plane);
        for (uint32_t cell = 0; cell < page->bytes >> cell_shift; cell++)
            page->planes[plane][cell] = wide[cell >> lost];
        free(wide);
    }
}

struct shadow_page *shadow_open(struct shadow *shadow, uint64_t offset, uint32_t access_bytes)
{
    uint64_t index = offset / SHADOW_PAGE_BYTES;
    struct shadow_page *page = shadow->pages[index];
    if (UNLIKELY(!page)) {
        page = shadow->pages[index] = alloc_zeroed(1, sizeof *page);
        page->bytes = (uint32_t)MIN(SHADOW_PAGE_BYTES, shadow->bytes - index * SHADOW_PAGE_BYTES);
        page->cell_shift = lowest_bit(access_bytes);
    }
    if (UNLIKELY(page->cell_shift > lowest_bit(access_bytes)))
        split_cells(page, lowest_bit(access_bytes));
    return page;
}
