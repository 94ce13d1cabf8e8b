/* Directives: conditional groups, definitions, includes, messages and pragmas. */
#include "asm/cc/preprocess/literal.h"
#include "asm/cc/preprocess/state.h"
#include "isa/typography.h"

/* The rest of the line, on the heap. */
static token_list read_line(struct preprocessor *pp, struct lexer *lexer)
{
    token_list line = {0};
    while (!lexer_at_line_end(lexer)) {
        LIST_PUSH(&line, lexer_next(lexer));
        if (!pp_spend(pp, 1, LIST_LAST(&line).loc))
            break;
    }
    return line;
}

/* The same as written. */
static const char *rest_of_line(struct preprocessor *pp)
{
    struct lexer *lexer = &pp_file(pp)->lexer;
    lexer_at_line_end(lexer);
    const char *start = lexer->at, *end = start;
    while (!lexer_at_line_end(lexer) && pp_spend(pp, 1, lexer_next(lexer).loc))
        end = lexer->at;
    return arena_string(pp->arena, start, (size_t)(end - start));
}

/* Such a character would otherwise be blamed on the directive. */
static bool check_typography(struct preprocessor *pp, const token_list *line)
{
    LIST_FOR_EACH (token, line)
        if (token->kind == TOKEN_STRAY && typography_is_look_alike(token->name->text))
            return diag_error(pp->diag, token->loc, "%s", typography_problem(pp->arena, token->name->text));
    return true;
}

static bool check_macro_name(struct preprocessor *pp, const struct token *directive, const token_list *line)
{
    return (line->count && line->items[0].kind == TOKEN_IDENTIFIER) ||
           diag_error(pp->diag, directive->loc, "#%s must be followed by a macro's name",
                      directive->name->text);
}

/* Evaluates the rest of an #if, #ifdef, #ifndef or one of their #elif forms. */
static bool test_holds(struct preprocessor *pp, const struct token *directive)
{
    token_list line = read_line(pp, &pp_file(pp)->lexer);
    const char *suffix = strstr(directive->name->text, "if") + 2;
    bool holds =
        !*suffix ? check_typography(pp, &line) && condition_holds(pp, &line, directive->loc)
                 : check_macro_name(pp, directive, &line) && !macro_find(pp, line.items) == (*suffix == 'n');
    LIST_FREE(&line);
    return holds;
}

static bool opens_conditional(const struct name *name)
{
    return name_is(name, "if") || name_is(name, "ifdef") || name_is(name, "ifndef");
}

static bool continues_conditional(const struct name *name)
{
    return name_is(name, "else") || name_is(name, "endif") || name_is(name, "elif") ||
           name_is(name, "elifdef") || name_is(name, "elifndef");
}

/* Obeys #elif, #else or #endif. True if the lines after it are to be read. */
static bool continue_conditional(struct preprocessor *pp, const struct token *directive)
{
    struct reader *reader = pp->reader;
    bool is_read = true;
    if (reader->conditionals.count == pp_file(pp)->conditional_base) {
        diag_error(pp->diag, directive->loc, "#%s without #if", directive->name->text);
    } else if (name_is(directive->name, "endif")) {
        reader->conditionals.count--;
    } else {
        struct conditional *open = &LIST_LAST(&reader->conditionals);
        if (open->had_else)
            diag_error(pp->diag, directive->loc, "#%s after #else", directive->name->text);
        open->had_else = name_is(directive->name, "else");
        is_read = !open->was_taken && (open->had_else || test_holds(pp, directive));
        open->was_taken |= is_read;
    }
    rest_of_line(pp);
    return is_read;
}

static void skip_groups(struct preprocessor *pp)
{
    struct lexer *lexer = &pp_file(pp)->lexer;
    unsigned depth = 0;
    for (struct token token; (token = lexer_next(lexer)).kind != TOKEN_END && pp_spend(pp, 1, token.loc);) {
        if (token.kind != TOKEN_HASH || !token.starts_line || lexer_at_line_end(lexer))
            continue;
        struct token directive = lexer_next(lexer);
        if (opens_conditional(directive.name))
            depth++;
        else if (depth)
            depth -= name_is(directive.name, "endif");
        else if (continues_conditional(directive.name) && continue_conditional(pp, &directive))
            return;
    }
}

static void run_include(struct preprocessor *pp, const struct token *directive, const token_list *line)
{
    token_list expanded = {0};
    if (line->count && line->items[0].kind == TOKEN_IDENTIFIER) {
        macro_expand_all(pp, line->items, line->count, &expanded);
        line = &expanded;
    }
    const struct token *at = line->items;
    bool is_quoted;
    const char *name = line->count ? include_name(pp, &at, at + line->count, &is_quoted) : NULL;
    if (name)
        include_file(pp, name, is_quoted, line->items[0].loc);
    else if (check_typography(pp, line))
        diag_error(pp->diag, directive->loc, "#include must be followed by \"FILE\" or <FILE>");
    LIST_FREE(&expanded);
}

/* pack '(' (push | pop)? ','? number? ')' */
static void run_pack_pragma(struct preprocessor *pp, const token_list *line)
{
    if (line->count == 3)
        pp->packing = 0;
    LIST_FOR_EACH (token, line) {
        struct number_literal number;
        if (name_is(token->name, "push"))
            ARENA_PUSH(pp->arena, &pp->saved_packings, pp->packing);
        else if (name_is(token->name, "pop"))
            pp->packing = pp->saved_packings.count ? LIST_POP(&pp->saved_packings) : 0;
        else if (token->kind != TOKEN_NUMBER)
            continue;
        else if (!literal_number(token->name, &number) && is_power_of_two(number.integer) &&
                 number.integer <= 16)
            pp->packing = (uint8_t)number.integer;
        else
            diag_error(pp->diag, token->loc, "#pragma pack takes 1, 2, 4, 8 or 16");
    }
}

