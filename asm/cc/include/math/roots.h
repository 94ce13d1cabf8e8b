/* Cube roots and Euclidean lengths. */
#include <math/parts.h>

namespace __simt {

__SIMT_ASM1(float, fast_log2, "lg2.approx.ftz.f32", "f", float, "f")

/* The root of |x|, by Newton's method on a fraction in [1/4, 8). */
template <class T> pair<T> cube_root(T x, int &exponent)
{
    exponent = exponent_of(x) / 3;
    T scale = power_of_two<T>(-exponent), a = fabs(x) * scale * scale * scale;
    T root = fast_exp2(fast_log2((float)a) * (1.0f / 3));
    if constexpr (sizeof(T) == 8)
        root = fma(fma(-root * root, root, a), (T)fast_reciprocal((float)(3 * root * root)), root);
    pair<T> square = exact_product(root, root);
    return ordered_sum(root, fma(-square.lo, root, fma(-square.hi, root, a)) * fast_reciprocal(3 * square.hi));
}

template <class T> T cbrt(T x)
{
    int exponent;
    T root = cube_root(x, exponent).hi;
    return has_exponent(x) ? copysign(root * power_of_two<T>(exponent), x) : x;
}

template <class T> T rcbrt(T x)
{
    int exponent;
    T root = over(pair<T>{1, 0}, cube_root(x, exponent)).hi;
    return has_exponent(x) ? copysign(root * power_of_two<T>(-exponent), x) : 1 / x;
}

/* The squares are summed at a scale at which they can neither overflow nor vanish. */
template <class T> T length(int count, const T *parts, bool inverse)
{
    T largest = 0, sum = 0;
    for (int i = 0; i < count; i++)
        largest = fmax(largest, fabs(parts[i]));
    int exponent = limited((int)(to_bits(largest) >> format<T>::fraction_bits) - format<T>::bias,
        1 - format<T>::bias, format<T>::bias - 1);
    for (int i = 0; i < count; i++) {
        T part = parts[i] * power_of_two<T>(-exponent);
        sum = fma(part, part, sum);
    }
    T root = largest == __SIMT_INFINITY ? largest : sqrt(sum);
    if (!inverse)
        return root * power_of_two<T>(exponent);
    T r = 1 / root;
    pair<T> estimate = exact_product(r, sum);
    if (has_exponent(root))
        r = fma(r / 2, fma(-r, estimate.lo, fma(-r, estimate.hi, T(1))), r);
    return r * power_of_two<T>(-exponent);
}

template <class T> T norm(int count, const T *parts) { return length(count, parts, false); }
template <class T> T rnorm(int count, const T *parts) { return length(count, parts, true); }
template <class T> T hypot(T x, T y) { T parts[] = {x, y}; return norm(2, parts); }
template <class T> T rhypot(T x, T y) { T parts[] = {x, y}; return rnorm(2, parts); }
template <class T> T norm3d(T x, T y, T z) { T parts[] = {x, y, z}; return norm(3, parts); }
template <class T> T rnorm3d(T x, T y, T z) { T parts[] = {x, y, z}; return rnorm(3, parts); }
template <class T> T norm4d(T x, T y, T z, T w) { T parts[] = {x, y, z, w}; return norm(4, parts); }
template <class T> T rnorm4d(T x, T y, T z, T w) { T parts[] = {x, y, z, w}; return rnorm(4, parts); }

}

__SIMT_MATH1(cbrt)
__SIMT_MATH2(hypot)
#ifndef __OPENCL_VERSION__
__SIMT_MATH1(rcbrt)
__SIMT_MATH2(rhypot)
__SIMT_MATH(T, norm, (int count, const T *parts), (count, parts))
__SIMT_MATH(T, rnorm, (int count, const T *parts), (count, parts))
__SIMT_MATH(T, norm3d, (T x, T y, T z), (x, y, z))
__SIMT_MATH(T, rnorm3d, (T x, T y, T z), (x, y, z))
__SIMT_MATH(T, norm4d, (T x, T y, T z, T w), (x, y, z, w))
__SIMT_MATH(T, rnorm4d, (T x, T y, T z, T w), (x, y, z, w))
#endif
