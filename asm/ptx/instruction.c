/* One instruction: its guard, its mnemonic, and the operands that its form asks for. */
#include "asm/ptx/operand.h"

/* ---- Operands ---- */

static bool is_counted(struct slot slot)
{
    return !(slot.flags & SLOT_AFTER_BAR) && slot.shape != SLOT_SAMPLING;
}

/* The comma-separated operands from slot `first` on. */
static unsigned count_slots(const struct mnemonic *mnemonic, unsigned first, bool with_optional)
{
    unsigned count = 0;
    for (unsigned i = first; i < mnemonic->slot_count; i++)
        count +=
            is_counted(mnemonic->slots[i]) && (with_optional || !(mnemonic->slots[i].flags & SLOT_OPTIONAL));
    return count;
}

static bool error_operand_count(struct parser *parser, const struct mnemonic *mnemonic, unsigned found)
{
    unsigned least = count_slots(mnemonic, 0, false), most = count_slots(mnemonic, 0, true);
    const char *range = least == most ? "" : arena_format(&parser->scratch, "%u or ", least);
    return ptx_error_at(parser, &parser->token, "'%s' takes %s%u operand%s, found %u",
                        mnemonic->instruction.mnemonic, range, most, most == 1 ? "" : "s", found);
}

static bool parse_slot(struct parser *parser, struct instruction *instruction, struct slot slot)
{

    switch (slot.shape) {
    case SLOT_VALUE:
        return ptx_parse_value(parser, instruction, slot);
    case SLOT_ADDRESS:
        return ptx_parse_address(parser, instruction);
    case SLOT_LABEL:
        return ptx_parse_label_operand(parser);
    case SLOT_LABELS:
        return ptx_parse_label_list_operand(parser, instruction);
    case SLOT_CALL:
        return ptx_parse_call_operands(parser, instruction);
    case SLOT_IMAGE:
    case SLOT_HANDLE:
        return ptx_parse_image(parser, instruction, slot.shape == SLOT_IMAGE);
    case SLOT_SAMPLING:
        return ptx_parse_sampling(parser, instruction);
    }
    return false;
}

static bool is_slot_present(struct parser *parser, const struct mnemonic *mnemonic, unsigned index)
{
    struct slot slot = mnemonic->slots[index];
    if (!(slot.flags & SLOT_OPTIONAL))
        return true;
    if (slot.flags & SLOT_AFTER_BAR)
        return parser->token.kind == '|';
    return parser->token.kind == ',' &&
           ptx_count_items_ahead(parser) > 1 + count_slots(mnemonic, index, false);
}

static bool parse_separator(struct parser *parser, const struct mnemonic *mnemonic, struct slot slot,
                            unsigned found)
{
    if (slot.flags & SLOT_AFTER_BAR)
        return ptx_expect(parser, '|');
    if (slot.shape == SLOT_SAMPLING)
        return true;
    if (parser->token.kind == ';')
        return error_operand_count(parser, mnemonic, found);
    return found == 0 || ptx_expect(parser, ',');
}

static bool parse_operands(struct parser *parser, const struct mnemonic *mnemonic,
                           struct instruction *instruction)
{
    unsigned found = 0;
    for (unsigned index = 0; index < mnemonic->slot_count; index++) {
        struct slot slot = mnemonic->slots[index];
        uint32_t first = parser->operands.count;
        if (!is_slot_present(parser, mnemonic, index))
            continue;
        if (!parse_separator(parser, mnemonic, slot, found) || !parse_slot(parser, instruction, slot))
            return false;
        found += !(slot.flags & SLOT_AFTER_BAR);
        for (uint32_t i = first; i < parser->operands.count && slot.shape != SLOT_CALL; i++)
            parser->operands.items[i].position = (uint8_t)(found - 1);
        if (slot.flags & SLOT_AFTER_BAR)
            parser->operands.items[first].punctuation |= AFTER_BAR;
        if (slot.flags & SLOT_WRITTEN)
            instruction->dest_count = parser->operands.count;
    }
    if (parser->token.kind == ',' && instruction->opcode != OP_CALL)
        return error_operand_count(parser, mnemonic, found + ptx_count_items_ahead(parser) - 1);
    return true;
}

/* ---- Limits that the table does not express ---- */

