// An example submission: it does not compile.
__global__ void block_sum(const int* in, int* out)
{
    out[blockIdx.x] = total;
}
