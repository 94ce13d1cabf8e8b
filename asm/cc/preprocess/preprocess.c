/* Drives the preprocessor: predefined macros, the stack of open files, and the stream of finished tokens. */
#include "asm/cc/preprocess/state.h"

enum { WORK_LIMIT = 8 << 20, INCLUDE_DEPTH_LIMIT = 200 };

/* The date is fixed, so that a file always gives the same code. */
static const char common_macros[] = "#define __STDC__ 1\n"
                                    "#define __DATE__ \"Jan  1 1970\"\n"
                                    "#define __TIME__ \"00:00:00\"\n"
                                    "#define __LP64__ 1\n"
                                    "#define __SIMT__ 1\n";

static const char cuda_macros[] = "#define __cplusplus 201703L\n"
                                  "#define __CUDACC__ 1\n"
                                  "#define __NVCC__ 1\n"
                                  "#define __CUDA_ARCH__ 900\n"
                                  "#define __x86_64__ 1\n"
                                  "#define __linux__ 1\n"
                                  "#define __unix__ 1\n"
                                  "#define __GNUC__ 12\n";

static const char opencl_macros[] = "#define __OPENCL_VERSION__ 120\n"
                                    "#define __OPENCL_C_VERSION__ 120\n";

void pp_give_up(struct preprocessor *pp, struct source_loc loc, const char *message)
{
    if (!pp->gave_up)
        diag_error(pp->diag, loc, "%s", message);
    pp->gave_up = true;
}

bool pp_spend(struct preprocessor *pp, size_t amount, struct source_loc loc)
{
    pp->work += amount;
    if (pp->work > WORK_LIMIT)
        pp_give_up(pp, loc, "macros and includes expand to more than 8 million tokens");
    if (pp->arena->total_bytes + pp->result->user.count * sizeof(struct token) > COMPILER_MEMORY_BYTES)
        pp_give_up(pp, loc, TOO_MUCH_MEMORY);
    return !pp->gave_up;
}

struct token pp_make_token(struct preprocessor *pp, const struct token *place, enum token_kind kind,
                           const char *spelling)
{
    return (struct token){.loc = place->loc,
                          .kind = kind,
                          .name = names_get(pp->names, spelling),
                          .follows_space = place->follows_space,
                          .is_builtin = place->is_builtin};
}

void pp_open_file(struct preprocessor *pp, const struct source_file *file)
{
    struct reader *reader = pp->reader;
    if (reader->files.count >= INCLUDE_DEPTH_LIMIT) {
        struct lexer *includer = &pp_file(pp)->lexer;
        pp_give_up(pp, (struct source_loc){includer->file, includer->line, 0},
                   "#include is nested more than 200 deep; does a header include itself?");
        return;
    }
    struct open_file open = {.conditional_base = reader->conditionals.count, .presumed_name = file->name};
    lexer_start(&open.lexer, pp->names, pp->diag, file);
    open.lexer.is_builtin = reader->header != NULL;
    LIST_PUSH(&reader->files, open);
}

static void check_conditionals_closed(struct preprocessor *pp)
{
    while (!pp->gave_up && pp->reader->conditionals.count > pp_file(pp)->conditional_base)
        diag_error(pp->diag, LIST_POP(&pp->reader->conditionals).loc, "this conditional has no #endif");
}

struct token pp_next_unexpanded(struct preprocessor *pp)
{
    struct reader *reader = pp->reader;
    while (!pp->gave_up) {
        if (reader->expansions.count) {
            struct expansion *top = &LIST_LAST(&reader->expansions);
            if (top->next < top->tokens.count)
                return top->tokens.items[top->next++];
            if (top->is_fenced)
                break;
            macro_end_expansion(pp);
            continue;
        }
        struct token token = lexer_next(&pp_file(pp)->lexer);
        if (token.kind == TOKEN_HASH && token.starts_line) {
            directive_run(pp);
        } else if (token.kind != TOKEN_END) {
            return token;
        } else {
            check_conditionals_closed(pp);
            if (reader->files.count == 1)
                return token;
            reader->files.count--;
        }
    }
    return (struct token){.kind = TOKEN_END, .name = names_get(pp->names, "end of file")};
}

static void add_finished(struct names *names, token_list *output, struct token token)
{
    if (token.kind == TOKEN_IDENTIFIER) {
        uint8_t keyword = token.is_builtin ? token.name->builtin_keyword : token.name->keyword;
        token.kind = keyword ? keyword : TOKEN_IDENTIFIER;
    } else if (token.kind == TOKEN_SHIFT_RIGHT) {
        token.kind = TOKEN_GREATER;
        token.name = names->punctuators[TOKEN_GREATER];
        token.starts_shift = true;
        LIST_PUSH(output, token);
        token.starts_shift = token.starts_line = token.follows_space = false;
        token.loc.column++;
    }
    LIST_PUSH(output, token);
}

