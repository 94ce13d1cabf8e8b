/* libsimt: compile CUDA C, OpenCL C or PTX, and run it on a simulated GPU.
 *
 *     source --simt_module_create--> module --simt_image_create--> image --simt_launch--> result
 *                                                      ^
 *                                  simt_device_create: device, with its memory
 *
 * The library never prints and has no global state. A device, with its images and results, is used by one
 * thread at a time. A module is read-only, and any number of devices and threads can share it.
 *
 * A function that can fail explains why in a log, which may be NULL. A returned `char *` is the caller's, to
 * release with free(). A returned `const` pointer belongs to the object that it came from. Every function
 * that frees an object accepts NULL.
 *
 * Structures grow only at their end. Those that the caller fills start with their size, and zero is the
 * default of every other member, so a program keeps working with a later library:
 *
 *     struct simt_device_options options = {sizeof options, .gpu = "a100"};
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

const char *simt_version(void);
/* The cores that this process may use, and so a device's host threads by default. */
unsigned simt_host_cores(void);

/* ---- Logs: errors, warnings and notes, as lines of text ---- */

struct simt_log;

struct simt_log *simt_log_create(void);
const char *simt_log_text(const struct simt_log *log);
void simt_log_clear(struct simt_log *log);
void simt_log_free(struct simt_log *log);

/* ---- Text ---- */

/* Turns UTF-8, UTF-16, UTF-32 or Windows-1252 with any line breaks into UTF-8 with line feeds. Returns NULL
 * if the bytes are not text. */
char *simt_decode_text(const void *bytes, size_t length);
/* The candidate that a misspelt word most likely meant, or NULL. */
const char *simt_nearest_word(const char *word, const char *const *candidates, size_t count);

/* ---- Modules: checked code, not yet on any device ---- */

struct simt_module;

enum simt_language { SIMT_PTX, SIMT_CUDA, SIMT_OPENCL };

struct simt_source {
    size_t size;
    const char *path; /* for messages, and to find included files */
    const char *text; /* UTF-8 */
    enum simt_language language;
    bool unoptimised;
    const char *const *defines; /* NAME or NAME=VALUE */
    size_t define_count;
    const char *const *include_folders;
    size_t include_folder_count;
    const char *const *kernels; /* that will be launched; templates, as in `sum<float>`, are instantiated */
    size_t kernel_count;
    const char *compiled; /* the PTX that `text` gave earlier, to use instead of compiling it again */
};

/* Compiles and assembles. Keeps nothing of `source`. Returns NULL if it has errors. */
struct simt_module *simt_module_create(const struct simt_source *source, struct simt_log *log);
/* Free the module's images first. */
void simt_module_free(struct simt_module *module);
/* The PTX that was given, or that the compiler wrote. */
const char *simt_module_ptx(const struct simt_module *module);
/* The assembled module, written as PTX again. */
char *simt_module_print(const struct simt_module *module);

/* What is known of a parameter. PTX alone gives little more than its size. */
enum simt_parameter_kind {
    SIMT_PARAMETER_BITS, /* an integer of either signedness, or a pointer if it has a pointer's size */
    SIMT_PARAMETER_SIGNED,
    SIMT_PARAMETER_UNSIGNED,
    SIMT_PARAMETER_BOOL,
    SIMT_PARAMETER_FLOAT,
    SIMT_PARAMETER_POINTER,
    SIMT_PARAMETER_LOCAL_POINTER, /* an OpenCL __local argument */
    SIMT_PARAMETER_STRUCT,
    SIMT_PARAMETER_TEXTURE,
    SIMT_PARAMETER_SURFACE,
    SIMT_PARAMETER_SAMPLER,
};

struct simt_parameter {
    const char *name; /* as in the source if that is known, else as in the PTX */
    const char *type; /* likewise */
    enum simt_parameter_kind kind;
    uint32_t bytes, alignment;
};

struct simt_kernel {
    const char *name;  /* as in the source: `sum<float>` */
    const char *entry; /* as in the PTX: `_Z3sumIfEvPT_` */
    size_t parameter_count;
    const struct simt_parameter *const *parameters;
    uint32_t pointer_bytes;
    uint32_t required_block[3]; /* 0 if any shape will do */
    uint32_t max_threads;       /* in a block, from its launch bounds; 0 if it has none */
};

