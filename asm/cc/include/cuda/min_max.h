/* min, max and abs. Where signed and unsigned arguments meet, the result is unsigned. */
#define __SIMT_EXTREME_OF(name, S, bits, constraint) \
    __SIMT_ASM2(S, name, #name ".s" #bits, constraint, S, constraint) \
    __SIMT_ASM2(unsigned S, name, #name ".u" #bits, constraint, unsigned S, constraint) \
    unsigned S name(S a, unsigned S b) { return name((unsigned S)a, b); } \
    unsigned S name(unsigned S a, S b) { return name(a, (unsigned S)b); }

#define __SIMT_EXTREME(name, test) \
    __SIMT_EXTREME_OF(name, int, 32, "r") \
    __SIMT_EXTREME_OF(name, long, 64, "l") \
    __SIMT_EXTREME_OF(name, long long, 64, "l") \
    __SIMT_ASM2(float, name, #name ".f32", "f", float, "f") \
    __SIMT_ASM2(double, name, #name ".f64", "d", double, "d") \
    double name(float a, double b) { return name((double)a, b); } \
    double name(double a, float b) { return name(a, (double)b); } \
    unsigned u##name(unsigned a, unsigned b) { return name(a, b); } \
    long long ll##name(long long a, long long b) { return name(a, b); } \
    unsigned long long ull##name(unsigned long long a, unsigned long long b) { return name(a, b); } \
    namespace std { template <class T> constexpr const T &name(const T &a, const T &b) { return test ? b : a; } }

__SIMT_EXTREME(min, b < a)
__SIMT_EXTREME(max, a < b)

__SIMT_ASM1(int, abs, "abs.s32", "r", int, "r")
__SIMT_ASM1(long, abs, "abs.s64", "l", long, "l")
__SIMT_ASM1(long long, abs, "abs.s64", "l", long long, "l")
__SIMT_ASM1(float, abs, "abs.f32", "f", float, "f")
__SIMT_ASM1(double, abs, "abs.f64", "d", double, "d")
long labs(long a) { return abs(a); }
long long llabs(long long a) { return abs(a); }
namespace std { using ::abs; using ::labs; using ::llabs; }
