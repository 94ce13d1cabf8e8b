/* Allocation. Kernels can use pinned memory as they use managed memory, so the library holds both alike. */
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/cuda/runtime.h"

enum { PITCH_ALIGNMENT = 512, ALL_HOST_FLAGS = 7 };

struct block {
    struct simt_span span;
    enum memory_kind kind;
};

static void *blocks; /* a search tree */
static unsigned allocation_count;
static _Thread_local struct simt_buffer_options next_buffer;

/* Blocks that overlap are equal. */
static int compare_blocks(const void *left, const void *right)
{
    struct simt_span a = ((const struct block *)left)->span, b = ((const struct block *)right)->span;
    return a.address < b.address ? -(b.address - a.address >= a.bytes) : a.address - b.address >= b.bytes;
}

static struct block *find_block(uint64_t address, uint64_t bytes)
{
    struct block **node = tfind(&(struct block){.span = {address, bytes}}, &blocks, compare_blocks);
    return node ? *node : NULL;
}

static void add_block(struct simt_span span, enum memory_kind kind)
{
    struct block *block = host_allocate(sizeof *block);
    *block = (struct block){span, kind};
    tsearch(block, &blocks, compare_blocks);
}

static void remove_block(struct block *block)
{
    tdelete(block, &blocks, compare_blocks);
    if (block->kind != MEMORY_REGISTERED)
        simt_release(cuda_device(), block->span.address, NULL);
    free(block);
}

void cuda_free_all(void)
{
    while (blocks)
        remove_block(*(struct block **)blocks);
}

static void report_leak(const void *node, VISIT visit, int depth)
{
    (void)depth;
    const struct block *block = *(const struct block *const *)node;
    if ((visit == postorder || visit == leaf) && block->kind != MEMORY_REGISTERED)
        session_report_leak(simt_buffer_name(cuda_device(), block->span.address), block->span.bytes);
}

void cuda_report_leaks(void)
{
    twalk(blocks, report_leak);
}

enum memory_kind cuda_memory_kind(uint64_t address)
{
    const struct block *block = find_block(address, 1);
    if (block)
        return block->kind;
    if (!simt_find_buffer(cuda_device(), address).address)
        return MEMORY_PAGEABLE;
    return host_has_memory(address, 1) ? MEMORY_MANAGED : MEMORY_DEVICE; /* a variable */
}

void __simt_name_buffer(const char *name, size_t element_bytes)
{
    next_buffer = (struct simt_buffer_options){.name = name, .element_bytes = (uint32_t)element_bytes};
}

cudaError_t cuda_allocate(void **pointer, size_t bytes, enum memory_kind kind, const char *name)
{
    struct simt_buffer_options options = next_buffer;
    next_buffer.name = NULL;
    next_buffer.element_bytes = 0;
    REQUIRE(pointer);
    *pointer = NULL;
    if (!bytes)
        return cudaSuccess;
    char numbered[64];
    snprintf(numbered, sizeof numbered, "%s %u", name, ++allocation_count);
    options.size = sizeof options;
    options.bytes = bytes;
    options.name = options.name ? options.name : numbered;
    /* The host's own stores cannot be seen, so memory that it shares counts as initialised. */
    options.managed = options.zeroed = kind != MEMORY_DEVICE;
    uint64_t address = simt_allocate(cuda_device(), &options, tool_log());
    if (!address)
        return REFUSE(cudaErrorMemoryAllocation, "out of memory");
    add_block((struct simt_span){address, bytes}, kind);
    session_on_exit(cuda_report_leaks);
    host_watch_for_device_pointers();
    *pointer = as_pointer(address);
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **pointer, size_t bytes)
{
    CUDA_CALL();
    return cuda_allocate(pointer, bytes, MEMORY_DEVICE, "buffer");
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream)
{
    CUDA_CALL();
    struct stream *found;
    TRY(stream_find(stream, &found));
    return cudaMalloc(pointer, bytes);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags)
{
    CUDA_CALL();
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return REFUSE(cudaErrorInvalidValue, "the flags must be cudaMemAttachGlobal or cudaMemAttachHost");
    return cuda_allocate(pointer, bytes, MEMORY_MANAGED, "managed buffer");
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    CUDA_CALL();
    REQUIRE(pitch);
    size_t bytes;
    *pitch = (width + PITCH_ALIGNMENT - 1) / PITCH_ALIGNMENT * PITCH_ALIGNMENT;
    return cudaMalloc(pointer,
                      *pitch < width || __builtin_mul_overflow(*pitch, height, &bytes) ? SIZE_MAX : bytes);
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent)
{
    CUDA_CALL();
    REQUIRE(pointer);
    size_t rows;
    *pointer = make_cudaPitchedPtr(NULL, 0, extent.width, extent.height);
    return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width,
                           __builtin_mul_overflow(extent.height, extent.depth, &rows) ? SIZE_MAX : rows);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags)
{
    CUDA_CALL();
    if (flags & ~ALL_HOST_FLAGS)
        return REFUSE(cudaErrorInvalidValue, "0x%x are not flags of pinned memory", flags);
    return cuda_allocate(pointer, bytes, MEMORY_PINNED, "pinned buffer");
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes)
{
    CUDA_CALL();
    return cudaHostAlloc(pointer, bytes, cudaHostAllocDefault);
}

