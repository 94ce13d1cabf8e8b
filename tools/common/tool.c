#include "tools/common/tool.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct lasting_block {
    struct lasting_block *next;
    max_align_t data[];
};

static struct {
    const char *name, *place;
    struct simt_log *log;
    struct lasting_block *blocks;
    FILE *held;
    char *held_text;
    size_t held_length;
} tool;

void tool_start_within_program(const char *name)
{
    tool.name = name;
    tool.log = simt_log_create();
}

void tool_start(const char *name)
{
    tool_start_within_program(name);
    /* A closed pipe ends us quietly, and a file that grows too large is an ordinary write error. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
}

int tool_finish(enum exit_status status)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail("cannot write to standard output: %s", strerror(errno));
        status = STATUS_BAD_INPUT;
    }
    simt_log_free(tool.log);
    while (tool.blocks) {
        struct lasting_block *next = tool.blocks->next;
        free(tool.blocks);
        tool.blocks = next;
    }
    return (int)status;
}

const char *tool_name(void)
{
    return tool.name;
}

double tool_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void tool_set_place(const char *place)
{
    tool.place = place;
}

static const char *speaker(void)
{
    return tool.place ? tool.place : tool.name;
}

void tool_hold_messages(void)
{
    tool.held = open_memstream(&tool.held_text, &tool.held_length);
}

const char *tool_take_messages(void)
{
    if (!tool.held)
        return "";
    fclose(tool.held);
    tool.held = NULL;
    const char *messages = lasting_format("%s", tool.held_text);
    free(tool.held_text);
    return messages;
}

static FILE *message_stream(void)
{
    return tool.held ? tool.held : stderr;
}

static void report(const char *severity, const char *format, va_list arguments)
{
    fflush(stdout);
    fprintf(message_stream(), "%s: %s: ", speaker(), severity);
    vfprintf(message_stream(), format, arguments);
    fputc('\n', message_stream());
}

bool fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("error", format, arguments);
    va_end(arguments);
    return false;
}

void warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("warning", format, arguments);
    va_end(arguments);
}

void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("note", format, arguments);
    va_end(arguments);
}

struct simt_log *tool_log(void)
{
    return tool.log;
}

bool show_log(bool succeeded)
{
    const char *text = simt_log_text(tool.log);
    if (after_prefix(text, "error: "))
        fprintf(message_stream(), "%s: ", speaker());
    fputs(text, message_stream());
    simt_log_clear(tool.log);
    return succeeded;
}

const char *suggestion(const char *word, const char *const *candidates, size_t count)
{
    const char *nearest = simt_nearest_word(word, candidates, count);
    return nearest ? lasting_format("; did you mean '%s'?", nearest) : "";
}

void *lasting_alloc(size_t count, size_t size)
{
    struct lasting_block *block = calloc(1, sizeof *block + count * size);
    if (!block) {
        fail("out of memory");
        exit(STATUS_BAD_INPUT);
    }
    block->next = tool.blocks;
    tool.blocks = block;
    return block->data;
}

char *lasting_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *string = lasting_alloc(size, 1);
    va_start(arguments, format);
    vsnprintf(string, size, format, arguments);
    va_end(arguments);
    return string;
}
