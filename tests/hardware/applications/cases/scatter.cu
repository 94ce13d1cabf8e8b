// Sums by key with floating-point atomics, and rows gathered from an embedding table.
// case scatter_add_keys: --kernel scatter_add --grid 2344 --block 256 --arg keys=i32:600000:randint=0,5000 --arg values=f32:600000:randint=0,9 --arg sums=f32:5000 --arg n=600000
// case embedding_rows: --kernel embed --grid 12000 --block 128 --arg table=f32:6400000:iota --arg ids=i32:12000:randint=0,50000 --arg out=f32:1536000 --arg width=128

__global__ void scatter_add(const int* keys, const float* values, float* sums, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&sums[keys[i]], values[i]);
}

__global__ void embed(const float* table, const int* ids, float* out, int width)
{
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        out[blockIdx.x * width + i] = table[ids[blockIdx.x] * width + i];
}
