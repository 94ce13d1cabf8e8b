#include "tools/common/options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 26 };

bool parse_count(const char *text, uint64_t *count)
{
    if (!*text || text[strspn(text, "0123456789")])
        return false;
    errno = 0;
    *count = strtoull(text, NULL, 10);
    return errno == 0;
}

bool option_flag(void *field, const struct option *option, const char *value)
{
    if (value)
        return fail("%s takes no value, but has '%s'", option->name, value);
    *(bool *)field = true;
    return true;
}

bool option_string(void *field, const struct option *option, const char *value)
{
    *(const char **)field = value;
    return *value || fail("%s needs %s, not an empty word", option->name, option->value_name);
}

bool option_words(void *field, const struct option *option, const char *value)
{
    const char *word;
    if (!option_string(&word, option, value))
        return false;
    words_add(field, word);
    return true;
}

bool option_number(void *field, const struct option *option, const char *value)
{
    uint64_t *number = field;
    if (parse_count(value, number) && *number >= option->least && *number <= option->most)
        return true;
    return fail("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", option->name,
                option->least, option->most, value);
}

/* Also finds a value that is joined to the name, as in --grid=4 and -DN=4. */
static const struct option *find_option(const struct option *table, const char *word, const char **value)
{
    for (const struct option *option = table; option->help; option++) {
        const char *rest = option->name ? after_prefix(word, option->name) : NULL;
        if (!rest)
            continue;
        bool is_short = option->name[1] != '-';
        if (!*rest || (is_short ? option->value_name != NULL : *rest == '=')) {
            *value = !*rest ? NULL : is_short ? rest : rest + 1;
            return option;
        }
    }
    return NULL;
}

static bool fail_unknown(const struct option *table, const char *word)
{
    struct words names = {0};
    for (const struct option *option = table; option->help; option++)
        if (option->name)
            words_add(&names, option->name);
    const char *hint = suggestion(words_split(word, '=').items[0], names.items, names.count);
    return fail("unknown option '%s'%s", word, *hint ? hint : "; --help lists the options");
}

bool options_read(const struct option *table, struct words words, const char *file, void *settings,
                  struct words *operands)
{
    bool options_ended = false;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i], *value = NULL;
        if (options_ended || word[0] != '-' || !word[1]) {
            words_add(operands, word);
            continue;
        }
        if (strcmp(word, "--") == 0) {
            options_ended = true;
            continue;
        }
        const struct option *option = find_option(table, strcmp(word, "-h") == 0 ? "--help" : word, &value);
        if (!option)
            return fail_unknown(table, word);
        if (file && !option->in_file)
            return fail("%s: a default launch cannot use %s", file, option->name);
        if (option->value_name && !value) {
            if (i + 1 == words.count || after_prefix(words.items[i + 1], "--"))
                return fail("%s needs a value: %s %s", option->name, option->name, option->value_name);
            value = words.items[++i];
        }
        if (!option->read((char *)settings + option->offset, option, value))
            return false;
    }
    return true;
}

void options_print_help(const struct option *table)
{
    for (const struct option *option = table; option->help; option++) {
        if (!option->name) {
            printf("\n%s:\n", option->help);
            continue;
        }
        const char *usage =
            lasting_format("%s %s", option->name, option->value_name ? option->value_name : "");
        printf("  %-*s%s\n", HELP_COLUMN, usage, option->help);
    }
}

bool questions_answer(struct questions questions, void (*print_help)(void))
{
    if (questions.help)
        print_help();
    else if (questions.version)
        printf("%s %s\n", tool_name(), simt_version());
    return questions.help || questions.version;
}

const char *options_only_file(struct words operands)
{
    if (operands.count == 1)
        return operands.items[0];
    if (operands.count)
        fail("expected one file, but found both '%s' and '%s'", operands.items[0], operands.items[1]);
    else
        fail("no input file; '%s --help' shows how to start", tool_name());
    return NULL;
}
