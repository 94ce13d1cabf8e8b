/* What stands behind the handles of simt.h. A private structure starts with its public part. */
#pragma once

#include "sim/api/simt.h"
#include "sim/check/footprint.h"
#include "sim/engine/engine.h"
#include "sim/report/record.h"
#include "sim/report/report.h"

struct simt_log {
    struct text text;
};

struct kernel_entry {
    struct simt_kernel kernel;
    const struct function *function;
};

struct simt_module {
    struct arena arena;
    struct module *code;
    struct source_file source; /* what the caller gave */
    uint64_t ptx_hash;
    LIST(struct kernel_entry) kernels;
};

struct result_entry {
    struct simt_result result;
    struct launch_record record;
};

struct simt_device {
    struct device *engine;
    struct arena arena;
    LIST(struct simt_setting) settings; /* described on first use */
    struct simt_check_options checks;   /* without its list, which is kept as: */
    struct acceptances accepted;
    struct arena result_arena;
    LIST(const struct launch_record *) records;
};

enum load_form { LOAD_AS_COMPILED, LOAD_AS_WRITTEN, LOAD_FOR_STEPPING, LOAD_FORM_COUNT };

struct simt_report {
    struct report contents;
};

/* Each part is made on first use. */
struct loaded_kernel {
    struct kernel *forms[LOAD_FORM_COUNT];
    struct simt_resources resources;
    struct program_facts *facts; /* for the checkers; the same for all forms */
};

struct simt_image {
    struct simt_device *device;
    const struct simt_module *module;
    struct image *placed;
    struct loaded_kernel *loaded; /* by function index */
};

/* Moves the messages to the log, if there is one, and frees `diag`. */
void log_take(struct simt_log *log, struct diag *diag);
void log_error(struct simt_log *log, const char *format, ...) PRINTF_LIKE(2);

/* Copies a caller's structure, which starts with its size, into today's zeroed version of it. */
#define COPY_OPTIONS(copy, given) memcpy(copy, given, MIN((given)->size, sizeof *(copy)))

/* parameters.c */
void parameters_describe(struct kernel_entry *entry, struct arena *arena);

/* watchers.c: the observers of one launch. Start with it zeroed. */
struct watchers {
    LIST(struct observer) observers;
    struct recorder *recorder;
    struct stepper *stepper;
    struct checker *checker;
    struct footprint_spans footprint;
};

/* Adds the observers to the request. Call watchers_end even if it fails. */
bool watchers_begin(struct watchers *watchers, const struct simt_image *image, const struct program *program,
                    const struct simt_launch_options *options, struct launch_request *request,
                    struct diag *diag);
/* Lets the user steer the request. */
bool watchers_add_stepper(struct watchers *watchers, const struct simt_image *image,
                          const struct program *program, const struct simt_stepping_options *stepping,
                          struct launch_request *request, struct diag *diag);
/* Hands what they saw to the result, which is NULL if the launch did not start. */
void watchers_end(struct watchers *watchers, struct simt_device *device, struct result_entry *entry);

/* schedules.c: adds to the outcome whether shuffled orders of the launch that has just run give the same
 * results. `before` is NULL if there was no room for it. */
void schedules_compare(struct simt_device *device, struct kernel *as_written,
                       const struct launch_request *request, const struct simt_snapshot *before,
                       struct launch_result *outcome, struct diag *diag);

/* snapshot.c: the copy of the buffer that starts at this address; there must be one. */
const void *snapshot_contents(const struct simt_snapshot *snapshot, uint64_t address);

/* result.c: adds a finished launch to its device's results. */
struct result_entry *result_record(struct simt_image *image, const struct simt_kernel *kernel,
                                   const struct launch_request *request, const struct launch_result *outcome);
