/* A module's variables and instructions in the terms of its source, for messages. */
#pragma once

#include "isa/module.h"

/* The type that an annotation's KIND stands for, as TYPE_S32 for "i32"; TYPE_NONE if it is no number. */
enum ptx_type type_of_kind(const char *kind);

/* The size of an array's elements; 0 if the PTX does not say. */
uint32_t variable_element_bytes(const struct variable *variable);
/* Their kind, as in "f32" (docs/annotations.md); "" if the PTX does not say. */
const char *variable_element_kind(const struct variable *variable);
/* The length of one of its dimensions, the outermost being 0; 0 if it has no such, or the PTX does not say.
 */
uint32_t variable_dimension(const struct variable *variable, uint32_t dimension);

/* Appends `x[3][16], but x has 16 x 16 elements`, or the same in bytes if the element size is 0.
 * `variable` adds the dimensions, and may be NULL. */
void describe_overrun(struct text *text, const char *name, const struct variable *variable, int64_t offset,
                      uint64_t bytes, uint32_t element_bytes);
/* Appends `x[3][15]`, or `byte 12 of x`. */
void describe_element(struct text *text, const char *name, const struct variable *variable, int64_t offset,
                      uint32_t element_bytes);

struct source_place {
    const char *file;
    uint32_t line;
    bool is_in_library; /* a toolkit header, or no source at all: a caller's line says more */
};

/* The innermost line of the user's own source, else the PTX line. */
struct source_place instruction_place(const struct module *module, const struct instruction *instruction);
