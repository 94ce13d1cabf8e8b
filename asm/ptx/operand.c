/* Registers, constants, vectors and addresses as operands, and the rules for their types. */
#include "asm/ptx/operand.h"

static bool is_integer(enum type_class class)
{
    return class == CLASS_SIGNED || class == CLASS_UNSIGNED;
}

/* The PTX manual's "Type Information for Instructions and Operands" and "Operand Size Exceeding
 * Instruction-Type Size". */
bool ptx_register_fits(enum ptx_type held, enum ptx_type wanted, bool may_be_wider)
{
    if (held == wanted)
        return true;
    const struct type_info *has = &type_infos[held], *wants = &type_infos[wanted];
    if (may_be_wider ? has->bits < wants->bits : has->bits != wants->bits)
        return false;
    if (held == TYPE_PRED || wanted == TYPE_PRED || held == TYPE_B128)
        return false;
    if (held == TYPE_F16X2 && is_integer(wants->class))
        return true; /* ptxas allows it */
    return has->class == CLASS_BITS || wants->class == CLASS_BITS ||
           (is_integer(has->class) && is_integer(wants->class));
}

static bool holds_integers(enum ptx_type type)
{
    return ptx_register_fits(type, TYPE_U16, true);
}

static enum ptx_type pointer_type(unsigned bits)
{
    return bits == 64 ? TYPE_U64 : TYPE_U32;
}

unsigned ptx_count_items_ahead(const struct parser *parser)
{
    struct lexer ahead = parser->lexer;
    unsigned commas = 0, depth = 0, seen = 0;
    for (struct token token = parser->token; token.kind != ';' && token.kind != TOKEN_END; seen++) {
        if (token.kind == '}' || token.kind == ']' || token.kind == ')') {
            if (depth-- == 0)
                break;
        }
        depth += token.kind == '{' || token.kind == '[' || token.kind == '(';
        commas += token.kind == ',' && depth == 0;
        ptx_lexer_next(&ahead, &token);
    }
    return seen ? commas + 1 : 0;
}

/* ---- Registers ---- */

static bool use_register(struct parser *parser, const struct instruction *instruction, struct slot slot,
                         struct symbol *symbol, unsigned element, struct operand *operand)
{
    operand->kind = OPERAND_REGISTER;
    operand->reg = ptx_register_index(parser, symbol, element);
    if (slot.type == TYPE_NONE && holds_integers(symbol->type)) {
        unsigned bits = MAX(type_infos[symbol->type].bits, 32);
        operand->type = pointer_type(bits);
        operand->reg = ptx_lower_to_width(parser, instruction, operand->reg, bits);
        return true;
    }
    if (instruction->opcode == OP_CP_ASYNC && slot.flags & SLOT_OPTIONAL && symbol->type == TYPE_PRED)
        operand->type = TYPE_PRED;
    if (ptx_register_fits(symbol->type, operand->type, slot.flags & SLOT_WIDER))
        return true;
    return ptx_error_at(parser, &parser->previous, "'%.*s' is a .%s register, but '%s' needs %s%s here",
                        TOKEN_TEXT(symbol->name), type_infos[symbol->type].spelling, instruction->mnemonic,
                        slot.type ? "." : "an address", type_infos[slot.type].spelling);
}

/* '.x' | '.y' | '.z' | '.w', or the same as colours */
static bool parse_component(struct parser *parser, const struct token *name, unsigned count,
                            unsigned *component)
{
    static const char letters[] = "xyzwrgba";
    const struct token *token = &parser->token;
    const char *letter =
        token->kind == TOKEN_DOT_WORD && token->length == 2 ? strchr(letters, token->start[1]) : NULL;
    *component = letter ? (unsigned)(letter - letters) % 4 : count;
    if (*component >= count)
        return ptx_error_at(parser, name, "'%.*s' is a vector; name one of its %u components, as in '%.*s.x'",
                            TOKEN_TEXT(*name), count, TOKEN_TEXT(*name));
    advance(parser);
    return true;
}

