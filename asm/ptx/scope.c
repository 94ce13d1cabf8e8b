/* Names and nested scopes. */
#include "asm/ptx/scope.h"

struct scope {
    struct scope *outer;
    struct name_table names, ranges;
    uint32_t first_label_use;
};

void ptx_scope_open(struct parser *parser)
{
    struct scope *scope = ARENA_NEW(&parser->scratch, struct scope);
    scope->outer = parser->scope;
    scope->first_label_use = parser->label_uses.count;
    parser->scope = scope;
}

static struct symbol *find_name(const struct scope *scope, const struct token *name)
{
    return name_table_get(&scope->names, name->start, name->length);
}

void ptx_scope_close(struct parser *parser)
{
    struct scope *scope = parser->scope;
    uint32_t kept = scope->first_label_use;
    for (uint32_t i = kept; i < parser->label_uses.count; i++) {
        struct label_use use = parser->label_uses.items[i];
        const struct symbol *symbol = find_name(scope, &use.name);
        if (symbol && symbol->kind == SYMBOL_LABEL)
            use.operand->label = symbol->label;
        else
            parser->label_uses.items[kept++] = use;
    }
    parser->label_uses.count = kept;
    parser->scope = scope->outer;
}

static struct symbol *add_symbol(struct parser *parser, struct name_table *table, const struct token *name,
                                 enum symbol_kind kind)
{
    const struct symbol *earlier = name_table_get(table, name->start, name->length);
    if (earlier) {
        ptx_error_at(parser, name, "'%.*s' is already declared on line %u", TOKEN_TEXT(*name),
                     earlier->name.line);
        return NULL;
    }
    struct symbol *symbol = ARENA_NEW(&parser->scratch, struct symbol);
    symbol->kind = kind;
    symbol->name = *name;
    name_table_put(table, &parser->scratch, name->start, name->length, symbol);
    return symbol;
}

struct symbol *ptx_scope_declare(struct parser *parser, const struct token *name, enum symbol_kind kind)
{
    return add_symbol(parser, &parser->scope->names, name, kind);
}

struct symbol *ptx_scope_declare_range(struct parser *parser, const struct token *prefix, uint32_t count)
{
    struct symbol *symbol = add_symbol(parser, &parser->scope->ranges, prefix, SYMBOL_REGISTER);
    if (symbol)
        symbol->range = count;
    return symbol;
}

/* The range whose prefix and a number make up the name. The number may be beyond its end. */
static const struct symbol *find_range(const struct scope *scope, const struct token *name, uint64_t *number)
{
    const struct symbol *found = NULL;
    uint64_t value = 0, weight = 1;
    for (uint32_t at = name->length - 1; at > 0 && is_digit(name->start[at]) && weight <= UINT32_MAX; at--) {
        value += weight * (uint64_t)(name->start[at] - '0');
        weight *= 10;
        const struct symbol *range = name_table_get(&scope->ranges, name->start, at);
        if (range && (!found || value < range->range)) {
            found = range;
            *number = value;
        }
    }
    return found;
}

struct symbol *ptx_scope_find(struct parser *parser, const struct token *name)
{
    for (struct scope *scope = parser->scope; scope; scope = scope->outer) {
        struct symbol *symbol = find_name(scope, name);
        if (symbol)
            return symbol;
        uint64_t number = 0;
        const struct symbol *range = scope->ranges.count ? find_range(scope, name, &number) : NULL;
        if (range && number < range->range) {
            symbol = add_symbol(parser, &scope->names, name, SYMBOL_REGISTER);
            symbol->name.line = range->name.line;
            symbol->type = range->type;
            symbol->element_count = range->element_count;
            return symbol;
        }
    }
    return NULL;
}

static const char *terminated(struct parser *parser, const struct token *name)
{
    return arena_string(&parser->scratch, name->start, name->length);
}

