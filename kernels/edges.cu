// Sobel's edge detector: each thread measures how fast the brightness changes around one pixel.
// Add --save out=edges.pgm, and open that in an image viewer.
//
// simt-run --grid 8,6 --block 16,16 --arg in=u8:96x128:file=images/shapes.pgm --arg out=u8:96x128
//     --arg width=128 --arg height=96

__global__ void edges(const unsigned char* in, unsigned char* out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1)
        return;
    const unsigned char* at = in + y * width + x;
    int across = at[1 - width] + 2 * at[1] + at[1 + width] - at[-1 - width] - 2 * at[-1] - at[-1 + width];
    int down = at[width - 1] + 2 * at[width] + at[width + 1] - at[-width - 1] - 2 * at[-width] - at[-width + 1];
    out[y * width + x] = min((abs(across) + abs(down)) / 2, 255);
}
