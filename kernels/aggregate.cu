// Four aggregates of a column in one pass: each thread folds its slice, and atomics combine the threads.
//
// simt-run --grid 16 --block 128 --arg in=i32:10000:iota
//     --arg out=i32:4:list=0,0,-2147483648,2147483647 --arg n=10000 --print out

// out = { COUNT, SUM, MAX, MIN }
__global__ void aggregate(const int* in, int* out, int n)
{
    int count = 0, sum = 0, high = -2147483647 - 1, low = 2147483647;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        count++;
        sum += in[i];
        high = max(high, in[i]);
        low = min(low, in[i]);
    }
    atomicAdd(&out[0], count);
    atomicAdd(&out[1], sum);
    atomicMax(&out[2], high);
    atomicMin(&out[3], low);
}
