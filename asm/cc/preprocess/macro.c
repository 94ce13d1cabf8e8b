/* Defines and expands macros. */
#include "asm/cc/preprocess/state.h"

enum { ARGUMENT_DEPTH_LIMIT = 256, PARAMETER_LIMIT = 1024 };

struct argument {
    token_list written, expanded;
    bool was_expanded;
};

struct call {
    struct macro *macro;
    struct token name;
    LIST(struct argument) arguments;
    token_list output;
};

static int parameter_index(const struct macro *macro, const struct token *token)
{
    for (uint32_t i = 0; i < macro->parameters.count; i++)
        if (macro->parameters.items[i] == token->name)
            return (int)i;
    return -1;
}

/* parameters: '(' (name (',' name)*)? '...'? ')'. Returns the token after them, or NULL. */
static const struct token *read_parameters(struct preprocessor *pp, struct macro *macro,
                                           const struct token *at, const struct token *end)
{
    if (at + 1 < end && at[1].kind == TOKEN_RIGHT_PAREN)
        return at + 2;
    do {
        if (++at == end || (at->kind != TOKEN_IDENTIFIER && at->kind != TOKEN_ELLIPSIS))
            return NULL;
        struct name *name = at->kind == TOKEN_ELLIPSIS ? names_get(pp->names, "__VA_ARGS__") : at++->name;
        ARENA_PUSH(pp->arena, &macro->parameters, name);
        macro->is_variadic = at < end && at->kind == TOKEN_ELLIPSIS;
        at += macro->is_variadic;
    } while (!macro->is_variadic && at < end && at->kind == TOKEN_COMMA);
    return at < end && at->kind == TOKEN_RIGHT_PAREN ? at + 1 : NULL;
}

static bool check_body(struct preprocessor *pp, const struct macro *macro)
{
    if (macro->parameters.count > PARAMETER_LIMIT)
        return diag_error(pp->diag, macro->loc, "a macro can have at most %d parameters", PARAMETER_LIMIT);
    const struct token *last = macro->body.items + macro->body.count - 1;
    LIST_FOR_EACH (token, &macro->body) {
        if (token->kind == TOKEN_PASTE && (token == macro->body.items || token == last))
            return diag_error(pp->diag, token->loc, "'##' cannot be at either end of a macro");
        if (token->kind == TOKEN_HASH && macro->kind == MACRO_FUNCTION &&
            (token == last || parameter_index(macro, token + 1) < 0))
            return diag_error(pp->diag, token->loc, "'#' is not followed by a macro parameter");
    }
    return true;
}

static bool same_body(const struct macro *a, const struct macro *b)
{
    if (a->body.count != b->body.count)
        return false;
    for (uint32_t i = 0; i < a->body.count; i++)
        if (a->body.items[i].name != b->body.items[i].name)
            return false;
    return true;
}

void macro_define(struct preprocessor *pp, const token_list *line)
{
    const struct token *at = line->items + 1, *end = line->items + line->count;
    struct name *name = line->items[0].name;
    struct macro *macro = ARENA_NEW(pp->arena, struct macro);
    *macro = (struct macro){.loc = line->items[0].loc, .is_builtin = pp->reader->header != NULL};
    if (at < end && at->kind == TOKEN_LEFT_PAREN && !at->follows_space) {
        macro->kind = MACRO_FUNCTION;
        if (!(at = read_parameters(pp, macro, at, end))) {
            diag_error(pp->diag, macro->loc, "the parameters of macro '%s' must be names with commas between",
                       name->text);
            return;
        }
    }
    macro->body.count = (uint32_t)(end - at);
    macro->body.items = arena_copy(pp->arena, at, macro->body.count * sizeof *at);
    if (!check_body(pp, macro))
        return;

    bool user_has_one = name->macro && !name->macro->is_builtin;
    if (macro->is_builtin) {
        name->builtin_macro = macro;
    } else if (user_has_one && !same_body(macro, name->macro)) {
        diag_warning(pp->diag, macro->loc, "'%s' macro redefined", name->text);
        diag_note(pp->diag, name->macro->loc, "the previous definition is here");
    }
    if (!macro->is_builtin || !user_has_one)
        name->macro = macro;
}

struct macro *macro_find(struct preprocessor *pp, const struct token *token)
{
    if (token->kind != TOKEN_IDENTIFIER)
        return NULL;
    if (!token->name->was_seen || token->name->providers)
        builtin_headers_provide(pp, token->name);
    return token->is_builtin ? token->name->builtin_macro : token->name->macro;
}

static void begin_expansion(struct preprocessor *pp, struct expansion expansion)
{
    if (expansion.macro)
        expansion.macro->expanding_in = pp->reader;
    LIST_PUSH(&pp->reader->expansions, expansion);
}

void macro_end_expansion(struct preprocessor *pp)
{
    struct expansion *top = &LIST_POP(&pp->reader->expansions);
    if (top->macro)
        top->macro->expanding_in = NULL;
    LIST_FREE(&top->tokens);
}

static void append(token_list *list, const struct token *tokens, size_t count)
{
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(list, tokens[i]);
}

