/* The core of the driver API, on top of the runtime. The two number their errors alike, and every context is
 * the one device's primary context. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/cuda/include/cuda.h"
#include "sim/cuda/runtime.h"
#include "tools/common/files.h"

enum { LARGEST_PTX_BYTES = 1 << 28, MOST_PARAMETERS = 4096 };

static struct CUctx_st {
    bool is_initialised;
} primary;
static _Thread_local CUcontext current;

static CUresult converted(cudaError_t error)
{
    return error == cudaErrorInvalidPitchValue ? CUDA_ERROR_INVALID_VALUE : (CUresult)error;
}

/* A function whose work is one expression of the runtime's. */
#define DRIVER(name, parameters, ...)                                                             \
    CUresult name parameters                                                                      \
    {                                                                                             \
        SESSION_CALL();                                                                           \
        if (!primary.is_initialised)                                                              \
            return converted(REFUSE(cudaErrorInitializationError, "cuInit has not been called")); \
        return converted(__VA_ARGS__);                                                            \
    }

CUresult cuInit(unsigned flags)
{
    SESSION_CALL();
    primary.is_initialised |= !flags;
    return flags ? converted(REFUSE(cudaErrorInvalidValue, "the flags must be 0")) : CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version)
{
    return converted(cudaDriverGetVersion(version));
}

CUresult cuGetErrorName(CUresult error, const char **name)
{
    *name = NULL;
    switch (error) {
#define NAME_CASE(runtime_name, driver_name, code, text) \
    case driver_name:                                    \
        *name = #driver_name;                            \
        break;
        SIMT_CUDA_ERRORS(NAME_CASE)
    }
    return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult error, const char **text)
{
    CUresult result = cuGetErrorName(error, text);
    *text = result ? NULL : cudaGetErrorString((cudaError_t)error);
    return result;
}

static cudaError_t describe_device(CUdevice device, char *name, int name_size, size_t *bytes)
{
    struct cudaDeviceProp properties;
    if (!name && !bytes)
        return REFUSE(cudaErrorInvalidValue, "the place for the answer is NULL");
    TRY(cudaGetDeviceProperties(&properties, device));
    if (name && name_size > 0)
        snprintf(name, (size_t)name_size, "%s", properties.name);
    if (bytes)
        *bytes = properties.totalGlobalMem;
    return cudaSuccess;
}

static cudaError_t get_capability(int *major, int *minor, CUdevice device)
{
    TRY(cudaDeviceGetAttribute(major, cudaDevAttrComputeCapabilityMajor, device));
    return cudaDeviceGetAttribute(minor, cudaDevAttrComputeCapabilityMinor, device);
}

static cudaError_t give_context(CUcontext *context, CUcontext value)
{
    REQUIRE(context);
    *context = value;
    return cudaSuccess;
}

static cudaError_t set_context(CUcontext context)
{
    if (context && context != &primary)
        return REFUSE(cudaErrorDeviceUninitialized, "%p is not a context", (void *)context);
    current = context;
    return cudaSuccess;
}

static cudaError_t create_context(CUcontext *context, unsigned flags, CUdevice device)
{
    TRY(cuda_check_device(device));
    TRY(cudaSetDeviceFlags(flags));
    current = &primary;
    return give_context(context, current);
}

static cudaError_t leave_context(CUcontext *left)
{
    if (left)
        *left = current;
    TRY(streams_wait_for_all());
    return set_context(NULL);
}

static cudaError_t load_module(CUmodule *handle, const char *path, const char *ptx)
{
    REQUIRE(handle);
    REQUIRE(ptx);
    struct cuda_module module = {0};
    cudaError_t error =
        module_load(&module, &(struct simt_source){sizeof(struct simt_source), path, .text = ptx});
    if (error) {
        simt_module_free(module.code);
        return error;
    }
    *handle = handle_create(HANDLE_MODULE, sizeof module);
    *(struct cuda_module *)handle_object(*handle, HANDLE_MODULE) = module;
    return cudaSuccess;
}

static cudaError_t load_file(CUmodule *handle, const char *path)
{
    REQUIRE(path);
    char *ptx = read_text_file(path, LARGEST_PTX_BYTES);
    cudaError_t error = ptx ? load_module(handle, path, ptx) : cudaErrorFileNotFound;
    free(ptx);
    return error;
}

