/* Kernels and functions: their heads, their bodies and the statements in them. */
#include "asm/ptx/scope.h"
#include "isa/demangle.h"

/* '.pragma' STRING (',' STRING)* ';' */
bool ptx_parse_pragma(struct parser *parser)
{
    do {
        const char *at = parser->token.start;
        if (!accept(parser, TOKEN_STRING))
            return ptx_error_expected(parser, "a string");
        if (parser->function)
            ARENA_PUSH(parser->arena, &parser->function->pragmas,
                       (struct pragma){ptx_unquote(parser, &at), parser->instructions.count});
    } while (accept(parser, ','));
    return ptx_expect(parser, ';');
}

/* ---- Heads ---- */

/* ('(' (parameter (',' parameter)*)? ')')? */
static bool parse_parameter_list(struct parser *parser, bool are_results)
{
    struct function *function = parser->function;
    if (!accept(parser, '(') || accept(parser, ')'))
        return true;
    do {
        struct operand parameter;
        if (!ptx_parse_parameter(parser, &parameter))
            return false;
        if (are_results)
            ARENA_PUSH(parser->arena, &function->results, parameter);
        else
            ARENA_PUSH(parser->arena, &function->parameters, parameter);
    } while (accept(parser, ','));
    return accept(parser, ')') || ptx_error_expected(parser, "',' or ')'");
}

/* NUMBER (',' NUMBER (',' NUMBER)?)? */
static bool parse_extent(struct parser *parser, uint32_t extent[3])
{
    extent[1] = extent[2] = 1;
    for (unsigned i = 0; i < 3 && (i == 0 || accept(parser, ',')); i++)
        if (!ptx_parse_count32(parser, "a count", &extent[i]))
            return false;
    return true;
}

static bool parse_tuning_directive(struct parser *parser)
{
    struct function *function = parser->function;
    uint32_t ignored;
    if (ptx_accept_word(parser, ".maxntid"))
        return parse_extent(parser, function->max_threads);
    if (ptx_accept_word(parser, ".reqntid"))
        return parse_extent(parser, function->required_threads);
    if (ptx_accept_word(parser, ".reqnctapercluster"))
        return parse_extent(parser, function->cluster_blocks);
    if (ptx_accept_word(parser, ".minnctapersm") || ptx_accept_word(parser, ".maxnctapersm"))
        return ptx_parse_count32(parser, "a count of blocks", &function->min_blocks_per_sm);
    if (ptx_accept_word(parser, ".maxnreg"))
        return ptx_parse_count32(parser, "a count of registers", &function->max_registers);
    if (ptx_accept_word(parser, ".pragma"))
        return ptx_parse_pragma(parser);
    if (ptx_accept_word(parser, ".maxclusterrank") || ptx_accept_word(parser, ".abi_preserve") ||
        ptx_accept_word(parser, ".abi_preserve_control") || ptx_accept_word(parser, ".local_maxnreg"))
        return ptx_parse_count32(parser, "a count", &ignored);
    return ptx_accept_word(parser, ".noreturn") || ptx_accept_word(parser, ".explicitcluster") ||
           ptx_accept_word(parser, ".blocksareclusters") || ptx_error_unknown_directive(parser);
}

/* A declaration without a body needs no semicolon, so the next one may follow at once. */
static bool continues_head(const struct token *token)
{
    static const char *const openers[] = {".visible", ".extern", ".weak",   ".entry",
                                          ".func",    ".file",   ".section"};
    for (size_t i = 0; i < COUNT_OF(openers); i++)
        if (token_is(token, openers[i]))
            return false;
    return token->kind == TOKEN_DOT_WORD && !ptx_starts_declaration(token);
}

/* head: attributes? results? NAME parameters? directive* */
static bool parse_head(struct parser *parser, struct token *name)
{
    struct function *function = parser->function;
    bool ignored = false;
    if (ptx_accept_word(parser, ".attribute") && !ptx_parse_attributes(parser, &ignored))
        return false;
    if ((!function->is_kernel && !parse_parameter_list(parser, true)) ||
        !ptx_expect_name(parser, "the function's name", name))
        return false;
    function->name = ptx_keep_token(parser, name);
    function->source_name = demangle_name(parser->arena, function->name);
    function->loc = ptx_loc_of(parser, name);
    if (!parse_parameter_list(parser, false))
        return false;
    while (continues_head(&parser->token))
        if (!parse_tuning_directive(parser))
            return false;
    return true;
}

/* ---- Labels ---- */

static struct function *parse_function_name(struct parser *parser)
{
    struct token name;
    if (!ptx_expect_name(parser, "a function", &name))
        return NULL;
    const struct symbol *symbol = ptx_scope_find(parser, &name);
    if (symbol && symbol->kind == SYMBOL_FUNCTION)
        return symbol->function;
    ptx_error_at(parser, &name, "'%.*s' is not a function declared earlier", TOKEN_TEXT(name));
    return NULL;
}