static bool check_constants(struct parser *parser, const struct instruction *instruction,
                            const struct token *place)
{
    const struct operand *operands = parser->operands.items;
    if (instruction->opcode == OP_BAR) {
        const struct operand *barrier = &operands[instruction->dest_count], *threads = barrier + 1;
        if (barrier->kind == OPERAND_IMMEDIATE && barrier->bits > 15)
            return ptx_error_at(parser, place, "barriers are numbered from 0 to 15");
        if (threads < operands + parser->operands.count && threads->kind == OPERAND_IMMEDIATE &&
            threads->type != TYPE_PRED && threads->bits % 32)
            return ptx_error_at(parser, place, "a barrier's thread count must be a multiple of 32");
    }
    if (instruction->opcode == OP_CP_ASYNC) {
        uint64_t bytes = operands[2].bits;
        if (bytes != 16 && (instruction->cache == CACHE_CG || (bytes != 4 && bytes != 8)))
            return ptx_error_at(parser, place, "cp.async.ca copies 4, 8 or 16 bytes, and cp.async.cg 16");
    }
    return true;
}

static bool holds_every_value_of(enum ptx_type to, enum ptx_type from)
{
    if (type_is_float(to) || type_is_float(from))
        return false;
    if (type_is_signed(to) == type_is_signed(from))
        return type_bytes(to) >= type_bytes(from);
    return type_is_signed(to) && type_bytes(to) > type_bytes(from);
}

/* `bar` and `membar` are older than their synonyms, and have fewer modifiers. */
static bool check_spelling(struct parser *parser, const struct instruction *instruction,
                           const struct token *place)
{
    if (token_is(place, "bar") && strstr(instruction->mnemonic, ".aligned"))
        return ptx_error_at(parser, place, "'bar' is always aligned; only 'barrier' takes .aligned");
    if (token_is(place, "membar") && instruction->form != opcode_infos[OP_MEMBAR].forms)
        return ptx_error_at(parser, place, "'membar' takes only .cta, .gl or .sys; use 'fence'");
    return true;
}

static bool check_modifiers(struct parser *parser, const struct instruction *instruction,
                            const struct token *place)
{
    bool is_atomic = instruction->opcode == OP_ATOM || instruction->opcode == OP_RED;
    if (is_atomic && instruction->space == SPACE_SHARED &&
        (instruction->vector_count > 1 || instruction->flags & FLAG_CACHE_HINT))
        return ptx_error_at(parser, place,
                            "an atomic on .shared memory takes neither a vector nor a cache hint");
    bool is_cube = instruction->geometry == GEOMETRY_CUBE || instruction->geometry == GEOMETRY_ACUBE;
    if (is_cube && instruction->types[1] != TYPE_F32)
        return ptx_error_at(parser, place, "a cube map needs .f32 coordinates");
    if (instruction->opcode == OP_CVT && instruction->flags & FLAG_SAT &&
        holds_every_value_of(instruction->types[0], instruction->types[1]))
        return ptx_error_at(parser, place, "'%s' can never saturate; leave out .sat", instruction->mnemonic);
    return (instruction->opcode != OP_BAR && instruction->opcode != OP_MEMBAR) ||
           check_spelling(parser, instruction, place);
}

static bool check_limits(struct parser *parser, const struct instruction *instruction,
                         const struct token *place)
{
    unsigned bytes = instruction->vector_count * type_bytes(instruction->types[0]);
    bool is_access = instruction->opcode == OP_LD || instruction->opcode == OP_ST;
    if (bytes == 32 && is_access && instruction->space <= SPACE_GLOBAL)
        parser->unmodelled_use = instruction->mnemonic; /* compute capability 10 has these */
    else if (bytes > 16)
        return ptx_error_at(parser, place, "'%s' moves %u bytes, but a vector holds at most 16",
                            instruction->mnemonic, bytes);
    return check_modifiers(parser, instruction, place) && check_constants(parser, instruction, place);
}

/* ---- Adding to the function ---- */

