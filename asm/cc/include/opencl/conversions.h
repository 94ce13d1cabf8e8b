/* convert_*: conversions with saturation and a chosen rounding. The compiler applies them to each element. */
#include <math/basic.h>
#include <math/parts.h>

namespace __simt {

enum rounding { nearest, toward_zero, upward, downward };

template <class T> constexpr bool is_real() { return __is_same(T, float) || __is_same(T, double); }

template <class To, class From> To saturate(From x)
{
    constexpr bool is_signed = (To)-1 < 0;
    constexpr To most = (To)(~0ul >> (64 - 8 * sizeof(To) + is_signed)), least = (To)~most;
    if constexpr (is_real<From>())
        return x != x ? (To)0 : x <= (From)least ? least : x >= (From)most ? most : (To)x;
    else
        return x < 0 ? ((long)x < (long)least ? least : (To)x) : (ulong)x > (ulong)most ? most : (To)x;
}

template <class To, bool saturates, class From> To to_integer(From x, rounding mode)
{
    if constexpr (is_real<From>())
        x = mode == nearest ? rint(x) : mode == upward ? ceil(x) : mode == downward ? floor(x) : x;
    return saturates ? saturate<To>(x) : (To)x;
}

/* The nearest number is moved one step if it lies on the wrong side. */
template <class To, class From> To to_real(From x, rounding mode)
{
    To near = (To)x;
    bool is_above = (From)near > x, is_below = (From)near < x;
    if constexpr (!is_real<From>()) {
        is_above = saturate<From>(near) > x || near >= (To)(1ul << (8 * sizeof(From) - 1)) * ((From)-1 < 0 ? 1 : 2);
        is_below = saturate<From>(near) < x;
    }
    if (is_above && (mode == downward || (mode == toward_zero && x > 0)))
        return nextafter(near, (To)-__builtin_inf());
    if (is_below && (mode == upward || (mode == toward_zero && x < 0)))
        return nextafter(near, (To)__builtin_inf());
    return near;
}

}

#define __SIMT_ROUNDINGS(M, ...) \
    M(_rte, nearest, __VA_ARGS__) M(_rtz, toward_zero, __VA_ARGS__) M(_rtp, upward, __VA_ARGS__) M(_rtn, downward, \
        __VA_ARGS__)
#define __SIMT_CONVERT(name, T, formula) template <class From> __SIMT_EACH T convert_##name(From x) { return formula; }
#define __SIMT_TO_INTEGER(suffix, mode, T) \
    __SIMT_CONVERT(T##suffix, T, (__simt::to_integer<T, false>(x, __simt::mode))) \
    __SIMT_CONVERT(T##_sat##suffix, T, (__simt::to_integer<T, true>(x, __simt::mode)))
#define __SIMT_TO_REAL(suffix, mode, T) __SIMT_CONVERT(T##suffix, T, __simt::to_real<T>(x, __simt::mode))
#define __SIMT_INTEGER_CONVERSIONS(T) \
    __SIMT_CONVERT(T, T, (T)x) __SIMT_CONVERT(T##_sat, T, __simt::saturate<T>(x)) __SIMT_ROUNDINGS(__SIMT_TO_INTEGER, T)
#define __SIMT_REAL_CONVERSIONS(T) __SIMT_CONVERT(T, T, (T)x) __SIMT_ROUNDINGS(__SIMT_TO_REAL, T)

__SIMT_FOR_INTEGERS(__SIMT_INTEGER_CONVERSIONS)
__SIMT_FOR_REALS(__SIMT_REAL_CONVERSIONS)
