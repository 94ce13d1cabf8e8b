/* Reading tokens, reporting errors and recovering from them. */
#include "asm/ptx/parser.h"

enum { MAX_MEMORY_BYTES = 512 << 20 };

bool ptx_accept_word(struct parser *parser, const char *word)
{
    if (!token_is(&parser->token, word))
        return false;
    advance(parser);
    return true;
}

struct token ptx_peek(const struct parser *parser)
{
    struct lexer ahead = parser->lexer;
    struct token token;
    ptx_lexer_next(&ahead, &token);
    return token;
}

struct source_loc ptx_loc_of(const struct parser *parser, const struct token *token)
{
    return (struct source_loc){&parser->module->source, token->line, token->column};
}

const char *ptx_keep_token(struct parser *parser, const struct token *token)
{
    return arena_string(parser->arena, token->start, token->length);
}

bool ptx_error_at(struct parser *parser, const struct token *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!parser->is_full)
        diag_report(parser->diag, "error", ptx_loc_of(parser, token), format, arguments);
    va_end(arguments);
    return false;
}

void ptx_warning_at(struct parser *parser, const struct token *token, const char *message)
{
    if (!parser->has_warned)
        diag_warning(parser->diag, ptx_loc_of(parser, token), "%s", message);
    parser->has_warned = true;
}

bool ptx_error_expected(struct parser *parser, const char *what)
{
    const struct token *found = &parser->token;
    if (found->kind == TOKEN_INVALID)
        return ptx_error_at(parser, found, "%s", ptx_invalid_token_problem(&parser->scratch, found));
    struct token gap = parser->previous;
    gap.column += gap.length;
    if (found->kind == TOKEN_END)
        return ptx_error_at(parser, &gap, "expected %s at the end of the file", what);
    if (found->line > gap.line && strcmp(what, "';'") == 0)
        return ptx_error_at(parser, &gap, "expected ';' at the end of the statement");
    return ptx_error_at(parser, found, "expected %s, found '%.*s'", what, TOKEN_TEXT(*found));
}

const char *ptx_suggestion(struct parser *parser, const struct spelling *spelling)
{
    return spelling->best ? arena_format(&parser->scratch, "; did you mean '%s'?", spelling->best) : "";
}

bool ptx_expect(struct parser *parser, char sign)
{
    return accept(parser, sign) || ptx_error_expected(parser, (char[]){'\'', sign, '\'', '\0'});
}

bool ptx_expect_name(struct parser *parser, const char *what, struct token *name)
{
    *name = parser->token;
    return accept(parser, TOKEN_NAME) || ptx_error_expected(parser, what);
}

bool ptx_enter_nesting(struct parser *parser)
{
    if (parser->nesting == MAX_NESTING)
        return ptx_error_at(parser, &parser->token, "this is nested more than %d deep", MAX_NESTING);
    parser->nesting++;
    return true;
}

bool ptx_spend_on_expansion(struct parser *parser, uint64_t bytes)
{
    if (bytes > parser->expansion_budget)
        return ptx_error_at(parser, &parser->previous,
                            "this expands to more than the %d MB that ranges and lists of labels can take",
                            EXPANSION_BYTES >> 20);
    parser->expansion_budget -= bytes;
    return true;
}

void ptx_check_memory(struct parser *parser)
{
    /* Instructions and operands are copied once more when they are complete. */
    size_t bytes = parser->arena->total_bytes + parser->scratch.total_bytes +
                   2 * sizeof(struct instruction) * parser->instructions.count +
                   2 * sizeof(struct operand) * parser->operands.count;
    if (bytes <= MAX_MEMORY_BYTES)
        return;
    ptx_error_at(parser, &parser->token, "the file needs more than %d MB of memory to assemble",
                 MAX_MEMORY_BYTES >> 20);
    parser->is_full = true;
    parser->lexer.next = parser->lexer.end;
}

bool ptx_has_too_many_errors(const struct parser *parser)
{
    return parser->is_full || parser->diag->error_count > DIAG_SHOWN_ERRORS;
}

/* A statement ends at its semicolon, or else with its line, unless the line plainly goes on. */
void ptx_skip_statement(struct parser *parser, const struct token *first)
{
    if (parser->token.start == first->start) {
        advance(parser);
        if (first->kind == TOKEN_INVALID)
            return;
    }
    while (parser->token.kind != TOKEN_END && parser->previous.kind != ';') {
        int last = parser->previous.kind, next = parser->token.kind;
        bool goes_on = last == ',' || last == '(' || next == '(' || next == ')' || next == ',' || next == ';';
        if (parser->token.line > parser->previous.line && !goes_on)
            return;
        advance(parser);
    }
}
