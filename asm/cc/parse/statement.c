/* Statements and function bodies. After an error, parsing goes on with the next statement. */
#include "asm/cc/parse/parser.h"

enum { GOTO_LIMIT = 16384 };

static void parse_statement(struct front *f, struct stmt *block);

/* The token after a statement, found without parsing it. */
static const struct token *statement_end(struct front *f, const struct token *at)
{
    check_limits(f, at->loc);
    switch (at->kind) {
    case TOKEN_LEFT_BRACE:
        return token_after(at);
    case TOKEN_PRAGMA_UNROLL:
    case TOKEN_FOR:
    case TOKEN_WHILE:
    case TOKEN_SWITCH:
        return statement_end(f, at[1].kind == TOKEN_LEFT_PAREN ? token_after(at + 1) : at + 1);
    case TOKEN_DO:
        return statement_end(f, statement_end(f, at + 1));
    case TOKEN_IF:
        at += 1 + (at[1].kind == TOKEN_CONSTEXPR);
        at = statement_end(f, at->kind == TOKEN_LEFT_PAREN ? token_after(at) : at);
        return at->kind == TOKEN_ELSE ? statement_end(f, at + 1) : at;
    default:
        while (at->kind != TOKEN_SEMICOLON && at->kind != TOKEN_RIGHT_BRACE && at->kind != TOKEN_END)
            at = token_after(at);
        return at + (at->kind == TOKEN_SEMICOLON);
    }
}

/* Later uses of what a failed statement may have declared are not reported again. */
static void excuse_names(struct front *f, const struct token *at, const struct token *end)
{
    for (at++; at < end; at++) {
        enum token_kind before = at[-1].kind;
        bool may_be_declared = before == TOKEN_IDENTIFIER || before == TOKEN_STAR || before == TOKEN_AND ||
                               before == TOKEN_COMMA || before == TOKEN_GREATER ||
                               (before >= TOKEN_VOID && before <= TOKEN_ATTRIBUTE);
        if (at->kind == TOKEN_IDENTIFIER && may_be_declared)
            name_excuse(f, at->name);
    }
}

static void try_statement(struct front *f, void *block)
{
    parse_statement(f, block);
}

/* Goes on after a failed statement. The body of an `if` or a loop is still checked when the error was in its
 * head. */
static void recover(struct front *f, const struct token *start)
{
    if (f->context.is_quiet)
        front_abandon(f);
    f->recovered_failures++;
    const struct token *at = start->kind == TOKEN_PRAGMA_UNROLL ? token_after(start + 1) : start;
    bool has_body = (at->kind == TOKEN_IF || at->kind == TOKEN_FOR || at->kind == TOKEN_WHILE) &&
                    at[1].kind == TOKEN_LEFT_PAREN && at[1].span;
    f->context.at = has_body ? token_after(at + 1) : statement_end(f, start);
    excuse_names(f, start, f->context.at);
    if (!has_body)
        return;
    bool was_in_loop = f->context.in_loop;
    f->context.in_loop = true;
    parse_substatement(f);
    if (at->kind == TOKEN_IF && accept_token(f, TOKEN_ELSE))
        parse_substatement(f);
    f->context.in_loop = was_in_loop;
}

static void parse_statement_or_recover(struct front *f, struct stmt *block)
{
    const struct token *start = f->context.at;
    if (!front_attempt(f, ATTEMPT_SAME, try_statement, block))
        recover(f, start);
}

/* Into `block`, in the current scope. */
static void parse_statements(struct front *f, struct stmt *block)
{
    expect_token(f, TOKEN_LEFT_BRACE);
    while (peek(f) != TOKEN_RIGHT_BRACE && peek(f) != TOKEN_END)
        parse_statement_or_recover(f, block);
    block->end_loc = expect_token(f, TOKEN_RIGHT_BRACE)->loc;
}

struct stmt *open_block(struct front *f)
{
    f->context.scope = scope_new(f, SCOPE_BLOCK, f->context.scope);
    return stmt_new(f, STMT_BLOCK, here(f));
}

struct stmt *close_block(struct front *f, struct stmt *block)
{
    f->context.scope = f->context.scope->parent;
    block->end_loc = f->context.at[-1].loc;
    return block;
}

