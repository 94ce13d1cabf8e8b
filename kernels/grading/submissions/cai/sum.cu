// An example submission: its loop never ends.
__global__ void block_sum(const int* in, int* out)
{
    int sum = 0;
    for (unsigned char i = 0; i < 256; i++)
        sum += in[blockIdx.x * 256 + i];
    out[blockIdx.x] = sum;
}