/* NULL past the last. */
const struct simt_kernel *simt_module_kernel(const struct simt_module *module, size_t index);
/* Finds a kernel by either name. Spaces do not matter, and namespaces and template arguments can be left out
 * where that leaves one kernel. A NULL name finds the only kernel. On failure, the log lists them all. */
const struct simt_kernel *simt_module_find_kernel(const struct simt_module *module, const char *name,
                                                  struct simt_log *log);
/* Whether the name fits the kernel, by the same rules. */
bool simt_kernel_is_named(const struct simt_kernel *kernel, const char *name);
/* `sum<float>` for `_Z3sumIfEvPT_`. A symbol that is not mangled, or not understood, stays as it is. */
char *simt_demangle(const char *symbol);
/* As in `scale(float *x, int n)`. */
char *simt_kernel_signature(const struct simt_kernel *kernel);

/* ---- Devices ---- */

struct simt_device;

/* A finding that is known. This structure never grows. */
struct simt_acceptance {
    const char *kind; /* "race", "uninitialized" or "barrier-divergence" */
    uint32_t line;
};

/* How all launches of a device are checked (docs/checkers.md). */
struct simt_check_options {
    size_t size;
    bool check; /* find races, uninitialised reads and wrong warp masks */
    const struct simt_acceptance *accepted;
    size_t accepted_count;
    uint64_t schedule_seed;      /* not 0: execute as written, with blocks and warps in a shuffled order */
    uint32_t compared_schedules; /* run each launch in so many more orders, and compare the results */
};

struct simt_device_options {
    size_t size;
    const char *gpu;             /* a preset or the path of a configuration file; by default "h100" */
    const char *const *settings; /* KEY=VALUE, applied in order */
    size_t setting_count;
    unsigned host_threads;                   /* by default one for each core; no result depends on it */
    const char *vector_build;                /* one of simt_vector_build(); by default the best */
    const struct simt_check_options *checks; /* NULL for none */
};

/* Returns NULL if an option is wrong. */
struct simt_device *simt_device_create(const struct simt_device_options *options, struct simt_log *log);
/* Releases its memory and results too. Free its images first. */
void simt_device_free(struct simt_device *device);
const char *simt_device_name(const struct simt_device *device);
/* The builds of the instruction handlers that this host can run, best last. NULL past the end. */
const char *simt_vector_build(unsigned index);

struct simt_setting {
    const char *key, *value, *unit, *meaning;
    const char *origin; /* "published", "measured", "fitted", "assumed", "chosen", or "set" by the user */
    uint64_t number;    /* the whole part of the value; 0 if it is no number */
};

/* NULL past the last. */
const struct simt_setting *simt_device_setting(struct simt_device *device, size_t index);
/* NULL if there is no such key. */
const struct simt_setting *simt_device_find_setting(struct simt_device *device, const char *key);
/* How many such blocks an SM holds at once. */
uint32_t simt_device_resident_blocks(const struct simt_device *device, uint32_t threads,
                                     uint32_t registers_per_thread, uint32_t shared_bytes);
/* The same as text, with what limits them, and what other needs would give. */
char *simt_device_occupancy(const struct simt_device *device, uint32_t threads, uint32_t registers_per_thread,
                            uint32_t shared_bytes);

/* ---- Device memory ---- */

struct simt_buffer_options {
    size_t size;
    uint64_t bytes;
    const char *name;         /* for messages */
    uint32_t element_bytes;   /* so that messages can give an index */
    bool zeroed;              /* kernels may rely on its zeros; otherwise it is uninitialised until written */
    bool managed;             /* its address is valid on the host too */
    const char *element_type; /* as in "f32" or "i8", so that stepping can print the elements */
};

/* A stretch of device memory. This structure never grows. */
struct simt_span {
    uint64_t address, bytes;
};

/* Returns an address aligned to 256 bytes, or 0 if there is no room. Create the images of modules with 32-bit
 * addresses before allocating their buffers. */
uint64_t simt_allocate(struct simt_device *device, const struct simt_buffer_options *options,
                       struct simt_log *log);
/* Returns false unless simt_allocate gave this address, and it has not been released. */
bool simt_release(struct simt_device *device, uint64_t address, struct simt_log *log);
/* The whole buffer or variable around an address. Its address is 0 if there is none. */
struct simt_span simt_find_buffer(const struct simt_device *device, uint64_t address);
/* NULL if there is none. */
const char *simt_buffer_name(const struct simt_device *device, uint64_t address);
uint64_t simt_free_bytes(const struct simt_device *device);
/* Changes the setting heap_kb: the memory for malloc in kernels. */
void simt_device_set_heap(struct simt_device *device, uint64_t bytes);

