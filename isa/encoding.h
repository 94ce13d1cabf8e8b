/* Text files as editors and spreadsheets save them. */
#pragma once

#include "isa/text.h"

/* Appends UTF-8, UTF-16, UTF-32 or Windows-1252 as UTF-8, without a byte-order mark and with line feeds for
 * line breaks. Returns false if the bytes are not text. */
bool encoding_decode(const void *bytes, size_t length, struct text *text);
/* The length of the well-formed UTF-8 character at `start`, or 0. `available` is at least 1. */
size_t encoding_utf8_length(const char *start, size_t available);
