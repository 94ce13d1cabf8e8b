/* Launches, and what a program can ask or set about a kernel. */
#include <string.h>

#include "sim/cuda/runtime.h"

enum { DEEPEST_NESTING = 16, WARP_SIZE = 32 };

static _Thread_local struct launch_shape configurations[DEEPEST_NESTING];
static _Thread_local unsigned configuration_count;

/* Without a request, static and dynamic shared memory together have the static limit. */
static cudaError_t prepare(struct cuda_function *function, const struct simt_resources **resources)
{
    *resources = simt_image_resources(function->module->image, function->kernel, tool_log());
    if (!*resources)
        return REFUSE(cudaErrorNoKernelImageForDevice, "'%s' cannot run on this GPU", function->kernel->name);
    if (!function->is_prepared) {
        uint32_t most = (uint32_t)session_setting("max_static_shared_bytes"),
                 used = (*resources)->shared_bytes;
        function->max_dynamic_shared_bytes = most > used ? most - used : 0;
        function->carveout = cudaSharedmemCarveoutDefault;
        function->is_prepared = true;
    }
    return cudaSuccess;
}

static void point_out_host_pointers(const struct simt_kernel *kernel, const void *const *arguments)
{
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        uint64_t address = 0;
        if (kernel->parameters[i]->kind == SIMT_PARAMETER_POINTER)
            memcpy(&address, arguments[i], kernel->parameters[i]->bytes);
        if (address && cuda_memory_kind(address) <= MEMORY_REGISTERED && host_has_memory(address, 1))
            note("the argument '%s' of '%s' is a host pointer; a kernel needs memory from cudaMalloc or "
                 "cudaMallocManaged",
                 kernel->parameters[i]->name, kernel->name);
    }
}

static cudaError_t refuse_shape(struct cuda_function *function, struct launch_shape shape)
{
    int blocks = 0;
    uint64_t threads = (uint64_t)shape.block.x * shape.block.y * shape.block.z;
    session_explain("'%s' cannot start", function->kernel->name);
    if (shape.is_cooperative && threads <= INT_MAX &&
        !function_occupancy(function, &blocks, (int)threads, shape.shared_bytes) && blocks &&
        (double)shape.grid.x * shape.grid.y * shape.grid.z > blocks * (double)session_setting("sm_count"))
        return cuda_remember(cudaErrorCooperativeLaunchTooLarge);
    return cuda_remember(cudaErrorInvalidValue);
}

cudaError_t function_launch(struct cuda_function *function, struct launch_shape shape,
                            const void *const *arguments)
{
    struct stream *stream;
    const struct simt_resources *resources;
    TRY(stream_find(shape.stream, &stream));
    TRY(shape.shared_bytes ? prepare(function, &resources) : cudaSuccess);
    if (shape.shared_bytes > function->max_dynamic_shared_bytes)
        return REFUSE(cudaErrorInvalidValue,
                      "'%s' may have %u bytes of dynamic shared memory, not %zu; "
                      "cudaFuncSetAttribute can allow more",
                      function->kernel->name, function->max_dynamic_shared_bytes, shape.shared_bytes);
    if (cuda_has_faulted())
        return cudaSuccess;
    TRY(references_update());
    struct simt_launch_options options = {
        .size = sizeof options,
        .grid = {shape.grid.x, shape.grid.y, shape.grid.z},
        .block = {shape.block.x, shape.block.y, shape.block.z},
        .shared_bytes = (uint32_t)shape.shared_bytes,
        .arguments = arguments,
        .cooperative = shape.is_cooperative,
        .max_registers = function->module->max_registers,
    };
    const struct simt_finding *fault;
    session_ticket ticket =
        session_launch(stream_order(stream), function->module->image, function->kernel, options, &fault);
    if (!ticket)
        return refuse_shape(function, shape);
    stream_append(stream, ticket);
    if (fault) {
        point_out_host_pointers(function->kernel, arguments);
        cuda_note_fault(fault);
    }
    return cudaSuccess;
}

void __simt_configure(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream)
{
    configurations[configuration_count++ % DEEPEST_NESTING] =
        (struct launch_shape){grid, block, shared_bytes, stream, false};
}

/* The two sides have different compilers, which must agree on the arguments. */
static cudaError_t check_sizes(const struct simt_kernel *kernel, const size_t *sizes)
{
    for (size_t i = 0; i < kernel->parameter_count; i++)
        if (sizes[i] != kernel->parameters[i]->bytes)
            return REFUSE(cudaErrorInvalidValue,
                          "the argument '%s' of '%s' has %zu bytes on the host, but %u on the device",
                          kernel->parameters[i]->name, kernel->name, sizes[i], kernel->parameters[i]->bytes);
    return cudaSuccess;
}

