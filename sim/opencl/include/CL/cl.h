/* The OpenCL 1.2 host API, as the simulator provides it (docs/opencl.md). */
#pragma once

#include <CL/cl_constants.h>
#include <CL/cl_platform.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _cl_platform_id *cl_platform_id;
typedef struct _cl_device_id *cl_device_id;
typedef struct _cl_context *cl_context;
typedef struct _cl_command_queue *cl_command_queue;
typedef struct _cl_mem *cl_mem;
typedef struct _cl_sampler *cl_sampler;
typedef struct _cl_program *cl_program;
typedef struct _cl_kernel *cl_kernel;
typedef struct _cl_event *cl_event;

typedef cl_int cl_build_status;
typedef cl_uint cl_bool, cl_platform_info, cl_device_info, cl_device_mem_cache_type, cl_device_local_mem_type,
    cl_context_info, cl_command_queue_info, cl_channel_order, cl_channel_type, cl_mem_object_type,
    cl_mem_info, cl_image_info, cl_buffer_create_type, cl_addressing_mode, cl_filter_mode, cl_sampler_info,
    cl_program_info, cl_program_build_info, cl_program_binary_type, cl_kernel_info, cl_kernel_arg_info,
    cl_kernel_arg_address_qualifier, cl_kernel_arg_access_qualifier, cl_kernel_work_group_info, cl_event_info,
    cl_command_type, cl_profiling_info;
typedef cl_ulong cl_bitfield, cl_device_type, cl_device_fp_config, cl_device_exec_capabilities,
    cl_device_affinity_domain, cl_command_queue_properties, cl_queue_properties, cl_mem_flags,
    cl_mem_migration_flags, cl_map_flags, cl_kernel_arg_type_qualifier;
typedef intptr_t cl_context_properties, cl_device_partition_property;

typedef struct {
    cl_channel_order image_channel_order;
    cl_channel_type image_channel_data_type;
} cl_image_format;

typedef struct {
    cl_mem_object_type image_type;
    size_t image_width, image_height, image_depth, image_array_size, image_row_pitch, image_slice_pitch;
    cl_uint num_mip_levels, num_samples;
    __extension__ union {
        cl_mem buffer, mem_object;
    };
} cl_image_desc;

typedef struct {
    size_t origin, size;
} cl_buffer_region;

typedef void simt_cl_context_callback(const char *message, const void *details, size_t bytes,
                                      void *user_data);
typedef void simt_cl_memory_callback(cl_mem memory, void *user_data);
typedef void simt_cl_program_callback(cl_program program, void *user_data);
typedef void simt_cl_event_callback(cl_event event, cl_int status, void *user_data);

/* How every query and every command ends. */
#define SIMT_CL_ANSWER size_t room, void *value, size_t *size
#define SIMT_CL_EVENTS cl_uint wait_count, const cl_event *waits, cl_event *event

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count);
cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info query, SIMT_CL_ANSWER);
cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *devices,
                      cl_uint *count);
cl_int clUnloadPlatformCompiler(cl_platform_id platform);
cl_int clUnloadCompiler(void);

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info query, SIMT_CL_ANSWER);

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count,
                           const cl_device_id *devices, simt_cl_context_callback *notify, void *user_data,
                           cl_int *error);
cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type type,
                                   simt_cl_context_callback *notify, void *user_data, cl_int *error);
cl_int clGetContextInfo(cl_context context, cl_context_info query, SIMT_CL_ANSWER);

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *error);
cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *properties, cl_int *error);
cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info query, SIMT_CL_ANSWER);
cl_int clFlush(cl_command_queue queue);
cl_int clFinish(cl_command_queue queue);
cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, SIMT_CL_EVENTS);
cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, SIMT_CL_EVENTS);
cl_int clEnqueueMarker(cl_command_queue queue, cl_event *event);
cl_int clEnqueueBarrier(cl_command_queue queue);
cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event *events);

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host, cl_int *error);
cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const void *region,
                         cl_int *error);
cl_int clSetMemObjectDestructorCallback(cl_mem memory, simt_cl_memory_callback *call, void *user_data);
cl_int clGetMemObjectInfo(cl_mem memory, cl_mem_info query, SIMT_CL_ANSWER);

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                     const cl_image_desc *shape, void *host, cl_int *error);
cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                       size_t height, size_t row_pitch, void *host, cl_int *error);
cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                       size_t height, size_t depth, size_t row_pitch, size_t slice_pitch, void *host,
                       cl_int *error);
cl_int clGetImageInfo(cl_mem image, cl_image_info query, SIMT_CL_ANSWER);

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                  cl_uint room, cl_image_format *formats, cl_uint *count);

cl_sampler clCreateSampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int *error);
cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info query, SIMT_CL_ANSWER);

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *error);
cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *lengths, const unsigned char **binaries, cl_int *statuses,
                                     cl_int *error);
cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      simt_cl_program_callback *notify, void *user_data);
cl_int clGetProgramInfo(cl_program program, cl_program_info query, SIMT_CL_ANSWER);
cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info query,
                             SIMT_CL_ANSWER);

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *error);
cl_int clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count);
cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t bytes, const void *value);
cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info query, SIMT_CL_ANSWER);
cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info query, SIMT_CL_ANSWER);
cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info query,
                                SIMT_CL_ANSWER);

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              SIMT_CL_EVENTS);
cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, SIMT_CL_EVENTS);

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t bytes, void *host, SIMT_CL_EVENTS);
cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t bytes, const void *host, SIMT_CL_EVENTS);
cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                               const size_t *host_origin, const size_t *region, size_t row_pitch,
                               size_t slice_pitch, size_t host_row_pitch, size_t host_slice_pitch, void *host,
                               SIMT_CL_EVENTS);
cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                                const size_t *host_origin, const size_t *region, size_t row_pitch,
                                size_t slice_pitch, size_t host_row_pitch, size_t host_slice_pitch,
                                const void *host, SIMT_CL_EVENTS);
cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t source_offset,
                           size_t target_offset, size_t bytes, SIMT_CL_EVENTS);
cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem source, cl_mem target,
                               const size_t *source_origin, const size_t *target_origin, const size_t *region,
                               size_t source_row_pitch, size_t source_slice_pitch, size_t target_row_pitch,
                               size_t target_slice_pitch, SIMT_CL_EVENTS);
cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_bytes,
                           size_t offset, size_t bytes, SIMT_CL_EVENTS);
cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                          const size_t *region, size_t row_pitch, size_t slice_pitch, void *host,
                          SIMT_CL_EVENTS);
cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                           const size_t *region, size_t row_pitch, size_t slice_pitch, const void *host,
                           SIMT_CL_EVENTS);
cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem source, cl_mem target, const size_t *source_origin,
                          const size_t *target_origin, const size_t *region, SIMT_CL_EVENTS);
cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t *origin,
                                  const size_t *region, size_t offset, SIMT_CL_EVENTS);
cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset,
                                  const size_t *origin, const size_t *region, SIMT_CL_EVENTS);
cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void *colour, const size_t *origin,
                          const size_t *region, SIMT_CL_EVENTS);
cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                                  cl_mem_migration_flags flags, SIMT_CL_EVENTS);

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                         size_t offset, size_t bytes, SIMT_CL_EVENTS, cl_int *error);
void *clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                        const size_t *origin, const size_t *region, size_t *row_pitch, size_t *slice_pitch,
                        SIMT_CL_EVENTS, cl_int *error);
cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memory, void *pointer, SIMT_CL_EVENTS);

cl_int clWaitForEvents(cl_uint count, const cl_event *events);
cl_event clCreateUserEvent(cl_context context, cl_int *error);
cl_int clSetUserEventStatus(cl_event event, cl_int status);
cl_int clSetEventCallback(cl_event event, cl_int status, simt_cl_event_callback *call, void *user_data);
cl_int clGetEventInfo(cl_event event, cl_event_info query, SIMT_CL_ANSWER);
cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info query, SIMT_CL_ANSWER);

cl_int clCreateSubDevices(cl_device_id device, const cl_device_partition_property *properties, cl_uint room,
                          cl_device_id *devices, cl_uint *count);
cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint count, const cl_device_id *devices,
                                             const char *names, cl_int *error);
cl_int clCompileProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                        cl_uint header_count, const cl_program *headers, const char **header_names,
                        simt_cl_program_callback *notify, void *user_data);
cl_program clLinkProgram(cl_context context, cl_uint count, const cl_device_id *devices, const char *options,
                         cl_uint program_count, const cl_program *programs, simt_cl_program_callback *notify,
                         void *user_data, cl_int *error);
cl_int clEnqueueNativeKernel(cl_command_queue queue, void (*function)(void *), void *arguments, size_t bytes,
                             cl_uint count, const cl_mem *objects, const void **places, SIMT_CL_EVENTS);
cl_int clSetCommandQueueProperty(cl_command_queue queue, cl_command_queue_properties properties,
                                 cl_bool enable, cl_command_queue_properties *old_properties);

void *clGetExtensionFunctionAddress(const char *name);
void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name);

cl_int clRetainDevice(cl_device_id handle);
cl_int clReleaseDevice(cl_device_id handle);
cl_int clRetainContext(cl_context handle);
cl_int clReleaseContext(cl_context handle);
cl_int clRetainCommandQueue(cl_command_queue handle);
cl_int clReleaseCommandQueue(cl_command_queue handle);
cl_int clRetainMemObject(cl_mem handle);
cl_int clReleaseMemObject(cl_mem handle);
cl_int clRetainSampler(cl_sampler handle);
cl_int clReleaseSampler(cl_sampler handle);
cl_int clRetainProgram(cl_program handle);
cl_int clReleaseProgram(cl_program handle);
cl_int clRetainKernel(cl_kernel handle);
cl_int clReleaseKernel(cl_kernel handle);
cl_int clRetainEvent(cl_event handle);
cl_int clReleaseEvent(cl_event handle);

#ifdef __cplusplus
}
#endif
