/* Copies and fills. Each is of a box of bytes, which may have just one row. */
#include <inttypes.h>
#include <string.h>

#include "sim/cuda/runtime.h"

/* One end of a copy. */
struct end {
    struct box_place place;
    enum memory_kind kind;
    struct simt_span span; /* from its first byte to its last; empty unless kernels can reach it */
    char *bytes;
};

static bool is_empty(struct cudaExtent extent)
{
    return !extent.width || !extent.height || !extent.depth;
}

static cudaError_t find_end(struct end *end, struct box_place place, struct cudaExtent extent,
                            enum simt_access access)
{
    const char *role = access == SIMT_READ ? "source" : "destination";
    if (!place.address)
        return REFUSE(cudaErrorInvalidValue, "the %s is NULL", role);
    if (extent.width > place.pitch)
        return REFUSE(cudaErrorInvalidPitchValue, "rows of %zu bytes do not fit the %s's pitch of %" PRIu64,
                      extent.width, role, place.pitch);
    unsigned __int128 rows = (unsigned __int128)(extent.depth - 1) * place.rows_per_slice + extent.height - 1;
    unsigned __int128 reach = rows > UINT64_MAX ? rows : rows * place.pitch + extent.width;
    struct simt_span span = {place.address, reach > UINT64_MAX ? UINT64_MAX : (uint64_t)reach};
    *end = (struct end){place, cuda_memory_kind(place.address), .bytes = as_pointer(place.address)};
    if (end->kind <= MEMORY_REGISTERED && host_has_memory(span.address, span.bytes))
        return cudaSuccess;
    if (end->kind <= MEMORY_REGISTERED && host_has_memory(span.address, 1))
        return REFUSE(cudaErrorInvalidValue, "%" PRIu64 " bytes pass the end of the %s's host memory",
                      span.bytes, role);
    end->span = span;
    end->bytes = simt_map(cuda_device(), span, access, tool_log());
    return end->bytes ? cudaSuccess : REFUSE(cudaErrorInvalidValue, "the %s is wrong", role);
}

static char *row_of(const struct end *end, size_t y, size_t z)
{
    return end->bytes + (z * end->place.rows_per_slice + y) * end->place.pitch;
}

static cudaError_t check_direction(const struct end *end, const char *role, bool should_be_on_device)
{
    if (should_be_on_device && end->kind <= MEMORY_REGISTERED)
        return REFUSE(cudaErrorInvalidValue,
                      "the direction wants the %s on the device, but it is a host pointer", role);
    return cudaSuccess;
}

static bool is_on_device(const struct end *end, bool is_said_to_be_on_host)
{
    return end->kind == MEMORY_DEVICE || (end->kind == MEMORY_MANAGED && !is_said_to_be_on_host);
}

/* The host waits for a copy with pageable memory even if it is asynchronous, and never for one on the device.
 */
static cudaError_t book_copy(const struct box_copy *copy, struct stream *stream, const struct end *to,
                             const struct end *from)
{
    bool to_device =
        is_on_device(to, copy->kind == cudaMemcpyDeviceToHost || copy->kind == cudaMemcpyHostToHost);
    bool from_device = is_on_device(from, copy->kind <= cudaMemcpyHostToDevice);
    if (!to_device && !from_device)
        return cudaStreamSynchronize(copy->stream);
    struct session_transfer transfer = {
        .kind = !to_device    ? SIMT_ACTIVITY_TO_HOST
                : from_device ? SIMT_ACTIVITY_ON_DEVICE
                              : SIMT_ACTIVITY_TO_DEVICE,
        .bytes = copy->extent.width * copy->extent.height * copy->extent.depth,
        .is_pinned = to->kind != MEMORY_PAGEABLE && from->kind != MEMORY_PAGEABLE,
    };
    /* With gaps between the rows, the span would hold bytes that are not touched. */
    transfer.read = from->span.bytes == transfer.bytes ? from->span : (struct simt_span){0};
    transfer.written = to->span.bytes == transfer.bytes ? to->span : (struct simt_span){0};
    session_ticket ticket = session_transfer(stream_order(stream), transfer);
    stream_append(stream, ticket);
    bool stays_on_device = to->kind == MEMORY_DEVICE && from->kind == MEMORY_DEVICE;
    return stays_on_device || (copy->is_async && transfer.is_pinned) ? cudaSuccess : cuda_wait(ticket);
}