/* '.callprototype' head ';' */
static bool parse_call_prototype(struct parser *parser, struct symbol *symbol)
{
    struct function *caller = parser->function, *prototype = ARENA_NEW(&parser->scratch, struct function);
    struct name_table flat_names = parser->flat_names;
    struct token name;
    parser->function = symbol->function = prototype;
    parser->flat_names = (struct name_table){0};
    ptx_scope_open(parser);
    bool ok = parse_head(parser, &name);
    ptx_scope_close(parser);
    parser->function = caller;
    parser->flat_names = flat_names;
    prototype->source_name = ptx_keep_token(parser, &symbol->name);
    return ok && ptx_expect(parser, ';');
}

/* '.calltargets' NAME (',' NAME)* ';' */
static bool parse_call_targets(struct parser *parser, struct symbol *symbol)
{
    do {
        symbol->function = parse_function_name(parser);
        if (!symbol->function)
            return false;
    } while (accept(parser, ','));
    return ptx_expect(parser, ';');
}

/* '.branchtargets' target (',' target)* ';' where target: NAME ('<' NUMBER '>')? */
static bool parse_branch_targets(struct parser *parser, struct symbol *symbol)
{
    do {
        struct token name;
        uint32_t count = 0;
        if (!ptx_expect_name(parser, "a label", &name))
            return false;
        if (!accept(parser, '<'))
            ARENA_PUSH(&parser->scratch, &symbol->targets, name);
        else if (!ptx_parse_count32(parser, "a count", &count) || !ptx_expect(parser, '>') ||
                 !ptx_spend_on_expansion(parser, count * (4 * sizeof name + name.length)))
            return false;
        for (uint32_t i = 0; i < count; i++)
            ARENA_PUSH(&parser->scratch, &symbol->targets, ptx_numbered_name(parser, &name, i));
    } while (accept(parser, ','));
    if (!symbol->targets.count)
        return ptx_error_at(parser, &symbol->name, "this list has no labels");
    return ptx_expect(parser, ';');
}

/* NAME ':' (prototype | call_targets | branch_targets)? */
static bool parse_label(struct parser *parser)
{
    struct function *function = parser->function;
    struct symbol *symbol = ptx_scope_declare(parser, &parser->token, SYMBOL_LABEL);
    advance(parser);
    advance(parser);
    if (!symbol)
        return false;
    if (ptx_accept_word(parser, ".branchtargets")) {
        symbol->kind = SYMBOL_BRANCH_TARGETS;
        return parse_branch_targets(parser, symbol);
    }
    if (ptx_accept_word(parser, ".callprototype")) {
        symbol->kind = SYMBOL_CALL_TARGETS;
        return parse_call_prototype(parser, symbol);
    }
    if (ptx_accept_word(parser, ".calltargets")) {
        symbol->kind = SYMBOL_CALL_TARGETS;
        return parse_call_targets(parser, symbol);
    }
    symbol->label = function->labels.count;
    ARENA_PUSH(parser->arena, &function->labels,
               (struct label){ptx_flat_name(parser, ptx_keep_token(parser, &symbol->name)),
                              parser->instructions.count});
    return true;
}

/* ---- Bodies ---- */

static bool parse_body_directive(struct parser *parser)
{
    if (ptx_accept_word(parser, ".loc"))
        return ptx_parse_loc(parser);
    if (ptx_accept_word(parser, ".pragma"))
        return ptx_parse_pragma(parser);
    if (ptx_accept_word(parser, ".file"))
        return ptx_parse_file(parser);
    if (ptx_accept_word(parser, ".target"))
        return ptx_parse_target(parser);
    enum linkage linkage = ptx_accept_linkage(parser);
    return ptx_starts_declaration(&parser->token) ? ptx_parse_declaration(parser, linkage)
                                                  : ptx_error_unknown_directive(parser);
}

static bool is_at_label(const struct parser *parser)
{
    return parser->token.kind == TOKEN_NAME && *parser->lexer.next != '.' && ptx_peek(parser).kind == ':';
}

static bool starts_function(const struct parser *parser)
{
    struct token word = token_is(&parser->token, ".visible") ? ptx_peek(parser) : parser->token;
    return token_is(&word, ".entry") || token_is(&word, ".func");
}

/* statement: label | directive | instruction | ';' */
static bool parse_statement(struct parser *parser)
{
    if (parser->token.kind == TOKEN_DOT_WORD)
        return parse_body_directive(parser);
    return accept(parser, ';') || (is_at_label(parser) ? parse_label(parser) : ptx_parse_instruction(parser));
}

/* block: '{' (statement | block)* '}', in a scope of its own, since a body may hide a parameter */
static bool parse_block(struct parser *parser)
{
    struct token brace = parser->token;
    if (!ptx_enter_nesting(parser))
        return false;
    advance(parser);
    ptx_scope_open(parser);
    bool ok = true;
    while (ok) {
        ptx_take_annotations(parser);
        if (accept(parser, '}'))
            break;
        struct token first = parser->token;
        if (first.kind == TOKEN_END || (first.kind == TOKEN_DOT_WORD && starts_function(parser)))
            ok = ptx_error_at(parser, &brace, "this '{' is never closed");
        else if (first.kind == '{')
            ok = parse_block(parser);
        else if (!parse_statement(parser))
            ptx_skip_statement(parser, &first);
        ok &= !ptx_has_too_many_errors(parser);
    }
    ptx_scope_close(parser);
    parser->nesting--;
    return ok;
}

