/* The machine instructions that the passes choose from, and what the imitated compiler may use. */
#pragma once

#include "sim/load/timed/timed_form.h"

enum machine_opcode {
#define X(id, ...) M_##id,
#include "sim/load/timed/machine_opcodes.def"
#undef X
#define S(id, ...) M_##id,
#include "sim/load/timed/sequences.def"
#undef S
    MACHINE_OPCODE_COUNT
};

enum trait {
    HAS_EFFECT = 1 << 0,      /* is kept though nothing uses its result, and keeps its order */
    READS_MEMORY = 1 << 1,    /* is never a common subexpression */
    JOINS_LANES = 1 << 2,     /* likewise, since the result depends on which lanes are active */
    VARIES = 1 << 3,          /* lanes get different results from equal operands */
    SIGN_MODIFIERS = 1 << 4,  /* negates its operands, or takes their magnitude, for free */
    READS_PAIRS = 1 << 5,     /* fetches both halves of a 64-bit operand */
    EITHER_UNIT = 1 << 6,     /* the multiplier can do it too, as an IMAD */
    UNIFORM_TWIN = 1 << 7,    /* the uniform datapath has it too */
    TAKES_CONSTANTS = 1 << 8, /* any number of immediates */
    REMADE = 1 << 9,          /* is done again in each block rather than kept in a register */
};

struct sequence_part {
    enum machine_opcode opcode;
    const char *operands; /* NULL ends the sequence */
};

struct machine_info {
    const char *spelling;
    enum operation_class class;
    unsigned traits;
    const struct sequence_part *sequence; /* NULL for a single instruction */
};

extern const struct machine_info machine_infos[MACHINE_OPCODE_COUNT];

/* A sequence counts for its parts. */
uint32_t machine_instruction_count(enum machine_opcode opcode);

struct target {
    bool has_three_input_logic; /* IADD3, LOP3 and LEA */
    bool has_three_input_extremes;
    bool has_uniform_datapath;
    bool has_convergence_barriers;
    bool has_operand_reuse;
    bool has_wait_counters;
    bool has_wide_shared_accesses;
    bool has_warp_reduction;    /* which lets the compiler aggregate atomics */
    bool has_fast_conversions;  /* I2FP and F2FP on the integer unit */
    bool has_constant_operands; /* otherwise a parameter is loaded into a register first */
    bool has_shared_window;     /* a shared address includes the block's place in its cluster */
    bool has_memory_descriptors;
    bool has_stack_pointer;
    unsigned reserved_registers; /* the stack pointer, and those that the hardware keeps */
    unsigned least_registers;
    unsigned register_banks;
};

struct target target_of(const struct gpu_config *config);

/* select.c: the machine instruction or sequence for a PTX instruction, before its operands are looked at. */
enum machine_opcode timed_select_opcode(const struct op *op, const struct target *target);
