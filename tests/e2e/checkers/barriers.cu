// Threads that skip a barrier, beside threads that return early.
// case warps_skip [finds=barrier-divergence, always]: --kernel guarded --grid 2 --block 128 --arg x=i32:256 --arg n=64
// case lanes_skip [finds=barrier-divergence, always]: --kernel guarded --grid 1 --block 32 --arg x=i32:32 --arg n=7
// case lanes_skip_on_fermi [finds=barrier-divergence, always]: --gpu gtx480 --kernel guarded --grid 1 --block 32 --arg x=i32:32 --arg n=7
// case whole_blocks_skip [clean]: --kernel guarded --grid 2 --block 64 --arg x=i32:128 --arg n=64
// case barrier_on_each_side [finds=barrier-divergence, always]: --kernel two_sides --grid 1 --block 64 --arg x=i32:64
// case barrier_inside_reduction_step [finds=barrier-divergence, always]: --kernel halve --grid 1 --block 128 --arg x=i32:128:iota
// case uneven_trips [finds=barrier-divergence, always]: --kernel strided --grid 1 --block 64 --arg x=i32:256:iota --arg out=i32:64 --arg n=160
// case even_trips [clean]: --kernel strided --grid 1 --block 64 --arg x=i32:256:iota --arg out=i32:64 --arg n=192
// case skips_to_next_barrier [finds=barrier-divergence, always]: --kernel extra_barrier --grid 1 --block 96 --arg x=i32:96
// case skips_a_call [finds=barrier-divergence, always]: --kernel guarded_call --grid 1 --block 64 --arg x=i32:64 --arg n=32
// case returns_after_store [clean]: --kernel border --grid 1 --block 96 --arg x=i32:96:iota --arg edge=i32:96 --arg n=50
// case returns_after_store_on_fermi [clean]: --gpu gtx480 --kernel border --grid 1 --block 96 --arg x=i32:96:iota --arg edge=i32:96 --arg n=50
// case returns_after_the_same_store [clean]: --kernel zero_or_mirror --grid 1 --block 64 --arg out=i32:64 --arg n=40
// case returns_from_loops [clean]: --kernel drop_out --grid 2 --block 64 --arg x=i32:128 --arg rounds=6 --arg steps=3
// case returns_while_halving [clean]: --kernel halve_and_leave --grid 1 --block 128 --arg x=i32:128:iota
// case skips_and_does_nothing [clean]: --kernel twice_guarded --grid 1 --block 64 --arg x=i32:64 --arg out=i32:64 --arg n=40
// case producer_and_consumer [clean]: --kernel named --grid 2 --block 64 --arg out=i32:64 --arg late=0
// case producer_arrives_too_soon [finds=race, also=uninitialized]: --kernel named --grid 2 --block 64 --arg out=i32:64 --arg late=1

__global__ void guarded(int *x, int n)
{
    __shared__ int s[128];
    int i = blockIdx.x * blockDim.x + threadIdx.x, v = 0;
    if (i < n) {
        s[threadIdx.x] = i;
        __syncthreads(); // <- warps_skip lanes_skip lanes_skip_on_fermi
        v = s[0];
    }
    x[i] = v;
}

__global__ void two_sides(int *x)
{
    __shared__ int s[32];
    if (threadIdx.x < 32) {
        s[threadIdx.x] = 1;
        __syncthreads(); // <- barrier_on_each_side
    } else {
        __syncthreads(); // <- barrier_on_each_side
        x[threadIdx.x] = s[threadIdx.x - 32];
    }
}

__global__ void halve(int *x)
{
    __shared__ int s[128];
    s[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    for (int half = blockDim.x / 2; half; half /= 2) {
        if (threadIdx.x < half) {
            s[threadIdx.x] += s[threadIdx.x + half];
            __syncthreads(); // <- barrier_inside_reduction_step
        }
    }
    x[threadIdx.x] = s[threadIdx.x];
}

__global__ void strided(const int *x, int *out, int n)
{
    int sum = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        sum += x[i];
        __syncthreads(); // <- uneven_trips
    }
    out[threadIdx.x] = sum;
}

__global__ void extra_barrier(int *x)
{
    if (threadIdx.x >= 64) {
        x[threadIdx.x] = 1;
        __syncthreads(); // <- skips_to_next_barrier
    }
    __syncthreads();
}

__device__ __noinline__ int exchange(int v)
{
    __shared__ int s[64];
    s[threadIdx.x] = v;
    __syncthreads(); // <- skips_a_call
    return s[threadIdx.x ^ 1];
}

__global__ void guarded_call(int *x, int n)
{
    int v = threadIdx.x;
    if (v < n)
        v = exchange(v);
    x[threadIdx.x] = v;
}

__global__ void border(int *x, int *edge, int n)
{
    __shared__ int s[96];
    if (threadIdx.x >= n) {
        edge[threadIdx.x] = -1;
        return;
    }
    s[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] = s[n - 1 - threadIdx.x];
}

__global__ void zero_or_mirror(int *out, int n)
{
    __shared__ int s[64];
    int *mine = out + threadIdx.x;
    if (threadIdx.x >= n) {
        *mine = 0;
        return;
    }
    s[threadIdx.x] = threadIdx.x;
    __syncthreads();
    *mine = s[n - 1 - threadIdx.x];
}

__global__ void drop_out(int *x, int rounds, int steps)
{
    int *mine = x + blockIdx.x * blockDim.x + threadIdx.x;
    for (int round = 0; round < rounds; round++) {
        for (int step = 0; step < steps; step++)
            __syncthreads();
        if (round & 1)
            __syncthreads();
        *mine += round;
        if (threadIdx.x % 8 == round) {
            *mine = -*mine;
            return;
        }
    }
}

__global__ void halve_and_leave(int *x)
{
    __shared__ int s[128];
    s[threadIdx.x] = x[threadIdx.x];
    for (int half = 64; half; half /= 2) {
        __syncthreads();
        if (threadIdx.x >= half)
            return;
        s[threadIdx.x] += s[threadIdx.x + half];
    }
    x[0] = s[0];
}

__global__ void twice_guarded(int *x, int *out, int n)
{
    if (threadIdx.x < n) {
        x[threadIdx.x] = 1;
        __syncthreads();
    }
    if (threadIdx.x < n / 2)
        out[threadIdx.x] = x[n - 1 - threadIdx.x];
}

__global__ void named(int *out, int late)
{
    __shared__ int slot[32];
    for (int round = 0; round < 3; round++) {
        if (threadIdx.x < 32) {
            if (late)
                asm volatile("bar.arrive 1, 64;" ::: "memory");
            slot[threadIdx.x] = round; // <- producer_arrives_too_soon
            if (!late)
                asm volatile("bar.arrive 1, 64;" ::: "memory");
            asm volatile("bar.sync 2, 64;" ::: "memory");
        } else {
            asm volatile("bar.sync 1, 64;" ::: "memory");
            out[blockIdx.x * 32 + threadIdx.x - 32] += slot[63 - threadIdx.x]; // <- producer_arrives_too_soon
            asm volatile("bar.arrive 2, 64;" ::: "memory");
        }
    }
}
