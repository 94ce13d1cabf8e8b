/* What the checkers learn about a program from its code alone, once for all its launches. */
#pragma once

#include "sim/load/program.h"

/* A strong access is atomic, volatile or has a memory order. */
enum use { USE_READ, USE_WRITE, USE_STRONG_READ, USE_STRONG_WRITE, USE_COUNT };

struct op_facts {
    struct source_place place;
    uint32_t needed_bytes; /* a bit for each byte of a lane's load that must have been written */
    uint8_t copy_unit;     /* not 0: it may copy padding, if a byte of this aligned unit has been written */
    bool is_strong;
    bool may_discard; /* a shuffle or load whose result is used only under a condition */
};

struct program_facts {
    struct op_facts *ops;
    bool hands_over;         /* it has a fence or a release, so a flag in memory can order accesses */
    bool has_narrow_atomics; /* whose scope is one block */
    bool has_member_masks, writes_surfaces;
    uint64_t written_through; /* targets.h */
};

struct program_facts *facts_create(const struct program *program);
void facts_free(struct program_facts *facts);

static inline bool is_release(const struct instruction *instruction)
{
    return instruction->order == ORDER_RELEASE || instruction->order == ORDER_ACQ_REL ||
           (instruction->opcode == OP_MEMBAR && instruction->order != ORDER_ACQUIRE);
}

static inline bool is_atomic(const struct instruction *instruction)
{
    return instruction->opcode == OP_ATOM || instruction->opcode == OP_RED;
}
