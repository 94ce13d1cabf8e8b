/* What the emitter's files share. It takes functions that the optimiser has finished. */
#pragma once

#include "asm/cc/ir/edit.h"
#include "asm/cc/ir/flow.h"

struct module_emitter {
    uint64_t initialised_bytes;
    struct diag *diag;
    LIST(const struct source_file *) files; /* for .file, numbered from 1 */
};

/* Positions count instructions in layout order, twice each: an instruction reads at an even one and writes
 * after. */
struct live_range {
    uint32_t start, end;
};

/* Values that share a PTX register. */
struct register_class {
    struct register_class *merged_into;
    LIST(struct live_range) ranges; /* sorted and apart; only known for phis and their inputs */
    enum ir_type type;
    const char *name; /* NULL until it is first written down */
};

struct emitter {
    struct module_emitter *module;
    struct ir_function *function;
    struct arena arena;
    struct text body;
    LIST(struct ir_block *) layout;
    struct live_range *block_spans; /* by block index */
    struct register_class *classes; /* by value id */
    uint32_t register_counts[IR_PTR + 1];
    uint32_t label_count;
    struct source_loc loc; /* of the latest .loc */
};

/* legalise.c: puts in registers what the PTX cannot take as a constant or a predicate. */
void emit_legalise(struct ir_function *function);

/* registers.c */
/* Lets each phi share a register with those of its inputs that are never live at the same time. */
void registers_assign(struct emitter *e);
struct register_class *register_class_of(const struct emitter *e, const struct ir_value *value);
bool register_is_live_into(const struct emitter *e, const struct register_class *class,
                           const struct ir_block *block);
const char *register_class_name(struct emitter *e, struct register_class *class);
/* A register, a constant or a symbol. */
const char *emit_operand_text(struct emitter *e, const struct ir_value *value);
void registers_declare(const struct emitter *e, struct text *ptx);

/* instructions.c */
void emit_instruction(struct emitter *e, const struct ir_value *value);
/* One line of the body; the tab and the semicolon are added. */
void emit_line(struct emitter *e, const char *format, ...) PRINTF_LIKE(2);
void emit_location(struct emitter *e, struct source_loc loc);
/* The suffix for moving a value of the type between registers, and for moving it to or from memory. */
const char *emit_move_suffix(enum ir_type type);
const char *emit_memory_suffix(enum ir_type type);
const char *emit_space_suffix(enum ir_space space);

/* calls.c */
void emit_signature(const struct ir_function *function, struct text *ptx);
void emit_parameter(struct emitter *e, const struct ir_value *value);
void emit_call(struct emitter *e, const struct ir_value *call);
void emit_return(struct emitter *e, const struct ir_value *value);

/* blocks.c: the blocks in layout order, with the copies that phis need. */
void emit_blocks(struct emitter *e);

/* function.c */
void emit_function(struct module_emitter *module, struct ir_function *function, struct text *ptx);

/* variables.c */
const char *emit_variable_name(struct arena *arena, const struct ir_variable *variable);
/* Counts it towards the limit on all of them. */
bool emit_check_initialiser(struct module_emitter *module, const struct ir_variable *variable);
void emit_variable(const struct ir_variable *variable, struct text *ptx, struct diag *diag);
/* In double quotes, with the escapes of docs/annotations.md. */
void emit_quoted(struct text *text, const char *string);
