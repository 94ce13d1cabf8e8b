/* Comparisons, selection and shuffles. In a vector, truth is an element's top bit. */
#include <math/core.h>

#define __SIMT_RELATION(name, test) \
    __SIMT_TEST name(float a, float b) { return test; } \
    __SIMT_TEST name(double a, double b) { return test; }

__SIMT_RELATION(isequal, a == b)
__SIMT_RELATION(isnotequal, a != b)
__SIMT_RELATION(isgreater, a > b)
__SIMT_RELATION(isgreaterequal, a >= b)
__SIMT_RELATION(isless, a < b)
__SIMT_RELATION(islessequal, a <= b)
__SIMT_RELATION(islessgreater, a < b || a > b)
__SIMT_RELATION(isordered, a == a && b == b)
__SIMT_RELATION(isunordered, a != a || b != b)

template <class T> int any(T a) { return (ulong)a >> (8 * sizeof(T) - 1) & 1; }
template <class T> int all(T a) { return any(a); }

template <class T, int N> int any(__vector<T, N> a)
{
    T bits = 0;
    for (int i = 0; i < N; i++)
        bits |= a[i];
    return any(bits);
}

template <class T, int N> int all(__vector<T, N> a) { return !any(~a); }

#define __SIMT_BITSELECT(T) __SIMT_EACH T bitselect(T a, T b, T mask) { return (a & ~mask) | (b & mask); }
#define __SIMT_REAL_BITSELECT(T) \
    __SIMT_EACH T bitselect(T a, T b, T mask) \
    { \
        return __simt::from_bits(bitselect(__simt::to_bits(a), __simt::to_bits(b), __simt::to_bits(mask))); \
    }
__SIMT_FOR_INTEGERS(__SIMT_BITSELECT)
__SIMT_FOR_REALS(__SIMT_REAL_BITSELECT)

#define __SIMT_SELECT(T) T select(T a, T b, long test) { return test ? b : a; }
__SIMT_FOR_INTEGERS(__SIMT_SELECT)
__SIMT_FOR_REALS(__SIMT_SELECT)

template <class A, class B, class M, int N> auto select(A a, B b, __vector<M, N> test)
{
    decltype(a + b) result = a, other = b;
    for (int i = 0; i < N; i++)
        result[i] = any(test[i]) ? other[i] : result[i];
    return result;
}

template <class T, int M, class U, int N> __vector<T, N> shuffle2(__vector<T, M> a, __vector<T, M> b, __vector<U,
    N> from)
{
    __vector<T, N> result;
    for (int i = 0; i < N; i++)
        result[i] = from[i] & M ? b[from[i] & (M - 1)] : a[from[i] & (M - 1)];
    return result;
}

template <class T, int M, class U, int N> __vector<T, N> shuffle(__vector<T, M> a, __vector<U, N> from)
{
    return shuffle2(a, a, from);
}
