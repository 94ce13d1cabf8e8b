/* Other people's text, made safe to put into an output. All results are in lasting memory. */
#pragma once

#include "tools/common/tool.h"

/* Valid UTF-8, with '?' for each control character but tabs and line feeds. The others start from this. */
const char *escape_controls(const char *text);
/* The same without tabs and line feeds. */
const char *escape_line(const char *text);
/* For an element's contents or an attribute's value. */
const char *escape_xml(const char *text);
/* With its quotes. */
const char *escape_json(const char *text);
/* One field. What a spreadsheet would take for a formula gets an apostrophe before it. */
const char *escape_csv(const char *text);
/* Writes `replacements[i]` for each `characters[i]`. */
const char *escape_characters(const char *text, const char *characters, const char *const *replacements);
