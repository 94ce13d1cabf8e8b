#include "sim/load/occupancy.h"

const char *const occupancy_limit_names[LIMIT_COUNT] = {"warps", "blocks", "registers", "shared memory",
                                                        "barriers"};

static uint32_t allocated_warps(const struct gpu_config *config, uint32_t threads)
{
    uint32_t warps = (uint32_t)divide_up(MAX(threads, 1), WARP_SIZE);
    return config->register_allocation == REGISTERS_BY_BLOCK ? (uint32_t)round_up(warps, 2) : warps;
}

static uint32_t register_unit(const struct gpu_config *config, uint32_t registers)
{
    /* Fermi doubles its unit for 21, 22, 29, 30, 37, 38, 45 and 46 registers. */
    bool is_doubled = config->register_allocation == REGISTERS_BY_FERMI_WARP && registers >= 21 &&
                      registers <= 46 && (registers - 21) % 8 < 2;
    return config->register_unit << is_doubled;
}

static uint32_t blocks_by_registers(const struct gpu_config *config, uint32_t warps, uint32_t registers)
{
    if (!registers)
        return UINT32_MAX;
    if (registers > config->max_registers_per_thread)
        return 0;
    uint32_t unit = register_unit(config, registers);
    uint64_t warp_registers = (uint64_t)WARP_SIZE * registers;
    if (config->register_allocation == REGISTERS_BY_BLOCK)
        return (uint32_t)(config->registers_per_sm / round_up(warps * warp_registers, unit));
    uint32_t partition_registers = config->registers_per_sm / config->register_partitions;
    return (uint32_t)(partition_registers / round_up(warp_registers, unit)) * config->register_partitions /
           warps;
}

static uint32_t how_many_fit(uint32_t available, uint32_t each)
{
    return each ? available / each : UINT32_MAX;
}

struct occupancy occupancy_of(const struct gpu_config *config, struct block_needs needs)
{
    uint32_t warps = allocated_warps(config, needs.threads);
    uint64_t shared =
        round_up((uint64_t)needs.shared_bytes + config->reserved_shared_bytes, config->shared_unit_bytes);
    struct occupancy occupancy = {.shared_bytes = (uint32_t)MIN(shared, UINT32_MAX)};

    uint32_t *by = occupancy.blocks_by;
    by[LIMIT_WARPS] = needs.threads > config->max_threads_per_block ? 0 : config->max_warps_per_sm / warps;
    by[LIMIT_BLOCKS] = config->max_blocks_per_sm;
    by[LIMIT_REGISTERS] = blocks_by_registers(config, warps, needs.registers_per_thread);
    by[LIMIT_SHARED] = needs.shared_bytes > config->max_shared_bytes_per_block
                           ? 0
                           : how_many_fit(config->shared_bytes_per_sm, occupancy.shared_bytes);
    by[LIMIT_BARRIERS] = how_many_fit(config->barriers_per_sm, config->barriers_per_sm ? needs.barriers : 0);

    for (enum occupancy_limit limit = 0; limit < LIMIT_COUNT; limit++)
        if (by[limit] < by[occupancy.limit])
            occupancy.limit = limit;
    occupancy.blocks = by[occupancy.limit];
    occupancy.warps = occupancy.blocks * (uint32_t)divide_up(needs.threads, WARP_SIZE);
    return occupancy;
}

uint32_t occupancy_register_budget(const struct gpu_config *config, uint32_t threads, uint32_t blocks)
{
    uint32_t registers = config->max_registers_per_thread;
    while (registers && blocks_by_registers(config, allocated_warps(config, threads), registers) < blocks)
        registers--;
    return registers;
}
