/* Changes to instructions and edges that keep a function consistent. */
#pragma once

#include "asm/cc/ir/builder.h"

/* In no block yet. The operands are left for the caller to fill. */
struct ir_value *ir_new_value(struct ir_function *function, enum ir_op op, enum ir_type type,
                              uint32_t operand_count);
/* With the same operands, and in no block yet. */
struct ir_value *ir_clone_value(struct ir_function *function, const struct ir_value *value);
/* At the end of the block if `before` is NULL. */
void ir_insert(struct ir_value *value, struct ir_block *block, struct ir_value *before);
void ir_remove(struct ir_value *value);
void ir_move_before(struct ir_value *value, struct ir_value *before);
/* Removes `value`; its uses get `by`. */
void ir_replace(struct ir_value *value, struct ir_value *by);

/* Its operands are left for the caller to fill. */
struct ir_value *ir_add_phi(struct ir_block *block, enum ir_type type);
struct ir_value *ir_first_after_phis(const struct ir_block *block);
struct ir_value *ir_phi_input(const struct ir_value *phi, const struct ir_block *from);
/* The one value that a phi can have, or NULL. */
struct ir_value *ir_phi_only_input(const struct ir_value *phi);
/* The block in which an operand is needed: for a phi, the predecessor. */
struct ir_block *ir_block_of_use(const struct ir_value *user, uint32_t operand);

uint32_t ir_predecessor_index(const struct ir_block *block, const struct ir_block *predecessor);
bool ir_has_successor(const struct ir_block *block, const struct ir_block *successor);
struct ir_block *ir_other_successor(const struct ir_block *block, const struct ir_block *successor);
/* The phis of `block` take from the new predecessor what they take from `like`, which is NULL if there are
 * none. */
void ir_add_predecessor(struct ir_block *block, struct ir_block *predecessor, const struct ir_block *like);
void ir_remove_predecessor(struct ir_block *block, const struct ir_block *predecessor);
/* Makes the edge to `old` go to `target`, which must not be a successor yet. `like` is as above. */
void ir_redirect(struct ir_block *block, struct ir_block *old, struct ir_block *target,
                 const struct ir_block *like);
/* Turns the block's branch into a jump to one of its successors. */
void ir_keep_successor(struct ir_block *block, struct ir_block *kept);
/* Moves `first` and all after it, with the edges that leave its block, to the end of `to`. */
void ir_move_tail(struct ir_value *first, struct ir_block *to);
/* Leads the edges from some predecessors through one new block. `from` must not be the block's own list. */
struct ir_block *ir_gather_edges(struct ir_block *block, struct ir_block *const *from, uint32_t count);

void ir_count_uses(struct ir_function *function);
/* Whether an instruction must run even if its result is unused. */
bool ir_has_effect(const struct ir_value *value);
/* Whether it is only a function of its operands, and may run where the source would not have run it. */
bool ir_is_speculable(const struct ir_value *value);
/* Whether the set of threads that run it together matters. Calls count, since the callee may. */
bool ir_is_convergent(const struct ir_value *value);
/* The number of the operand that is the address of a memory access, or -1. */
int ir_address_operand(const struct ir_value *value);
/* The bytes that a load or store touches. */
unsigned ir_access_bytes(const struct ir_value *access);
/* Strips constant offsets from a pointer, and gives their sum. */
struct ir_value *ir_split_address(struct ir_value *pointer, int64_t *offset);
/* Whether two instructions do the same to the same operands. */
bool ir_same_operation(const struct ir_value *a, const struct ir_value *b);
bool ir_uses_values_of(const struct ir_value *value, const struct ir_block *block);
/* Whether it is likely to vanish into a neighbour or an address, for estimates of size. */
bool ir_is_free(const struct ir_value *value);