static void track_function_bodies(struct reader *reader, enum token_kind kind)
{
    if (kind == TOKEN_RIGHT_BRACE && reader->body_depth)
        reader->body_depth--;
    if (kind != TOKEN_LEFT_BRACE || !reader->output->count)
        return;
    enum token_kind before = LIST_LAST(reader->output).kind;
    reader->body_depth += reader->body_depth || before == TOKEN_RIGHT_PAREN || before == TOKEN_CONST;
}

void pp_emit(struct preprocessor *pp, struct token token)
{
    track_function_bodies(pp->reader, token.kind);
    token.packing = pp->reader->header ? 0 : pp->packing;
    add_finished(pp->names, pp->reader->output, token);
    pp_spend(pp, 1 + token.name->length / BYTES_PER_TOKEN, token.loc);
}

void pp_read_file(struct preprocessor *pp, const struct source_file *file, struct header *header,
                  token_list *output)
{
    struct reader reader = {.output = output, .header = header}, *outer = pp->reader;
    pp->reader = &reader;
    pp_open_file(pp, file);
    struct token token;
    do {
        token = macro_next_expanded(pp);
        pp_emit(pp, token);
    } while (token.kind != TOKEN_END);
    while (reader.expansions.count)
        macro_end_expansion(pp);
    LIST_FREE(&reader.files);
    LIST_FREE(&reader.expansions);
    LIST_FREE(&reader.conditionals);
    pp->reader = outer;
}

static const struct source_file *fragment(struct preprocessor *pp, const char *name, const char *text)
{
    return arena_copy(pp->arena, &(struct source_file){name, text, strlen(text)}, sizeof(struct source_file));
}

static void read_definitions(struct preprocessor *pp, const char *name, const char *text,
                             struct header *header)
{
    token_list ignored = {0};
    pp_read_file(pp, fragment(pp, name, text), header, &ignored);
    LIST_FREE(&ignored);
}

static void define_standard_macros(struct preprocessor *pp, struct header *prelude)
{
    static const char *const computed[] = {[MACRO_LINE] = "__LINE__",
                                           [MACRO_FILE] = "__FILE__",
                                           [MACRO_COUNTER] = "__COUNTER__",
                                           [MACRO_PRAGMA] = "_Pragma"};
    for (unsigned kind = MACRO_LINE; kind < COUNT_OF(computed); kind++) {
        struct name *name = names_get(pp->names, computed[kind]);
        name->macro = name->builtin_macro = ARENA_NEW(pp->arena, struct macro);
        name->macro->kind = kind;
    }
    read_definitions(pp, "<built-in>", common_macros, prelude);
    read_definitions(pp, "<built-in>", pp->options->language == CC_CUDA ? cuda_macros : opencl_macros,
                     prelude);
}

static void define_option_macros(struct preprocessor *pp)
{
    for (size_t i = 0; i < pp->options->define_count; i++) {
        const char *define = pp->options->defines[i];
        int name_length = (int)strcspn(define, "=");
        const char *value = define[name_length] ? define + name_length + 1 : "1";
        read_definitions(pp, "<command line>",
                         arena_format(pp->arena, "#define %.*s %s", name_length, define, value), NULL);
    }
}

bool preprocess(const struct source_file *source, const struct cc_options *options, struct names *names,
                struct diag *diag, struct preprocessed *result)
{
    unsigned errors_before = diag->error_count;
    *result = (struct preprocessed){0};
    struct preprocessor pp = {
        .options = options, .names = names, .arena = names->arena, .diag = diag, .result = result};
    builtin_headers_start(&pp);
    struct header *prelude =
        builtin_header_find(&pp, options->language == CC_CUDA ? "cuda_prelude.h" : "opencl_prelude.h");
    define_standard_macros(&pp, prelude);
    builtin_header_use(&pp, prelude);
    define_option_macros(&pp);
    pp_read_file(&pp, source, NULL, &result->user);
    for (size_t i = 0; i < options->kernel_count; i++)
        pp_read_file(&pp, fragment(&pp, "<kernel name>", options->kernels[i]), NULL, &result->kernel_names);
    builtin_headers_finish(&pp, prelude);
    tokens_match_brackets(result->kernel_names.items, result->kernel_names.count);
    tokens_match_brackets(result->builtin.items, result->builtin.count);
    tokens_match_brackets(result->user.items, result->user.count);
    return diag->error_count == errors_before;
}

void preprocessed_free(struct preprocessed *result)
{
    LIST_FREE(&result->builtin);
    LIST_FREE(&result->user);
    LIST_FREE(&result->kernel_names);
}
