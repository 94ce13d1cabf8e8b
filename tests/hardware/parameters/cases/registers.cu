// Register banks. A 16-byte load fills four neighbouring registers, which fixes their banks: all the x are in
// one. ptxas follows its own plan, so check the machine code before reading a result.
// case banks_three_in_one_bank_4_warps: --kernel three_in_one_bank --grid 1 --block 128 --arg x=f32:4096 --arg rounds=256
// case banks_three_in_one_bank_32_warps: --kernel three_in_one_bank --grid 1 --block 1024 --arg x=f32:4096 --arg rounds=32
// case banks_three_two_apart_4_warps: --kernel three_two_apart --grid 1 --block 128 --arg x=f32:4096 --arg rounds=256
// case banks_three_two_apart_32_warps: --kernel three_two_apart --grid 1 --block 1024 --arg x=f32:4096 --arg rounds=32
// case banks_two_in_one_bank_4_warps: --kernel two_in_one_bank --grid 1 --block 128 --arg x=f32:4096 --arg rounds=256
// case banks_two_in_one_bank_32_warps: --kernel two_in_one_bank --grid 1 --block 1024 --arg x=f32:4096 --arg rounds=32
// case banks_three_reused_4_warps: --kernel three_reused --grid 1 --block 128 --arg x=f32:4096 --arg rounds=256
// case banks_three_reused_32_warps: --kernel three_reused --grid 1 --block 1024 --arg x=f32:4096 --arg rounds=32
// case banks_product_in_one_bank_4_warps: --kernel product_in_one_bank --grid 1 --block 128 --arg x=f32:4096 --arg rounds=256
// case banks_product_in_one_bank_32_warps: --kernel product_in_one_bank --grid 1 --block 1024 --arg x=f32:4096 --arg rounds=32
// case banks_product_in_two_banks_4_warps: --kernel product_in_two_banks --grid 1 --block 128 --arg x=f32:4096 --arg rounds=256
// case banks_product_in_two_banks_32_warps: --kernel product_in_two_banks --grid 1 --block 1024 --arg x=f32:4096 --arg rounds=32
// case banks_bursts_of_1_4_warps: --kernel bursts_of_1 --grid 1 --block 128 --arg x=f32:4096 --arg rounds=256
// case banks_bursts_of_1_32_warps: --kernel bursts_of_1 --grid 1 --block 1024 --arg x=f32:4096 --arg rounds=32
// case banks_bursts_of_2_4_warps: --kernel bursts_of_2 --grid 1 --block 128 --arg x=f32:4096 --arg rounds=256
// case banks_bursts_of_2_32_warps: --kernel bursts_of_2 --grid 1 --block 1024 --arg x=f32:4096 --arg rounds=32
// case banks_bursts_of_4_4_warps: --kernel bursts_of_4 --grid 1 --block 128 --arg x=f32:4096 --arg rounds=256
// case banks_bursts_of_4_32_warps: --kernel bursts_of_4 --grid 1 --block 1024 --arg x=f32:4096 --arg rounds=32
// case banks_bursts_of_8_4_warps: --kernel bursts_of_8 --grid 1 --block 128 --arg x=f32:4096 --arg rounds=256
// case banks_bursts_of_8_32_warps: --kernel bursts_of_8 --grid 1 --block 1024 --arg x=f32:4096 --arg rounds=32
// case banks_chain_in_one_bank: --kernel chain_in_one_bank --grid 1 --block 32 --arg x=f32:4096 --arg rounds=256
// case banks_chain_in_two_banks: --kernel chain_in_two_banks --grid 1 --block 32 --arg x=f32:4096 --arg rounds=256

#define OPERANDS(name, body)                                            \
    __global__ void name(float4* x, int rounds)                         \
    {                                                                   \
        float4 v[16];                                                   \
        _Pragma("unroll") for (int i = 0; i < 12; i++) v[i] = x[32 * i + threadIdx.x % 32]; \
        _Pragma("unroll 1") for (int r = 0; r < rounds; r++) {          \
            _Pragma("unroll") for (int k = 0; k < 64; k++) {            \
                float4 &c = v[k % 8], &a = v[8 + k % 2], &b = v[10 + k % 2]; \
                body;                                                   \
            }                                                           \
        }                                                               \
        _Pragma("unroll") for (int i = 0; i < 12; i++) x[32 * i + threadIdx.x % 32] = v[i]; \
    }

#define FMA(c, a, b) c = __fmaf_rn(a, b, c)
#define PRODUCT(c, a) c = __fmul_rn(a, c)
#define BURSTS(length) if (k / length % 2) PRODUCT(c.y, a.y); else PRODUCT(c.x, a.x)

OPERANDS(three_in_one_bank, FMA(c.x, a.x, b.x))
OPERANDS(three_two_apart, FMA(c.x, a.z, b.x))
OPERANDS(two_in_one_bank, FMA(c.x, a.y, b.x))
OPERANDS(three_reused, FMA(c.x, v[8].x, v[10].x))
OPERANDS(product_in_one_bank, PRODUCT(c.x, a.x))
OPERANDS(product_in_two_banks, PRODUCT(c.x, a.y))
OPERANDS(bursts_of_1, BURSTS(1))
OPERANDS(bursts_of_2, BURSTS(2))
OPERANDS(bursts_of_4, BURSTS(4))
OPERANDS(bursts_of_8, BURSTS(8))
OPERANDS(chain_in_one_bank, FMA(v[0].x, a.x, b.x))
OPERANDS(chain_in_two_banks, FMA(v[0].x, a.y, b.x))
