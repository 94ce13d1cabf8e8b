/* Contexts: sets of devices that share buffers and programs. */
#include "sim/opencl/objects.h"

static void destroy_context(void *self)
{
    cl_context context = self;
    free(context->devices);
    free(context->properties);
}

static bool has_device(cl_context context, cl_device_id device)
{
    for (cl_uint i = 0; i < context->device_count; i++)
        if (context->devices[i] == device)
            return true;
    return false;
}

cl_int context_check_device(cl_context context, cl_device_id device)
{
    TRY(object_check(device, DEVICE));
    return has_device(context, device) ? CL_SUCCESS
                                       : REFUSE(CL_INVALID_DEVICE, "the device is not in the context");
}

static cl_int check_properties(const cl_context_properties *properties, size_t *bytes)
{
    size_t count = 0;
    for (; properties && properties[count]; count += 2) {
        if (properties[count] == CL_CONTEXT_PLATFORM && properties[count + 1] != (intptr_t)the_platform())
            return REFUSE(CL_INVALID_PLATFORM, "CL_CONTEXT_PLATFORM names no platform");
        if (properties[count] != CL_CONTEXT_PLATFORM && properties[count] != CL_CONTEXT_INTEROP_USER_SYNC)
            return REFUSE(CL_INVALID_PROPERTY, "0x%lX is not a property of contexts",
                          (unsigned long)properties[count]);
    }
    *bytes = properties ? (count + 1) * sizeof *properties : 0;
    return CL_SUCCESS;
}

static cl_int create_context(const cl_context_properties *properties, cl_uint count,
                             const cl_device_id *devices, simt_cl_context_callback *notify, void *user_data,
                             cl_context *created)
{
    size_t property_bytes;
    TRY(check_properties(properties, &property_bytes));
    if (!count || !devices || (user_data && !notify))
        return REFUSE(CL_INVALID_VALUE, "it needs devices, and a callback for any user data");
    for (cl_uint i = 0; i < count; i++)
        TRY(object_check(devices[i], DEVICE));

    cl_context context = *created = object_create(CONTEXT, sizeof *context, NULL, destroy_context);
    context->devices = cl_alloc(count, sizeof(cl_device_id));
    for (cl_uint i = 0; i < count; i++)
        if (!has_device(context, devices[i]))
            context->devices[context->device_count++] = devices[i];
    context->properties = cl_copy(properties, property_bytes);
    context->property_bytes = property_bytes;
    context->notify = notify;
    context->user_data = user_data;
    return CL_SUCCESS;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count,
                           const cl_device_id *devices, simt_cl_context_callback *notify, void *user_data,
                           cl_int *error)
{
    SESSION_CALL();
    cl_context context = NULL;
    return CREATED(context, create_context(properties, count, devices, notify, user_data, &context));
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type type,
                                   simt_cl_context_callback *notify, void *user_data, cl_int *error)
{
    SESSION_CALL();
    cl_context context = NULL;
    cl_uint count = session_device_count();
    cl_device_id *devices = cl_alloc(count, sizeof(cl_device_id));
    cl_int status = clGetDeviceIDs(NULL, type, count, devices, &count);
    if (status == CL_SUCCESS)
        status = create_context(properties, count, devices, notify, user_data, &context);
    free(devices);
    return CREATED(context, status);
}

cl_int clGetContextInfo(cl_context context, cl_context_info query, SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(object_check(context, CONTEXT));
    switch (query) {
    case CL_CONTEXT_REFERENCE_COUNT:
        return ANSWER(cl_uint, context->object.references);
    case CL_CONTEXT_NUM_DEVICES:
        return ANSWER(cl_uint, context->device_count);
    case CL_CONTEXT_DEVICES:
        return ANSWER_BYTES(context->devices, context->device_count * sizeof(cl_device_id));
    case CL_CONTEXT_PROPERTIES:
        return ANSWER_BYTES(context->properties, context->property_bytes);
    default:
        return UNKNOWN_QUERY;
    }
}