void macro_expand_all(struct preprocessor *pp, const struct token *tokens, size_t count, token_list *output)
{
    if (!count || !pp_spend(pp, count, tokens->loc))
        return;
    if (++pp->argument_depth > ARGUMENT_DEPTH_LIMIT)
        pp_give_up(pp, tokens->loc, "macro calls are nested more than 256 deep");
    uint32_t base = pp->reader->expansions.count;
    struct expansion fence = {.is_fenced = true};
    append(&fence.tokens, tokens, count);
    begin_expansion(pp, fence);
    for (struct token token; (token = macro_next_expanded(pp)).kind != TOKEN_END;)
        LIST_PUSH(output, token);
    while (pp->reader->expansions.count > base)
        macro_end_expansion(pp);
    pp->argument_depth--;
}

static void add_escaped(struct text *text, const char *characters)
{
    for (; *characters; characters++) {
        if (*characters == '"' || *characters == '\\')
            text_add(text, "\\");
        text_add_bytes(text, characters, 1);
    }
}

static struct token stringise(struct preprocessor *pp, const struct token *place, const token_list *tokens)
{
    struct text text = {0};
    text_add(&text, "\"");
    LIST_FOR_EACH (token, tokens) {
        if (token > tokens->items && token->follows_space)
            text_add(&text, " ");
        add_escaped(&text, token->name->text);
    }
    text_add(&text, "\"");
    pp_spend(pp, text.length, place->loc);
    struct token string = pp_make_token(pp, place, TOKEN_STRING, text.data);
    text_free(&text);
    return string;
}

static void paste(struct preprocessor *pp, struct token *left, const struct token *right)
{
    if (!pp_spend(pp, left->name->length + right->name->length, left->loc))
        return;
    const char *joined = arena_format(pp->arena, "%s%s", left->name->text, right->name->text);
    struct source_file file = {"", joined, strlen(joined)};
    struct lexer lexer;
    lexer_start(&lexer, pp->names, pp->diag, &file);
    struct token token = lexer_next(&lexer);
    if (token.kind == TOKEN_END || lexer.at != lexer.end) {
        diag_error(pp->diag, left->loc, "pasting formed '%s', which is not a token", joined);
        return;
    }
    left->kind = token.kind;
    left->name = token.name;
    left->never_expands = false;
}

static const token_list *expanded_argument(struct preprocessor *pp, struct argument *argument)
{
    if (!argument->was_expanded)
        macro_expand_all(pp, argument->written.items, argument->written.count, &argument->expanded);
    argument->was_expanded = true;
    return &argument->expanded;
}

/* The ')' of the __VA_OPT__( at `at`, or NULL if there is none. */
static const struct token *optional_group_end(const struct macro *macro, const struct token *at,
                                              const struct token *end)
{
    if (!macro->is_variadic || !name_is(at->name, "__VA_OPT__"))
        return NULL;
    for (int depth = 0; ++at < end;) {
        depth += (at->kind == TOKEN_LEFT_PAREN) - (at->kind == TOKEN_RIGHT_PAREN);
        if (depth <= 0)
            return at->kind == TOKEN_RIGHT_PAREN && depth == 0 ? at : NULL;
    }
    return NULL;
}

static void substitute(struct preprocessor *pp, struct call *call)
{
    const struct macro *macro = call->macro;
    const struct token *end = macro->body.items + macro->body.count, *group_end = NULL;
    bool is_pasting = false, left_is_empty = true;
    for (const struct token *at = macro->body.items; at < end && !pp->gave_up; at++) {
        if (at == group_end || at->kind == TOKEN_PASTE) {
            is_pasting |= at->kind == TOKEN_PASTE;
            continue;
        }
        const struct token *close = optional_group_end(macro, at, end);
        if (close) {
            at = LIST_LAST(&call->arguments).written.count ? at + 1 : close;
            group_end = close;
            continue;
        }
        struct token single = *at;
        single.loc = call->name.loc;
        const token_list *piece = &(token_list){&single, 1, 1};
        int index = parameter_index(macro, at);
        if (at->kind == TOKEN_HASH && macro->kind == MACRO_FUNCTION) {
            single = stringise(pp, &single, &call->arguments.items[parameter_index(macro, ++at)].written);
        } else if (index >= 0) {
            struct argument *argument = &call->arguments.items[index];
            bool as_written = is_pasting || (at + 1 < end && at[1].kind == TOKEN_PASTE);
            piece = as_written ? &argument->written : expanded_argument(pp, argument);
            /* GNU: in `, ## __VA_ARGS__` the comma goes if there are no arguments. */
            if (is_pasting && macro->is_variadic && !left_is_empty &&
                LIST_LAST(&call->output).kind == TOKEN_COMMA) {
                call->output.count -= !piece->count;
                is_pasting = false;
            }
        }
        bool joins = is_pasting && !left_is_empty && piece->count;
        if (joins)
            paste(pp, &LIST_LAST(&call->output), piece->items);
        if (piece->count > joins && pp_spend(pp, piece->count, single.loc)) {
            append(&call->output, piece->items + joins, piece->count - joins);
            if (!joins)
                call->output.items[call->output.count - piece->count].follows_space = single.follows_space;
        }
        left_is_empty = !piece->count && (!is_pasting || left_is_empty);
        is_pasting = false;
    }
}