enum simt_access { SIMT_READ, SIMT_WRITE };

/* The host storage of some device memory, which is how data gets in and out. It stays valid until the buffer
 * is released. SIMT_WRITE makes the span count as initialised. Returns NULL unless the span lies within one
 * buffer or variable. */
void *simt_map(struct simt_device *device, struct simt_span span, enum simt_access access,
               struct simt_log *log);

/* A copy of every buffer and variable, to launch again from the same state. */
struct simt_snapshot;

/* Keeps `device`. Returns NULL if the host has no room. */
struct simt_snapshot *simt_snapshot_create(struct simt_device *device, struct simt_log *log);
/* Puts the contents back into those that still exist. */
void simt_snapshot_restore(const struct simt_snapshot *snapshot);
void simt_snapshot_free(struct simt_snapshot *snapshot);

/* ---- Textures and surfaces: views of device memory (docs/textures.md) ---- */

enum simt_channel_kind { SIMT_CHANNEL_UNSIGNED, SIMT_CHANNEL_SIGNED, SIMT_CHANNEL_FLOAT };
enum simt_address_mode { SIMT_ADDRESS_CLAMP, SIMT_ADDRESS_BORDER, SIMT_ADDRESS_WRAP, SIMT_ADDRESS_MIRROR };

/* Texels always lie row by row. The storage decides how they are cached, and a buffer ignores its sampler. */
enum simt_texture_storage { SIMT_TEXTURE_ARRAY, SIMT_TEXTURE_PITCHED, SIMT_TEXTURE_BUFFER };

/* This structure never grows. */
struct simt_sampler {
    enum simt_address_mode address_modes[3];
    bool linear;     /* filtering */
    bool normalized; /* coordinates run from 0 to 1 */
};

struct simt_texture_options {
    size_t size;
    uint64_t address;
    uint64_t pitch_bytes; /* from row to row; by default there are no gaps */
    enum simt_texture_storage storage;
    uint32_t width, height, depth; /* in texels; 0 for the dimensions that it lacks */
    uint32_t layers;               /* 0 if it is not layered */
    bool cube;                     /* it, or each layer, has six faces */
    enum simt_channel_kind channel_kind;
    uint32_t channels, channel_bytes;
    bool unit_range;        /* integers are read as floats from 0, or -1, to 1 */
    const char *components; /* where the four results come from, as in "bgra" or "r001"; by default "rgba" */
    struct simt_sampler sampler;
    uint32_t border[4]; /* the bits of each channel outside the texture, as a kernel receives them */
};

/* Returns a handle, or 0 if the options are wrong. It serves as a texture object, a surface object or an
 * OpenCL image. To bind a texture or surface reference, store its 8 bytes in that variable. */
uint64_t simt_texture_create(struct simt_device *device, const struct simt_texture_options *options,
                             struct simt_log *log);
bool simt_texture_destroy(struct simt_device *device, uint64_t handle, struct simt_log *log);
/* The value of a sampler argument, which needs no freeing. 0 if an address mode is wrong. */
uint64_t simt_sampler_handle(const struct simt_sampler *sampler);

/* ---- Images: a module on a device, with its own copy of the module's variables ---- */

struct simt_image;

/* Keeps `device` and `module`. Returns NULL if the variables do not fit. */
struct simt_image *simt_image_create(struct simt_device *device, const struct simt_module *module,
                                     struct simt_log *log);
void simt_image_free(struct simt_image *image);
/* A __device__ or __constant__ variable, by its name in the source or the PTX. Its address is 0 if there is
 * none, and then the log lists the variables. */
struct simt_span simt_image_variable(const struct simt_image *image, const char *name, struct simt_log *log);

struct simt_resources {
    uint32_t registers;    /* for each thread, as estimated for blocks of one warp or of the required shape */
    uint32_t local_bytes;  /* for each thread, with its spills */
    uint32_t shared_bytes; /* that it declares for each block */
};

/* What a kernel of the image's module needs. Returns NULL if it cannot run on this device. */
const struct simt_resources *simt_image_resources(struct simt_image *image, const struct simt_kernel *kernel,
                                                  struct simt_log *log);

/* ---- Launches ---- */

