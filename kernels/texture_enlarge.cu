// Doubles the size of an image. The texture unit blends the four nearest texels and clamps at the edges,
// so the kernel needs neither arithmetic nor bounds checks.
//
// simt-run --grid 1 --block 8,4 --arg image=texture,linear:f32:2x4:list=0,4,8,12,40,44,48,52
//     --arg out=f32:4x8 --arg width=8 --print out

__global__ void texture_enlarge(cudaTextureObject_t image, float* out, int width)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    // The centre of a texel is at its index plus a half.
    out[y * width + x] = tex2D<float>(image, (x + 0.5f) / 2, (y + 0.5f) / 2);
}
