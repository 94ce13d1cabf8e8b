// Classes: constructors, destructors, copies, inheritance, operators and conversions.
#include "check.h"

struct Tracer {
    int *log, id;
    __device__ Tracer(int *log, int id) : log(log), id(id) { *log = *log * 10 + id; }
    __device__ Tracer(const Tracer &other) : Tracer(other.log, other.id + 1) {}
    __device__ Tracer &operator=(const Tracer &) { *log = *log * 10 + 7; return *this; }
    __device__ ~Tracer() { *log = *log * 10 + 9; }
};
struct Holder { int before = 5; Tracer tracer; };
__device__ int id_of(Tracer t) { return t.id; }
__device__ Tracer make(int *log) { return Tracer(log, 4); }
__device__ int leave_early(int *log, int n)
{
    Tracer outer(log, 1);
    for (int i = 0;; i++) {
        Tracer inner(log, 2);
        if (i < n)
            continue;
        return i;
    }
}

PART(lifetimes)
{
    int log = 0;
    { Tracer a(&log, 1), b = a; b = a; }
    CHECK(log == 12799);
    log = 0;
    { Tracer a = make(&log); CHECK(id_of(a) == 5); }
    CHECK(log == 4599);
    log = 0;
    CHECK(leave_early(&log, one) == 1 && log == 129299);
    log = 0;
    { const Tracer &kept = Tracer(&log, 1); Tracer(&log, 2); log += kept.id - 1; }
    CHECK(log == 1299);
    log = 0;
    { Holder h = {1, {&log, 1}}; Holder copy = h; copy = h; CHECK(copy.before == 1 && copy.tracer.id == 2); }
    CHECK(log == 12799);
    log = 0;
    { Tracer pair[2] = {{&log, 1}, Tracer(&log, 2)}; }
    CHECK(log == 1299);
    log = 0;
    Tracer *heap = new Tracer(&log, 3);
    delete heap;
    int *many = new int[3 * one];
    many[2] = 8;
    alignas(8) char buffer[sizeof(Tracer)];
    Tracer *placed = new (buffer) Tracer(&log, many[2]);
    placed->~Tracer();
    delete[] many;
    CHECK(log == 3989);
}

struct Empty {};
struct Named { int name = 3; __device__ int id() const { return name; } static constexpr int kind = 7; };
struct Weighted { double weight; __device__ Weighted(double w = 0.5) : weight(w) {} __device__ int id() const { return -1; } };
class Both : Empty, public Named, public Weighted {
    char extra;
public:
    using Named::id;
    __device__ Both(int n) : Weighted(n * 2), extra(n) { name += n; }
    __device__ int id(int scale) const { return scale * Named::id() + Weighted::id(); }
    friend __device__ int peek(const Both &b) { return b.extra; }
};
struct Inheriting : Weighted { using Weighted::Weighted; int tag = 11; };
struct Tail { int i; char c; __device__ Tail() {} };
struct InTail : Tail { char d; };
struct Plain : Named { float f; };
template <class Derived> struct Shape { __device__ int twice() { return 2 * static_cast<Derived *>(this)->area(); } };
struct Square : Named, Shape<Square> { int side = 4; __device__ int area() { return side * side; } };

PART(inheritance)
{
    Both both(2 * one);
    Weighted *weighted = &both, sliced = both;
    const Named &named = both;
    CHECK(both.id() == 5 && both.id(10) == 49 && weighted->weight == 4 && named.id() == 5 && peek(both) == 2 && sliced.weight == 4);
    CHECK(static_cast<Both *>(weighted) == &both && (char *)weighted - (char *)&both == 8 && Both::kind == 7 && both.kind == 7);
    Both *none = one ? nullptr : &both;
    CHECK((Weighted *)none == nullptr && sizeof(Both) == 24 && sizeof(Empty) == 1 && sizeof(InTail) == 8);
    Inheriting inheriting(1.5), defaulted;
    Plain plain = {{8}, 2.5f}, zeroed = Plain();
    CHECK(inheriting.weight == 1.5 && inheriting.tag == 11 && defaulted.weight == 0.5 && plain.name == 8 && zeroed.name == 3 && zeroed.f == 0);
    Weighted several[3];
    CHECK(several[2 * one].weight == 0.5 && Square().twice() == 32);
}

