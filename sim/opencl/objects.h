/* The objects behind OpenCL's handles, and what the files of this API share. */
#pragma once

#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>

#include "sim/host/session.h"

enum object_kind { PLATFORM, DEVICE, CONTEXT, QUEUE, MEMORY, SAMPLER, PROGRAM, KERNEL, EVENT };

/* The start of every object. It lives while the program has references to it or other objects hold it. */
struct object {
    const void *dispatch; /* first, for the ICD loader */
    enum object_kind kind;
    cl_uint references, holds;
    cl_context context;
    void (*destroy)(void *self);
};

struct _cl_platform_id {
    struct object object;
};

struct _cl_device_id {
    struct object object;
    unsigned index;
};

struct _cl_context {
    struct object object;
    cl_device_id *devices;
    cl_uint device_count;
    cl_context_properties *properties;
    size_t property_bytes;
    simt_cl_context_callback *notify;
    void *user_data;
    bool has_faulted; /* as on a real GPU, every wait fails from then on */
};

struct _cl_command_queue {
    struct object object;
    cl_device_id device;
    cl_command_queue_properties properties;
    const char *name;
    session_ticket barrier;  /* what every later command follows */
    session_ticket *tickets; /* of the commands since that barrier */
    size_t ticket_count;
};

struct mapping {
    struct mapping *next;
    char *pointer;
    cl_map_flags flags;
    size_t offset, region[3]; /* bytes in a row, rows and slices */
};

struct memory_callback {
    struct memory_callback *next;
    simt_cl_memory_callback *call;
    void *user_data;
};

struct _cl_mem {
    struct object object;
    cl_mem_object_type type;
    cl_mem_flags flags;
    size_t bytes;
    cl_mem parent; /* whose storage it uses, from `offset` on; or NULL */
    size_t offset;
    char *name;
    uint64_t *addresses; /* by device; 0 where it has not been */
    unsigned home;       /* the device that has its contents */
    char *host;          /* where it is mapped: the program's memory with CL_MEM_USE_HOST_PTR */
    struct mapping *mappings;
    struct memory_callback *callbacks;
    cl_mem next_pinned;

    cl_image_format format;
    size_t texel_bytes, extent[3]; /* the layers of an array count as its last dimension */
    size_t host_pitches[2];        /* of the rows and slices at `host` */
    uint64_t *textures;            /* by device */
};

struct _cl_sampler {
    struct object object;
    cl_bool is_normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
};

struct _cl_program {
    struct object object;
    char *text; /* OpenCL C, or the PTX of a binary */
    bool is_binary;
    cl_build_status status;
    char *options, *log;
    struct simt_module *module;
    struct simt_image **images; /* by device */
    cl_uint kernel_count;       /* kernel objects */
};

struct argument {
    void *bytes; /* NULL until it is set */
    cl_mem memory;
};

struct _cl_kernel {
    struct object object;
    cl_program program;
    const struct simt_kernel *kernel;
    struct argument *arguments;
};

/* What a command does once all that it waits for has been submitted. */
struct command {
    cl_command_type type;
    /* Returns the status, and sets the ticket unless the command could not start. NULL for a marker. */
    cl_int (*run)(void *work, struct session_order order, session_ticket *ticket);
    void (*release)(void *work);
    void *work;
    bool is_blocking;
};

struct event_callback {
    struct event_callback *next;
    simt_cl_event_callback *call;
    cl_int status;
    void *user_data;
};

struct _cl_event {
    struct object object;
    cl_command_queue queue; /* NULL for a user event */
    struct command command;
    cl_event *waits;
    cl_uint wait_count;
    cl_event next_pending;
    bool is_decided; /* it has its ticket, or has failed */
    cl_int failure;
    session_ticket ticket;
    struct event_callback *callbacks;
};

/* ---- object.c ---- */

