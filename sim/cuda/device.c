/* The device: its properties, limits and preferences. CUDA programs see one. */
#include <stdio.h>

#include "sim/cuda/runtime.h"

enum { ALL_DEVICE_FLAGS = 0xFF };

/* What a program can set and read back. The simulator sizes stacks, output and caches by itself. */
static struct preferences {
    unsigned flags;
    size_t limits[cudaLimitMallocHeapSize + 1]; /* 0 for the default */
    enum cudaFuncCache cache;
} preferences;

cudaError_t cuda_check_device(int device)
{
    return device ? REFUSE(cudaErrorInvalidDevice, "there is no device %d; the only one is 0", device)
                  : cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    SESSION_CALL();
    REQUIRE(count);
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device)
{
    SESSION_CALL();
    REQUIRE(device);
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    SESSION_CALL();
    return cuda_check_device(device);
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted)
{
    SESSION_CALL();
    REQUIRE(wanted);
    return cudaGetDevice(device);
}

static int setting(const char *key)
{
    return (int)session_setting(key);
}

static void describe_limits(struct cudaDeviceProp *device)
{
    int threads = setting("max_threads_per_block");
    *device = (struct cudaDeviceProp){
        .totalGlobalMem = session_setting("memory_mb") << 20,
        .totalConstMem = session_setting("constant_bytes"),
        .memPitch = INT_MAX,
        .textureAlignment = 512,
        .texturePitchAlignment = 32,
        .surfaceAlignment = 512,
        .sharedMemPerBlock = session_setting("max_static_shared_bytes"),
        .sharedMemPerBlockOptin = session_setting("max_shared_bytes_per_block"),
        .sharedMemPerMultiprocessor = session_setting("shared_bytes_per_sm"),
        .reservedSharedMemPerBlock = session_setting("reserved_shared_bytes"),
        .multiProcessorCount = setting("sm_count"),
        .warpSize = 32,
        .clockRate = setting("clock_mhz") * 1000,
        .memoryClockRate =
            (int)(session_setting("dram_gb_per_second") * 4000000 / session_setting("dram_bus_bits")),
        .memoryBusWidth = setting("dram_bus_bits"),
        .l2CacheSize = (int)(session_setting("l2_kb") << 10),
        .regsPerBlock = setting("registers_per_sm"),
        .regsPerMultiprocessor = setting("registers_per_sm"),
        .maxThreadsPerBlock = threads,
        .maxThreadsDim = {threads, threads, setting("max_block_z")},
        .maxGridSize = {setting("max_grid_x"), setting("max_grid_y"), setting("max_grid_z")},
        .maxThreadsPerMultiProcessor = setting("max_warps_per_sm") * 32,
        .maxBlocksPerMultiProcessor = setting("max_blocks_per_sm"),
        .maxTexture1D = 131072,
        .maxTexture1DLinear = 1 << 28,
        .maxTexture2D = {131072, 65536},
        .maxTexture3D = {16384, 16384, 16384},
        .maxTexture1DLayered = {32768, 2048},
        .maxTexture2DLayered = {32768, 32768, 2048},
    };
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    SESSION_CALL();
    REQUIRE(properties);
    TRY(cuda_check_device(device));
    describe_limits(properties);
    snprintf(properties->name, sizeof properties->name, "Simulated %s", simt_device_name(cuda_device()));
    int capability = setting("compute_capability");
    properties->major = capability / 10;
    properties->minor = capability % 10;
    properties->asyncEngineCount = setting("copy_engines");
    properties->deviceOverlap = properties->asyncEngineCount > 0;
    properties->concurrentKernels = capability >= 20;
    properties->globalL1CacheSupported = properties->localL1CacheSupported = capability >= 20;
    properties->canMapHostMemory = properties->unifiedAddressing = properties->cooperativeLaunch = true;
    properties->managedMemory = properties->concurrentManagedAccess = properties->memoryPoolsSupported = true;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    SESSION_CALL();
    REQUIRE(value);
    struct cudaDeviceProp properties;
    TRY(cudaGetDeviceProperties(&properties, device));
    switch (attribute) {
#define ATTRIBUTE_CASE(name, driver_name, number, member) \
    case cudaDevAttr##name:                               \
        *value = (int)properties.member;                  \
        return cudaSuccess;
        SIMT_CUDA_ATTRIBUTES(ATTRIBUTE_CASE)
    }
    return REFUSE(cudaErrorInvalidValue, "there is no attribute %d", attribute);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer)
{
    SESSION_CALL();
    REQUIRE(can);
    *can = false;
    return cuda_check_device(device ? device : peer);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    (void)flags;
    return cudaDeviceDisablePeerAccess(peer);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer)
{
    SESSION_CALL();
    return REFUSE(cudaErrorInvalidDevice, "device %d is no peer: there is only one device", peer);
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    CUDA_CALL();
    if (flags & ~ALL_DEVICE_FLAGS)
        return REFUSE(cudaErrorInvalidValue, "0x%x are not flags of a device", flags);
    preferences.flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags)
{
    CUDA_CALL();
    REQUIRE(flags);
    *flags = preferences.flags | cudaDeviceMapHost;
    return cudaSuccess;
}

static cudaError_t check_limit(enum cudaLimit limit)
{
    return limit < COUNT_OF(preferences.limits)
               ? cudaSuccess
               : REFUSE(cudaErrorUnsupportedLimit, "there is no limit %d", limit);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    CUDA_CALL();
    TRY(check_limit(limit));
    if (limit == cudaLimitMallocHeapSize)
        simt_device_set_heap(cuda_device(), value);
    preferences.limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    CUDA_CALL();
    REQUIRE(value);
    TRY(check_limit(limit));
    const size_t defaults[] = {1024, 8650752, session_setting("heap_kb") << 10};
    *value = preferences.limits[limit] ? preferences.limits[limit] : defaults[limit];
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference)
{
    CUDA_CALL();
    if (preference > cudaFuncCachePreferEqual)
        return REFUSE(cudaErrorInvalidValue, "%d is not a cache preference", preference);
    preferences.cache = preference;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference)
{
    CUDA_CALL();
    REQUIRE(preference);
    *preference = preferences.cache;
    return cudaSuccess;
}

/* Only Kepler could change the width of its banks. */
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks)
{
    CUDA_CALL();
    return banks > cudaSharedMemBankSizeEightByte
               ? REFUSE(cudaErrorInvalidValue, "%d is not a bank size", banks)
               : cudaSuccess;
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks)
{
    CUDA_CALL();
    REQUIRE(banks);
    *banks = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void)
{
    CUDA_CALL();
    return streams_wait_for_all();
}

cudaError_t cudaDeviceReset(void)
{
    SESSION_CALL();
    cuda_forget_fault();
    streams_wait_for_all();
    references_reset();
    streams_reset();
    handle_destroy_all(HANDLE_ARRAY);
    cuda_free_all();
    modules_reset();
    preferences = (struct preferences){0};
    return cudaSuccess;
}

cudaError_t cudaRuntimeGetVersion(int *version)
{
    SESSION_CALL();
    REQUIRE(version);
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version)
{
    return cudaRuntimeGetVersion(version);
}

/* These do nothing unless NVIDIA's profiler is attached. */
cudaError_t cudaProfilerStart(void)
{
    return cudaSuccess;
}

cudaError_t cudaProfilerStop(void)
{
    return cudaSuccess;
}
