// The C in CUDA C: declarators, initialisers, bit-fields, unions, enums, pointers and jumps.
#include "check.h"

typedef int (*Binary)(int, int);
typedef float Row[3];
typedef struct Node { int value; struct Node *next; } Node;
__device__ int add(int a, int b) { return a + b; }
__device__ int subtract(int a, int b) { return a - b; }
__device__ Binary table[] = {add, &subtract};
__device__ int (*pick(int which))(int, int) { return table[which]; }
__device__ int apply(int f(int, int), int x) { return f(x, 2) + (*f)(x, 3); }
__device__ float corner(float m[][3], int row) { return m[row][2]; }
__device__ int last(int (&values)[4]) { return values[3]; }
__device__ const char *names[] = {"zero", "one", "t" "wo"};
__device__ int numbers[5] = {10, 20, 30};
__device__ int *third = &numbers[2];
__device__ Node tail = {2, 0}, head = {1, &tail};

PART(declarators)
{
    CHECK(pick(one)(7, 2) == 5 && pick(0)(7, 2) == 9);
    CHECK(apply(subtract, 10) == 15);
    Row rows[2] = {{1, 2, 3}, {4, 5, 6}};
    float(*row)[3] = rows + one;
    CHECK(corner(rows, one) == 6 && (*row)[1] == 5 && row[-1][0] == 1);
    CHECK(sizeof rows == 24 && sizeof *row == 12 && sizeof(int (*)[7]) == 8 && sizeof(int *[7]) == 56);
    int values[4] = {1, 2, 3, 4}, *p = values, **pp = &p, *const end = values + 4;
    CHECK(last(values) == 4 && end - *pp == 4 && 2 [values] == 3 && *(end - one) == 4);
    CHECK(*p++ == 1 && *++p == 3 && (*p)-- == 3 && p[0] == 2 && p < end && p != 0);
    CHECK(names[one + 1][2] == 'o' && names[0][4] == 0 && *third == 30 && third[1] == 0);
    CHECK(head.next->value == 2 && !head.next->next);
    struct Odd { char bytes[12]; } odd[5];
    CHECK(&odd[3 + one] - &odd[1] == 3 && odd - (odd + 2 * one) == -2);
    long unsigned int long wide = ~0ull;
    short signed const narrow = -2;
    CHECK(wide + narrow == 0xFFFFFFFFFFFFFFFD);
}

struct Flags { unsigned low : 3, : 2, middle : 7; int sign : 4; unsigned : 0; unsigned long long big : 40; bool on : 1; };
union Word { unsigned whole; unsigned char bytes[4]; struct { unsigned short low, high; }; float real; };
struct __attribute__((packed)) Packed { char tag; int value; short pair[2]; };
#pragma pack(push, 2)
struct HalfPacked { char tag; double value; };
#pragma pack(pop)
struct __align__(16) Aligned { char c; };
struct Padded { char a; double b; short c; Aligned d; };
__device__ Flags preset = {5, 100, -3, 1ull << 39, true};

PART(layout)
{
    Flags flags = {9u - one, 1, 7};
    CHECK(sizeof flags == 16 && flags.low == 0 && flags.big == 0);
    flags.sign += one;
    flags.middle = 130 * one;
    CHECK(flags.sign == -8 && flags.middle == 2 && (flags.low = 15) == 7 && flags.low++ == 7 && flags.low == 0);
    CHECK(flags.low - 1 < 0);
    flags = preset;
    CHECK(flags.low == 5 && flags.middle == 100 && flags.sign == -3 && flags.big >> 39 == 1 && flags.on);
    Word word = {0x11223344u * one};
    CHECK(word.bytes[one] == 0x33 && word.high == 0x1122);
    word.real = 1.0f;
    CHECK(word.whole == 0x3F800000);
    union { int i; float f; };
    f = -2.0f * one;
    CHECK(i == (int)0xC0000000);
    Packed packed[2] = {{1, 2, {3, 4}}, {5, 0x12345678, {7, 8}}};
    packed[one].value += 1;
    CHECK(sizeof packed == 18 && packed[one].value == 0x12345679 && packed[one].pair[one] == 8);
    CHECK(sizeof(HalfPacked) == 10 && sizeof(Padded) == 48 && offsetof(Padded, d) == 32 && alignof(Padded) == 16);
}

