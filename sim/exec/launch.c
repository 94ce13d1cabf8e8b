#include "sim/exec/launch.h"

#include "sim/exec/lanes.h"

enum { SHARED_ARGUMENT_ALIGNMENT = 128 };

static uint64_t add_shared_argument(struct launch *launch, const struct kernel_parameter *parameter,
                                    uint64_t used_bytes, uint32_t bytes)
{
    const struct variable *variable = parameter->variable;
    uint64_t offset = round_up(used_bytes, SHARED_ARGUMENT_ALIGNMENT);
    struct placement placement = {variable, .bytes = bytes, .offset = (uint32_t)offset};
    const struct placement *placed = space_map_add(&launch->shared, &launch->arena, placement, bytes);
    if (!placed)
        return UINT32_MAX;
    uint64_t address = placed->address;
    memcpy(launch->parameters + parameter->offset, &address, MIN(variable->bytes, sizeof address));
    return offset + bytes;
}

void launch_lay_out(struct launch *launch, const void *parameters, const uint32_t *shared_argument_bytes)
{
    const struct program *program = launch->program;
    launch->block_count = (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2];
    launch->threads_per_block = launch->block[0] * launch->block[1] * launch->block[2];
    launch->warps_per_block = (uint32_t)divide_up(launch->threads_per_block, WARP_SIZE);
    launch->parameters = arena_copy(&launch->arena, parameters, program->parameter_bytes);

    launch->shared = space_map_copy(&program->shared, &launch->arena);
    if (program->dynamic_shared != NO_PLACEMENT)
        launch->shared.placements.items[program->dynamic_shared].bytes = launch->dynamic_shared_bytes;
    uint64_t bytes = (uint64_t)program->static_shared_bytes + launch->dynamic_shared_bytes;
    for (uint32_t i = 0; shared_argument_bytes && i < program->parameters.count; i++)
        if (shared_argument_bytes[i])
            bytes =
                add_shared_argument(launch, &program->parameters.items[i], bytes, shared_argument_bytes[i]);
    launch->shared_bytes = (uint32_t)MIN(bytes, UINT32_MAX);
}

static uint64_t special_value(const struct launch *launch, enum special_register special, unsigned lane)
{
    uint32_t below = lane_bits[lane] - 1;
    switch ((unsigned)special) {
    case SPECIAL_NTID_X:
    case SPECIAL_NTID_Y:
    case SPECIAL_NTID_Z:
        return launch->block[special - SPECIAL_NTID_X];
    case SPECIAL_NCTAID_X:
    case SPECIAL_NCTAID_Y:
    case SPECIAL_NCTAID_Z:
        return launch->grid[special - SPECIAL_NCTAID_X];
    case SPECIAL_LANEID:
        return lane;
    case SPECIAL_NWARPID:
        return launch->config->max_warps_per_sm;
    case SPECIAL_NSMID:
        return launch->config->sm_count;
    case SPECIAL_GRIDID:
        return launch->number;
    case SPECIAL_LANEMASK_EQ:
        return lane_bits[lane];
    case SPECIAL_LANEMASK_LE:
        return below | lane_bits[lane];
    case SPECIAL_LANEMASK_LT:
        return below;
    case SPECIAL_LANEMASK_GE:
        return ~below;
    case SPECIAL_LANEMASK_GT:
        return ~(below | lane_bits[lane]);
    case SPECIAL_DYNAMIC_SMEM_SIZE:
        return launch->dynamic_shared_bytes;
    case SPECIAL_TOTAL_SMEM_SIZE:
        return round_up(launch->shared_bytes, launch->config->shared_unit_bytes);
    case SPECIAL_RESERVED_SMEM_OFFSET_1:
        return launch->program->group_scratch;
    case SPECIAL_ENVREG0 + 1:
        return launch->workspace >> 32;
    case SPECIAL_ENVREG0 + 2:
        return (uint32_t)launch->workspace;
    case SPECIAL_ENVREG0 + 3:
    case SPECIAL_ENVREG0 + 4:
    case SPECIAL_ENVREG0 + 5:
        return launch->global_offset[special - (SPECIAL_ENVREG0 + 3)];
    case SPECIAL_ENVREG0 + 6:
        return launch->work_dimensions;
    default: /* the other driver registers, and the performance monitors */
        return 0;
    }
}

static void fill_special(struct launch *launch, const struct special_slot *special)
{
    char *lanes = launch->constants + (special->where & ~(slot)STORAGE_MASK);
    size_t lane_bytes = special->is_wide ? sizeof(uint64_t) : sizeof(uint32_t);
    FOR_EACH_LANE (lane) {
        uint64_t value = special_value(launch, special->special, lane);
        memcpy(lanes + lane * lane_bytes, &value, lane_bytes);
    }
}

static void fill_parameter(struct launch *launch, const struct parameter_slot *parameter)
{
    uint64_t value = read_element(launch->parameters + parameter->offset, parameter->type);
    fill_lanes(launch->constants + (parameter->where & ~(slot)STORAGE_MASK), value, parameter->is_wide);
}

static void number_threads(struct launch *launch)
{
    launch->thread_ids = arena_alloc(&launch->arena, launch->warps_per_block * sizeof *launch->thread_ids);
    for (uint32_t thread = 0; thread < launch->threads_per_block; thread++) {
        uint32_t(*ids)[WARP_SIZE] = launch->thread_ids[thread / WARP_SIZE];
        uint32_t row = thread / launch->block[0];
        ids[0][thread % WARP_SIZE] = thread % launch->block[0];
        ids[1][thread % WARP_SIZE] = row % launch->block[1];
        ids[2][thread % WARP_SIZE] = row / launch->block[1];
    }
}

void launch_fill_constants(struct launch *launch)
{
    const struct program *program = launch->program;
    launch->constants = alloc_aligned(program->constants.count);
    if (program->constants.count)
        memcpy(launch->constants, program->constants.items, program->constants.count);
    LIST_FOR_EACH (special, &program->launch_specials)
        fill_special(launch, special);
    LIST_FOR_EACH (parameter, &program->parameter_slots)
        fill_parameter(launch, parameter);
    number_threads(launch);
}

void launch_free(struct launch *launch)
{
    free(launch->constants);
    arena_free(&launch->arena);
}

void launch_block_position(const struct launch *launch, uint64_t number, uint32_t position[3])
{
    uint64_t row = number / launch->grid[0];
    position[0] = (uint32_t)(number % launch->grid[0]);
    position[1] = (uint32_t)(row % launch->grid[1]);
    position[2] = (uint32_t)(row / launch->grid[1]);
}

uint64_t launch_clock(const struct launch *launch, enum special_register special, uint64_t cycle)
{
    uint64_t cycles = launch->start_cycle + cycle;
    uint64_t value = special >= SPECIAL_GLOBALTIMER ? cycles * 1000 / launch->config->clock_mhz : cycles;
    return special == SPECIAL_CLOCK_HI || special == SPECIAL_GLOBALTIMER_HI ? value >> 32 : value;
}
