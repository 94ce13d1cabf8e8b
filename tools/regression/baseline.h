/* The records of a run file's launches, stored beside it. They explain a failure, and never decide one.
 *
 *     format 1
 *     figures KEY...                        names the numbers below
 *     settings KEY=VALUE...                 each set once; they are numbered from 1
 *     launch KEY
 *      inputs VERSION SETTINGS FINGERPRINT...
 *      counts NUMBER...
 *      lines LINE/MARK:NUMBER,...  ...      zeros at the end of a list are left out
 */
#pragma once

#include <stdio.h>

#include "tools/regression/record.h"

enum baseline_state { BASELINE_READ, BASELINE_DAMAGED, BASELINE_TOO_NEW };

const char *baseline_path(const char *run_file_path);
/* A file that does not exist has no records. All but BASELINE_READ comes with a message, and with none. */
enum baseline_state baseline_load(const char *path, struct record **records);
enum baseline_state baseline_parse(const char *path, const char *text, struct record **records);
/* A file_writer, whose context is the first record. */
void baseline_write(FILE *stream, const void *records);
