/* The optimiser's passes, a file each. pipeline.c gives their order. Those that return a truth value say
 * whether they changed anything. None moves or duplicates a convergent operation across a branch. */
#pragma once

#include "asm/cc/ir/edit.h"
#include "asm/cc/ir/flow.h"

/* Closes the blocks that were left open, and leaves one return, where all paths can meet again. */
void opt_join_returns(struct ir_function *function);
/* Replaces a call with the body of its callee, whose returns are joined and whose flow is analysed. */
void opt_inline_call(struct ir_value *call);
/* Puts stack slots that are only accessed at constant offsets in registers. With `keep_assignments`, each
 * store to a named variable leaves an IR_MOVE. */
bool opt_promote_slots(struct ir_function *function, bool keep_assignments);
/* Reads a kernel's structure parameter in place where its copy is never changed. */
void opt_forward_parameters(struct ir_function *function);
/* Applies the rules of fold.h. With `share`, also removes common subexpressions and tests whose outcome is
 * known. */
bool opt_simplify_values(struct ir_function *function, bool share);
/* Also counts uses. */
void opt_remove_dead_code(struct ir_function *function);
/* Resolves constant branches, and drops and joins blocks that only lead on. */
bool opt_simplify_flow(struct ir_function *function);
/* Turns short branches into selects, and chains of tests into one. */
bool opt_flatten_branches(struct ir_function *function);
/* Moves what both arms of a branch begin or end with out of the arms. */
bool opt_merge_arms(struct ir_function *function);
/* Rewrites each address as a variable part plus a constant, so that neighbours share the first. */
void opt_split_addresses(struct ir_function *function);
/* Removes loads whose value is known, and stores that are overwritten. */
bool opt_remove_redundant_accesses(struct ir_function *function);
/* Moves each loop's test to its end. */
bool opt_rotate_loops(struct ir_function *function);
/* With `accesses`, loads and stores move too. */
bool opt_hoist_invariants(struct ir_function *function, bool accesses);
bool opt_unswitch_loops(struct ir_function *function);
/* Unrolls loops with a known, small number of trips, but none that contains another such loop. */
bool opt_unroll_fully(struct ir_function *function);
/* Gives addresses that advance evenly through a loop their own induction variable. */
void opt_reduce_strength(struct ir_function *function);
bool opt_unroll_partly(struct ir_function *function);
void opt_make_exit_counters(struct ir_function *function);
/* Marks the loads that may use the read-only cache. */
void opt_mark_read_only_loads(struct ir_function *kernel);
/* Joins neighbouring aligned accesses into vectors. */
void opt_vectorise_accesses(struct ir_function *function);
/* Gives each access its state space where that is certain, and an integer address in that space. */
void opt_infer_spaces(struct ir_function *function);
/* Moves constant terms to the outside of integer expressions, so that unrolled trips share the rest. It needs
 * counted uses. */
void opt_reassociate(struct ir_function *function);
/* Replaces division by a constant with multiplication. */
void opt_expand_divisions(struct ir_function *function);
/* Chooses the machine's combined instructions: multiply-add, wide multiply, extending load, displacement. */
void opt_select_instructions(struct ir_function *function);
/* Moves computations down to the branch that needs them. */
void opt_sink_values(struct ir_function *function);
