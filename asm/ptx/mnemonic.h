/* From a mnemonic such as `fma.rn.f32` to a form of the opcode table, once for each distinct mnemonic. */
#pragma once

#include "asm/ptx/parser.h"
#include "asm/ptx/pattern.h"

enum slot_shape {
    SLOT_VALUE,
    SLOT_ADDRESS,
    SLOT_LABEL,
    SLOT_LABELS,
    SLOT_CALL,
    SLOT_IMAGE,
    SLOT_HANDLE,
    SLOT_SAMPLING,
};

/* In the order of their signs in isa/opcodes.def, `=|#&~*+._`, then `?`. */
enum slot_flag {
    SLOT_WRITTEN = 1 << 0,
    SLOT_AFTER_BAR = 1 << 1,
    SLOT_CONSTANT = 1 << 2,
    SLOT_SYMBOL = 1 << 3,
    SLOT_WIDER = 1 << 4,
    SLOT_VECTOR = 1 << 5,
    SLOT_PACKED = 1 << 6,
    SLOT_SELECTS = 1 << 7,
    SLOT_DISCARDS = 1 << 8,
    SLOT_OPTIONAL = 1 << 9,
};

/* What one operand may be. */
struct slot {
    enum slot_shape shape;
    unsigned flags;
    enum ptx_type type; /* TYPE_NONE for a pointer of either size */
};

enum { MAX_SLOTS = 8, MAX_WORDS = 16 };

struct mnemonic {
    struct instruction instruction; /* all but its operands and place */
    unsigned slot_count;
    struct slot slots[MAX_SLOTS];
};

/* A mnemonic taken apart. */
struct mnemonic_words {
    struct token place;
    const char *text, *stem;
    enum opcode opcode;
    unsigned modifier_count, type_count;
    struct word modifiers[MAX_WORDS], types[MAX_WORDS];
};

/* How a form and a mnemonic differ. */
struct mismatch {
    unsigned wrong_types, extra_count, missing_count;
    struct word extra, missing; /* the first modifier too many, and the first group left out */
    struct word rival;          /* an earlier modifier of the same group as `extra` */
};

/* Returns NULL after an error. */
const struct mnemonic *ptx_parse_mnemonic(struct parser *parser);
const struct mnemonic *ptx_find_mnemonic(struct parser *parser, const struct token *place, struct word text);
struct mismatch ptx_compare_with_form(const struct mnemonic_words *words, const struct opcode_form *form);
bool ptx_is_unmodelled_register(const struct token *name);

/* mnemonic_errors.c */
void ptx_report_unknown_opcode(struct parser *parser, const struct mnemonic_words *words);
void ptx_report_illegal_form(struct parser *parser, const struct mnemonic_words *words);
