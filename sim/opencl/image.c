/* Images. Their texels lie row by row without gaps, and each device sees them through a texture. */
#include "sim/opencl/formats.h"

static bool is_array(cl_mem_object_type type)
{
    return type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

static bool has_height(cl_mem_object_type type)
{
    return type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE3D ||
           type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

static cl_int find_extent(const cl_image_desc *shape, size_t extent[3])
{
    cl_mem_object_type type = shape ? shape->image_type : 0;
    if (type < CL_MEM_OBJECT_IMAGE2D || type > CL_MEM_OBJECT_IMAGE1D_BUFFER || shape->num_mip_levels ||
        shape->num_samples || !shape->buffer != (type != CL_MEM_OBJECT_IMAGE1D_BUFFER))
        return REFUSE(CL_INVALID_IMAGE_DESCRIPTOR, "it needs a type of image without mipmaps or samples, and "
                                                   "a buffer only for CL_MEM_OBJECT_IMAGE1D_BUFFER");
    size_t side = type == CL_MEM_OBJECT_IMAGE3D ? MAX_IMAGE_3D_SIDE
                  : shape->buffer               ? MAX_IMAGE_BUFFER_TEXELS
                                                : MAX_IMAGE_SIDE;
    extent[0] = shape->image_width;
    extent[1] = has_height(type) ? shape->image_height : 1;
    extent[2] = type == CL_MEM_OBJECT_IMAGE3D ? shape->image_depth : 1;
    if (is_array(type))
        extent[1 + has_height(type)] = shape->image_array_size;
    for (unsigned axis = 0; axis < 3; axis++)
        if (!extent[axis] || extent[axis] > side ||
            (is_array(type) && shape->image_array_size > MAX_IMAGE_LAYERS))
            return REFUSE(CL_INVALID_IMAGE_SIZE, "an image cannot be %zu x %zu x %zu", extent[0], extent[1],
                          extent[2]);
    return CL_SUCCESS;
}

cl_int image_host_pitches(cl_mem_object_type type, const size_t region[3], size_t row, size_t slice,
                          size_t pitches[2])
{
    size_t from_row_to_row = type == CL_MEM_OBJECT_IMAGE1D_ARRAY && slice ? slice : row;
    pitches[0] = from_row_to_row ? from_row_to_row : region[0];
    pitches[1] = slice && type != CL_MEM_OBJECT_IMAGE1D_ARRAY ? slice : pitches[0] * region[1];
    if (pitches[0] < region[0] || pitches[1] / region[1] < pitches[0])
        return REFUSE(CL_INVALID_VALUE, "a pitch is less than the row or slice that it steps over");
    return CL_SUCCESS;
}

static void copy_from_host(cl_mem image, const char *host, const size_t pitches[2])
{
    size_t row_bytes = image->extent[0] * image->texel_bytes;
    char *storage = memory_storage(image, 0, image->bytes, SIMT_WRITE);
    for (size_t z = 0; z < image->extent[2]; z++)
        for (size_t y = 0; y < image->extent[1]; y++, storage += row_bytes)
            memcpy(storage, host + z * pitches[1] + y * pitches[0], row_bytes);
}

static cl_int create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *shape, void *host, cl_mem *created)
{
    size_t extent[3], pitches[2];
    TRY(object_check(context, CONTEXT));
    TRY(memory_check_flags(flags, host));
    if (!format || format->image_channel_order < CL_R || format->image_channel_order > CL_RGBx ||
        format->image_channel_data_type < CL_SNORM_INT8 || format->image_channel_data_type > CL_FLOAT)
        return REFUSE(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                      "the format needs a channel order and a channel type");
    if (!channel_order_of(*format) || !channel_type_of(*format))
        return REFUSE(CL_IMAGE_FORMAT_NOT_SUPPORTED,
                      "images of three channels or packed channels are not supported");
    TRY(find_extent(shape, extent));
    size_t texel_bytes = (size_t)channel_order_of(*format)->channels * channel_type_of(*format)->bytes;
    size_t region[] = {extent[0] * texel_bytes, extent[1], extent[2]},
           bytes = region[0] * region[1] * region[2];
    if (image_host_pitches(shape->image_type, region, host ? shape->image_row_pitch : 0,
                           host ? shape->image_slice_pitch : 0, pitches))
        return CL_INVALID_IMAGE_DESCRIPTOR;
    if (shape->buffer &&
        (object_check_in(shape->buffer, MEMORY, context) || shape->buffer->bytes < bytes || host))
        return REFUSE(CL_INVALID_IMAGE_DESCRIPTOR,
                      "the image needs a buffer of %zu bytes, and no host pointer", bytes);

    TRY(memory_create(context, flags, bytes, shape->buffer, created));
    cl_mem image = *created;
    image->type = shape->image_type;
    image->format = *format;
    image->texel_bytes = texel_bytes;
    memcpy(image->extent, extent, sizeof extent);
    if (host)
        copy_from_host(image, host, pitches);
    bool uses_host = image->flags & CL_MEM_USE_HOST_PTR;
    image->host = !uses_host ? NULL : shape->buffer ? shape->buffer->host : host;
    image->host_pitches[0] = uses_host ? pitches[0] : region[0];
    image->host_pitches[1] = uses_host ? pitches[1] : region[0] * region[1];
    return CL_SUCCESS;
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                     const cl_image_desc *shape, void *host, cl_int *error)
{
    SESSION_CALL();
    cl_mem image = NULL;
    return CREATED(image, create_image(context, flags, format, shape, host, &image));
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                       size_t height, size_t row_pitch, void *host, cl_int *error)
{
    SESSION_CALL();
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, width, height, .image_row_pitch = row_pitch};
    return clCreateImage(context, flags, format, &shape, host, error);
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                       size_t height, size_t depth, size_t row_pitch, size_t slice_pitch, void *host,
                       cl_int *error)
{
    SESSION_CALL();
    cl_image_desc shape = {
        CL_MEM_OBJECT_IMAGE3D,           width, height, depth, .image_row_pitch = row_pitch,
        .image_slice_pitch = slice_pitch};
    return clCreateImage(context, flags, format, &shape, host, error);
}

