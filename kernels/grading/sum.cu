// The model answer: each block of 256 threads adds up its 256 values.
__global__ void block_sum(const int* in, int* out)
{
    __shared__ int part[256];
    int t = threadIdx.x;
    part[t] = in[blockIdx.x * 256 + t];
    for (int step = 128; step > 0; step /= 2) {
        __syncthreads();
        if (t < step)
            part[t] += part[t + step];
    }
    if (t == 0)
        out[blockIdx.x] = part[0];
}
