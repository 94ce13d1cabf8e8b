/* Says what is wrong with a mnemonic, and what would be right. */
#include "asm/ptx/mnemonic.h"

/* Names from other assembly languages, which are no misspellings. */
static const struct {
    const char *written, *meant;
} foreign_names[] = {
    {"mv", "mov"},   {"move", "mov"}, {"load", "ld"},       {"store", "st"},
    {"jmp", "bra"},  {"jump", "bra"}, {"br", "bra"},        {"branch", "bra"},
    {"cmp", "setp"}, {"mod", "rem"},  {"sync", "bar.sync"}, {"return", "ret"},
};

void ptx_report_unknown_opcode(struct parser *parser, const struct mnemonic_words *words)
{
    struct spelling spelling = {.word =
                                    arena_string(&parser->scratch, words->text, strcspn(words->text, "."))};
    /* The first of equally near names wins, and swapped letters are likelier than a lost one. */
    for (enum opcode opcode = 0; opcode < OP_UNSUPPORTED; opcode++)
        if (strlen(opcode_infos[opcode].spelling) == strlen(spelling.word))
            spelling_consider(&spelling, opcode_infos[opcode].spelling);
    for (enum opcode opcode = 0; opcode < OP_UNSUPPORTED; opcode++) {
        spelling_consider(&spelling, opcode_infos[opcode].spelling);
        if (opcode_infos[opcode].synonym)
            spelling_consider(&spelling, opcode_infos[opcode].synonym);
    }
    for (size_t i = 0; i < COUNT_OF(foreign_names); i++)
        if (strcmp(spelling.word, foreign_names[i].written) == 0)
            spelling.best = foreign_names[i].meant;
    ptx_error_at(parser, &words->place, "unknown instruction '%s'%s", spelling.word,
                 ptx_suggestion(parser, &spelling));
}

/* The place of a word inside the mnemonic, if that was written without spaces. */
static struct token place_of(const struct mnemonic_words *words, struct word word)
{
    struct token place = words->place;
    size_t dot = (size_t)(word.start - words->text) - 1;
    if (strncmp(place.start, words->text, dot + 1) == 0)
        place.column += (uint32_t)dot;
    return place;
}

/* `lo|hi` as ".lo or .hi" */
static const char *list_choices(struct parser *parser, struct word group)
{
    const char *list = "";
    for (struct word choice; take_part(&group, '|', &choice);)
        list = arena_format(&parser->scratch, "%s%s.%.*s", list,
                            !*list         ? ""
                            : group.length ? ", "
                                           : " or ",
                            WORD_TEXT(choice));
    return list;
}

static struct word group_at(const char *pattern, unsigned index)
{
    struct word rest = word_of(pattern), group = {0};
    for (unsigned i = 0; i <= index; i++)
        if (!take_part(&rest, ' ', &group))
            return (struct word){"", 0};
    return group;
}

/* The types that some form has at `index`, after the mnemonic's earlier types. */
static struct word types_at(struct parser *parser, const struct mnemonic_words *words, unsigned index)
{
    const char *all = "";
    for (enum ptx_type type = TYPE_PRED; type < TYPE_COUNT; type++) {
        bool is_possible = false;
        for (const struct opcode_form *form = opcode_infos[words->opcode].forms; form->modifiers; form++) {
            bool fits = group_has(group_at(form->types, index), word_of(type_infos[type].spelling));
            for (unsigned i = 0; i < index; i++)
                fits &= group_has(group_at(form->types, i), words->types[i]);
            is_possible |= fits;
        }
        if (is_possible)
            all = arena_format(&parser->scratch, "%s%s%s", all, *all ? "|" : "", type_infos[type].spelling);
    }
    return word_of(all);
}

static void report_wrong_type(struct parser *parser, const struct mnemonic_words *words)
{
    unsigned index = 0;
    while (index < words->type_count && group_has(types_at(parser, words, index), words->types[index]))
        index++;
    const char *choices = list_choices(parser, types_at(parser, words, index));
    if (index == words->type_count) {
        ptx_error_at(parser, &words->place, "'%s' needs %s type: %s", words->text, index ? "another" : "a",
                     choices);
        return;
    }
    struct token place = place_of(words, words->types[index]);
    if (*choices)
        ptx_error_at(parser, &place, "'%s' cannot have the type .%.*s here; it takes %s", words->stem,
                     WORD_TEXT(words->types[index]), choices);
    else
        ptx_error_at(parser, &place, "'%s' has a type too many", words->text);
}

