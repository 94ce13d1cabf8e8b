/* Decoding mnemonics with the opcode table. */
#include "asm/ptx/mnemonic.h"

// clang-format off
enum field {
    FIELD_SPACE, FIELD_VECTOR, FIELD_ROUNDING, FIELD_INTEGER_ROUNDING, FIELD_COMPARISON, FIELD_COMBINER, FIELD_MODE,
    FIELD_ORDER, FIELD_SCOPE, FIELD_CACHE, FIELD_GEOMETRY, FIELD_QUERY, FIELD_FLAG,
};
// clang-format on

static const struct modifier {
    const char *spelling;
    enum opcode only_in; /* or OPCODE_COUNT */
    enum field field;
    unsigned value;
} modifiers[] = {
#define WORD_IN(opcode, spelling, field, value) {spelling, OP_##opcode, FIELD_##field, value},
#define WORD(spelling, field, value) {spelling, OPCODE_COUNT, FIELD_##field, value},
#include "asm/ptx/modifiers.def"
};

enum unmodelled_kind { UNMODELLED_INSTRUCTION, UNMODELLED_WORD, UNMODELLED_REGISTER };

static const struct {
    enum unmodelled_kind kind;
    const char *names;
} unmodelled[] = {
#define INSTRUCTIONS(topic, names) {UNMODELLED_INSTRUCTION, names},
#define WORDS(topic, names) {UNMODELLED_WORD, names},
#define REGISTERS(topic, names) {UNMODELLED_REGISTER, names},
#include "isa/unmodelled.def"
};

static bool is_unmodelled(enum unmodelled_kind kind, struct word word)
{
    for (size_t i = 0; i < COUNT_OF(unmodelled); i++)
        if (unmodelled[i].kind == kind && group_has(word_of(unmodelled[i].names), word))
            return true;
    return false;
}

bool ptx_is_unmodelled_register(const struct token *name)
{
    return is_unmodelled(UNMODELLED_REGISTER, (struct word){name->start, name->length});
}

static bool is_unmodelled_mnemonic(const char *text)
{
    for (struct word rest = word_of(text), word; take_part(&rest, '.', &word);) {
        struct word beginning = {text, (size_t)(word.start - text) + word.length};
        if (is_unmodelled(UNMODELLED_INSTRUCTION, beginning) ||
            (word.start != text && is_unmodelled(UNMODELLED_WORD, word)))
            return true;
    }
    return false;
}

/* ---- Words ---- */

static void consider_stem(struct mnemonic_words *words, enum opcode opcode, const char *stem)
{
    if (!stem || stem[0] != words->text[0])
        return;
    size_t length = strlen(stem);
    if (strncmp(words->text, stem, length) == 0 && (words->text[length] == '.' || !words->text[length]) &&
        (!words->stem || length > strlen(words->stem))) {
        words->stem = stem;
        words->opcode = opcode;
    }
}

/* Without clusters, each of these is its plain space. */
static struct word without_subspace(struct word word)
{
    if (group_has(word_of("shared::cta|shared::cluster|param::entry|param::func"), word))
        word.length = strcspn(word.start, ":");
    return word;
}

static bool split_into_words(struct mnemonic_words *words)
{
    for (enum opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        consider_stem(words, opcode, opcode_infos[opcode].spelling);
        consider_stem(words, opcode, opcode_infos[opcode].synonym);
    }
    if (!words->stem)
        return false;
    const char *after_stem = words->text + strlen(words->stem);
    for (struct word rest = word_of(after_stem + (*after_stem == '.')), word; take_part(&rest, '.', &word);) {
        if (ptx_type_named(word.start, word.length) != TYPE_NONE)
            words->types[words->type_count++] = word;
        else
            words->modifiers[words->modifier_count++] = without_subspace(word);
    }
    return true;
}

struct mismatch ptx_compare_with_form(const struct mnemonic_words *words, const struct opcode_form *form)
{
    struct mismatch mismatch = {0};
    unsigned type = 0;
    for (struct word rest = word_of(form->types), group; take_part(&rest, ' ', &group); type++)
        mismatch.wrong_types += type >= words->type_count || !group_has(group, words->types[type]);
    mismatch.wrong_types += words->type_count - MIN(type, words->type_count);

