// Random numbers from cuRAND's device interface: the same sequences, and nearly the same normal numbers.
// case lang_random [untimed,tolerance=1e-4]: --kernel draw --grid 1 --block 16 --arg seed=81985529216486895 --arg bits=u32:256 --arg reals=f64:256
#include <curand_kernel.h>

template <class State> __device__ void draw_with(State* state, unsigned* bits, double* reals)
{
    for (int i = 0; i < 5; i++) *bits++ = curand(state);
    skipahead(1000003ull * threadIdx.x, state);
    *bits++ = curand(state);
    *bits++ = __float_as_uint(curand_uniform(state));
    *bits++ = sizeof *state;
    *reals++ = curand_uniform_double(state);
    *reals++ = curand_uniform(state);
    for (int i = 0; i < 2; i++) *reals++ = curand_normal(state);
    for (int i = 0; i < 2; i++) *reals++ = curand_normal_double(state);
    *reals++ = curand_normal2(state).y;
    *reals++ = curand_log_normal(state, 0.1f, 0.2f);
}

__global__ void draw(unsigned long long seed, unsigned* bits, double* reals)
{
    int t = threadIdx.x;
    curandState xorwow;
    curand_init(seed, t * t * 1234567ull, t, &xorwow);
    draw_with(&xorwow, bits + 16 * t, reals + 16 * t);
    curandStatePhilox4_32_10_t philox;
    curand_init(seed, t, 3 * t, &philox);
    draw_with(&philox, bits + 16 * t + 8, reals + 16 * t + 8);
}
