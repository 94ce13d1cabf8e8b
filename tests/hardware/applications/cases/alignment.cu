// Scores alignments of pairs of sequences, one anti-diagonal at a time.
// case align_wavefront: --kernel align --grid 400 --block 64 --arg a=u8:25600:randint=0,4 --arg b=u8:25600:randint=0,4 --arg scores=i32:400

const int LENGTH = 64;

__global__ void align(const unsigned char* a, const unsigned char* b, int* scores)
{
    __shared__ int table[LENGTH + 1][LENGTH + 1];
    __shared__ unsigned char other[LENGTH];
    int t = threadIdx.x, own = a[blockIdx.x * LENGTH + t];
    other[t] = b[blockIdx.x * LENGTH + t];
    table[t + 1][0] = table[0][t + 1] = -2 * (t + 1);
    table[0][0] = 0;
    __syncthreads();
    for (int diagonal = 0; diagonal < 2 * LENGTH - 1; diagonal++) {
        int j = diagonal - t;
        if (j >= 0 && j < LENGTH)
            table[t + 1][j + 1] = max(table[t][j] + (own == other[j] ? 2 : -1), max(table[t][j + 1], table[t + 1][j]) - 2);
        __syncthreads();
    }
    if (t == 0)
        scores[blockIdx.x] = table[LENGTH][LENGTH];
}
