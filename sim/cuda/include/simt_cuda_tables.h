/* The error codes and device attributes, which the runtime and the driver API number alike. */
#pragma once

/* X(runtime name, driver name, code, text) */
// clang-format off
#define SIMT_CUDA_ERRORS(X) \
    X(cudaSuccess, CUDA_SUCCESS, 0, "no error") \
    X(cudaErrorInvalidValue, CUDA_ERROR_INVALID_VALUE, 1, "invalid argument") \
    X(cudaErrorMemoryAllocation, CUDA_ERROR_OUT_OF_MEMORY, 2, "out of memory") \
    X(cudaErrorInitializationError, CUDA_ERROR_NOT_INITIALIZED, 3, "initialization error") \
    X(cudaErrorCudartUnloading, CUDA_ERROR_DEINITIALIZED, 4, "driver shutting down") \
    X(cudaErrorNoDevice, CUDA_ERROR_NO_DEVICE, 100, "no CUDA-capable device is detected") \
    X(cudaErrorInvalidDevice, CUDA_ERROR_INVALID_DEVICE, 101, "invalid device ordinal") \
    X(cudaErrorInvalidKernelImage, CUDA_ERROR_INVALID_IMAGE, 200, "device kernel image is invalid") \
    X(cudaErrorDeviceUninitialized, CUDA_ERROR_INVALID_CONTEXT, 201, "invalid device context") \
    X(cudaErrorNoKernelImageForDevice, CUDA_ERROR_NO_BINARY_FOR_GPU, 209, "no kernel image is available for execution on the device") \
    X(cudaErrorUnsupportedLimit, CUDA_ERROR_UNSUPPORTED_LIMIT, 215, "limit is not supported on this architecture") \
    X(cudaErrorInvalidPtx, CUDA_ERROR_INVALID_PTX, 218, "a PTX JIT compilation failed") \
    X(cudaErrorFileNotFound, CUDA_ERROR_FILE_NOT_FOUND, 301, "file not found") \
    X(cudaErrorInvalidResourceHandle, CUDA_ERROR_INVALID_HANDLE, 400, "invalid resource handle") \
    X(cudaErrorSymbolNotFound, CUDA_ERROR_NOT_FOUND, 500, "named symbol not found") \
    X(cudaErrorNotReady, CUDA_ERROR_NOT_READY, 600, "device not ready") \
    X(cudaErrorIllegalAddress, CUDA_ERROR_ILLEGAL_ADDRESS, 700, "an illegal memory access was encountered") \
    X(cudaErrorLaunchOutOfResources, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, 701, "too many resources requested for launch") \
    X(cudaErrorLaunchTimeout, CUDA_ERROR_LAUNCH_TIMEOUT, 702, "the launch timed out and was terminated") \
    X(cudaErrorPeerAccessAlreadyEnabled, CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED, 704, "peer access is already enabled") \
    X(cudaErrorAssert, CUDA_ERROR_ASSERT, 710, "device-side assert triggered") \
    X(cudaErrorHostMemoryAlreadyRegistered, CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED, 712, "part or all of the requested memory range is already mapped") \
    X(cudaErrorHostMemoryNotRegistered, CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED, 713, "pointer does not correspond to a registered memory region") \
    X(cudaErrorIllegalInstruction, CUDA_ERROR_ILLEGAL_INSTRUCTION, 715, "an illegal instruction was encountered") \
    X(cudaErrorMisalignedAddress, CUDA_ERROR_MISALIGNED_ADDRESS, 716, "misaligned address") \
    X(cudaErrorLaunchFailure, CUDA_ERROR_LAUNCH_FAILED, 719, "unspecified launch failure") \
    X(cudaErrorCooperativeLaunchTooLarge, CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, 720, "too many blocks in cooperative launch") \
    X(cudaErrorNotPermitted, CUDA_ERROR_NOT_PERMITTED, 800, "operation not permitted") \
    X(cudaErrorNotSupported, CUDA_ERROR_NOT_SUPPORTED, 801, "operation not supported") \
    X(cudaErrorUnknown, CUDA_ERROR_UNKNOWN, 999, "unknown error")

#define SIMT_CUDA_RUNTIME_ONLY_ERRORS(X) \
    X(cudaErrorInvalidConfiguration, , 9, "invalid configuration argument") \
    X(cudaErrorInvalidPitchValue, , 12, "invalid pitch argument") \
    X(cudaErrorInvalidSymbol, , 13, "invalid device symbol") \
    X(cudaErrorInvalidHostPointer, , 16, "invalid host pointer") \
    X(cudaErrorInvalidDevicePointer, , 17, "invalid device pointer") \
    X(cudaErrorInvalidTexture, , 18, "invalid texture reference") \
    X(cudaErrorInvalidChannelDescriptor, , 20, "invalid channel descriptor") \
    X(cudaErrorInvalidMemcpyDirection, , 21, "invalid copy direction for memcpy") \
    X(cudaErrorInvalidFilterSetting, , 26, "linear filtering not supported for non-float type") \
    X(cudaErrorInvalidNormSetting, , 27, "read as normalized float not supported for data type") \
    X(cudaErrorInsufficientDriver, , 35, "CUDA driver version is insufficient for CUDA runtime version") \
    X(cudaErrorMissingConfiguration, , 52, "__global__ function call is not configured") \
    X(cudaErrorInvalidDeviceFunction, , 98, "invalid device function")

