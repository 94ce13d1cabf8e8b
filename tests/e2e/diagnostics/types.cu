__device__ void swap(int &a, int &b);
__device__ float pick(float, int);
__device__ float pick(int, float);
template <typename T> __device__ T larger(T a, T b) { return a > b ? a : b.value; }
template <int N> struct Tile { static_assert(N % 32 == 0, "whole warps only"); };

__global__ void kernel(const float *in, float *out, int n)
{
    in[0] = 1;
    int *wrong = out;
    float value = in;
    swap(n, 1);
    pick(1, 1);
    larger(1, 2.0f);
    larger(1, 2);
    Tile<48> tile;
    out[1.5] = in[0] % 2;
    out[0] = in[0] % 2;
    int n2 = 1, n2 = 2;
    int pair[2] = {1, 2, 3};
    printf("%d %s\n", in[0]);
    break;
    goto nowhere;
}

__device__ int gap(int a = 1, int b);
__global__ void calls_gap() { gap(1); }
