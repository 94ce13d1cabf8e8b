// Counts a pattern in a text, and writes Base64.
// case string_match: --kernel match --grid 7813 --block 256 --arg text=u8:2000000:randint=0,4 --arg pattern=u8:6:list=1,2,0,3,3,1 --arg count=u32:1 --arg n=2000000 --arg length=6
// case base64_encode: --kernel base64 --grid 3907 --block 256 --arg in=u8:3000000:randint=0,256 --arg out=u8:4000000 --arg groups=1000000

__global__ void match(const char* text, const char* pattern, unsigned* count, int n, int length)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, k = 0;
    if (i + length > n)
        return;
    while (k < length && text[i + k] == pattern[k])
        k++;
    if (k == length)
        atomicAdd(count, 1);
}

__global__ void base64(const unsigned char* in, char* out, int groups)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= groups)
        return;
    unsigned bits = in[3 * i] << 16 | in[3 * i + 1] << 8 | in[3 * i + 2];
    for (int k = 0; k < 4; k++) {
        int v = bits >> (18 - 6 * k) & 63;
        out[4 * i + k] = v < 26 ? 'A' + v : v < 52 ? 'a' + v - 26 : v < 62 ? '0' + v - 52 : v == 62 ? '+' : '/';
    }
}
