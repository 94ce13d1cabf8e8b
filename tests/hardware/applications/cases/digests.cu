// Integer mixing: SHA-1's rounds, a hash of strings of varying length, a table cipher, and Collatz sequences.
// case sha1_blocks: --kernel sha1 --grid 313 --block 128 --arg words=u32:640000:randint=0,4000000000 --arg digests=u32:200000 --arg n=40000
// case string_hashes: --kernel fnv --grid 235 --block 256 --arg text=u8:3840000:randint=32,127 --arg length=i32:60000:randint=4,65 --arg hashes=u64:60000 --arg n=60000
// case table_cipher: --kernel cipher --grid 400 --block 256 --arg table=u32:1024:randint=0,4000000000 --arg blocks=u32:409600:randint=0,4000000000
// case collatz_steps: --kernel collatz --grid 118 --block 256 --arg steps=i32:30000 --arg first=1000000 --arg n=30000
// case gcd_pairs: --kernel gcd --grid 391 --block 256 --arg a=u32:100000:randint=1,1000000000 --arg b=u32:100000:randint=1,1000000000 --arg n=100000

__device__ unsigned rotate(unsigned x, int by) { return x << by | x >> (32 - by); }

__global__ void sha1(const unsigned* words, unsigned* digests, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned w[16], a = 0x67452301, b = 0xEFCDAB89, c = 0x98BADCFE, d = 0x10325476, e = 0xC3D2E1F0;
    for (int t = 0; t < 16; t++)
        w[t] = words[t * n + i];
#pragma unroll
    for (int t = 0; t < 80; t++) {
        if (t >= 16)
            w[t & 15] = rotate(w[(t - 3) & 15] ^ w[(t - 8) & 15] ^ w[(t - 14) & 15] ^ w[t & 15], 1);
        unsigned f = t < 20 ? (b & c) | (~b & d) : t >= 40 && t < 60 ? (b & c) | (b & d) | (c & d) : b ^ c ^ d;
        unsigned k = t < 20 ? 0x5A827999 : t < 40 ? 0x6ED9EBA1 : t < 60 ? 0x8F1BBCDC : 0xCA62C1D6;
        unsigned next = rotate(a, 5) + f + e + k + w[t & 15];
        e = d, d = c, c = rotate(b, 30), b = a, a = next;
    }
    unsigned* out = digests + 5 * i;
    out[0] = a, out[1] = b, out[2] = c, out[3] = d, out[4] = e;
}

__global__ void fnv(const unsigned char* text, const int* length, unsigned long long* hashes, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        unsigned long long h = 14695981039346656037ull;
        for (int k = 0; k < length[i]; k++)
            h = (h ^ text[i * 64 + k]) * 1099511628211ull;
        hashes[i] = h;
    }
}

__global__ void cipher(const unsigned* table, uint4* blocks)
{
    __shared__ unsigned t[4][256];
    for (int k = 0; k < 4; k++)
        t[k][threadIdx.x] = table[k * 256 + threadIdx.x];
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    uint4 s = blocks[i];
    auto mix = [&](unsigned a, unsigned b, unsigned c, unsigned d) {
        return t[0][a >> 24] ^ t[1][b >> 16 & 255] ^ t[2][c >> 8 & 255] ^ t[3][d & 255];
    };
    for (int round = 0; round < 10; round++)
        s = make_uint4(mix(s.x, s.y, s.z, s.w) ^ round, mix(s.y, s.z, s.w, s.x), mix(s.z, s.w, s.x, s.y), mix(s.w, s.x, s.y, s.z));
    blocks[i] = s;
}

__global__ void collatz(int* steps, unsigned first, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, count = 0;
    if (i >= n)
        return;
    for (unsigned long long x = first + i; x != 1; count++)
        x = x % 2 ? 3 * x + 1 : x / 2;
    steps[i] = count;
}

__global__ void gcd(unsigned* a, const unsigned* b, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned x = a[i], y = b[i];
    while (y) {
        unsigned rest = x % y;
        x = y;
        y = rest;
    }
    a[i] = x;
}
