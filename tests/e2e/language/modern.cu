// Lambdas, constexpr evaluation, auto and other newer forms.
#include "check.h"
#include <type_traits>

template <typename F> __device__ void repeat(int n, F f) { for (int i = 0; i < n; i++) f(i); }
template <int I, int N, typename F> __device__ void unrolled(F &&f)
{
    if constexpr (I < N) { f(std::integral_constant<int, I>{}); unrolled<I + 1, N>(f); }
}
__device__ auto adder(int n) { return [n](int x) { return x + n; }; }
template <typename... T> __device__ int captured(T... x) { return [=] { return (x + ...); }(); }
struct Counter {
    int total = 0;
    __device__ void add(int n) { total += n; }
    __device__ int run(int n)
    {
        repeat(n, [this](int i) { add(i); });
        repeat(n, [=](int) { [&] { total += n; }(); });
        auto snapshot = [*this] { return total; };
        total = -1;
        return snapshot();
    }
};

PART(lambdas)
{
    int sum = 0, step = 2 * one, values[3] = {1, 2, 3};
    const int fixed = 3;
    repeat(4, [&](int i) { sum += i * step; });
    auto by_value = [=] { int local[fixed] = {}; return sum + values[2] + local[2]; };
    sum = values[2] = 0;
    CHECK(by_value() == 15 && adder(3)(4) == 7 && captured(1, 2, 3) == 6 && Counter().run(3) == 12);
    auto next = [count = 10 * one, &alias = sum]() mutable -> long { alias++; return count++; };
    CHECK(next() == 10 && next() == 11 && sum == 2);
    auto larger = [](auto a, const auto &b) { return a > b ? a : b; };
    auto how_many = [](auto... x) { return sizeof...(x); };
    CHECK(larger(1, 2.5) == 2.5 && larger('a', 'b') == 'b' && how_many(1, 2) == 2);
    unrolled<0, 3>([&](auto i) { int sized[i + 1]; sum += sizeof sized + values[i]; });
    auto factorial = [](auto &self, int n) -> int { return n ? n * self(self, n - 1) : 1; };
    CHECK(sum == 29 && factorial(factorial, 4 * one) == 24);
    int (*pointer)(int) = [](int x) { return 3 * x; };
    CHECK(pointer(2) == 6);
}

__host__ __device__ constexpr int gcd(int a, int b) { while (b) { int t = a % b; a = b; b = t; } return a; }
__host__ __device__ constexpr int length(const char *s) { const char *p = s; while (*p) p++; return p - s; }
__host__ __device__ constexpr int weekday(int n) { switch (n) { case 0: return 5; case 1: n += 10; default: n++; break; } return n; }
struct Table {
    unsigned entries[16];
    __host__ __device__ constexpr Table() : entries() { for (unsigned i = 0; i < 16; i++) entries[i] = i * i ^ 5; }
    __host__ __device__ constexpr unsigned operator[](int i) const { return entries[i]; }
};
struct Extent { int x, y; __host__ __device__ constexpr int area() const { return x * y; } };
__host__ __device__ constexpr Extent scaled(Extent e, int by) { e.x *= by; return e; }
__constant__ constexpr Table table;
constexpr Extent tile = scaled({2, 3}, 2);
const double half = 1 / 2.0;
static const int rounds = gcd(12, 18);
static_assert(length("four") == 4 && weekday(0) == 5 && weekday(1) == 12 && Table()[3] == 12 && tile.area() == 12);
static_assert([](int x) { return x * x; }(4) == 16, "lambdas are constexpr");

PART(constants)
{
    char sized[gcd(24, 36) + tile.x];
    constexpr int primes[] = {2, 3, 5, 7};
    constexpr Extent local{primes[1], primes[2]};
    constexpr int area = local.area();
    static_assert(area == 15);
    CHECK(sizeof sized == 16 && table[5 * one] == 28 && primes[2 + one] == 7 && half * rounds == 3 && gcd(35 * one, 21) == 7);
}

__device__ Extent both(int n) { return {n, n + 1}; }

PART(syntax)
{
    auto [x, y] = both(one);
    Extent extents[] = {{1, 2}, {3, 4}};
    for (auto &[w, h] : extents)
        w += h;
    int pair[2] = {5, 6}, sum = 0;
    auto [first, second] = pair;
    pair[0] = 0;
    CHECK(x == 1 && y == 2 && extents[1].x == 7 && first + second == 11);
    if (int n = one * 4; n > 3)
        sum += n;
    if (const int *p = one ? pair : nullptr)
        sum += p[1];
    while (int left = 12 - sum)
        sum += left > 0;
    const auto &reference = sum;
    auto copy = reference;
    decltype(copy) other = copy++;
    decltype((copy)) alias = copy;
    alias++;
    CHECK(sum == 12 && copy == 14 && other == 12 && std::is_same<decltype(reference), const int &>::value);
    CHECK((one and not false) == true && noexcept(one + 1) && unsigned(-1) > 0 && int() == 0 && double{2} == 2);
    struct Local { int v; __device__ int twice() { return 2 * v; } };
    using Alias = Local;
    CHECK(Alias{4}.twice() == 8);
}

TEST
{
    RUN(lambdas);
    RUN(constants);
    RUN(syntax);
}
