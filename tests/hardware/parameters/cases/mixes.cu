// Which instructions share a unit. A full SM runs one kind, or two kinds in equal parts: those of one unit take the
// sum of their times, and others the longer. Also the uniform datapath, special registers, and match.
// case mix_logic: --kernel mix_logic --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_float: --kernel mix_float --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_multiply: --kernel mix_multiply --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_wide: --kernel mix_wide --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_half: --kernel mix_half --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_root: --kernel mix_root --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_count: --kernel mix_count --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_to_integer: --kernel mix_to_integer --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_to_float: --kernel mix_to_float --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_to_halves: --kernel mix_to_halves --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_to_double: --kernel mix_to_double --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_vote: --kernel mix_vote --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_reduce: --kernel mix_reduce --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_shuffle: --kernel mix_shuffle --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_special: --kernel mix_special --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_clock: --kernel mix_clock --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_float_and_logic: --kernel mix_float_and_logic --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_float_and_multiply: --kernel mix_float_and_multiply --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_logic_and_multiply: --kernel mix_logic_and_multiply --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_float_and_half: --kernel mix_float_and_half --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_multiply_and_half: --kernel mix_multiply_and_half --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_wide_and_float: --kernel mix_wide_and_float --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_root_and_count: --kernel mix_root_and_count --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_root_and_to_integer: --kernel mix_root_and_to_integer --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_root_and_to_double: --kernel mix_root_and_to_double --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_root_and_shuffle: --kernel mix_root_and_shuffle --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_logic_and_to_float: --kernel mix_logic_and_to_float --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_vote_and_logic: --kernel mix_vote_and_logic --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_reduce_and_root: --kernel mix_reduce_and_root --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_reduce_and_shuffle: --kernel mix_reduce_and_shuffle --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_reduce_and_special: --kernel mix_reduce_and_special --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_special_and_root: --kernel mix_special_and_root --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case mix_clock_and_logic: --kernel mix_clock_and_logic --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=64
// case special_one_warp: --kernel mix_special --grid 1 --block 32 --arg x=u32:1024 --arg k=3 --arg rounds=128
// case clock_one_warp: --kernel mix_clock --grid 1 --block 32 --arg x=u32:1024 --arg k=3 --arg rounds=128
// case special_latency: --kernel special_each_trip --grid 1 --block 32 --arg x=u32:1024 --arg rounds=1024
// case uniform_latency: --kernel uniform_chain --grid 1 --block 32 --arg x=u32:1024 --arg k=3 --arg rounds=256
// case uniform_rate: --kernel uniform_chain --grid 1 --block 1024 --arg x=u32:1024 --arg k=3 --arg rounds=128
// case match_1_values_1_warps: --kernel match --grid 1 --block 32 --arg x=u32:1024 --arg mask=0 --arg rounds=256
// case match_1_values_32_warps: --kernel match --grid 1 --block 1024 --arg x=u32:1024 --arg mask=0 --arg rounds=64
// case match_4_values_1_warps: --kernel match --grid 1 --block 32 --arg x=u32:1024 --arg mask=3 --arg rounds=256
// case match_4_values_32_warps: --kernel match --grid 1 --block 1024 --arg x=u32:1024 --arg mask=3 --arg rounds=64
// case match_32_values_1_warps: --kernel match --grid 1 --block 32 --arg x=u32:1024 --arg mask=31 --arg rounds=256
// case match_32_values_32_warps: --kernel match --grid 1 --block 1024 --arg x=u32:1024 --arg mask=31 --arg rounds=64

#define LOGIC(v) asm volatile("lop3.b32 %0, %0, %1, %2, 0xE8;" : "+r"(v) : "r"(k), "r"(t))
#define FLOAT(v) asm volatile("fma.rn.f32 %0, %0, %0, %1;" : "+r"(v) : "r"(k))
#define MULTIPLY(v) asm volatile("mad.lo.u32 %0, %0, %0, %1;" : "+r"(v) : "r"(k))
#define WIDE(v) asm volatile("{ .reg .b64 p; .reg .b32 h; mul.wide.u32 p, %0, %1; mov.b64 {%0, h}, p; xor.b32 %0, %0, h; }" : "+r"(v) : "r"(k))
#define HALF(v) asm volatile("fma.rn.f16x2 %0, %0, %0, %1;" : "+r"(v) : "r"(k))
#define ROOT(v) asm volatile("rsqrt.approx.ftz.f32 %0, %0;" : "+r"(v))
#define COUNT(v) asm volatile("popc.b32 %0, %0;" : "+r"(v))
#define TO_INTEGER(v) asm volatile("cvt.rzi.s32.f32 %0, %0;" : "+r"(v))
#define TO_FLOAT(v) asm volatile("cvt.rn.f32.s32 %0, %0;" : "+r"(v))
#define TO_HALVES(v) asm volatile("cvt.rn.f16x2.f32 %0, %0, %1;" : "+r"(v) : "r"(k))
#define TO_DOUBLE(v) asm volatile("{ .reg .f64 d; cvt.rn.f64.s32 d, %0; mov.b64 {_, %0}, d; }" : "+r"(v))
#define VOTE(v) v = __ballot_sync(~0u, v > t)
#define REDUCE(v) v = __reduce_add_sync(~0u, v + t)
#define SHUFFLE(v) v = __shfl_xor_sync(~0u, v, 1)
#define SPECIAL(v) asm volatile("{ .reg .b32 s; mov.u32 s, %%warpid; add.u32 %0, %0, s; }" : "+r"(v))
#define CLOCK(v) v = v * v + (unsigned)(clock64() >> 32)
#define NOTHING(v)

