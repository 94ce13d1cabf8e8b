/* What CUDA C and OpenCL C have in common. */
typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

#define NULL 0
#define offsetof(type, member) __builtin_offsetof(type, member)

#define __SIMT_LIST(...) __VA_ARGS__

/* Functions that are one instruction. `out` and `in` are asm constraints. */
#define __SIMT_ASM1(result, name, text, out, type, in) \
    result name(type a) { result r; asm(text " %0, %1;" : "=" out(r) : in(a)); return r; }
#define __SIMT_ASM2(result, name, text, out, type, in) \
    result name(type a, type b) { result r; asm(text " %0, %1, %2;" : "=" out(r) : in(a), in(b)); return r; }
#define __SIMT_ASM3(result, name, text, out, type, in) \
    result name(type a, type b, type c) \
    { \
        result r; \
        asm(text " %0, %1, %2, %3;" : "=" out(r) : in(a), in(b), in(c)); \
        return r; \
    }

extern "C" int printf(const char *, ...) asm("vprintf");

#pragma simt provides "c/limits.h" CHAR_* SCHAR_* UCHAR_MAX SHRT_* USHRT_MAX INT_M* UINT_MAX LONG_M* ULONG_MAX \
    LLONG_M* ULLONG_MAX FLT_* DBL_* RAND_MAX
#pragma simt provides "c/constants.h" M_* INFINITY NAN HUGE_VAL* MAXFLOAT FP_* CUDART_*
#pragma simt provides "math/basic.h" fabs* sqrt* rsqrt* fma fmaf fmin* fmax* fdim* floor* ceil* trunc* rint* \
    nearbyint* round* lrint* llrint* lround* llround* copysign* signbit isnan isinf isfinite isnormal nan nanf \
    fpclassify
#pragma simt provides "math/parts.h" ldexp* scalbn* scalbln* frexp* ilogb* logb* modf* nextafter* fmod* remainder* \
    remquo*
#pragma simt provides "math/roots.h" cbrt* rcbrt* hypot* rhypot* norm3d* norm4d* rnorm* norm normf
#pragma simt provides "math/exponential.h" exp expf exp2* exp10* expm1* log logf log2* log10* log1p* pow powf
#pragma simt provides "math/trigonometric.h" sin sinf cos cosf tan tanf sincos* sinpi* cospi* asin asinf acos acosf \
    atan atanf atan2*
#pragma simt provides "math/hyperbolic.h" sinh* cosh* tanh* asinh* acosh* atanh*
#pragma simt provides "math/error.h" erf* normcdf*
#pragma simt provides "math/gamma.h" lgamma* tgamma*
