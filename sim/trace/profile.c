#include "sim/trace/profile.h"

#include "sim/trace/arrays.h"
#include "sim/trace/nesting.h"

struct run_totals {
    uint64_t executions, lanes;
};

struct op_totals {
    struct totals totals;
    struct recorded_access *worst;
};

/* PTX declares most arrays as bytes, and then the access says what an element is. */
static struct recorded_array array_of(const struct op *op, const struct access_event *event)
{
    struct recorded_array array =
        event->allocation ? array_of_allocation(event->allocation) : array_of_placement(event->placement);
    if (!array.element_bytes)
        array.element_bytes = op->element_bytes ? op->element_bytes : event->lane_bytes;
    return array;
}

static uint16_t waste_of(const struct access_event *event)
{
    if (event->space == SPACE_GLOBAL)
        return (uint16_t)(event->sectors - divide_up(event->used_bytes, SECTOR_BYTES));
    return event->space == SPACE_SHARED ? event->conflicts : MAX(event->passes, 1) - 1;
}

struct recorded_access access_from_event(const struct program *program, const struct access_event *event)
{
    const struct op *op = &program->ops.items[event->event.where];
    struct recorded_access access = {
        .array = array_of(op, event),
        .block = event->event.block,
        .cycle = event->event.cycle,
        .instruction = event->event.where,
        .mask = event->event.mask,
        .first = event->first,
        .warp = event->event.warp_in_block,
        .kind = event->kind,
        .space = event->space,
        .lane_bytes = event->lane_bytes,
        .through_l1 = event->kind == ACCESS_LOAD && op->goes_through_l1,
        .starts_request = event->starts_request,
        .passes = event->passes,
        .conflicts = event->conflicts,
        .sectors = event->sectors,
        .used_bytes = event->used_bytes,
        .waste = waste_of(event),
    };
    memcpy(access.deltas, event->deltas, sizeof access.deltas);
    return access;
}

/* Orders requests by what they waste, then by their lanes, then the earlier block and warp first. */
static bool is_worse(uint32_t waste, uint32_t mask, uint64_t block, uint32_t warp,
                     const struct recorded_access *other)
{
    if (!other)
        return true;
    if (waste != other->waste)
        return waste > other->waste;
    if (mask != other->mask && count_bits(mask) != count_bits(other->mask))
        return count_bits(mask) > count_bits(other->mask);
    return block != other->block ? block < other->block : warp < other->warp;
}

static void count_request(struct totals *totals, const struct access_event *event)
{
    if (event->space == SPACE_GLOBAL && event->kind == ACCESS_ATOMIC) {
        totals->atomic_requests++;
        totals->atomic_sectors += event->sectors;
    } else if (event->space == SPACE_GLOBAL) {
        totals->global_requests++;
        totals->sectors += event->sectors;
        totals->used_bytes += event->used_bytes;
        totals->least_sectors += divide_up(event->used_bytes, SECTOR_BYTES);
    } else if (event->space == SPACE_SHARED && event->kind != ACCESS_ATOMIC) {
        totals->shared_requests++;
        totals->passes += event->passes;
        totals->conflicts += event->conflicts;
    } else if (event->space == SPACE_CONST) {
        totals->constant_requests++;
        totals->constant_passes += event->passes;
    } else if (event->space == SPACE_LOCAL) {
        totals->local_requests++;
    }
}

static void digest_access(struct sm_profile *profile, const struct program *program,
                          const struct access_event *event)
{
    struct op_totals *op = &profile->ops[event->event.where];
    if (!event->starts_request || access_bypasses_banks(event))
        return;
    count_request(&op->totals, event);
    if (event->space == SPACE_LOCAL || !is_worse(waste_of(event), event->event.mask, event->event.block,
                                                 event->event.warp_in_block, op->worst))
        return;
    if (!op->worst)
        op->worst = alloc_zeroed(1, sizeof *op->worst);
    *op->worst = access_from_event(program, event);
}

