/* Chooses a thread's register count as ptxas does, and makes the code fit it: the fewest that the code needs,
 * and whatever more costs no occupancy, for the scheduler to hide latency with. */
#include "sim/load/occupancy.h"
#include "sim/load/timed/passes.h"

enum {
    ASSUMED_THREADS = 128,   /* ptxas plans for blocks of this size when the kernel names none */
    REMADE_PERCENT = 55,     /* fitted */
    FRAGMENTED_SHARE = 12,   /* one register in this many is lost to the alignment of pairs; fitted */
    ROOM_AFTER_REMAKING = 2, /* ptxas then also finds an order that needs fewer registers than the PTX's */
};

static uint32_t bound_threads(const uint32_t sizes[3])
{
    return (uint32_t)MIN((uint64_t)sizes[0] * MAX(sizes[1], 1) * MAX(sizes[2], 1), UINT16_MAX);
}

static uint32_t least_of_those_set(uint32_t a, uint32_t b)
{
    return a && b ? MIN(a, b) : a + b;
}

/* What the GPU, the launch bounds and the user allow, and what lets one block fit. */
static uint32_t register_limit(const struct function *kernel, const struct gpu_config *config,
                               struct timed_form_request request)
{
    if (request.registers)
        return request.registers;
    uint32_t limit = least_of_those_set(config->max_registers_per_thread, request.max_registers);
    limit = least_of_those_set(limit, kernel->max_registers);
    limit = least_of_those_set(limit, occupancy_register_budget(config, MAX(request.threads, 1), 1));
    uint32_t bound =
        least_of_those_set(bound_threads(kernel->max_threads), bound_threads(kernel->required_threads));
    if (bound)
        limit = least_of_those_set(
            limit, occupancy_register_budget(config, bound, MAX(kernel->min_blocks_per_sm, 1)));
    return limit;
}

/* The most registers that allow as many warps as `needed` registers do: the scheduler has those for free. */
static uint32_t free_registers(const struct gpu_config *config, uint32_t needed)
{
    uint32_t threads = MIN(ASSUMED_THREADS, config->max_threads_per_block);
    struct block_needs needs = {.threads = threads, .registers_per_thread = needed};
    uint32_t blocks = occupancy_of(config, needs).blocks;
    return MAX(needed, occupancy_register_budget(config, threads, MAX(blocks, 1)));
}

/* For more warps, ptxas computes again a good part of the values that allow it. It tries hardest for a full
 * SM. */
static uint32_t wanted_registers(const struct gpu_config *config, uint32_t needed, uint32_t remakeable)
{
    uint32_t wanted = needed - remakeable * REMADE_PERCENT / 100, for_full_sm = free_registers(config, 1);
    return wanted <= for_full_sm + for_full_sm / 8 ? for_full_sm : free_registers(config, wanted);
}

uint32_t timed_fit_registers(struct code *code, const struct gpu_config *config,
                             struct timed_form_request request)
{
    uint32_t reserved = code->target.reserved_registers;
    uint32_t limit = register_limit(code->program->kernel, config, request);
    uint32_t needed = timed_find_liveness(code) + reserved, remakeable = timed_find_remakeable(code);
    uint32_t count = request.registers ? limit : MIN(limit, wanted_registers(config, needed, remakeable));
    uint32_t budget = count - MIN(count, reserved);
    bool is_tight = needed > count;
    if (is_tight) {
        timed_remake(code, budget);
        needed = timed_find_liveness(code) + reserved;
    }
    if (needed > limit) {
        timed_spill(code, budget);
        timed_find_liveness(code);
    }
    timed_schedule(code, is_tight ? budget + ROOM_AFTER_REMAKING : budget - budget / FRAGMENTED_SHARE);
    uint32_t peak = timed_find_liveness(code);
    uint32_t used = MAX(peak + peak / FRAGMENTED_SHARE + reserved, code->target.least_registers);
    return request.registers ? limit : MIN(used, count);
}
