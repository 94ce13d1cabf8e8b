#include <iostream>
#include <vector>
#include "course.h"

int limit = 10;
struct Data { std::vector<float> values; };
struct Typo { flaot x; };
float square(float x) { return x * x; }
__device__ int missing(int);
__constant__ float weights[4];

__global__ void inner() {}

__global__ void outer(float *a)
{
    a[0] = square(limit);
    a[1] = square(2);
    weights[0] = COURSE_CONSTANT;
    weights[1] = 1;
    std::cout << a[0];
    inner();
}

__global__ void uses_host_types(Data data) {}
__global__ void uses_typo(Typo *typo) { typo->x = 0; }
__global__ void links(int *a) { *a = missing(1); }

void forgotten(float *a) { a[threadIdx.x] = 0; }
