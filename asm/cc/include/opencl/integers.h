/* The integer functions. U is the unsigned type of T's size. */
namespace __simt {

__SIMT_ASM1(uint, count_ones, "popc.b32", "r", uint, "r")
__SIMT_ASM1(uint, count_ones, "popc.b64", "r", ulong, "l")
__SIMT_ASM1(uint, leading_zeros, "clz.b32", "r", uint, "r")
__SIMT_ASM1(uint, leading_zeros, "clz.b64", "r", ulong, "l")
__SIMT_ASM2(int, upper_half, "mul.hi.s32", "r", int, "r")
__SIMT_ASM2(uint, upper_half, "mul.hi.u32", "r", uint, "r")
__SIMT_ASM2(long, upper_half, "mul.hi.s64", "l", long, "l")
__SIMT_ASM2(ulong, upper_half, "mul.hi.u64", "l", ulong, "l")
template <class T> T upper_half(T a, T b) { return (T)((long)a * b >> 8 * sizeof(T)); }

/* The number with these two halves, saturated to one. */
template <class T, class U> T saturated(T high, U low)
{
    constexpr bool is_signed = (T)-1 < 0;
    constexpr T most = (T)((U)-1 >> is_signed);
    return high == ((T)low < 0 ? (T)-1 : (T)0) ? (T)low : high < 0 ? (T)~most : most;
}

template <class T, class U> T saturated_sum(T high, U low, T addend)
{
    U sum = low + (U)addend;
    return saturated((T)(high + (sum < low) - (addend < 0)), sum);
}

}

#define __SIMT_INTEGER_FUNCTIONS(T, U) \
    __SIMT_EACH U abs(T a) { return a < 0 ? -(U)a : (U)a; } \
    __SIMT_EACH U abs_diff(T a, T b) { return a < b ? (U)b - (U)a : (U)a - (U)b; } \
    __SIMT_EACH T hadd(T a, T b) { return (a & b) + ((a ^ b) >> 1); } \
    __SIMT_EACH T rhadd(T a, T b) { return (a | b) - ((a ^ b) >> 1); } \
    __SIMT_EACH T popcount(T a) { return __simt::count_ones((U)a + 0u); } \
    __SIMT_EACH T clz(T a) { return __simt::leading_zeros((U)a + 0u) - 8 * (sizeof((U)a + 0u) - sizeof(T)); } \
    __SIMT_EACH T mul_hi(T a, T b) { return __simt::upper_half(a, b); } \
    __SIMT_EACH T mad_hi(T a, T b, T c) { return (U)mul_hi(a, b) + (U)c; } \
    __SIMT_EACH T add_sat(T a, T b) { return __simt::saturated_sum((T)-(a < 0), (U)a, b); } \
    __SIMT_EACH T mad_sat(T a, T b, T c) { return __simt::saturated_sum(mul_hi(a, b), (U)(1u * (U)a * (U)b), c); } \
    __SIMT_EACH T sub_sat(T a, T b) \
    { \
        return (T)-1 > 0 && a < b ? (T)0 : __simt::saturated((T)((b < 0) - (a < 0) - ((U)a < (U)b)), \
            (U)((U)a - (U)b)); \
    } \
    __SIMT_EACH T rotate(T a, T by) \
    { \
        constexpr uint last = 8 * sizeof(T) - 1; \
        return (U)a << ((uint)by & last) | (U)a >> (-(uint)by & last); \
    }

#define __SIMT_UPSAMPLE(T, Wide) \
    __SIMT_EACH Wide upsample(T high, u##T low) { return (u##Wide)high << 8 * sizeof(T) | low; } \
    __SIMT_EACH u##Wide upsample(u##T high, u##T low) { return (u##Wide)high << 8 * sizeof(T) | low; }
#define __SIMT_BOTH_SIGNS(T) __SIMT_INTEGER_FUNCTIONS(T, u##T) __SIMT_INTEGER_FUNCTIONS(u##T, u##T)

__SIMT_BOTH_SIGNS(char)
__SIMT_BOTH_SIGNS(short)
__SIMT_BOTH_SIGNS(int)
__SIMT_BOTH_SIGNS(long)
__SIMT_UPSAMPLE(char, short)
__SIMT_UPSAMPLE(short, int)
__SIMT_UPSAMPLE(int, long)

__SIMT_EACH __SIMT_ASM2(int, mul24, "mul24.lo.s32", "r", int, "r")
__SIMT_EACH __SIMT_ASM2(uint, mul24, "mul24.lo.u32", "r", uint, "r")
__SIMT_EACH __SIMT_ASM3(int, mad24, "mad24.lo.s32", "r", int, "r")
__SIMT_EACH __SIMT_ASM3(uint, mad24, "mad24.lo.u32", "r", uint, "r")
