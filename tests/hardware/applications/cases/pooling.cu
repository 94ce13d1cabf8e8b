// 2x2 max pooling, and a change of layout from planes to interleaved channels.
// case max_pool: --kernel max_pool --grid 3136 --block 256 --arg in=f32:3211264:randint=-99,99 --arg out=f32:802816 --arg side=56 --arg total=802816
// case planes_to_pixels: --kernel interleave --grid 2700 --block 256 --arg in=f32:2073600:iota --arg out=f32:2073600 --arg pixels=691200

__global__ void max_pool(const float* in, float* out, int side, int total)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= total)
        return;
    int x = i % side, y = i / side % side, plane = i / (side * side);
    const float* p = in + (plane * 2 * side + 2 * y) * 2 * side + 2 * x;
    out[i] = fmaxf(fmaxf(p[0], p[1]), fmaxf(p[2 * side], p[2 * side + 1]));
}

__global__ void interleave(const float* __restrict__ in, float* __restrict__ out, int pixels)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < pixels)
        for (int c = 0; c < 3; c++)
            out[3 * i + c] = in[c * pixels + i];
}
