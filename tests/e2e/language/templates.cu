// Templates: deduction, specialisation, packs, SFINAE, and members defined outside their class.
#include "check.h"
#include <type_traits>

template <typename T, int N = 4> struct Array {
    T items[N];
    using Item = T;
    static constexpr int size = N;
    static const int twice;
    __device__ T &operator[](int i) { return items[i]; }
    __device__ T sum() const;
    __device__ Array() : items{} {}
    __device__ explicit Array(T fill);
    template <typename U> __device__ Array(const Array<U, N> &other) { for (int i = 0; i < N; i++) items[i] = other.items[i]; }
    template <int I> __device__ T get() const { return items[I]; }
    template <typename U> __device__ U first_as() const;
    friend __device__ Array operator-(Array a) { for (T &item : a.items) item = -item; return a; }
};
template <typename T, int N> __device__ T Array<T, N>::sum() const { T s = 0; for (auto item : items) s += item; return s; }
template <typename U, int M> __device__ Array<U, M>::Array(U fill) { for (U &item : items) item = fill; }
template <typename T, int N> template <typename U> __device__ U Array<T, N>::first_as() const { return U(items[0]); }
template <typename T, int N> const int Array<T, N>::twice = 2 * N;
template <> __device__ char Array<char, 1>::sum() const { return '!'; }
template <typename T, int N> __device__ Array<T, N> operator*(Array<T, N> a, typename Array<T, N>::Item s) { for (auto &x : a.items) x *= s; return a; }
template <typename A> __device__ typename A::Item second(const A &a) { return a.template get<1>(); }
template <typename T> using Pair = Array<T, 2>;
struct Derived : Array<short, 3> {};
template <typename T, int N> __device__ int length(const Array<T, N> &) { return N; }
template <typename T, size_t N> __device__ int length(T (&)[N]) { return N; }
template <template <typename, int> class C> __device__ int bytes() { return sizeof(C<int, 5>); }

PART(classes)
{
    Array<float> a(1.5f * one);
    Array<int> b = a;
    Pair<Pair<int>> nested;
    nested[one][1] = 3;
    CHECK(a.sum() == 6 && b.sum() == 4 && (-a * 2).sum() == -12 && second(second(nested)) == 3 && a.first_as<int>() == 1);
    CHECK(Array<char, 1>().sum() == '!' && Array<char, (3 > 2) + 1>::size == 2 && Array<int, 8>::twice == 16);
    CHECK(length(Derived()) == 3 && length("four") == 5 && bytes<Array>() == 20);
}

template <int N> struct Factorial { enum { value = N * Factorial<N - 1>::value }; };
template <> struct Factorial<0> { enum { value = 1 }; };
template <typename T> struct Kind { static constexpr int value = 0; };
template <typename T> struct Kind<T *> { static constexpr int value = 1; };
template <typename T> struct Kind<const T *> { static constexpr int value = 2; };
template <typename T, int N> struct Kind<T[N]> { static constexpr int value = 10 + N; };
template <typename T> struct Kind<Array<T, 2>> { static constexpr int value = 3; __device__ static int get(); };
template <typename T> __device__ int Kind<Array<T, 2>>::get() { return sizeof(T); }
template <typename T, typename = void> struct HasItem : std::false_type {};
template <typename T> struct HasItem<T, std::void_t<typename T::Item>> : std::true_type {};
template <typename T> constexpr T third = T(1) / 3;
template <> constexpr int third<int> = 33;
template <typename T> __device__ int which(T) { return 1; }
template <typename T> __device__ int which(T *) { return 2; }
template <> __device__ int which(char) { return 3; }
__device__ int which(long) { return 4; }
template <typename T> __device__ typename std::enable_if<std::is_integral<T>::value, int>::type family(T) { return 1; }
template <typename T> __device__ typename std::enable_if<!std::is_integral<T>::value, int>::type family(T) { return 2; }
template <typename T, std::enable_if_t<(sizeof(T) > 4), int> = 0> __device__ int width(T) { return 64; }
template <typename T, std::enable_if_t<sizeof(T) <= 4, int> = 0> __device__ int width(T) { return 32; }
template <typename T> __device__ auto total(const T &t, int) -> decltype(t.sum()) { return t.sum(); }
template <typename T> __device__ int total(const T &, long) { return -1; }
template <typename T> __device__ T later(T x, int step = 2);
template <unsigned N> __device__ int halvings() { if constexpr (N > 1) return 1 + halvings<N / 2>(); else return 0; }
__device__ int negate(int x) { return -x; }
template <int (*F)(int)> __device__ int through(int x) { return F(x); }
template <auto V> __device__ int size_of_value() { return sizeof(V); }