cudaError_t cuda_copy(struct box_copy copy)
{
    struct stream *stream;
    struct end to, from;
    if (copy.kind > cudaMemcpyDefault)
        return REFUSE(cudaErrorInvalidMemcpyDirection, "%d is not a direction", copy.kind);
    TRY(stream_find(copy.stream, &stream));
    if (is_empty(copy.extent))
        return cudaSuccess;
    TRY(find_end(&from, copy.from, copy.extent, SIMT_READ));
    TRY(find_end(&to, copy.to, copy.extent, SIMT_WRITE));
    if (copy.kind != cudaMemcpyDefault) {
        TRY(check_direction(&to, "destination",
                            copy.kind == cudaMemcpyHostToDevice || copy.kind == cudaMemcpyDeviceToDevice));
        TRY(check_direction(&from, "source", copy.kind >= cudaMemcpyDeviceToHost));
    }
    TRY(book_copy(&copy, stream, &to, &from));
    for (size_t z = 0; z < copy.extent.depth; z++)
        for (size_t y = 0; y < copy.extent.height; y++)
            memmove(row_of(&to, y, z), row_of(&from, y, z), copy.extent.width);
    return cudaSuccess;
}

static void fill_row(char *row, size_t bytes, const void *element, size_t element_bytes)
{
    if (element_bytes == 1)
        memset(row, *(const unsigned char *)element, bytes);
    for (size_t x = 0; element_bytes > 1 && x < bytes; x += element_bytes)
        memcpy(row + x, element, element_bytes);
}

cudaError_t cuda_fill(struct box_place place, struct cudaExtent extent, const void *element,
                      size_t element_bytes, cudaStream_t stream)
{
    struct stream *found;
    struct end end;
    TRY(stream_find(stream, &found));
    if (is_empty(extent))
        return cudaSuccess;
    TRY(find_end(&end, place, extent, SIMT_WRITE));
    if (!end.span.bytes)
        return REFUSE(cudaErrorInvalidValue, "the destination is a host pointer");
    for (size_t z = 0; z < extent.depth; z++)
        for (size_t y = 0; y < extent.height; y++)
            fill_row(row_of(&end, y, z), extent.width, element, element_bytes);
    struct session_transfer fill = {SIMT_ACTIVITY_FILL, .bytes = extent.width * extent.height * extent.depth};
    fill.written = end.span.bytes == fill.bytes ? end.span : (struct simt_span){0};
    stream_append(found, session_transfer(stream_order(found), fill));
    return cudaSuccess;
}

static struct box_copy rows(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                            size_t height, enum cudaMemcpyKind kind)
{
    return (struct box_copy){{(uintptr_t)to, to_pitch, height},
                             {(uintptr_t)from, from_pitch, height},
                             {width, height, 1},
                             .kind = kind};
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind)
{
    CUDA_CALL();
    return cuda_copy(rows(to, to_pitch, from, from_pitch, width, height, kind));
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    CUDA_CALL();
    struct box_copy copy = rows(to, to_pitch, from, from_pitch, width, height, kind);
    copy.stream = stream;
    copy.is_async = true;
    return cuda_copy(copy);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    CUDA_CALL();
    return cudaMemcpy2D(to, bytes, from, bytes, bytes, 1, kind);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    CUDA_CALL();
    return cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t bytes)
{
    CUDA_CALL();
    TRY(cuda_check_device(to_device ? to_device : from_device));
    return cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice);
}

cudaError_t cudaMemset2DAsync(void *pointer, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream)
{
    CUDA_CALL();
    unsigned char byte = (unsigned char)value;
    return cuda_fill((struct box_place){(uintptr_t)pointer, pitch, height}, make_cudaExtent(width, height, 1),
                     &byte, 1, stream);
}

cudaError_t cudaMemset2D(void *pointer, size_t pitch, int value, size_t width, size_t height)
{
    CUDA_CALL();
    return cudaMemset2DAsync(pointer, pitch, value, width, height, NULL);
}

cudaError_t cudaMemsetAsync(void *pointer, int value, size_t bytes, cudaStream_t stream)
{
    CUDA_CALL();
    return cudaMemset2DAsync(pointer, bytes, value, bytes, 1, stream);
}

cudaError_t cudaMemset(void *pointer, int value, size_t bytes)
{
    CUDA_CALL();
    return cudaMemsetAsync(pointer, value, bytes, NULL);
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr pointer, int value, struct cudaExtent extent)
{
    CUDA_CALL();
    unsigned char byte = (unsigned char)value;
    return cuda_fill((struct box_place){(uintptr_t)pointer.ptr, pointer.pitch, pointer.ysize}, extent, &byte,
                     1, NULL);
}