static cudaError_t free_block(void *pointer, bool is_pinned)
{
    uint64_t address = (uintptr_t)pointer;
    struct block *block = find_block(address, 1);
    const char *name = simt_buffer_name(cuda_device(), address);
    if (!pointer)
        return cudaSuccess;
    if (!block && name)
        return REFUSE(cudaErrorInvalidValue, "the host did not allocate '%s', so it cannot free it", name);
    if (!name) {
        simt_release(cuda_device(), address, tool_log());
        return REFUSE(cudaErrorInvalidValue, "a double free, or a pointer that CUDA did not allocate");
    }
    if (block->span.address != address)
        return REFUSE(cudaErrorInvalidValue, "%p is not the start of '%s'", pointer, name);
    if (is_pinned != (block->kind == MEMORY_PINNED))
        return REFUSE(cudaErrorInvalidValue, "'%s' must be freed with %s", name,
                      is_pinned ? "cudaFree" : "cudaFreeHost");
    remove_block(block);
    return cudaSuccess;
}

cudaError_t cudaFree(void *pointer)
{
    CUDA_CALL();
    TRY(pointer ? streams_wait_for_all() : cudaSuccess);
    return free_block(pointer, false);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    CUDA_CALL();
    struct stream *found;
    TRY(stream_find(stream, &found));
    return free_block(pointer, false);
}

cudaError_t cudaFreeHost(void *pointer)
{
    CUDA_CALL();
    TRY(pointer ? streams_wait_for_all() : cudaSuccess);
    return free_block(pointer, true);
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags)
{
    CUDA_CALL();
    uint64_t address = (uintptr_t)pointer;
    if (!bytes || flags & ~ALL_HOST_FLAGS || !host_has_memory(address, bytes))
        return REFUSE(cudaErrorInvalidValue, "the flags are wrong, or %zu bytes at %p are not host memory",
                      bytes, pointer);
    if (find_block(address, bytes))
        return REFUSE(cudaErrorHostMemoryAlreadyRegistered, "some of this memory is pinned already");
    add_block((struct simt_span){address, bytes}, MEMORY_REGISTERED);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer)
{
    CUDA_CALL();
    struct block *block = find_block((uintptr_t)pointer, 1);
    if (!block || block->kind != MEMORY_REGISTERED)
        return REFUSE(cudaErrorHostMemoryNotRegistered, "%p was not registered", pointer);
    remove_block(block);
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **device_pointer, void *pointer, unsigned flags)
{
    CUDA_CALL();
    REQUIRE(device_pointer);
    enum memory_kind kind = cuda_memory_kind((uintptr_t)pointer);
    if (kind == MEMORY_REGISTERED)
        return REFUSE(cudaErrorNotSupported,
                      "kernels cannot reach registered memory here; use cudaHostAlloc");
    if (flags || (kind != MEMORY_PINNED && kind != MEMORY_MANAGED))
        return REFUSE(cudaErrorInvalidValue, "%p is not pinned memory, or the flags are not 0", pointer);
    *device_pointer = pointer;
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    CUDA_CALL();
    if (free_bytes)
        *free_bytes = simt_free_bytes(cuda_device());
    if (total_bytes)
        *total_bytes = session_setting("memory_mb") << 20;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    static const enum cudaMemoryType types[] = {[MEMORY_PAGEABLE] = cudaMemoryTypeUnregistered,
                                                [MEMORY_REGISTERED] = cudaMemoryTypeHost,
                                                [MEMORY_PINNED] = cudaMemoryTypeHost,
                                                [MEMORY_MANAGED] = cudaMemoryTypeManaged,
                                                [MEMORY_DEVICE] = cudaMemoryTypeDevice};
    CUDA_CALL();
    REQUIRE(attributes);
    enum memory_kind kind = cuda_memory_kind((uintptr_t)pointer);
    *attributes = (struct cudaPointerAttributes){
        types[kind], kind == MEMORY_PAGEABLE ? cudaInvalidDeviceId : 0,
        kind >= MEMORY_PINNED ? (void *)pointer : NULL, kind != MEMORY_DEVICE ? (void *)pointer : NULL};
    return cudaSuccess;
}

/* Pages do not migrate here, so a hint has only to be valid. */
static cudaError_t check_hint(const void *pointer, size_t bytes, int device)
{
    struct simt_span span = {(uintptr_t)pointer, bytes};
    if (cuda_memory_kind(span.address) != MEMORY_MANAGED ||
        !simt_map(cuda_device(), span, SIMT_READ, tool_log()))
        return REFUSE(cudaErrorInvalidValue, "%zu bytes at %p are not managed memory", bytes, pointer);
    return device == cudaCpuDeviceId ? cudaSuccess : cuda_check_device(device);
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device, cudaStream_t stream)
{
    CUDA_CALL();
    struct stream *found;
    TRY(stream_find(stream, &found));
    return check_hint(pointer, bytes, device);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice, int device)
{
    CUDA_CALL();
    if (advice < cudaMemAdviseSetReadMostly || advice > cudaMemAdviseUnsetAccessedBy)
        return REFUSE(cudaErrorInvalidValue, "%d is no advice", advice);
    return check_hint(pointer, bytes, advice <= cudaMemAdviseUnsetReadMostly ? 0 : device);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes, unsigned flags)
{
    CUDA_CALL();
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost && flags != cudaMemAttachSingle)
        return REFUSE(cudaErrorInvalidValue, "0x%x is not one of the cudaMemAttach flags", flags);
    return cudaMemPrefetchAsync(pointer, bytes, 0, stream);
}