static size_t height_of(cl_mem image)
{
    return has_height(image->type) ? image->extent[1] : 0;
}

static size_t depth_of(cl_mem image)
{
    return image->type == CL_MEM_OBJECT_IMAGE3D ? image->extent[2] : 0;
}

static size_t layers_of(cl_mem image)
{
    return is_array(image->type) ? image->extent[1 + has_height(image->type)] : 0;
}

size_t image_slice_pitch(cl_mem image)
{
    return depth_of(image) || layers_of(image) ? image->host_pitches[has_height(image->type)] : 0;
}

uint64_t image_texture(cl_mem image, struct session_order order)
{
    const struct channel_type *type = channel_type_of(image->format);
    struct simt_texture_options options = {
        sizeof options,
        .address = memory_bring(image, order),
        .storage = image->parent ? SIMT_TEXTURE_BUFFER : SIMT_TEXTURE_ARRAY,
        .width = (uint32_t)image->extent[0],
        .height = (uint32_t)height_of(image),
        .depth = (uint32_t)depth_of(image),
        .layers = (uint32_t)layers_of(image),
        .channel_kind = type->kind,
        .channels = channel_order_of(image->format)->channels,
        .channel_bytes = type->bytes,
        .unit_range = type->is_unit_range,
        .components = channel_order_of(image->format)->components,
    };
    if (options.address && !image->textures[order.device])
        image->textures[order.device] =
            simt_texture_create(session_device(order.device), &options, tool_log());
    return image->textures[order.device];
}

cl_int clGetImageInfo(cl_mem image, cl_image_info query, SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(object_check(image, MEMORY));
    if (image->type == CL_MEM_OBJECT_BUFFER)
        return REFUSE(CL_INVALID_MEM_OBJECT, "it is a buffer, not an image");
    switch (query) {
    case CL_IMAGE_FORMAT:
        return ANSWER_BYTES(&image->format, sizeof image->format);
    case CL_IMAGE_ELEMENT_SIZE:
        return ANSWER(size_t, image->texel_bytes);
    case CL_IMAGE_ROW_PITCH:
        return ANSWER(size_t, image->host_pitches[0]);
    case CL_IMAGE_SLICE_PITCH:
        return ANSWER(size_t, image_slice_pitch(image));
    case CL_IMAGE_WIDTH:
        return ANSWER(size_t, image->extent[0]);
    case CL_IMAGE_HEIGHT:
        return ANSWER(size_t, height_of(image));
    case CL_IMAGE_DEPTH:
        return ANSWER(size_t, depth_of(image));
    case CL_IMAGE_ARRAY_SIZE:
        return ANSWER(size_t, layers_of(image));
    case CL_IMAGE_BUFFER:
        return ANSWER(cl_mem, image->parent);
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES:
        return ANSWER(cl_uint, 0);
    default:
        return UNKNOWN_QUERY;
    }
}