    bool is_used[MAX_WORDS] = {0};
    struct word rivals[MAX_WORDS] = {0};
    for (struct word rest = word_of(form->modifiers), group; take_part(&rest, ' ', &group);) {
        bool is_optional = take_optional_mark(&group);
        struct word chosen = {0};
        for (unsigned i = 0; i < words->modifier_count; i++) {
            if (is_used[i] || !group_has(group, words->modifiers[i]))
                continue;
            rivals[i] = chosen;
            is_used[i] = !chosen.start;
            chosen = is_used[i] ? words->modifiers[i] : chosen;
        }
        if (!chosen.start && !is_optional && mismatch.missing_count++ == 0)
            mismatch.missing = group;
    }
    for (unsigned i = 0; i < words->modifier_count; i++) {
        if (!is_used[i] && mismatch.extra_count++ == 0) {
            mismatch.extra = words->modifiers[i];
            mismatch.rival = rivals[i];
        }
    }
    return mismatch;
}

static const struct opcode_form *find_form(const struct mnemonic_words *words)
{
    for (const struct opcode_form *form = opcode_infos[words->opcode].forms; form->modifiers; form++) {
        struct mismatch mismatch = ptx_compare_with_form(words, form);
        if (!mismatch.wrong_types && !mismatch.extra_count && !mismatch.missing_count)
            return form;
    }
    return NULL;
}

/* Before PTX 1.4, floating-point instructions could leave out how they round; mad.f32 could before sm_20. */
static const struct opcode_form *find_old_form(const struct module *module, struct mnemonic_words *words)
{
    bool is_old_target =
        strncmp(module->target, "sm_1", 4) == 0 && strspn(module->target + 3, "0123456789") == 2;
    bool is_mad_f32 = words->opcode == OP_MAD && words->type_count == 1 && word_is(words->types[0], "f32");
    if (!module_is_older_than(module, 1, 4) && !(is_old_target && is_mad_f32))
        return NULL;
    struct mnemonic_words completed = *words;
    struct word *added = &completed.modifiers[completed.modifier_count++];
    *added = word_of("approx");
    if (!find_form(&completed))
        *added = word_of("rn");
    const struct opcode_form *form = find_form(&completed);
    if (form)
        *words = completed;
    return form;
}

/* ---- Fields ---- */

static void set_field(struct instruction *instruction, enum field field, unsigned value)
{
    // clang-format off
    switch (field) {
    case FIELD_SPACE: instruction->space = value; break;
    case FIELD_VECTOR: instruction->vector_count = value; break;
    case FIELD_ROUNDING: instruction->rounding = value; break;
    case FIELD_INTEGER_ROUNDING:
        instruction->rounding = value;
        instruction->flags |= FLAG_INTEGER_ROUNDING;
        break;
    case FIELD_COMPARISON: instruction->comparison = value; break;
    case FIELD_COMBINER: instruction->combiner = value; break;
    case FIELD_MODE: instruction->mode = value; break;
    case FIELD_ORDER: instruction->order = value; break;
    case FIELD_SCOPE: instruction->scope = value; break;
    case FIELD_CACHE: instruction->cache = value; break;
    case FIELD_GEOMETRY: instruction->geometry = value; break;
    case FIELD_QUERY: instruction->query = value; break;
    case FIELD_FLAG: instruction->flags |= value; break;
    }
    // clang-format on
}

static void apply_modifier(struct instruction *instruction, struct word word)
{
    for (const struct modifier *modifier = modifiers; modifier < modifiers + COUNT_OF(modifiers);
         modifier++) {
        if (word_is(word, modifier->spelling) &&
            (modifier->only_in == OPCODE_COUNT || modifier->only_in == instruction->opcode)) {
            set_field(instruction, modifier->field, modifier->value);
            return;
        }
    }
}

static void apply_words(struct instruction *instruction, const struct mnemonic_words *words)
{
    instruction->opcode = words->opcode;
    for (unsigned i = 0; i < words->type_count; i++)
        instruction->types[i] = ptx_type_named(words->types[i].start, words->types[i].length);
    for (unsigned i = 0; i < words->modifier_count; i++)
        apply_modifier(instruction, words->modifiers[i]);
    if (strcmp(words->stem, "bar") == 0)
        instruction->flags |= FLAG_ALIGNED;
    if (words->opcode == OP_CP_ASYNC)
        instruction->space = SPACE_GLOBAL;
}

/* ---- Slots ---- */

