/* The CUDA runtime API, with the overloads that C++ programs use. */
#pragma once

#include "cuda_runtime_api.h"

#define __CUDA_RUNTIME_H__

#ifdef __cplusplus
extern "C++" {
// clang-format off

/* ---- Pointers of any type ---- */

template <class T> cudaError_t cudaMalloc(T **pointer, size_t bytes)
{ return cudaMalloc((void **)pointer, bytes); }
template <class T> cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream)
{ return cudaMallocAsync((void **)pointer, bytes, stream); }
template <class T> cudaError_t cudaMallocManaged(T **pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal)
{ return cudaMallocManaged((void **)pointer, bytes, flags); }
template <class T> cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height)
{ return cudaMallocPitch((void **)pointer, pitch, width, height); }
template <class T> cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned flags = 0)
{ return cudaHostAlloc((void **)pointer, bytes, flags); }
template <class T> cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned flags)
{ return cudaHostAlloc((void **)pointer, bytes, flags); }
template <class T> cudaError_t cudaHostGetDevicePointer(T **device_pointer, void *pointer, unsigned flags)
{ return cudaHostGetDevicePointer((void **)device_pointer, pointer, flags); }

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags)
{ return cudaEventCreateWithFlags(event, flags); }

/* ---- The spellings of CUDA 13 ---- */

inline int __simt_device_at(cudaMemLocation where)
{ return where.type == cudaMemLocationTypeHost ? cudaCpuDeviceId : where.type ? where.id : cudaInvalidDeviceId; }
inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation where, unsigned,
                                        cudaStream_t stream = 0)
{ return cudaMemPrefetchAsync(pointer, bytes, __simt_device_at(where), stream); }
inline cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation where)
{ return cudaMemAdvise(pointer, bytes, advice, __simt_device_at(where)); }

/* ---- Variables, by name ---- */

template <class T> cudaError_t cudaGetSymbolAddress(void **pointer, const T &symbol)
{ return cudaGetSymbolAddress(pointer, (const void *)&symbol); }
template <class T> cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol)
{ return cudaGetSymbolSize(bytes, (const void *)&symbol); }
template <class T> cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes, size_t offset = 0,
                                                  cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{ return cudaMemcpyToSymbol((const void *)&symbol, from, bytes, offset, kind); }
template <class T> cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes,
    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0)
{ return cudaMemcpyToSymbolAsync((const void *)&symbol, from, bytes, offset, kind, stream); }
template <class T> cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                                    cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{ return cudaMemcpyFromSymbol(to, (const void *)&symbol, bytes, offset, kind); }
template <class T> cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes,
    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0)
{ return cudaMemcpyFromSymbolAsync(to, (const void *)&symbol, bytes, offset, kind, stream); }

/* ---- Kernels, by name ---- */

template <class T> cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                                size_t shared_bytes = 0, cudaStream_t stream = 0)
{ return cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream); }
template <class T> cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                                           size_t shared_bytes = 0, cudaStream_t stream = 0)
{ return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream); }
template <class T> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel)
{ return cudaFuncGetAttributes(attributes, (const void *)kernel); }
template <class T> cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value)
{ return cudaFuncSetAttribute((const void *)kernel, attribute, value); }
template <class T> cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache preference)
{ return cudaFuncSetCacheConfig((const void *)kernel, preference); }
template <class T> cudaError_t cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig banks)
{ return cudaFuncSetSharedMemConfig((const void *)kernel, banks); }
template <class T> cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T *kernel, int threads,
                                                                             size_t shared_bytes)
{ return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads, shared_bytes); }

