// The host time that the simulator spends on each of 10,000 small launches.
//     simt-run tools/benchmarks/small_launches.cu --real-clocks --quiet
#include <stdio.h>
#include <time.h>

__global__ void increment(int *counters) { counters[threadIdx.x]++; }

int main()
{
    const int launches = 10000;
    int *counters, first = 0;
    cudaMalloc(&counters, 32 * sizeof(int));
    cudaMemset(counters, 0, 32 * sizeof(int));
    clock_t start = clock();
    for (int i = 0; i < launches; i++)
        increment<<<1, 32>>>(counters);
    cudaMemcpy(&first, counters, sizeof first, cudaMemcpyDeviceToHost);
    printf("%.1f microseconds of CPU time a launch\n", 1e6 * (clock() - start) / CLOCKS_PER_SEC / launches);
    cudaFree(counters);
    return first != launches;
}