PART(specialisation)
{
    CHECK(Factorial<5>::value == 120 && Kind<int>::value == 0 && Kind<int *>::value == 1 && Kind<const int *>::value == 2);
    CHECK(Kind<char[3]>::value == 13 && Kind<Pair<double>>::value == 3 && Kind<Pair<double>>::get() == 8);
    CHECK(HasItem<Pair<int>>::value && !HasItem<int>::value && third<float> == 1.0f / 3 && third<int> == 33);
    CHECK(which(1) == 1 && which(&one) == 2 && which('c') == 3 && which(1L) == 4 && which<long>(1) == 1);
    CHECK(family(1u) == 1 && family(1.0) == 2 && width(1.0) == 64 && width(1.0f) == 32);
    CHECK(total(Pair<int>(4), 0) == 8 && total(one, 0) == -1 && later(5) == 7 && halvings<64>() == 6);
    CHECK(through<negate>(one) == -1 && size_of_value<'c'>() == 1 && size_of_value<1L>() == 8);
}
template <typename U> __device__ U later(U y, int step) { return y + step; }

__device__ int count() { return 0; }
template <typename T, typename... Rest> __device__ int count(T, Rest... rest) { return 1 + count(rest...); }
template <typename... T> __device__ auto sum(T... x) { return (x + ... + 0); }
template <typename... T> __device__ int from_left(T... x) { return (... - x); }
template <typename... T> __device__ int from_right(T... x) { return (x - ...); }
template <typename... T> __device__ bool all(T... x) { return (... && x); }
template <typename... T> __device__ int sizes() { int each[] = {0, int(sizeof(T))...}; int s = 0; for (int e : each) s += e; return 100 * sizeof...(T) + s; }
template <typename F, typename... A> __device__ decltype(auto) invoke(F &&f, A &&...a) { return f(static_cast<A &&>(a)...); }
__device__ int &bump(int &x, int by) { return x += by; }
template <typename... T> struct Tuple {};
template <typename H, typename... T> struct Tuple<H, T...> : Tuple<T...> {
    H head;
    __device__ Tuple(H h, T... t) : Tuple<T...>(t...), head(h) {}
};
template <int I, typename H, typename... T> __device__ auto &at(Tuple<H, T...> &t)
{
    if constexpr (I == 0) return t.head; else return at<I - 1>(static_cast<Tuple<T...> &>(t));
}
template <int... I> struct Indices {};
template <int N, int... I> struct Make : Make<N - 1, N - 1, I...> {};
template <int... I> struct Make<0, I...> { typedef Indices<I...> type; };
template <int... I> __device__ int squares(Indices<I...>) { int s = 0; ((s += I * I), ...); return s; }
template <typename... T> __device__ int nested(T... x) { return sum((x * sum(x...))...); }

PART(packs)
{
    CHECK(count(1, 2.0, 'c') == 3 && sum(one, 2.5) == 3.5 && sum() == 0 && from_left(9, 3, 1) == 5 && from_right(9, 3, 1) == 7);
    CHECK(all() && !all(1, 0) && sizes<char, double>() == 209 && sizes<>() == 0 && nested(1, 2) == 9);
    int x = 1;
    invoke(bump, x, 2) *= 2;
    Tuple<int, float, char> tuple(1, 2.5f, 'x');
    at<0>(tuple) += x;
    CHECK(at<0>(tuple) == 7 && at<1>(tuple) == 2.5f && at<2>(tuple) == 'x' && squares(Make<4>::type()) == 14);
}

TEST
{
    RUN(classes);
    RUN(specialisation);
    RUN(packs);
}
