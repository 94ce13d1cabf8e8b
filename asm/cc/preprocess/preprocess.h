/* The preprocessor: a source file to the tokens that the parser reads. */
#pragma once

#include "asm/cc/preprocess/token.h"

/* For the tokens, the tree and the intermediate form together. */
enum { COMPILER_MEMORY_BYTES = 512 << 20 };
#define TOO_MUCH_MEMORY "the code needs more than 512 MB of memory to compile"

struct missing_header {
    const char *name;
    struct source_loc loc;
};

/* Each stream ends with TOKEN_END, has its keywords recognised and its brackets matched. */
struct preprocessed {
    token_list builtin; /* the built-in headers that the file needs, each after those that it uses */
    token_list user;
    token_list kernel_names; /* those of the options, each with a TOKEN_END */
    LIST(struct missing_header) missing_headers;
    LIST(struct name *) unread_names; /* provided by built-in headers, for suggestions */
};

/* Returns false after reporting errors. Either way the result is to be released with preprocessed_free. */
bool preprocess(const struct source_file *source, const struct cc_options *options, struct names *names,
                struct diag *diag, struct preprocessed *result);
void preprocessed_free(struct preprocessed *result);
