// One step of a D2Q9 lattice-Boltzmann fluid.
// case lattice_boltzmann [tolerance=1e-4]: --kernel collide --grid 4,512 --block 128 --arg f=f32:2359296:uniform=0.1,0.2 --arg next=f32:2359296 --arg side=512 --arg omega=1.2

__global__ void collide(const float* f, float* next, int side, float omega)
{
    const int cx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, cy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    float own[9], density = 0, ux = 0, uy = 0;
#pragma unroll
    for (int q = 0; q < 9; q++) {
        own[q] = f[(q * side + ((y - cy[q]) & (side - 1))) * side + ((x - cx[q]) & (side - 1))];
        density += own[q];
        ux += cx[q] * own[q];
        uy += cy[q] * own[q];
    }
    ux /= density;
    uy /= density;
#pragma unroll
    for (int q = 0; q < 9; q++) {
        float weight = q == 0 ? 4.0f / 9 : q < 5 ? 1.0f / 9 : 1.0f / 36, along = 3 * (cx[q] * ux + cy[q] * uy);
        float balance = weight * density * (1 + along + 0.5f * along * along - 1.5f * (ux * ux + uy * uy));
        next[(q * side + y) * side + x] = own[q] + omega * (balance - own[q]);
    }
}
