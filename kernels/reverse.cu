// Each block reverses its part of an array through shared memory. The barrier keeps a warp from reading what
// another has yet to write.
//
// simt-run --grid 8 --block 128 --arg arr=f32:1024:iota --print arr[120:136]

__global__ void reverse_blocks(float* arr)
{
    __shared__ float tmp[128];
    int gid = blockDim.x * blockIdx.x + threadIdx.x;
    tmp[threadIdx.x] = arr[gid];
    __syncthreads();
    arr[gid] = tmp[blockDim.x - threadIdx.x - 1];
}