enum simt_recorded_part {
    SIMT_RECORD_DIVERGENCE = 1 << 0,
    SIMT_RECORD_COALESCING = 1 << 1,
    SIMT_RECORD_BANKS = 1 << 2,
    SIMT_RECORD_PIPELINE = 1 << 3, /* a functional launch has none */
    SIMT_RECORD_PROFILE = 1 << 4,
    SIMT_RECORD_VALUES = 1 << 5, /* of a block's shared arrays at its barriers, for reports */
    SIMT_RECORD_EVERYTHING = (1 << 6) - 1,
};

/* From `first` up to but not including `end`; all zero for no choice. This structure never grows. */
struct simt_range {
    uint64_t first, end;
};

/* What to remember of a launch (docs/traces.md). It changes no result and no cycle count. */
struct simt_recording_options {
    size_t size;
    unsigned parts; /* SIMT_RECORD bits. With none, just enough for the summary's advice. */
    /* Totals always cover the launch, and detail only this window: by default, block 0. */
    struct simt_range blocks, warps, lines, cycles;
    bool unabridged; /* keep far more detail, and fold no repeats */
};

/* A debugger's prompt, which stops the launch before its first instruction (docs/stepping.md). Both functions
 * are called on the caller's thread. `quit` ends the launch with an `interrupted` finding. */
struct simt_stepping_options {
    size_t size;
    void (*show)(void *context, const char *text);
    /* A line that stays valid until the next call. NULL lets the kernel run to its end. */
    const char *(*next_command)(void *context);
    void *context;
    bool coloured;
};

struct simt_launch_options {
    size_t size;
    uint32_t grid[3], block[3]; /* all six must be set */
    uint32_t shared_bytes;      /* dynamic shared memory for each block */
    /* For each parameter, its bytes. A local pointer has instead a uint32_t: the size of its array. */
    const void *const *arguments;
    bool functional;           /* results and access counters only, no timing */
    bool as_written;           /* time each PTX instruction as it stands, not as ptxas would compile it */
    bool warm_caches;          /* keep what earlier launches left in the caches */
    bool cooperative;          /* all blocks must be resident at once */
    uint32_t registers;        /* for each thread, instead of the estimate */
    uint32_t max_registers;    /* caps the estimate; the excess is spilled */
    uint64_t max_instructions; /* stop with a `limit` finding after about this many warp instructions */
    /* Called often, on the caller's thread. Returning false ends the launch with an `interrupted` finding. */
    bool (*on_progress)(void *context, uint64_t blocks_done, uint64_t block_count);
    void *context;
    const struct simt_recording_options *recording; /* NULL: nothing is recorded, and there is no advice */
    const struct simt_stepping_options *stepping;   /* if not NULL, the launch is functional and as written */
    bool footprint;                                 /* list in the result what the kernel read and wrote */
    uint32_t global_offset[3], work_dimensions;     /* for OpenCL: %envreg3 to %envreg6 */
};

/* Every kind that a finding can have, as in "out-of-bounds". NULL past the last. */
const char *simt_finding_kind(size_t index);

struct simt_finding {
    const char *kind;
    const char *message;
    const char *file; /* the CUDA or OpenCL source if that is known, else the PTX; "" if neither */
    uint32_t line, ptx_line;
};

struct simt_result {
    uint64_t cycles;    /* with the fixed launch cost; 0 in a functional launch */
    double seconds;     /* the same, at the GPU's clock rate */
    const char *output; /* what the kernel printed */
    size_t output_length;
    size_t finding_count; /* 0 if the kernel ran to its end and did nothing wrong */
    const struct simt_finding *const *findings;
    /* With `footprint`: the bytes of device memory that it read and wrote, by address. Atomics count as
     * writes, and textures and surfaces are left out. */
    const struct simt_span *reads, *writes;
    size_t read_count, write_count;
    bool has_ended; /* every block ran to its end, whatever the checkers found */
};

/* Runs a kernel of the image's module to its end. Returns NULL if it cannot start; one that faults has a
 * result with findings. The device owns the result. */
const struct simt_result *simt_launch(struct simt_image *image, const struct simt_kernel *kernel,
                                      const struct simt_launch_options *options, struct simt_log *log);
/* Releases the results so far, and leaves them out of later statistics. */
void simt_device_forget_results(struct simt_device *device);
/* The machine-like operations by which the kernel is timed on the image's GPU, as text. NULL if the kernel
 * cannot run there. */
char *simt_timed_form(struct simt_image *image, const struct simt_kernel *kernel, struct simt_log *log);

/* ---- Statistics ---- */

/* A number that launches report: `cycles`, a counter, or the use of a resource. This structure never grows.
 */
