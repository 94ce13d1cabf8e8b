/* The pace of a launch without timing. An SM's instruction count stands for its cycle. It works on one block
 * at a time, while that block's registers are in the host's cache, until its quantum is used or its log is
 * full. */
#include "sim/engine/simulation.h"
#include "sim/exec/schedule.h"
#include "sim/exec/steering.h"

enum {
    QUANTUM_INSTRUCTIONS = 1 << 16,
    SLICE_INSTRUCTIONS = 256,
    FULL_LOG_ENTRIES = 96,
    SHUFFLED_QUANTUM_BITS = 12,
    SHUFFLED_SLICE_BITS = 6,
};

struct sm_pace {
    _Alignas(64) uint32_t arriving_count; /* blocks that have a place, and start when their turn comes */
    uint32_t next_block;
    uint64_t first_arriving;
    bool has_ended_none; /* of its blocks, in its last epoch */
    uint64_t random;     /* of a shuffled schedule */
    uint8_t next_warp[MAX_BLOCKS_PER_SM];
};

struct functional {
    const struct simulation *simulation;
    uint64_t next_block, quantum;
    struct sm_pace *paces;
};

struct functional *functional_create(const struct simulation *simulation)
{
    struct functional *functional = alloc_zeroed(1, sizeof *functional);
    uint64_t limit = simulation->request->max_instructions;
    functional->simulation = simulation;
    functional->quantum =
        limit ? MIN(QUANTUM_INSTRUCTIONS, limit / simulation->sm_count / 8 + 1) : QUANTUM_INSTRUCTIONS;
    functional->paces = alloc_aligned(simulation->sm_count * sizeof *functional->paces);
    for (uint32_t i = 0; i < simulation->sm_count; i++)
        functional->paces[i].random = split_mix(simulation->launch.schedule_seed) + i;
    return functional;
}

void functional_free(struct functional *functional)
{
    free(functional->paces);
    free(functional);
}

bool functional_begin_epoch(struct functional *functional)
{
    const struct simulation *simulation = functional->simulation;
    const struct launch *launch = &simulation->launch;
    /* Neighbouring blocks tend to use neighbouring memory, so each SM takes a stretch of them. */
    for (uint32_t i = 0; i < simulation->sm_count; i++) {
        struct sm_pace *pace = &functional->paces[i];
        if (pace->arriving_count > 0)
            continue;
        uint64_t fair_share =
            divide_up(launch->block_count - functional->next_block, simulation->sm_count - i);
        pace->first_arriving = functional->next_block;
        pace->arriving_count =
            (uint32_t)MIN(launch->blocks_per_sm - simulation->sms[i]->resident_blocks, fair_share);
        functional->next_block += pace->arriving_count;
    }
    return simulation->blocks_done < launch->block_count;
}

bool functional_sm_is_busy(const struct functional *functional, uint32_t sm)
{
    return functional->simulation->sms[sm]->resident_blocks || functional->paces[sm].arriving_count;
}

/* Returns whether the warp did more than wait. */
static bool run_slice(struct warp *warp, uint32_t instructions, const struct steering *steering)
{
    if (warp->state != WARP_READY && warp->state != WARP_OUT_OF_PATHS)
        return false;
    if (warp->state == WARP_READY && !steering)
        warp_run_freely(warp, instructions);
    else if (warp->state == WARP_READY && !steering->advance(steering->self, warp))
        return false;
    if (warp->state == WARP_OUT_OF_PATHS)
        warp_settle(warp);
    return !warp->is_spinning;
}

/* Returns false if the SM has to stop for this epoch. The next one starts with another warp, so all get a
 * turn. */
static bool run_block(const struct simulation *simulation, struct sm *sm, struct block *block,
                      struct sm_pace *pace, uint64_t last_cycle)
{
    const struct steering *steering = simulation->request->steering;
    uint32_t count = sm->launch->warps_per_block;
    uint8_t *next_warp = &pace->next_warp[block->index_in_sm];
    bool goes_on = true;
    for (uint32_t idle = 0; goes_on && idle < count && block->live_warps;) {
        idle = run_slice(&block->warps[*next_warp], SLICE_INSTRUCTIONS, steering) ? 0 : idle + 1;
        *next_warp = *next_warp + 1U < count ? *next_warp + 1 : 0;
        if (sm->watched)
            observers_digest_early(simulation, sm);
        goes_on = sm->cycle < last_cycle && sm->log.entries.count < FULL_LOG_ENTRIES && !sm->fault.message;
    }
    if (!block->live_warps)
        sm_retire_block(sm, block);
    return goes_on;
}

/* Any warp of any block runs next, for any time. SMs get quanta of different lengths, so that some see the
 * stores of others and some do not. */
static void advance_shuffled(struct sm *sm, struct sm_pace *pace, const struct steering *steering)
{
    const struct launch *launch = sm->launch;
    for (int64_t left = schedule_draw_length(&pace->random, SHUFFLED_QUANTUM_BITS);
         left > 0 && sm->resident_blocks && !sm->fault.message;) {
        struct block *block = &sm->blocks[schedule_draw(&pace->random) % launch->blocks_per_sm];
        if (!block->is_resident)
            continue;
        uint64_t before = sm->cycle;
        run_slice(&block->warps[schedule_draw(&pace->random) % launch->warps_per_block],
                  schedule_draw_length(&pace->random, SHUFFLED_SLICE_BITS), steering);
        left -= (int64_t)MAX(sm->cycle - before, 1);
        if (!block->live_warps)
            sm_retire_block(sm, block);
    }
}

static struct block *start_arriving_block(struct sm *sm, struct sm_pace *pace)
{
    struct block *block = sm_start_block(sm, pace->first_arriving++);
    pace->arriving_count--;
    pace->next_warp[block->index_in_sm] = 0;
    return block;
}

/* Returns false if the SM has to stop for this epoch. */
static bool run_resident_blocks(const struct simulation *simulation, struct sm *sm, struct sm_pace *pace,
                                uint64_t last_cycle)
{
    uint32_t count = sm->launch->blocks_per_sm;
    bool goes_on = true;
    for (uint32_t visited = 0; visited < count && goes_on && sm->resident_blocks; visited++) {
        struct block *block = &sm->blocks[pace->next_block];
        pace->next_block = (pace->next_block + 1) % count;
        if (block->is_resident)
            goes_on = run_block(simulation, sm, block, pace, last_cycle);
    }
    return goes_on;
}

/* Short blocks start one after another in the same place, which stays in the host's cache. Once an epoch ends
 * none, all start, since the others may be waiting for them. */
void functional_advance_sm(struct functional *functional, uint32_t index)
{
    const struct simulation *simulation = functional->simulation;
    struct sm *sm = simulation->sms[index];
    struct sm_pace *pace = &functional->paces[index];
    bool starts_all = sm->launch->schedule_seed || simulation->request->steering || pace->has_ended_none;
    while (starts_all && pace->arriving_count > 0)
        start_arriving_block(sm, pace);
    if (sm->launch->schedule_seed) {
        advance_shuffled(sm, pace, simulation->request->steering);
        return;
    }

    uint64_t last_cycle = sm->cycle + functional->quantum;
    bool goes_on = run_resident_blocks(simulation, sm, pace, last_cycle);
    while (goes_on && pace->arriving_count > 0)
        goes_on = run_block(simulation, sm, start_arriving_block(sm, pace), pace, last_cycle);
    pace->has_ended_none = sm->retired_blocks == 0;
}
