/* The tests of one command: each case of each run file, on each of its GPUs, with each source. */
#pragma once

#include "tools/common/workers.h"
#include "tools/regression/trial.h"

struct suite_file {
    const char *path;
    const char *bytes; /* as they were read */
    size_t length;
    const struct run_file *contents; /* NULL if it is wrong */
    struct record *baseline;
};

struct test {
    const struct suite_file *file;
    const char *source;       /* as --source gave it, or NULL */
    const char *group, *name; /* the run file with that source, and the case on its GPU, which may be "" */
    struct trial trial;       /* it has no case if the run file is wrong */

    bool is_done, is_accepted;
    enum verdict verdict;
    const char *messages;
    struct found_figure *figures;
    const char *records; /* as the text of a baseline, if the suite keeps them */
    double seconds;
};

struct suite_choice {
    struct words paths;   /* of run files and folders */
    struct words sources; /* files, or folders that have files of the same names as the cases' */
    struct words only, gpu_settings;
};

struct suite {
    struct suite_file *files;
    size_t file_count;
    struct test *tests; /* those of one source, of one file and of one case are adjacent */
    size_t test_count;
    bool keeps_records;
};

/* A wrong run file becomes a test that is done, with an error. Returns false after a message. */
bool suite_plan(struct suite *suite, const struct suite_choice *choice);
/* Calls `show`, if it is not NULL, for each test in their order. Returns false after a message. */
bool suite_run(struct suite *suite, struct work_limits limits,
               void (*show)(const struct test *test, void *context), void *context);

const char *test_full_name(const struct test *test);
bool test_has_passed(const struct test *test);
/* The statement that found the figure. */
const struct expect *test_expect_of(const struct test *test, const struct found_figure *figure);
bool figure_has_moved(const struct expect *expect, uint64_t value);
