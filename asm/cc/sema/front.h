/* The state of the front end, and how it fails. An error abandons the work in hand and returns to the nearest
 * front_attempt(): a statement, a declaration or a template substitution. All memory is in one arena, so
 * nothing leaks. */
#pragma once

#include <setjmp.h>

#include "asm/cc/preprocess/preprocess.h"
#include "asm/cc/sema/tree.h"

#define NO_RETURN __attribute__((noreturn))
#define NEW(f, type) ARENA_NEW((f)->arena, type)
#define PUSH(f, list, ...) ARENA_PUSH((f)->arena, list, __VA_ARGS__)

/* A plain search passes so many items in the time of one of the front end's steps. */
enum { ITEMS_PER_STEP = 16 };

/* Why some code is being parsed now, away from its place in the file. */
struct instantiation {
    const struct instantiation *outer;
    struct source_loc loc;
    const struct function *function;
    const struct type *type;
    unsigned depth;
};

/* Where the parser is. Templates and function bodies are kept as tokens, and parsed by changing this. */
struct context {
    const struct token *at;
    struct scope *scope;
    struct function *function; /* whose body this is */
    struct stmt *enclosing_switch;
    const struct instantiation *instantiation;
    bool in_loop;
    bool is_quiet;       /* errors are kept in `muted` and not shown */
    bool in_pattern;     /* template parameters stand for themselves, for deduction */
    bool is_unevaluated; /* in sizeof or decltype */
    bool in_angles;      /* a '>' ends the expression */
    bool in_generic_lambda_parameters;
    bool is_extern_c;
};

struct front {
    struct arena *arena;
    struct names *names;
    struct diag *diag;
    const struct preprocessed *input;
    const struct ir_module *module; /* only for its size */
    bool is_opencl;

    struct context context;
    struct scope *builtins, *globals; /* the second lies within the first */
    function_list kernels, kernel_templates;
    function_list unchecked_members; /* device member functions, parsed once every class is complete */
    variable_list device_variables;
    struct peeked_name *peeked;

    jmp_buf *recovery;
    struct problem muted;         /* the latest error */
    struct name_table skipped;    /* names of host declarations that did not compile, to their problem */
    struct name_table undeclared; /* names that an error has already been reported for, to the function */
    struct name_table noted;      /* older calls whose replacement has been named */
    const char *stack_base;
    uint64_t steps; /* a measure of the time spent, to which searches of long lists add */
    uint32_t unique_number;
    unsigned warning_count, suggestion_count;
    unsigned recovered_failures; /* statements and declarations that were passed over after an error */
    bool gave_up;
};

enum attempt_mode { ATTEMPT_SAME, ATTEMPT_QUIET, ATTEMPT_LOUD };

/* False if `work` failed; the context is then as it was before. */
bool front_attempt(struct front *f, enum attempt_mode mode, void (*work)(struct front *, void *), void *data);
void fail_at(struct front *f, struct source_loc loc, const char *format, ...) PRINTF_LIKE(3) NO_RETURN;
/* fail_at() in steps, for an error with notes. */
void report_error(struct front *f, struct source_loc loc, const char *format, ...) PRINTF_LIKE(3);
void report_note(struct front *f, struct source_loc loc, const char *format, ...) PRINTF_LIKE(3);
void front_abandon(struct front *f) NO_RETURN;
void report_warning(struct front *f, struct source_loc loc, const char *format, ...) PRINTF_LIKE(3);
/* `what` is the subject of "... is not supported". */
void fail_unsupported(struct front *f, struct source_loc loc, const char *what) NO_RETURN;
/* Shows an error that was muted, now that device code needs `name`. */
void fail_with_problem(struct front *f, struct problem *problem, struct source_loc loc,
                       const char *name) NO_RETURN;
/* Every recursion passes here. It ends the compilation before the stack, memory or patience runs out. */
void check_limits(struct front *f, struct source_loc loc);

/* Moves the parser to kept tokens. Returns the context to put back afterwards. */
struct context front_enter(struct front *f, const struct token *at, struct scope *scope);
const struct instantiation *instantiation_new(struct front *f, struct source_loc loc,
                                              const struct function *function, const struct type *type);
/* Moves a finished text into the arena. */
const char *keep_text(struct front *f, struct text *text);
