/* The options that ask for traces and the profile, and their output (docs/traces.md). */
#pragma once

#include <stdio.h>

#include "tools/common/options.h"

enum colour_choice { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER };

struct tracing {
    unsigned traces; /* SIMT_RECORD bits, to show as text */
    bool profile, unabridged;
    struct simt_range blocks, warps, lines, cycles;
    struct words files;
    enum colour_choice colour;
};

option_reader option_traces; /* unsigned */
option_reader option_range;  /* struct simt_range */
option_reader option_colour; /* enum colour_choice */

/* Rows for the option table of a structure whose member `tracing` is a struct tracing. */
// clang-format off
#define TRACING_OPTIONS(settings)                                                                           \
    {"--trace", "KIND[,KIND]", "divergence, coalescing, banks or pipeline", option_traces,                  \
     offsetof(settings, tracing.traces), .in_file = true},                                                  \
    {"--profile", NULL, "Instructions, lanes, sectors, conflicts and stalls by line", option_flag,          \
     offsetof(settings, tracing.profile), .in_file = true},                                                 \
    {"--trace-block", "N[-M]", "Trace these blocks, counted with x fastest", option_range,                  \
     offsetof(settings, tracing.blocks), .in_file = true},                                                  \
    {"--trace-warp", "N[-M]", "Trace these warps of a block", option_range,                                 \
     offsetof(settings, tracing.warps), .in_file = true},                                                   \
    {"--trace-line", "N[-M]", "Trace these source lines", option_range,                                     \
     offsetof(settings, tracing.lines), .in_file = true},                                                   \
    {"--trace-cycles", "N-[M]", "Trace these cycles", option_range,                                         \
     offsetof(settings, tracing.cycles), .in_file = true},                                                  \
    {"--trace-all", NULL, "Fold no repeats", option_flag,                                                   \
     offsetof(settings, tracing.unabridged), .in_file = true},                                              \
    {"--trace-file", "PATH", "Write the trace as .jsonl, .json (Chrome) or .kanata", option_words,          \
     offsetof(settings, tracing.files), .in_file = false},                                                  \
    {"--color", "WHEN", "auto, always or never", option_colour,                                             \
     offsetof(settings, tracing.colour), .in_file = false}
// clang-format on

/* Call it before the launch. Returns false after a message. */
bool tracing_check(const struct tracing *tracing, bool functional, bool has_report);
/* What a launch must record for these options. With no parts, that is enough for advice. */
struct simt_recording_options tracing_recording(const struct tracing *tracing);
/* Returns false after a message. */
bool tracing_write_files(const struct tracing *tracing, const struct simt_result *result);
bool tracing_is_coloured(const struct tracing *tracing, FILE *stream);
/* Starts with an empty line if `follows_text`. Returns whether it printed anything. */
bool tracing_print(const struct tracing *tracing, const struct simt_result *result, FILE *stream,
                   bool follows_text);
