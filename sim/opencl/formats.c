#include "sim/opencl/formats.h"

#include <math.h>

static const struct channel_order orders[] = {
    {CL_R, 1, "r001"},    {CL_A, 1, "000r"},         {CL_RG, 2, "rg01"},
    {CL_RA, 2, "r00g"},   {CL_RGBA, 4, "rgba"},      {CL_BGRA, 4, "bgra"},
    {CL_ARGB, 4, "gbar"}, {CL_INTENSITY, 1, "rrrr"}, {CL_LUMINANCE, 1, "rrr1"},
};

static const struct channel_type types[] = {
    {CL_SNORM_INT8, SIMT_CHANNEL_SIGNED, 1, true},
    {CL_SNORM_INT16, SIMT_CHANNEL_SIGNED, 2, true},
    {CL_UNORM_INT8, SIMT_CHANNEL_UNSIGNED, 1, true},
    {CL_UNORM_INT16, SIMT_CHANNEL_UNSIGNED, 2, true},
    {CL_SIGNED_INT8, SIMT_CHANNEL_SIGNED, 1, false},
    {CL_SIGNED_INT16, SIMT_CHANNEL_SIGNED, 2, false},
    {CL_SIGNED_INT32, SIMT_CHANNEL_SIGNED, 4, false},
    {CL_UNSIGNED_INT8, SIMT_CHANNEL_UNSIGNED, 1, false},
    {CL_UNSIGNED_INT16, SIMT_CHANNEL_UNSIGNED, 2, false},
    {CL_UNSIGNED_INT32, SIMT_CHANNEL_UNSIGNED, 4, false},
    {CL_HALF_FLOAT, SIMT_CHANNEL_FLOAT, 2, false},
    {CL_FLOAT, SIMT_CHANNEL_FLOAT, 4, false},
};

const struct channel_order *channel_order_of(cl_image_format format)
{
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i].order == format.image_channel_order)
            return &orders[i];
    return NULL;
}

const struct channel_type *channel_type_of(cl_image_format format)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].type == format.image_channel_data_type)
            return &types[i];
    return NULL;
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                  cl_uint room, cl_image_format *formats, cl_uint *count)
{
    SESSION_CALL();
    TRY(object_check(context, CONTEXT));
    TRY(memory_check_flags(flags & ~(cl_mem_flags)(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR), NULL));
    if (type < CL_MEM_OBJECT_IMAGE2D || type > CL_MEM_OBJECT_IMAGE1D_BUFFER || (formats && !room))
        return REFUSE(CL_INVALID_VALUE, "it needs a type of image, and room in the list");
    cl_uint total = COUNT_OF(orders) * COUNT_OF(types);
    for (cl_uint i = 0; formats && i < total && i < room; i++)
        formats[i] = (cl_image_format){orders[i / COUNT_OF(types)].order, types[i % COUNT_OF(types)].type};
    if (count)
        *count = total;
    return CL_SUCCESS;
}

static uint32_t half_bits(double value)
{
    enum { INFINITE = 0x7C00, QUIET_NAN = 0x7E00, SIGN = 0x8000, FRACTION_BITS = 10, LEAST_EXPONENT = -14 };
    if (isnan(value))
        return QUIET_NAN;
    double size = fmin(fabs(value), 0x1p16);
    int exponent = size < 0x1p-14 ? LEAST_EXPONENT : ilogb(size);
    double bits =
        ldexp(exponent - LEAST_EXPONENT, FRACTION_BITS) + nearbyint(ldexp(size, FRACTION_BITS - exponent));
    return (signbit(value) ? SIGN : 0) | (uint32_t)fmin(bits, INFINITE);
}

static uint32_t encode_channel(const struct channel_type *type, uint32_t bits)
{
    float real;
    memcpy(&real, &bits, sizeof real);
    if (type->kind == SIMT_CHANNEL_FLOAT)
        return type->bytes == sizeof real ? bits : half_bits(real);
    bool is_signed = type->kind == SIMT_CHANNEL_SIGNED;
    double most = ldexp(1, 8 * (int)type->bytes - is_signed) - 1, least = is_signed ? -most - 1 : 0;
    double value = type->is_unit_range ? nearbyint(real * most)
                   : is_signed         ? (double)(int32_t)bits
                                       : (double)bits;
    return isnan(value) ? 0 : (uint32_t)(int64_t)fmin(fmax(value, least), most);
}

void image_encode(cl_mem image, const void *colour, void *texel)
{
    const struct channel_order *order = channel_order_of(image->format);
    const struct channel_type *type = channel_type_of(image->format);
    for (size_t channel = 0; channel < order->channels; channel++) {
        uint32_t bits;
        memcpy(&bits,
               (const uint32_t *)colour + (strchr(order->components, "rgba"[channel]) - order->components),
               sizeof bits);
        bits = encode_channel(type, bits);
        memcpy((char *)texel + channel * type->bytes, &bits, type->bytes);
    }
}
