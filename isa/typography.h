/* Characters that slides, PDF files and word processors put in place of those on a keyboard. */
#pragma once

#include "isa/arena.h"

static inline bool typography_is_plain(char character)
{
    return character >= ' ' && character <= '~';
}

/* The bytes of a space outside ASCII that starts here, or 0. */
size_t typography_space_length(const char *at);
bool typography_is_look_alike(const char *at);
/* Names the character that starts here, which is not plain, and says what to type instead. */
const char *typography_problem(struct arena *arena, const char *at);