/* The logs stay empty, since messages go to standard error. */
static cudaError_t load_with_options(CUmodule *handle, const char *ptx, unsigned count,
                                     const CUjit_option *options, void **values)
{
    if (count) {
        REQUIRE(options);
        REQUIRE(values);
    }
    uint32_t max_registers = 0;
    for (unsigned i = 0; i < count; i++) {
        if (options[i] == CU_JIT_MAX_REGISTERS)
            max_registers = (uint32_t)(uintptr_t)values[i];
        else if (values[i] && (options[i] == CU_JIT_INFO_LOG_BUFFER || options[i] == CU_JIT_ERROR_LOG_BUFFER))
            *(char *)values[i] = '\0';
    }
    TRY(load_module(handle, "<PTX>", ptx));
    ((struct cuda_module *)handle_object(*handle, HANDLE_MODULE))->max_registers = max_registers;
    return cudaSuccess;
}

static cudaError_t find_module(CUmodule handle, struct cuda_module **module)
{
    *module = handle_object(handle, HANDLE_MODULE);
    if (*module && !(*module)->code)
        session_explain("the module has been unloaded");
    return *module && (*module)->code ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

/* The emptied module stays, for its functions to point at. */
static cudaError_t unload_module(CUmodule handle)
{
    struct cuda_module *module;
    TRY(find_module(handle, &module));
    simt_image_free(module->image);
    simt_module_free(module->code);
    *module = (struct cuda_module){0};
    return cudaSuccess;
}

static cudaError_t get_function(CUfunction *function, CUmodule handle, const char *name)
{
    struct cuda_module *module;
    REQUIRE(function);
    REQUIRE(name);
    TRY(find_module(handle, &module));
    const struct simt_kernel *kernel = simt_module_find_kernel(module->code, name, tool_log());
    if (!kernel)
        return REFUSE(cudaErrorSymbolNotFound, "not found");
    if (strcmp(kernel->entry, name) != 0)
        return REFUSE(cudaErrorSymbolNotFound, "the entry of '%s' is '%s'; declare it extern \"C\"", name,
                      kernel->entry);
    *function = handle_create(HANDLE_FUNCTION, sizeof(struct cuda_function));
    *(struct cuda_function *)handle_object(*function, HANDLE_FUNCTION) =
        (struct cuda_function){module, .kernel = kernel};
    return cudaSuccess;
}

static cudaError_t get_global(CUdeviceptr *address, size_t *bytes, CUmodule handle, const char *name)
{
    struct cuda_module *module;
    REQUIRE(name);
    TRY(find_module(handle, &module));
    struct simt_span variable = simt_image_variable(module->image, name, tool_log());
    if (address)
        *address = variable.address;
    if (bytes)
        *bytes = variable.bytes;
    return variable.address ? cudaSuccess : REFUSE(cudaErrorSymbolNotFound, "not found");
}

static cudaError_t find_function(CUfunction handle, struct cuda_function **function)
{
    CUDA_CALL();
    *function = handle_object(handle, HANDLE_FUNCTION);
    if (*function && !(*function)->module->code)
        session_explain("the function's module has been unloaded");
    return *function && (*function)->module->code ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

static cudaError_t get_attribute(int *value, CUfunction_attribute attribute, CUfunction handle)
{
    struct cuda_function *function;
    struct cudaFuncAttributes all;
    REQUIRE(value);
    TRY(find_function(handle, &function));
    TRY(function_attributes(function, &all));
    const int values[] = {all.maxThreadsPerBlock,
                          (int)all.sharedSizeBytes,
                          (int)all.constSizeBytes,
                          (int)all.localSizeBytes,
                          all.numRegs,
                          all.ptxVersion,
                          all.binaryVersion,
                          0,
                          all.maxDynamicSharedSizeBytes,
                          all.preferredShmemCarveout};
    if (attribute >= COUNT_OF(values))
        return REFUSE(cudaErrorInvalidValue, "there is no attribute %d", attribute);
    *value = values[attribute];
    return cudaSuccess;
}

static cudaError_t set_attribute(CUfunction handle, CUfunction_attribute attribute, int value)
{
    struct cuda_function *function;
    TRY(find_function(handle, &function));
    return function_set_attribute(function, (enum cudaFuncAttribute)attribute, value);
}

static cudaError_t get_occupancy(int *blocks, CUfunction handle, int threads, size_t shared_bytes)
{
    struct cuda_function *function;
    TRY(find_function(handle, &function));
    return function_occupancy(function, blocks, threads, shared_bytes);
}

/* `extra` names one buffer that holds all the arguments, each at its alignment. */
static cudaError_t split_arguments(const struct simt_kernel *kernel, void **extra, const void **arguments)
{
    const char *buffer = NULL;
    size_t bytes = 0, offset = 0;
    for (; extra[0] && extra[1]; extra += 2) {
        if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER) // NOLINT(performance-no-int-to-ptr)
            buffer = extra[1];
        else
            bytes = *(const size_t *)extra[1];
    }
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const struct simt_parameter *parameter = kernel->parameters[i];
        offset = (offset + parameter->alignment - 1) / parameter->alignment * parameter->alignment;
        if (!buffer || i == MOST_PARAMETERS || offset + parameter->bytes > bytes)
            return REFUSE(cudaErrorInvalidValue, "the buffer of arguments ends before '%s'", parameter->name);
        arguments[i] = buffer + offset;
        offset += parameter->bytes;
    }
    return cudaSuccess;
}