/* '.b' or '.h', then digits */
static bool parse_selector(struct parser *parser, enum opcode opcode, struct operand *operand,
                           bool is_written)
{
    const struct token *token = &parser->token;
    struct part_selector selector = {.part_bits = token->start[1] == 'b' ? 8 : 16};
    unsigned lanes = opcode >= OP_VADD4 ? 4 : opcode >= OP_VADD2 ? 2 : 1, parts = 32U / selector.part_bits;
    unsigned digit_limit = lanes > 1 && !is_written ? 2 * parts : parts, count = token->length - 2;
    bool ok = (token->start[1] == 'b' || token->start[1] == 'h') && (lanes == 1 || lanes == parts) &&
              (is_written ? count >= 1 && count <= lanes : count == lanes);
    for (; ok && selector.count < count; selector.count++) {
        unsigned digit = (unsigned)(token->start[2 + selector.count] - '0');
        ok = digit < digit_limit;
        selector.digits = (uint16_t)(selector.digits << 4 | digit);
    }
    if (!ok)
        return ptx_error_at(parser, token, "'%.*s' does not select parts of this operand",
                            TOKEN_TEXT(*token));
    operand->selector = selector;
    advance(parser);
    return true;
}

static bool parse_register(struct parser *parser, const struct instruction *instruction, struct slot slot,
                           struct symbol *symbol, struct operand *operand)
{
    struct token name = parser->previous;
    unsigned element = 0;
    if (symbol->element_count > 1 && !parse_component(parser, &name, symbol->element_count, &element))
        return false;
    if (!use_register(parser, instruction, slot, symbol, element, operand))
        return false;
    if (slot.flags & SLOT_SELECTS && parser->token.kind == TOKEN_DOT_WORD)
        return parse_selector(parser, instruction->opcode, operand, slot.flags & SLOT_WRITTEN);
    if (parser->token.kind != '+' || slot.type == TYPE_NONE || slot.flags & SLOT_WRITTEN ||
        !holds_integers(symbol->type) || !holds_integers(slot.type))
        return true;
    int64_t addend = 0;
    if (!ptx_parse_offset(parser, &addend))
        return false;
    operand->reg = ptx_lower_sum(parser, instruction, operand->reg, addend);
    return true;
}

/* ---- Special registers ---- */

/* SPECIAL_COUNT if there is none. One with components is found as its first. */
static enum special_register find_special(const struct token *name)
{
    enum special_register special = 0;
    for (; special < SPECIAL_COUNT; special++) {
        const char *known = special_register_names[special];
        if (strncmp(known, name->start, name->length) == 0 &&
            (!known[name->length] || known[name->length] == '.'))
            break;
    }
    return special;
}

static void use_special(enum special_register special, unsigned component, struct operand *operand)
{
    if (component == 3) {
        operand->kind = OPERAND_IMMEDIATE; /* the manual: the fourth element is always zero */
    } else {
        operand->kind = OPERAND_SPECIAL;
        operand->special = special + component;
    }
}

static unsigned special_bits(enum special_register special)
{
    return special == SPECIAL_CLOCK64 || special == SPECIAL_GLOBALTIMER ? 64 : 32;
}

/* Old PTX reads the indices and sizes as 16 bits, and %gridid as any size. */
static bool special_fits(enum special_register special, const struct instruction *instruction,
                         enum ptx_type type)
{
    unsigned bits = special_bits(special), wanted = type_infos[type].bits;
    if (type_is_float(type) || type == TYPE_PRED)
        return false;
    return wanted == bits || special == SPECIAL_GRIDID || (wanted == 16 && special <= SPECIAL_NCTAID_Z) ||
           (wanted < bits && instruction->opcode == OP_CVT);
}

static bool parse_special(struct parser *parser, const struct instruction *instruction, struct slot slot,
                          struct operand *operand)
{
    struct token name = parser->previous;
    enum special_register special = find_special(&name);
    if (special == SPECIAL_COUNT && !ptx_is_unmodelled_register(&name))
        return ptx_error_undeclared(parser, &name);
    if (slot.flags & SLOT_WRITTEN)
        return ptx_error_at(parser, &name, "'%.*s' is a special register, and cannot be written",
                            TOKEN_TEXT(name));
    if (special == SPECIAL_COUNT) {
        parser->unmodelled_use = ptx_keep_token(parser, &name);
        accept(parser, TOKEN_DOT_WORD);
        return true;
    }
    unsigned component = 0;
    if (special <= SPECIAL_NCTAID_Z && !parse_component(parser, &name, 4, &component))
        return false;
    if (!special_fits(special, instruction, operand->type))
        return ptx_error_at(parser, &name, "'%.*s' is a .u%u, but '%s' needs .%s here; convert it with cvt",
                            TOKEN_TEXT(name), special_bits(special), instruction->mnemonic,
                            type_infos[operand->type].spelling);
    use_special(special, component, operand);
    return true;
}

