/* Writes JSON. A value inside an object has a key; elsewhere the key is NULL. */
#pragma once

#include "isa/text.h"

/* Start with only the first two set. */
struct json {
    struct text *text;
    bool is_compact; /* on one line, without spaces */
    unsigned depth;
    bool follows_value;
};

/* `bracket` is '{' or '[' to open, and '}' or ']' to close. */
void json_open(struct json *json, const char *key, char bracket);
void json_close(struct json *json, char bracket);
void json_string(struct json *json, const char *key, const char *string);
void json_count(struct json *json, const char *key, uint64_t count);
/* A value that is JSON already. */
void json_format(struct json *json, const char *key, const char *format, ...) PRINTF_LIKE(3);
