/* What pointers point to, and which accesses can touch the same memory. Types play no part. */
#pragma once

#include "asm/cc/ir/edit.h"

struct pointer_origin {
    bool is_known;               /* false for an undefined pointer, which fits any other */
    enum ir_space space;         /* IR_GENERIC if it is not certain */
    const struct ir_value *root; /* the variable or parameter that it is derived from, or NULL */
};

struct pointers {
    const struct ir_function *function;
    struct pointer_origin *origins; /* by id */
    uint32_t count;
};

/* The function's flow must have been analysed. Pointers made later count as generic. */
void pointers_analyse(struct pointers *pointers, const struct ir_function *function);
void pointers_free(struct pointers *pointers);
struct pointer_origin pointer_origin(const struct pointers *pointers, const struct ir_value *pointer);

/* Whether two loads or stores can overlap, if each of their operands has one value for both. */
bool access_may_overlap(const struct pointers *pointers, const struct ir_value *a, const struct ir_value *b);
/* Whether the instruction can change what a load or store `access` touches, or make other threads' changes
 * visible. */
bool access_may_write(const struct pointers *pointers, const struct ir_value *instruction,
                      const struct ir_value *access);
/* Whether it can read what `store` writes, or let other threads read it. */
bool access_may_read(const struct pointers *pointers, const struct ir_value *instruction,
                     const struct ir_value *store);
/* Whether it is a store, or anything else for which access_may_write() can be true. */
bool access_is_writer(const struct ir_value *instruction);
bool access_same_location(const struct ir_value *a, const struct ir_value *b);
