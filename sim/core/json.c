#include "sim/core/json.h"

#include <inttypes.h>
#include <string.h>

#include "isa/encoding.h"

/* Bytes that are not UTF-8, as in an old file name, become replacement characters. */
static void add_quoted(struct text *text, const char *string)
{
    text_add(text, "\"");
    for (const char *end = string + strlen(string); string < end;) {
        size_t length = encoding_utf8_length(string, (size_t)(end - string));
        if (!length)
            text_add(text, "\\ufffd");
        else if (*string == '"' || *string == '\\')
            text_format(text, "\\%c", *string);
        else if (*string == '\n')
            text_add(text, "\\n");
        else if ((unsigned char)*string < ' ')
            text_format(text, "\\u%04x", *string);
        else
            text_add_bytes(text, string, length);
        string += MAX(length, 1);
    }
    text_add(text, "\"");
}

static void new_line(struct json *json)
{
    if (json->is_compact)
        return;
    text_add(json->text, "\n");
    text_add_repeated(json->text, ' ', 2 * (size_t)json->depth);
}

static void start_value(struct json *json, const char *key)
{
    if (json->follows_value)
        text_add(json->text, ",");
    if (json->depth)
        new_line(json);
    if (key) {
        add_quoted(json->text, key);
        text_add(json->text, json->is_compact ? ":" : ": ");
    }
    json->follows_value = true;
}

void json_open(struct json *json, const char *key, char bracket)
{
    start_value(json, key);
    text_add_bytes(json->text, &bracket, 1);
    json->depth++;
    json->follows_value = false;
}

void json_close(struct json *json, char bracket)
{
    json->depth--;
    if (json->follows_value)
        new_line(json);
    text_add_bytes(json->text, &bracket, 1);
    json->follows_value = true;
}

void json_string(struct json *json, const char *key, const char *string)
{
    start_value(json, key);
    add_quoted(json->text, string);
}

void json_count(struct json *json, const char *key, uint64_t count)
{
    json_format(json, key, "%" PRIu64, count);
}

void json_format(struct json *json, const char *key, const char *format, ...)
{
    start_value(json, key);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(json->text, format, arguments);
    va_end(arguments);
}