struct stmt *parse_block(struct front *f)
{
    struct stmt *block = open_block(f);
    parse_statements(f, block);
    return close_block(f, block);
}

struct stmt *parse_substatement(struct front *f)
{
    if (peek(f) == TOKEN_LEFT_BRACE)
        return parse_block(f);
    struct stmt *block = open_block(f);
    parse_statement_or_recover(f, block);
    return close_block(f, block);
}

/* `int (x) = 1;`, as macros write it. */
static bool starts_parenthesised_name(struct front *f)
{
    const struct token *at = f->context.at;
    return peek_second(f) == TOKEN_LEFT_PAREN && at[1].span == 2 && at[2].kind == TOKEN_IDENTIFIER &&
           (at[4].kind == TOKEN_ASSIGN || at[4].kind == TOKEN_SEMICOLON) && starts_type(f);
}

static bool starts_declaration(struct front *f)
{
    enum token_kind kind = peek(f);
    if (kind == TOKEN_USING || kind == TOKEN_STATIC_ASSERT || kind == TOKEN_NAMESPACE ||
        kind == TOKEN_TEMPLATE || starts_type_id(f))
        return true;
    if (starts_parenthesised_name(f))
        return true;
    /* Two names in a row are a declaration, whose type is unknown. */
    const struct token *end;
    const struct symbol *symbol = kind == TOKEN_IDENTIFIER ? peek_name(f, &end)->symbol : NULL;
    return kind == TOKEN_IDENTIFIER && (!symbol || symbol->kind == SYMBOL_TEMPLATE) &&
           end->kind == TOKEN_IDENTIFIER && !end->starts_line;
}

void parse_simple_statement(struct front *f, struct stmt *block)
{
    if (peek(f) == TOKEN_SEMICOLON || starts_declaration(f)) {
        parse_declaration(f, block);
        return;
    }
    struct expr *expr = parse_expression(f);
    if (expr->kind == EXPR_OVERLOADS && expr->overloads->functions.count)
        fail_at(f, expr->loc, "'%s' is not called; add '()'", expr->overloads->name->text);
    const struct token *end = f->context.at;
    bool gives_value =
        end->kind == TOKEN_SEMICOLON && end[1].kind == TOKEN_RIGHT_BRACE && end[2].kind == TOKEN_RIGHT_PAREN;
    if (expr->kind == EXPR_BINARY && expr->op == TOKEN_EQUAL && !gives_value)
        report_warning(f, expr->loc, "this comparison has no effect; did you mean '='?");
    PUSH(f, &block->children, stmt_expression(f, discard_value(f, expr)));
    expect_semicolon(f);
}

struct expr *parse_condition(struct front *f, struct stmt *block)
{
    if (!starts_type_id(f))
        return parse_expression(f);
    struct variable *variable = parse_local_variable(f, block, NULL);
    return expr_follow_reference(f, expr_variable(f, variable, variable->loc));
}

/* '(' (simple-statement)? condition ')' */
static struct expr *parse_head(struct front *f, struct stmt *block)
{
    const struct token *open = expect_token(f, TOKEN_LEFT_PAREN), *at = open + 1;
    while (at < open + open->span && at->kind != TOKEN_SEMICOLON)
        at = token_after(at);
    if (at->kind == TOKEN_SEMICOLON)
        parse_simple_statement(f, block);
    struct expr *value = parse_condition(f, block);
    const struct token *end = f->context.at;
    if (value->kind == EXPR_ASSIGN && end[-1].kind == TOKEN_NUMBER && end[-2].kind == TOKEN_ASSIGN)
        report_warning(f, end[-2].loc, "this assigns a constant in a condition; did you mean '=='?");
    expect_token(f, TOKEN_RIGHT_PAREN);
    return value;
}

/* NULL for the arm of an `if constexpr` that is not taken, which is never parsed. */
static struct stmt *parse_arm(struct front *f, bool is_discarded)
{
    if (!is_discarded)
        return parse_substatement(f);
    f->context.at = statement_end(f, f->context.at);
    return NULL;
}

