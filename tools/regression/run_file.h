/* A run file (docs/regression.md), as it has been read. All of it is in lasting memory. */
#pragma once

#include "tools/launch/expectation.h"
#include "tools/launch/settings.h"

#define RUN_FILE_EXTENSION ".simt"

enum { LARGEST_RUN_FILE_BYTES = 4 << 20 };

enum expect_kind { EXPECT_FIGURE, EXPECT_VALUES, EXPECT_FINDING, EXPECT_NO_FINDINGS };

/* One `expect` statement. */
struct expect {
    enum expect_kind kind;
    unsigned line;
    struct words gpus; /* that it holds on; none for all */
    struct expect *next;

    struct expectation figure;
    bool is_total; /* over the case's launches so far */
    bool is_open;  /* its value is still `?` */

    const char *part;    /* a buffer, or NAME[FIRST:END] */
    struct words values; /* numbers; or one word, which is an INIT or @NAME */
    struct tolerance tolerance;

    const char *finding_kind;
    uint64_t finding_line; /* 0 for any */
};

struct launch_step {
    unsigned line;
    struct settings settings; /* with the case's options; `path` is NULL if it launches the case's source */
    struct words words;       /* that they were read from */
    struct expect *expects;
    struct launch_step *next;
};

struct run_case {
    const char *name;
    unsigned line;
    const char *source;
    struct words options;
    struct words gpus; /* none if its options choose one */
    struct binding *buffers;
    uint64_t points;
    bool keeps_caches;
    struct launch_step *launches;
    struct run_case *next;
};

struct run_file {
    const char *path;
    struct run_case *cases;
};

/* Opens no other file. Returns NULL after a message. */
const struct run_file *run_file_parse(const char *path, const char *text);
/* The GPUs that the case runs on: at least one. */
struct words run_case_gpus(const struct run_case *run_case);