/* Reads up to the ')' that ends the call. */
static bool read_arguments(struct preprocessor *pp, struct call *call)
{
    const struct macro *macro = call->macro;
    uint32_t wanted = macro->parameters.count;
    LIST_PUSH(&call->arguments, (struct argument){0});
    for (int depth = 0;;) {
        struct token token = pp_next_unexpanded(pp);
        if (token.kind == TOKEN_END)
            return !pp->gave_up && diag_error(pp->diag, call->name.loc, "the call of macro '%s' has no ')'",
                                              call->name.name->text);
        pp_spend(pp, 1, token.loc);
        depth += (token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
        if (depth < 0)
            break;
        struct macro *named = macro_find(pp, &token);
        token.never_expands |= named && named->expanding_in == pp->reader;
        if (token.kind == TOKEN_COMMA && !depth && !(macro->is_variadic && call->arguments.count == wanted))
            LIST_PUSH(&call->arguments, (struct argument){0});
        else
            LIST_PUSH(&LIST_LAST(&call->arguments).written, token);
    }
    if (macro->is_variadic && call->arguments.count == wanted - 1)
        LIST_PUSH(&call->arguments, (struct argument){0});
    uint32_t given = call->arguments.count;
    if (given == wanted || (!wanted && given == 1 && !call->arguments.items[0].written.count))
        return true;
    return diag_error(pp->diag, call->name.loc, "macro '%s' takes %u argument%s, but is given %u",
                      call->name.name->text, wanted, wanted == 1 ? "" : "s", given);
}

static bool accept_open_parenthesis(struct preprocessor *pp)
{
    struct token next = pp_next_unexpanded(pp);
    if (next.kind != TOKEN_LEFT_PAREN && next.kind != TOKEN_END) {
        struct expansion unread = {0};
        LIST_PUSH(&unread.tokens, next);
        begin_expansion(pp, unread);
    }
    return next.kind == TOKEN_LEFT_PAREN;
}

static void expand(struct preprocessor *pp, struct macro *macro, const struct token *name)
{
    struct call call = {.macro = macro, .name = *name};
    if (macro->kind == MACRO_OBJECT || read_arguments(pp, &call))
        substitute(pp, &call);
    LIST_FOR_EACH (argument, &call.arguments) {
        LIST_FREE(&argument->written);
        LIST_FREE(&argument->expanded);
    }
    LIST_FREE(&call.arguments);
    if (call.output.count) {
        call.output.items[0].follows_space = name->follows_space;
        call.output.items[0].starts_line = name->starts_line;
    }
    pp_spend(pp, 1 + macro->body.count - MIN(call.output.count, macro->body.count), name->loc);
    begin_expansion(pp, (struct expansion){.tokens = call.output, .macro = macro});
}

/* _Pragma '(' string ')' */
static void run_pragma_operator(struct preprocessor *pp, const struct token *name)
{
    pp->argument_depth++;
    struct token string = macro_next_expanded(pp);
    if (string.kind == TOKEN_STRING && pp_next_unexpanded(pp).kind == TOKEN_RIGHT_PAREN)
        directive_run_pragma_operator(pp, &string);
    else if (!pp->gave_up)
        diag_error(pp->diag, name->loc, "_Pragma takes one string literal");
    pp->argument_depth--;
}

static struct token computed_token(struct preprocessor *pp, enum macro_kind kind, const struct token *name)
{
    if (kind == MACRO_FILE) {
        struct token file_name = pp_make_token(pp, name, TOKEN_STRAY, pp_file(pp)->presumed_name);
        return stringise(pp, name, &(token_list){&file_name, 1, 1});
    }
    long long number = kind == MACRO_COUNTER ? pp->counter++ : name->loc.line + pp_file(pp)->line_shift;
    return pp_make_token(pp, name, TOKEN_NUMBER, arena_format(pp->arena, "%lld", number));
}

struct token macro_next_expanded(struct preprocessor *pp)
{
    for (;;) {
        struct token token = pp_next_unexpanded(pp);
        struct macro *macro = token.never_expands ? NULL : macro_find(pp, &token);
        if (!macro)
            return token;
        token.never_expands = macro->expanding_in == pp->reader;
        bool takes_arguments = macro->kind == MACRO_FUNCTION || macro->kind == MACRO_PRAGMA;
        /* A _Pragma in an argument waits until the argument is in its place. */
        if (token.never_expands || (macro->kind == MACRO_PRAGMA && pp->argument_depth) ||
            (takes_arguments && !accept_open_parenthesis(pp)))
            return token;
        if (macro->kind == MACRO_PRAGMA)
            run_pragma_operator(pp, &token);
        else if (macro->kind == MACRO_OBJECT || macro->kind == MACRO_FUNCTION)
            expand(pp, macro, &token);
        else
            return computed_token(pp, macro->kind, &token);
    }
}
