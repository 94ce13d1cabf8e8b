#define TILE_WIDTH 16
struct Particle { float mass, velocity; };

__global__ void step(Particle *particles, int count)
{
    int i = blockIdx.x * blockDim.x + threadidx.x;
    flaot force = 1;
    force += TILE_WIDHT;
    if (i < cuont) {
        particles[i].veloctiy += sqrft(force)
        atomicadd(&particles[0].mass, 1.0f);
    }
    particles.mass = 0;
    retrun;
}
