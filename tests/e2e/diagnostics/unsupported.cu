#include <thrust/sort.h>

struct Shape { __device__ virtual float area() { return 0; } };
__global__ void child() {}

__global__ void kernel(int *a, Shape *shape)
{
    thrust::sort(thrust::seq, a, a + 4);
    child<<<1, 1>>>();
    throw 1;
    __int128 wide = 0;
    int Shape::*member;
    std::sort(a, a + 4);
}
