/* What the math library is built from. Each function is written once, as a template for float and double, in
 * namespace __simt; the macros below give it its public names. */
#ifdef __OPENCL_VERSION__
#define __SIMT_TEST __attribute__((elementwise_mask)) int
#define __SIMT_CUDA_ONLY(...)
#else
#define __SIMT_EACH
#define __SIMT_TEST bool
#define __SIMT_CUDA_ONLY(...) __VA_ARGS__
#endif

/* Integer arguments count as double. */
#define __SIMT_MATH1(name) \
    __SIMT_EACH float name(float x) { return __simt::name(x); } \
    __SIMT_EACH double name(double x) { return __simt::name(x); } \
    __SIMT_CUDA_ONLY( \
        float name##f(float x) { return __simt::name(x); } \
        template <class A> double name(A x) { return __simt::name((double)x); } \
        namespace std { using ::name; using ::name##f; })
#define __SIMT_MATH2(name) \
    __SIMT_EACH float name(float x, float y) { return __simt::name(x, y); } \
    __SIMT_EACH double name(double x, double y) { return __simt::name(x, y); } \
    __SIMT_CUDA_ONLY( \
        float name##f(float x, float y) { return __simt::name(x, y); } \
        template <class A, class B> double name(A x, B y) { return __simt::name((double)x, (double)y); } \
        namespace std { using ::name; using ::name##f; })
/* For other signatures, in which T is the floating type. */
#define __SIMT_MATH(result, name, parameters, arguments) \
    namespace __simt_float { typedef float T; __SIMT_EACH result name parameters { return __simt::name arguments; } \
        __SIMT_CUDA_ONLY(result name##f parameters { return __simt::name arguments; }) } \
    namespace __simt_double { typedef double T; __SIMT_EACH result name parameters { return __simt::name arguments; \
        } } \
    using __simt_float::name; \
    using __simt_double::name; \
    __SIMT_CUDA_ONLY(using __simt_float::name##f; namespace std { using ::name; using ::name##f; })

#define __SIMT_REAL_ASM(arity, name, text) \
    __SIMT_ASM##arity(float, name, text ".f32", "f", float, "f") \
    __SIMT_ASM##arity(double, name, text ".f64", "d", double, "d")

namespace __simt {

__SIMT_REAL_ASM(1, fabs, "abs")
__SIMT_REAL_ASM(1, sqrt, "sqrt.rn")
__SIMT_REAL_ASM(2, fmin, "min")
__SIMT_REAL_ASM(2, fmax, "max")
__SIMT_REAL_ASM(2, with_sign_of_first, "copysign")
/* Never fused with an addition. */
__SIMT_REAL_ASM(2, multiply, "mul.rn")
__SIMT_REAL_ASM(3, fma, "fma.rn")
__SIMT_ASM1(float, rint, "cvt.rni.f32.f32", "f", float, "f")
__SIMT_ASM1(double, rint, "cvt.rni.f64.f64", "d", double, "d")
__SIMT_ASM1(float, trunc, "cvt.rzi.f32.f32", "f", float, "f")
__SIMT_ASM1(double, trunc, "cvt.rzi.f64.f64", "d", double, "d")
__SIMT_ASM1(float, fast_exp2, "ex2.approx.ftz.f32", "f", float, "f")
__SIMT_ASM1(float, fast_reciprocal, "rcp.approx.ftz.f32", "f", float, "f")

/* Within an ulp, for a normal x and result. */
double fast_reciprocal(double x)
{
    double r;
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(x));
    double e = fma(-x, r, 1.0);
    return fma(fma(e, e, e), r, r);
}

template <class T> struct format;
template <> struct format<float> {
    typedef int integer;
    static constexpr int fraction_bits = 23, bias = 127;
    static constexpr float smallest_normal = 0x1p-126f;
};
template <> struct format<double> {
    typedef long integer;
    static constexpr int fraction_bits = 52, bias = 1023;
    static constexpr double smallest_normal = 0x1p-1022;
};

int to_bits(float x) { return __builtin_bit_cast(int, x); }
long to_bits(double x) { return __builtin_bit_cast(long, x); }
float from_bits(int x) { return __builtin_bit_cast(float, x); }
double from_bits(long x) { return __builtin_bit_cast(double, x); }

#define __SIMT_INFINITY T(__builtin_inf())
#define __SIMT_NAN T(__builtin_nan(""))

template <class T> T copysign(T x, T sign) { return with_sign_of_first(sign, x); }
/* For a normal result. */
template <class T> T power_of_two(int n)
{
    return from_bits((typename format<T>::integer)(n + format<T>::bias) << format<T>::fraction_bits);
}

/* A number in twice the precision: hi + lo. */
template <class T> struct pair {
    T hi, lo;
};

template <class T> pair<T> wide(double hi, double lo) { return {(T)hi, (T)(hi - (T)hi + lo)}; }
#define __SIMT_PI wide<T>(3.141592653589793, 1.2246467991473532e-16)
#define __SIMT_LN2 wide<T>(0.6931471805599453, 2.3190468138462996e-17)

/* |a| must not be less than |b|, unless a is 0. */
template <class T> pair<T> ordered_sum(T a, T b)
{
    T sum = a + b;
    return {sum, (a - sum) + b};
}

template <class T> pair<T> exact_sum(T a, T b)
{
    T sum = a + b, from_b = sum - a;
    return {sum, (a - (sum - from_b)) + (b - from_b)};
}

template <class T> pair<T> times(pair<T> a, T b)
{
    T hi = multiply(a.hi, b);
    return {hi, fma(a.lo, b, fma(a.hi, b, -hi))};
}

template <class T> pair<T> times(pair<T> a, pair<T> b)
{
    pair<T> product = times(a, b.hi);
    return {product.hi, fma(a.hi, b.lo, product.lo)};
}

template <class T> pair<T> exact_product(T a, T b)
{
    T hi = multiply(a, b);
    return {hi, fma(a, b, -hi)};
}

template <class T> pair<T> plus(pair<T> a, pair<T> b)
{
    pair<T> sum = exact_sum(a.hi, b.hi);
    return ordered_sum(sum.hi, sum.lo + (a.lo + b.lo));
}

template <class T> pair<T> over(pair<T> a, pair<T> b)
{
    T q = a.hi / b.hi;
    return ordered_sum(q, fma(-q, b.lo, fma(-q, b.hi, a.hi) + a.lo) / b.hi);
}

}
