/* What every CUDA file sees unasked. All but the essentials is read only when one of its names appears. */
#include <c_prelude.h>

struct uint3 {
    unsigned x, y, z;
};

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return uint3{x, y, z}; }
};

extern const uint3 threadIdx __attribute__((special_register("tid")));
extern const uint3 blockIdx __attribute__((special_register("ctaid")));
extern const dim3 blockDim __attribute__((special_register("ntid")));
extern const dim3 gridDim __attribute__((special_register("nctaid")));
constexpr int warpSize = 32;

void __syncthreads() { asm volatile("bar.sync 0;"); }

#define CUDART_VERSION 12000
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