static enum ptx_type twice_as_wide(enum ptx_type type)
{
    if (type_is_signed(type))
        return type == TYPE_S16 ? TYPE_S32 : TYPE_S64;
    return type == TYPE_U16 ? TYPE_U32 : TYPE_U64;
}

static struct slot decode_slot(struct word word, const struct instruction *instruction)
{
    static const char signs[] = "=|#&~*+._";
    static const char *const shapes[] = {"",     "address", "label",  "labels",
                                         "call", "image",   "handle", "sampling"};
    struct slot slot = {.flags = take_optional_mark(&word) ? SLOT_OPTIONAL : 0};
    for (const char *sign; (sign = strchr(signs, word.start[0])); word.start++, word.length--)
        slot.flags |= 1U << (sign - signs);
    if (word.length == 1) {
        slot.type = word.start[0] == 'W' ? twice_as_wide(instruction->types[0])
                                         : instruction->types[word.start[0] - 'T'];
        return slot;
    }
    for (enum slot_shape shape = SLOT_ADDRESS; shape < COUNT_OF(shapes); shape++)
        if (word_is(word, shapes[shape]))
            slot.shape = shape;
    slot.type = ptx_type_named(word.start, word.length);
    return slot;
}

static void decode_slots(struct mnemonic *mnemonic)
{
    const struct instruction *instruction = &mnemonic->instruction;
    for (struct word rest = word_of(instruction->form->operands), word; take_part(&rest, ' ', &word);)
        mnemonic->slots[mnemonic->slot_count++] = decode_slot(word, instruction);
    if ((instruction->opcode == OP_SET || instruction->opcode == OP_SETP) && instruction->combiner)
        mnemonic->slots[mnemonic->slot_count++] = (struct slot){.type = TYPE_PRED};
    if (instruction->flags & FLAG_CACHE_HINT)
        mnemonic->slots[mnemonic->slot_count++] = (struct slot){.type = TYPE_B64};
}

/* ---- The whole ---- */

static const struct mnemonic *decode(struct parser *parser, const struct token *place, const char *text)
{
    struct mnemonic *mnemonic = ARENA_NEW(&parser->scratch, struct mnemonic);
    struct instruction *instruction = &mnemonic->instruction;
    *instruction = (struct instruction){.opcode = OP_UNSUPPORTED, .vector_count = 1, .mnemonic = text};
    struct mnemonic_words words = {.place = *place, .text = text};
    if (split_into_words(&words) && !(instruction->form = find_form(&words)))
        instruction->form = find_old_form(parser->module, &words);
    if (instruction->form) {
        apply_words(instruction, &words);
        decode_slots(mnemonic);
        return mnemonic;
    }
    if (is_unmodelled_mnemonic(text)) {
        instruction->unsupported = text;
        return mnemonic;
    }
    if (words.stem)
        ptx_report_illegal_form(parser, &words);
    else
        ptx_report_unknown_opcode(parser, &words);
    return NULL;
}

const struct mnemonic *ptx_find_mnemonic(struct parser *parser, const struct token *place, struct word text)
{
    const struct mnemonic *mnemonic = name_table_get(&parser->mnemonics, text.start, text.length);
    if (!mnemonic && (mnemonic = decode(parser, place, arena_string(parser->arena, text.start, text.length))))
        name_table_put(&parser->mnemonics, &parser->scratch, mnemonic->instruction.mnemonic, text.length,
                       (void *)mnemonic);
    return mnemonic;
}

/* On the next line, anything but a type is more likely a directive after a forgotten semicolon. */
static bool continues_mnemonic(const struct token *token, const struct token *first)
{
    return token->kind == TOKEN_DOT_WORD &&
           (token->line == first->line || ptx_type_named(token->start + 1, token->length - 1) != TYPE_NONE);
}

/* mnemonic: NAME DOT_WORD* */
const struct mnemonic *ptx_parse_mnemonic(struct parser *parser)
{
    struct token place = parser->token;
    char text[256];
    size_t length = 0;
    unsigned word_count = 0;
    do {
        if (length + parser->token.length >= sizeof text || ++word_count > MAX_WORDS) {
            ptx_error_at(parser, &place, "this is too long for an instruction's name");
            return NULL;
        }
        memcpy(text + length, parser->token.start, parser->token.length);
        length += parser->token.length;
        advance(parser);
    } while (continues_mnemonic(&parser->token, &place));
    return ptx_find_mnemonic(parser, &place, (struct word){text, length});
}