/* ---- Variables and functions ---- */

/* index: '[' (constant | register offset?) ']', after the bracket */
static bool parse_index(struct parser *parser, const struct instruction *instruction, struct operand *operand)
{
    const struct variable *array = operand->variable;
    if (ptx_starts_constant(&parser->token)) {
        uint64_t index = 0;
        bool ok = ptx_parse_integer(parser, &index);
        operand->offset = (int64_t)(index * type_bytes(array->type));
        return ok && ptx_expect(parser, ']');
    }
    struct token name;
    int64_t addend = 0;
    if (!ptx_expect_name(parser, "an index", &name) || !ptx_parse_offset(parser, &addend))
        return false;
    struct symbol *symbol = ptx_scope_find(parser, &name);
    if (!symbol || symbol->kind != SYMBOL_REGISTER || symbol->element_count > 1 ||
        !holds_integers(symbol->type))
        return ptx_error_at(parser, &name, "an index must be a constant or an integer register");
    uint32_t index = ptx_register_index(parser, symbol, 0);
    operand->kind = OPERAND_REGISTER;
    operand->bits = 0;
    operand->reg = ptx_lower_element_address(
        parser, instruction, array, addend ? ptx_lower_sum(parser, instruction, index, addend) : index,
        type_infos[operand->type].bits);
    return ptx_expect(parser, ']');
}

static bool check_space(struct parser *parser, const struct instruction *instruction,
                        const struct token *name, const struct variable *variable)
{
    /* cp.async names two spaces, and keeps the second. */
    bool is_copy_target = instruction->opcode == OP_CP_ASYNC && parser->operands.count == 0;
    enum space space = is_copy_target ? SPACE_SHARED : instruction->space;
    if (space == SPACE_GENERIC ? variable->space == SPACE_PARAM && instruction->form->work == WORK_MEMORY
                               : variable->space != space && instruction->opcode != OP_ISSPACEP)
        return ptx_error_at(parser, name, "'%.*s' is in .%s memory, but '%s' addresses %s%s memory",
                            TOKEN_TEXT(*name), space_names[variable->space], instruction->mnemonic,
                            space ? "." : "", space_names[space]);
    if (instruction->opcode == OP_ST && space == SPACE_PARAM && parser->function->is_kernel)
        LIST_FOR_EACH (parameter, &parser->function->parameters)
            if (parameter->variable == variable)
                return ptx_error_at(parser, name, "a kernel cannot write its parameters");
    return true;
}

static bool parse_symbol_address(struct parser *parser, const struct instruction *instruction,
                                 struct slot slot, const struct symbol *symbol, struct operand *operand)
{
    struct token name = parser->previous;
    if (symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_FUNCTION)
        return ptx_error_at(parser, &name, "'%.*s' is a label, not a value", TOKEN_TEXT(name));
    /* ptxas takes a name anywhere if it is a function's or has an offset. */
    bool is_plain_address = symbol->kind == SYMBOL_FUNCTION || parser->token.kind == '+';
    if (!(slot.flags & SLOT_SYMBOL || is_plain_address) || slot.flags & SLOT_WRITTEN)
        return ptx_error_at(parser, &name,
                            "'%.*s' is not a register; use ld or st for its value, or mov for its address",
                            TOKEN_TEXT(name));
    if (!holds_integers(operand->type))
        return ptx_error_at(parser, &name, "the address of '%.*s' is an integer, but '%s' needs .%s here",
                            TOKEN_TEXT(name), instruction->mnemonic, type_infos[operand->type].spelling);
    if (symbol->kind == SYMBOL_FUNCTION) {
        operand->kind = OPERAND_FUNCTION;
        operand->function = symbol->function;
        return true;
    }
    operand->kind = OPERAND_VARIABLE;
    operand->variable = symbol->variable;
    if (slot.flags & SLOT_SYMBOL && !check_space(parser, instruction, &name, symbol->variable))
        return false;
    return accept(parser, '[') ? parse_index(parser, instruction, operand)
                               : ptx_parse_offset(parser, &operand->offset);
}

/* ---- Values ---- */

