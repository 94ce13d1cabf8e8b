/* Appends instructions to a function. A front end keeps each variable in a stack slot and never makes a phi.
 */
#pragma once

#include "asm/cc/ir/ir.h"

struct ir_builder {
    struct ir_function *function;
    struct ir_block *block; /* set it to go on elsewhere; code after a terminator is dropped as unreachable */
    struct ir_value *before; /* NULL for the end of the block */
    struct source_loc loc;   /* of the instructions that follow */
};

/* The scalars of a structure or array, in any order. With no fields (a union) it is moved as integers. */
struct ir_shape {
    uint64_t bytes;
    const struct ir_field {
        uint32_t offset;
        enum ir_type type;
    } * fields;
    uint32_t field_count;
};

/* Larger shapes are moved by a loop, so their fields need not be listed. */
enum { IR_MOST_FIELDS = 256 };

struct ir_asm_operand {
    const char *constraint; /* "=r", "+f", "l", "n"... */
    enum ir_type type;
    struct ir_value *value; /* of an input or a "+" output; ir_asm() sets it to each output's result */
    struct source_loc loc;
};

struct ir_asm_statement {
    const char *text;
    struct ir_asm_operand *operands; /* the outputs, then the inputs */
    uint32_t operand_count;
    bool is_volatile, clobbers_memory;
    bool is_basic; /* written without colons, so % stands for itself */
};

/* Starts the body of a function whose parameters are complete. Blocks left open return. */
struct ir_builder ir_begin_function(struct ir_function *function);
/* Call it at the start of the body. */
struct ir_value *ir_parameter_value(struct ir_builder *b, unsigned index);

struct ir_value *ir_int(struct ir_builder *b, enum ir_type type, int64_t number);
/* The address of a new stack slot. `description` is copied, and may be NULL. */
struct ir_value *ir_slot(struct ir_builder *b, uint64_t bytes, uint32_t align,
                         const struct ir_description *description);

/* IR_ADD to IR_UMAX on integers of any width (IR_AND, IR_OR and IR_XOR also on IR_BOOL), and IR_FADD to
 * IR_FDIV. The operands have one type, but for a shift's count. `flags` is 0 or IR_NO_WRAP. */
struct ir_value *ir_binary(struct ir_builder *b, enum ir_op op, struct ir_value *x, struct ir_value *y,
                           uint32_t flags);
struct ir_value *ir_negate(struct ir_builder *b, struct ir_value *x);
/* Of the bits of an integer, or of an IR_BOOL. */
struct ir_value *ir_not(struct ir_builder *b, struct ir_value *x);
struct ir_value *ir_compare(struct ir_builder *b, enum ir_condition condition, struct ir_value *x,
                            struct ir_value *y);
struct ir_value *ir_select(struct ir_builder *b, struct ir_value *condition, struct ir_value *if_true,
                           struct ir_value *if_false);
/* C's conversion between any two types; to IR_BOOL it is `x != 0`. */
struct ir_value *ir_convert(struct ir_builder *b, struct ir_value *x, bool from_signed, enum ir_type to,
                            bool to_signed);
/* The same bits, as another type of the same size. */
struct ir_value *ir_bitcast(struct ir_builder *b, struct ir_value *x, enum ir_type to);

/* `pointer` plus a number of bytes. */
struct ir_value *ir_offset(struct ir_builder *b, struct ir_value *pointer, int64_t bytes);
/* `pointer` plus `index` (an integer of any width) times `element_bytes`. */
struct ir_value *ir_element(struct ir_builder *b, struct ir_value *pointer, struct ir_value *index,
                            bool index_signed, int64_t element_bytes);

/* `align` is the most that the types promise about the address: 16 for the x of a float4, 4 for its y, 8 for
 * its z. Vector accesses come from it. Below the type's size, the access is made in pieces. `flags` is 0 or
 * IR_VOLATILE. */
struct ir_value *ir_load(struct ir_builder *b, enum ir_type type, struct ir_value *address, uint32_t align,
                         uint32_t flags);
void ir_store(struct ir_builder *b, struct ir_value *address, struct ir_value *value, uint32_t align,
              uint32_t flags);
/* `align` holds for both addresses. These two may end the current block and go on in a new one. */
void ir_copy(struct ir_builder *b, struct ir_value *to, struct ir_value *from, const struct ir_shape *shape,
             uint32_t align, uint32_t flags);
void ir_zero(struct ir_builder *b, struct ir_value *to, const struct ir_shape *shape, uint32_t align);

/* `callee` is a function's `address`, or any pointer. A structure travels as the address of a copy that the
 * caller makes, and comes back through an address that the caller passes. */
struct ir_value *ir_call(struct ir_builder *b, struct ir_value *callee, enum ir_type return_type,
                         struct ir_value *const *arguments, uint32_t argument_count);
/* Returns false after reporting a bad constraint or operand number; the outputs are then undefined values. */
bool ir_asm(struct ir_builder *b, const struct ir_asm_statement *statement, struct diag *diag);

struct ir_case {
    uint64_t value;
    struct ir_block *target;
};

void ir_jump(struct ir_builder *b, struct ir_block *target);
void ir_branch(struct ir_builder *b, struct ir_value *condition, struct ir_block *if_true,
               struct ir_block *if_false);
/* The cases are distinct, in any order. */
void ir_switch(struct ir_builder *b, struct ir_value *value, const struct ir_case *cases, uint32_t case_count,
               struct ir_block *otherwise);
/* `value` is NULL in a function that returns nothing. */
void ir_return(struct ir_builder *b, struct ir_value *value);

/* For the passes: any instruction, exactly as given. Operands from the first NULL on are absent. */
struct ir_value *ir_emit(struct ir_builder *b, enum ir_op op, enum ir_type type, struct ir_value *x,
                         struct ir_value *y, struct ir_value *z);
/* The operands are left for the caller to fill. */
struct ir_value *ir_emit_blank(struct ir_builder *b, enum ir_op op, enum ir_type type,
                               uint32_t operand_count);
struct ir_value *ir_result(struct ir_builder *b, struct ir_value *source, uint32_t index, enum ir_type type);
/* A builder that inserts in front of `instruction`, at its line. */
struct ir_builder ir_before(struct ir_value *instruction);
