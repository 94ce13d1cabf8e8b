/* The operands of branches and calls. */
#include "asm/ptx/operand.h"

static void add_label(struct parser *parser, const struct token *name)
{
    LIST_PUSH(&parser->operands, (struct operand){.kind = OPERAND_LABEL, .type = TYPE_U32});
    LIST_PUSH(&parser->labels, *name);
}

bool ptx_parse_label_operand(struct parser *parser)
{
    struct token name;
    if (!ptx_expect_name(parser, "a label", &name))
        return false;
    add_label(parser, &name);
    return true;
}

bool ptx_parse_label_list_operand(struct parser *parser, struct instruction *instruction)
{
    struct token name;
    if (!ptx_expect_name(parser, "the label of a .branchtargets list", &name))
        return false;
    const struct symbol *list = ptx_scope_find(parser, &name);
    if (!list || list->kind != SYMBOL_BRANCH_TARGETS)
        return ptx_error_at(parser, &name, "'%.*s' is not the label of an earlier .branchtargets list",
                            TOKEN_TEXT(name));
    if (!ptx_spend_on_expansion(parser,
                                list->targets.count * (sizeof(struct operand) + sizeof(struct label_use))))
        return false;
    LIST_FOR_EACH (target, &list->targets)
        add_label(parser, target);
    instruction->list_name = ptx_flat_name(parser, ptx_keep_token(parser, &name));
    return true;
}

/* ---- Calls ---- */

/* A register has its own type; a constant gets its parameter's, once that is known. */
static bool parse_call_value(struct parser *parser, const struct instruction *instruction, unsigned flags,
                             enum ptx_type constant_type)
{
    const struct symbol *symbol =
        parser->token.kind == TOKEN_NAME ? ptx_scope_find(parser, &parser->token) : NULL;
    if (symbol && symbol->kind == SYMBOL_VARIABLE && symbol->variable->space == SPACE_PARAM) {
        const struct variable *variable = symbol->variable;
        LIST_PUSH(&parser->operands,
                  (struct operand){.kind = OPERAND_VARIABLE, .type = variable->type, .variable = variable});
        advance(parser);
        return true;
    }
    enum ptx_type type = symbol && symbol->kind == SYMBOL_REGISTER ? symbol->type : constant_type;
    return ptx_parse_scalar(parser, instruction, (struct slot){.type = type, .flags = flags});
}

/* '(' (value (',' value)*)? ')', or nothing if `is_present` is false */
static bool parse_call_list(struct parser *parser, const struct instruction *instruction, bool is_present,
                            const struct function *callee, unsigned flags)
{
    bool is_result = flags & SLOT_WRITTEN;
    const struct operand *formals = is_result ? callee->results.items : callee->parameters.items;
    uint32_t wanted = is_result ? callee->results.count : callee->parameters.count;
    struct token first = parser->token;
    if (is_present && !ptx_expect(parser, '('))
        return false;
    uint32_t found = is_present ? ptx_count_items_ahead(parser) : 0;
    bool ends_open =
        wanted && formals[wanted - 1].kind == OPERAND_VARIABLE && !formals[wanted - 1].variable->bytes;
    if (found != wanted && !(ends_open && found + 1 == wanted))
        return ptx_error_at(parser, &first, "'%s' has %u %s%s, but the call has %u", callee->source_name,
                            wanted, is_result ? "result" : "parameter", wanted == 1 ? "" : "s", found);
    for (uint32_t i = 0; i < found; i++) {
        if (i && !ptx_expect(parser, ','))
            return false;
        struct token value = parser->token;
        if (!parse_call_value(parser, instruction, flags, formals[i].type))
            return false;
        unsigned long long has = operand_passed_bytes(&LIST_LAST(&parser->operands)),
                           needs = operand_passed_bytes(&formals[i]);
        if (has != needs && !(ends_open && i + 1 == wanted))
            return ptx_error_at(parser, &value, "'%.*s' has %llu bytes, but '%s' needs %llu here",
                                TOKEN_TEXT(value), has, callee->source_name, needs);
    }
    return !is_present || ptx_expect(parser, ')');
}

