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
    if (is_settled(sweep, *second, stamp_thread(stamp)) ||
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
        page->values = shadow_allocate(sweep->shadow, page->bytes);
    return (struct open_page){offset - offset % SHADOW_PAGE_BYTES, page,
                              shadow_plane(sweep->shadow, page, own, sweep->stamp.time),
                              rivals & recent & ~(1U << own)};
}

ALWAYS_INLINE void visit_cell(const struct sweep *sweep, const struct open_page *open, uint32_t cell,
                              unsigned lane, uint32_t rivals)
{
    struct shadow_page *page = open->page;
    struct stamp stamp = stamp_of_lane(sweep->stamp, lane);
    unsigned own = sweep->use * STAMPS_PER_USE, thread = stamp_thread(stamp);
    FOR_ACTIVE_LANES (plane, open->rivals)
        if (UNLIKELY(!is_settled(sweep, page->planes[plane][cell], thread)))
            conflict_judge(sweep, page, cell, plane, lane);
    if (UNLIKELY(sweep->use == USE_STRONG_READ))
        forget_seen_writes(sweep, page, cell, thread);
    if (is_settled(sweep, open->own[cell], thread)) {
        open->own[cell] = stamp;
        return;
    }
    if (rivals >> own & 1)
        conflict_judge(sweep, page, cell, own, lane);
    keep_second(sweep, open->own[cell], &shadow_plane(sweep->shadow, page, own + 1, stamp.time)[cell], stamp);
}

static const uint8_t *stored_data(const struct sweep *sweep)
{
    return sweep->event && sweep->event->kind == ACCESS_STORE ? sweep->event->data : NULL;
}

ALWAYS_INLINE void keep_value(uint8_t *value, const uint8_t *data, unsigned lane, uint32_t bytes)
{
    if (bytes == sizeof(uint32_t))
        memcpy(value, data + lane * sizeof(uint32_t), sizeof(uint32_t));
    else
        memcpy(value, data + (size_t)lane * bytes, bytes);
}

/* The quick path, for lanes that have one cell each in the open page, and find there only stamps that
 * barriers have settled. Returns the other lanes. */
static uint32_t visit_plain_lanes(const struct sweep *sweep, const struct open_page *open)
{
    const struct shadow_page *page = open->page;
    struct stamp stamp = sweep->stamp, *own = open->own;
    uint32_t first_thread = stamp_thread(stamp), horizon = sweep->horizon, shift = page->cell_shift;
    uint32_t first = (uint32_t)sweep->first % SHADOW_PAGE_BYTES, rest = 0;
    struct meetings meetings = ordering_meetings(sweep->order, first_thread / WARP_SIZE);
    uint32_t offsets[WARP_SIZE];
    FOR_EACH_LANE (lane) {
        offsets[lane] = first + (uint32_t)sweep->deltas[lane];
        rest |= lane_bits[lane] & -(uint32_t)(offsets[lane] >= SHADOW_PAGE_BYTES);
    }
    FOR_ACTIVE_LANES (plane, open->rivals) {
        const struct stamp *rival = page->planes[plane];
        FOR_ACTIVE_LANES (lane, sweep->mask & ~rest) {
            struct stamp earlier = rival[offsets[lane] >> shift];
            if (earlier.time >= horizon && !came_before_meeting(meetings, earlier, first_thread + lane))
                rest |= 1U << lane;
        }
    }
    FOR_ACTIVE_LANES (lane, sweep->mask & ~rest) {
        struct stamp *cell = &own[offsets[lane] >> shift];
        if (cell->time < horizon || came_before_meeting(meetings, *cell, first_thread + lane))
            *cell = stamp_of_lane(stamp, lane);
        else
            rest |= 1U << lane;
    }
    const uint8_t *data = stored_data(sweep);
    if (data && !rest && sweep->event->is_consecutive)
        memcpy(page->values + first, data, (size_t)WARP_SIZE << shift);
    else if (data)
        FOR_ACTIVE_LANES (lane, sweep->mask & ~rest)
            keep_value(page->values + offsets[lane], data, lane, 1U << shift);
    return rest;
}

void sweep_run(const struct sweep *sweep)
{
    uint32_t rivals = rival_planes(sweep), bytes = sweep->lane_bytes, lanes = sweep->mask;
    struct open_page open = open_page(sweep, (uint64_t)sweep->first, rivals);
    if (bytes == 1U << open.page->cell_shift && sweep->use != USE_STRONG_READ)
        lanes = visit_plain_lanes(sweep, &open);
    const uint8_t *data = stored_data(sweep);
    FOR_ACTIVE_LANES (lane, lanes) {
        uint64_t offset = (uint64_t)(sweep->first + sweep->deltas[lane]);
        if (offset - open.start >= SHADOW_PAGE_BYTES)
            open = open_page(sweep, offset, rivals);
        uint32_t at = offset % SHADOW_PAGE_BYTES, shift = open.page->cell_shift;
        for (uint32_t cell = at >> shift; cell << shift < at + bytes; cell++)
            visit_cell(sweep, &open, cell, lane, rivals);
        if (data)
            keep_value(open.page->values + at, data, lane, bytes);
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
