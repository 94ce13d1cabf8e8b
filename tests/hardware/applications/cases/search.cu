// Walks a forest of decision trees, and counts placements of queens by backtracking.
// case decision_forest: --kernel forest --grid 196 --block 256 --arg samples=f32:800000:randint=0,100 --arg feature=u8:4096:randint=0,16 --arg threshold=f32:4096:randint=0,100 --arg votes=i32:50000 --arg n=50000 --arg trees=8
// case queens_backtrack: --kernel queens --grid 64 --block 64 --arg solutions=u32:1 --arg n=8

__global__ void forest(const float* samples, const unsigned char* feature, const float* threshold, int* votes, int n,
                       int trees)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    if (i >= n)
        return;
    for (int t = 0; t < trees; t++) {
        int node = 1;
        while (node < 512)
            node = 2 * node + (samples[i * 16 + feature[t * 512 + node]] > threshold[t * 512 + node]);
        sum += node & 1;
    }
    votes[i] = sum;
}

// The thread's number places the first four queens.
__global__ void queens(unsigned* solutions, int n)
{
    int column[12], id = blockIdx.x * blockDim.x + threadIdx.x, row = 0;
    column[0] = id % n;
    while (true) {
        bool is_safe = column[row] < n;
        for (int r = 0; r < row && is_safe; r++)
            is_safe = column[r] != column[row] && abs(column[r] - column[row]) != row - r;
        if (is_safe && row < n - 1) {
            id /= n;
            row++;
            column[row] = row < 4 ? id % n : 0;
            continue;
        }
        if (is_safe)
            atomicAdd(solutions, 1);
        if (column[row] >= n)
            row--;
        if (row < 4)
            return;
        column[row]++;
    }
}
