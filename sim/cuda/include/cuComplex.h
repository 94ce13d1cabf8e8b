/* Complex numbers for the host, as pairs of floats or doubles. */
#pragma once

#include <math.h>

#include "vector_types.h"

// clang-format off
#define SIMT_COMPLEX(C, T, f) \
    typedef T##2 C; \
    static inline C make_##C(T real, T imaginary) { return make_##T##2(real, imaginary); } \
    static inline T cuCreal##f(C a) { return a.x; } \
    static inline T cuCimag##f(C a) { return a.y; } \
    static inline T cuCabs##f(C a) { return hypot##f(a.x, a.y); } \
    static inline C cuConj##f(C a) { return make_##C(a.x, -a.y); } \
    static inline C cuCadd##f(C a, C b) { return make_##C(a.x + b.x, a.y + b.y); } \
    static inline C cuCsub##f(C a, C b) { return make_##C(a.x - b.x, a.y - b.y); } \
    static inline C cuCmul##f(C a, C b) { return make_##C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); } \
    static inline C cuCdiv##f(C a, C b) { \
        T length = cuCabs##f(b); \
        C product = cuCmul##f(a, make_##C(b.x / length, -b.y / length)); \
        return make_##C(product.x / length, product.y / length); \
    }
// clang-format on

SIMT_COMPLEX(cuFloatComplex, float, f)
SIMT_COMPLEX(cuDoubleComplex, double, )
#undef SIMT_COMPLEX
typedef cuFloatComplex cuComplex;
#define make_cuComplex make_cuFloatComplex
