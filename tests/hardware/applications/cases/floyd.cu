// One round of all-pairs shortest paths, and a min-plus product of tiles.
// case floyd_round: --kernel relax --grid 38,150 --block 32,8 --arg d=i32:1440000:randint=1,1000 --arg n=1200 --arg k=17
// case min_plus_tiles: --kernel min_plus --grid 20,20 --block 16,16 --arg a=i32:102400:randint=1,1000 --arg out=i32:102400 --arg n=320

__global__ void relax(int* d, int n, int k)
{
    int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < n && j < n) {
        int through = d[i * n + k] + d[k * n + j];
        if (through < d[i * n + j])
            d[i * n + j] = through;
    }
}

__global__ void min_plus(const int* a, int* out, int n)
{
    __shared__ int left[16][16], right[16][16];
    int x = threadIdx.x, y = threadIdx.y, i = blockIdx.y * 16 + y, j = blockIdx.x * 16 + x, best = a[i * n + j];
    for (int t = 0; t < n; t += 16) {
        left[y][x] = a[i * n + t + x];
        right[y][x] = a[(t + y) * n + j];
        __syncthreads();
        for (int k = 0; k < 16; k++)
            best = min(best, left[y][k] + right[k][x]);
        __syncthreads();
    }
    out[i * n + j] = best;
}
