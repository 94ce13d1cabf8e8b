/* Follows one SM's events for races: keeps its blocks' order, and takes their accesses over the shadows. */
#pragma once

#include "sim/check/handover.h"
#include "sim/check/shared_shadow.h"

/* What all SMs share. A zeroed one is ready for use. */
struct global_races {
    struct key_map shadows; /* by the address of their buffer */
    uint64_t heap_bytes;    /* at least those of the heap's blocks with a shadow, freed or not */
    struct handover handover;
};

struct block_races {
    struct block_order order;
    struct shared_shadow shared;
};

/* Zeroed, but for the first two members. */
struct sm_races {
    struct incidents *incidents;
    struct global_races *global; /* NULL if it is given no global accesses */
    struct block_races **blocks; /* by place in the SM; NULL until the block does something */
    LIST(struct block_races *) idle;
    struct sm_handover handover;
};

/* Takes the SM's events in their order: all that synchronise, and the accesses of global or shared memory. */
void races_follow(struct sm_races *races, const struct event *event);
void sm_races_free(struct sm_races *races);
/* Between epochs: drops the shadows of freed blocks, once they outweigh the live ones. */
void global_races_forget_freed(struct global_races *global, const struct device_memory *memory);
void global_races_free(struct global_races *global);
