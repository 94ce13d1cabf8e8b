/* The loops. A range-for becomes an ordinary one. */
#include "asm/cc/parse/parser.h"

static struct stmt *parse_loop_body(struct front *f)
{
    bool was_in_loop = f->context.in_loop;
    f->context.in_loop = true;
    struct stmt *body = parse_substatement(f);
    f->context.in_loop = was_in_loop;
    return body;
}

/* A variable declared in the condition is made anew on each trip. */
static struct expr *parse_loop_condition(struct front *f)
{
    struct stmt *declaration = stmt_new(f, STMT_BLOCK, here(f));
    struct expr *test = to_condition(f, parse_condition(f, declaration));
    if (!declaration->children.count)
        return test;
    struct expr *both = expr_wrap(f, EXPR_STATEMENTS, test->type, test);
    both->statements = declaration;
    return both;
}

static struct expr *use(struct front *f, struct variable *variable)
{
    return expr_follow_reference(f, expr_variable(f, variable, variable->loc));
}

static struct expr *call_range_function(struct front *f, const char *word, struct expr *range)
{
    struct qualified_name name = {.name = names_get(f->names, word), .loc = range->loc};
    if (lookup_member(range->type->record->members, name.name))
        return call_expression(f, member_expression(f, range, &name), &(expr_list){0}, range->loc);
    struct expr *callee = overloads_expression(f, name.name, NULL, range->loc);
    callee->overloads->searches_arguments = true;
    return call_expression(f, callee, &(expr_list){&range, 1, 1}, range->loc);
}

/* Gives the loop its test and step, and returns the current element. */
static struct expr *walk_range(struct front *f, struct stmt *block, struct stmt *loop, struct expr *range)
{
    struct source_loc loc = range->loc;
    const struct type *deduced = type_basic(TYPE_AUTO), *counter = type_basic(TYPE_INT);
    if (range->kind == EXPR_BRACES && range->operands.count)
        range = initialise_from(
            f, type_sequence(f, TYPE_ARRAY, type_decay(f, range->operands.items[0]->type), UNKNOWN_COUNT),
            range);
    range = use(f, declare_hidden(f, block, type_reference(f, deduced, TYPE_RVALUE_REFERENCE), range));
    type_require_complete(f, range->type, loc);
    bool is_array = range->type->kind == TYPE_ARRAY;
    if (!is_array && range->type->kind != TYPE_RECORD)
        fail_at(f, loc, "cannot loop over '%s', which has no begin and end", type_name(f, range->type));
    struct variable *position =
        declare_hidden(f, block, deduced,
                       is_array ? expr_integer(f, counter, 0, loc) : call_range_function(f, "begin", range));
    struct expr *end = is_array
                           ? expr_integer(f, counter, range->type->count, loc)
                           : use(f, declare_hidden(f, block, deduced, call_range_function(f, "end", range)));
    loop->value = to_condition(
        f, binary_operator(f, is_array ? TOKEN_LESS : TOKEN_NOT_EQUAL, use(f, position), end, loc));
    loop->step = discard_value(f, increment_operator(f, TOKEN_INCREMENT, use(f, position), false, loc));
    return is_array ? subscript_operator(f, range, use(f, position), loc)
                    : unary_operator(f, TOKEN_STAR, use(f, position), loc);
}

/* declaration ':' expression ')' statement. The declaration is read last, once its value is known. */
static void parse_range_for(struct front *f, struct stmt *block, struct stmt *loop, const struct token *colon)
{
    const struct token *declaration = f->context.at;
    f->context.at = colon + 1;
    struct expr *element = walk_range(f, block, loop, parse_expression(f));
    const struct token *close = expect_token(f, TOKEN_RIGHT_PAREN);
    f->context.at = declaration;
    struct stmt *body = open_block(f);
    parse_local_variable(f, body, element);
    expect_token(f, TOKEN_COLON);
    f->context.at = close + 1;
    PUSH(f, &body->children, parse_loop_body(f));
    loop->body = close_block(f, body);
}

/* '(' simple-statement condition? ';' expression? ')' statement */
static void parse_for(struct front *f, struct stmt *block, struct stmt *loop)
{
    const struct token *open = expect_token(f, TOKEN_LEFT_PAREN), *at = open + 1;
    while (at < open + open->span && at->kind != TOKEN_SEMICOLON && at->kind != TOKEN_QUESTION &&
           at->kind != TOKEN_COLON)
        at = token_after(at);
    if (at->kind == TOKEN_COLON) {
        parse_range_for(f, block, loop, at);
        return;
    }
    parse_simple_statement(f, block);
    if (peek(f) != TOKEN_SEMICOLON)
        loop->value = parse_loop_condition(f);
    expect_token(f, TOKEN_SEMICOLON);
    if (peek(f) != TOKEN_RIGHT_PAREN)
        loop->step = discard_value(f, parse_expression(f));
    expect_token(f, TOKEN_RIGHT_PAREN);
    loop->body = parse_loop_body(f);
}

struct stmt *parse_loop(struct front *f, uint32_t unroll)
{
    struct stmt *block = open_block(f), *loop = stmt_new(f, STMT_LOOP, here(f));
    loop->unroll = unroll;
    if (accept_token(f, TOKEN_FOR)) {
        parse_for(f, block, loop);
    } else {
        if ((loop->tests_last = accept_token(f, TOKEN_DO)))
            loop->body = parse_loop_body(f);
        expect_token(f, TOKEN_WHILE);
        expect_token(f, TOKEN_LEFT_PAREN);
        loop->value = parse_loop_condition(f);
        expect_token(f, TOKEN_RIGHT_PAREN);
        if (loop->tests_last)
            expect_semicolon(f);
        else
            loop->body = parse_loop_body(f);
    }
    PUSH(f, &block->children, loop);
    return close_block(f, block);
}
