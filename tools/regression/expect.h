/* Reads `expect` statements. */
#pragma once

#include "tools/regression/run_file.h"

/* What the statement can speak of. */
struct expect_scope {
    struct words buffers, gpus;
    bool is_functional;     /* the launch before it is */
    bool is_any_functional; /* of the case's launches so far */
};

/* `words` follow the keyword. Returns false after a message. */
bool expect_parse(struct expect *expect, struct words words, const struct expect_scope *scope);
bool expect_holds_on(const struct expect *expect, const char *gpu);
/* Words with or without commas between them, one by one. */
struct words split_list(struct words words);
