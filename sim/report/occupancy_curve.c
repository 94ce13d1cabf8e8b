#include "sim/report/occupancy_curve.h"

/* More registers or shared memory never let more blocks fit, so a step's end can be found by bisection. */
static uint32_t last_with_same_blocks(const struct gpu_config *config, const struct block_needs *needs,
                                      uint32_t *varied, uint32_t most)
{
    uint32_t blocks = occupancy_of(config, *needs).blocks, last = *varied;
    while (last < most) {
        *varied = last + (most - last + 1) / 2;
        if (occupancy_of(config, *needs).blocks == blocks)
            last = *varied;
        else
            most = *varied - 1;
    }
    return last;
}

struct occupancy_curve occupancy_curve_of(const struct gpu_config *config, struct block_needs needs,
                                          enum occupancy_axis axis)
{
    const struct {
        const char *title;
        uint32_t *value, least, most;
    } axes[AXIS_COUNT] = {
        [AXIS_THREADS] = {"Threads a block", &needs.threads, 1, config->max_threads_per_block},
        [AXIS_REGISTERS] = {"Registers a thread", &needs.registers_per_thread, 1,
                            config->max_registers_per_thread},
        [AXIS_SHARED] = {"Shared bytes a block", &needs.shared_bytes, 0, config->max_shared_bytes_per_block},
    };
    uint32_t *varied = axes[axis].value, most = axes[axis].most;
    struct occupancy_curve curve = {.title = axes[axis].title, .value = *varied};
    for (uint32_t first = axes[axis].least; first <= most; first = *varied + 1) {
        *varied = first;
        *varied = axis == AXIS_THREADS ? MIN(first + WARP_SIZE - 1, most)
                                       : last_with_same_blocks(config, &needs, varied, most);
        LIST_PUSH(&curve.steps, (struct occupancy_step){first, *varied, occupancy_of(config, needs)});
    }
    return curve;
}
