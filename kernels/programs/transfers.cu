// The cost of transfers: the same work with pageable memory, with pinned memory, and in overlapping chunks.
#include <stdio.h>

const int COUNT = 1 << 20, CHUNKS = 4, THREADS = 256;

__global__ void square(float *x)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    x[i] *= x[i];
}

// Each chunk is copied in, squared and copied out on a stream of its own.
static void measure(const char *title, float *host, float *device, int chunks)
{
    cudaStream_t streams[CHUNKS];
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    for (int i = 0; i < COUNT; i++)
        host[i] = i % 100;
    for (int c = 0; c < chunks; c++)
        cudaStreamCreate(&streams[c]);

    cudaEventRecord(start);
    for (int c = 0, n = COUNT / chunks; c < chunks; c++) {
        cudaMemcpyAsync(device + c * n, host + c * n, n * sizeof(float), cudaMemcpyHostToDevice, streams[c]);
        square<<<n / THREADS, THREADS, 0, streams[c]>>>(device + c * n);
        cudaMemcpyAsync(host + c * n, device + c * n, n * sizeof(float), cudaMemcpyDeviceToHost, streams[c]);
    }
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);

    float milliseconds;
    cudaEventElapsedTime(&milliseconds, start, stop);
    printf("%-18s %4.0f us, last element %g\n", title, 1000 * milliseconds, host[COUNT - 1]);
    for (int c = 0; c < chunks; c++)
        cudaStreamDestroy(streams[c]);
}

int main()
{
    float *pageable = (float *)malloc(COUNT * sizeof(float)), *pinned, *device;
    cudaMallocHost(&pinned, COUNT * sizeof(float));
    cudaMalloc(&device, COUNT * sizeof(float));
    measure("pageable", pageable, device, 1);
    measure("pinned", pinned, device, 1);
    measure("pinned, 4 streams", pinned, device, CHUNKS);
    free(pageable);
    cudaFreeHost(pinned);
    cudaFree(device);
}
