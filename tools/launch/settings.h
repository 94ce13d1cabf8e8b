/* Everything that the options of a run can say. A new option is a member here and a row in settings.c. */
#pragma once

#include "tools/common/device.h"
#include "tools/common/source.h"
#include "tools/common/whole_program.h"
#include "tools/data/data_file.h"

enum binding_kind { BINDS_ARGUMENT, BINDS_SYMBOL, BINDS_BUFFER };

/* One --arg, --symbol or --buffer. */
struct binding {
    enum binding_kind kind;
    const char *name, *value;
    const char *context; /* the option, for messages */
    bool is_default;     /* it comes from the kernel file or from another run, and may be given again */
    const char *file;    /* that gave it, and that its data file lies beside; NULL for the command line */
    unsigned line;       /* of a run file's `buffer` statement */
    struct binding *next;
};

/* A run among those of its command line, which share one report. */
struct run_place {
    size_t index, count;
    const char *label, *report_path;
    struct simt_report *report;
};

struct settings {
    struct run_place place;
    struct words files;
    const char *path; /* the only one of them */
    const char *vector_build;
    uint64_t threads;

    /* From here to `prints`, what decides a launch's results and figures. */
    const char *kernel;
    uint32_t grid[3], block[3]; /* 0 if not given */
    uint64_t shared_bytes;
    struct binding *bindings; /* in the order given */
    enum decimal_mark decimal;
    struct compile_options compile;
    struct device_choices device;
    uint64_t registers, max_registers, max_instructions;
    bool functional, as_written, warm_caches, cooperative;

    struct words prints, saves, expectations;
    const char *json, *report_path;
    bool quiet;
    struct tracing tracing;
    struct program_choices program;
    bool step;

    struct questions questions;
    bool occupancy, list_kernels, list_settings, list_figures;
};

#define SETTINGS_DEFAULTS           \
    {                               \
        .compile = COMPILE_DEFAULTS \
    }

option_reader option_shape; /* uint32_t[3] */

/* Adds the words' options to the settings. `file` is NULL for the command line, or the kernel file whose
 * default launch the words are. */
bool settings_read(struct settings *settings, struct words words, const char *file, struct words *operands);
/* The table of all of simt-run's. */
const struct option *settings_options(void);
/* A table for run files and sweeps, which refuses all options but those that describe the launch. */
const struct option *settings_launch_options(void);
bool option_describes_launch(const struct option *option);
/* Fails with a message if --grid or --block is missing. */
bool settings_check_shape(const struct settings *settings);

size_t bindings_count(const struct binding *bindings, enum binding_kind kind);
/* NULL if there is none. */
struct binding *bindings_find(struct binding *bindings, enum binding_kind kind, const char *name);
