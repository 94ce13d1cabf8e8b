// Races that need no flags: between lanes, warps and blocks, at every width.
// case shift_across_blocks [finds=race]: --kernel shift --grid 4 --block 64 --arg from=i32:257:iota --arg to=@from
// case shift_into_another_buffer [clean]: --kernel shift --grid 4 --block 64 --arg from=i32:257:iota --arg to=i32:256
// case shift_through_loaded_pointer [finds=race]: --kernel indirect --grid 2 --block 1 --arg x=i32:3:iota --arg table=u64:2
// case early_block_reads_late_block_writes [finds=race]: --kernel one_writer --grid 5000 --block 32 --arg x=i32:1 --arg out=i32:160000 --arg writer=4999
// case early_block_writes [finds=race]: --kernel one_writer --grid 5000 --block 32 --arg x=i32:1 --arg out=i32:160000 --arg writer=0
// case nobody_writes [clean]: --kernel one_writer --grid 500 --block 32 --arg x=i32:1 --arg out=i32:16000 --arg writer=-1
// case byte_inside_vector [finds=race]: --kernel mixed_widths --grid 1 --block 64 --arg x=i32:256 --arg owner=33
// case byte_of_own_vector [clean]: --kernel mixed_widths --grid 1 --block 64 --arg x=i32:256 --arg owner=2
// case lanes_write_one_word [finds=race]: --kernel one_word --grid 1 --block 32 --arg x=i32:1 --arg scale=1
// case lanes_write_one_word_on_fermi [finds=race]: --gpu gtx480 --kernel one_word --grid 1 --block 32 --arg x=i32:1 --arg scale=1
// case all_write_the_same [clean, note=same value]: --kernel one_word --grid 3 --block 64 --arg x=i32:1 --arg scale=0
// case increments_in_lock_step [finds=race]: --gpu gtx480 --kernel increment --grid 1 --block 32 --arg x=i32:4
// case lock_step_on_fermi [clean]: --gpu gtx480 --kernel neighbours --grid 1 --block 64 --arg x=i32:64 --arg distance=1
// case no_lock_step_between_warps [finds=race, also=uninitialized]: --gpu gtx480 --kernel neighbours --grid 1 --block 64 --arg x=i32:64 --arg distance=32
// case no_lock_step_on_hopper [finds=race]: --kernel neighbours --grid 1 --block 64 --arg x=i32:64 --arg distance=1
// case volatile_warp_sum [clean, note=volatile]: --kernel last_warp --grid 2 --block 64 --arg x=i32:128:iota --arg out=i32:2
// case halves_meet_apart [clean]: --kernel halves --grid 1 --block 32 --arg x=i32:32 --arg distance=8
// case halves_read_across [finds=race]: --kernel halves --grid 1 --block 32 --arg x=i32:32 --arg distance=16
// case bins_cleared_without_barrier [finds=race]: --kernel bins --grid 1 --block 64 --arg out=i32:8 --arg barriers=2
// case bins_read_without_barrier [finds=race]: --kernel bins --grid 1 --block 64 --arg out=i32:8 --arg barriers=1
// case bins_with_both_barriers [clean]: --kernel bins --grid 1 --block 64 --arg out=i32:8 --arg barriers=3
// case two_buffers_one_barrier [clean]: --kernel ping_pong --grid 300 --block 64 --arg x=i32:19200:iota --arg buffers=2
// case one_buffer_one_barrier [finds=race]: --kernel ping_pong --grid 1 --block 64 --arg x=i32:64:iota --arg buffers=1
// case write_after_many_reads [finds=race]: --kernel many_reads --grid 1 --block 64 --arg out=i32:64 --arg trips=9000
// case device_variable [finds=race]: --kernel count_blocks --grid 2 --block 1
// case compare_and_swap_loop [clean]: --kernel add_by_swapping --grid 2 --block 32 --arg total=f64:1

__global__ void shift(const int *from, int *to)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int v = from[i + 1]; // <- shift_across_blocks
    __syncthreads();
    to[i] = v; // <- shift_across_blocks
}

