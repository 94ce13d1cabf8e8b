/* Changes text a token, a line or a bracketed group at a time, so that most inputs still get past a parser.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "isa/util.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor, size_t donor_size,
                                 uint8_t *out, size_t capacity, unsigned seed);

enum { TRIES = 64, BYTE_MUTATION_ONE_IN = 6 };

struct piece {
    const char *start;
    size_t length;
};

enum kind { WORD, DOTTED_WORD, NUMBER, OPERATOR, ROUND, SQUARE, CURLY, OTHER, LINE };

static const char *const edge_numbers[] = {
    "0",
    "1",
    "2",
    "3",
    "4",
    "7",
    "8",
    "16",
    "31",
    "32",
    "33",
    "63",
    "64",
    "65",
    "128",
    "255",
    "256",
    "1000",
    "1024",
    "4096",
    "65535",
    "65536",
    "1048576",
    "-1",
    "-4",
    "-32",
    "2147483647",
    "2147483648",
    "4294967295",
    "4294967296",
    "-2147483648",
    "0x7fffffffffffffff",
    "0x8000000000000000",
    "0xffffffffffffffff",
    "0.5",
    "1e39",
};

static size_t below(size_t end, unsigned *seed)
{
    return (size_t)rand_r(seed) % end;
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '$' || character == '%';
}

static bool is_operator_character(char character)
{
    return character && strchr("+-*/&|^<>=!~", character);
}

static enum kind kind_at(struct piece text, size_t at)
{
    char first = text.start[at];
    if (is_word_character(first))
        return isdigit((unsigned char)first) ? NUMBER : at && text.start[at - 1] == '.' ? DOTTED_WORD : WORD;
    if (is_operator_character(first))
        return OPERATOR;
    return first == '(' ? ROUND : first == '[' ? SQUARE : first == '{' ? CURLY : OTHER;
}

static struct piece line_around(struct piece text, size_t at)
{
    size_t end = at;
    while (at && text.start[at - 1] != '\n')
        at--;
    while (end < text.length && text.start[end++] != '\n')
        continue;
    return (struct piece){text.start + at, end - at};
}

static struct piece group_from(struct piece text, size_t at)
{
    size_t end = at;
    for (int depth = 0; end < text.length && (depth || end == at); end++) {
        char character = text.start[end];
        depth += character == '(' || character == '[' || character == '{';
        depth -= character == ')' || character == ']' || character == '}';
    }
    return (struct piece){text.start + at, end - at};
}

/* The token around a random place, or the group that starts there. */
static struct piece any_piece(struct piece text, enum kind *kind, unsigned *seed)
{
    size_t at = below(text.length, seed), end = at + 1;
    bool (*continues)(char) = is_word_character(text.start[at]) ? is_word_character : is_operator_character;
    if (continues(text.start[at])) {
        while (at && continues(text.start[at - 1]))
            at--;
        while (end < text.length && continues(text.start[end]))
            end++;
    }
    *kind = kind_at(text, at);
    return *kind >= ROUND && *kind <= CURLY ? group_from(text, at)
                                            : (struct piece){text.start + at, end - at};
}

/* Settles for another kind if this one is rare. */
static struct piece piece_of_kind(struct piece text, enum kind wanted, unsigned *seed)
{
    if (wanted == LINE)
        return line_around(text, below(text.length, seed));
    enum kind kind;
    struct piece piece = any_piece(text, &kind, seed);
    for (int tries = 0; kind != wanted && tries < TRIES; tries++)
        piece = any_piece(text, &kind, seed);
    return piece;
}

/* Returns the length written to `out`, or 0 if the result does not fit. */
static size_t mutate(struct piece text, struct piece donor, char *out, size_t capacity, unsigned *seed)
{
    static const enum kind kinds[] = {WORD,   WORD,     WORD,  DOTTED_WORD, DOTTED_WORD, NUMBER,
                                      NUMBER, OPERATOR, ROUND, SQUARE,      CURLY,       OTHER,
                                      LINE,   LINE,     LINE,  LINE};
    enum kind kind = kinds[below(COUNT_OF(kinds), seed)];
    struct piece old = piece_of_kind(text, kind, seed);
    struct piece new =
        piece_of_kind(donor, below(8, seed) ? kind : kinds[below(COUNT_OF(kinds), seed)], seed);
    if (kind == NUMBER && below(4, seed)) {
        new.start = edge_numbers[below(COUNT_OF(edge_numbers), seed)];
        new.length = strlen(new.start);
    }
    size_t choice = below(kind == LINE ? 3 : 16, seed);
    if (choice == 0)
        old.length = 0;
    else if (choice == 1)
        new.length = 0;

    size_t before = (size_t)(old.start - text.start), after = text.length - before - old.length;
    if (before + new.length + after > capacity)
        return 0;
    memcpy(out, text.start, before);
    memcpy(out + before, new.start, new.length);
    memcpy(out + before + new.length, old.start + old.length, after);
    return before + new.length + after;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    if (!size || !below(BYTE_MUTATION_ONE_IN, &seed))
        return LLVMFuzzerMutate(data, size, capacity);
    struct piece text = {(const char *)data, size};
    char *out = malloc(capacity);
    size_t length = mutate(text, text, out, capacity, &seed);
    memcpy(data, out, length);
    free(out);
    return length;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor, size_t donor_size,
                                 uint8_t *out, size_t capacity, unsigned seed)
{
    if (!size || !donor_size)
        return 0;
    return mutate((struct piece){(const char *)data, size}, (struct piece){(const char *)donor, donor_size},
                  (char *)out, capacity, &seed);
}
