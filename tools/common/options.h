/* Command lines, read by a table that is also the help text. */
#pragma once

#include "tools/common/tool.h"

struct option;

/* Stores `value` in `field`. Returns false after a message. */
typedef bool option_reader(void *field, const struct option *option, const char *value);

/* A table ends with a row of zeros. A row with only `help` is a heading. */
struct option {
    const char *name;
    const char *value_name; /* NULL if it takes no value */
    const char *help;
    option_reader *read;
    size_t offset;        /* of the field in the caller's structure */
    uint64_t least, most; /* for option_number */
    bool in_file;         /* a kernel file's default launch may use it */
};

option_reader option_flag;   /* bool */
option_reader option_string; /* const char *; the last one counts */
option_reader option_words;  /* struct words; may be repeated */
option_reader option_number; /* uint64_t */

/* What every program answers instead of running. */
struct questions {
    bool version, help;
};

/* Rows for the option table of a structure whose member `questions` is a struct questions. */
// clang-format off
#define QUESTION_OPTIONS(settings)                                                                          \
    {"--version", NULL, "Print the version", option_flag, .offset = offsetof(settings, questions.version)}, \
    {"--help", NULL, "Print this text", option_flag, .offset = offsetof(settings, questions.help)}
// clang-format on

/* Returns false if nothing was asked. */
bool questions_answer(struct questions questions, void (*print_help)(void));

/* Fills `settings`, and adds the words that are not options to `operands`. `file` is NULL for the command
 * line, or names the file that the words come from. */
bool options_read(const struct option *table, struct words words, const char *file, void *settings,
                  struct words *operands);
void options_print_help(const struct option *table);
/* The one operand of a tool that takes a file, or NULL after a message. */
const char *options_only_file(struct words operands);

/* Reads a decimal whole number and nothing else. */
bool parse_count(const char *text, uint64_t *count);
