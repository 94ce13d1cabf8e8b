/* Names and nested scopes. A function's scopes are flattened: a name that would clash gets a suffix. */
#pragma once

#include "asm/ptx/parser.h"

enum symbol_kind {
    SYMBOL_REGISTER,
    SYMBOL_VARIABLE,
    SYMBOL_FUNCTION,
    SYMBOL_LABEL,
    SYMBOL_BRANCH_TARGETS,
    SYMBOL_CALL_TARGETS, /* .callprototype or .calltargets */
};

enum { MAX_REGISTER_ELEMENTS = 4 };

struct symbol {
    enum symbol_kind kind;
    struct token name;
    union {
        struct {
            enum ptx_type type;
            unsigned element_count;                         /* 1 unless it is a vector */
            uint32_t range;                                 /* N of `%r<N>` */
            uint32_t index_plus_one[MAX_REGISTER_ELEMENTS]; /* 0 until the first use */
        };
        struct variable *variable;
        struct function *function; /* also the signature of SYMBOL_CALL_TARGETS */
        uint32_t label;
        LIST(struct token) targets;
    };
};

void ptx_scope_open(struct parser *parser);
/* Resolves the uses of the labels that the scope defined. */
void ptx_scope_close(struct parser *parser);
/* Each returns NULL after an error. A range is `%r<N>`, and costs nothing until a register is used. */
struct symbol *ptx_scope_declare(struct parser *parser, const struct token *name, enum symbol_kind kind);
struct symbol *ptx_scope_declare_range(struct parser *parser, const struct token *prefix, uint32_t count);
/* NULL if the name is not declared. */
struct symbol *ptx_scope_find(struct parser *parser, const struct token *name);
bool ptx_error_undeclared(struct parser *parser, const struct token *name);
void ptx_report_undefined_labels(struct parser *parser);

/* A name that nothing else in the function has. */
const char *ptx_flat_name(struct parser *parser, const char *name);
/* `prefix` with a number appended. */
struct token ptx_numbered_name(struct parser *parser, const struct token *prefix, uint32_t number);
/* Adds a register to the function. */
uint32_t ptx_new_register(struct parser *parser, const char *name, enum ptx_type type);
uint32_t ptx_register_index(struct parser *parser, struct symbol *symbol, unsigned element);