static void add_instruction(struct parser *parser, struct instruction instruction)
{
    const struct operand *operands = parser->operands.items;
    uint32_t count = parser->operands.count;
    instruction.operands = arena_copy(parser->arena, operands, count * sizeof *operands);
    instruction.operand_count = count - !!(instruction.flags & FLAG_CACHE_HINT);
    for (uint32_t i = 0, label = 0; label < parser->labels.count; i++)
        if (operands[i].kind == OPERAND_LABEL)
            LIST_PUSH(&parser->label_uses,
                      (struct label_use){&instruction.operands[i], parser->labels.items[label++]});
    LIST_PUSH(&parser->instructions, instruction);
}

/* ---- Instructions that are not modelled ---- */

static void add_flat_token(struct parser *parser, struct text *text)
{
    struct symbol *symbol = parser->token.kind == TOKEN_NAME ? ptx_scope_find(parser, &parser->token) : NULL;
    if (symbol && symbol->kind == SYMBOL_REGISTER && symbol->element_count == 1) {
        uint32_t index = ptx_register_index(parser, symbol, 0);
        text_add(text, parser->function->registers.items[index].name);
    } else if (symbol && symbol->kind == SYMBOL_VARIABLE) {
        text_add(text, symbol->variable->name);
    } else {
        text_add_bytes(text, parser->token.start, parser->token.length);
    }
}

/* Its operands are kept as text, unchecked, so that it can be printed. */
static bool parse_unmodelled(struct parser *parser, const struct instruction *written, const char *name)
{
    struct text text = {0};
    text_add(&text, written->mnemonic);
    for (;
         parser->token.kind != ';' && parser->token.kind != TOKEN_END && parser->token.kind != TOKEN_INVALID;
         advance(parser)) {
        if (parser->token.start > parser->previous.start + parser->previous.length)
            text_add(&text, " ");
        add_flat_token(parser, &text);
    }
    LIST_PUSH(&parser->instructions, (struct instruction){
                                         .opcode = OP_UNSUPPORTED,
                                         .vector_count = 1,
                                         .guard = written->guard,
                                         .mnemonic = arena_string(parser->arena, text.data, text.length),
                                         .unsupported = name,
                                         .loc = written->loc,
                                         .origin = written->origin,
                                     });
    text_free(&text);
    return ptx_expect(parser, ';');
}

/* ---- The whole ---- */

/* guard: '@' '!'? register */
static bool parse_guard(struct parser *parser, struct operand *guard)
{
    static const struct instruction context = {.opcode = OP_UNSUPPORTED, .mnemonic = "@"};
    struct token first = parser->token;
    if (!ptx_parse_scalar(parser, &context, (struct slot){.type = TYPE_PRED}))
        return false;
    *guard = LIST_POP(&parser->operands);
    return guard->kind == OPERAND_REGISTER ||
           ptx_error_at(parser, &first, "a guard must be a .pred register");
}

/* instruction: guard? mnemonic operands ';' */
bool ptx_parse_instruction(struct parser *parser)
{
    parser->operands.count = parser->labels.count = 0;
    parser->unmodelled_use = NULL;
    struct operand guard = {0};
    if (accept(parser, '@') && !parse_guard(parser, &guard))
        return false;
    struct token place = parser->token;
    if (place.kind != TOKEN_NAME)
        return ptx_error_expected(parser, "an instruction");
    const struct mnemonic *mnemonic = ptx_parse_mnemonic(parser);
    if (!mnemonic)
        return false;
    struct instruction instruction = mnemonic->instruction;
    instruction.guard = guard;
    instruction.loc = ptx_loc_of(parser, &place);
    instruction.origin = parser->origin;
    if (instruction.opcode == OP_UNSUPPORTED)
        return parse_unmodelled(parser, &instruction, instruction.unsupported);

    struct lexer lexer_at_operands = parser->lexer;
    struct token first_operand = parser->token;
    if (!parse_operands(parser, mnemonic, &instruction) || !check_limits(parser, &instruction, &place))
        return false;
    if (parser->unmodelled_use) {
        parser->lexer = lexer_at_operands;
        parser->token = first_operand;
        parser->previous = place;
        return parse_unmodelled(parser, &instruction, parser->unmodelled_use);
    }
    if (instruction.opcode == OP_MOV && instruction.vector_count > 1)
        ptx_lower_vector_move(parser, &instruction);
    else
        add_instruction(parser, instruction);
    return ptx_expect(parser, ';');
}
