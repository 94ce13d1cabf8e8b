/* The table of settings, and their values as text. */
#pragma once

#include "sim/core/config.h"

enum origin {
    ORIGIN_NONE, /* the setting has no value yet */
    ORIGIN_SET,
    ORIGIN_PUBLISHED,
    ORIGIN_MEASURED,
    ORIGIN_FITTED,
    ORIGIN_ASSUMED,
    ORIGIN_CHOSEN,
    ORIGIN_COUNT
};

extern const char *const origin_names[ORIGIN_COUNT];

/* A piece of a line, with its place. */
struct word {
    const char *start;
    size_t length;
    struct source_loc loc;
};

bool word_is(struct word word, const char *string);

const char *setting_key(enum setting_index index);
bool setting_assign(struct gpu_config *config, struct word key, struct word value, enum origin origin,
                    struct diag *diag);
