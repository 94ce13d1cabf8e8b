/* Optional parts of OpenCL 1.2 that the device says it lacks. Each gives the error that the specification has
 * for that. */
#include "sim/opencl/objects.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

cl_int clCreateSubDevices(cl_device_id device, const cl_device_partition_property *properties, cl_uint room,
                          cl_device_id *devices, cl_uint *count)
{
    SESSION_CALL();
    TRY(object_check(device, DEVICE));
    return REFUSE(CL_INVALID_VALUE, "the device cannot be partitioned");
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint count, const cl_device_id *devices,
                                             const char *names, cl_int *error)
{
    SESSION_CALL();
    return creation_result(NULL, REFUSE(CL_INVALID_VALUE, "the device has no built-in kernels"), error);
}

cl_int clCompileProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                        cl_uint header_count, const cl_program *headers, const char **header_names,
                        simt_cl_program_callback *notify, void *user_data)
{
    SESSION_CALL();
    return REFUSE(CL_COMPILER_NOT_AVAILABLE,
                  "there is no separate compiling and linking; use clBuildProgram");
}

cl_program clLinkProgram(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                         cl_uint program_count, const cl_program *programs, simt_cl_program_callback *notify,
                         void *user_data, cl_int *error)
{
    SESSION_CALL();
    return creation_result(NULL, REFUSE(CL_LINKER_NOT_AVAILABLE, "there is no linker; use clBuildProgram"),
                           error);
}

cl_int clEnqueueNativeKernel(cl_command_queue queue, void (*function)(void *), void *arguments, size_t bytes,
                             cl_uint count, const cl_mem *objects, const void **places, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    return REFUSE(CL_INVALID_OPERATION, "the device cannot run native kernels");
}

cl_int clSetCommandQueueProperty(cl_command_queue queue, cl_command_queue_properties properties,
                                 cl_bool enable, cl_command_queue_properties *old_properties)
{
    SESSION_CALL();
    return REFUSE(CL_INVALID_OPERATION,
                  "OpenCL 1.1 removed this; give the properties to clCreateCommandQueue");
}
// NOLINTEND(misc-unused-parameters)
