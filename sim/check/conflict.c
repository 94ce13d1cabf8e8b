#include "sim/check/conflict.h"

#include "sim/exec/fault.h"

struct conflict {
    const struct sweep *sweep;
    struct stamp earlier, later;
    enum use earlier_use;
    int64_t offset; /* in the buffer or variable */
    enum distance distance;
};

static const struct instruction *instruction_of(const struct sweep *sweep, struct stamp stamp)
{
    return sweep->incidents->launch->program->ops.items[stamp_op(stamp)].instruction;
}

static bool is_write(enum use use)
{
    return use == USE_WRITE || use == USE_STRONG_WRITE;
}

static bool is_between_strong(const struct conflict *conflict)
{
    return conflict->earlier_use >= USE_STRONG_READ && conflict->sweep->use >= USE_STRONG_READ;
}

static bool is_opencl(const char *file)
{
    size_t length = strlen(file);
    return length > 3 && strcmp(file + length - 3, ".cl") == 0;
}

static void add_remedy(struct text *text, const struct conflict *conflict)
{
    const struct sweep *sweep = conflict->sweep;
    struct source_place here = sweep->incidents->facts->ops[stamp_op(conflict->later)].place;
    bool is_one_line = here.line == sweep->incidents->facts->ops[stamp_op(conflict->earlier)].place.line;
    const char *barrier = is_opencl(here.file)                ? "barrier()"
                          : conflict->distance == IN_ONE_WARP ? "__syncwarp()"
                                                              : "__syncthreads()";
    if (is_between_strong(conflict))
        text_add(text, "One of them is atomic only within its block: use the atomic without `_block`.");
    else if (conflict->distance == IN_TWO_BLOCKS)
        text_add(
            text,
            "Blocks run in any order, and no barrier joins them. Use atomics, write to another buffer, or "
            "split the kernel in two; data that a flag hands over needs a device-wide fence before the flag "
            "is set.");
    else if (stamp_op(conflict->earlier) == stamp_op(conflict->later) &&
             conflict->earlier.time == conflict->later.time)
        text_add(text, "Use an atomic, or let only one thread write each element.");
    else if (is_one_line)
        text_format(text, "Use an atomic, or read into a variable and call %s before the write.", barrier);
    else
        text_format(text, "Call %s between the two.", barrier);
    if (conflict->distance == IN_ONE_WARP && sweep->incidents->launch->config->divergence != DIVERGENCE_STACK)
        text_add(text, " Since Volta, the lanes of a warp need not run in lock-step.");
}

static void describe_pair(struct text *text, const struct conflict *conflict)
{
    const struct sweep *sweep = conflict->sweep;
    const struct launch *launch = sweep->incidents->launch;
    struct stamp earlier = conflict->earlier, later = conflict->later;
    struct source_place there = sweep->incidents->facts->ops[stamp_op(earlier)].place;
    describe_deed(text, launch, later.block, stamp_thread(later), stamp_op(later), is_write(sweep->use));
    describe_accessed(text, launch, sweep->event, conflict->offset);
    text_format(text, " in %s memory, and ", space_names[sweep->event->space]);
    describe_deed(text, launch, earlier.block, stamp_thread(earlier), stamp_op(earlier),
                  is_write(conflict->earlier_use));
    text_format(text, "it at %s:%u, with nothing to order the two\n  ", there.file, there.line);
}

static void add_incident(const struct conflict *conflict, enum incident_type type)
{
    struct text *text = incidents_add(
        conflict->sweep->incidents,
        (struct sighting){type, stamp_op(conflict->later), stamp_op(conflict->earlier), conflict->distance});
    if (!text)
        return;
    describe_pair(text, conflict);
    if (type == INCIDENT_SAME_VALUE)
        text_add(text, "Both write the same value, so the order does not matter.");
    else if (type == INCIDENT_VOLATILE_EXCHANGE)
        text_add(text, "Both are volatile, but since Volta the lanes of a warp need not run in lock-step: if "
                       "the order matters, call __syncwarp() between them.");
    else
        add_remedy(text, conflict);
}

bool conflict_between_strong_matters(const struct sweep *sweep)
{
    return sweep->incidents->facts->has_narrow_atomics ||
           instruction_of(sweep, sweep->stamp)->order == ORDER_VOLATILE;
}

static void judge_strong(const struct conflict *conflict)
{
    const struct instruction *earlier = instruction_of(conflict->sweep, conflict->earlier);
    const struct instruction *later = instruction_of(conflict->sweep, conflict->later);
    if (conflict->distance == IN_TWO_BLOCKS && (earlier->scope == SCOPE_CTA || later->scope == SCOPE_CTA))
        add_incident(conflict, INCIDENT_RACE);
    else if (conflict->distance == IN_ONE_WARP && earlier != later && earlier->order == ORDER_VOLATILE &&
             later->order == ORDER_VOLATILE)
        add_incident(conflict, INCIDENT_VOLATILE_EXCHANGE);
}

/* Lanes in lock-step that execute `x++` together write one value, but all their updates except one are lost.
 */
static bool loses_update(const struct conflict *conflict, const struct shadow_page *page, uint32_t cell)
{
    const struct stamp *reads = page->planes[USE_READ];
    const struct op_facts *ops = conflict->sweep->incidents->facts->ops;
    return conflict->distance == IN_ONE_WARP && reads && reads[cell].time >= conflict->sweep->horizon &&
           stamp_distance(reads[cell], conflict->later) == IN_ONE_WARP &&
           ops[stamp_op(reads[cell])].place.line == ops[stamp_op(conflict->later)].place.line;
}

void conflict_judge(const struct sweep *sweep, const struct shadow_page *page, uint32_t cell, unsigned plane,
                    unsigned lane)
{
    const struct access_event *event = sweep->event;
    uint32_t at = cell << page->cell_shift;
    uint32_t into_lane = at - (uint32_t)((sweep->first + sweep->deltas[lane]) % SHADOW_PAGE_BYTES);
    struct conflict conflict = {sweep, page->planes[plane][cell], stamp_of_lane(sweep->stamp, lane),
                                plane / STAMPS_PER_USE,
                                .offset = event->first + event->deltas[lane] + into_lane};
    conflict.distance = stamp_distance(conflict.earlier, conflict.later);
    if (is_between_strong(&conflict)) {
        judge_strong(&conflict);
        return;
    }
    bool is_same_value = event->kind == ACCESS_STORE && is_write(conflict.earlier_use) &&
                         !is_atomic(instruction_of(sweep, conflict.earlier)) &&
                         memcmp(page->values + at, event->data + (size_t)lane * event->lane_bytes + into_lane,
                                1U << page->cell_shift) == 0;
    add_incident(&conflict,
                 is_same_value && !loses_update(&conflict, page, cell) ? INCIDENT_SAME_VALUE : INCIDENT_RACE);
}
