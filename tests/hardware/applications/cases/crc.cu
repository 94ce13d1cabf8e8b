// CRC-32 of many short messages, bit by bit and with a table in shared memory.
// case crc_bitwise: --kernel crc_bits --grid 128 --block 128 --arg data=u8:1048576:randint=0,256 --arg out=u32:16384 --arg length=64
// case crc_table: --kernel crc_table --grid 200 --block 256 --arg data=u8:3276800:randint=0,256 --arg out=u32:51200 --arg length=64

__device__ unsigned eight_steps(unsigned crc)
{
    for (int bit = 0; bit < 8; bit++)
        crc = crc & 1 ? crc >> 1 ^ 0xEDB88320u : crc >> 1;
    return crc;
}

__global__ void crc_bits(const unsigned char* data, unsigned* out, int length)
{
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x, crc = ~0u;
    for (int i = 0; i < length; i++)
        crc = eight_steps(crc ^ data[id * length + i]);
    out[id] = ~crc;
}

__global__ void crc_table(const unsigned char* data, unsigned* out, int length)
{
    __shared__ unsigned table[256];
    table[threadIdx.x] = eight_steps(threadIdx.x);
    __syncthreads();
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x, count = gridDim.x * blockDim.x, crc = ~0u;
    for (int i = 0; i < length; i++)
        crc = table[(crc ^ data[i * count + id]) & 255] ^ crc >> 8;
    out[id] = ~crc;
}
