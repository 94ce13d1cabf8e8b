/* What every command-line tool needs: messages, exit statuses, and memory that lasts until the end. */
#pragma once

#include "sim/api/simt.h"
#include "tools/common/words.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
/* Takes a progress line off a terminal. */
#define ERASE_LINE "\r\033[K"

enum exit_status { STATUS_SUCCESS, STATUS_FINDING, STATUS_BAD_INPUT };

void tool_start(const char *name);
/* The same inside somebody else's program, whose signals it leaves alone. */
void tool_start_within_program(const char *name);
/* Returns the status to exit with, which is STATUS_BAD_INPUT if standard output could not be written. */
int tool_finish(enum exit_status status);
const char *tool_name(void);
/* The host's clock, for differences. */
double tool_seconds(void);

/* Messages start with this, as in "tests.simt:12", instead of the tool's name. NULL ends that. */
void tool_set_place(const char *place);

/* Messages are kept back from here on, until they are taken, in lasting memory. */
void tool_hold_messages(void);
const char *tool_take_messages(void);

/* These write a line to standard error. `fail` returns false, for the caller to pass on. */
bool fail(const char *format, ...) PRINTF_LIKE(1);
void warning(const char *format, ...) PRINTF_LIKE(1);
void note(const char *format, ...) PRINTF_LIKE(1);

/* The log to hand to the library. */
struct simt_log *tool_log(void);
/* Prints what the library has logged, and returns `succeeded`. */
bool show_log(bool succeeded);

/* "; did you mean 'NAME'?", or "" if no candidate is close. */
const char *suggestion(const char *word, const char *const *candidates, size_t count);

/* Small things that nobody frees: tool_finish does. The memory is zeroed, and never NULL. */
void *lasting_alloc(size_t count, size_t size) __attribute__((returns_nonnull));
char *lasting_format(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
