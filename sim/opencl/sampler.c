/* Samplers. A kernel gets their settings as bits, and its built-in functions do the sampling. */
#include "sim/opencl/objects.h"

uint32_t sampler_bits(cl_sampler sampler)
{
    enum { CLK_FILTER_NEAREST = 0x10, CLK_FILTER_LINEAR = 0x20 };
    return sampler->is_normalized | (sampler->addressing - CL_ADDRESS_NONE) << 1 |
           (sampler->filter == CL_FILTER_LINEAR ? CLK_FILTER_LINEAR : CLK_FILTER_NEAREST);
}

static cl_int create_sampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                             cl_filter_mode filter, cl_sampler *created)
{
    TRY(object_check(context, CONTEXT));
    if (normalized > CL_TRUE || addressing < CL_ADDRESS_NONE || addressing > CL_ADDRESS_MIRRORED_REPEAT ||
        (filter != CL_FILTER_NEAREST && filter != CL_FILTER_LINEAR))
        return REFUSE(CL_INVALID_VALUE, "it needs a truth value, a CL_ADDRESS_ mode and a CL_FILTER_ mode");
    cl_sampler sampler = *created = object_create(SAMPLER, sizeof *sampler, context, NULL);
    sampler->is_normalized = normalized;
    sampler->addressing = addressing;
    sampler->filter = filter;
    return CL_SUCCESS;
}

cl_sampler clCreateSampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int *error)
{
    SESSION_CALL();
    cl_sampler sampler = NULL;
    return CREATED(sampler, create_sampler(context, normalized, addressing, filter, &sampler));
}

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info query, SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(object_check(sampler, SAMPLER));
    switch (query) {
    case CL_SAMPLER_REFERENCE_COUNT:
        return ANSWER(cl_uint, sampler->object.references);
    case CL_SAMPLER_CONTEXT:
        return ANSWER(cl_context, sampler->object.context);
    case CL_SAMPLER_NORMALIZED_COORDS:
        return ANSWER(cl_bool, sampler->is_normalized);
    case CL_SAMPLER_ADDRESSING_MODE:
        return ANSWER(cl_addressing_mode, sampler->addressing);
    case CL_SAMPLER_FILTER_MODE:
        return ANSWER(cl_filter_mode, sampler->filter);
    default:
        return UNKNOWN_QUERY;
    }
}
