/* What the files of the CUDA runtime share. Everything here is used under the session's lock. */
#pragma once

#include "sim/cuda/include/cuda_runtime_api.h"
#include "sim/cuda/include/simt_linkage.h"
#include "sim/host/session.h"

/* Starts an API function that fails once a kernel's fault has spoilt the context. */
#define CUDA_CALL() \
    SESSION_CALL(); \
    TRY(cuda_check_context())

/* Explains an error, makes it the thread's last, and has it as its value. */
#define REFUSE(error, ...) (session_explain(__VA_ARGS__), cuda_remember(error))

#define REQUIRE(pointer) \
    if (!(pointer))      \
    return REFUSE(cudaErrorInvalidValue, "the argument '%s' is NULL", #pointer)

static inline struct simt_device *cuda_device(void)
{
    return session_device(0);
}

static inline void *as_pointer(uint64_t address)
{
    return (void *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr)
}

/* ---- errors.c ---- */

static inline cudaError_t cuda_remember(cudaError_t error)
{
    extern _Thread_local cudaError_t cuda_last_error;
    return cuda_last_error = error;
}

cudaError_t cuda_check_context(void);
/* As on a GPU, the host learns of a fault only when it next waits. */
void cuda_note_fault(const struct simt_finding *fault);
bool cuda_has_faulted(void);
cudaError_t cuda_wait(session_ticket ticket);
void cuda_forget_fault(void);

/* ---- handles.c: a handle is never used twice, so a stale or made-up one is always noticed ---- */

enum handle_kind { HANDLE_STREAM = 1, HANDLE_EVENT, HANDLE_ARRAY, HANDLE_MODULE, HANDLE_FUNCTION };

/* Makes a zeroed object, which the table owns. */
void *handle_create(enum handle_kind kind, size_t bytes);
/* NULL, after an explanation, if the handle is not a live one of that kind. */
void *handle_object(const void *handle, enum handle_kind kind);
void handle_destroy(const void *handle);
void handle_destroy_all(enum handle_kind kind);

/* ---- device.c ---- */

cudaError_t cuda_check_device(int device);

/* ---- streams.c ---- */

struct stream;

cudaError_t stream_find(cudaStream_t handle, struct stream **stream);
/* What its next work must follow. Valid until the next call. */
struct session_order stream_order(struct stream *stream);
void stream_append(struct stream *stream, session_ticket ticket);
cudaError_t streams_wait_for_all(void);
void streams_reset(void);

/* ---- memory.c ---- */

enum memory_kind { MEMORY_PAGEABLE, MEMORY_REGISTERED, MEMORY_PINNED, MEMORY_MANAGED, MEMORY_DEVICE };

enum memory_kind cuda_memory_kind(uint64_t address);
/* `name` is for messages, unless the program has a better one. */
cudaError_t cuda_allocate(void **pointer, size_t bytes, enum memory_kind kind, const char *name);
void cuda_free_all(void);
void cuda_report_leaks(void);

/* ---- copies.c ---- */

/* Where the rows of a box of bytes lie. */
struct box_place {
    uint64_t address, pitch, rows_per_slice;
};

struct box_copy {
    struct box_place to, from;
    struct cudaExtent extent; /* its width is in bytes */
    enum cudaMemcpyKind kind;
    cudaStream_t stream;
    bool is_async;
};

cudaError_t cuda_copy(struct box_copy copy);
/* Repeats the `element_bytes` at `element`. */
cudaError_t cuda_fill(struct box_place place, struct cudaExtent extent, const void *element,
                      size_t element_bytes, cudaStream_t stream);

/* ---- host_memory.c ---- */

bool host_has_memory(uint64_t address, uint64_t bytes);
/* From now on, a crash on a device address is explained. */
void host_watch_for_device_pointers(void);

/* ---- modules.c ---- */

struct cuda_module {
    struct simt_module *code;
    struct simt_image *image;
    uint32_t max_registers;
    bool has_managed_variables;
};

struct cuda_function {
    struct cuda_module *module;
    const struct simt_kernel *kernel;
    uint32_t max_dynamic_shared_bytes;
    bool is_prepared;
    int carveout;
};

cudaError_t module_load(struct cuda_module *module, const struct simt_source *source);
cudaError_t function_of_record(struct __simt_kernel *record, struct cuda_function **function);
cudaError_t function_of_stub(const void *stub, struct cuda_function **function);
cudaError_t variable_of_shadow(const void *shadow, struct simt_span *variable);
/* Gives the variables their first values again. */
void modules_reset(void);

/* ---- launches.c ---- */

struct launch_shape {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    bool is_cooperative;
};

cudaError_t function_launch(struct cuda_function *function, struct launch_shape shape,
                            const void *const *arguments);
cudaError_t function_attributes(struct cuda_function *function, struct cudaFuncAttributes *attributes);
cudaError_t function_set_attribute(struct cuda_function *function, enum cudaFuncAttribute attribute,
                                   int value);
cudaError_t function_occupancy(struct cuda_function *function, int *blocks, int threads, size_t shared_bytes);

/* ---- arrays.c ---- */

/* Its texels lie row by row, without gaps. */
struct array {
    void *texels;
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent; /* in texels, as it was given */
    unsigned flags;
};

cudaError_t array_find(cudaArray_const_t handle, const struct array **array);
cudaError_t format_describe(const struct cudaChannelFormatDesc *format, struct simt_texture_options *texture);

/* ---- textures.c ---- */

/* A program may change a texture reference's modes after it has bound it. */
cudaError_t references_update(void);
void references_reset(void);
