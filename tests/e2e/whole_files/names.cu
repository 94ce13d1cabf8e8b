// Kernels whose mangled names take namespaces, substitutions and template arguments. names.txt is from nvcc 13.0.
#include <cuda_fp16.h>
#include <stdint.h>

enum class Order { Row, Column };
typedef struct { float x; } Unnamed;
template <typename T, int N> struct Tile { T cells[N]; struct Corner { T value; }; };
namespace lib {
struct Item { int key; };
namespace detail {
__global__ void nested(Item *a, const Item *b, Item c, Tile<Item, 2> *d) {}
template <typename T> __global__ void generic(T *a, const T *b, Item c) {}
}
__global__ void simple(Order order, Unnamed *u, Tile<float, 3>::Corner corner) {}
}
__global__ void basics(bool, char, signed char, uint16_t, int64_t, size_t, long long, double, void **, volatile int *) {}
__global__ void arrays(float (*a)[4][8], const float b[][8], int (*f)(int, float), half *h, const float4 *__restrict__ v) {}
template <typename T, unsigned Size, bool Flag, Order O, int Shift> __global__ void values(T *out, T in) {}
template <typename T, int N> __global__ void tiles(Tile<T, N> a, Tile<T, 4> *b, T (*c)[N]) {}
template <typename... T> __global__ void pack(int n, T... rest) {}

template __global__ void lib::detail::generic<lib::Item>(lib::Item *, const lib::Item *, lib::Item);
template __global__ void tiles(Tile<short, 2>, Tile<short, 4> *, short (*)[2]);
template __global__ void pack<float, int *>(int, float, int *);

int main()
{
    values<double, 256, true, Order::Column, -3><<<1, 1>>>(nullptr, 0);
    lib::detail::generic<float><<<1, 1>>>(nullptr, nullptr, {});
}
