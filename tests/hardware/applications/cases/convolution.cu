// A 3x3 convolution layer, and the unfolding of its input into columns.
// case conv_layer: --kernel conv --grid 4,4,32 --block 16,16 --arg in=f32:69696:randint=-3,4 --arg weights=f32:4608:randint=-2,3 --arg out=f32:131072 --arg channels=16 --arg side=64
// case image_to_columns: --kernel unfold --grid 1024 --block 256 --arg in=f32:278784:iota --arg columns=f32:2359296 --arg side=64 --arg total=262144

__global__ void conv(const float* in, const float* weights, float* out, int channels, int side)
{
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y, filter = blockIdx.z, pitch = side + 2;
    float sum = 0;
    for (int c = 0; c < channels; c++)
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                sum += in[(c * pitch + y + i) * pitch + x + j] * weights[((filter * channels + c) * 3 + i) * 3 + j];
    out[(filter * side + y) * side + x] = fmaxf(sum, 0);
}

__global__ void unfold(const float* in, float* columns, int side, int total)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= total)
        return;
    int x = i % side, y = i / side % side, c = i / side / side;
    for (int k = 0; k < 9; k++)
        columns[((c * 9 + k) * side + y) * side + x] = in[(c * (side + 2) + y + k / 3) * (side + 2) + x + k % 3];
}