struct simt_figure {
    const char *key, *meaning;
    bool needs_timing;
};

/* Its key is NULL past the last. */
struct simt_figure simt_figure(size_t index);
uint64_t simt_result_figure(const struct simt_result *result, size_t index);

/* One screen of text: time, occupancy, divergence, coalescing, bank conflicts and stalls. */
char *simt_result_summary(const struct simt_result *result);
/* The findings and notes as a compiler would print them, each with its line of source. May be empty. */
char *simt_result_messages(const struct simt_result *result);
/* The settings, and every launch so far with its findings. */
char *simt_device_json(const struct simt_device *device);

/* ---- Traces of a recorded launch (docs/traces.md) ---- */

/* As text, 100 columns wide: those of the SIMT_RECORD parts that were recorded. */
char *simt_result_trace(const struct simt_result *result, unsigned parts, bool coloured);

/* The totals of a source line over the whole launch. This structure never grows. */
struct simt_line {
    const char *file;
    const char *text; /* without indentation; "" if the file cannot be read */
    uint32_t number;
    uint64_t warp_instructions, divergent_branches;
    uint64_t global_sectors; /* of loads, stores and atomics */
    uint64_t bank_conflicts;
    uint64_t stall_cycles; /* in which a scheduler issued nothing because the line was not ready */
};

/* The lines that have code, by file and number, of a launch that recorded SIMT_RECORD_PROFILE. Its file is
 * NULL past the last. */
struct simt_line simt_result_line(const struct simt_result *result, size_t index);

enum simt_trace_format { SIMT_TRACE_JSON_LINES, SIMT_TRACE_CHROME, SIMT_TRACE_KANATA };

/* All that was recorded, for other programs. The last two formats show SIMT_RECORD_PIPELINE. */
char *simt_result_export(const struct simt_result *result, enum simt_trace_format format);

/* ---- Reports: launches of any devices, shown together (docs/report.md) ---- */

struct simt_report;

struct simt_report *simt_report_create(void);
void simt_report_free(struct simt_report *report);
/* Keeps nothing of `result`. `label` tells runs of one kernel apart, and may be NULL. The diagrams need a
 * launch that recorded SIMT_RECORD_EVERYTHING. */
void simt_report_add(struct simt_report *report, const struct simt_result *result, const char *label);
/* False if the report would show only the figures of such a launch, so that recording it would be in vain:
 * it has diagrams for the first launch of each kernel and label. */
bool simt_report_wants_recording(const struct simt_report *report, const struct simt_kernel *kernel,
                                 const char *label);
/* Makes the report one of a whole program. Keeps nothing of `timeline`. */
struct simt_timeline;
void simt_report_set_timeline(struct simt_report *report, const struct simt_timeline *timeline);
/* One page that needs no other file and no network. */
char *simt_report_html(const struct simt_report *report);
/* As text: the launches side by side, in all that differs between them. */
char *simt_report_comparison(const struct simt_report *report);

/* ---- The timeline of a whole program (docs/host-programs.md) ---- */

enum simt_activity_kind {
    SIMT_ACTIVITY_KERNEL,
    SIMT_ACTIVITY_TO_DEVICE,
    SIMT_ACTIVITY_TO_HOST,
    SIMT_ACTIVITY_ON_DEVICE,
    SIMT_ACTIVITY_FILL,
};

/* A launch or a transfer. This structure never grows. */
struct simt_activity {
    enum simt_activity_kind kind;
    uint32_t device;
    const char *queue; /* as in "stream 2" */
    uint64_t start_ns, end_ns;
    const struct simt_result *result; /* of a launch, else NULL */
    uint64_t bytes;                   /* of a transfer */
    bool is_pinned;                   /* its host memory is */
};

struct simt_timeline {
    size_t size;
    const struct simt_device *device; /* one of the devices, which are all alike */
    const struct simt_activity *activities;
    size_t activity_count;
    const struct simt_finding *findings; /* that belong to no single launch */
    size_t finding_count;
};

/* The kernel's name, or a phrase such as "copy to host". */
const char *simt_activity_name(const struct simt_activity *activity);
/* Calls and time for each kernel and each kind of transfer. */
char *simt_timeline_table(const struct simt_timeline *timeline);
/* As simt_device_json, with a member "timeline". */
char *simt_timeline_json(const struct simt_timeline *timeline);
char *simt_timeline_chrome_trace(const struct simt_timeline *timeline);

#ifdef __cplusplus
}
#endif
