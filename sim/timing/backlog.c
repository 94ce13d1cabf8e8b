/* Turns the runs of a trail into stretches of operations, each followed by what it accesses. */
#include "sim/timing/backlog.h"

#include "sim/timing/region_match.h"

#define DROP_FIRST(list, dropped)                                                                     \
    do {                                                                                              \
        (list)->count -= (dropped);                                                                   \
        if ((list)->count > 0)                                                                        \
            memmove((list)->items, (list)->items + (dropped), (list)->count * sizeof *(list)->items); \
    } while (0)

static const union backlog_entry no_entries = {.header = {.kind = BACKLOG_END}};

const union backlog_entry *backlog_start(struct backlog *backlog, struct arena *arena, bool keeps_masks)
{
    backlog->arena = arena;
    backlog->entries.count = backlog->masks.count = backlog->next_mask = backlog->lanes = 0;
    backlog->last_region = NULL;
    backlog->has_jumped = false;
    backlog->keeps_masks = keeps_masks;
    return &no_entries;
}

void backlog_open(struct backlog *backlog, const union backlog_entry *next, uint32_t room)
{
    uint32_t read = backlog->entries.count - backlog_length(backlog, next);
    DROP_FIRST(&backlog->entries, read);
    if (backlog->entries.capacity == 0)
        ARENA_RESERVE(backlog->arena, &backlog->entries, room + room / 2);
    backlog->open_stretch = 0;
    if (backlog->keeps_masks) {
        DROP_FIRST(&backlog->masks, backlog->next_mask);
        backlog->next_mask = 0;
    }
}

const union backlog_entry *backlog_close(struct backlog *backlog)
{
    ARENA_RESERVE(backlog->arena, &backlog->entries, 1);
    backlog->entries.items[backlog->entries.count].header = (struct backlog_header){.kind = BACKLOG_END};
    return backlog->entries.items;
}

void backlog_add_mark(struct backlog *backlog, enum backlog_kind kind)
{
    ARENA_PUSH(backlog->arena, &backlog->entries, (union backlog_entry){.header = {.kind = kind}});
    backlog->open_stretch = 0;
}

static void add_masks(struct backlog *backlog, const struct plan *plan, const struct region_match *match)
{
    const struct operation *operations = &plan->form->operations.items[match->region->first_operation];
    for (uint32_t i = 0; i < match->region->operation_count; i++)
        ARENA_PUSH(backlog->arena, &backlog->masks, match->steps[operations[i].step].mask);
}

/* `lanes` entered the region. */
ALWAYS_INLINE void add_operations(struct backlog *backlog, const struct plan *plan,
                                  const struct region_match *match, uint32_t lanes)
{
    const struct region *region = backlog->last_region = match->region;
    bool jumped = backlog->has_jumped | match->jumped, has_diverged = backlog->lanes & ~lanes;
    backlog->has_jumped = jumped && region->operation_count == 0;
    if (region->operation_count == 0)
        return;
    backlog->lanes = lanes;
    if (UNLIKELY(backlog->keeps_masks))
        add_masks(backlog, plan, match);

    struct backlog_header header = {region->first_operation, BACKLOG_STRETCH, jumped, has_diverged,
                                    region->first_operation + region->operation_count};
    if (backlog->open_stretch && !jumped && !has_diverged) {
        struct backlog_header *last = &backlog->entries.items[backlog->open_stretch - 1].header;
        if (last->end_operation == header.first_operation) {
            last->end_operation = header.end_operation;
            return;
        }
    }
    ARENA_PUSH(backlog->arena, &backlog->entries, (union backlog_entry){.header = header});
    backlog->open_stretch = backlog->entries.count;
}

