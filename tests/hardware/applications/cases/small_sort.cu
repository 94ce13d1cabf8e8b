// Each thread sorts 24 keys in a local array, and a block ranks its keys by counting.
// case insertion_sort_local: --kernel insertion --grid 120 --block 128 --arg keys=i32:368640:randint=0,10000 --arg count=24
// case rank_sort_shared: --kernel rank_sort --grid 300 --block 256 --arg keys=i32:76800:randint=0,100000

__global__ void insertion(int* keys, int count)
{
    int own[32], id = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
    for (int i = 0; i < count; i++) {
        int key = keys[i * threads + id], at = i;
        for (; at > 0 && own[at - 1] > key; at--)
            own[at] = own[at - 1];
        own[at] = key;
    }
    for (int i = 0; i < count; i++)
        keys[i * threads + id] = own[i];
}

__global__ void rank_sort(int* keys)
{
    __shared__ int tile[256];
    int key = tile[threadIdx.x] = keys[blockIdx.x * 256 + threadIdx.x], rank = 0;
    __syncthreads();
    for (int j = 0; j < blockDim.x; j++)
        rank += tile[j] < key || (tile[j] == key && j < threadIdx.x);
    keys[blockIdx.x * 256 + rank] = key;
}
