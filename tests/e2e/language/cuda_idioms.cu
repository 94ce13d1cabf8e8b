// Idioms of the CUDA samples and textbooks. It needs CUDA's headers, so nvcc is its oracle, not the host's compiler.
#include <cstdint>
#include <cfloat>
#include <cmath>
#include <limits>
#include <algorithm>
#include <utility>
#include <array>
#include <cassert>
#include <iostream>
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include "check.h"
using namespace std;
template <class T> struct SharedMemory {
    __device__ inline operator T *() {
        extern __shared__ int __smem[];
        return (T *)__smem;
    }
};
struct cuComplex2 {
    float r, i;
    __device__ cuComplex2(float a, float b) : r(a), i(b) {}
    __device__ float magnitude2(void) { return r * r + i * i; }
};
class vec3 {
  public:
    __host__ __device__ vec3() {}
    __host__ __device__ vec3(float a, float b, float c) {
        e[0] = a;
        e[1] = b;
        e[2] = c;
    }
    __host__ __device__ inline const vec3 &operator+() const { return *this; }
    __host__ __device__ inline vec3 &operator*=(const float t);
    float e[3];
};
inline std::istream &operator>>(std::istream &is, vec3 &t) {
    is >> t.e[0];
    return is;
}
__host__ __device__ inline vec3 &vec3::operator*=(const float t) {
    e[0] *= t;
    return *this;
}
template <typename T> struct alignas(16) Packed {
    static constexpr size_t size = sizeof(int4) / sizeof(T);
    T payload[size];
    Packed() = default;
    __device__ explicit Packed(int4 bits) {
        static_assert(sizeof(bits) == sizeof(payload), "");
        memcpy(&payload, &bits, sizeof(bits));
    }
};
template <int N> struct Int {};
template <class T, class Op> __device__ T red(T v, Op op = Op()) { return op(v, v); }
struct Max {
    template <class T> __device__ T operator()(const T &a, const T &b) const { return a > b ? a : b; }
};
struct Conv {
    template <class T> __device__ operator T() const { return T(3); }
};
template <class T> struct Outer {
    struct Inner {
        T v;
        __device__ T get() const;
    };
    template <class U> struct Re { typedef U type; };
    enum { K = 3 };
    static __device__ int f() { return K; }
};
template <class T> __device__ T Outer<T>::Inner::get() const { return v; }
template <class T> struct Base {
    T x;
    __device__ void set(T v) { x = v; }
};
template <class T> struct Der : public Base<T> {
    using Base<T>::x;
    typedef Base<T> B;
    __device__ Der() : B() {
        this->set(4);
        B::set(x + 1);
    }
};
struct A {
    static const int n = 3;
    static int host_count;
    struct B;
};
struct A::B {
    int z;
};
const int A::n;
int A::host_count = 0;
template <bool B> __device__ int sel() { return B ? 1 : 2; }
typedef unsigned char uchar;
typedef struct foo foo;
struct foo {
    foo *next;
    int v[2];
};
enum { X1, X2 };
typedef enum _c { C1 = 1 << 3 } c_t;
__device__ __constant__ int cc[2] = {1, 2};
static __device__ __inline__ int sq(int x) { return x * x; }
extern "C" __device__ int ext(int x) { return x; }
__device__ volatile int flag = 3;
template <typename T> __device__ __forceinline__ T ceil_div(T a, T b) { return (a + b - 1) / b; }
template <typename T, typename U> __device__ auto mul(T a, U b) -> decltype(a * b) { return a * b; }
template <int W = 32, typename T> __device__ T wsum(T v) {
    for (int m = W / 2; m > 0; m >>= 1)
        v += v;
    return v;
}
template <template <typename> class Op, typename T> __device__ T ap(T v) { return Op<T>()(v, v); }
template <typename T> struct SumOp {
    __device__ T operator()(const T &a, const T &b) const { return a + b; }
};
union U {
    float4 v;
    float f[4];
    __device__ U() {}
};
struct S2 {
    union {
        struct {
            float x, y;
        };
        float d[2];
    };
    __device__ S2(float a, float b) : x(a), y(b) {}
};
using fn = float(float);
using pf = float (*)(float);
__device__ float tw(float x) { return 2 * x; }
struct Agg {
    int a = 1;
    int b = a + 1;
};
TEST {
    vec3 v(1, 2, 3);
    v *= 2;
    CHECK((+v).e[0] == 2);
    Packed<float> p(make_int4(0, 0, 0, 0));
    CHECK(p.size == 4 && p.payload[one] == 0);
    CHECK(red<int, Max>(3) == 3 && red(2.0f, Max{}) == 2);
    int c = Conv();
    float cf = Conv();
    CHECK(c == 3 && cf == 3);
    Outer<int>::Inner in{5};
    typename Outer<int>::template Re<float>::type ff = 1.5;
    CHECK(in.get() == 5 && ff == 1.5 && Outer<char>::f() == 3);
    Der<int> d;
    CHECK(d.x == 5);
    A::B ab{2};
    CHECK(ab.z + A::n == 5 && sel<(1 > 2)>() == 2 && sel<1 < 2>() == 1);
    CHECK(std::min(1, 2) == 1 && std::max<float>(1, 2.5f) == 2.5f && min(1.0f, 2.0) == 1 &&
          numeric_limits<float>::max() == FLT_MAX && std::abs(-2.5f) == 2.5f && std::sqrt(4) == 2 && pow(2.0f, 3) == 8);
    CHECK(max(1, 2u) == 2 && min((uchar)3, 255) == 3 && fmaxf(1, 2) == 2 && abs(-1.5) == 1.5 && exp(0) == 1 &&
          fmin(1, 2.f) == 1 && floor(one) == 1);
    std::uint32_t u = UINT32_MAX;
    std::size_t sz = 1;
    cuda::std::uint8_t b8 = 1;
    CHECK(u + sz + b8 == 4294967297ul && cuda::std::numeric_limits<int>::min() < 0);
    CHECK(cc[one] == 2 && sq(ext(flag)) == 9 && ceil_div<int>(7u, 2) == 4 && mul(2, 1.5) == 3 && wsum(1) == 32 &&
          wsum<4>(1) == 4 && (ap<SumOp>(2)) == 4);
    U uu;
    uu.v = make_float4(1, 2, 3, 4);
    CHECK(uu.f[one] == 2 && S2(1, 2).d[1] == 2);
    fn *f1 = tw;
    pf f2 = &tw;
    CHECK(f1(1) == 2 && (**f2)(2) == 4);
    alignas(16) float r[4] = {1, 2, 3, 4};
    CHECK(reinterpret_cast<float2(&)[2]>(r)[1].y == 4 && (reinterpret_cast<float4 *>(&(r[0]))[0]).z == 3);
    std::pair<int, float> pr{1, 2};
    std::array<int, 2> ar = {{1, 2}};
    std::swap(ar[0], ar[1]);
    CHECK(pr.second == 2 && ar[0] == 2 && std::make_pair(1, 2).first == 1);
    int steps[] = {1, 2};
    for (int s : steps)
        c += s;
    CHECK(c == 6);
    Agg g1;
    Agg g2{5};
    CHECK(g1.b == 2 && g2.b == 6);
    dim3 bd = blockDim;
    uint3 ti = threadIdx;
    const dim3 &rr = gridDim;
    dim3 dd(threadIdx);
    CHECK(bd.x + ti.x + rr.y + dd.z == 2);
    assert(one && "x");
    int tid = threadIdx.x, *pp = &tid, arr[2][2] = {{0}};
    (void)pp;
    (void)arr;
    __shared__ typename Base<int>::Base sb;
    sb.x = 1;
    __builtin_assume(one > 0);
    int rg = 1;
    CHECK(rg);
    for (int i = 0, j = 3; i < j; ++i, --j)
        ;
    auto [q1, q2] = make_int2(1, 2);
    CHECK(q1 + q2 == 3);
    unsigned long long big = 1ULL << 40;
    CHECK((unsigned)(big >> 20) == 1 << 20 && unsigned(big) == 0 && (long long)(one) == 1 && uint(1) &&
          (const int)2 == 2);
}
