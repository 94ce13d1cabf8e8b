/* The values of number, character and string tokens. */
#pragma once

#include "asm/cc/preprocess/token.h"

struct number_literal {
    bool is_floating, is_single, is_unsigned, is_decimal;
    unsigned long_count; /* how many times its suffix says `l` */
    uint64_t integer;
    double real;
};

/* Returns what is wrong with the spelling, or NULL. */
const char *literal_number(const struct name *spelling, struct number_literal *number);
/* Appends the characters between the quotes of a string or character literal. */
void literal_characters(const struct name *spelling, struct text *bytes);
int64_t literal_character(const struct name *spelling);
