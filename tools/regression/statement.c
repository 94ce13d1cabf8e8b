#include "tools/regression/statement.h"

#include <ctype.h>
#include <string.h>

#include "tools/common/pasted.h"

#define BLANKS " \t"

void statement_set_place(const char *path, unsigned line)
{
    tool_set_place(lasting_format("%s:%u", path, line));
}

/* Cuts off the comment and the blanks before it. Returns the quote that is still open, or 0. */
static char cut_comment(char *line, bool has_quoting)
{
    char quote = 0, *end = line;
    for (; *end && (quote || *end != '#' || (end > line && !isblank((unsigned char)end[-1]))); end++)
        if (has_quoting && (quote ? *end == quote : *end == '"' || *end == '\''))
            quote = (char)(quote ? 0 : *end);
    while (end > line && isblank((unsigned char)end[-1]))
        end--;
    *end = '\0';
    return quote;
}

/* Those that lines are split and compared by, as slides and web pages have them. */
static void retype_signs(char *text)
{
    static const char *const signs[][2] = {{"\u00A0", " "}, {"\u2264", "<="}, {"\u2265", ">="}};
    char *end = text;
    while (*text) {
        size_t i = 0;
        while (i < COUNT_OF(signs) && !after_prefix(text, signs[i][0]))
            i++;
        if (i == COUNT_OF(signs)) {
            *end++ = *text++;
        } else {
            text += strlen(signs[i][0]);
            end = stpcpy(end, signs[i][1]);
        }
    }
    *end = '\0';
}

static char *take_line(struct statement_reader *reader)
{
    size_t length = strcspn(reader->next, "\n");
    char *line = lasting_format("%.*s", (int)length, reader->next);
    reader->next += length + (reader->next[length] == '\n');
    reader->lines_read++;
    retype_signs(line);
    return line + strspn(line, BLANKS);
}

/* As in a default launch, a line that starts with an option goes on from the one before. */
static bool option_follows(const char *text)
{
    char start[16] = {0};
    text += strspn(text, BLANKS);
    memcpy(start, text, strnlen(text, sizeof start - 1));
    pasted_make_plain(start);
    return start[strspn(start, " ")] == '-';
}

/* Comments may stand between the lines of a statement. */
static const char *skip_comment_lines(const char *text)
{
    while (text[strspn(text, BLANKS)] == '#' && strchr(text, '\n'))
        text = strchr(text, '\n') + 1;
    return text;
}

/* A name is prose, and may have an apostrophe. */
static bool is_case_line(const char *line)
{
    const char *rest = after_prefix(line, "case");
    return rest && isblank((unsigned char)*rest);
}

/* Unless they start a path. */
static bool has_slashes_comment(const char *line)
{
    return after_prefix(line, "//") || (strstr(line, " // ") && !strpbrk(line, "\"'"));
}

bool statement_read(struct statement_reader *reader, struct statement *statement)
{
    *statement = (struct statement){0};
    for (bool goes_on = true; goes_on && *reader->next;) {
        char *line = take_line(reader);
        if (!*line || *line == '#') {
            goes_on = *line || !statement->words.count;
            continue;
        }
        if (!statement->words.count)
            statement->line = reader->lines_read;
        statement_set_place(reader->path, statement->line);
        if (!statement->words.count && is_case_line(line)) {
            cut_comment(line, false);
            line += strlen("case");
            words_add(&statement->words, "case");
            words_add(&statement->words, line + strspn(line, BLANKS));
            return true;
        }
        char quote = cut_comment(line, true), *last = line + strlen(line) - 1;
        if (quote)
            return fail("a quotation that starts with %c has no end", quote);
        if (has_slashes_comment(line))
            return fail("a comment in a run file starts with #, not //");
        goes_on = *last == '\\' || option_follows(skip_comment_lines(reader->next));
        if (*last == '\\')
            *last = '\0';
        words_add_line(&statement->words, line);
    }
    statement->words = pasted_words(statement->words, "--");
    /* A line may have held nothing but invisible characters. */
    return statement->words.count || !*reader->next || fail("this line has characters, but no statement");
}
