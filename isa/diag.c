#include "isa/diag.h"

#include <string.h>

/* A longer line is cut around the caret. */
enum { EXCERPT_BYTES = 160 };

const char *source_line(const struct source_file *file, uint32_t line, size_t *length)
{
    if (!file->text || !line)
        return NULL;
    const char *start = file->text, *file_end = file->text + file->length;
    for (; line > 1; line--) {
        start = memchr(start, '\n', (size_t)(file_end - start));
        if (!start)
            return NULL;
        start++;
    }
    const char *end = memchr(start, '\n', (size_t)(file_end - start));
    if (!end)
        end = file_end;
    if (end > start && end[-1] == '\r')
        end--;
    *length = (size_t)(end - start);
    return start;
}

static bool continues_utf8(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static void add_excerpt(struct text *text, struct source_loc loc)
{
    size_t length;
    const char *line = source_line(loc.file, loc.line, &length);
    if (!line)
        return;
    size_t caret = MIN(loc.column ? loc.column - 1 : 0, length);
    size_t first = caret >= EXCERPT_BYTES ? caret - EXCERPT_BYTES / 2 : 0;
    for (size_t i = first; i < MIN(length, first + EXCERPT_BYTES); i++) {
        bool is_control = (unsigned char)line[i] < ' ' && line[i] != '\t';
        text_add_bytes(text, is_control ? "?" : &line[i], 1);
    }
    text_add(text, "\n");
    if (!loc.column)
        return;
    for (size_t i = first; i < caret; i++)
        if (!continues_utf8(line[i]))
            text_add(text, line[i] == '\t' ? "\t" : " ");
    text_add(text, "^\n");
}

/* Returns whether to show it. */
static bool count_message(struct diag *diag, bool is_error)
{
    diag->error_count += is_error;
    diag->remarks_in_a_row = is_error ? 0 : diag->remarks_in_a_row + 1;
    if (is_error && diag->error_count == DIAG_SHOWN_ERRORS + 1)
        text_add(&diag->text, "note: further errors are not shown\n");
    if (diag->error_count > DIAG_SHOWN_ERRORS)
        return false;
    if (diag->remarks_in_a_row == DIAG_SHOWN_REMARKS + 1)
        text_add(&diag->text, "note: further warnings are not shown\n");
    return diag->remarks_in_a_row <= DIAG_SHOWN_REMARKS;
}

void diag_report(struct diag *diag, const char *severity, struct source_loc loc, const char *format,
                 va_list arguments)
{
    if (!count_message(diag, strcmp(severity, "error") == 0))
        return;
    if (loc.file) {
        text_format(&diag->text, "%s:", loc.file->name);
        if (loc.line)
            text_format(&diag->text, "%u:", loc.line);
        if (loc.line && loc.column)
            text_format(&diag->text, "%u:", loc.column);
        text_add(&diag->text, " ");
    }
    text_format(&diag->text, "%s: ", severity);
    text_vformat(&diag->text, format, arguments);
    text_add(&diag->text, "\n");
    if (loc.file)
        add_excerpt(&diag->text, loc);
}

bool diag_error(struct diag *diag, struct source_loc loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_report(diag, "error", loc, format, arguments);
    va_end(arguments);
    return false;
}

void diag_warning(struct diag *diag, struct source_loc loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_report(diag, "warning", loc, format, arguments);
    va_end(arguments);
}

void diag_note(struct diag *diag, struct source_loc loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_report(diag, "note", loc, format, arguments);
    va_end(arguments);
}

void diag_free(struct diag *diag)
{
    text_free(&diag->text);
    *diag = (struct diag){0};
}
