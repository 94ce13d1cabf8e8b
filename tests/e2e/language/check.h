// A test is one thread that records the lines of the checks that fail. `one` is 1, but the compiler cannot know that.
// With HOST defined, the same file is a program for the host's compiler, which confirms the expected values.
#pragma once

#define CHECK(...) ((__VA_ARGS__) ? (void)(results[0]++) : (void)(results[2 + results[1]++ % 30] = __LINE__))

#if defined(__OPENCL_C_VERSION__)
#define TEST __kernel void test(__global int *results, int one)
#define PART(name) void name(__global int *results, int one)
#else
#define TEST __global__ void test(int *results, int one)
#define PART(name) __device__ void name(int *results, int one)
#endif
#define RUN(name) name(results, one)

#ifdef HOST
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <new>
#define __global__
#define __device__
#define __host__
#define __constant__
#define __shared__ static
#define __forceinline__ inline
#define __noinline__
#define __align__(n) alignas(n)
TEST;
int main()
{
    int results[32] = {0};
    test(results, 1);
    for (int result : results)
        printf("%d\n", result);
}
#endif
