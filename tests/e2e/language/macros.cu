// The preprocessor's corners: rescanning, pasting, stringising and conditions.
#include "check.h"
#include "check.h"

#define TEXT(...) #__VA_ARGS__
#define EXPANDED(...) TEXT(__VA_ARGS__)
#define JOIN(a, b) a##b
#define JOIN3(a, b, c) a##b##c
#define SELF SELF + 1
#define PING(x) PONG(x) ping
#define PONG(x) PING(x) pong
#define NOTHING
#define APPLY(f) f(2)
#define TWICE(x) 2 * x
#define OPEN TWICE(
#define LOG(format, ...) log(format, ##__VA_ARGS__)
#define OPTIONAL(a, ...) f(a __VA_OPT__(, ) __VA_ARGS__)
#define NAMED(rest...) g(rest)
#define NTH(a, b, c, n, ...) n
#define COUNT(...) NTH(__VA_ARGS__, 3, 2, 1, 0)
#define UNROLL _Pragma("unroll")
#define LONG_NA\
ME 7 /* a comment
        over two lines */ + 1
#define PARENTHESISED (x)
#define LIST(X) X(A, 1) X(B, 2)
#define ENUMERATOR(name, value) JOIN(ITEM_, name) = value,
enum { LIST(ENUMERATOR) };

#if -1 < 0u || 1 ? 0 : 1 / 0
#error signed and unsigned
#elif defined NOTHING && !defined(ABSENT) && ABSENT == 0 && 'A' == 65 && (1 << 40) > 0 && __has_include("check.h")
#define CHOSEN 1
#else
#if don't parse this
#endif
#endif

__device__ bool same(const char *a, const char *b)
{
    while (*a && *a == *b)
        a++, b++;
    return *a == *b;
}

TEST
{
    CHECK(same(TEXT( a  +   "b\n" 'c' ), "a + \"b\\n\" 'c'") && same(TEXT(), "") && same(TEXT(SELF), "SELF"));
    CHECK(same(EXPANDED(SELF), "SELF + 1") && same(EXPANDED(PING(1)), "PING(1) pong ping"));
    CHECK(JOIN(1, 2) == 12 && JOIN(, 3) == 3 && JOIN3(4, , 5) == 45 && JOIN3(, , 6) == 6 && (1 JOIN(<, <) 3) == 8);
    CHECK(APPLY(TWICE) == 4 && same(EXPANDED(TWICE NOTHING), "TWICE") && same(EXPANDED(PARENTHESISED), "(x)"));
    CHECK(same(EXPANDED(LOG(s)), "log(s)") && same(EXPANDED(NAMED(1, 2)), "g(1, 2)") && COUNT(x, (y, z)) == 2);
    CHECK(sizeof EXPANDED(OPTIONAL(1, 2)) > sizeof EXPANDED(OPTIONAL(1)) + 1);
    int sum = OPEN 4);
    UNROLL for (int i = 0; i < 3; i++) sum += i;
    CHECK(sum == 11 && LONG_NAME == 8 && ITEM_B == 2 && CHOSEN && __COUNTER__ + 1 == __COUNTER__ && same(__func__, "test"));
#undef TWICE
    int TWICE = __LINE__;
#line 500
    CHECK(__LINE__ == 500 && TWICE == 58);
}