struct Shape { int kind; struct { float x, y; } corners[2]; char label[4]; };
enum Colour { RED, GREEN = 5, BLUE, LAST = BLUE * 2 };
enum class Small : unsigned char { A = 250, B, MASK = A | 1 };
enum { HUGE_ONE = 0x80000000 };

PART(initialisers)
{
    Shape flat = {1, 2, 3, 4, 5, "ab"}, partial = {one, {{1}}}, named = {.kind = 3, .label = "xyz"};
    CHECK(flat.corners[1].y == 5 && flat.label[1] == 'b' && flat.label[3] == 0);
    CHECK(partial.corners[0].x == 1 && partial.corners[1].x == 0 && named.label[2] == 'z' && named.corners[1].y == 0);
    int grid[][2] = {1, 2, 3}, big[300] = {one}, scalar = {4}, empty{};
    CHECK(sizeof grid == 16 && grid[1][one] == 0 && big[299 * one] == 0 && big[0] == 1 && scalar + empty == 4);
    Shape copy = flat;
    copy.corners[one].x = 9;
    CHECK(flat.corners[1].x == 4 && (Shape){7}.kind == 7);
    Colour colour = BLUE;
    CHECK(colour == 6 && LAST == 12 && sizeof(Small) == 1 && (int)Small::B == 251 && Small::B == Small::MASK && HUGE_ONE > 0);
    static int calls = 41;
    static const short steps[] = {1, -1};
    CHECK(++calls == 42 && steps[one] == -1);
    CHECK('\x41' == 'A' && '\101' == 65 && "a\0b"[2] == 'b' && sizeof R"x(a\n)")x" == 6 && 1'000 == 1e3 && 0x1p-2 == .25f);
}

__device__ int duff(int count)
{
    int total = 0, rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { total++;
    case 3:      total++;
    case 2:      total++;
    case 1:      total++;
            } while (--rounds > 0);
    }
    return total;
}

PART(operators)
{
    CHECK(duff(7 * one) == 7 && duff(8 * one) == 8);
    int a = 7 * one, b = -2;
    CHECK(a / b == -3 && a % b == 1 && -a >> 1 == -4 && (a & 3 | 8 ^ 1) == 11 && (a > b) + (a > (unsigned)b) == 1);
    unsigned char c = 200 * one;
    c += 100;
    c <<= 3;
    bool truth = a;
    truth += 5;
    CHECK(c == 96 && truth == 1 && (float)16777217 == 16777216.0f && (int)-2.9f == -2 && 1 / 2 * 2.0 == 0);
    a = b = 3.7;
    a *= 1.5f;
    CHECK(a == 4 && b == 3 && (a++, b--, a + b) == 7 && (one ? 1 : 2.5) == 1.0 && sizeof(one ? 'a' : 1L) == 8);
    CHECK(({ int t = a; t * t; }) == 25);
    volatile int shaky = 1;
    shaky = shaky + one;
    CHECK(shaky == 2);
    int n = 0;
    goto inside;
    for (; n < 10; n += 3) {
        n++;
    inside:
        n++;
    }
    CHECK(n == 14);
    switch (5000000000LL * one) {
    case 705032704: n = 1; break;
    case 5000000000LL: n = 2; [[fallthrough]];
    default: n *= 10;
    }
    CHECK(n == 20);
}

TEST
{
    RUN(declarators);
    RUN(layout);
    RUN(initialisers);
    RUN(operators);
}