/* The last name outside parentheses is the function itself, or describes those that a pointer may reach. */
static struct token find_signature_name(const struct parser *parser)
{
    struct lexer ahead = parser->lexer;
    struct token name = parser->token;
    int depth = 0, names = 0;
    for (struct token token = name; token.kind != ';' && token.kind != TOKEN_END && names < 2;
         ptx_lexer_next(&ahead, &token)) {
        depth += (token.kind == '(') - (token.kind == ')');
        if (token.kind == TOKEN_NAME && depth == 0) {
            name = token;
            names++;
        }
    }
    return name;
}

static const struct function *signature_of(const struct symbol *symbol)
{
    if (symbol->kind == SYMBOL_FUNCTION || symbol->kind == SYMBOL_CALL_TARGETS)
        return symbol->function;
    if (symbol->kind == SYMBOL_VARIABLE && symbol->variable->relocations.count) {
        const struct operand *first = &symbol->variable->relocations.items[0].target;
        return first->kind == OPERAND_FUNCTION ? first->function : NULL;
    }
    return NULL;
}

static const struct function *find_callee(struct parser *parser, bool *is_direct)
{
    struct token name = find_signature_name(parser);
    if (name.kind != TOKEN_NAME) {
        ptx_error_expected(parser, "a function");
        return NULL;
    }
    const struct symbol *symbol = ptx_scope_find(parser, &name);
    const struct function *callee = symbol ? signature_of(symbol) : NULL;
    if (!symbol)
        ptx_error_undeclared(parser, &name);
    else if (!callee)
        ptx_error_at(parser, &name,
                     "'%.*s' is not a function; a call through a pointer ends with its .callprototype",
                     TOKEN_TEXT(name));
    else if (callee->is_kernel)
        ptx_error_at(parser, &name, "'%s' is a kernel; only a .func can be called", callee->source_name);
    *is_direct = symbol && symbol->kind == SYMBOL_FUNCTION;
    return callee && !callee->is_kernel ? callee : NULL;
}

static void set_positions(struct parser *parser, uint32_t first, uint8_t position)
{
    for (uint32_t i = first; i < parser->operands.count; i++)
        parser->operands.items[i].position = position;
}

/* call: (results ',')? target (',' arguments)? (',' prototype)? */
bool ptx_parse_call_operands(struct parser *parser, struct instruction *instruction)
{
    bool is_direct = false, has_results = parser->token.kind == '(';
    const struct function *callee = find_callee(parser, &is_direct);
    if (!callee || !parse_call_list(parser, instruction, has_results, callee, SLOT_WRITTEN | SLOT_DISCARDS) ||
        (has_results && !ptx_expect(parser, ',')))
        return false;
    uint32_t target = instruction->dest_count = parser->operands.count;
    struct token target_name = parser->token;
    if (!ptx_parse_scalar(parser, instruction, (struct slot){.flags = is_direct ? SLOT_SYMBOL : 0}))
        return false;
    if (LIST_LAST(&parser->operands).kind != (is_direct ? OPERAND_FUNCTION : OPERAND_REGISTER))
        return ptx_error_at(parser, &target_name, "expected a function, or a register and a .callprototype");
    bool has_arguments = parser->token.kind == ',' && ptx_peek(parser).kind == '(' && accept(parser, ',');
    if (!parse_call_list(parser, instruction, has_arguments, callee, 0))
        return false;
    set_positions(parser, target, target > 0);
    set_positions(parser, target + 1, (target > 0) + 1);
    if (is_direct)
        return true;
    struct token list;
    if (!ptx_expect(parser, ',') || !ptx_expect_name(parser, "a prototype", &list))
        return false;
    instruction->list_name = ptx_flat_name(parser, ptx_keep_token(parser, &list));
    return true;
}
