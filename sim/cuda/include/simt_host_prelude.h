/* What the host side of every .cu file sees unasked. */
#pragma once
#pragma GCC system_header

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <new>
#include <type_traits>
#include <utility>

#include "cuda_runtime.h"
#include "simt_linkage.h"

// clang-format off

/* Defined in the assembly, where each stub's mention of the second becomes that kernel's own record. */
extern "C" __simt_module __simt_this_module __attribute__((visibility("hidden")));
extern "C" __simt_kernel __simt_this_kernel __attribute__((visibility("hidden")));
static const int __simt_is_registered = __simt_register_module(&__simt_this_module);

namespace __simt {

inline void configure(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = 0)
{ __simt_configure(grid, block, shared_bytes, stream); }

template <class... T> void launch(__simt_kernel *kernel, const T &...arguments)
{
    const volatile void *const addresses[] = {(const void *)__builtin_addressof(arguments)..., nullptr};
    const size_t sizes[] = {sizeof(T)..., 0};
    __simt_launch(kernel, addresses, sizes);
}

template <class T, class = void> struct element_of { static const size_t bytes = 0; };
template <class T> struct element_of<T *, typename std::enable_if<!std::is_void<T>::value, decltype(void(sizeof(T)))>::type>
{ static const size_t bytes = sizeof(typename std::remove_all_extents<T>::type); };

/* Wraps the size in a call such as cudaMalloc(&pointer, size). */
template <class Pointer> size_t named(const char *name, size_t bytes)
{
    __simt_name_buffer(name, element_of<typename std::decay<Pointer>::type>::bytes);
    return bytes;
}

template <class Left, class Right> using common_number = typename std::enable_if<
    (std::is_arithmetic<Left>::value || std::is_enum<Left>::value) && (std::is_arithmetic<Right>::value || std::is_enum<Right>::value),
    decltype(+Left() + +Right())>::type;

}

/* For functions of both sides, which may mention them. */
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;

/* The functions that nvcc adds to the host's math library. As with it, a NaN loses to a number. */
template <class Left, class Right> __simt::common_number<Left, Right> min(Left a, Right b)
{ __simt::common_number<Left, Right> x = a, y = b; return y < x || x != x ? y : x; }
template <class Left, class Right> __simt::common_number<Left, Right> max(Left a, Right b)
{ __simt::common_number<Left, Right> x = a, y = b; return y > x || x != x ? y : x; }
inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline long long llmin(long long a, long long b) { return min(a, b); }
inline long long llmax(long long a, long long b) { return max(a, b); }

#if !defined __GLIBC__ || __GLIBC_MINOR__ < 41
inline double sinpi(double x) { return (double)sinl(M_PIl * remainder(x, 2)); }
inline double cospi(double x) { return sinpi(0.5 - fabs(remainder(x, 2))); }
inline float sinpif(float x) { return (float)sinpi(x); }
inline float cospif(float x) { return (float)cospi(x); }
#endif
#if !defined __GLIBC__ || __GLIBC_MINOR__ < 42
inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float rsqrtf(float x) { return (float)rsqrt((double)x); }
#endif
inline float rsqrt(float x) { return rsqrtf(x); }
inline double rcbrt(double x) { return 1 / cbrt(x); }
inline float rcbrtf(float x) { return (float)rcbrt(x); }
inline double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }
inline float normcdff(float x) { return (float)normcdf(x); }

// clang-format on