static bool parse_named(struct parser *parser, const struct instruction *instruction, struct slot slot,
                        struct operand *operand)
{
    struct token name;
    if (!ptx_expect_name(parser, slot.flags & SLOT_WRITTEN ? "a register" : "an operand", &name))
        return false;
    if (name.length == 1 && name.start[0] == '_') {
        operand->kind = OPERAND_SINK;
        return (slot.flags & SLOT_WRITTEN && slot.flags & SLOT_DISCARDS) ||
               ptx_error_at(parser, &name, "'%s' does not allow '_' here", instruction->mnemonic);
    }
    struct symbol *symbol = ptx_scope_find(parser, &name);
    if (!symbol)
        return parse_special(parser, instruction, slot, operand);
    if (symbol->kind == SYMBOL_REGISTER)
        return parse_register(parser, instruction, slot, symbol, operand);
    return parse_symbol_address(parser, instruction, slot, symbol, operand);
}

static bool accept_negation(struct parser *parser, const struct instruction *instruction, struct slot slot)
{
    int sign = parser->token.kind;
    bool may_negate = sign == '!' ? slot.type == TYPE_PRED || instruction->opcode == OP_CP_ASYNC
                                  : sign == '-' && instruction->opcode == OP_VMAD;
    if (!may_negate || slot.flags & SLOT_WRITTEN)
        return false;
    struct token next = ptx_peek(parser);
    return !ptx_starts_constant(&next) && accept(parser, sign);
}

/* scalar: constant | '_' | ('!' | '-')? NAME (component | selector | offset)? */
bool ptx_parse_scalar(struct parser *parser, const struct instruction *instruction, struct slot slot)
{
    struct operand operand = {.type = slot.type ? slot.type : pointer_type(parser->module->address_bits)};
    operand.negated = accept_negation(parser, instruction, slot);
    if (slot.flags & SLOT_CONSTANT || (!(slot.flags & SLOT_WRITTEN) && ptx_starts_constant(&parser->token))) {
        operand.kind = OPERAND_IMMEDIATE;
        if (!ptx_parse_constant_as(parser, operand.type, &operand.bits))
            return false;
    } else if (!parse_named(parser, instruction, slot, &operand)) {
        return false;
    }
    LIST_PUSH(&parser->operands, operand);
    return true;
}

/* How many elements the current token has, if it names a whole vector; else 0. */
static unsigned whole_vector_size(struct parser *parser, struct symbol **symbol)
{
    if (parser->token.kind != TOKEN_NAME)
        return 0;
    *symbol = ptx_scope_find(parser, &parser->token);
    unsigned size = !*symbol ? 4 * (find_special(&parser->token) <= SPECIAL_NCTAID_Z)
                    : (*symbol)->kind == SYMBOL_REGISTER ? (*symbol)->element_count
                                                         : 0;
    return size > 1 && ptx_peek(parser).kind != TOKEN_DOT_WORD ? size : 0;
}

static bool parse_whole_vector(struct parser *parser, const struct instruction *instruction, struct slot slot,
                               struct symbol *symbol, unsigned size)
{
    advance(parser);
    if (!symbol && slot.flags & SLOT_WRITTEN)
        return ptx_error_at(parser, &parser->previous, "a special register cannot be written");
    for (unsigned element = 0; element < size; element++) {
        struct operand operand = {.type = slot.type};
        if (!symbol)
            use_special(find_special(&parser->previous), element, &operand);
        else if (!use_register(parser, instruction, slot, symbol, element, &operand))
            return false;
        LIST_PUSH(&parser->operands, operand);
    }
    return true;
}

/* vector: '{' scalar (',' scalar)* '}' | NAME | scalar */
bool ptx_parse_vector(struct parser *parser, const struct instruction *instruction, struct slot slot,
                      unsigned limit, unsigned *count)
{
    struct token first = parser->token;
    uint32_t start = parser->operands.count;
    struct symbol *symbol = NULL;
    unsigned size = limit > 1 ? whole_vector_size(parser, &symbol) : 0;
    if (size) {
        if (!parse_whole_vector(parser, instruction, slot, symbol, size))
            return false;
    } else if (accept(parser, '{')) {
        slot.flags |= limit > 1 ? SLOT_DISCARDS : 0;
        do {
            if (!ptx_parse_scalar(parser, instruction, slot))
                return false;
        } while (accept(parser, ','));
        if (!ptx_expect(parser, '}'))
            return false;
    } else {
        *count = 1;
        return ptx_parse_scalar(parser, instruction, slot);
    }
    parser->operands.items[start].punctuation |= OPENS_BRACE;
    LIST_LAST(&parser->operands).punctuation |= CLOSES_BRACE;
    *count = parser->operands.count - start;
    return *count <= limit ||
           ptx_error_at(parser, &first, "'%s' takes no more than %u here, found a vector of %u",
                        instruction->mnemonic, limit, *count);
}

