/* Reading an instruction's operands into parser.operands. */
#pragma once

#include "asm/ptx/mnemonic.h"
#include "asm/ptx/scope.h"

/* ---- operand.c ---- */

bool ptx_register_fits(enum ptx_type held, enum ptx_type wanted, bool may_be_wider);
/* One register, constant, special register or name. */
bool ptx_parse_scalar(struct parser *parser, const struct instruction *instruction, struct slot slot);
/* From one to `limit` values, in braces or as a vector register, or one value on its own. */
bool ptx_parse_vector(struct parser *parser, const struct instruction *instruction, struct slot slot,
                      unsigned limit, unsigned *count);
/* Whatever a slot of SLOT_VALUE allows. */
bool ptx_parse_value(struct parser *parser, const struct instruction *instruction, struct slot slot);
bool ptx_parse_address(struct parser *parser, const struct instruction *instruction);

/* The comma-separated items from the current token to the end of its list or statement. */
unsigned ptx_count_items_ahead(const struct parser *parser);

/* ---- lowering.c: each adds instructions before this one, and returns the register with their result ---- */

uint32_t ptx_lower_to_width(struct parser *parser, const struct instruction *instruction, uint32_t reg,
                            unsigned bits);
uint32_t ptx_lower_sum(struct parser *parser, const struct instruction *instruction, uint32_t reg,
                       int64_t addend);
uint32_t ptx_lower_element_address(struct parser *parser, const struct instruction *instruction,
                                   const struct variable *array, uint32_t index, unsigned bits);
/* Adds instructions in place of this one. */
void ptx_lower_vector_move(struct parser *parser, const struct instruction *move);

/* ---- image_operand.c ---- */

bool ptx_parse_image(struct parser *parser, const struct instruction *instruction, bool has_coordinates);
/* The level, gradients, offsets and depth that may follow the coordinates, with their commas. */
bool ptx_parse_sampling(struct parser *parser, const struct instruction *instruction);

/* ---- jump_operand.c ---- */

bool ptx_parse_label_operand(struct parser *parser);
bool ptx_parse_label_list_operand(struct parser *parser, struct instruction *instruction);
bool ptx_parse_call_operands(struct parser *parser, struct instruction *instruction);
