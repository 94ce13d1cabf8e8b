// Irregular work: relaxing edges, following links, common neighbours, and a walk down a heap-ordered tree.
// case relax_edges: --kernel relax --grid 1954 --block 256 --arg from=i32:500000:randint=0,60000 --arg to=i32:500000:randint=0,60000 --arg weight=i32:500000:randint=1,100 --arg distance=i32:60000:randint=0,300 --arg next=i32:60000:fill=1000 --arg edges=500000
// case follow_links: --kernel follow --grid 79 --block 256 --arg next=i32:500000:randint=-40000,500000 --arg value=i32:500000:randint=0,9 --arg sums=i32:20000 --arg n=20000
// case common_neighbours: --kernel common --grid 157 --block 128 --arg gaps=i32:320000:randint=1,9 --arg pairs=i32:40000:randint=0,10000 --arg shared=i32:20000 --arg n=20000
// case tree_lookup: --kernel descend --grid 586 --block 256 --arg splits=f32:65536:uniform=0,1 --arg x=f32:150000:uniform=0,1 --arg leaf=i32:150000 --arg nodes=65536 --arg n=150000

__global__ void relax(const int* from, const int* to, const int* weight, const int* distance, int* next, int edges)
{
    int e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e < edges) {
        int through = distance[from[e]] + weight[e];
        if (through < distance[to[e]])
            atomicMin(&next[to[e]], through);
    }
}

__global__ void follow(const int* next, const int* value, int* sums, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    if (i >= n)
        return;
    for (int at = i, hops = 0; at >= 0 && hops < 40; at = next[at], hops++)
        sum += value[at];
    sums[i] = sum;
}

// Each node has 32 neighbours, stored as the gaps between them.
__global__ void common(const int* gaps, const int2* pairs, int* shared, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    const int *a = gaps + 32 * pairs[id].x, *b = gaps + 32 * pairs[id].y;
    int i = 0, j = 0, u = 0, v = 0, count = 0;
    while (i < 32 && j < 32) {
        if (u < v) {
            u += a[i++];
        } else if (v < u) {
            v += b[j++];
        } else {
            count++;
            u += a[i++];
            v += b[j++];
        }
    }
    shared[id] = count;
}

__global__ void descend(const float* splits, const float* x, int* leaf, int nodes, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, at = 1;
    if (i >= n)
        return;
    while (at < nodes)
        at = 2 * at + (x[i] > splits[at]);
    leaf[i] = at - nodes;
}