static cudaError_t launch(CUfunction handle, struct launch_shape shape, void **arguments, void **extra)
{
    static const void *split[MOST_PARAMETERS];
    struct cuda_function *function;
    TRY(find_function(handle, &function));
    if (arguments && extra)
        return REFUSE(cudaErrorInvalidValue, "the arguments are given in two ways");
    TRY(extra ? split_arguments(function->kernel, extra, split) : cudaSuccess);
    return function_launch(function, shape, extra ? split : (const void *const *)arguments);
}

static cudaError_t allocate(CUdeviceptr *address, size_t bytes, enum memory_kind kind)
{
    CUDA_CALL();
    void *pointer;
    REQUIRE(address);
    if (!bytes)
        return REFUSE(cudaErrorInvalidValue, "the size is 0");
    TRY(cuda_allocate(&pointer, bytes, kind, "buffer"));
    *address = (uintptr_t)pointer;
    return cudaSuccess;
}

static cudaError_t fill(CUdeviceptr address, const void *element, size_t element_bytes, size_t count)
{
    CUDA_CALL();
    if (address % element_bytes || count > SIZE_MAX / element_bytes)
        return REFUSE(cudaErrorInvalidValue, "the address is misaligned, or the count too large");
    size_t bytes = count * element_bytes;
    return cuda_fill((struct box_place){address, bytes, 1}, make_cudaExtent(bytes, 1, 1), element,
                     element_bytes, NULL);
}

// clang-format off
DRIVER(cuDeviceGetCount, (int *count), cudaGetDeviceCount(count))
DRIVER(cuDeviceGet, (CUdevice *device, int ordinal), ordinal ? cuda_check_device(ordinal) : cudaGetDevice(device))
DRIVER(cuDeviceGetName, (char *name, int size, CUdevice device), describe_device(device, name, size, NULL))
DRIVER(cuDeviceTotalMem, (size_t *bytes, CUdevice device), describe_device(device, NULL, 0, bytes))
DRIVER(cuDeviceGetAttribute, (int *value, CUdevice_attribute attribute, CUdevice device),
       cudaDeviceGetAttribute(value, (enum cudaDeviceAttr)attribute, device))
DRIVER(cuDeviceComputeCapability, (int *major, int *minor, CUdevice device), get_capability(major, minor, device))

DRIVER(cuDevicePrimaryCtxRetain, (CUcontext *context, CUdevice device),
       device ? cuda_check_device(device) : give_context(context, &primary))
DRIVER(cuDevicePrimaryCtxRelease, (CUdevice device), device ? cuda_check_device(device) : streams_wait_for_all())
DRIVER(cuCtxCreate, (CUcontext *context, unsigned flags, CUdevice device), create_context(context, flags, device))
DRIVER(cuCtxDestroy, (CUcontext context), context == &primary ? leave_context(NULL) : set_context(context))
DRIVER(cuCtxSetCurrent, (CUcontext context), set_context(context))
DRIVER(cuCtxGetCurrent, (CUcontext *context), give_context(context, current))
DRIVER(cuCtxPushCurrent, (CUcontext context), set_context(context))
DRIVER(cuCtxPopCurrent, (CUcontext *context), leave_context(context))
DRIVER(cuCtxGetDevice, (CUdevice *device), cudaGetDevice(device))
DRIVER(cuCtxSynchronize, (void), cudaDeviceSynchronize())

DRIVER(cuModuleLoad, (CUmodule *module, const char *path), load_file(module, path))
DRIVER(cuModuleLoadData, (CUmodule *module, const void *ptx), load_module(module, "<PTX>", ptx))
DRIVER(cuModuleLoadDataEx,
       (CUmodule *module, const void *ptx, unsigned option_count, CUjit_option *options, void **values),
       load_with_options(module, ptx, option_count, options, values))
DRIVER(cuModuleUnload, (CUmodule module), unload_module(module))
DRIVER(cuModuleGetFunction, (CUfunction *function, CUmodule module, const char *name),
       get_function(function, module, name))
DRIVER(cuModuleGetGlobal, (CUdeviceptr *address, size_t *bytes, CUmodule module, const char *name),
       get_global(address, bytes, module, name))
DRIVER(cuFuncGetAttribute, (int *value, CUfunction_attribute attribute, CUfunction function),
       get_attribute(value, attribute, function))
DRIVER(cuFuncSetAttribute, (CUfunction function, CUfunction_attribute attribute, int value),
       set_attribute(function, attribute, value))
DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor, (int *blocks, CUfunction function, int threads, size_t shared_bytes),
       get_occupancy(blocks, function, threads, shared_bytes))
DRIVER(cuLaunchKernel,
       (CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x, unsigned block_y,
        unsigned block_z, unsigned shared_bytes, CUstream stream, void **arguments, void **extra),
       launch(function, (struct launch_shape){{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes,
                                              stream, false}, arguments, extra))

DRIVER(cuMemAlloc, (CUdeviceptr *address, size_t bytes), allocate(address, bytes, MEMORY_DEVICE))
DRIVER(cuMemAllocManaged, (CUdeviceptr *address, size_t bytes, unsigned flags),
       flags == CU_MEM_ATTACH_GLOBAL || flags == CU_MEM_ATTACH_HOST
           ? allocate(address, bytes, MEMORY_MANAGED) : REFUSE(cudaErrorInvalidValue, "the flags are wrong"))
DRIVER(cuMemFree, (CUdeviceptr address), cudaFree(as_pointer(address)))
DRIVER(cuMemAllocHost, (void **pointer, size_t bytes), cudaMallocHost(pointer, bytes))
DRIVER(cuMemHostAlloc, (void **pointer, size_t bytes, unsigned flags), cudaHostAlloc(pointer, bytes, flags))
DRIVER(cuMemFreeHost, (void *pointer), cudaFreeHost(pointer))
DRIVER(cuMemGetInfo, (size_t *free_bytes, size_t *total_bytes), cudaMemGetInfo(free_bytes, total_bytes))
DRIVER(cuMemcpy, (CUdeviceptr to, CUdeviceptr from, size_t bytes),
       cudaMemcpy(as_pointer(to), as_pointer(from), bytes, cudaMemcpyDefault))
DRIVER(cuMemcpyHtoD, (CUdeviceptr to, const void *from, size_t bytes),
       cudaMemcpy(as_pointer(to), from, bytes, cudaMemcpyHostToDevice))
DRIVER(cuMemcpyDtoH, (void *to, CUdeviceptr from, size_t bytes),
       cudaMemcpy(to, as_pointer(from), bytes, cudaMemcpyDeviceToHost))
DRIVER(cuMemcpyDtoD, (CUdeviceptr to, CUdeviceptr from, size_t bytes),
       cudaMemcpy(as_pointer(to), as_pointer(from), bytes, cudaMemcpyDeviceToDevice))
DRIVER(cuMemcpyHtoDAsync, (CUdeviceptr to, const void *from, size_t bytes, CUstream stream),
       cudaMemcpyAsync(as_pointer(to), from, bytes, cudaMemcpyHostToDevice, stream))
DRIVER(cuMemcpyDtoHAsync, (void *to, CUdeviceptr from, size_t bytes, CUstream stream),
       cudaMemcpyAsync(to, as_pointer(from), bytes, cudaMemcpyDeviceToHost, stream))
DRIVER(cuMemcpyDtoDAsync, (CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream),
       cudaMemcpyAsync(as_pointer(to), as_pointer(from), bytes, cudaMemcpyDeviceToDevice, stream))
DRIVER(cuMemsetD8, (CUdeviceptr address, unsigned char value, size_t count), fill(address, &value, sizeof value, count))
DRIVER(cuMemsetD16, (CUdeviceptr address, unsigned short value, size_t count), fill(address, &value, sizeof value, count))
DRIVER(cuMemsetD32, (CUdeviceptr address, unsigned value, size_t count), fill(address, &value, sizeof value, count))

DRIVER(cuStreamCreate, (CUstream *stream, unsigned flags), cudaStreamCreateWithFlags(stream, flags))
DRIVER(cuStreamDestroy, (CUstream stream), cudaStreamDestroy(stream))
DRIVER(cuStreamSynchronize, (CUstream stream), cudaStreamSynchronize(stream))
DRIVER(cuStreamQuery, (CUstream stream), cudaStreamQuery(stream))
DRIVER(cuStreamWaitEvent, (CUstream stream, CUevent event, unsigned flags), cudaStreamWaitEvent(stream, event, flags))
DRIVER(cuEventCreate, (CUevent *event, unsigned flags), cudaEventCreateWithFlags(event, flags))
DRIVER(cuEventDestroy, (CUevent event), cudaEventDestroy(event))
DRIVER(cuEventRecord, (CUevent event, CUstream stream), cudaEventRecord(event, stream))
DRIVER(cuEventSynchronize, (CUevent event), cudaEventSynchronize(event))
DRIVER(cuEventQuery, (CUevent event), cudaEventQuery(event))
DRIVER(cuEventElapsedTime, (float *milliseconds, CUevent start, CUevent end), cudaEventElapsedTime(milliseconds, start, end))
// clang-format on
