/* Attributes in all their spellings. Those that cannot change what a kernel computes are passed over. */
#include "asm/cc/parse/parser.h"

enum { ALIGN_LIMIT_BYTES = 1 << 16 };

bool starts_attribute(const struct token *token)
{
    return token->kind == TOKEN_ATTRIBUTE || token->kind == TOKEN_ALIGNAS ||
           token->kind == TOKEN_LAUNCH_BOUNDS ||
           (token->kind == TOKEN_LEFT_BRACKET && token[1].kind == TOKEN_LEFT_BRACKET);
}

/* '(' constant % ',' ')'. In a pattern, dependent numbers wait for the instance. */
static void parse_numbers(struct front *f, uint32_t *numbers, unsigned most)
{
    const struct token *open = f->context.at, *close = skip_group(f, TOKEN_LEFT_PAREN);
    if (tokens_are_dependent(f, open, close))
        return;
    f->context.at = open + 1;
    unsigned count = 0;
    do {
        struct source_loc loc = here(f);
        int64_t number = parse_integer_constant(f);
        if (number < 0 || number > INT32_MAX || count == most)
            fail_at(f, loc,
                    count == most ? "too many arguments for this attribute" : "this number is out of range");
        numbers[count++] = (uint32_t)number;
    } while (accept_token(f, TOKEN_COMMA));
    expect_token(f, TOKEN_RIGHT_PAREN);
}

static void parse_alignment(struct front *f, struct attributes *attributes)
{
    const struct token *open = f->context.at;
    uint32_t align = open->kind == TOKEN_LEFT_PAREN ? 0 : 16;
    if (accept_token(f, TOKEN_LEFT_PAREN) && starts_type_id(f)) {
        const struct type *type = parse_type(f);
        align = type_complete(f, type, open->loc) ? type_align(type) : 0;
        expect_token(f, TOKEN_RIGHT_PAREN);
    } else if (!align) {
        f->context.at = open;
        parse_numbers(f, &align, 1);
    }
    if (align && (!is_power_of_two(align) || align > ALIGN_LIMIT_BYTES))
        fail_at(f, open->loc, "an alignment must be a power of two, up to 65536");
    attributes->align = MAX(attributes->align, align);
}

static void parse_launch_bounds(struct front *f, struct attributes *attributes)
{
    uint32_t numbers[3] = {0};
    parse_numbers(f, numbers, COUNT_OF(numbers));
    attributes->max_threads = numbers[0];
    attributes->min_blocks = numbers[1];
}

static bool is_word(const struct token *token, const char *word)
{
    const char *text = token->name->text;
    size_t length = strlen(word);
    return strcmp(text, word) == 0 || (strncmp(text, "__", 2) == 0 && strncmp(text + 2, word, length) == 0 &&
                                       strcmp(text + 2 + length, "__") == 0);
}

static const char **text_attribute(const struct token *word, struct attributes *attributes)
{
    return is_word(word, "special_register") ? &attributes->special_register
           : is_word(word, "replaced_by")    ? &attributes->replaced_by
           : is_word(word, "unsupported")    ? &attributes->unsupported
           : is_word(word, "kind")           ? &attributes->annotation
                                             : NULL;
}

static bool changes_meaning(const struct token *word)
{
    static const char *const words[] = {"vector_size", "ext_vector_type", "mode",         "cleanup",
                                        "shared",      "constant",        "address_space"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (is_word(word, words[i]))
            return true;
    return false;
}

static void parse_gnu_attribute(struct front *f, struct attributes *attributes)
{
    const struct token *word = advance(f);
    const char **text = word->is_builtin ? text_attribute(word, attributes) : NULL;
    attributes->is_packed |= is_word(word, "packed");
    attributes->always_inline |= is_word(word, "always_inline");
    attributes->never_inline |= is_word(word, "noinline");
    attributes->gives_mask |= is_word(word, "elementwise_mask");
    attributes->is_elementwise |= attributes->gives_mask || is_word(word, "elementwise");
    if (text) {
        expect_token(f, TOKEN_LEFT_PAREN);
        *text = parse_string(f, NULL);
        expect_token(f, TOKEN_RIGHT_PAREN);
    } else if (is_word(word, "aligned")) {
        parse_alignment(f, attributes);
    } else if (is_word(word, "reqd_work_group_size")) {
        parse_numbers(f, attributes->required_block, COUNT_OF(attributes->required_block));
    } else if (is_word(word, "launch_bounds")) {
        parse_launch_bounds(f, attributes);
    } else if (changes_meaning(word)) {
        fail_unsupported(f, word->loc, arena_format(f->arena, "the attribute '%s'", word->name->text));
    } else if (peek(f) == TOKEN_LEFT_PAREN) {
        skip_group(f, TOKEN_LEFT_PAREN);
    }
}

void parse_attributes(struct front *f, struct attributes *attributes)
{
    while (starts_attribute(f->context.at)) {
        if (peek(f) == TOKEN_LEFT_BRACKET) {
            skip_group(f, TOKEN_LEFT_BRACKET);
        } else if (accept_token(f, TOKEN_ALIGNAS)) {
            parse_alignment(f, attributes);
        } else if (advance(f)->kind == TOKEN_LAUNCH_BOUNDS) {
            parse_launch_bounds(f, attributes);
        } else {
            expect_token(f, TOKEN_LEFT_PAREN);
            expect_token(f, TOKEN_LEFT_PAREN);
            for (bool has_more = peek(f) != TOKEN_RIGHT_PAREN; has_more;
                 has_more = accept_token(f, TOKEN_COMMA))
                parse_gnu_attribute(f, attributes);
            expect_token(f, TOKEN_RIGHT_PAREN);
            expect_token(f, TOKEN_RIGHT_PAREN);
        }
    }
}

uint32_t parse_unroll_hint(struct front *f)
{
    const struct token *at = f->context.at, *operand = NULL, *after;
    if (at->kind == TOKEN_PRAGMA_UNROLL) {
        operand = at + 1;
        after = token_after(operand);
    } else if (at->kind == TOKEN_ATTRIBUTE && at[1].span > 3 && is_word(at + 3, "opencl_unroll_hint")) {
        operand = at + 4;
        after = token_after(at + 1);
    } else {
        return 0;
    }
    int64_t count = UNROLL_FULLY;
    if (operand->span > 1) {
        f->context.at = operand + 1;
        count = parse_integer_constant(f);
    }
    f->context.at = after;
    return count > 0 && count <= UNROLL_FULLY ? (uint32_t)count : 0;
}
