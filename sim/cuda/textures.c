/* Texture and surface objects, and the texture references of older programs. */
#include <string.h>

#include "sim/cuda/runtime.h"

static struct binding {
    const struct textureReference *reference;
    struct textureReference modes; /* as they were when the object was made */
    struct cudaResourceDesc resource;
    cudaTextureObject_t object; /* 0 if it is not bound */
} * bindings;
static size_t binding_count;

static cudaError_t describe_array(cudaArray_const_t handle, struct simt_texture_options *texture)
{
    enum { FACES = 6 };
    const struct array *array;
    TRY(array_find(handle, &array));
    uint32_t depth = (uint32_t)array->extent.depth;
    texture->storage = SIMT_TEXTURE_ARRAY;
    texture->address = (uintptr_t)array->texels;
    texture->width = (uint32_t)array->extent.width;
    texture->height = (uint32_t)array->extent.height;
    texture->cube = array->flags & cudaArrayCubemap;
    if (array->flags & cudaArrayLayered)
        texture->layers = texture->cube ? depth / FACES : depth;
    else if (!texture->cube)
        texture->depth = depth;
    return format_describe(&array->format, texture);
}

static cudaError_t describe_resource(const struct cudaResourceDesc *resource,
                                     struct simt_texture_options *texture)
{
    REQUIRE(resource);
    *texture = (struct simt_texture_options){.size = sizeof *texture};
    switch (resource->resType) {
    case cudaResourceTypeArray:
        return describe_array(resource->res.array.array, texture);
    case cudaResourceTypeLinear:
        TRY(format_describe(&resource->res.linear.desc, texture));
        texture->storage = SIMT_TEXTURE_BUFFER;
        texture->address = (uintptr_t)resource->res.linear.devPtr;
        texture->width =
            (uint32_t)(resource->res.linear.sizeInBytes / texture->channels / texture->channel_bytes);
        return cudaSuccess;
    case cudaResourceTypePitch2D:
        texture->storage = SIMT_TEXTURE_PITCHED;
        texture->address = (uintptr_t)resource->res.pitch2D.devPtr;
        texture->width = (uint32_t)resource->res.pitch2D.width;
        texture->height = (uint32_t)resource->res.pitch2D.height;
        texture->pitch_bytes = resource->res.pitch2D.pitchInBytes;
        return format_describe(&resource->res.pitch2D.desc, texture);
    default:
        return REFUSE(cudaErrorInvalidValue, "the resource must be an array, or linear or pitched memory");
    }
}

static cudaError_t describe_sampling(const struct cudaTextureDesc *sampling,
                                     struct simt_texture_options *texture)
{
    static const enum simt_address_mode modes[] = {SIMT_ADDRESS_WRAP, SIMT_ADDRESS_CLAMP, SIMT_ADDRESS_MIRROR,
                                                   SIMT_ADDRESS_BORDER};
    REQUIRE(sampling);
    bool is_integer = texture->channel_kind != SIMT_CHANNEL_FLOAT;
    if (sampling->sRGB)
        return REFUSE(cudaErrorNotSupported, "the simulator has no sRGB textures");
    if (sampling->readMode == cudaReadModeNormalizedFloat && (!is_integer || texture->channel_bytes > 2))
        return REFUSE(cudaErrorInvalidNormSetting,
                      "only integers of 8 or 16 bits can be read as normalised floats");
    texture->unit_range = sampling->readMode == cudaReadModeNormalizedFloat;
    texture->sampler.linear = sampling->filterMode == cudaFilterModeLinear;
    texture->sampler.normalized = sampling->normalizedCoords;
    if (texture->sampler.linear && is_integer && !texture->unit_range)
        return REFUSE(cudaErrorInvalidFilterSetting, "linear filtering needs texels that are read as floats");
    for (size_t axis = 0; axis < 3; axis++) {
        enum cudaTextureAddressMode mode = sampling->addressMode[axis];
        if (mode >= COUNT_OF(modes))
            return REFUSE(cudaErrorInvalidValue, "%d is not an address mode", mode);
        bool applies = sampling->normalizedCoords || mode == cudaAddressModeBorder;
        texture->sampler.address_modes[axis] = applies ? modes[mode] : SIMT_ADDRESS_CLAMP;
    }
    memcpy(texture->border, sampling->borderColor, sizeof texture->border);
    return cudaSuccess;
}

