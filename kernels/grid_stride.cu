// y = a * x + y for any shape of launch: each thread steps through the array by the size of the whole grid.
// One thread can do it all, or each can do one element.
//
// simt-run --grid 16 --block 256
//     --arg a=2 --arg x=f32:16384:iota --arg y=f32:16384:fill=1 --arg n=16384 --print y[0:8]

__global__ void saxpy(float a, const float* x, float* y, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        y[i] = a * x[i] + y[i];
}
