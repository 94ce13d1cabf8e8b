#include "sim/check/sweep.h"

#include "sim/check/conflict.h"
#include "sim/exec/lanes.h"

#define PLANES_OF(use) (((1U << STAMPS_PER_USE) - 1) << (use)*STAMPS_PER_USE)

static uint32_t rival_planes(const struct sweep *sweep)
{
    static const uint32_t plain_rivals[USE_COUNT] = {
        [USE_READ] = PLANES_OF(USE_WRITE) | PLANES_OF(USE_STRONG_WRITE),
        [USE_WRITE] = (1U << PLANE_COUNT) - 1,
        [USE_STRONG_READ] = PLANES_OF(USE_WRITE),
        [USE_STRONG_WRITE] = PLANES_OF(USE_READ) | PLANES_OF(USE_WRITE),
    };
    if (!sweep->event)
        return 0;
    if (sweep->use < USE_STRONG_READ || !conflict_between_strong_matters(sweep))
        return plain_rivals[sweep->use];
    return plain_rivals[sweep->use] | PLANES_OF(USE_STRONG_WRITE) |
           (sweep->use == USE_STRONG_WRITE ? PLANES_OF(USE_STRONG_READ) : 0);
}

ALWAYS_INLINE bool is_settled(const struct sweep *sweep, struct stamp earlier, uint32_t thread)
{
    return earlier.time < sweep->horizon || happened_before(sweep->order, earlier, thread);
}

/* Of accesses that nothing orders, a cell keeps the two that are farthest apart. A barrier cannot order a
 * later access after those without ordering it after the others too. */
ALWAYS_INLINE void keep_second(const struct sweep *sweep, struct stamp first, struct stamp *second,
                               struct stamp stamp)
{
    if (is_settled(sweep, *second, stamp.thread) ||
        stamp_distance(first, stamp) >= stamp_distance(first, *second))
        *second = stamp;
}

/* A strong read comes after the strong writes that it sees, and so does all that its thread does next. */
static void forget_seen_writes(const struct sweep *sweep, struct shadow_page *page, uint32_t cell,
                               uint32_t thread)
{
    FOR_ACTIVE_LANES (plane, PLANES_OF(USE_STRONG_WRITE))
        if (page->planes[plane] && !is_settled(sweep, page->planes[plane][cell], thread))
            page->planes[plane][cell].time = 0;
}

/* The page that the last lane was in. */
struct open_page {
    uint64_t start;
    struct shadow_page *page;
    struct stamp *own;
    uint32_t rivals; /* planes that have recent stamps, except `own` */
};

static struct open_page open_page(const struct sweep *sweep, uint64_t offset, uint32_t rivals)
{
    struct shadow_page *page = shadow_open(sweep->shadow, offset, sweep->lane_bytes);
    unsigned own = sweep->use * STAMPS_PER_USE;
    uint32_t recent = 0;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
        recent |= (uint32_t)(page->latest[plane] >= sweep->horizon) << plane;
    if (!page->values && sweep->event && sweep->event->kind == ACCESS_STORE)
        page->values = alloc_zeroed(page->bytes, 1);
    return (struct open_page){offset - offset % SHADOW_PAGE_BYTES, page,
                              shadow_plane(page, own, sweep->stamp.time), rivals & recent & ~(1U << own)};
}

/* `sweep` is a copy that stays in registers, and `original` is for the calls. */
ALWAYS_INLINE void visit_cell(const struct sweep *sweep, const struct sweep *original,
                              const struct open_page *open, uint32_t cell, struct stamp stamp,
                              uint32_t rivals)
{
    struct shadow_page *page = open->page;
    unsigned own = sweep->use * STAMPS_PER_USE;
    FOR_ACTIVE_LANES (plane, open->rivals)
        if (UNLIKELY(!is_settled(sweep, page->planes[plane][cell], stamp.thread)))
            conflict_judge(original, page, cell, plane, stamp.thread % WARP_SIZE);
    if (UNLIKELY(sweep->use == USE_STRONG_READ))
        forget_seen_writes(original, page, cell, stamp.thread);
    if (is_settled(sweep, open->own[cell], stamp.thread)) {
        open->own[cell] = stamp;
        return;
    }
    if (rivals >> own & 1)
        conflict_judge(original, page, cell, own, stamp.thread % WARP_SIZE);
    keep_second(sweep, open->own[cell], &shadow_plane(page, own + 1, stamp.time)[cell], stamp);
}

void sweep_run(const struct sweep *original)
{
    const struct sweep sweep = *original;
    uint32_t rivals = rival_planes(original), bytes = sweep.lane_bytes;
    const uint8_t *data = sweep.event && sweep.event->kind == ACCESS_STORE ? sweep.event->data : NULL;
    struct open_page open = open_page(original, (uint64_t)sweep.first, rivals);
    FOR_ACTIVE_LANES (lane, sweep.mask) {
        uint64_t offset = (uint64_t)(sweep.first + sweep.deltas[lane]);
        if (offset - open.start >= SHADOW_PAGE_BYTES)
            open = open_page(original, offset, rivals);
        uint32_t at = offset % SHADOW_PAGE_BYTES, shift = open.page->cell_shift, cell = at >> shift;
        struct stamp stamp = sweep.stamp;
        stamp.thread += lane;
        do
            visit_cell(&sweep, original, &open, cell, stamp, rivals);
        while (++cell << shift < at + bytes);
        if (data && bytes == sizeof(uint32_t))
            memcpy(open.page->values + at, data + lane * sizeof(uint32_t), sizeof(uint32_t));
        else if (data)
            memcpy(open.page->values + at, data + (size_t)lane * bytes, bytes);
    }
}

void sweep_supersede(struct shadow *shadow, uint64_t offset, uint32_t bytes, struct stamp stamp)
{
    struct shadow_page *page = shadow_open(shadow, offset, bytes);
    struct stamp *const *planes = &page->planes[(size_t)USE_STRONG_WRITE * STAMPS_PER_USE];
    uint32_t at = offset % SHADOW_PAGE_BYTES;
    for (uint32_t cell = at >> page->cell_shift; cell << page->cell_shift < at + bytes; cell++) {
        planes[0][cell] = stamp;
        if (planes[1])
            planes[1][cell].time = 0;
    }
}