/* The operand of a mov that packs or unpacks: its elements share the instruction's bits. */
static bool parse_packed(struct parser *parser, const struct instruction *instruction, struct slot slot)
{
    struct symbol *symbol = NULL;
    unsigned count = whole_vector_size(parser, &symbol);
    if (parser->token.kind == '{') {
        struct parser ahead = *parser;
        advance(&ahead);
        count = ptx_count_items_ahead(&ahead);
    } else if (!count || !symbol) {
        return ptx_parse_scalar(parser, instruction, slot);
    }
    unsigned bytes = type_bytes(slot.type);
    if (!is_power_of_two(count) || count > MIN(bytes, 4))
        return ptx_error_at(parser, &parser->token, "'%s' cannot be divided into %u parts",
                            instruction->mnemonic, count);
    if (count > 1 && parser->operands.count > 1)
        return ptx_error_at(parser, &parser->token, "only one operand of '%s' can be a vector",
                            instruction->mnemonic);
    slot.type = TYPE_B8 + lowest_bit(bytes / count);
    slot.flags &= ~(unsigned)SLOT_SYMBOL;
    return ptx_parse_vector(parser, instruction, slot, count, &count);
}

bool ptx_parse_value(struct parser *parser, const struct instruction *instruction, struct slot slot)
{
    if (slot.flags & SLOT_PACKED)
        return parse_packed(parser, instruction, slot);
    if (!(slot.flags & SLOT_VECTOR))
        return ptx_parse_scalar(parser, instruction, slot);
    struct token first = parser->token;
    unsigned count = 0;
    if (!ptx_parse_vector(parser, instruction, slot, instruction->vector_count, &count))
        return false;
    return count == instruction->vector_count ||
           ptx_error_at(parser, &first, "'%s' needs a vector of %u in braces, found %u",
                        instruction->mnemonic, instruction->vector_count, count);
}

/* ---- Addresses ---- */

static bool check_base(struct parser *parser, const struct instruction *instruction, const struct token *name,
                       const struct operand *base)
{
    if (base->kind == OPERAND_FUNCTION || base->kind == OPERAND_SPECIAL)
        return ptx_error_at(parser, name, "'%.*s' is not an address in memory", TOKEN_TEXT(*name));
    bool is_global = instruction->space == SPACE_GLOBAL &&
                     !(instruction->opcode == OP_CP_ASYNC && parser->operands.count == 1);
    if (is_global && base->type == TYPE_U32 && parser->has_address_size && parser->module->address_bits == 64)
        return ptx_error_at(parser, name,
                            "'%.*s' is too narrow for a global address under '.address_size 64'",
                            TOKEN_TEXT(*name));
    return true;
}

/* address: '[' (register | variable | constant) offset? ']' | variable index */
bool ptx_parse_address(struct parser *parser, const struct instruction *instruction)
{
    bool is_indexed = parser->token.kind == TOKEN_NAME && ptx_peek(parser).kind == '[';
    if (!is_indexed && !accept(parser, '['))
        return ptx_error_expected(parser, "an address in square brackets");
    struct token name = parser->token;
    if (!ptx_parse_scalar(parser, instruction, (struct slot){.flags = SLOT_SYMBOL}))
        return false;
    struct operand *base = &LIST_LAST(&parser->operands);
    base->is_address = true;
    base->punctuation = OPENS_BRACKET | CLOSES_BRACKET;
    if (is_indexed && parser->previous.kind != ']')
        return ptx_error_at(parser, &name, "only an array can be indexed; write '[%.*s + BYTES]'",
                            TOKEN_TEXT(name));
    if (!check_base(parser, instruction, &name, base) ||
        (!is_indexed && !(ptx_parse_offset(parser, &base->offset) && ptx_expect(parser, ']'))))
        return false;
    if (parser->token.kind == TOKEN_DOT_WORD)
        ptx_accept_word(parser, ".unified");
    return true;
}
