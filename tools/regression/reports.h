/* The results of a suite, for people and for other programs. */
#pragma once

#include "tools/regression/suite.h"

/* A line, and the messages unless its figures were accepted. */
void report_test(FILE *stream, const struct test *test);
/* The figures that moved, the score of each source, and the totals. */
void report_summary(FILE *stream, const struct suite *suite);

/* These are file_writers, whose context is the suite. */
void report_junit(FILE *stream, const void *context);
void report_tap(FILE *stream, const void *context);
void report_scores(FILE *stream, const void *context);
