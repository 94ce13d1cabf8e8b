// One round of PageRank over padded adjacency lists, with a thread and with eight lanes for each node.
// case page_rank_threads: --kernel by_thread --grid 313 --block 256 --arg degree=i32:80000:randint=1,25 --arg edges=i32:1920000:randint=0,80000 --arg rank=f32:80000:randint=1,9 --arg next=f32:80000 --arg n=80000
// case page_rank_groups: --kernel by_group --grid 2500 --block 256 --arg degree=i32:80000:randint=1,25 --arg edges=i32:1920000:randint=0,80000 --arg rank=f32:80000:randint=1,9 --arg next=f32:80000

const int SLOTS = 24;

__global__ void by_thread(const int* degree, const int* edges, const float* rank, float* next, int n)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= n)
        return;
    float sum = 0;
    for (int e = 0; e < degree[v]; e++)
        sum += rank[edges[v * SLOTS + e]];
    next[v] = 0.25f + 0.75f * sum;
}

__global__ void by_group(const int* degree, const int* edges, const float* rank, float* next)
{
    int v = (blockIdx.x * blockDim.x + threadIdx.x) / 8, lane = threadIdx.x % 8;
    float sum = 0;
    for (int e = lane; e < degree[v]; e += 8)
        sum += rank[edges[v * SLOTS + e]];
    for (int d = 4; d > 0; d /= 2)
        sum += __shfl_down_sync(~0u, sum, d, 8);
    if (lane == 0)
        next[v] = 0.25f + 0.75f * sum;
}