/* Messages start with this function's name. */
static cudaError_t launch(struct __simt_kernel *record, const struct launch_shape *shape,
                          const void *const *arguments, const size_t *sizes)
{
    CUDA_CALL();
    struct cuda_function *function;
    TRY(function_of_record(record, &function));
    if (!shape)
        return REFUSE(cudaErrorMissingConfiguration,
                      "'%s' is a kernel, so its call needs <<<blocks, threads>>>", function->kernel->name);
    TRY(check_sizes(function->kernel, sizes));
    return function_launch(function, *shape, arguments);
}

void __simt_launch(struct __simt_kernel *kernel, const volatile void *const *arguments, const size_t *sizes)
{
    launch(kernel, configuration_count ? &configurations[--configuration_count % DEEPEST_NESTING] : NULL,
           (const void *const *)arguments, sizes);
}

static cudaError_t launch_stub(const void *stub, struct launch_shape shape, void **arguments)
{
    struct cuda_function *function;
    TRY(function_of_stub(stub, &function));
    return function_launch(function, shape, (const void *const *)arguments);
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                             cudaStream_t stream)
{
    CUDA_CALL();
    return launch_stub(kernel, (struct launch_shape){grid, block, shared_bytes, stream, false}, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes, cudaStream_t stream)
{
    CUDA_CALL();
    return launch_stub(kernel, (struct launch_shape){grid, block, shared_bytes, stream, true}, arguments);
}

static uint32_t registers_of(const struct cuda_function *function, const struct simt_resources *resources)
{
    uint32_t cap = function->module->max_registers;
    return cap && cap < resources->registers ? cap : resources->registers;
}

cudaError_t function_attributes(struct cuda_function *function, struct cudaFuncAttributes *attributes)
{
    const struct simt_resources *resources;
    REQUIRE(attributes);
    TRY(prepare(function, &resources));
    uint32_t registers = registers_of(function, resources), bound = function->kernel->max_threads;
    uint32_t threads = bound ? bound : (uint32_t)session_setting("max_threads_per_block");
    while (!bound && threads > WARP_SIZE &&
           !simt_device_resident_blocks(cuda_device(), threads, registers, 0))
        threads -= WARP_SIZE;
    int capability = (int)session_setting("compute_capability");
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = resources->shared_bytes,
        .localSizeBytes = resources->local_bytes,
        .maxThreadsPerBlock = (int)threads,
        .numRegs = (int)registers,
        .ptxVersion = capability,
        .binaryVersion = capability,
        .maxDynamicSharedSizeBytes = (int)function->max_dynamic_shared_bytes,
        .preferredShmemCarveout = function->carveout,
    };
    return cudaSuccess;
}

cudaError_t function_set_attribute(struct cuda_function *function, enum cudaFuncAttribute attribute,
                                   int value)
{
    const struct simt_resources *resources;
    TRY(prepare(function, &resources));
    int most = (int)(session_setting("max_shared_bytes_per_block") - resources->shared_bytes);
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value >= 0 && value <= most)
        function->max_dynamic_shared_bytes = (uint32_t)value;
    else if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout && value >= -1 && value <= 100)
        function->carveout = value;
    else
        return REFUSE(cudaErrorInvalidValue,
                      "attribute %d cannot be %d: shared memory goes up to %d bytes, "
                      "and a carveout to 100",
                      attribute, value, most);
    return cudaSuccess;
}

cudaError_t function_occupancy(struct cuda_function *function, int *blocks, int threads, size_t shared_bytes)
{
    const struct simt_resources *resources;
    REQUIRE(blocks);
    TRY(prepare(function, &resources));
    if (threads <= 0)
        return REFUSE(cudaErrorInvalidValue, "a block cannot have %d threads", threads);
    *blocks = 0;
    if (shared_bytes <= function->max_dynamic_shared_bytes &&
        (uint64_t)threads <= session_setting("max_threads_per_block"))
        *blocks = (int)simt_device_resident_blocks(cuda_device(), (uint32_t)threads,
                                                   registers_of(function, resources),
                                                   resources->shared_bytes + (uint32_t)shared_bytes);
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    CUDA_CALL();
    struct cuda_function *function;
    TRY(function_of_stub(kernel, &function));
    return function_attributes(function, attributes);
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value)
{
    CUDA_CALL();
    struct cuda_function *function;
    TRY(function_of_stub(kernel, &function));
    return function_set_attribute(function, attribute, value);
}

/* A preference, which the driver too may pass over. */
cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache preference)
{
    CUDA_CALL();
    struct cuda_function *function;
    TRY(function_of_stub(kernel, &function));
    return preference > cudaFuncCachePreferEqual
               ? REFUSE(cudaErrorInvalidValue, "%d is not a cache preference", preference)
               : cudaSuccess;
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig banks)
{
    CUDA_CALL();
    struct cuda_function *function;
    TRY(function_of_stub(kernel, &function));
    return cudaDeviceSetSharedMemConfig(banks);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads,
                                                          size_t shared_bytes)
{
    CUDA_CALL();
    struct cuda_function *function;
    TRY(function_of_stub(kernel, &function));
    return function_occupancy(function, blocks, threads, shared_bytes);
}