/* These never return NULL. */
void *cl_alloc(size_t count, size_t size);
void *cl_copy(const void *data, size_t bytes);
/* With one reference. It holds `context`, which may be NULL. */
void *object_create(enum object_kind kind, size_t bytes, cl_context context, void (*destroy)(void *self));
/* Both accept NULL. */
void *object_hold(void *self);
void object_drop(void *self);
/* CL_SUCCESS for a live object of this kind; otherwise it explains, and gives that kind's error. */
cl_int object_check(const void *handle, enum object_kind kind);
/* Also checks that it belongs to the context. */
cl_int object_check_in(const void *handle, enum object_kind kind, cl_context context);
void objects_report_leaks(void);

/* Explains why the call fails, and gives the code. */
#define REFUSE(code, ...) (session_explain(__VA_ARGS__), (code))

/* How a function that creates something ends: gives `*created`, or NULL if `status` is a failure. */
void *creation_result(void *const *created, cl_int status, cl_int *error);
#define CREATED(handle, call) creation_result((void *const *)&(handle), call, error)

/* Answers a query with the parameters SIMT_CL_ANSWER. */
cl_int answer_bytes(const void *data, size_t bytes, SIMT_CL_ANSWER);
#define ANSWER_BYTES(data, bytes) answer_bytes(data, bytes, room, value, size)
#define ANSWER(type, answer) ANSWER_BYTES(&(type){answer}, sizeof(type))
#define ANSWER_TEXT(text) ANSWER_BYTES(text, strlen(text) + 1)
#define UNKNOWN_QUERY REFUSE(CL_INVALID_VALUE, "0x%X is not something that it can tell", query)

/* ---- platform.c, context.c ---- */

cl_platform_id the_platform(void);
cl_int context_check_device(cl_context context, cl_device_id device);

/* ---- event.c ---- */

/* Takes the command's work over, also on failure. The queue is known to be good. */
cl_int enqueue(cl_command_queue queue, struct command command, SIMT_CL_EVENTS);

/* ---- memory.c, image.c, sampler.c ---- */

/* `host` is the program's pointer, or NULL. */
cl_int memory_check_flags(cl_mem_flags flags, const void *host);
/* The caller fills in the rest. Without a parent, it gets storage on the context's first device. */
cl_int memory_create(cl_context context, cl_mem_flags flags, size_t bytes, cl_mem parent, cl_mem *created);
/* Its address on the order's device, where it is moved if need be. 0 if there is no room. */
uint64_t memory_bring(cl_mem memory, struct session_order order);
/* Whether host memory belongs to a mapped object that the API allocated, which is how OpenCL pins memory. */
bool memory_is_pinned(const void *host);
/* Where it is now. */
char *memory_storage(cl_mem memory, size_t offset, size_t bytes, enum simt_access access);
uint64_t image_texture(cl_mem image, struct session_order order);
/* The steps from row to row and slice to slice of a region in host memory, from the pitches that the program
 * gave. */
cl_int image_host_pitches(cl_mem_object_type type, const size_t region[3], size_t row, size_t slice,
                          size_t pitches[2]);
/* As the program sees it: 0 unless the image has slices or layers. */
size_t image_slice_pitch(cl_mem image);
/* Turns the four floats or integers of a colour into a texel. */
void image_encode(cl_mem image, const void *colour, void *texel);
/* The CLK_ bits by which a kernel knows it. */
uint32_t sampler_bits(cl_sampler sampler);

/* ---- program.c, kernel.c, icd.c ---- */

void arguments_free(struct argument *arguments, size_t count);

cl_int program_check_built(cl_program program);
/* NULL, with the reason in tool_log(), if the device cannot hold it. */
struct simt_image *program_image(cl_program program, unsigned device);
enum { DISPATCH_ENTRIES = 149 };
extern void (*const dispatch_table[DISPATCH_ENTRIES])(void);

enum {
    BUFFER_ALIGNMENT = 256,
    MAX_IMAGE_SIDE = 16384,
    MAX_IMAGE_3D_SIDE = 4096,
    MAX_IMAGE_LAYERS = 2048,
    MAX_IMAGE_BUFFER_TEXELS = 1 << 27,
};
