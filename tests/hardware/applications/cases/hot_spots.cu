// Kernels with a counter inside a sum, a flag that most warps set, and sums that every warp adds to.
// case autocorrelation: --kernel autocorrelate --grid 256 --block 256 --arg x=i16:40000:randint=-100,100 --arg sums=i32:256 --arg n=40000
// case spread_labels: --kernel spread_labels --grid 32,128 --block 32,8 --arg solid=u8:1048576:randint=0,3 --arg label=i32:1048576:iota --arg next=i32:1048576 --arg changed=i32:1 --arg n=1024
// case logistic_gradient [tolerance=1e-3]: --kernel gradient --grid 157 --block 256 --arg x=f32:960000:uniform=0,1 --arg label=f32:40000:randint=0,2 --arg w=f32:24:uniform=0,1 --arg sums=f32:24 --arg n=40000 --arg features=24

__global__ void autocorrelate(const short* x, int* sums, int n)
{
    int lag = blockIdx.x, sum = 0;
    for (int i = threadIdx.x; i + lag < n; i += 256)
        sum += x[i] * x[i + lag];
    atomicAdd(&sums[lag], sum);
}

__global__ void spread_labels(const unsigned char* solid, const int* label, int* next, int* changed, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, at = y * n + x;
    if (!solid[at])
        return;
    int least = label[at];
    if (x > 0 && solid[at - 1])
        least = min(least, label[at - 1]);
    if (x < n - 1 && solid[at + 1])
        least = min(least, label[at + 1]);
    if (y > 0 && solid[at - n])
        least = min(least, label[at - n]);
    if (y < n - 1 && solid[at + n])
        least = min(least, label[at + n]);
    next[at] = least;
    if (least != label[at])
        *changed = 1;
}

__global__ void gradient(const float* x, const float* label, const float* w, float* sums, int n, int features)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float error = 0;
    if (i < n) {
        float z = 0;
        for (int f = 0; f < features; f++)
            z += w[f] * x[f * n + i];
        error = 1 / (1 + __expf(-z)) - label[i];
    }
    for (int f = 0; f < features; f++) {
        float g = i < n ? error * x[f * n + i] : 0;
        for (int d = 16; d; d >>= 1)
            g += __shfl_down_sync(~0u, g, d);
        if (threadIdx.x % 32 == 0)
            atomicAdd(&sums[f], g);
    }
}
