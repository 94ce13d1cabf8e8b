// Solves many tridiagonal systems, a thread for each.
// case thomas_batched [tolerance=1e-4]: --kernel thomas --grid 128 --block 64 --arg diagonal=f32:393216:uniform=3,4 --arg right=f32:393216:uniform=-1,1 --arg size=48 --arg systems=8192

__global__ void thomas(float* diagonal, float* right, int size, int systems)
{
    int s = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = 1; i < size; i++) {
        float factor = -1 / diagonal[(i - 1) * systems + s];
        diagonal[i * systems + s] += factor;
        right[i * systems + s] -= factor * right[(i - 1) * systems + s];
    }
    float x = 0;
    for (int i = size - 1; i >= 0; i--)
        right[i * systems + s] = x = (right[i * systems + s] + x) / diagonal[i * systems + s];
}
