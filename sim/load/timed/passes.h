/* The passes, each in the file of its name. timed_form.c gives their order. */
#pragma once

#include "sim/load/timed/code.h"

/* Analyses repeat until nothing changes, or this often: more would only refine a guess about speed. */
enum { MAX_SWEEPS = 8 };

/* A block for each run, and a node for each instruction. */
void timed_lower(struct code *code);
/* Forwards copies, folds constants and offsets, and shares common subexpressions. */
void timed_simplify(struct code *code);
void timed_remove_dead_code(struct code *code);
/* Drops the upper halves of 64-bit integer work where they are zero or not needed. */
void timed_narrow(struct code *code);
/* Combines pairs of nodes into the machine's compound instructions. */
void timed_fuse(struct code *code);
/* A shared access adds a uniform register to its address for free. This hides which accesses are neighbours.
 */
void timed_fuse_shared_bases(struct code *code);
/* Finds the values that vary between lanes, and the blocks that only some lanes run. */
void timed_find_divergence(struct code *code);
/* Joins blocks that follow one another, and turns short branches into predicates. */
void timed_join_blocks(struct code *code);
/* Gives counted inner loops copies of several trips. */
void timed_unroll_loops(struct code *code);
/* Makes one wide access of shared accesses to neighbouring words. */
void timed_merge_shared_accesses(struct code *code);
/* Replaces sequences by their parts. */
void timed_expand_sequences(struct code *code);
/* Moves work to the uniform datapath, and loads the constants that cannot be operands. */
void timed_place_operands(struct code *code);
void timed_hoist_invariants(struct code *code);
/* Adds what the hardware needs around the program's own work: the prologue, reconvergence and exits. */
void timed_add_control(struct code *code);
/* assignments.c: gives each assignment a value made in its own block; later, turns it into a node. */
void timed_localise_assignments(struct code *code);
void timed_lower_assignments(struct code *code);
void timed_copy_kept_values(struct code *code);
/* Numbers the nodes and finds each value's interval. Returns the most registers in use at once. */
uint32_t timed_find_liveness(struct code *code);
/* spill.c: how many registers, where most are in use, hold values that could be computed again. */
uint32_t timed_find_remakeable(struct code *code);
/* Computes those values again at their uses, or else keeps any in local memory, until the rest fit `budget`.
 * Both need liveness, and spoil it. */
void timed_remake(struct code *code, uint32_t budget);
void timed_spill(struct code *code, uint32_t budget);
/* Reorders each block to hide latency, in `budget` registers. It needs liveness, and spoils it. */
void timed_schedule(struct code *code, uint32_t budget);

/* register_count.c: runs the three above, and returns a thread's register count. It leaves liveness. */
uint32_t timed_fit_registers(struct code *code, const struct gpu_config *config,
                             struct timed_form_request request);

struct location {
    uint16_t number; /* of the register, in its file */
    uint8_t scoreboard;
};

/* allocate.c: returns a location for each value id, and drops the copies that become needless. */
const struct location *timed_allocate_registers(struct code *code, uint32_t *scoreboard_size);
/* Of the six counters, two are left for everything but loads. */
enum { LOAD_COUNTERS = 4, FIRST_COUNTER_ENTRY = SCOREBOARD_NEVER_READ + 1 };

/* wait_counters.c */
void timed_assign_wait_counters(struct code *code);
/* emit.c: writes the form's operations and regions. */
void timed_emit_regions(struct code *code, const struct location *locations, struct timed_form *form);
/* as_written.c: instead, a region for each run and an operation for each instruction. */
void timed_emit_as_written(const struct target *target, struct timed_form *form);
/* detours.c: adds the subroutines for special operands, after the regions. */
void timed_add_detours(const struct target *target, struct timed_form *form);

/* splice.c: copies blocks one after another into a larger one. */
struct splice {
    struct code *code;
    struct block *block;
    LIST(struct value *) touched; /* values whose `same` the splice has set */
};

/* `guard` is NULL unless the part is optional. With `clones` the part keeps its nodes. */
void splice_append(struct splice *splice, struct block *part, struct value *guard, bool clones);
/* Removes the branch at the end, and returns its predicate. */
struct value *splice_take_branch(struct splice *splice);
void splice_finish(struct splice *splice);

/* aliasing.c: whether two memory nodes can touch the same bytes. */
bool may_alias(const struct code *code, const struct node *a, const struct node *b);
