// Looks keys up in an open-addressed table, and encrypts blocks with XTEA.
// case hash_probe: --kernel probe --grid 1172 --block 256 --arg table=u32:1048576:randint=0,4 --arg keys=u32:300000:randint=1,4000000 --arg steps=u32:300000 --arg n=300000 --arg mask=1048575
// case xtea_blocks: --kernel xtea --grid 800 --block 256 --symbol key=u32:4:randint=0,4000000000 --arg data=u32:409600:iota --arg rounds=32

__global__ void probe(const unsigned* table, const unsigned* keys, unsigned* steps, int n, unsigned mask)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned key = keys[i], at = key * 2654435761u >> 8 & mask, count = 0;
    while (table[at] != 0 && table[at] != key) {
        at = (at + 1) & mask;
        count++;
    }
    steps[i] = count;
}

__constant__ unsigned key[4];

__global__ void xtea(uint2* data, int rounds)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    uint2 v = data[i];
    unsigned sum = 0;
    for (int r = 0; r < rounds; r++) {
        v.x += ((v.y << 4 ^ v.y >> 5) + v.y) ^ (sum + key[sum & 3]);
        sum += 0x9E3779B9;
        v.y += ((v.x << 4 ^ v.x >> 5) + v.x) ^ (sum + key[sum >> 11 & 3]);
    }
    data[i] = v;
}
