/* Random numbers in a kernel, with cuRAND's interface and sequences: Marsaglia's xorwow, and Philox4x32-10 of Salmon
 * et al. */
#include <cuda/xorwow_jumps.h>

namespace __simt {

/* Box and Muller's method makes two normal numbers at a time. */
struct spare_normals {
    int has_float, has_double;
    float as_float;
};

}

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    __simt::spare_normals spare;
    double spare_double;
} curandStateXORWOW_t, curandState_t, curandState;

typedef struct curandStatePhilox4_32_10 {
    uint4 counter, output;
    uint2 key;
    unsigned used;
    __simt::spare_normals spare;
    double spare_double;
} curandStatePhilox4_32_10_t;

unsigned curand(curandState *state)
{
    unsigned *v = state->v, t = v[0] ^ v[0] >> 2;
    for (int i = 0; i < 4; i++)
        v[i] = v[i + 1];
    v[4] ^= v[4] << 4 ^ t ^ t << 1;
    return v[4] + (state->d += 362437);
}

namespace __simt {

/* By count * 2^power steps. */
void jump(curandState *state, unsigned long long count, int power)
{
    for (; count; count >>= 1, power++) {
        if (!(count & 1))
            continue;
        curandState walker = *state;
        unsigned sum[5] = {};
#pragma unroll 5
        for (int term = 0; term < 160; term++) {
            unsigned mask = -(xorwow_jumps[power][term / 32] >> term % 32 & 1);
            for (int i = 0; i < 5; i++)
                sum[i] ^= walker.v[i] & mask;
            curand(&walker);
        }
        for (int i = 0; i < 5; i++)
            state->v[i] = sum[i];
    }
}

void advance(curandStatePhilox4_32_10 *state, unsigned long low, unsigned long high)
{
    uint4 c = state->counter;
    unsigned long sum = ((unsigned long)c.y << 32 | c.x) + low;
    high += ((unsigned long)c.w << 32 | c.z) + (sum < low);
    c = state->counter = make_uint4(sum, sum >> 32, high, high >> 32);
    for (unsigned round = 0; round < 10; round++) {
        unsigned long a = 0xD2511F53ul * c.x, b = 0xCD9E8D57ul * c.z;
        c = make_uint4(b >> 32 ^ c.y ^ (state->key.x + round * 0x9E3779B9), b,
            a >> 32 ^ c.w ^ (state->key.y + round * 0xBB67AE85), a);
    }
    state->output = c;
}

double uniform_from(unsigned low, unsigned high) { return (low ^ (unsigned long)high << 21) * 0x1p-53 + 0x1p-54; }

}

void skipahead_sequence(unsigned long long count, curandState *state) { __simt::jump(state, count, 67); }
void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *state) { __simt::advance(state, 0, count); }

void skipahead(unsigned long long count, curandState *state)
{
    __simt::jump(state, count, 0);
    state->d += 362437 * (unsigned)count;
}

void skipahead(unsigned long long count, curandStatePhilox4_32_10 *state)
{
    state->used += count % 4;
    __simt::advance(state, count / 4 + state->used / 4, 0);
    state->used %= 4;
}

void curand_init(unsigned long long seed, unsigned long long sequence, unsigned long long offset, curandState *state)
{
    unsigned a = 1099087573 * ((unsigned)seed ^ 0xaad26b49), b = 2591861531u * ((unsigned)(seed >> 32) ^ 0xf7dcefdd);
    curandState fresh = {6615241 + a + b, {123456789 + a, 362436069 ^ a, 521288629 + b, 88675123 ^ b, 5783321 + a}};
    skipahead_sequence(sequence, &fresh);
    skipahead(offset, &fresh);
    *state = fresh;
}

void curand_init(unsigned long long seed, unsigned long long sequence, unsigned long long offset,
    curandStatePhilox4_32_10 *state)
{
    *state = {make_uint4(0, 0, sequence, sequence >> 32), {}, make_uint2(seed, seed >> 32)};
    skipahead(offset, state);
}

unsigned curand(curandStatePhilox4_32_10 *state)
{
    uint4 output = state->output;
    unsigned used = state->used;
    state->used = (used + 1) % 4;
    if (used == 3)
        __simt::advance(state, 1, 0);
    return used == 0 ? output.x : used == 1 ? output.y : used == 2 ? output.z : output.w;
}

template <class State> float curand_uniform(State *state) { return curand(state) * 0x1p-32f + 0x1p-33f; }
double curand_uniform_double(curandStatePhilox4_32_10 *state) { return curand(state) * 0x1p-32 + 0x1p-32; }
double curand_uniform_double(curandState *state)
{
    unsigned low = curand(state);
    return __simt::uniform_from(low, curand(state));
}

template <class State> float2 curand_normal2(State *state)
{
    float radius = sqrtf(-2 * logf(curand_uniform(state))), angle = 6.283185307f * curand_uniform(state);
    return {radius * __sinf(angle), radius * __cosf(angle)};
}

template <class State> double2 curand_normal2_double(State *state)
{
    unsigned words[] = {curand(state), curand(state), curand(state), curand(state)};
    double radius = sqrt(-2 * log(__simt::uniform_from(words[0], words[1]))),
        turns = 2 * __simt::uniform_from(words[2], words[3]);
    return {radius * sinpi(turns), radius * cospi(turns)};
}

#define __SIMT_NORMAL(suffix, T, has_spare, spare_value) \
    template <class State> T curand_normal##suffix(State *state) \
    { \
        state->has_spare ^= 1; \
        if (!state->has_spare) \
            return state->spare_value; \
        T##2 both = curand_normal2##suffix(state); \
        state->spare_value = both.y; \
        return both.x; \
    } \
    template <class State> T curand_log_normal##suffix(State *state, T mean, T deviation) \
    { \
        return exp(mean + deviation * curand_normal##suffix(state)); \
    }

__SIMT_NORMAL(, float, spare.has_float, spare.as_float)
__SIMT_NORMAL(_double, double, spare.has_double, spare_double)

uint4 curand4(curandStatePhilox4_32_10 *s) { return {curand(s), curand(s), curand(s), curand(s)}; }
float4 curand_uniform4(curandStatePhilox4_32_10 *s)
{
    return {curand_uniform(s), curand_uniform(s), curand_uniform(s), curand_uniform(s)};
}

float4 curand_normal4(curandStatePhilox4_32_10 *state)
{
    float2 first = curand_normal2(state), second = curand_normal2(state);
    return {first.x, first.y, second.x, second.y};
}
