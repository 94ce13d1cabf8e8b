/* Finds launches that can never end. When no block has finished for a while, a probe asks each looping warp
 * whether it comes back to a state that it had before (sim/exec/progress.c). If all do or wait at a barrier
 * that does not open, and no memory changes meanwhile, nothing ever will. Any sign of work ends the probe at
 * once, and the next comes twice as late and looks at loops twice as long. Probing is slow, so it begins with
 * one SM, and takes in the others only if that one is stuck. */
#include "sim/engine/simulation.h"
#include "sim/exec/progress.h"

enum { FIRST_INTERVAL_PER_WARP = 256, SHORTEST_INTERVAL = 1 << 14, FIRST_TRIPS = 8, MOST_TRIPS = 1 << 20 };

/* A block when the probe opened. */
struct block_mark {
    uint64_t shared_hash, barrier_releases;
};

static struct block_mark *mark_of(const struct simulation *simulation, const struct sm *sm, uint32_t block)
{
    return &simulation->probe.marks[sm->index * simulation->launch.blocks_per_sm + block];
}

static uint64_t hash_shared(const struct launch *launch, const struct block *block)
{
    return hash_state(0, block->shared, round_up(launch->shared_bytes, sizeof(uint64_t)));
}

/* Probes the SMs from `first` up to `end`. */
static void open_probe(struct simulation *simulation, uint32_t first, uint32_t end)
{
    struct probe *probe = &simulation->probe;
    const struct launch *launch = &simulation->launch;
    if (!probe->marks)
        probe->marks =
            alloc_zeroed((size_t)simulation->sm_count * launch->blocks_per_sm, sizeof *probe->marks);
    probe->is_open = true;
    for (unsigned i = 0; i < COMMIT_PARTITIONS; i++)
        simulation->partitions[i].has_changed_memory = false;
    probe->first_sm = first;
    probe->end_sm = end;
    for (uint32_t i = 0; i < simulation->sm_count; i++) {
        simulation->sms[i]->probe_trips = i >= first && i < end ? probe->trips : 0;
        simulation->sms[i]->has_progressed = false;
    }
    for (uint32_t i = first; i < end; i++) {
        struct sm *sm = simulation->sms[i];
        for (uint32_t index = 0; index < launch->blocks_per_sm; index++) {
            struct block *block = &sm->blocks[index];
            if (!block->is_resident)
                continue;
            *mark_of(simulation, sm, index) =
                (struct block_mark){hash_shared(launch, block), block->barrier_releases};
            for (uint32_t k = 0; k < launch->warps_per_block; k++)
                watch_reset_probe(&block->warps[k].watch);
        }
    }
}

static void close_probe(struct simulation *simulation)
{
    simulation->probe.is_open = false;
    for (uint32_t i = 0; i < simulation->sm_count; i++)
        simulation->sms[i]->probe_trips = 0;
}

static bool has_progressed(const struct simulation *simulation)
{
    for (unsigned i = 0; i < COMMIT_PARTITIONS; i++)
        if (simulation->partitions[i].has_changed_memory)
            return true;
    for (uint32_t i = 0; i < simulation->busy_count; i++)
        if (simulation->busy[i]->has_progressed)
            return true;
    return false;
}

static bool is_block_stuck(const struct launch *launch, const struct block *block,
                           const struct block_mark *mark)
{
    for (uint32_t i = 0; i < launch->warps_per_block; i++) {
        const struct warp *warp = &block->warps[i];
        bool is_shut_in = warp->state == WARP_AT_BARRIER && block->barrier_releases == mark->barrier_releases;
        if (warp->state != WARP_DONE && !warp->watch.stuck_at && !is_shut_in)
            return false;
    }
    return block->live_warps > 0;
}

static bool is_shared_unchanged(const struct launch *launch, const struct block *block,
                                const struct block_mark *mark)
{
    return hash_shared(launch, block) == mark->shared_hash;
}

