// Idioms of C++ libraries: proxies, move-only types, dependent names, friends and nested templates.
#include "check.h"
#include <type_traits>
#include <utility>
template <typename T> struct VecOf;
template <> struct VecOf<float> {
    using type = double;
    static constexpr int n = 2;
};
template <typename T, int N = VecOf<T>::n, typename V = typename VecOf<T>::type> __device__ int dflt() {
    return N * sizeof(V);
}
template <class T> struct Fwd;
template <class T> __device__ int use_fwd(Fwd<T> *p) { return p->v; }
template <class T> struct Fwd { T v; };
template <typename F> struct Sig;
template <typename R, typename... A> struct Sig<R(A...)> {
    enum { n = sizeof...(A) };
};
template <typename R, typename... A> __device__ int arity(R (*)(A...)) { return sizeof...(A); }
__device__ int two(int, float) { return 0; }
template <int... Is> __device__ int seq_sum(std::integer_sequence<int, Is...>) { return (Is + ... + 0); }
struct Outer {
    enum Kind { P, Q } kind;
    struct {
        int a;
    } anon;
    static __device__ int sf() { return helper(); }
    static __device__ int helper() { return later; }
    static constexpr int later = 4;
    typedef int I;
    __device__ I g(I i) const;
};
__device__ Outer::I Outer::g(I i) const { return i + Q; }
template <unsigned B> struct Unroll {
    template <class F> static __device__ void go(F f) {
        Unroll<B - 1>::go(f);
        f(B - 1);
    }
};
template <> struct Unroll<0> {
    template <class F> static __device__ void go(F) {}
};
template <class T> struct Ptr {
    T *p;
    __device__ Ptr(T *q = nullptr) : p(q) {}
    template <class U, class = std::enable_if_t<std::is_same<const U, T>::value>> __device__ Ptr(Ptr<U> o) : p(o.p) {}
    __device__ T &operator[](size_t i) const { return p[i]; }
    __device__ Ptr operator+(int n) const { return p + n; }
};
__device__ int rd(Ptr<const int> p) { return p[0]; }
struct Mv {
    int *p;
    __device__ Mv(int *q) : p(q) {}
    __device__ Mv(Mv &&o) noexcept : p(o.p) { o.p = nullptr; }
    Mv(const Mv &) = delete;
    __device__ Mv &operator=(Mv &&o) {
        p = o.p;
        o.p = nullptr;
        return *this;
    }
    __device__ ~Mv() {
        if (p)
            ++*p;
    }
};
__device__ Mv pass(Mv m) { return m; }
struct Ref {
    int &r;
    const int c;
    __device__ Ref(int &x) : r(x), c(x) {}
};
template <typename T> __device__ T tmin(T a, T b) { return a < b ? a : b; }
template <typename T, T V> struct K { static constexpr T v = V; };
namespace a {
namespace b {
template <class T> struct W { T v; };
template <class T> __device__ T operator+(W<T> x, W<T> y) { return x.v + y.v; }
inline namespace v1 {
__device__ int in() { return 1; }
} // namespace v1
} // namespace b
using namespace b;
} // namespace a
struct Cmp {
    int v;
    __device__ bool operator<(const Cmp &o) const { return v < o.v; }
    __device__ Cmp operator,(const Cmp &o) const { return {v + o.v}; }
    __device__ bool operator!() const { return !v; }
    __device__ int operator&() const { return 42; }
};
template <class T> class Fr {
    int s = 3;
    template <class U> friend class Fr;
    template <class U> friend __device__ int peek(const Fr<U> &);

  public:
    __device__ Fr() {}
};
template <class U> __device__ int peek(const Fr<U> &f) { return f.s; }
constexpr int log2c(unsigned n, int p = 0) { return n <= 1 ? p : log2c(n / 2, p + 1); }
template <int N, bool = (N & (N - 1)) == 0> struct P2 { static const int v = 0; };
template <int N> struct P2<N, true> { static const int v = log2c(N); };
struct Proxy {
    unsigned &w;
    int bit;
    __device__ operator bool() const { return w >> bit & 1; }
    __device__ Proxy &operator=(bool b) {
        w = w & ~(1u << bit) | b << bit;
        return *this;
    }
};
struct Bits {
    unsigned w;
    __device__ Proxy operator[](int i) { return {w, i}; }
};
template <typename T> struct Nested {
    template <typename U> struct In { static constexpr int v = sizeof(T) + sizeof(U); };
    template <typename U> struct In<U *> { static constexpr int v = -1; };
    template <int I> static __device__ int f() { return I; }
};
template <typename T> __device__ int dep() {
    return Nested<T>::template In<T>::v + Nested<T>::template f<2>() + Nested<T>::template In<T *>::v;
}
struct St {
    static int cnt;
    static constexpr float arr[2] = {1, 2};
};
template <class T> __device__ int stat() {
    static int n;
    return ++n;
}
template <class... Ts> struct Over : Ts... { using Ts::operator()...; };
struct F1 {
    __device__ int operator()(int) { return 1; }
};
struct F2 {
    __device__ int operator()(float) { return 2; }
};
struct RQ {
    __device__ int f() & { return 1; }
    __device__ int f() && { return 2; }
};
typedef int Arr3[3];
struct HasArr {
    Arr3 a[2];
};
TEST {
    CHECK(dflt<float>() == 16);
    Fwd<int> fw{3};
    CHECK(use_fwd(&fw) == 3 && Sig<int(char, int)>::n == 2 && arity(two) == 2);
    CHECK(seq_sum(std::make_integer_sequence<int, 4>{}) == 6);
    Outer o{Outer::Q, {2}};
    CHECK(o.kind == 1 && o.anon.a == 2 && o.sf() == 4 && o.g(1) == 2 && o.Q == Outer::Kind::Q);
    int s = 0;
    Unroll<4>::go([&s](unsigned i) { s += i; });
    CHECK(s == 6);
    int arr[2] = {7, 8};
    Ptr<int> p = arr;
    CHECK(rd(p + 1) == 8 && rd(arr) == 7);
    int d = 0;
    {
        Mv m(&d);
        Mv n = pass(std::move(m));
        m = std::move(n);
        CHECK(m.p && !n.p);
    }
    CHECK(d == 1);
    Ref r(d);
    Ref r2 = r;
    r2.r = 9;
    CHECK(d == 9 && r2.c == 1);
    CHECK(tmin(Cmp{2}, Cmp{1}).v == 1 && (Cmp{1}, Cmp{2}).v == 3 && !Cmp{0} && &o.anon != nullptr &&
          K<char, 'a'>::v == 97);
    CHECK(a::W<int>{1} + a::b::W<int>{2} == 3 && a::in() == 1 && peek(Fr<int>()) == 3 && P2<8>::v == 3 &&
          P2<6>::v == 0);
    Bits bits{0};
    bits[3] = true;
    bits[1] = bool(bits[3]);
    CHECK(bits.w == 10 && bits[3] && !bits[0] && bits[1] + 1 == 2);
    CHECK(dep<int>() == 9 && St::arr[one] == 2 && stat<int>() + stat<int>() + stat<char>() == 4);
    Over<F1, F2> ov;
    CHECK(ov(1) == 1 && ov(1.f) == 2);
    RQ rq;
    CHECK(rq.f() == 1 && RQ().f() == 2);
    HasArr h = {{{1, 2, 3}, {4}}}, h2;
    h2 = h;
    CHECK(h2.a[1][0] == 4 && sizeof(HasArr::a) == 24);
    int i = 0;
    arr[i++] += 1;
    arr[i]++;
    CHECK(i == 1 && arr[0] == 8 && arr[1] == 9);
    float x = one;
    x += 0.1;
    CHECK(x == 1.1f);
    char ch = 127;
    ch++;
    CHECK(ch == -128);
    unsigned short us = 65535;
    CHECK(us * one + 1 == 65536 && -one / 2 == 0 && (unsigned)-one > 0);
    const char *const str = "xy";
    auto l = [&] { return str[one]; };
    CHECK(l() == 'y');
    int(*pa)[2] = &arr;
    int &&rr = 5;
    rr++;
    CHECK((*pa)[1] == 9 && rr == 6 && (one, 2) == 2 && sizeof(arr) / sizeof *arr == 2);
    switch (one) {
        int z;
    case 1:
        z = 4;
        CHECK(z == 4);
    }
    using P = int *;
    P pz = P();
    CHECK(!pz && nullptr == pz && size_t(pz) == 0 && (one ? nullptr : arr) == nullptr);
    int(y) = 2;
    CHECK(y == 2);
}
