/* What half and bfloat16 have in common. H is the scalar type and H2 the pair; `name` is how conversions spell H,
 * and `type` how PTX does. Functions that the machine lacks go through float. */
#include <cuda/vectors.h>

#define __SIMT_SHORT_ASM1(H, name, text, c) H name(H a) { H r; asm(text " %0, %1;" : "=" c(r.bits()) \
    : c(a.bits())); return r; }
#define __SIMT_SHORT_ASM2(H, name, text, c) \
    H name(H a, H b) { H r; asm(text " %0, %1, %2;" : "=" c(r.bits()) : c(a.bits()), c(b.bits())); return r; }
#define __SIMT_SHORT_ASM3(H, name, text, c) \
    H name(H a, H b, H d) \
    { \
        H r; \
        asm(text " %0, %1, %2, %3;" : "=" c(r.bits()) : c(a.bits()), c(b.bits()), c(d.bits())); \
        return r; \
    }
#define __SIMT_SHORT_BOTH(arity, H, H2, name, suffix, text, type) \
    __SIMT_SHORT_ASM##arity(H, name##suffix, text type, "h") \
    __SIMT_SHORT_ASM##arity(H2, name##2##suffix, text type "x2", "r")

#define __SIMT_SHORT_TYPES(H, H2, name, type, attribute) \
    struct attribute H { \
        unsigned short __x; \
        H() = default; \
        H(float a) { asm("cvt.rn" type ".f32 %0, %1;" : "=h"(__x) : "f"(a)); } \
        H(double a) { asm("cvt.rn" type ".f64 %0, %1;" : "=h"(__x) : "d"(a)); } \
        H(int a) : H((double)a) {} \
        H(unsigned a) : H((double)a) {} \
        H(long a) : H((double)a) {} \
        H(unsigned long a) : H((double)a) {} \
        H(long long a) : H((double)a) {} \
        H(unsigned long long a) : H((double)a) {} \
        operator float() const { float r; asm("cvt.f32" type " %0, %1;" : "=f"(r) : "h"(__x)); return r; } \
        unsigned short &bits() { return __x; } \
    }; \
    struct __align__(4) H2 { \
        union { struct { H x, y; }; unsigned __both; }; \
        H2() = default; \
        H2(H a, H b) : __both(a.__x | (unsigned)b.__x << 16) {} \
        unsigned &bits() { return __both; } \
    }; \
    float __##name##2float(H a) { return a; } \
    H __float2##name(float a) { return a; } \
    H __double2##name(double a) { return a; } \
    H2 __float2##name##2_rn(float a) { return H2(a, a); } \
    H2 __floats2##name##2_rn(float a, float b) { return H2(a, b); } \
    H2 __float22##name##2_rn(float2 a) { return H2(a.x, a.y); } \
    float2 __##name##22float2(H2 a) { return {a.x, a.y}; } \
    H2 __##name##2##name##2(H a) { return H2(a, a); } \
    H2 __halves2##name##2(H a, H b) { return H2(a, b); } \
    H2 make_##name##2(H a, H b) { return H2(a, b); } \
    H __low2##name(H2 a) { return a.x; } \
    H __high2##name(H2 a) { return a.y; } \
    float __low2float(H2 a) { return a.x; } \
    float __high2float(H2 a) { return a.y; } \
    H2 __low2##name##2(H2 a) { return H2(a.x, a.x); } \
    H2 __high2##name##2(H2 a) { return H2(a.y, a.y); } \
    H2 __lows2##name##2(H2 a, H2 b) { return H2(a.x, b.x); } \
    H2 __highs2##name##2(H2 a, H2 b) { return H2(a.y, b.y); } \
    H2 __lowhigh2highlow(H2 a) { return H2(a.y, a.x); } \
    short __##name##_as_short(H a) { return a.__x; } \
    unsigned short __##name##_as_ushort(H a) { return a.__x; } \
    H __ushort_as_##name(unsigned short a) { H r; r.__x = a; return r; } \
    H __short_as_##name(short a) { return __ushort_as_##name(a); }

#define __SIMT_SHORT_INTEGER(H, name, type, suffix, mode, word, I, integer_type, c) \
    I __##name##2##word##suffix(H a) \
    { \
        I r; \
        asm("cvt" mode "i" integer_type type " %0, %1;" : "=" c(r) : "h"(a.__x)); \
        return r; \
    } \
    H __##word##2##name##suffix(I a) \
    { \
        H r; \
        asm("cvt" mode type integer_type " %0, %1;" : "=h"(r.__x) : c(a)); \
        return r; \
    }
#define __SIMT_SHORT_ROUNDED(H, name, type, suffix, mode) \
    H __float2##name##suffix(float a) { H r; asm("cvt" mode type ".f32 %0, %1;" : "=h"(r.__x) : "f"(a)); return r; } \
    __SIMT_SHORT_INTEGER(H, name, type, suffix, mode, short, short, ".s16", "h") \
    __SIMT_SHORT_INTEGER(H, name, type, suffix, mode, ushort, unsigned short, ".u16", "h") \
    __SIMT_SHORT_INTEGER(H, name, type, suffix, mode, int, int, ".s32", "r") \
    __SIMT_SHORT_INTEGER(H, name, type, suffix, mode, uint, unsigned, ".u32", "r") \
    __SIMT_SHORT_INTEGER(H, name, type, suffix, mode, ll, long long, ".s64", "l") \
    __SIMT_SHORT_INTEGER(H, name, type, suffix, mode, ull, unsigned long long, ".u64", "l")

#define __SIMT_SHORT_OPERATOR(H, op, function) \
    H operator op(H a, H b) { return function(a, b); } \
    H &operator op##=(H &a, H b) { return a = function(a, b); }
