/* Arithmetic on two halves or four bytes of a word. In each formula, a and b are one element of each argument. */
namespace __simt {

int saturated(int x, int low, int high) { return x < low ? low : x > high ? high : x; }

}

#define __SIMT_PACKED_AS(name, T, count, combine, formula, y_parameter) \
    unsigned name##count(unsigned x, y_parameter) \
    { \
        constexpr int bits = 32 / count, mask = (1 << bits) - 1, low = (T)-1 < 0 ? -(mask + 1) / 2 : 0, \
            high = low + mask; \
        unsigned result = 0; \
        for (int at = 0; at < 32; at += bits) { \
            int a = (T)(x >> at), b = (T)(y >> at), element = formula; \
            result += combine; \
        } \
        return result; \
    }
#define __SIMT_PACKED_WITH(name, sign, combine, formula, y_parameter) \
    __SIMT_PACKED_AS(name, sign short, 2, combine, formula, y_parameter) \
    __SIMT_PACKED_AS(name, sign char, 4, combine, formula, y_parameter)
#define __SIMT_PACKED(name, sign, formula) __SIMT_PACKED_WITH(name, sign, (unsigned)(element & mask) << at, formula, \
    unsigned y)
#define __SIMT_PACKED1(name, formula) __SIMT_PACKED_WITH(name, signed, (unsigned)(element & mask) << at, formula, \
    unsigned y = 0)
#define __SIMT_PACKED_BOTH(name, formula) __SIMT_PACKED(name##s, signed, formula) __SIMT_PACKED(name##u, unsigned, \
    formula)
#define __SIMT_PACKED_TEST(name, test) __SIMT_PACKED_BOTH(__vcmp##name, -(test)) __SIMT_PACKED_BOTH(__vset##name, test)

__SIMT_PACKED1(__vabs, a < 0 ? -a : a)
__SIMT_PACKED1(__vabsss, __simt::saturated(a < 0 ? -a : a, low, high))
__SIMT_PACKED1(__vneg, -a)
__SIMT_PACKED1(__vnegss, __simt::saturated(-a, low, high))
__SIMT_PACKED(__vadd, unsigned, a + b)
__SIMT_PACKED(__vsub, unsigned, a - b)
__SIMT_PACKED(__vaddss, signed, __simt::saturated(a + b, low, high))
__SIMT_PACKED(__vaddus, unsigned, __simt::saturated(a + b, low, high))
__SIMT_PACKED(__vsubss, signed, __simt::saturated(a - b, low, high))
__SIMT_PACKED(__vsubus, unsigned, __simt::saturated(a - b, low, high))
__SIMT_PACKED(__vhaddu, unsigned, (a + b) >> 1)
__SIMT_PACKED_BOTH(__vavg, (a + b + (a + b >= 0)) >> 1)
__SIMT_PACKED_BOTH(__vabsdiff, a < b ? b - a : a - b)
__SIMT_PACKED_BOTH(__vmin, a < b ? a : b)
__SIMT_PACKED_BOTH(__vmax, a > b ? a : b)
__SIMT_PACKED_WITH(__vsads, signed, element, a < b ? b - a : a - b, unsigned y)
__SIMT_PACKED_WITH(__vsadu, unsigned, element, a < b ? b - a : a - b, unsigned y)
__SIMT_PACKED(__vcmpeq, unsigned, -(a == b))
__SIMT_PACKED(__vcmpne, unsigned, -(a != b))
__SIMT_PACKED(__vseteq, unsigned, a == b)
__SIMT_PACKED(__vsetne, unsigned, a != b)
__SIMT_PACKED_TEST(lt, a < b)
__SIMT_PACKED_TEST(le, a <= b)
__SIMT_PACKED_TEST(gt, a > b)
__SIMT_PACKED_TEST(ge, a >= b)