static bool parse_body(struct parser *parser)
{
    struct function *function = parser->function;
    function->is_defined = true;
    parser->origin = (struct origin){0};
    bool ok = parse_block(parser);
    if (ok)
        ptx_report_undefined_labels(parser);
    uint32_t count = function->instructions.count = function->instructions.capacity =
        parser->instructions.count;
    function->instructions.items =
        arena_copy(parser->arena, parser->instructions.items, count * sizeof(struct instruction));
    parser->instructions.count = parser->label_uses.count = 0;
    return ok;
}

/* ---- Declarations and definitions ---- */

static bool have_same_sizes(const struct operand *a, const struct operand *b, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (operand_passed_bytes(&a[i]) != operand_passed_bytes(&b[i]))
            return false;
    return true;
}

static bool have_same_shape(const struct function *a, const struct function *b)
{
    return a->is_kernel == b->is_kernel && a->parameters.count == b->parameters.count &&
           a->results.count == b->results.count &&
           have_same_sizes(a->parameters.items, b->parameters.items, a->parameters.count) &&
           have_same_sizes(a->results.items, b->results.items, a->results.count);
}

static void set_owner(const struct operand *parameter, const struct function *owner)
{
    if (parameter->kind == OPERAND_VARIABLE)
        ((struct variable *)parameter->variable)->owner = owner;
}

/* Operands already point at the earlier declaration, so the definition moves in there. */
static void replace_declaration(struct parser *parser, struct function *earlier)
{
    parser->function->index = earlier->index;
    *earlier = *parser->function;
    parser->function = earlier;
    LIST_FOR_EACH (parameter, &earlier->parameters)
        set_owner(parameter, earlier);
    LIST_FOR_EACH (result, &earlier->results)
        set_owner(result, earlier);
}

static bool declare_function(struct parser *parser, const struct token *name, bool has_body)
{
    struct function *function = parser->function;
    struct scope *parameters = parser->scope;
    parser->scope = parser->module_scope;
    struct symbol *symbol = ptx_scope_find(parser, name);
    bool is_redeclared =
        symbol && symbol->kind == SYMBOL_FUNCTION && !(has_body && symbol->function->is_defined);
    if (!is_redeclared)
        symbol = ptx_scope_declare(parser, name, SYMBOL_FUNCTION);
    parser->scope = parameters;
    if (!symbol)
        return false;
    if (!is_redeclared) {
        symbol->function = function;
        function->index = parser->module->functions.count;
        ARENA_PUSH(parser->arena, &parser->module->functions, function);
    } else if (!have_same_shape(symbol->function, function) || symbol->function->alias_of) {
        return ptx_error_at(parser, name, "'%s' differs from its declaration on line %u",
                            function->source_name, symbol->name.line);
    } else if (has_body) {
        replace_declaration(parser, symbol->function);
    }
    return true;
}

/* After an error in a head, its body would only raise errors that follow from the first. */
static void skip_function(struct parser *parser)
{
    for (unsigned depth = 0; parser->token.kind != TOKEN_END && !starts_function(parser);) {
        int kind = parser->token.kind;
        advance(parser);
        depth += (kind == '{') - (kind == '}' && depth);
        if (kind == '}' && depth == 0)
            return;
    }
}

/* function: ('.entry' | '.func') head (block | ';'?) */
void ptx_parse_function(struct parser *parser, enum linkage linkage)
{
    struct function *function = parser->function = ARENA_NEW(parser->arena, struct function);
    function->linkage = linkage;
    function->is_kernel = token_is(&parser->token, ".entry");
    advance(parser);
    parser->flat_names = (struct name_table){0};
    parser->rename_count = 0;
    ptx_scope_open(parser);
    struct token name;
    bool ok = parse_head(parser, &name);
    int next = parser->token.kind;
    if (ok && next != '{' && next != ';' && next != TOKEN_DOT_WORD && next != TOKEN_END)
        ok = ptx_error_expected(parser, "'{' or ';'");
    if (!ok || !declare_function(parser, &name, next == '{') || (next == '{' && !parse_body(parser)))
        skip_function(parser);
    ptx_scope_close(parser);
    parser->function = NULL;
}

/* '.alias' NAME ',' NAME ';' */
bool ptx_parse_alias(struct parser *parser)
{
    struct function *alias = parse_function_name(parser);
    const struct function *target = alias && ptx_expect(parser, ',') ? parse_function_name(parser) : NULL;
    if (!target)
        return false;
    if (alias->is_defined || alias == target || target->alias_of || !have_same_shape(alias, target))
        return ptx_error_at(parser, &parser->previous,
                            "an alias is a declaration without a body that matches a definition");
    alias->alias_of = target;
    return ptx_expect(parser, ';');
}
