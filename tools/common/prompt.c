#include "tools/common/prompt.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void show(void *context, const char *text)
{
    fputs(text, ((struct prompt *)context)->stream);
}

/* A script's commands are echoed, so that its output reads like a session. */
static const char *next_command(void *context)
{
    struct prompt *prompt = context;
    bool is_typed = isatty(STDIN_FILENO);
    fputs(is_typed ? "(simt) " : "", prompt->stream);
    fflush(prompt->stream);
    if (getline(&prompt->line, &prompt->capacity, stdin) < 0) {
        fputs(is_typed ? "\n" : "", prompt->stream);
        return NULL;
    }
    prompt->line[strcspn(prompt->line, "\r\n")] = '\0';
    if (!is_typed)
        fprintf(prompt->stream, "(simt)%s%s\n", *prompt->line ? " " : "", prompt->line);
    return prompt->line;
}

void prompt_open(struct prompt *prompt, FILE *stream, bool is_coloured)
{
    *prompt = (struct prompt){.options = {sizeof prompt->options, show, next_command, prompt, is_coloured},
                              .stream = stream};
}

void prompt_close(struct prompt *prompt)
{
    free(prompt->line);
}