/* A lane that sits a run out is charged to the innermost split that holds both it and the running lanes. */
static void charge_idle_lanes(struct sm_profile *profile, const struct nesting *nesting, uint32_t mask,
                              uint32_t instructions)
{
    for (uint32_t i = nesting->count, charged = mask; i-- > 0;) {
        const struct open_split *split = &nesting->splits[i];
        if (!split_holds(split, mask))
            continue;
        profile->ops[split->branch].totals.idle_lanes +=
            (uint64_t)count_bits(split->lanes & ~charged) * instructions;
        charged |= split->lanes;
    }
}

static void digest_run(struct sm_profile *profile, const struct program *program, const struct event *event)
{
    struct nesting *nesting = &profile->nestings[event->warp_in_sm];
    profile->runs[event->where].executions++;
    profile->runs[event->where].lanes += count_bits(event->mask);
    if (!nesting->count)
        return;
    nesting_run(nesting, event->mask);
    charge_idle_lanes(profile, nesting, event->mask, program->runs.items[event->where].op_count);
}

static void digest_split(struct sm_profile *profile, const struct program *program, const struct event *event)
{
    uint32_t branch = run_last_op(&program->runs.items[event->where]);
    profile->ops[branch].totals.splits++;
    nesting_split(&profile->nestings[event->warp_in_sm], branch, event->mask);
    profile->has_split = true;
}

static void digest_issue(struct sm_profile *profile, const struct issue_event *event)
{
    struct totals *totals = &profile->ops[event->event.where].totals;
    totals->issues++;
    totals->stalls[event->stall_reason - STALL_IDLE] += event->stall_cycles;
}

void profile_digest(struct sm_profile *profile, const struct launch *launch,
                    const struct event_buffer *events)
{
    const struct program *program = launch->program;
    if (!profile->runs) {
        profile->runs = alloc_zeroed(program->runs.count + 1, sizeof *profile->runs);
        profile->ops = alloc_zeroed(program->ops.count + 1, sizeof *profile->ops);
        profile->nestings =
            alloc_zeroed((size_t)launch->blocks_per_sm * launch->warps_per_block, sizeof *profile->nestings);
    }
    profile->has_split = profile->has_changed_blocks = false;
    for (const struct event *event = NULL; (event = event_next(events, event));) {
        if (event->kind == EVENT_ISSUE)
            digest_issue(profile, (const struct issue_event *)event);
        else if (event->kind == EVENT_ACCESS)
            digest_access(profile, program, (const struct access_event *)event);
        else if (event->kind == EVENT_RUN)
            digest_run(profile, program, event);
        else if (event->kind == EVENT_SPLIT)
            digest_split(profile, program, event);
        else if (event->kind == EVENT_EXIT)
            nesting_exit(&profile->nestings[event->warp_in_sm], event->mask);
        else if (event->kind == EVENT_BLOCK_START || event->kind == EVENT_BLOCK_END)
            profile->has_changed_blocks = true;
    }
}

static void merge_run(const struct run_totals *counts, const struct program *program, const struct run *run,
                      struct recording *recording)
{
    for (uint32_t op = run->first_op; op < run->first_op + run->op_count; op++) {
        recording->instructions.items[op].totals.executions += counts->executions;
        recording->instructions.items[op].totals.lanes += counts->lanes;
    }
    if (run->end == END_INDEXED_BRANCH ||
        (run->end == END_BRANCH && program->ops.items[run_last_op(run)].flags & OP_GUARDED))
        recording->instructions.items[run_last_op(run)].totals.branches += counts->executions;
}

void profile_merge(struct sm_profile *profile, const struct program *program, struct recording *recording)
{
    if (!profile->runs)
        return;
    for (uint32_t i = 0; i < program->runs.count; i++)
        merge_run(&profile->runs[i], program, &program->runs.items[i], recording);
    for (uint32_t i = 0; i < program->ops.count; i++) {
        struct recorded_instruction *instruction = &recording->instructions.items[i];
        struct recorded_access *worst = profile->ops[i].worst;
        totals_add(&instruction->totals, &profile->ops[i].totals);
        if (worst && is_worse(worst->waste, worst->mask, worst->block, worst->warp, instruction->worst))
            instruction->worst = arena_copy(&recording->arena, worst, sizeof *worst);
        free(worst);
    }
    free(profile->runs);
    free(profile->ops);
    free(profile->nestings);
}
