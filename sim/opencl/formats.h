/* The formats of images. */
#pragma once

#include "sim/opencl/objects.h"

struct channel_order {
    cl_channel_order order;
    uint32_t channels;
    const char *components; /* as simt_texture_options has them */
};

struct channel_type {
    cl_channel_type type;
    enum simt_channel_kind kind;
    uint32_t bytes;
    bool is_unit_range;
};

/* NULL for what is not supported. */
const struct channel_order *channel_order_of(cl_image_format format);
const struct channel_type *channel_type_of(cl_image_format format);
