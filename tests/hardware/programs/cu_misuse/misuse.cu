// Error codes and defaults on which the documentation is silent or vague.
#include <stdio.h>

#define SAY(call) (printf("%-78s %s\n", #call, cudaGetErrorName(call)), cudaGetLastError())

__constant__ int table[4];
__global__ void store(int *to) { *to = 1; }
__global__ void __launch_bounds__(64) bounded() {}
void not_a_kernel() {}

int main()
{
    int host[64] = {0}, other[64], *device, *second, *pinned, *managed;
    cudaMalloc(&device, 256);
    cudaMalloc(&second, 256);
    cudaMallocHost(&pinned, 256);
    cudaMallocManaged(&managed, 256);
    SAY(cudaMemcpy(host, device, 4, cudaMemcpyHostToDevice));
    SAY(cudaMemcpy(device, host, 4, cudaMemcpyDeviceToHost));
    SAY(cudaMemcpy(device, host, 4, cudaMemcpyDeviceToDevice));
    SAY(cudaMemcpy(device, second, 4, cudaMemcpyHostToDevice));
    SAY(cudaMemcpy(device, second, 4, cudaMemcpyDeviceToHost));
    SAY(cudaMemcpy(host, other, 4, cudaMemcpyHostToDevice));
    SAY(cudaMemcpy(host, device, 4, cudaMemcpyHostToHost));
    SAY(cudaMemcpy(host, device + 1, 256, cudaMemcpyDeviceToHost));
    SAY(cudaMemcpy(NULL, device, 4, cudaMemcpyDeviceToHost));
    SAY(cudaMemcpy(NULL, NULL, 0, cudaMemcpyDeviceToHost));
    SAY(cudaMemcpy2D(device, 8, host, 8, 16, 2, cudaMemcpyHostToDevice));
    SAY(cudaMemset(host, 0, 4));
    SAY(cudaMemset(device, 0, 257));
    SAY(cudaMemcpyToSymbol(table, host, 20));
    SAY(cudaMemcpyToSymbol(other, host, 4));
    SAY(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
    SAY(cudaFree(host));
    SAY(cudaFree(device + 1));
    SAY(cudaFree(pinned));
    SAY(cudaFreeHost(device));
    SAY(cudaHostUnregister(host));
    SAY(cudaMalloc(&second, 0));
    SAY(cudaMallocManaged(&second, 0));
    SAY(cudaMalloc((void **)NULL, 4));

    float ms;
    cudaEvent_t recorded, fresh, untimed;
    cudaEventCreate(&recorded);
    cudaEventCreate(&fresh);
    cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
    cudaEventRecord(recorded);
    cudaEventRecord(untimed);
    cudaDeviceSynchronize();
    SAY(cudaEventQuery(fresh));
    SAY(cudaEventElapsedTime(&ms, recorded, fresh));
    SAY(cudaEventElapsedTime(&ms, recorded, untimed));
    SAY(cudaEventRecord(NULL));
    SAY(cudaStreamDestroy(NULL));

    cudaFuncAttributes attributes;
    void *arguments[] = {&device};
    SAY(cudaFuncGetAttributes(&attributes, not_a_kernel));
    SAY(cudaLaunchKernel(bounded, 1, 128, NULL));
    SAY(cudaLaunchCooperativeKernel(store, 100000, 32, arguments));
    SAY(cudaFuncSetAttribute(store, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));

    int grid, block, least, greatest;
    size_t stack, heap, pitch;
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, store);
    cudaDeviceGetStreamPriorityRange(&least, &greatest);
    cudaDeviceGetLimit(&stack, cudaLimitStackSize);
    cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize);
    cudaMallocPitch(&second, &pitch, 100, 3);
    printf("launch %d x %d, priorities %d to %d, stack %zu, heap %zu, pitch %zu\n", grid, block, least, greatest, stack,
           heap, pitch);

    store<<<1, 1>>>(NULL);
    SAY(cudaDeviceSynchronize());
    SAY(cudaGetLastError());
    SAY(cudaMalloc(&second, 4));
    SAY(cudaFree(device));
}
