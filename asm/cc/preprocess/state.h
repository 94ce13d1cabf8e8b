/* What the files of the preprocessor share. */
#pragma once

#include "asm/cc/preprocess/lexer.h"
#include "asm/cc/preprocess/preprocess.h"
#include "isa/embedded_file.h"

/* Long tokens and included files count as several. */
enum { BYTES_PER_TOKEN = 16 };

enum macro_kind { MACRO_OBJECT, MACRO_FUNCTION, MACRO_LINE, MACRO_FILE, MACRO_COUNTER, MACRO_PRAGMA };

struct macro {
    enum macro_kind kind;
    bool is_variadic, is_builtin;
    struct source_loc loc;
    LIST(struct name *) parameters;
    token_list body;
    const struct reader *expanding_in; /* a macro is not expanded within its own expansion */
};

/* Tokens waiting to be read again. They are on the heap. */
struct expansion {
    token_list tokens;
    uint32_t next;
    struct macro *macro;
    bool is_fenced; /* reading ends here, rather than going on to what lies below */
};

struct conditional {
    struct source_loc loc;
    bool was_taken, had_else;
};

struct open_file {
    struct lexer lexer;
    uint32_t conditional_base;
    int64_t line_shift; /* set by #line, which changes only __LINE__ and __FILE__ */
    const char *presumed_name;
};

/* Reads one source file or one built-in header, with all that it includes. */
struct reader {
    LIST(struct open_file) files;
    LIST(struct expansion) expansions;
    LIST(struct conditional) conditionals;
    token_list *output;
    struct header *header; /* NULL for the user's code */
    uint32_t body_depth;   /* braces open since a function's body began */
};

/* A built-in header. */
struct header {
    const struct embedded_file *embedded;
    token_list tokens;
    LIST(struct header *) needs; /* headers that its declarations use */
    bool was_read, was_placed;
};

struct header_link {
    struct header *header;
    struct header_link *next;
};

struct provided_prefix {
    const struct name *prefix;
    struct header *header;
};

struct preprocessor {
    const struct cc_options *options;
    struct names *names;
    struct arena *arena;
    struct diag *diag;
    struct preprocessed *result;
    struct reader *reader;

    LIST(struct header) headers;
    LIST(struct header *) postponed;
    LIST(struct provided_prefix) prefixes;
    struct name_table read_once; /* real paths of files with `#pragma once` */
    LIST(uint8_t) saved_packings;
    uint8_t packing;
    uint32_t counter, argument_depth;
    size_t work; /* tokens and bytes handled so far, which is limited */
    bool gave_up;
};

/* preprocess.c */
void pp_read_file(struct preprocessor *pp, const struct source_file *file, struct header *header,
                  token_list *output);
void pp_open_file(struct preprocessor *pp, const struct source_file *file);
/* The next token before macro expansion, with directives obeyed. */
struct token pp_next_unexpanded(struct preprocessor *pp);
void pp_emit(struct preprocessor *pp, struct token token);
/* Counts work. False, after an error, once the input has grown beyond reason. */
bool pp_spend(struct preprocessor *pp, size_t amount, struct source_loc loc);
/* Reports an error after which nothing more is read. */
void pp_give_up(struct preprocessor *pp, struct source_loc loc, const char *message);
struct token pp_make_token(struct preprocessor *pp, const struct token *place, enum token_kind kind,
                           const char *spelling);

static inline struct open_file *pp_file(const struct preprocessor *pp)
{
    return &LIST_LAST(&pp->reader->files);
}

/* macro.c */
void macro_define(struct preprocessor *pp, const token_list *line);
/* The macro that an identifier names, or NULL. This reads the built-in headers that provide the name. */
struct macro *macro_find(struct preprocessor *pp, const struct token *token);
struct token macro_next_expanded(struct preprocessor *pp);
/* Appends the expansion of `count` tokens to a heap list. */
void macro_expand_all(struct preprocessor *pp, const struct token *tokens, size_t count, token_list *output);
void macro_end_expansion(struct preprocessor *pp);

/* directive.c */
void directive_run(struct preprocessor *pp);
void directive_run_pragma_operator(struct preprocessor *pp, const struct token *string);

/* condition.c */
bool condition_holds(struct preprocessor *pp, const token_list *line, struct source_loc loc);

/* include.c */
void include_file(struct preprocessor *pp, const char *name, bool is_quoted, struct source_loc loc);
bool include_exists(struct preprocessor *pp, const char *name, bool is_quoted);
void include_mark_once(struct preprocessor *pp);
/* Takes the name from "name" or <name>, and moves `*at` past it. NULL if there is neither. */
const char *include_name(struct preprocessor *pp, const struct token **at, const struct token *end,
                         bool *is_quoted);

/* builtin_headers.c */
void builtin_headers_start(struct preprocessor *pp);
struct header *builtin_header_find(struct preprocessor *pp, const char *name);
void builtin_header_use(struct preprocessor *pp, struct header *header);
void builtin_headers_declare(struct preprocessor *pp, const struct token *at, const struct token *end);
void builtin_headers_provide(struct preprocessor *pp, struct name *name);
/* Joins the headers that were read into the result, starting with the prelude, and releases them. */
void builtin_headers_finish(struct preprocessor *pp, struct header *prelude);
