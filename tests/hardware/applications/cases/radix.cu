// Sorts each block's bytes by one bit at a time, and merges pairs of runs by binary search.
// case radix_split: --kernel split --grid 1000 --block 256 --arg keys=u32:256000:randint=0,256
// case merge_by_rank: --kernel merge --grid 1024 --block 256 --arg a=i32:262144:iota --arg b=i32:262144:iota --arg out=i32:524288 --arg n=262144

__global__ void split(unsigned* keys)
{
    __shared__ unsigned tile[256], zeros[8];
    unsigned t = threadIdx.x, key = keys[blockIdx.x * 256 + t];
    for (int bit = 0; bit < 8; bit++) {
        unsigned is_zero = !(key >> bit & 1), votes = __ballot_sync(~0u, is_zero);
        if (t % 32 == 0)
            zeros[t / 32] = __popc(votes);
        __syncthreads();
        unsigned before = __popc(votes & ((1u << t % 32) - 1)), total = 0;
        for (int w = 0; w < 8; w++) {
            before += w < t / 32 ? zeros[w] : 0;
            total += zeros[w];
        }
        tile[is_zero ? before : total + t - before] = key;
        __syncthreads();
        key = tile[t];
    }
    keys[blockIdx.x * 256 + t] = key;
}

__device__ int count_below(const int* run, int n, int key)
{
    int low = 0;
    while (low < n) {
        int middle = (low + n) / 2;
        if (run[middle] < key)
            low = middle + 1;
        else
            n = middle;
    }
    return low;
}

__global__ void merge(const int* a, const int* b, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i + count_below(b, n, a[i])] = a[i];
    out[i + count_below(a, n, b[i] + 1)] = b[i];
}
