/* CUDA's qualifiers and vector types, for host code. */
#pragma once

/* simt-cc defines these as themselves, and removes them after preprocessing. */
#ifndef __global__
#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#endif
#define __shared__
#define __grid_constant__
#define __launch_bounds__(...)
#define __maxnreg__(count)
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
#define CUDARTAPI
#define CUDART_CB

/* Those of two and four elements are aligned to their size, up to 16 bytes. */
// clang-format off
#define SIMT_VECTORS(name, T) \
    typedef struct name##1 { T x; } name##1; \
    typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; } name##2; \
    typedef struct name##3 { T x, y, z; } name##3; \
    typedef struct __align__(sizeof(T) < 8 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; } name##4; \
    static inline name##1 make_##name##1(T x) { name##1 v = {x}; return v; } \
    static inline name##2 make_##name##2(T x, T y) { name##2 v = {x, y}; return v; } \
    static inline name##3 make_##name##3(T x, T y, T z) { name##3 v = {x, y, z}; return v; } \
    static inline name##4 make_##name##4(T x, T y, T z, T w) { name##4 v = {x, y, z, w}; return v; }
// clang-format on

SIMT_VECTORS(char, signed char)
SIMT_VECTORS(uchar, unsigned char)
SIMT_VECTORS(short, short)
SIMT_VECTORS(ushort, unsigned short)
SIMT_VECTORS(int, int)
SIMT_VECTORS(uint, unsigned)
SIMT_VECTORS(long, long)
SIMT_VECTORS(ulong, unsigned long)
SIMT_VECTORS(longlong, long long)
SIMT_VECTORS(ulonglong, unsigned long long)
SIMT_VECTORS(float, float)
SIMT_VECTORS(double, double)
#undef SIMT_VECTORS

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const
    {
        return uint3{x, y, z};
    }
#endif
} dim3;
