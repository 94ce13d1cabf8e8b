/* Floating-point intrinsics: chosen roundings, fast approximations and reinterpretation. */
#define __SIMT_TO_INTEGERS(from, T, type, in, suffix, mode) \
    __SIMT_ASM1(int, __##from##2int##suffix, "cvt" mode "i.s32" type, "r", T, in) \
    __SIMT_ASM1(unsigned, __##from##2uint##suffix, "cvt" mode "i.u32" type, "r", T, in) \
    __SIMT_ASM1(long long, __##from##2ll##suffix, "cvt" mode "i.s64" type, "l", T, in) \
    __SIMT_ASM1(unsigned long long, __##from##2ull##suffix, "cvt" mode "i.u64" type, "l", T, in) \
    __SIMT_ASM1(T, __int2##from##suffix, "cvt" mode type ".s32", in, int, "r") \
    __SIMT_ASM1(T, __uint2##from##suffix, "cvt" mode type ".u32", in, unsigned, "r") \
    __SIMT_ASM1(T, __ll2##from##suffix, "cvt" mode type ".s64", in, long long, "l") \
    __SIMT_ASM1(T, __ull2##from##suffix, "cvt" mode type ".u64", in, unsigned long long, "l")

#define __SIMT_ARITHMETIC(letter, T, type, in, suffix, mode) \
    __SIMT_ASM2(T, __##letter##add##suffix, "add" mode type, in, T, in) \
    __SIMT_ASM2(T, __##letter##sub##suffix, "sub" mode type, in, T, in) \
    __SIMT_ASM2(T, __##letter##mul##suffix, "mul" mode type, in, T, in) \
    __SIMT_ASM2(T, __##letter##div##suffix, "div" mode type, in, T, in) \
    __SIMT_ASM1(T, __##letter##rcp##suffix, "rcp" mode type, in, T, in) \
    __SIMT_ASM1(T, __##letter##sqrt##suffix, "sqrt" mode type, in, T, in)

#define __SIMT_ROUNDED(suffix, mode) \
    __SIMT_TO_INTEGERS(float, float, ".f32", "f", suffix, mode) \
    __SIMT_TO_INTEGERS(double, double, ".f64", "d", suffix, mode) \
    __SIMT_ARITHMETIC(f, float, ".f32", "f", suffix, mode) \
    __SIMT_ARITHMETIC(d, double, ".f64", "d", suffix, mode) \
    __SIMT_ASM3(float, __fmaf##suffix, "fma" mode ".f32", "f", float, "f") \
    __SIMT_ASM3(double, __fma##suffix, "fma" mode ".f64", "d", double, "d") \
    __SIMT_ASM1(float, __double2float##suffix, "cvt" mode ".f32.f64", "f", double, "d")

__SIMT_ROUNDED(_rn, ".rn")
__SIMT_ROUNDED(_rz, ".rz")
__SIMT_ROUNDED(_ru, ".rp")
__SIMT_ROUNDED(_rd, ".rm")
float __frsqrt_rn(float x) { return (float)(1 / __dsqrt_rn(x)); }

namespace __simt {
__SIMT_ASM1(float, approximate_exp2, "ex2.approx.f32", "f", float, "f")
}

__SIMT_ASM1(float, __sinf, "sin.approx.f32", "f", float, "f")
__SIMT_ASM1(float, __cosf, "cos.approx.f32", "f", float, "f")
__SIMT_ASM1(float, __tanhf, "tanh.approx.f32", "f", float, "f")
__SIMT_ASM1(float, __log2f, "lg2.approx.f32", "f", float, "f")
__SIMT_ASM1(float, __saturatef, "cvt.sat.f32.f32", "f", float, "f")
__SIMT_ASM2(float, __fdividef, "div.approx.f32", "f", float, "f")
float fdividef(float x, float y) { return x / y; }
float __expf(float x) { return __simt::approximate_exp2(x * 1.442695041f); }
float __exp10f(float x) { return __simt::approximate_exp2(x * 3.321928095f); }
float __logf(float x) { return __log2f(x) * 0.6931471806f; }
float __log10f(float x) { return __log2f(x) * 0.3010299957f; }
float __powf(float x, float y) { return __simt::approximate_exp2(y * __log2f(x)); }
float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
void __sincosf(float x, float *sine, float *cosine) { *sine = __sinf(x); *cosine = __cosf(x); }

int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
int __double2loint(double x) { return (int)__double_as_longlong(x); }
int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
double __hiloint2double(int high, int low)
{
    return __longlong_as_double((unsigned long long)high << 32 | (unsigned)low);
}
