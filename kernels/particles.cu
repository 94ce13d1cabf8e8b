// The same update of one field, on an array of structures and on a structure of arrays.
//
// simt-run --kernel move_structures --grid 256 --block 256 --arg particles=f32:65536x6:iota --arg dt=0.5
// simt-run --kernel move_arrays --grid 256 --block 256
//     --arg x=f32:65536:iota --arg vx=f32:65536:fill=3 --arg dt=0.5

struct Particle {
    float x, y, z, vx, vy, vz;
};

__global__ void move_structures(Particle* particles, float dt)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    particles[i].x += dt * particles[i].vx;
}

__global__ void move_arrays(float* x, const float* vx, float dt)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    x[i] += dt * vx[i];
}
