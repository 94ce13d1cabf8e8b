/* The initial contents of .global and .const variables. */
#include "asm/ptx/scope.h"

struct initialiser {
    struct variable *variable;
    const struct array_shape *shape;
    LIST(uint8_t) bytes;
};

static void append(struct initialiser *initialiser, uint64_t bits)
{
    for (unsigned i = 0; i < type_bytes(initialiser->variable->type); i++, bits >>= 8)
        LIST_PUSH(&initialiser->bytes, (uint8_t)bits);
}

/* address: NAME offset? | 'generic' '(' NAME ')' offset? */
static bool parse_relocation(struct parser *parser, struct relocation *relocation)
{
    struct token name;
    relocation->is_generic = token_is(&parser->token, "generic") && ptx_peek(parser).kind == '(';
    if (relocation->is_generic) {
        advance(parser);
        advance(parser);
    }
    if (!ptx_expect_name(parser, "a variable or function", &name) ||
        (relocation->is_generic && !ptx_expect(parser, ')')))
        return false;
    const struct symbol *symbol = ptx_scope_find(parser, &name);
    if (!symbol)
        return ptx_error_undeclared(parser, &name);
    if (symbol->kind == SYMBOL_FUNCTION) {
        relocation->target =
            (struct operand){.kind = OPERAND_FUNCTION, .type = TYPE_U64, .function = symbol->function};
        return true;
    }
    if (symbol->kind != SYMBOL_VARIABLE ||
        (symbol->variable->space != SPACE_GLOBAL && symbol->variable->space != SPACE_CONST))
        return ptx_error_at(
            parser, &name,
            "an initialiser can hold only the address of a function or of a .global or .const variable");
    relocation->target =
        (struct operand){.kind = OPERAND_VARIABLE, .type = TYPE_U64, .variable = symbol->variable};
    return ptx_parse_offset(parser, &relocation->target.offset);
}

static bool parse_mask(struct parser *parser, uint32_t *shift_bytes)
{
    uint64_t mask = 0;
    if (!ptx_parse_count(parser, "a mask", UINT64_MAX, &mask))
        return false;
    *shift_bytes = mask ? lowest_bit(mask) / 8 : 0;
    if (mask != (uint64_t)0xFF << 8 * *shift_bytes)
        return ptx_error_at(parser, &parser->previous, "a mask must select one whole byte, as 0xFF00 does");
    return ptx_expect(parser, '(');
}

/* element: constant | address | MASK '(' (constant | address) ')' */
static bool parse_element(struct parser *parser, struct initialiser *initialiser)
{
    struct variable *variable = initialiser->variable;
    struct relocation relocation = {.offset = initialiser->bytes.count, .bytes = type_bytes(variable->type)};
    struct token first = parser->token;
    bool is_masked = first.kind == TOKEN_NUMBER && *parser->lexer.next != ',' && ptx_peek(parser).kind == '(';
    uint64_t bits = 0;
    if (is_masked && !parse_mask(parser, &relocation.shift_bytes))
        return false;
    if (parser->token.kind != TOKEN_NAME || ptx_starts_constant(&parser->token)) {
        if (!ptx_parse_constant_as(parser, is_masked ? TYPE_U64 : variable->type, &bits))
            return false;
        bits = is_masked ? bits >> 8 * relocation.shift_bytes & 0xFF : bits;
    } else {
        if (type_is_float(variable->type) || (!is_masked && relocation.bytes != 4 && relocation.bytes != 8))
            return ptx_error_at(parser, &first, "an address needs an integer of 32 or 64 bits");
        relocation.bytes = is_masked ? 1 : relocation.bytes;
        if (!parse_relocation(parser, &relocation))
            return false;
        ARENA_PUSH(parser->arena, &variable->relocations, relocation);
    }
    append(initialiser, bits);
    return !is_masked || ptx_expect(parser, ')');
}

/* value: element | '{' (value (',' value)*)? '}' */
static bool parse_values(struct parser *parser, struct initialiser *initialiser, unsigned dimension,
                         uint64_t *count)
{
    const struct array_shape *shape = initialiser->shape;
    if (dimension == shape->count)
        return parse_element(parser, initialiser);
    uint64_t limit = dimension || shape->sizes[0] ? shape->sizes[dimension] : UINT64_MAX, inner_count;
    if (!ptx_expect(parser, '{'))
        return false;
    for (*count = 0; parser->token.kind != '}' && (!*count || accept(parser, ',')); ++*count) {
        if (*count == limit)
            return ptx_error_at(parser, &parser->token, "too many values: there is room for %llu",
                                (unsigned long long)limit);
        if (!parse_values(parser, initialiser, dimension + 1, &inner_count))
            return false;
    }
    if (!ptx_expect(parser, '}'))
        return false;
    if (dimension && *count < limit && parser->token.kind == ',')
        ptx_warning_at(parser, &parser->previous,
                       "this row is short; as with ptxas, the next row's values fill it");
    return true;
}

/* fields: '{' NAME '=' (NAME | NUMBER) (',' NAME '=' (NAME | NUMBER))* '}' */
static bool parse_opaque_fields(struct parser *parser, struct variable *variable)
{
    if (!ptx_expect(parser, '{'))
        return false;
    while (parser->token.kind != '}' && (!variable->opaque_fields.count || accept(parser, ','))) {
        struct token name;
        if (!ptx_expect_name(parser, "a field, such as filter_mode", &name) || !ptx_expect(parser, '='))
            return false;
        if (!accept(parser, TOKEN_NAME) && !accept(parser, TOKEN_NUMBER))
            return ptx_error_expected(parser, "the field's value");
        ARENA_PUSH(
            parser->arena, &variable->opaque_fields,
            (struct opaque_field){ptx_keep_token(parser, &name), ptx_keep_token(parser, &parser->previous)});
    }
    return ptx_expect(parser, '}');
}

bool ptx_parse_initialiser(struct parser *parser, struct variable *variable, struct array_shape *shape)
{
    if (type_infos[variable->type].class == CLASS_OPAQUE)
        return parse_opaque_fields(parser, variable);
    struct initialiser initialiser = {.variable = variable, .shape = shape};
    uint64_t count = 0;
    bool ok = parse_values(parser, &initialiser, 0, &count);
    if (ok && shape->count && !shape->sizes[0]) {
        shape->sizes[0] = count;
        ok = count || ptx_error_at(parser, &parser->previous, "an array needs at least one element");
    }
    variable->initial_bytes = initialiser.bytes.count;
    if (variable->initial_bytes)
        variable->initial = arena_copy(parser->arena, initialiser.bytes.items, initialiser.bytes.count);
    LIST_FREE(&initialiser.bytes);
    return ok;
}