/* Returns whether the pattern has the word itself. */
static bool consider_pattern(struct parser *parser, struct spelling *spelling, const char *pattern)
{
    bool is_known = false;
    for (struct word rest = word_of(pattern), group; take_part(&rest, ' ', &group);) {
        take_optional_mark(&group);
        for (struct word choice; take_part(&group, '|', &choice);) {
            is_known |= word_is(choice, spelling->word + 1);
            spelling_consider(spelling, arena_format(&parser->scratch, ".%.*s", WORD_TEXT(choice)));
        }
    }
    return is_known;
}

/* Returns false if some form of the opcode has the modifier. */
static bool report_if_unknown(struct parser *parser, const struct mnemonic_words *words, struct word modifier)
{
    struct spelling spelling = {.word = arena_format(&parser->scratch, ".%.*s", WORD_TEXT(modifier))};
    for (const struct opcode_form *form = opcode_infos[words->opcode].forms; form->modifiers; form++)
        if (consider_pattern(parser, &spelling, form->modifiers) ||
            consider_pattern(parser, &spelling, form->types))
            return false;
    struct token place = place_of(words, modifier);
    ptx_error_at(parser, &place, "'%s' has no modifier or type '%s'%s", words->stem, spelling.word,
                 ptx_suggestion(parser, &spelling));
    return true;
}

/* `group`, and any other word that would complete the mnemonic on its own. */
static struct word with_other_completions(struct parser *parser, const struct mnemonic_words *words,
                                          struct word group)
{
    for (const struct opcode_form *form = opcode_infos[words->opcode].forms; form->modifiers; form++) {
        struct mismatch mismatch = ptx_compare_with_form(words, form);
        if (mismatch.wrong_types || mismatch.extra_count || mismatch.missing_count != 1)
            continue;
        for (struct word choice; take_part(&mismatch.missing, '|', &choice);)
            if (!group_has(group, choice))
                group =
                    word_of(arena_format(&parser->scratch, "%.*s|%.*s", WORD_TEXT(group), WORD_TEXT(choice)));
    }
    return group;
}

static void report_missing_modifier(struct parser *parser, const struct mnemonic_words *words,
                                    struct word group)
{
    struct word first = {0}, rest = group;
    take_part(&rest, '|', &first);
    bool is_product = word_is(first, "lo") && words->opcode != OP_DP2A;
    ptx_error_at(parser, &words->place, "'%s' needs %s%s, as in '%s.%.*s%s'", words->text,
                 list_choices(parser, group), is_product ? " to say which bits of the product to keep" : "",
                 words->stem, WORD_TEXT(first), words->text + strlen(words->stem));
}

static unsigned distance_of(struct mismatch mismatch)
{
    return mismatch.wrong_types * 4 * MAX_WORDS + mismatch.extra_count * 3 + mismatch.missing_count * 2;
}

void ptx_report_illegal_form(struct parser *parser, const struct mnemonic_words *words)
{
    for (unsigned i = 0; i < words->modifier_count; i++)
        if (report_if_unknown(parser, words, words->modifiers[i]))
            return;
    const struct opcode_form *form = opcode_infos[words->opcode].forms;
    struct mismatch nearest = ptx_compare_with_form(words, form);
    for (form++; form->modifiers; form++) {
        struct mismatch mismatch = ptx_compare_with_form(words, form);
        if (distance_of(mismatch) < distance_of(nearest))
            nearest = mismatch;
    }
    if (nearest.wrong_types) {
        report_wrong_type(parser, words);
    } else if (nearest.extra_count) {
        struct token place = place_of(words, nearest.extra);
        if (nearest.rival.start)
            ptx_error_at(parser, &place, "'.%.*s' cannot be combined with '.%.*s'", WORD_TEXT(nearest.extra),
                         WORD_TEXT(nearest.rival));
        else
            ptx_error_at(parser, &place, "'.%.*s' does not go with the rest of '%s'%s%s",
                         WORD_TEXT(nearest.extra), words->text, nearest.missing_count ? ", which needs " : "",
                         list_choices(parser, nearest.missing));
    } else {
        report_missing_modifier(parser, words, with_other_completions(parser, words, nearest.missing));
    }
}
