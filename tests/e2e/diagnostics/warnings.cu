__device__ int twice(int x) { x *= 2; }

__global__ void shift(int *a)
{
    if (threadIdx.x - 1 >= 0)
        a[threadIdx.x] = __shfl_up(a[threadIdx.x - 1], 1);
    if (threadIdx.x == 0);
        a[0] = twice(undeclared);
}
