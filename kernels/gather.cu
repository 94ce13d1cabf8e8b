// Each thread copies one element. The stride and the offset decide how many sectors a warp's load touches.
//
// simt-run --grid 256 --block 256
//     --arg in=f32:524320:iota --arg out=f32:65536 --arg stride=1 --arg offset=0 --print out[0:8]

__global__ void gather(const float* in, float* out, int stride, int offset)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i * stride + offset];
}
