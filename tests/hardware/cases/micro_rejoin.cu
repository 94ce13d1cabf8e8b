// Where lanes rejoin after early returns, breaks and short circuits. The requests show it: a late rejoin repeats them.
// case break_in_branch: --kernel break_in_branch --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case break_with_store: --kernel break_with_store --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case continue_twice: --kernel continue_twice --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case return_in_branch: --kernel return_in_branch --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case return_with_store: --kernel return_with_store --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case return_in_loop: --kernel return_in_loop --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case search_and_return: --kernel search_and_return --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case either_condition: --kernel either_condition --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case both_conditions: --kernel both_conditions --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case switch_falls_through: --kernel switch_falls_through --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case leave_two_loops: --kernel leave_two_loops --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case ragged_loops: --kernel ragged_loops --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case return_in_function: --kernel return_in_function --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12
// case atomics_in_ragged_loop: --kernel atomics_in_ragged_loop --grid 4 --block 256 --arg in=i32:16384:randint=0,1000 --arg out=i32:2048 --arg n=12

__device__ __noinline__ int first_multiple(const int* column, int factor)
{
    for (int row = 0; row < 8; row++)
        if (column[row * 1024] % factor == 0)
            return column[row * 1024 + 1];
    return column[2];
}

__global__ void break_in_branch(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    for (int k = 0; k < n; k++) {
        int v = in[k * 1024 + i];
        if (v & 1) {
            if (v % 23 == 0)
                break;
            out[i] += in[v];
        }
        sum += in[k * 1024 + (i ^ 1)];
    }
    out[i] += sum;
}

__global__ void break_with_store(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    for (int k = 0; k < n; k++) {
        int v = in[k * 1024 + i];
        if (v % 7 == 0) {
            out[1024 + i] = in[v] + k;
            break;
        }
        sum += v;
    }
    out[i] = sum;
}

__global__ void continue_twice(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int k = 0;
    while (k < n) {
        int v = in[k++ * 1024 + i];
        if (v % 3 == 0)
            continue;
        out[i] += in[v];
        if (v % 5 == 0)
            continue;
        out[1024 + i] += in[v + 1];
    }
}

__global__ void return_in_branch(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    int v = in[i];
    if (v & 1) {
        if (in[1024 + i] & 1)
            return;
        for (int k = 0; k < v % 5; k++)
            sum += in[v + k];
    }
    out[i] = sum + in[2048 + i];
}

__global__ void return_with_store(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    int v = in[i];
    if (v & 1) {
        if (in[1024 + i] & 1) {
            out[1024 + i] = in[v];
            return;
        }
        for (int k = 0; k < v % 5; k++)
            sum += in[v + k];
    }
    out[i] = sum + in[2048 + i];
}

__global__ void return_in_loop(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    for (int k = 0; k < in[i] % n; k++) {
        int v = in[k * 1024 + i];
        if (v % 11 == 0) {
            out[1024 + i] = in[v];
            return;
        }
        sum += v;
    }
    out[i] = sum + in[2048 + i];
}

__global__ void search_and_return(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < n; k++) {
        if (in[k * 1024 + i] % 5 == 0) {
            out[i] = k;
            return;
        }
    }
    out[1024 + i] = -1;
}

__global__ void either_condition(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    if (in[i] % 3 == 0 || in[1024 + i] % 3 == 0) {
        for (int k = 0; k < n; k++)
            sum += in[k * 1024 + i];
        out[1024 + i] = sum;
    }
    out[i] = in[2048 + i];
}

__global__ void both_conditions(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    if (in[i] % 3 && in[1024 + i] % 3) {
        out[1024 + i] = in[in[i]];
    } else {
        for (int k = 0; k < n; k++)
            sum += in[k * 1024 + i];
    }
    out[i] = sum + in[2048 + i];
}

__global__ void switch_falls_through(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    switch (in[i] % 5) {
    case 0:
        out[1024 + i] = in[1024 + i];
    case 1:
        for (int k = 0; k < n; k++)
            sum += in[k * 1024 + i];
        break;
    case 2:
        sum = in[in[i]];
        break;
    case 3:
        return;
    }
    out[i] = sum + in[2048 + i];
}

__global__ void leave_two_loops(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    for (int k = 0; k < n; k++) {
        for (int j = 0; j < in[k * 1024 + i] % 4; j++) {
            int v = in[j * 1024 + i + k];
            if (v % 29 == 0)
                goto done;
            sum += v;
        }
        out[1024 + i] += sum;
    }
done:
    out[i] = sum;
}

__global__ void ragged_loops(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < in[i] % n; k++) {
        int v = in[k * 1024 + i];
        while (v > 40)
            v = v / 2 - in[v] % 16;
        out[i] += v;
    }
}

__global__ void return_in_function(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    for (int k = 0; k < n; k++)
        sum += first_multiple(in + i, 2 + k);
    out[i] = sum;
}

__global__ void atomics_in_ragged_loop(const int* in, int* out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    for (int k = 0; k < in[i] % n; k++)
        sum += atomicAdd(&out[1024 + i], in[k * 1024 + i]);
    out[i] = sum + in[2048 + i];
}
