/* The general path of a memory access: lane by lane, in any mix of spaces, with every fault. The handlers
 * take it when their quick paths do not apply. */
#pragma once

#include "sim/exec/banks.h"
#include "sim/exec/sm.h"

enum { MAX_ACCESS_BYTES = 32 };

/* Where one lane's access lands. */
struct target {
    enum space space;
    uint8_t *host;
    const struct allocation *allocation; /* in global and constant memory */
    const struct placement *placement;   /* in shared and local memory */
    int64_t offset;                      /* in that allocation or variable */
};

struct access {
    const struct op *op;
    enum access_kind kind;
    enum space space; /* as the instruction says */
    uint32_t mask, bytes;
    uint64_t addresses[WARP_SIZE];
    const uint8_t *stored; /* of a store: `bytes` for each of the 32 lanes */

    /* Set by access_resolve: */
    uint32_t lanes_in[SPACE_COUNT];
    struct target targets[WARP_SIZE];
    uint64_t physical[WARP_SIZE]; /* for shared memory, the offset in the block's */
};

/* Takes the space and size from the op, and the addresses from its first source. */
void access_describe(struct access *access, const struct warp *warp, const struct op *op, uint32_t mask,
                     enum access_kind kind);
/* Finds each active lane's target. Returns false after a fault. */
bool access_resolve(struct warp *warp, struct access *access);
/* Returns false if a pending atomic touches the bytes; `data` then has what they were before it. */
bool target_read(const struct warp *warp, const struct target *target, uint32_t bytes, uint8_t *data);
void target_write(struct warp *warp, const struct target *target, uint32_t bytes, const uint8_t *data);
/* Counts a resolved access, and adds it to the trail. */
void access_tally(struct warp *warp, const struct access *access);
/* A load that meets a pending atomic is tried again after the commit, but only once: atomics that other warps
 * log in the meantime are not ordered before it. Returns whether the op must stop now. */
bool access_must_retry(struct warp *warp, const struct op *op);

/* Reads for a built-in function, at a generic address and without alignment. Returns false after a fault. */
bool access_read_generic(struct warp *warp, const struct op *op, unsigned lane, uint64_t address, void *data,
                         uint32_t bytes);

/* The space that a generic address points into. */
enum space generic_space(const struct program *program, uint64_t address);

op_handler load_generally, store_generally, copy_async, convert_address, test_address_space;