/* X(runtime name, driver name, number, member of cudaDeviceProp) */
#define SIMT_CUDA_ATTRIBUTES(X) \
    X(MaxThreadsPerBlock, MAX_THREADS_PER_BLOCK, 1, maxThreadsPerBlock) \
    X(MaxBlockDimX, MAX_BLOCK_DIM_X, 2, maxThreadsDim[0]) \
    X(MaxBlockDimY, MAX_BLOCK_DIM_Y, 3, maxThreadsDim[1]) \
    X(MaxBlockDimZ, MAX_BLOCK_DIM_Z, 4, maxThreadsDim[2]) \
    X(MaxGridDimX, MAX_GRID_DIM_X, 5, maxGridSize[0]) \
    X(MaxGridDimY, MAX_GRID_DIM_Y, 6, maxGridSize[1]) \
    X(MaxGridDimZ, MAX_GRID_DIM_Z, 7, maxGridSize[2]) \
    X(MaxSharedMemoryPerBlock, MAX_SHARED_MEMORY_PER_BLOCK, 8, sharedMemPerBlock) \
    X(TotalConstantMemory, TOTAL_CONSTANT_MEMORY, 9, totalConstMem) \
    X(WarpSize, WARP_SIZE, 10, warpSize) \
    X(MaxPitch, MAX_PITCH, 11, memPitch) \
    X(MaxRegistersPerBlock, MAX_REGISTERS_PER_BLOCK, 12, regsPerBlock) \
    X(ClockRate, CLOCK_RATE, 13, clockRate) \
    X(TextureAlignment, TEXTURE_ALIGNMENT, 14, textureAlignment) \
    X(GpuOverlap, GPU_OVERLAP, 15, deviceOverlap) \
    X(MultiProcessorCount, MULTIPROCESSOR_COUNT, 16, multiProcessorCount) \
    X(KernelExecTimeout, KERNEL_EXEC_TIMEOUT, 17, kernelExecTimeoutEnabled) \
    X(Integrated, INTEGRATED, 18, integrated) \
    X(CanMapHostMemory, CAN_MAP_HOST_MEMORY, 19, canMapHostMemory) \
    X(ComputeMode, COMPUTE_MODE, 20, computeMode) \
    X(MaxTexture1DWidth, MAXIMUM_TEXTURE1D_WIDTH, 21, maxTexture1D) \
    X(MaxTexture2DWidth, MAXIMUM_TEXTURE2D_WIDTH, 22, maxTexture2D[0]) \
    X(MaxTexture2DHeight, MAXIMUM_TEXTURE2D_HEIGHT, 23, maxTexture2D[1]) \
    X(ConcurrentKernels, CONCURRENT_KERNELS, 31, concurrentKernels) \
    X(EccEnabled, ECC_ENABLED, 32, ECCEnabled) \
    X(PciBusId, PCI_BUS_ID, 33, pciBusID) \
    X(PciDeviceId, PCI_DEVICE_ID, 34, pciDeviceID) \
    X(TccDriver, TCC_DRIVER, 35, tccDriver) \
    X(MemoryClockRate, MEMORY_CLOCK_RATE, 36, memoryClockRate) \
    X(GlobalMemoryBusWidth, GLOBAL_MEMORY_BUS_WIDTH, 37, memoryBusWidth) \
    X(L2CacheSize, L2_CACHE_SIZE, 38, l2CacheSize) \
    X(MaxThreadsPerMultiProcessor, MAX_THREADS_PER_MULTIPROCESSOR, 39, maxThreadsPerMultiProcessor) \
    X(AsyncEngineCount, ASYNC_ENGINE_COUNT, 40, asyncEngineCount) \
    X(UnifiedAddressing, UNIFIED_ADDRESSING, 41, unifiedAddressing) \
    X(PciDomainId, PCI_DOMAIN_ID, 50, pciDomainID) \
    X(TexturePitchAlignment, TEXTURE_PITCH_ALIGNMENT, 51, texturePitchAlignment) \
    X(ComputeCapabilityMajor, COMPUTE_CAPABILITY_MAJOR, 75, major) \
    X(ComputeCapabilityMinor, COMPUTE_CAPABILITY_MINOR, 76, minor) \
    X(StreamPrioritiesSupported, STREAM_PRIORITIES_SUPPORTED, 78, streamPrioritiesSupported) \
    X(GlobalL1CacheSupported, GLOBAL_L1_CACHE_SUPPORTED, 79, globalL1CacheSupported) \
    X(LocalL1CacheSupported, LOCAL_L1_CACHE_SUPPORTED, 80, localL1CacheSupported) \
    X(MaxSharedMemoryPerMultiprocessor, MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, 81, sharedMemPerMultiprocessor) \
    X(MaxRegistersPerMultiprocessor, MAX_REGISTERS_PER_MULTIPROCESSOR, 82, regsPerMultiprocessor) \
    X(ManagedMemory, MANAGED_MEMORY, 83, managedMemory) \
    X(IsMultiGpuBoard, MULTI_GPU_BOARD, 84, isMultiGpuBoard) \
    X(PageableMemoryAccess, PAGEABLE_MEMORY_ACCESS, 88, pageableMemoryAccess) \
    X(ConcurrentManagedAccess, CONCURRENT_MANAGED_ACCESS, 89, concurrentManagedAccess) \
    X(ComputePreemptionSupported, COMPUTE_PREEMPTION_SUPPORTED, 90, computePreemptionSupported) \
    X(CooperativeLaunch, COOPERATIVE_LAUNCH, 95, cooperativeLaunch) \
    X(MaxSharedMemoryPerBlockOptin, MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97, sharedMemPerBlockOptin) \
    X(MaxBlocksPerMultiprocessor, MAX_BLOCKS_PER_MULTIPROCESSOR, 106, maxBlocksPerMultiProcessor) \
    X(ReservedSharedMemoryPerBlock, RESERVED_SHARED_MEMORY_PER_BLOCK, 111, reservedSharedMemPerBlock) \
    X(MemoryPoolsSupported, MEMORY_POOLS_SUPPORTED, 115, memoryPoolsSupported)
// clang-format on