bool ptx_error_undeclared(struct parser *parser, const struct token *name)
{
    struct spelling spelling = {.word = terminated(parser, name)};
    for (const struct scope *scope = parser->scope; scope; scope = scope->outer) {
        uint64_t number;
        const struct symbol *range = find_range(scope, name, &number);
        if (range && range->range)
            return ptx_error_at(
                parser, name,
                "'%.*s' is not declared; the last register of '%.*s<%u>' on line %u is '%.*s%u'",
                TOKEN_TEXT(*name), TOKEN_TEXT(range->name), range->range, range->name.line,
                TOKEN_TEXT(range->name), range->range - 1);
        for (uint32_t i = 0; i < scope->names.capacity; i++) {
            const struct symbol *symbol = scope->names.entries[i].value;
            if (symbol)
                spelling_consider(&spelling, terminated(parser, &symbol->name));
        }
    }
    for (size_t i = 0; i < SPECIAL_COUNT; i++)
        spelling_consider(&spelling, special_register_names[i]);
    if (name->start[0] == '%' && is_digit(name->start[name->length - 1]))
        return ptx_error_at(parser, name, "'%.*s' is not declared; every register needs a .reg declaration",
                            TOKEN_TEXT(*name));
    return ptx_error_at(parser, name, "'%.*s' is not declared%s", TOKEN_TEXT(*name),
                        ptx_suggestion(parser, &spelling));
}

void ptx_report_undefined_labels(struct parser *parser)
{
    for (uint32_t i = 0; i < parser->label_uses.count && !ptx_has_too_many_errors(parser); i++) {
        const struct token *name = &parser->label_uses.items[i].name;
        struct spelling spelling = {.word = terminated(parser, name)};
        LIST_FOR_EACH (label, &parser->function->labels)
            spelling_consider(&spelling, label->name);
        if (spelling.best && spelling.best_distance == 0 && token_is(name, spelling.best))
            ptx_error_at(parser, name, "the label '%s' is inside another block", spelling.best);
        else
            ptx_error_at(parser, name, "there is no label '%.*s'%s", TOKEN_TEXT(*name),
                         ptx_suggestion(parser, &spelling));
    }
    parser->label_uses.count = 0;
}

/* A name from an inner block must not hide one of the module's from the rest of the function. */
static bool is_taken(const struct parser *parser, const char *name)
{
    size_t length = strlen(name);
    return name_table_get(&parser->flat_names, name, length) ||
           (parser->nesting > 1 && name_table_get(&parser->module_scope->names, name, length));
}

const char *ptx_flat_name(struct parser *parser, const char *name)
{
    const char *flat = name;
    while (is_taken(parser, flat))
        flat = arena_format(parser->arena, "%s_%u", name, ++parser->rename_count);
    name_table_put(&parser->flat_names, &parser->scratch, flat, strlen(flat), parser);
    return flat;
}

struct token ptx_numbered_name(struct parser *parser, const struct token *prefix, uint32_t number)
{
    struct token name = *prefix;
    name.start = arena_format(&parser->scratch, "%.*s%u", (int)prefix->length, prefix->start, number);
    name.length = (uint32_t)strlen(name.start);
    return name;
}

uint32_t ptx_new_register(struct parser *parser, const char *name, enum ptx_type type)
{
    struct function *function = parser->function;
    ARENA_PUSH(parser->arena, &function->registers,
               (struct virtual_register){ptx_flat_name(parser, name), type});
    return function->registers.count - 1;
}

uint32_t ptx_register_index(struct parser *parser, struct symbol *symbol, unsigned element)
{
    if (!symbol->index_plus_one[element]) {
        const char *name = ptx_keep_token(parser, &symbol->name);
        if (symbol->element_count > 1)
            name = arena_format(parser->arena, "%s_%c", name, "xyzw"[element]);
        symbol->index_plus_one[element] = ptx_new_register(parser, name, symbol->type) + 1;
    }
    return symbol->index_plus_one[element] - 1;
}