/* if constexpr? head statement (else statement)? */
static struct stmt *parse_if(struct front *f)
{
    struct stmt *block = open_block(f), *stmt = stmt_new(f, STMT_IF, advance(f)->loc);
    bool is_constexpr = accept_token(f, TOKEN_CONSTEXPR);
    stmt->value = to_condition(f, parse_head(f, block));
    if (peek(f) == TOKEN_SEMICOLON && !f->context.at->starts_line && !f->context.at->follows_space &&
        peek_second(f) != TOKEN_ELSE)
        report_warning(f, here(f), "this ';' is the whole body of the 'if'");
    bool holds = is_constexpr && evaluate_constant(f, stmt->value).integer;
    stmt->body = parse_arm(f, is_constexpr && !holds);
    if (accept_token(f, TOKEN_ELSE))
        stmt->otherwise = parse_arm(f, holds);
    if (is_constexpr)
        stmt = holds ? stmt->body : stmt->otherwise;
    if (stmt)
        PUSH(f, &block->children, stmt);
    return close_block(f, block);
}

static struct stmt *parse_switch(struct front *f)
{
    struct stmt *block = open_block(f), *stmt = stmt_new(f, STMT_SWITCH, advance(f)->loc),
                *outer = f->context.enclosing_switch;
    struct expr *value = scalar_operand(f, parse_head(f, block), NULL);
    if (!type_is_integer(type_underlying(value->type)))
        fail_at(f, value->loc, "a switch needs an integer, but this has type '%s'",
                type_name(f, value->type));
    stmt->value = expr_convert(f, value, type_promote(value->type));
    f->context.enclosing_switch = stmt;
    stmt->body = parse_substatement(f);
    f->context.enclosing_switch = outer;
    PUSH(f, &block->children, stmt);
    return close_block(f, block);
}

/* (case constant | default) ':' */
static struct stmt *parse_case(struct front *f)
{
    const struct token *word = advance(f);
    struct stmt *label = stmt_new(f, STMT_LABEL, word->loc), *owner = f->context.enclosing_switch;
    if (!owner)
        fail_at(f, word->loc, "'%s' is not inside a switch", word->name->text);
    if (word->kind == TOKEN_DEFAULT) {
        if (owner->otherwise)
            fail_at(f, word->loc, "the switch already has a default");
        owner->otherwise = label;
    } else {
        label->value = expr_integer(f, owner->value->type, (uint64_t)parse_integer_constant(f), word->loc);
        f->steps += owner->children.count / 2;
        LIST_FOR_EACH (other, &owner->children)
            if ((*other)->value->integer == label->value->integer)
                fail_at(f, word->loc, "the switch already has a case for %lld",
                        (long long)label->value->integer);
        PUSH(f, &owner->children, label);
    }
    expect_token(f, TOKEN_COLON);
    return label;
}

static struct stmt *parse_label(struct front *f)
{
    struct stmt *label = stmt_new(f, STMT_LABEL, here(f));
    struct name_table *labels = &f->context.function->labels;
    const struct name *name = label->label = advance(f)->name;
    advance(f);
    if (name_table_get(labels, name->text, name->length))
        fail_at(f, label->loc, "redefinition of the label '%s'", name->text);
    name_table_put(labels, f->arena, name->text, name->length, label);
    return label;
}

static struct stmt *parse_jump(struct front *f)
{
    const struct token *word = advance(f);
    struct stmt *stmt;
    if (word->kind == TOKEN_RETURN) {
        stmt = return_statement(f, peek(f) == TOKEN_SEMICOLON ? NULL : parse_expression(f), word->loc);
    } else if (word->kind == TOKEN_GOTO) {
        stmt = stmt_new(f, STMT_GOTO, word->loc);
        stmt->label = expect_identifier(f);
        PUSH(f, &f->context.function->gotos, stmt);
    } else {
        if (!f->context.in_loop && (word->kind == TOKEN_CONTINUE || !f->context.enclosing_switch))
            fail_at(f, word->loc, "'%s' is not inside a loop", word->name->text);
        stmt = stmt_new(f, word->kind == TOKEN_BREAK ? STMT_BREAK : STMT_CONTINUE, word->loc);
    }
    expect_semicolon(f);
    return stmt;
}

