// Each thread adds up the first 40 powers of its elements, so it keeps 40 sums in registers at once.
// Try --max-registers 32.
//
// simt-run --grid 16 --block 128 --arg in=f32:32768:uniform=0,1 --arg out=f32:40x2048 --arg n=32768

#define POWERS 40

__global__ void power_sums(const float* in, float* out, int n)
{
    int thread = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
    float sums[POWERS] = {};
    for (int i = thread; i < n; i += threads) {
        float x = in[i], power = 1;
#pragma unroll
        for (int k = 0; k < POWERS; k++) {
            power *= x;
            sums[k] += power;
        }
    }
#pragma unroll
    for (int k = 0; k < POWERS; k++)
        out[k * threads + thread] = sums[k];
}
