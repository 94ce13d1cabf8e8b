/* Logs, and the helpers for text that the tools share with the library. */
#include "isa/encoding.h"
#include "sim/api/objects.h"
#include "sim/engine/thread_pool.h"

const char *simt_version(void)
{
    return SIMT_VERSION;
}

unsigned simt_host_cores(void)
{
    return count_host_cores();
}

struct simt_log *simt_log_create(void)
{
    return alloc_zeroed(1, sizeof(struct simt_log));
}

const char *simt_log_text(const struct simt_log *log)
{
    return text_string(&log->text);
}

void simt_log_clear(struct simt_log *log)
{
    text_clear(&log->text);
}

void simt_log_free(struct simt_log *log)
{
    if (log)
        text_free(&log->text);
    free(log);
}

void log_take(struct simt_log *log, struct diag *diag)
{
    if (log)
        text_add_bytes(&log->text, diag->text.data, diag->text.length);
    diag_free(diag);
}

void log_error(struct simt_log *log, const char *format, ...)
{
    struct diag diag = {0};
    va_list arguments;
    va_start(arguments, format);
    diag_report(&diag, "error", NO_LOC, format, arguments);
    va_end(arguments);
    log_take(log, &diag);
}

char *simt_decode_text(const void *bytes, size_t length)
{
    struct text text = {0};
    if (encoding_decode(bytes, length, &text))
        return text_take(&text);
    text_free(&text);
    return NULL;
}

const char *simt_nearest_word(const char *word, const char *const *candidates, size_t count)
{
    struct spelling spelling = {.word = word};
    for (size_t i = 0; i < count; i++)
        spelling_consider(&spelling, candidates[i]);
    return spelling.best;
}
