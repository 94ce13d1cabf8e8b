/* Order that passes through a flag in memory. A strong write releases what fences have shown of its thread's
 * past, and a strong read acquires what was released there as far as its SM can see: at once from its own
 * stores, and from the others' after the commit. */
#pragma once

#include "sim/check/sweep.h"

/* A warp's atomic on global memory, until the commit gives it its place. */
struct pending_atomic {
    struct block_order *order;
    struct stamp stamp; /* of lane 0 */
    uint32_t lanes;     /* 0 if it neither releases nor has a result */
    struct pending_lane {
        struct shadow *shadow;
        uint64_t offset, address;
        struct knowledge *released;
    } by_lane[WARP_SIZE];
};

struct sm_handover {
    struct key_map released;             /* by this epoch's stores */
    LIST(struct pending_atomic) atomics; /* as in the SM's store log */
};

/* A zeroed one is ready for use. */
struct handover {
    struct key_map released; /* as of the last commit */
    LIST(struct sm_handover *) storing;
};

/* After its sweep, a strong access takes part in the block's order. `handover` is NULL in shared memory. */
void handover_access(struct handover *handover, struct sm_handover *sm, struct block_order *order,
                     const struct sweep *sweep);
/* Makes the epoch's stores known to all SMs. Call it before each atomic is committed, and after the last. */
void handover_commit_stores(struct handover *handover);
void handover_commit_atomic(struct handover *handover, struct sm_handover *sm, const struct store_log *log,
                            const struct log_entry *entry);
/* The SM begins another epoch, or the launch has ended. */
void handover_forget_atomics(struct sm_handover *sm);