/* NULL if a declaration or an expression comes next. */
static struct stmt *parse_keyword_statement(struct front *f)
{
    uint32_t unroll = parse_unroll_hint(f);
    switch (peek(f)) {
    case TOKEN_LEFT_BRACE:
        return parse_block(f);
    case TOKEN_IF:
        return parse_if(f);
    case TOKEN_SWITCH:
        return parse_switch(f);
    case TOKEN_FOR:
    case TOKEN_WHILE:
    case TOKEN_DO:
        return parse_loop(f, unroll);
    case TOKEN_RETURN:
    case TOKEN_GOTO:
    case TOKEN_BREAK:
    case TOKEN_CONTINUE:
        return parse_jump(f);
    case TOKEN_ASM:
        return parse_asm(f);
    case TOKEN_RIGHT_BRACE:
        return stmt_new(f, STMT_BLOCK, here(f)); /* after a label or a pragma */
    case TOKEN_ELSE:
        fail_at(f, here(f), "this 'else' has no 'if'; are braces missing, or is there a ';' too many?");
    default:
        return NULL;
    }
}

static void parse_statement(struct front *f, struct stmt *block)
{
    check_limits(f, here(f));
    for (;;) {
        if (peek(f) == TOKEN_LEFT_BRACKET && starts_attribute(f->context.at))
            skip_group(f, TOKEN_LEFT_BRACKET);
        else if (peek(f) == TOKEN_CASE || peek(f) == TOKEN_DEFAULT)
            PUSH(f, &block->children, parse_case(f));
        else if (peek(f) == TOKEN_IDENTIFIER && peek_second(f) == TOKEN_COLON)
            PUSH(f, &block->children, parse_label(f));
        else if (peek(f) == TOKEN_ATTRIBUTE && token_after(f->context.at + 1)->kind == TOKEN_SEMICOLON)
            parse_attributes(f, &(struct attributes){0});
        else
            break;
    }
    struct stmt *stmt = parse_keyword_statement(f);
    if (stmt)
        PUSH(f, &block->children, stmt);
    else
        parse_simple_statement(f, block);
}

/* The base that a constructor's initialiser names; NULL for the class itself. */
static const struct field *find_base(struct front *f, const struct record *record, const struct type *type,
                                     struct source_loc loc)
{
    LIST_FOR_EACH (field, &record->fields)
        if ((*field)->is_base && type_same_unqualified((*field)->type, type))
            return *field;
    if (!type_same_unqualified(type, record->type))
        fail_at(f, loc, "'%s' is not a base of '%s'", type_name(f, type), type_name(f, record->type));
    return NULL;
}

/* (member | class) ('(' expressions ')' | braces) */
static struct member_initialiser parse_member_initialiser(struct front *f)
{
    const struct record *record = f->context.function->owner;
    struct source_loc loc = here(f);
    const struct symbol *member =
        peek(f) == TOKEN_IDENTIFIER ? scope_own(record->members, f->context.at->name) : NULL;
    const struct field *field;
    if (member && member->kind == SYMBOL_FIELD && advance(f))
        field = member->field;
    else
        field = find_base(f, record, parse_type_specifiers(f).type, loc);
    expr_list arguments =
        peek(f) == TOKEN_LEFT_BRACE ? expr_list_of(f, parse_braces(f), NULL) : parse_arguments(f);
    return (struct member_initialiser){
        field, initialise_directly(f, field ? field->type : record->type, &arguments, loc)};
}

/* function-body: (':' member-initialiser % ',')? '{' statements '}' */
struct stmt *replay_function_body(struct front *f)
{
    struct function *function = f->context.function;
    struct stmt *block = open_block(f);
    member_initialiser_list initialisers = {0};
    for (bool has_more = accept_token(f, TOKEN_COLON); has_more; has_more = accept_token(f, TOKEN_COMMA))
        for (struct expansion each = expansion_of_element(f, false); expansion_next(f, &each);)
            PUSH(f, &initialisers, parse_member_initialiser(f));
    if (function->role == ROLE_CONSTRUCTOR)
        construct_members(f, &initialisers, block);
    parse_statements(f, block);
    if (function->gotos.count > GOTO_LIMIT)
        fail_at(f, function->gotos.items[GOTO_LIMIT]->loc, "a function can have at most %d gotos",
                GOTO_LIMIT);
    LIST_FOR_EACH (each, &function->gotos) {
        const struct name *name = (*each)->label;
        if (!((*each)->body = name_table_get(&function->labels, name->text, name->length)))
            fail_at(f, (*each)->loc, "there is no label '%s' in this function", name->text);
    }
    return close_block(f, block);
}
