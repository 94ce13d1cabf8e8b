// The many ways in which programs declare kernels and variables, and launch.
#include <cuda_fp16.h>
#include <stdio.h>

#include <thread>
#include <vector>

#define LAUNCH(kernel, ...) kernel<<<1, 4>>>(__VA_ARGS__)

__managed__ int total = 5, slots[4];
__device__ int unused = 7;
static __constant__ float weights[2][2] = {{1, 2}, {3, 4}}, bias = 0.5f;

namespace outer {
namespace inner {
__device__ int counter;
__global__ void count(int, int by = 2) { atomicAdd(&counter, by); }
}
}

namespace {
__global__ void hidden(float *out) { out[threadIdx.x] = weights[threadIdx.x / 2][threadIdx.x % 2] + bias; }
}

struct Scale {
    float factor;
    __host__ __device__ Scale(float f) : factor{f} {}
    __device__ float operator()(float x) const { return x * factor + threadIdx.x; }
};

enum Mode { PLAIN, NEGATED };

__device__ __noinline__ float twice(float x) { return 2 * x; }
typedef float (*unary)(float);
__device__ unary chosen = twice;

template <class F> __global__ void apply(float *__restrict__ data, F f) { data[threadIdx.x] = f(data[threadIdx.x]); }
template <Mode mode, unsigned N> __global__ void add(float (*rows)[N]) { rows[0][threadIdx.x] += mode == NEGATED ? -1.f : 1.f; }
template <class... T> __global__ void sum(T... values) { atomicAdd(&total, (values + ...)); }
static __global__ void overloaded(int *out) { out[threadIdx.x] = threadIdx.x; }
static __global__ void overloaded(float *out) { out[threadIdx.x] = chosen(out[threadIdx.x]); }
extern "C" __global__ void halve(__half *value) { *value = __float2half(__half2float(*value) / 2); }
__global__ void late(void);

static void show(const char *what, const float *data)
{
    cudaDeviceSynchronize();
    printf("%-12s %g %g %g %g\n", what, data[0], data[1], data[2], data[3]);
}

int main()
{
    float *data;
    __half *h;
    cudaMallocManaged((void **)&data, 4 * sizeof(float));
    cudaMallocManaged(&h, sizeof *h);
    LAUNCH(hidden, data);
    show("constants", data);
    apply<<<1, 4>>>(data, Scale(3));
    show("functor", data);
    if (data[0] > 0) add<NEGATED, 4><<<1, 4>>>((float(*)[4])data); else ::add<PLAIN, 4><<<1, 4>>>((float(*)[4])data);
    show("enum", data);
    void (*pointers[])(float *) = {hidden, overloaded};
    pointers[1]<<<1, 4>>>(data);
    show("pointer", data);

    overloaded<<<1, 4>>>(slots);
    sum<<<1, 2>>>(1, 2, 3);
    *h = __float2half(3.1f);
    halve<<<1, 1>>>(h);
    cudaDeviceSynchronize();
    printf("total %d, slot %d, half %g, min %d\n", total, slots[3], __half2float(*h), min(total, 3));

    std::vector<std::thread> threads;
    for (int i = 0; i < 4; i++)
        threads.emplace_back([] {
            for (int k = 0; k < 10; k++) outer::inner::count<<<2, 32, 0, cudaStreamPerThread>>>(0);
            cudaStreamSynchronize(cudaStreamPerThread);
        });
    for (auto &thread : threads) thread.join();
    int counted = 0, seven = 0;
    cudaMemcpyFromSymbol(&counted, outer::inner::counter, sizeof counted);
    cudaMemcpyFromSymbol(&seven, unused, sizeof seven);
    printf("counted %d, unused %d\n", counted, seven);

    late<<<1, 1>>>();
    printf("the host prints first\n");
    return cudaDeviceSynchronize();
}

__global__ void late() { printf("the kernel prints at the wait\n"); }
