/* Complex numbers, as pairs of floats or doubles. */
#include <cuda/vectors.h>

#define __SIMT_COMPLEX(C, T, f) \
    typedef T##2 C; \
    C make_##C(T real, T imaginary) { return {real, imaginary}; } \
    T cuCreal##f(C a) { return a.x; } \
    T cuCimag##f(C a) { return a.y; } \
    T cuCabs##f(C a) { return hypot(a.x, a.y); } \
    C cuConj##f(C a) { return {a.x, -a.y}; } \
    C cuCadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; } \
    C cuCsub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; } \
    C cuCmul##f(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
    C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); } \
    C cuCdiv##f(C a, C b) \
    { \
        T scale = 1 / fmax(fabs(b.x), fabs(b.y)); \
        C unit = {b.x * scale, b.y * scale}, product = cuCmul##f(a, cuConj##f(unit)); \
        T factor = scale / (unit.x * unit.x + unit.y * unit.y); \
        return {product.x * factor, product.y * factor}; \
    }

__SIMT_COMPLEX(cuFloatComplex, float, f)
__SIMT_COMPLEX(cuDoubleComplex, double, )
typedef cuFloatComplex cuComplex;
cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return {a.x, a.y}; }
cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return {(float)a.x, (float)a.y}; }
