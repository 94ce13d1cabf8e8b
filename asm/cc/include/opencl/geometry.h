/* The geometric functions. */
#include <math/basic.h>

template <class T, int N> T dot(__vector<T, N> a, __vector<T, N> b)
{
    T sum = a[0] * b[0];
    for (int i = 1; i < N; i++)
        sum = __simt::fma(a[i], b[i], sum);
    return sum;
}

template <class T, int N> __vector<T, N> cross(__vector<T, N> a, __vector<T, N> b)
{
    __vector<T, N> product = (T)0;
    for (int i = 0; i < 3; i++)
        product[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    return product;
}

namespace __simt {

/* The factor that keeps a vector's square from overflowing or vanishing. */
template <class T> T safe_scale(T square)
{
    constexpr int step = format<T>::bias * 2 / 3;
    return square < format<T>::smallest_normal ? power_of_two<T>(step) : square == __SIMT_INFINITY
        ? power_of_two<T>(-step) : T(1);
}

}

template <class T, int N> T length(__vector<T, N> a)
{
    T scale = __simt::safe_scale(dot(a, a));
    return scale == 1 ? sqrt(dot(a, a)) : sqrt(dot(a * scale, a * scale)) / scale;
}

template <class T, int N> __vector<T, N> fast_normalize(__vector<T, N> a)
{
    return dot(a, a) == 0 ? a : a * rsqrt(dot(a, a));
}
template <class T, int N> __vector<T, N> normalize(__vector<T, N> a)
{
    return fast_normalize(a * __simt::safe_scale(dot(a, a)));
}
template <class T, int N> T distance(__vector<T, N> a, __vector<T, N> b) { return length(a - b); }
template <class T, int N> T fast_length(__vector<T, N> a) { return sqrt(dot(a, a)); }
template <class T, int N> T fast_distance(__vector<T, N> a, __vector<T, N> b) { return fast_length(a - b); }

#define __SIMT_SCALAR_GEOMETRY(T) \
    T dot(T a, T b) { return a * b; } \
    T length(T a) { return fabs(a); } \
    T distance(T a, T b) { return fabs(a - b); } \
    T normalize(T a) { return a > 0 ? (T)1 : a < 0 ? (T)-1 : a; } \
    T fast_length(T a) { return length(a); } \
    T fast_distance(T a, T b) { return distance(a, b); } \
    T fast_normalize(T a) { return normalize(a); }

__SIMT_FOR_REALS(__SIMT_SCALAR_GEOMETRY)
