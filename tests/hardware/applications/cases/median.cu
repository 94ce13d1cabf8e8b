// A 3x3 median filter, and bilinear enlargement.
// case median_filter: --kernel median --grid 64,48 --block 16,16 --arg in=u16:786432:randint=0,4096 --arg out=u16:786432 --arg width=1024 --arg height=768
// case resize_bilinear [tolerance=1e-3]: --kernel resize --grid 50,150 --block 32,8 --arg in=f32:307200:uniform=0,1 --arg out=f32:1920000 --arg width=640 --arg height=480 --arg out_width=1600 --arg scale=0.4

__global__ void median(const unsigned short* in, unsigned short* out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, v[9];
    for (int i = 0; i < 9; i++)
        v[i] = in[min(max(y + i / 3 - 1, 0), height - 1) * width + min(max(x + i % 3 - 1, 0), width - 1)];
    for (int i = 0; i < 5; i++)
        for (int j = i + 1; j < 9; j++) {
            int low = min(v[i], v[j]);
            v[j] = max(v[i], v[j]);
            v[i] = low;
        }
    out[y * width + x] = v[4];
}

__global__ void resize(const float* in, float* out, int width, int height, int out_width, float scale)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float fx = x * scale, fy = y * scale;
    int x0 = (int)fx, y0 = (int)fy, x1 = min(x0 + 1, width - 1), y1 = min(y0 + 1, height - 1);
    fx -= x0;
    fy -= y0;
    float top = in[y0 * width + x0] * (1 - fx) + in[y0 * width + x1] * fx;
    float bottom = in[y1 * width + x0] * (1 - fx) + in[y1 * width + x1] * fx;
    out[y * out_width + x] = top * (1 - fy) + bottom * fy;
}
