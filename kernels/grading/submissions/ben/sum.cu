// An example submission: right, but one thread does all the work.
__global__ void block_sum(const int* in, int* out)
{
    if (threadIdx.x != 0)
        return;
    int sum = 0;
    for (int i = 0; i < 256; i++)
        sum += in[blockIdx.x * 256 + i];
    out[blockIdx.x] = sum;
}
