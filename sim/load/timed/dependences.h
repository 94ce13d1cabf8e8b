/* The order that a block's nodes must keep, as a graph over their places in the block. */
#pragma once

#include "sim/load/timed/code.h"

struct edge {
    uint32_t to, latency_cycles;
    struct edge *next;
};

struct vertex {
    struct edge *edges;     /* always to later nodes */
    uint32_t waits_for;     /* the edges that lead here */
    uint32_t height_cycles; /* of the longest way from here to the block's end */
    bool feeds_load;        /* it is a load, or a load waits for it */
};

/* It needs liveness. */
struct vertex *timed_find_dependences(const struct code *code, const struct block *block,
                                      struct arena *arena);
