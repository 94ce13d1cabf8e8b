/* Who has accessed each byte of a buffer or of a block's shared memory. A cell holds two stamps for each use.
 * A page's cells are as wide as the narrowest access to it, and its planes exist only once they are needed,
 * so a buffer of floats that is only written costs 3 bytes of stamps and 1 of value for each of its own. */
#pragma once

#include "sim/check/facts.h"
#include "sim/check/ordering.h"

enum { SHADOW_PAGE_BYTES = 4096, STAMPS_PER_USE = 2, PLANE_COUNT = USE_COUNT * STAMPS_PER_USE };

struct shadow_page {
    uint32_t bytes, cell_shift;
    uint32_t latest[PLANE_COUNT]; /* no stamp of the plane has a later time; 0 while there is no plane */
    struct stamp *planes[PLANE_COUNT];
    uint8_t *values; /* what the last store left; NULL before the first */
};

struct shadow {
    uint64_t bytes;
    struct shadow_page **pages;
    LIST(void *) allocated, mapped; /* the memory of the pages */
    char *spare;                    /* in the last that was mapped */
    size_t spare_bytes;
};

struct shadow *shadow_create(uint64_t bytes);
void shadow_free(struct shadow *shadow);

/* The page of an access, with cells that are no wider than it. */
struct shadow_page *shadow_open(struct shadow *shadow, uint64_t offset, uint32_t access_bytes);
void shadow_add_plane(struct shadow *shadow, struct shadow_page *page, unsigned plane);
/* Zeroed, and freed with the shadow. */
void *shadow_allocate(struct shadow *shadow, size_t bytes);

/* The plane, for a stamp of this time. */
static inline struct stamp *shadow_plane(struct shadow *shadow, struct shadow_page *page, unsigned plane,
                                         uint32_t time)
{
    if (!page->planes[plane])
        shadow_add_plane(shadow, page, plane);
    page->latest[plane] = MAX(page->latest[plane], time);
    return page->planes[plane];
}
