/* CUDA arrays, and copies in three dimensions, whose ends may be arrays. */
#include "sim/cuda/runtime.h"

enum { ALL_ARRAY_FLAGS = 15 };

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind)
{
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

cudaError_t format_describe(const struct cudaChannelFormatDesc *format, struct simt_texture_options *texture)
{
    static const enum simt_channel_kind kinds[] = {SIMT_CHANNEL_SIGNED, SIMT_CHANNEL_UNSIGNED,
                                                   SIMT_CHANNEL_FLOAT};
    REQUIRE(format);
    int bits = format->x;
    bool has_size = bits == 32 || bits == 16 || (bits == 8 && format->f != cudaChannelFormatKindFloat);
    bool is_even = format->z == format->w &&
                   (format->y == bits ? !format->z || format->z == bits : !format->y && !format->z);
    if (!has_size || !is_even || format->f >= COUNT_OF(kinds))
        return REFUSE(cudaErrorInvalidChannelDescriptor,
                      "a texel has 1, 2 or 4 equal channels of 8, 16 or 32 bits");
    texture->channel_kind = kinds[format->f];
    texture->channel_bytes = (uint32_t)bits / 8;
    texture->channels = format->z ? 4 : format->y ? 2 : 1;
    return cudaSuccess;
}

static size_t at_least_one(size_t size)
{
    return size ? size : 1;
}

static size_t texel_bytes(const struct array *array)
{
    return (size_t)(array->format.x + array->format.y + array->format.z + array->format.w) / 8;
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags)
{
    enum { LONGEST_SIDE = 131072 };
    CUDA_CALL();
    REQUIRE(array);
    TRY(format_describe(format, &(struct simt_texture_options){0}));
    if (!extent.width || extent.width > LONGEST_SIDE || extent.height > LONGEST_SIDE ||
        extent.depth > LONGEST_SIDE || flags & ~ALL_ARRAY_FLAGS)
        return REFUSE(cudaErrorInvalidValue, "an array cannot be %zu x %zu x %zu with flags 0x%x",
                      extent.width, extent.height, extent.depth, flags);
    struct array made = {NULL, *format, extent, flags};
    size_t texels = extent.width * at_least_one(extent.height) * at_least_one(extent.depth);
    TRY(cuda_allocate(&made.texels, texels * texel_bytes(&made), MEMORY_DEVICE, "array"));
    *array = handle_create(HANDLE_ARRAY, sizeof made);
    *(struct array *)handle_object(*array, HANDLE_ARRAY) = made;
    return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format, size_t width,
                            size_t height, unsigned flags)
{
    CUDA_CALL();
    return cudaMalloc3DArray(array, format, make_cudaExtent(width, height, 0), flags);
}

cudaError_t array_find(cudaArray_const_t handle, const struct array **array)
{
    *array = handle_object(handle, HANDLE_ARRAY);
    return *array ? cudaSuccess : cuda_remember(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaFreeArray(cudaArray_t array)
{
    CUDA_CALL();
    const struct array *found;
    if (!array)
        return cudaSuccess;
    TRY(array_find(array, &found));
    TRY(cudaFree(found->texels));
    handle_destroy(array);
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array)
{
    CUDA_CALL();
    REQUIRE(format);
    const struct array *found;
    TRY(array_find(array, &found));
    *format = found->format;
    return cudaSuccess;
}

static struct box_place place_in(struct cudaPitchedPtr memory, struct cudaPos at)
{
    return (struct box_place){(uintptr_t)memory.ptr + (at.z * memory.ysize + at.y) * memory.pitch + at.x,
                              memory.pitch, memory.ysize};
}

static bool fits(size_t start, size_t length, size_t room)
{
    return start <= room && length <= room - start;
}

/* Both x and the width are in bytes. */
static cudaError_t place_in_array(struct box_place *place, cudaArray_const_t handle, struct cudaPos at,
                                  struct cudaExtent extent)
{
    const struct array *array;
    TRY(array_find(handle, &array));
    size_t pitch = array->extent.width * texel_bytes(array), height = at_least_one(array->extent.height);
    if (!fits(at.x, extent.width, pitch) || !fits(at.y, extent.height, height) ||
        !fits(at.z, extent.depth, at_least_one(array->extent.depth)))
        return REFUSE(cudaErrorInvalidValue, "the copy passes the edge of the array");
    *place = place_in(make_cudaPitchedPtr(array->texels, pitch, pitch, height), at);
    return cudaSuccess;
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t array, size_t x_bytes, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, enum cudaMemcpyKind kind)
{
    CUDA_CALL();
    struct box_place to;
    TRY(place_in_array(&to, array, make_cudaPos(x_bytes, y, 0), make_cudaExtent(width, height, 1)));
    return cudaMemcpy2D(as_pointer(to.address), to.pitch, from, pitch, width, height, kind);
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t array, size_t x_bytes, size_t y,
                                  size_t width, size_t height, enum cudaMemcpyKind kind)
{
    CUDA_CALL();
    struct box_place from;
    TRY(place_in_array(&from, array, make_cudaPos(x_bytes, y, 0), make_cudaExtent(width, height, 1)));
    return cudaMemcpy2D(to, pitch, as_pointer(from.address), from.pitch, width, height, kind);
}

cudaError_t cudaMemcpyToArray(cudaArray_t array, size_t x_bytes, size_t y, const void *from, size_t bytes,
                              enum cudaMemcpyKind kind)
{
    CUDA_CALL();
    struct box_place to;
    TRY(place_in_array(&to, array, make_cudaPos(x_bytes, y, 0), make_cudaExtent(0, 1, 1)));
    return cudaMemcpy(as_pointer(to.address), from, bytes, kind);
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t array, size_t x_bytes, size_t y, size_t bytes,
                                enum cudaMemcpyKind kind)
{
    CUDA_CALL();
    struct box_place from;
    TRY(place_in_array(&from, array, make_cudaPos(x_bytes, y, 0), make_cudaExtent(0, 1, 1)));
    return cudaMemcpy(to, as_pointer(from.address), bytes, kind);
}

static cudaError_t place_end(struct box_place *place, cudaArray_const_t array, struct cudaPitchedPtr memory,
                             struct cudaPos at, struct cudaExtent extent, size_t element_bytes)
{
    if (!array == !memory.ptr)
        return REFUSE(cudaErrorInvalidValue, "each end of the copy must be either an array or a pointer");
    if (array)
        return place_in_array(place, array, make_cudaPos(at.x * element_bytes, at.y, at.z), extent);
    *place = place_in(memory, at);
    return cudaSuccess;
}

/* If an array takes part, the width is in its texels. */
static cudaError_t copy_3d(const struct cudaMemcpy3DParms *parameters, cudaStream_t stream, bool is_async)
{
    REQUIRE(parameters);
    const struct array *array = NULL;
    if (parameters->srcArray || parameters->dstArray)
        TRY(array_find(parameters->srcArray ? parameters->srcArray : parameters->dstArray, &array));
    size_t element = array ? texel_bytes(array) : 1;
    struct box_copy copy = {.extent = parameters->extent, parameters->kind, stream, is_async};
    copy.extent.width *= element;
    TRY(place_end(&copy.to, parameters->dstArray, parameters->dstPtr, parameters->dstPos, copy.extent,
                  element));
    TRY(place_end(&copy.from, parameters->srcArray, parameters->srcPtr, parameters->srcPos, copy.extent,
                  element));
    return cuda_copy(copy);
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy)
{
    CUDA_CALL();
    return copy_3d(copy, NULL, false);
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream)
{
    CUDA_CALL();
    return copy_3d(copy, stream, true);
}