struct Fixed {
    int raw;
    Fixed() = default;
    __device__ Fixed(int whole) : raw(whole << 8) {}
    __device__ explicit Fixed(float real) : raw(real * 256) {}
    __device__ explicit operator float() const { return raw / 256.0f; }
    __device__ explicit operator bool() const { return raw; }
    __device__ Fixed &operator++() { raw += 256; return *this; }
    __device__ Fixed operator++(int) { Fixed old = *this; ++*this; return old; }
    __device__ Fixed &operator>>=(int n) { raw >>= n; return *this; }
    __device__ Fixed operator>>(int n) const { Fixed r = *this; return r >>= n; }
    friend __device__ Fixed operator+(Fixed a, const Fixed &b) { a.raw += b.raw; return a; }
    friend __device__ bool operator==(Fixed a, Fixed b) { return a.raw == b.raw; }
};
struct Metres { float value; __device__ operator float() const { return value; } };
struct View { int *data; __device__ operator int *() { return data; } };
struct Pointer { Named *target; __device__ Named *operator->() const { return target; } __device__ Named &operator*() const { return *target; } };
struct Matrix {
    int cells[2][2];
    mutable int reads;
    __device__ int &operator()(int r, int c) { return cells[r][c]; }
    __device__ int operator()(int r, int c) const { reads++; return cells[r][c]; }
    __device__ int *operator[](int r) { return cells[r]; }
    struct Iterator {
        const int *at;
        __device__ int operator*() const { return *at; }
        __device__ void operator++() { at++; }
        __device__ bool operator!=(Iterator other) const { return at != other.at; }
    };
    __device__ Iterator begin() const { return {cells[0]}; }
    __device__ Iterator end() const;
};
__device__ Matrix::Iterator Matrix::end() const { return Iterator{cells[1]}; }
enum class Mode { READ = 1, WRITE = 2 };
__device__ constexpr Mode operator|(Mode a, Mode b) { return Mode(int(a) | int(b)); }
namespace geometry { struct Point { int x; }; __device__ int measure(Point p) { return p.x; } namespace { constexpr int unit = 2; } }
namespace outer::inner { __device__ int depth() { return 2; } }
__device__ int category(int &) { return 1; }
__device__ int category(const int &) { return 2; }
__device__ int category(int &&) { return 3; }

PART(operators)
{
    Fixed a = one, b(0.5f);
    CHECK(float(a + b) == 1.5f && 2 + a == 3 && a++ == 1 && (++a >> 1) == Fixed(1.5f) && !Fixed(0) && (b ? 1 : 0));
    Metres m{2.5f};
    double product = m * 2 + m;
    int values[] = {4, 5};
    View view{values};
    CHECK(product == 7.5 && m > 2 && -m == -2.5f && view[one] == 5 && *(view + 1) == 5);
    Named named;
    Pointer pointer = {&named};
    pointer->name++;
    CHECK((*pointer).id() == 4);
    Matrix matrix{};
    const Matrix &fixed = matrix;
    matrix(0, one) = 6;
    matrix[0][0] = 2;
    int sum = 0;
    for (int cell : fixed)
        sum += cell;
    CHECK(fixed(0, 1) == 6 && matrix.reads == 1 && sum == 8 && int(Mode::READ | Mode::WRITE) == 3);
    namespace deep = outer::inner;
    CHECK(measure(geometry::Point{3}) == 3 && geometry::unit == 2 && deep::depth() == 2);
    const int constant = 0;
    CHECK(category(sum) == 1 && category(constant) == 2 && category(sum + 1) == 3 && category(static_cast<int &&>(sum)) == 3);
}

TEST
{
    RUN(lifetimes);
    RUN(inheritance);
    RUN(operators);
}
