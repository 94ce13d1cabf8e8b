/* Text pasted from slides and word processors, which have their own dashes, quotes and spaces. */
#pragma once

#include "tools/common/tool.h"

/* Replaces those characters with the ones on a keyboard, and drops the invisible ones. */
void pasted_make_plain(char *text);

/* A command line as it would have been typed, with a note if that differs. Names of files keep their
 * characters. `long_dash` replaces a dash before the name of a long option: "--" or "-". */
struct words pasted_words(struct words words, const char *long_dash);
