// GELU with a bias, and one step of the Adam optimiser.
// case gelu_bias [tolerance=1e-4]: --kernel gelu --grid 6000 --block 256 --arg x=f32:1536000:uniform=-3,3 --arg bias=f32:768:uniform=-1,1 --arg n=1536000 --arg width=768
// case adam_step [tolerance=1e-4]: --kernel adam --grid 528 --block 512 --arg w=f32:1000000:uniform=-1,1 --arg g=f32:1000000:uniform=-1,1 --arg m=f32:1000000:uniform=-1,1 --arg v=f32:1000000:uniform=0.1,1 --arg n=1000000 --arg rate=0.01

__global__ void gelu(float* x, const float* bias, int n, int width)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float v = x[i] + bias[i % width];
        x[i] = 0.5f * v * (1 + tanhf(0.7978846f * (v + 0.044715f * v * v * v)));
    }
}

__global__ void adam(float* w, const float* g, float* m, float* v, int n, float rate)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        m[i] = 0.9f * m[i] + 0.1f * g[i];
        v[i] = 0.999f * v[i] + 0.001f * g[i] * g[i];
        w[i] -= rate * m[i] / (sqrtf(v[i]) + 1e-8f);
    }
}