static void run_unroll_pragma(struct preprocessor *pp, const token_list *line)
{
    const struct token *word = line->items;
    token_list operand = {0};
    if (name_is(word->name, "nounroll"))
        LIST_PUSH(&operand, pp_make_token(pp, word, TOKEN_NUMBER, "1"));
    else
        macro_expand_all(pp, word + 1, line->count - 1, &operand);
    pp_emit(pp, pp_make_token(pp, word, TOKEN_PRAGMA_UNROLL, "#pragma unroll"));
    pp_emit(pp, pp_make_token(pp, word, TOKEN_LEFT_PAREN, "("));
    LIST_FOR_EACH (token, &operand)
        pp_emit(pp, *token);
    pp_emit(pp, pp_make_token(pp, word, TOKEN_RIGHT_PAREN, ")"));
    LIST_FREE(&operand);
}

/* Unknown pragmas are for other compilers. */
static void run_pragma(struct preprocessor *pp, const token_list *line)
{
    const struct name *word = line->count ? line->items[0].name : NULL;
    if (name_is(word, "once"))
        include_mark_once(pp);
    else if (name_is(word, "unroll") || name_is(word, "nounroll"))
        run_unroll_pragma(pp, line);
    else if (name_is(word, "pack"))
        run_pack_pragma(pp, line);
    else if (name_is(word, "simt") && pp->reader->header && line->count > 2)
        builtin_headers_declare(pp, line->items + 2, line->items + line->count);
}

void directive_run_pragma_operator(struct preprocessor *pp, const struct token *string)
{
    struct text text = {0};
    literal_characters(string->name, &text);
    struct source_file file = {"_Pragma", text_string(&text), text.length};
    struct lexer lexer;
    lexer_start(&lexer, pp->names, pp->diag, &file);
    lexer.is_builtin = string->is_builtin;
    token_list line = read_line(pp, &lexer);
    LIST_FOR_EACH (token, &line)
        token->loc = string->loc;
    run_pragma(pp, &line);
    LIST_FREE(&line);
    text_free(&text);
}

static void run_line(struct preprocessor *pp, const struct token *directive, const token_list *line)
{
    token_list operands = {0};
    macro_expand_all(pp, line->items, line->count, &operands);
    struct number_literal number;
    if (!operands.count || operands.items[0].kind != TOKEN_NUMBER ||
        literal_number(operands.items[0].name, &number) || number.integer > INT32_MAX) {
        diag_error(pp->diag, directive->loc, "#line must be followed by a line number");
    } else {
        const struct token *at = operands.items + 1;
        bool is_quoted;
        pp_file(pp)->line_shift = (int64_t)number.integer - directive->loc.line - 1;
        const char *name = include_name(pp, &at, operands.items + operands.count, &is_quoted);
        if (name)
            pp_file(pp)->presumed_name = name;
    }
    LIST_FREE(&operands);
}

static void undefine(struct preprocessor *pp, const struct token *token)
{
    struct macro *macro = macro_find(pp, token);
    if (!token->is_builtin || token->name->macro == macro)
        token->name->macro = NULL;
    if (token->is_builtin)
        token->name->builtin_macro = NULL;
}

static void report_unknown(struct preprocessor *pp, const struct token *directive)
{
    static const char *const known[] = {"define", "undef", "include", "pragma", "ifdef",
                                        "ifndef", "elif",  "else",    "endif",  "error"};
    struct spelling spelling = {.word = directive->name->text};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        spelling_consider(&spelling, known[i]);
    diag_error(pp->diag, directive->loc, "unknown directive '#%s'%s", spelling.word,
               spelling.best ? arena_format(pp->arena, "; did you mean '#%s'?", spelling.best) : "");
}

static void run_with_line(struct preprocessor *pp, const struct token *directive)
{
    const struct name *name = directive->name;
    token_list line = read_line(pp, &pp_file(pp)->lexer);
    if (name_is(name, "define")) {
        if (check_macro_name(pp, directive, &line))
            macro_define(pp, &line);
    } else if (name_is(name, "undef")) {
        if (check_macro_name(pp, directive, &line))
            undefine(pp, line.items);
    } else if (name_is(name, "include")) {
        run_include(pp, directive, &line);
    } else if (name_is(name, "pragma")) {
        run_pragma(pp, &line);
    } else if (name_is(name, "line")) {
        run_line(pp, directive, &line);
    } else if (directive->kind != TOKEN_NUMBER) { /* a line marker, left by another preprocessor */
        if (check_typography(pp, &line))
            report_unknown(pp, directive);
    }
    LIST_FREE(&line);
}

void directive_run(struct preprocessor *pp)
{
    struct lexer *lexer = &pp_file(pp)->lexer;
    if (lexer_at_line_end(lexer))
        return;
    struct token directive = lexer_next(lexer);
    if (opens_conditional(directive.name)) {
        bool holds = test_holds(pp, &directive);
        LIST_PUSH(&pp->reader->conditionals, (struct conditional){.loc = directive.loc, .was_taken = holds});
        if (!holds)
            skip_groups(pp);
    } else if (continues_conditional(directive.name)) {
        if (!continue_conditional(pp, &directive))
            skip_groups(pp);
    } else if (name_is(directive.name, "error")) {
        diag_error(pp->diag, directive.loc, "#error %s", rest_of_line(pp));
    } else if (name_is(directive.name, "warning")) {
        diag_warning(pp->diag, directive.loc, "#warning %s", rest_of_line(pp));
    } else {
        run_with_line(pp, &directive);
    }
}