/* The region's accesses begin with number `first` of the trail. */
ALWAYS_INLINE void add_accesses(struct backlog *backlog, const struct plan *plan,
                                const struct region_match *match, const struct trail *trail, uint32_t first)
{
    const uint32_t *range = &plan->first_access[match->region - plan->form->regions.items];
    const struct planned_access *planned = plan->accesses + range[0], *end = plan->accesses + range[1];
    for (; planned < end; planned++) {
        const struct matched_step *step = &match->steps[planned->step];
        static const struct trail_access nothing;
        const struct trail_access *access =
            step->mask ? &trail->accesses.items[first + step->first_access + planned->access] : &nothing;
        uint32_t line_count = access->summary.line_count;
        ARENA_RESERVE(backlog->arena, &backlog->entries, 1 + line_count);
        union backlog_entry *entry = &backlog->entries.items[backlog->entries.count];
        backlog->entries.count += 1 + line_count;
        entry->access = access->summary;
        for (uint32_t i = 0; i < line_count; i++)
            entry[1 + i].line = trail->lines.items[access->first_line + i];
    }
}

/* It follows the whole region of its op, which costs about the same as a call from the middle. */
static void add_detour(struct backlog *backlog, const struct plan *plan, const struct trail_detour *taken)
{
    const struct region *detour = plan->form->detours ? &plan->form->detours[taken->op] : NULL;
    if (!detour || detour->operation_count == 0)
        return;
    struct backlog_header header = {detour->first_operation, BACKLOG_STRETCH, true, taken->splits,
                                    detour->first_operation + detour->operation_count};
    ARENA_PUSH(backlog->arena, &backlog->entries, (union backlog_entry){.header = header});
    backlog->open_stretch = 0;
    for (uint32_t i = 0; backlog->keeps_masks && i < detour->operation_count; i++)
        ARENA_PUSH(backlog->arena, &backlog->masks, taken->mask);
}

static void drop_from_trail(struct trail *trail, uint32_t runs, uint32_t accesses, uint32_t detours)
{
    DROP_FIRST(&trail->detours, detours);
    LIST_FOR_EACH (detour, &trail->detours)
        detour->run -= runs;
    uint32_t lines =
        accesses < trail->accesses.count ? trail->accesses.items[accesses].first_line : trail->lines.count;
    DROP_FIRST(&trail->runs, runs);
    DROP_FIRST(&trail->accesses, accesses);
    DROP_FIRST(&trail->lines, lines);
    LIST_FOR_EACH (access, &trail->accesses)
        access->first_line -= lines;
}

void backlog_add_trail(struct backlog *backlog, const struct plan *plan, struct trail *trail, bool can_grow)
{
    struct region_match match;
    match.region = backlog->last_region;
    uint32_t runs = 0, accesses = 0, detours = 0;
    while (runs < trail->runs.count &&
           region_match(plan->form, &trail->runs.items[runs], trail->runs.count - runs, can_grow, &match)) {
        add_operations(backlog, plan, &match, trail->runs.items[runs].mask);
        add_accesses(backlog, plan, &match, trail, accesses);
        runs += match.run_count;
        accesses += match.access_count;
        for (; UNLIKELY(detours < trail->detours.count) && trail->detours.items[detours].run < runs;
             detours++)
            add_detour(backlog, plan, &trail->detours.items[detours]);
    }
    drop_from_trail(trail, runs, accesses, detours);
}

void backlog_add_step(struct backlog *backlog, const struct plan *plan, struct trail_run step)
{
    struct region_match match;
    match.region = backlog->last_region;
    region_match(plan->form, &step, 1, false, &match);
    add_operations(backlog, plan, &match, step.mask);
}

void backlog_finish_step(struct backlog *backlog, const struct plan *plan, struct trail *trail)
{
    struct region_match match;
    match.region = backlog->last_region;
    match.steps[0] = (struct matched_step){trail->runs.items[0].mask, 0};
    add_accesses(backlog, plan, &match, trail, 0);
    trail->runs.count = trail->accesses.count = trail->lines.count = trail->detours.count = 0;
}
