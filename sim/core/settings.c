/* Reads and writes single settings through the table in settings.def. */
#include "sim/core/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "sim/core/policies.h"

enum setting_kind { KIND_NUMBER, KIND_DECIMAL, KIND_CHOICE, KIND_SERIES };

struct setting {
    const char *key, *unit, *meaning;
    const char *names; /* of a choice, separated by spaces */
    size_t offset;
    uint32_t least, most;
    enum setting_kind kind;
};

static const struct setting settings[SETTING_COUNT] = {
#define NUMBER(key, least, most, unit, meaning) \
    {#key, unit, meaning, NULL, offsetof(struct gpu_config, key), least, most, KIND_NUMBER},
#define DECIMAL(key, least, most, unit, meaning) \
    {#key, unit, meaning, NULL, offsetof(struct gpu_config, key), least, most, KIND_DECIMAL},
#define SERIES(key, least, most, unit, meaning) \
    {#key, unit, meaning, NULL, offsetof(struct gpu_config, key), least, most, KIND_SERIES},
#define CHOICE(key, names, meaning) \
    {#key, "", meaning, names, offsetof(struct gpu_config, key), 0, 0, KIND_CHOICE},
#include "sim/core/settings.def"
};

const char *const origin_names[ORIGIN_COUNT] = {"",       "set",     "published", "measured",
                                                "fitted", "assumed", "chosen"};

bool word_is(struct word word, const char *string)
{
    size_t same = 0;
    while (same < word.length && string[same] && string[same] == word.start[same])
        same++;
    return same == word.length && !string[same];
}

const char *setting_key(enum setting_index index)
{
    return settings[index].key;
}

/* Its length is 0 past the last name. */
static struct word choice_name(const struct setting *setting, uint32_t index)
{
    const char *name = setting->names;
    for (; index > 0; index--) {
        name += strcspn(name, " ");
        name += strspn(name, " ");
    }
    return (struct word){.start = name, .length = strcspn(name, " ")};
}

/* In thousandths; UINT64_MAX unless the word is digits, with at most three after a point. */
static uint64_t decimal_value(struct word word)
{
    uint64_t value = 0;
    size_t at = 0;
    for (; at < word.length && isdigit((unsigned char)word.start[at]) && value <= UINT32_MAX; at++)
        value = 10 * value + (uint64_t)(word.start[at] - '0');
    if (at == 0)
        return UINT64_MAX;
    value *= DECIMAL_ONE;
    if (at + 1 < word.length && word.start[at] == '.') {
        at++;
        for (uint64_t place = DECIMAL_ONE / 10;
             place && at < word.length && isdigit((unsigned char)word.start[at]); place /= 10)
            value += place * (uint64_t)(word.start[at++] - '0');
    }
    return at == word.length ? value : UINT64_MAX;
}

static bool parse_number(const struct setting *setting, struct word word, uint32_t *number, struct diag *diag)
{
    bool is_whole = setting->kind != KIND_DECIMAL;
    uint64_t value = decimal_value(word);
    if (value < (uint64_t)setting->least * DECIMAL_ONE || value > (uint64_t)setting->most * DECIMAL_ONE ||
        (is_whole && value % DECIMAL_ONE))
        return diag_error(diag, word.loc, "'%s' takes a %s from %u to %u%s%s, not '%.*s'", setting->key,
                          is_whole ? "whole number" : "number with up to three decimals", setting->least,
                          setting->most, *setting->unit ? " " : "", setting->unit, (int)word.length,
                          word.start);
    *number = (uint32_t)(is_whole ? value / DECIMAL_ONE : value);
    return true;
}

static bool parse_choice(const struct setting *setting, struct word word, uint32_t *choice, struct diag *diag)
{
    for (uint32_t i = 0; choice_name(setting, i).length > 0; i++) {
        struct word name = choice_name(setting, i);
        if (name.length == word.length && memcmp(name.start, word.start, word.length) == 0) {
            *choice = i;
            return true;
        }
    }
    return diag_error(diag, word.loc, "'%s' cannot be '%.*s'; the choices are: %s", setting->key,
                      (int)word.length, word.start, setting->names);
}

static bool parse_series(const struct setting *setting, struct word word, struct series *result,
                         struct diag *diag)
{
    struct series series = {0};
    const char *end = word.start + word.length;
    for (const char *at = word.start; at <= end; series.count++) {
        const char *comma = memchr(at, ',', (size_t)(end - at));
        struct word item = {at, (size_t)((comma ? comma : end) - at), word.loc};
        if (series.count == MAX_SERIES_LENGTH)
            return diag_error(diag, word.loc, "'%s' takes at most %d numbers", setting->key,
                              MAX_SERIES_LENGTH);
        if (!parse_number(setting, item, &series.values[series.count], diag))
            return false;
        if (series.count > 0 && series.values[series.count] <= series.values[series.count - 1])
            return diag_error(diag, word.loc, "the numbers of '%s' must rise", setting->key);
        at += item.length + 1;
    }
    *result = series;
    return true;
}

static bool report_unknown_key(struct word key, struct diag *diag)
{
    char name[80];
    (void)snprintf(name, sizeof name, "%.*s", (int)MIN(key.length, sizeof name), key.start);
    struct spelling spelling = {.word = name};
    for (size_t i = 0; i < SETTING_COUNT; i++)
        spelling_consider(&spelling, settings[i].key);
    if (spelling.best)
        return diag_error(diag, key.loc, "unknown setting '%s'; did you mean '%s'?", name, spelling.best);
    return diag_error(diag, key.loc, "unknown setting '%s'", name);
}

static bool parse_value(const struct setting *setting, struct word value, void *field, struct diag *diag)
{
    if (setting->kind == KIND_SERIES)
        return parse_series(setting, value, field, diag);
    if (setting->kind == KIND_CHOICE)
        return parse_choice(setting, value, field, diag);
    return parse_number(setting, value, field, diag);
}

bool setting_assign(struct gpu_config *config, struct word key, struct word value, enum origin origin,
                    struct diag *diag)
{
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (!word_is(key, settings[i].key))
            continue;
        if (!parse_value(&settings[i], value, (char *)config + settings[i].offset, diag))
            return false;
        config->origins[i] = (uint8_t)origin;
        return true;
    }
    return report_unknown_key(key, diag);
}

static void format_value(const struct setting *setting, const void *field, struct text *text)
{
    if (setting->kind == KIND_NUMBER) {
        text_format(text, "%u", *(const uint32_t *)field);
    } else if (setting->kind == KIND_DECIMAL) {
        uint32_t value = *(const uint32_t *)field, fraction = value % DECIMAL_ONE;
        text_format(text, "%u%s", value / DECIMAL_ONE, fraction ? "." : "");
        for (uint32_t place = DECIMAL_ONE / 10; fraction; fraction %= place, place /= 10)
            text_format(text, "%u", fraction / place);
    } else if (setting->kind == KIND_CHOICE) {
        struct word name = choice_name(setting, *(const uint32_t *)field);
        text_add_bytes(text, name.start, name.length);
    } else {
        const struct series *series = field;
        for (uint32_t i = 0; i < series->count; i++)
            text_format(text, "%s%u", i ? "," : "", series->values[i]);
    }
}

bool config_describe(const struct gpu_config *config, unsigned index, struct setting_description *description)
{
    if (index >= SETTING_COUNT)
        return false;
    const struct setting *setting = &settings[index];
    *description = (struct setting_description){
        .key = setting->key,
        .unit = setting->unit,
        .meaning = setting->meaning,
        .origin = origin_names[config->origins[index]],
        .is_number = setting->kind == KIND_NUMBER || setting->kind == KIND_DECIMAL,
    };
    struct text value = {0};
    format_value(setting, (const char *)config + setting->offset, &value);
    (void)snprintf(description->value, sizeof description->value, "%s", text_string(&value));
    text_free(&value);
    return true;
}
