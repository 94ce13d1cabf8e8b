/* The pace of a launch without timing. An SM's instruction count stands for its cycle. It works on one block
 * at a time, while that block's registers are in the host's cache, until its quantum is used or its log is
 * full. */
#include "sim/engine/simulation.h"
#include "sim/exec/schedule.h"
#include "sim/exec/steering.h"

enum {
    QUANTUM_INSTRUCTIONS = 1 << 16,
    SLICE_INSTRUCTIONS = 256,
    FULL_LOG_ENTRIES = 256,
    MAX_BLOCKS_PER_SM = 64,
    SHUFFLED_QUANTUM_BITS = 12,
    SHUFFLED_SLICE_BITS = 6,
};

struct sm_pace {
    _Alignas(64) uint32_t arriving_count;
    uint32_t next_block;
    uint64_t first_arriving;
    uint64_t random; /* of a shuffled schedule */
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
                      uint8_t *next_warp, uint64_t last_cycle)
{
    const struct steering *steering = simulation->request->steering;
    uint32_t count = sm->launch->warps_per_block;
    for (uint32_t idle = 0; idle < count && block->live_warps;) {
        idle = run_slice(&block->warps[*next_warp], SLICE_INSTRUCTIONS, steering) ? 0 : idle + 1;
        *next_warp = *next_warp + 1U < count ? *next_warp + 1 : 0;
        if (sm->watched)
            observers_digest_early(simulation, sm);
        if (sm->cycle >= last_cycle || sm->log.entries.count >= FULL_LOG_ENTRIES || sm->fault.message)
            return false;
    }
    return true;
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

void functional_advance_sm(struct functional *functional, uint32_t index)
{
    struct sm *sm = functional->simulation->sms[index];
    struct sm_pace *pace = &functional->paces[index];
    for (uint32_t i = 0; i < pace->arriving_count; i++)
        pace->next_warp[sm_start_block(sm, pace->first_arriving + i)->index_in_sm] = 0;
    pace->arriving_count = 0;
    if (sm->launch->schedule_seed) {
        advance_shuffled(sm, pace, functional->simulation->request->steering);
        return;
    }

    uint64_t last_cycle = sm->cycle + functional->quantum;
    uint32_t count = sm->launch->blocks_per_sm;
    bool goes_on = true;
    for (uint32_t visited = 0; visited < count && goes_on; visited++) {
        struct block *block = &sm->blocks[pace->next_block];
        pace->next_block = (pace->next_block + 1) % count;
        if (!block->is_resident)
            continue;
        goes_on =
            run_block(functional->simulation, sm, block, &pace->next_warp[block->index_in_sm], last_cycle);
        if (!block->live_warps)
            sm_retire_block(sm, block);
    }
}
