/* Finds the region of the timed form that the next runs of a warp's trail make up. */
#pragma once

#include "sim/exec/trail.h"
#include "sim/load/timed/timed_form.h"

/* An operation's trail access is number `first_access + operation.access` of those that its region takes.
 * With `mask` 0 the run was skipped: the operation issues, and accesses nothing. */
struct matched_step {
    uint32_t mask, first_access;
};

/* Before a match, `region` is the warp's last one, or NULL. */
struct region_match {
    const struct region *region;
    uint32_t run_count, access_count;            /* that the region takes from the trail; at least one run */
    bool jumped;                                 /* a taken branch, or a switch of paths, led here */
    struct matched_step steps[MAX_REGION_STEPS]; /* by operation.step */
};

static inline void region_match_enter(struct region_match *match, const struct region *region)
{
    match->jumped =
        match->region && (region <= match->region || region->code_order - match->region->code_order > 1);
    match->region = region;
}

/* The sides of a branch can reach the trail in either order. Looks for `run` in the optional steps before
 * `step`. */
static inline bool region_match_passed_side(const struct region_step *steps, uint32_t run, uint32_t *step)
{
    while (*step && steps[--*step].is_optional)
        if (steps[*step].run == run)
            return true;
    return false;
}

/* Binds the region's steps to the runs, up to the first step that is needed and missing. Returns the number
 * of that step, or the number of steps. */
ALWAYS_INLINE uint32_t region_match_steps(const struct timed_form *form, const struct region_entry *entry,
                                          const struct trail_run *runs, uint32_t run_count,
                                          struct region_match *match)
{
    const struct region *region = &form->regions.items[entry->region];
    const struct region_step *steps = &form->steps.items[region->first_step];
    uint32_t step = 0, taken = 0, accesses = 0;
    for (; step < entry->step; step++)
        match->steps[step].mask = 0;
    while (step < region->step_count && taken < run_count) {
        uint32_t bound = step;
        if (LIKELY(runs[taken].run == steps[step].run)) {
            step++;
        } else if (steps[step].is_optional) {
            match->steps[step++].mask = 0;
            continue;
        } else if (!region_match_passed_side(steps, runs[taken].run, &bound)) {
            break;
        }
        match->steps[bound].mask = runs[taken++].mask;
        match->steps[bound].first_access = accesses;
        accesses += steps[bound].access_count;
    }
    match->run_count = taken;
    match->access_count = accesses;
    return step;
}

/* Lanes that leave an unrolled loop early run its remainder code, one piece after another. Taking the last
 * trips in smaller pieces makes as many. */
static inline bool region_match_ends_ragged(const struct region *region, const struct trail_run *runs,
                                            uint32_t run_count, const struct region_match *match)
{
    return match->steps[region->step_count - 1].mask != runs[0].mask && match->run_count < run_count &&
           runs[match->run_count].run != runs[0].run;
}

/* `runs` are the pending ones, at least one. `can_grow` says that warp_run_ahead would add to them now. Only
 * then can the result be false: run ahead and ask again. */
ALWAYS_INLINE bool region_match(const struct timed_form *form, const struct trail_run *runs,
                                uint32_t run_count, bool can_grow, struct region_match *match)
{
    for (const struct region_entry *entry = &form->entries.items[form->first_entry[runs[0].run]];; entry++) {
        const struct region *region = &form->regions.items[entry->region];
        if (region->step_count == 1) {
            match->steps[0] = (struct matched_step){runs[0].mask, 0};
            match->run_count = 1;
            match->access_count = form->steps.items[region->first_step].access_count;
            region_match_enter(match, region);
            return true;
        }
        uint32_t step = region_match_steps(form, entry, runs, run_count, match);
        if (step < region->step_count) {
            if (can_grow && match->run_count == run_count)
                return false;
            if (entry->is_choice)
                continue;
            for (; step < region->step_count; step++)
                match->steps[step].mask = 0;
        } else if (entry->is_choice && region_match_ends_ragged(region, runs, run_count, match)) {
            continue;
        }
        region_match_enter(match, region);
        return true;
    }
}
