/* Hands out a grid's blocks in order, at a limited rate, to the SMs that have room. */
#pragma once

#include "sim/exec/sm.h"
#include "sim/timing/moment.h"
#include "sim/timing/policies.h"

struct vacancy {
    uint64_t cycle;
    uint32_t sm;
};

struct dispatcher {
    const struct launch *launch;
    uint32_t sm_count, last_sm;
    uint8_t *free_places; /* by SM */
    uint32_t free_place_count;
    LIST(struct vacancy) vacancies; /* places that become free later: a heap, the earliest first */
    uint64_t next_block, free_tick;
};

struct block_start {
    uint64_t block, cycle;
    uint32_t sm;
};

void dispatcher_init(struct dispatcher *dispatcher, const struct launch *launch, uint32_t sm_count);
void dispatcher_destroy(struct dispatcher *dispatcher);
void dispatcher_add_vacancy(struct dispatcher *dispatcher, struct vacancy vacancy);
/* When the next block starts, as far as is known; NEVER_CYCLE if none can. */
uint64_t dispatcher_next_cycle(const struct dispatcher *dispatcher);
/* Starts that block. */
struct block_start dispatcher_take(struct dispatcher *dispatcher);
