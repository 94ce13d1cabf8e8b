// The cheapest way down a grid: each block sweeps its own strip of columns.
// case pathfinder_strips: --kernel sweep --grid 200 --block 256 --arg cost=i32:2048000:randint=0,10 --arg result=i32:51200 --arg columns=51200 --arg rows=40

__global__ void sweep(const int* cost, int* result, int columns, int rows)
{
    __shared__ int previous[256];
    int t = threadIdx.x, column = blockIdx.x * blockDim.x + t;
    previous[t] = cost[column];
    __syncthreads();
    for (int row = 1; row < rows; row++) {
        int best = min(previous[t], min(previous[max(t - 1, 0)], previous[min(t + 1, 255)]));
        __syncthreads();
        previous[t] = best + cost[row * columns + column];
        __syncthreads();
    }
    result[column] = previous[t];
}
