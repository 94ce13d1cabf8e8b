#include "sim/trace/recording.h"

void totals_add(struct totals *sum, const struct totals *part)
{
    uint64_t *to = (uint64_t *)sum;
    const uint64_t *from = (const uint64_t *)part;
    for (size_t i = 0; i < sizeof *sum / sizeof *to; i++)
        to[i] += from[i];
}

uint64_t totals_stall_cycles(const struct totals *totals)
{
    uint64_t cycles = 0;
    for (size_t i = 1; i < STALL_KINDS; i++)
        cycles += totals->stalls[i];
    return cycles;
}

enum counter totals_main_stall(const struct totals *totals)
{
    size_t most = 1;
    for (size_t i = 2; i < STALL_KINDS; i++)
        if (totals->stalls[i] > totals->stalls[most])
            most = i;
    return STALL_IDLE + most;
}

void recording_free(struct recording *recording)
{
    if (!recording)
        return;
    LIST_FOR_EACH (warp, &recording->warps) {
        LIST_FREE(&warp->steps);
        LIST_FREE(&warp->paths);
    }
    LIST_FREE(&recording->warps);
    LIST_FREE(&recording->accesses);
    LIST_FREE(&recording->issues);
    LIST_FREE(&recording->blocks);
    arena_free(&recording->arena);
    free(recording);
}