static cudaError_t create(cudaTextureObject_t *object, const struct simt_texture_options *texture)
{
    REQUIRE(object);
    *object = simt_texture_create(cuda_device(), texture, tool_log());
    return *object ? cudaSuccess : REFUSE(cudaErrorInvalidValue, "the description is wrong");
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object, const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view)
{
    CUDA_CALL();
    struct simt_texture_options texture;
    if (view)
        return REFUSE(cudaErrorNotSupported, "the simulator has no resource views");
    TRY(describe_resource(resource, &texture));
    TRY(describe_sampling(sampling, &texture));
    return create(object, &texture);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *object, const struct cudaResourceDesc *resource)
{
    CUDA_CALL();
    struct simt_texture_options texture;
    TRY(describe_resource(resource, &texture));
    if (texture.storage != SIMT_TEXTURE_ARRAY)
        return REFUSE(cudaErrorInvalidValue, "a surface needs an array");
    return create(object, &texture);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object)
{
    CUDA_CALL();
    if (object && !simt_texture_destroy(cuda_device(), object, tool_log()))
        return REFUSE(cudaErrorInvalidValue, "there is no such object");
    return cudaSuccess;
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object)
{
    CUDA_CALL();
    return cudaDestroyTextureObject(object);
}

static void unbind(struct binding *binding)
{
    if (binding->object)
        simt_texture_destroy(cuda_device(), binding->object, NULL);
    binding->object = 0;
}

/* On the device, a reference is a variable that holds an object. */
static cudaError_t bind(struct binding *binding)
{
    struct simt_span variable;
    TRY(variable_of_shadow(binding->reference, &variable));
    struct textureReference modes = binding->modes = *binding->reference;
    struct cudaTextureDesc sampling = {
        .filterMode = modes.filterMode, .readMode = modes.readMode, .normalizedCoords = modes.normalized};
    memcpy(sampling.addressMode, modes.addressMode, sizeof sampling.addressMode);
    unbind(binding);
    TRY(cudaCreateTextureObject(&binding->object, &binding->resource, &sampling, NULL));
    memcpy(simt_map(cuda_device(), variable, SIMT_WRITE, NULL), &binding->object, sizeof binding->object);
    return cudaSuccess;
}

static struct binding *binding_of(const struct textureReference *reference)
{
    for (size_t i = 0; i < binding_count; i++)
        if (bindings[i].reference == reference)
            return &bindings[i];
    bindings = host_grow(bindings, binding_count, sizeof *bindings);
    bindings[binding_count] = (struct binding){.reference = reference};
    return &bindings[binding_count++];
}

static cudaError_t bind_to(const struct textureReference *reference, struct cudaResourceDesc resource,
                           size_t *offset)
{
    struct binding *binding = binding_of(reference);
    binding->resource = resource;
    if (offset)
        *offset = 0;
    return bind(binding);
}

cudaError_t references_update(void)
{
    for (struct binding *binding = bindings; binding && binding < bindings + binding_count; binding++)
        if (binding->object && memcmp(&binding->modes, binding->reference, sizeof binding->modes) != 0)
            TRY(bind(binding));
    return cudaSuccess;
}

void references_reset(void)
{
    while (binding_count)
        unbind(&bindings[--binding_count]);
}

cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *reference, const void *pointer,
                            const struct cudaChannelFormatDesc *format, size_t bytes)
{
    CUDA_CALL();
    REQUIRE(format);
    struct simt_span buffer = simt_find_buffer(cuda_device(), (uintptr_t)pointer);
    if (bytes == UINT_MAX && buffer.address)
        bytes = buffer.address + buffer.bytes - (uintptr_t)pointer;
    return bind_to(
        reference,
        (struct cudaResourceDesc){cudaResourceTypeLinear, .res.linear = {(void *)pointer, *format, bytes}},
        offset);
}

cudaError_t cudaBindTexture2D(size_t *offset, const struct textureReference *reference, const void *pointer,
                              const struct cudaChannelFormatDesc *format, size_t width, size_t height,
                              size_t pitch)
{
    CUDA_CALL();
    REQUIRE(format);
    struct cudaResourceDesc resource = {cudaResourceTypePitch2D,
                                        .res.pitch2D = {(void *)pointer, *format, width, height, pitch}};
    return bind_to(reference, resource, offset);
}

/* The array knows its own format. */
cudaError_t cudaBindTextureToArray(const struct textureReference *reference, cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *format)
{
    CUDA_CALL();
    REQUIRE(format);
    return bind_to(reference,
                   (struct cudaResourceDesc){cudaResourceTypeArray, .res.array = {(cudaArray_t)array}}, NULL);
}

cudaError_t cudaUnbindTexture(const struct textureReference *reference)
{
    CUDA_CALL();
    REQUIRE(reference);
    unbind(binding_of(reference));
    return cudaSuccess;
}