__global__ void indirect(int *x, int *volatile *table)
{
    table[blockIdx.x] = x;
    table[blockIdx.x][blockIdx.x + 1] = x[blockIdx.x] + 5; // <- shift_through_loaded_pointer
}

__global__ void one_writer(int *x, int *out, int writer)
{
    out[blockIdx.x * 32 + threadIdx.x] = *x; // <- early_block_reads_late_block_writes early_block_writes
    __syncthreads();
    if (blockIdx.x == writer && threadIdx.x == 0)
        *x = 7; // <- early_block_reads_late_block_writes early_block_writes
}

__global__ void mixed_widths(int *x, int owner)
{
    ((int4 *)x)[threadIdx.x] = make_int4(1, 2, 3, 4); // <- byte_inside_vector
    if (threadIdx.x == owner)
        ((char *)x)[2 * 16 + 13] = 9; // <- byte_inside_vector
}

__global__ void one_word(int *x, int scale)
{
    *x = threadIdx.x * scale + 1; // <- lanes_write_one_word lanes_write_one_word_on_fermi
}

__global__ void increment(int *x)
{
    x[threadIdx.x % 4]++; // <- increments_in_lock_step
}

__global__ void neighbours(int *x, int distance)
{
    __shared__ int s[64];
    s[threadIdx.x] = threadIdx.x;               // <- no_lock_step_between_warps no_lock_step_on_hopper
    x[threadIdx.x] = s[threadIdx.x ^ distance]; // <- no_lock_step_between_warps no_lock_step_on_hopper
}

__global__ void last_warp(const int *x, int *out)
{
    __shared__ int s[64];
    s[threadIdx.x] = x[blockIdx.x * 64 + threadIdx.x];
    __syncthreads();
    if (threadIdx.x < 32) {
        volatile int *v = s;
        for (int half = 32; half; half /= 2)
            v[threadIdx.x] += v[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        out[blockIdx.x] = s[0];
}

__global__ void halves(int *x, int distance)
{
    __shared__ int s[32];
    s[threadIdx.x] = threadIdx.x; // <- halves_read_across
    __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
    x[threadIdx.x] = s[threadIdx.x ^ distance]; // <- halves_read_across
}

__global__ void bins(int *out, int barriers)
{
    __shared__ int counts[8];
    if (threadIdx.x < 8)
        counts[threadIdx.x] = 0; // <- bins_cleared_without_barrier
    if (barriers & 1)
        __syncthreads();
    atomicAdd(&counts[threadIdx.x % 8], 1); // <- bins_cleared_without_barrier bins_read_without_barrier
    if (barriers & 2)
        __syncthreads();
    if (threadIdx.x < 8)
        out[threadIdx.x] = counts[threadIdx.x]; // <- bins_read_without_barrier
}

__global__ void ping_pong(int *x, int buffers)
{
    __shared__ int s[2][64];
    int v = x[blockIdx.x * 64 + threadIdx.x];
    for (int round = 0; round < 5; round++) {
        s[round % buffers][threadIdx.x] = v; // <- one_buffer_one_barrier
        __syncthreads();
        v += s[round % buffers][63 - threadIdx.x]; // <- one_buffer_one_barrier
    }
    x[blockIdx.x * 64 + threadIdx.x] = v;
}

// Only the first trip reads the element that is written at the end.
__global__ void many_reads(int *out, int trips)
{
    __shared__ int s[64];
    s[threadIdx.x] = threadIdx.x;
    __syncthreads();
    int sum = 0;
    for (int trip = 0; trip < trips; trip++)
        sum += s[trip ? 1 + (trip + threadIdx.x) % 63 : 0]; // <- write_after_many_reads
    out[threadIdx.x] = sum;
    if (threadIdx.x == 63)
        s[0] = sum; // <- write_after_many_reads
}

__device__ int blocks_seen;

__global__ void count_blocks()
{
    blocks_seen++; // <- device_variable
}

__global__ void add_by_swapping(double* total)
{
    unsigned long long *bits = (unsigned long long*)total, assumed, old = *bits;
    do {
        assumed = old;
        old = atomicCAS(bits, assumed, __double_as_longlong(1 + __longlong_as_double(assumed)));
    } while (assumed != old);
}