static bool holds_for_all_blocks(const struct simulation *simulation,
                                 bool (*test)(const struct launch *, const struct block *,
                                              const struct block_mark *))
{
    for (uint32_t i = simulation->probe.first_sm; i < simulation->probe.end_sm; i++) {
        const struct sm *sm = simulation->sms[i];
        for (uint32_t index = 0; index < simulation->launch.blocks_per_sm; index++)
            if (sm->blocks[index].is_resident &&
                !test(&simulation->launch, &sm->blocks[index], mark_of(simulation, sm, index)))
                return false;
    }
    return true;
}

static uint64_t count_resident_blocks(const struct simulation *simulation)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < simulation->sm_count; i++)
        count += simulation->sms[i]->resident_blocks;
    return count;
}

/* A block that has yet to be placed may be the one that the others wait for. */
static bool can_start_more_blocks(const struct simulation *simulation)
{
    uint64_t resident = count_resident_blocks(simulation);
    return simulation->blocks_done + resident < simulation->launch.block_count &&
           resident < (uint64_t)simulation->sm_count * simulation->launch.blocks_per_sm;
}

static void report(struct simulation *simulation)
{
    struct text reason = {0};
    text_add(&reason,
             "the kernel can make no progress: its warps loop or wait without changing a register or memory");
    uint64_t resident = count_resident_blocks(simulation);
    uint64_t unstarted = simulation->launch.block_count - simulation->blocks_done - resident;
    if (unstarted)
        text_format(&reason,
                    "\n  The GPU holds %llu blocks at once, and %llu more cannot start until one of those "
                    "ends. A block "
                    "must never wait for another that may not be running: launch fewer blocks, or split the "
                    "kernel in two.",
                    (unsigned long long)resident, (unsigned long long)unstarted);
    stop_with_whereabouts(simulation, "deadlock", text_string(&reason));
    text_free(&reason);
}

static uint32_t first_sm_with_blocks(const struct simulation *simulation)
{
    uint32_t sm = 0;
    while (sm + 1 < simulation->sm_count && !simulation->sms[sm]->resident_blocks)
        sm++;
    return sm;
}

static void schedule_first_probe(struct simulation *simulation)
{
    struct probe *probe = &simulation->probe;
    const struct launch *launch = &simulation->launch;
    uint64_t blocks = MIN(launch->block_count, (uint64_t)simulation->sm_count * launch->blocks_per_sm);
    probe->interval = MAX(blocks * launch->warps_per_block * FIRST_INTERVAL_PER_WARP, SHORTEST_INTERVAL);
    probe->next_at = simulation->instructions + probe->interval;
    probe->trips = FIRST_TRIPS;
    probe->blocks_done = simulation->blocks_done;
}

bool is_deadlocked(struct simulation *simulation, bool has_served)
{
    struct probe *probe = &simulation->probe;
    if (probe->is_open && (has_served || has_progressed(simulation)))
        close_probe(simulation);
    if (probe->is_open && holds_for_all_blocks(simulation, is_block_stuck) &&
        !can_start_more_blocks(simulation)) {
        if (!holds_for_all_blocks(simulation, is_shared_unchanged)) {
            close_probe(simulation);
        } else if (probe->end_sm - probe->first_sm < simulation->sm_count) {
            open_probe(simulation, 0, simulation->sm_count);
            probe->next_at = simulation->instructions + probe->interval;
        } else {
            report(simulation);
            return true;
        }
    }

    if (!probe->interval || probe->blocks_done != simulation->blocks_done) {
        schedule_first_probe(simulation);
    } else if (simulation->instructions >= probe->next_at) {
        uint32_t sample = first_sm_with_blocks(simulation);
        open_probe(simulation, sample, sample + 1);
        probe->interval *= 2;
        probe->next_at = simulation->instructions + probe->interval;
        probe->trips = MIN(2 * probe->trips, MOST_TRIPS);
    }
    return false;
}
