/* A hash that tells whether something has changed. Stored files hold these, so the function must stay as it
 * is. */
#pragma once

#include "tools/common/tool.h"

/* Start with `so_far` 0. */
uint64_t fingerprint_bytes(uint64_t so_far, const void *bytes, size_t length);
uint64_t fingerprint_text(uint64_t so_far, const char *text);
uint64_t fingerprint_words(uint64_t so_far, struct words words);