/* The largest block among those that keep the most threads resident. */
template <class T, class SharedBytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *grid, int *block, T *kernel,
                                                           SharedBytes shared_bytes, int limit = 0)
{
    cudaFuncAttributes attributes = {};
    int sms = 0, most_resident = 0, blocks = 0;
    cudaError_t error = grid && block ? cudaFuncGetAttributes(&attributes, kernel) : cudaErrorInvalidValue;
    if (error || (error = cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0)))
        return error;
    *grid = *block = 0;
    int threads = limit > 0 && limit < attributes.maxThreadsPerBlock ? limit : attributes.maxThreadsPerBlock;
    for (; threads > 0 && !error; threads = (threads - 1) / 32 * 32) {
        error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes(threads));
        if (blocks * threads > most_resident) {
            most_resident = blocks * threads;
            *grid = blocks * sms;
            *block = threads;
        }
    }
    return error;
}

template <class T> cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid, int *block, T *kernel,
                                                                  size_t shared_bytes = 0, int limit = 0)
{
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(grid, block, kernel,
                                                          [=](int) { return shared_bytes; }, limit);
}

/* ---- Textures ---- */

template <class T> cudaChannelFormatDesc cudaCreateChannelDesc()
{ return cudaCreateChannelDesc(0, 0, 0, 0, cudaChannelFormatKindNone); }

#define SIMT_FORMAT(T, count, kind) \
    template <> inline cudaChannelFormatDesc cudaCreateChannelDesc<T>() { \
        const int bits = 8 * sizeof(T) / (count); \
        return cudaCreateChannelDesc(bits, (count) > 1 ? bits : 0, (count) > 2 ? bits : 0, \
                                     (count) > 2 ? bits : 0, cudaChannelFormatKind##kind); \
    }
#define SIMT_FORMATS(T, name, kind) \
    SIMT_FORMAT(T, 1, kind) SIMT_FORMAT(name##1, 1, kind) SIMT_FORMAT(name##2, 2, kind) SIMT_FORMAT(name##4, 4, kind)
SIMT_FORMAT(char, 1, Signed)
SIMT_FORMATS(signed char, char, Signed)
SIMT_FORMATS(unsigned char, uchar, Unsigned)
SIMT_FORMATS(short, short, Signed)
SIMT_FORMATS(unsigned short, ushort, Unsigned)
SIMT_FORMATS(int, int, Signed)
SIMT_FORMATS(unsigned, uint, Unsigned)
SIMT_FORMATS(float, float, Float)
#undef SIMT_FORMATS
#undef SIMT_FORMAT

template <class T, int dimensions = 1, cudaTextureReadMode mode = cudaReadModeElementType>
struct texture : textureReference {
    texture(int is_normalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
            cudaTextureAddressMode address = cudaAddressModeClamp)
        : textureReference{is_normalized, filter, {address, address, address}, cudaCreateChannelDesc<T>(), mode} {}
};

inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference, const void *pointer,
                                   const cudaChannelFormatDesc &format, size_t bytes = UINT_MAX)
{ return cudaBindTexture(offset, &reference, pointer, &format, bytes); }
inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference, const void *pointer,
                                   size_t bytes = UINT_MAX)
{ return cudaBindTexture(offset, &reference, pointer, &reference.channelDesc, bytes); }
inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference, const void *pointer,
    const cudaChannelFormatDesc &format, size_t width, size_t height, size_t pitch)
{ return cudaBindTexture2D(offset, &reference, pointer, &format, width, height, pitch); }
inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference, const void *pointer,
                                     size_t width, size_t height, size_t pitch)
{ return cudaBindTexture2D(offset, &reference, pointer, &reference.channelDesc, width, height, pitch); }
inline cudaError_t cudaBindTextureToArray(const textureReference &reference, cudaArray_const_t array,
                                          const cudaChannelFormatDesc &format)
{ return cudaBindTextureToArray(&reference, array, &format); }
inline cudaError_t cudaBindTextureToArray(const textureReference &reference, cudaArray_const_t array)
{ return cudaBindTextureToArray(&reference, array, &reference.channelDesc); }
inline cudaError_t cudaUnbindTexture(const textureReference &reference)
{ return cudaUnbindTexture(&reference); }

// clang-format on
}
#endif