#define __SIMT_SHORT_OPERATION(H, H2, op, name, type) \
    __SIMT_SHORT_BOTH(2, H, H2, __h##name, , #name, type) \
    __SIMT_SHORT_BOTH(2, H, H2, __h##name, _rn, #name ".rn", type) \
    H __h##name##_sat(H a, H b) { return __simt::saturate(__h##name(a, b)); } \
    H2 __h##name##2_sat(H2 a, H2 b) { return H2(__h##name##_sat(a.x, b.x), __h##name##_sat(a.y, b.y)); } \
    __SIMT_SHORT_OPERATOR(H, op, __h##name) \
    __SIMT_SHORT_OPERATOR(H2, op, __h##name##2)

#define __SIMT_SHORT_TEST(H, H2, name, type) \
    bool __h##name(H a, H b) \
    { \
        bool r; \
        asm("setp." #name type " %0, %1, %2;" : "=b"(r) : "h"(a.__x), "h"(b.__x)); \
        return r; \
    } \
    bool __hb##name##2(H2 a, H2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
    H2 __h##name##2(H2 a, H2 b) { return H2((float)__h##name(a.x, b.x), (float)__h##name(a.y, b.y)); }
#define __SIMT_SHORT_COMPARISON(H, H2, op, name, used, type) \
    __SIMT_SHORT_TEST(H, H2, name, type) \
    __SIMT_SHORT_TEST(H, H2, name##u, type) \
    bool operator op(H a, H b) { return __h##used(a, b); } \
    bool operator op(H2 a, H2 b) { return __hb##used##2(a, b); }

#define __SIMT_SHORT_ATOMIC(H, type, c) \
    H atomicAdd(H *address, H a) \
    { \
        H old; \
        asm volatile("atom.add.noftz" type " %0, [%1], %2;" : "=" c(old.bits()) : "l"(address), c(a.bits())); \
        return old; \
    }

namespace __simt {
template <class H> H saturate(H h) { float a = h; return a > 1 ? 1.0f : a > 0 ? a : 0.0f; }
}

#define __SIMT_SHORT_FLOAT(H, H2, name, type, attribute) \
    __SIMT_SHORT_TYPES(H, H2, name, type, attribute) \
    __SIMT_SHORT_ROUNDED(H, name, type, _rn, ".rn") \
    __SIMT_SHORT_ROUNDED(H, name, type, _rz, ".rz") \
    __SIMT_SHORT_ROUNDED(H, name, type, _ru, ".rp") \
    __SIMT_SHORT_ROUNDED(H, name, type, _rd, ".rm") \
    __SIMT_SHORT_OPERATION(H, H2, +, add, type) \
    __SIMT_SHORT_OPERATION(H, H2, -, sub, type) \
    __SIMT_SHORT_OPERATION(H, H2, *, mul, type) \
    H __hdiv(H a, H b) { return (float)a / (float)b; } \
    H2 __h2div(H2 a, H2 b) { return H2(__hdiv(a.x, b.x), __hdiv(a.y, b.y)); } \
    __SIMT_SHORT_OPERATOR(H, /, __hdiv) \
    __SIMT_SHORT_OPERATOR(H2, /, __h2div) \
    __SIMT_SHORT_BOTH(1, H, H2, __hneg, , "neg", type) \
    __SIMT_SHORT_BOTH(1, H, H2, __habs, , "abs", type) \
    __SIMT_SHORT_BOTH(2, H, H2, __hmin, , "min", type) \
    __SIMT_SHORT_BOTH(2, H, H2, __hmax, , "max", type) \
    __SIMT_SHORT_BOTH(2, H, H2, __hmin, _nan, "min.NaN", type) \
    __SIMT_SHORT_BOTH(2, H, H2, __hmax, _nan, "max.NaN", type) \
    __SIMT_SHORT_BOTH(3, H, H2, __hfma, , "fma.rn", type) \
    __SIMT_SHORT_BOTH(3, H, H2, __hfma, _relu, "fma.rn.relu", type) \
    H __hfma_sat(H a, H b, H c) { return __simt::saturate(__hfma(a, b, c)); } \
    H2 __hfma2_sat(H2 a, H2 b, H2 c) { return H2(__hfma_sat(a.x, b.x, c.x), __hfma_sat(a.y, b.y, c.y)); } \
    H operator-(H a) { return __hneg(a); } \
    H2 operator-(H2 a) { return __hneg2(a); } \
    H &operator++(H &a) { return a += H(1.0f); } \
    H &operator--(H &a) { return a -= H(1.0f); } \
    H operator++(H &a, int) { H old = a; ++a; return old; } \
    H operator--(H &a, int) { H old = a; --a; return old; } \
    __SIMT_SHORT_COMPARISON(H, H2, ==, eq, eq, type) \
    __SIMT_SHORT_COMPARISON(H, H2, !=, ne, neu, type) \
    __SIMT_SHORT_COMPARISON(H, H2, <, lt, lt, type) \
    __SIMT_SHORT_COMPARISON(H, H2, <=, le, le, type) \
    __SIMT_SHORT_COMPARISON(H, H2, >, gt, gt, type) \
    __SIMT_SHORT_COMPARISON(H, H2, >=, ge, ge, type) \
    bool __hisnan(H a) { return a != a; } \
    int __hisinf(H a) { return ((float)a == __builtin_inff()) - ((float)a == -__builtin_inff()); } \
    __SIMT_SHORT_ATOMIC(H, type, "h") \
    __SIMT_SHORT_ATOMIC(H2, type "x2", "r")
