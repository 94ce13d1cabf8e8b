/* The assembler's state, and what its files call in each other. A function that returns false has reported an
 * error; the statement's caller then skips to the next statement. */
#pragma once

#include "asm/ptx/lexer.h"
#include "isa/module.h"
#include "isa/name_table.h"

/* Of braces, parentheses and operators. It bounds the parser's recursion. */
enum { MAX_NESTING = 256, EXPANSION_BYTES = 64 << 20, TOKENS_PER_MEMORY_CHECK = 256 };

struct label_use {
    struct operand *operand;
    struct token name;
};

struct parser {
    struct lexer lexer;
    struct token token, previous;
    struct diag *diag;
    struct module *module;
    struct arena *arena;  /* the module's */
    struct arena scratch; /* lives as long as the parser */
    unsigned nesting, token_count;
    uint64_t expansion_budget; /* bytes that a short text may still make us allocate */

    struct scope *scope, *module_scope;
    struct name_table mnemonics; /* of struct mnemonic */
    struct name_table origins;   /* the latest .loc at each place */
    bool has_address_size, has_warned, is_full;

    /* Of the function being read. */
    struct function *function;
    struct name_table flat_names; /* those given out, from all its scopes */
    uint32_t rename_count;
    LIST(struct instruction) instructions;
    LIST(struct label_use) label_uses; /* not yet resolved */
    struct origin origin;

    /* Of the instruction being read. */
    LIST(struct operand) operands;
    LIST(struct token) labels;  /* for its operands of OPERAND_LABEL, in order */
    const char *unmodelled_use; /* a special register that we do not model */
};

/* ---- parser.c ---- */

/* Once too much is in use, reports that and ends the input. */
void ptx_check_memory(struct parser *parser);

static inline void advance(struct parser *parser)
{
    if (++parser->token_count % TOKENS_PER_MEMORY_CHECK == 0)
        ptx_check_memory(parser);
    parser->previous = parser->token;
    ptx_lexer_next(&parser->lexer, &parser->token);
}

static inline bool accept(struct parser *parser, int kind)
{
    if (parser->token.kind != kind)
        return false;
    advance(parser);
    return true;
}

bool ptx_accept_word(struct parser *parser, const char *word);
struct token ptx_peek(const struct parser *parser);
struct source_loc ptx_loc_of(const struct parser *parser, const struct token *token);
/* A copy in the module's arena. */
const char *ptx_keep_token(struct parser *parser, const struct token *token);
bool ptx_error_at(struct parser *parser, const struct token *token, const char *format, ...) PRINTF_LIKE(3);
/* Only a file's first warning is shown. */
void ptx_warning_at(struct parser *parser, const struct token *token, const char *message);
/* "expected WHAT, found ..." */
bool ptx_error_expected(struct parser *parser, const char *what);
/* Adds "; did you mean ...?" to a message, if there is a candidate. */
const char *ptx_suggestion(struct parser *parser, const struct spelling *spelling);
bool ptx_expect(struct parser *parser, char sign);
bool ptx_expect_name(struct parser *parser, const char *what, struct token *name);
bool ptx_enter_nesting(struct parser *parser);
bool ptx_spend_on_expansion(struct parser *parser, uint64_t bytes);
bool ptx_has_too_many_errors(const struct parser *parser);
/* After an error in the statement that began at `first`. */
void ptx_skip_statement(struct parser *parser, const struct token *first);

/* ---- expression.c ---- */

enum constant_kind { CONSTANT_SIGNED, CONSTANT_UNSIGNED, CONSTANT_F32, CONSTANT_F64 };

struct constant {
    enum constant_kind kind;
    uint64_t bits;
};

bool ptx_starts_constant(const struct token *token);
bool ptx_parse_constant(struct parser *parser, struct constant *value);
bool ptx_parse_integer(struct parser *parser, uint64_t *value);
/* One literal, at most `limit`. */
bool ptx_parse_count(struct parser *parser, const char *what, uint64_t limit, uint64_t *value);
bool ptx_parse_count32(struct parser *parser, const char *what, uint32_t *value);
/* An optional `+ 4` or `- 4`. */
bool ptx_parse_offset(struct parser *parser, int64_t *offset);
/* A constant, converted to `type`. */
bool ptx_parse_constant_as(struct parser *parser, enum ptx_type type, uint64_t *bits);

/* ---- variable.c, initialiser.c ---- */

/* TYPE_NONE if the word, without its dot, is no type. */
enum ptx_type ptx_type_named(const char *word, size_t length);
bool ptx_starts_declaration(const struct token *token);
bool ptx_parse_declaration(struct parser *parser, enum linkage linkage);
bool ptx_parse_parameter(struct parser *parser, struct operand *parameter);
/* '(' ... ')' after `.attribute` */
bool ptx_parse_attributes(struct parser *parser, bool *is_managed);

enum { MAX_DIMENSIONS = 16 };

struct array_shape {
    unsigned count;
    uint64_t sizes[MAX_DIMENSIONS + 1]; /* a vector adds one; the first is 0 for `name[]` */
};

/* Sets the shape's first size if it was left open. */
bool ptx_parse_initialiser(struct parser *parser, struct variable *variable, struct array_shape *shape);

/* ---- assembler.c, function.c, instruction.c ---- */

/* LINKAGE_INTERNAL if the current token is no linking directive. */
enum linkage ptx_accept_linkage(struct parser *parser);
bool ptx_error_unknown_directive(struct parser *parser);
void ptx_parse_function(struct parser *parser, enum linkage linkage);
bool ptx_parse_target(struct parser *parser);
bool ptx_parse_alias(struct parser *parser);
bool ptx_parse_pragma(struct parser *parser);
bool ptx_parse_instruction(struct parser *parser);

/* ---- debug_info.c ---- */

bool ptx_parse_file(struct parser *parser);
bool ptx_parse_loc(struct parser *parser);
bool ptx_parse_section(struct parser *parser);
/* Those that stand before the current token. */
void ptx_take_annotations(struct parser *parser);
/* The contents of the string in quotes at `*at`, which moves past it. */
const char *ptx_unquote(struct parser *parser, const char **at);
