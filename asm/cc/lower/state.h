/* What the files of lowering share. Every variable and temporary is a stack slot, which the optimiser
 * promotes. */
#pragma once

#include "asm/cc/ir/builder.h"
#include "asm/cc/lower/lower.h"
#include "asm/cc/sema/sema.h"

struct place {
    struct ir_value *address;
    uint32_t align;
    uint32_t flags;                /* IR_VOLATILE or 0 */
    const struct field *bit_field; /* `address` is then that of its unit */
};

/* What an EXPR_BOUND stands for. */
struct bound_result {
    struct place place;
    struct ir_value *value;
};

/* An object whose destructor is still to run. */
struct cleanup {
    struct place place;
    const struct type *type;
};

typedef LIST(struct cleanup) cleanup_list;

struct jump_target {
    struct ir_block *block;
    uint32_t cleanup_count;
};

struct pending_function {
    struct function *function;
    struct ir_function *lowered;
    struct source_loc first_use;
};

struct lowering {
    struct front *f;
    struct ir_module *module;
    LIST(struct pending_function) pending;
    uint32_t next_pending;
    struct name_table names; /* those in the PTX so far */

    struct ir_builder b;
    struct ir_value *result; /* where a class is returned */
    cleanup_list locals, temporaries;
    struct jump_target on_break, on_continue;
    unsigned loop_depth;
};

/* program.c */
struct ir_value *lower_function_address(struct lowering *l, struct function *function, struct source_loc loc);
struct ir_value *lower_variable_address(struct lowering *l, struct variable *variable, struct source_loc loc);
/* Gives an automatic variable its slot. */
struct place lower_declare(struct lowering *l, struct variable *variable);

/* memory.c */
enum ir_type lower_type(const struct type *type);
struct place place_new(struct lowering *l, const struct type *type);
struct place place_at(struct lowering *l, struct place whole, uint64_t offset, const struct field *field);
struct ir_value *place_load(struct lowering *l, struct place place, const struct type *type);
void place_store(struct lowering *l, struct place place, struct ir_value *value);
void place_copy(struct lowering *l, struct place to, struct place from, const struct type *type);
void place_zero(struct lowering *l, struct place place, const struct type *type);
void place_destroy(struct lowering *l, struct place place, const struct type *type);

/* A loop over the elements of an array. */
struct element_loop {
    struct place counter, element;
    struct ir_block *head, *exit;
};

struct element_loop element_loop_begin(struct lowering *l, struct place first, const struct type *element,
                                       uint64_t count, bool goes_backwards);
void element_loop_end(struct lowering *l, const struct element_loop *loop);

/* expression.c */
struct ir_value *lower_value(struct lowering *l, const struct expr *expr);
struct place lower_place(struct lowering *l, const struct expr *expr);
/* Makes a value of any type in a place. */
void lower_into(struct lowering *l, const struct expr *expr, struct place place);
void lower_effects(struct lowering *l, const struct expr *expr);
void lower_branch(struct lowering *l, const struct expr *test, struct ir_block *yes, struct ir_block *no);

/* arithmetic.c: EXPR_CONSTANT, EXPR_UNARY, EXPR_BINARY and EXPR_CONVERT */
struct ir_value *lower_arithmetic(struct lowering *l, const struct expr *expr);

/* statement.c */
void lower_statement(struct lowering *l, struct stmt *stmt);
/* Registers an object's destructor, if it has one. */
void cleanup_add(struct lowering *l, cleanup_list *list, struct place place, const struct type *type);
/* Destroys the objects from `count` on, and forgets them. */
void cleanup_finish(struct lowering *l, cleanup_list *list, uint32_t count);

static inline struct ir_block *lower_new_block(struct lowering *l)
{
    return ir_add_block(l->b.function);
}

/* Ends the current block by going on in another. */
static inline void lower_continue_in(struct lowering *l, struct ir_block *block)
{
    ir_jump(&l->b, block);
    l->b.block = block;
}