#define MIX(name, first, second)                                      \
    __global__ void name(unsigned* x, unsigned k, int rounds)         \
    {                                                                 \
        unsigned t = threadIdx.x, a = t, b = t + 1, c = t + 2, d = t + 3; \
        _Pragma("unroll 1") for (int r = 0; r < rounds; r++) {        \
            _Pragma("unroll") for (int i = 0; i < 16; i++) {          \
                first(a);                                             \
                second(b);                                            \
                first(c);                                             \
                second(d);                                            \
            }                                                         \
        }                                                             \
        x[t] = a + b + c + d == 1;                                    \
    }

MIX(mix_logic, LOGIC, NOTHING)
MIX(mix_float, FLOAT, NOTHING)
MIX(mix_multiply, MULTIPLY, NOTHING)
MIX(mix_wide, WIDE, NOTHING)
MIX(mix_half, HALF, NOTHING)
MIX(mix_root, ROOT, NOTHING)
MIX(mix_count, COUNT, NOTHING)
MIX(mix_to_integer, TO_INTEGER, NOTHING)
MIX(mix_to_float, TO_FLOAT, NOTHING)
MIX(mix_to_halves, TO_HALVES, NOTHING)
MIX(mix_to_double, TO_DOUBLE, NOTHING)
MIX(mix_vote, VOTE, NOTHING)
MIX(mix_reduce, REDUCE, NOTHING)
MIX(mix_shuffle, SHUFFLE, NOTHING)
MIX(mix_special, SPECIAL, NOTHING)
MIX(mix_clock, CLOCK, NOTHING)
MIX(mix_float_and_logic, FLOAT, LOGIC)
MIX(mix_float_and_multiply, FLOAT, MULTIPLY)
MIX(mix_logic_and_multiply, LOGIC, MULTIPLY)
MIX(mix_float_and_half, FLOAT, HALF)
MIX(mix_multiply_and_half, MULTIPLY, HALF)
MIX(mix_wide_and_float, WIDE, FLOAT)
MIX(mix_root_and_count, ROOT, COUNT)
MIX(mix_root_and_to_integer, ROOT, TO_INTEGER)
MIX(mix_root_and_to_double, ROOT, TO_DOUBLE)
MIX(mix_root_and_shuffle, ROOT, SHUFFLE)
MIX(mix_logic_and_to_float, LOGIC, TO_FLOAT)
MIX(mix_vote_and_logic, VOTE, LOGIC)
MIX(mix_reduce_and_root, REDUCE, ROOT)
MIX(mix_reduce_and_shuffle, REDUCE, SHUFFLE)
MIX(mix_reduce_and_special, REDUCE, SPECIAL)
MIX(mix_special_and_root, SPECIAL, ROOT)
MIX(mix_clock_and_logic, CLOCK, LOGIC)

__global__ void special_each_trip(unsigned* x, int rounds)
{
    unsigned v = threadIdx.x;
#pragma unroll 1
    for (int r = 0; r < rounds; r++)
        SPECIAL(v);
    x[threadIdx.x] = v == 1;
}

__global__ void uniform_chain(unsigned* x, unsigned k, int rounds)
{
    unsigned u = k, v = threadIdx.x;
#pragma unroll 1
    for (int r = 0; r < rounds; r++) {
        for (int i = 0; i < 16; i++)
            u ^= u >> 3;
        v = v * v + u;
    }
    x[threadIdx.x] = v;
}

__global__ void match(unsigned* x, unsigned mask, int rounds)
{
    unsigned v = 0;
#pragma unroll 4
    for (int r = 0; r < rounds; r++)
        v = __match_any_sync(~0u, (threadIdx.x & mask) + (v == 0x12345));
    x[threadIdx.x] = v;
}
