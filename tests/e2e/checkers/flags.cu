// Order that passes through memory: locks, flags and tickets, with and without their fences.
// case lock_for_each_thread [clean]: --kernel locked --grid 3 --block 40 --arg lock=i32:1 --arg sum=i32:1 --arg fenced=1 --arg locks=1
// case lock_without_fence [finds=race]: --kernel locked --grid 3 --block 1 --arg lock=i32:1 --arg sum=i32:1 --arg fenced=0 --arg locks=1
// case different_locks [finds=race]: --kernel locked --grid 4 --block 1 --arg lock=i32:2 --arg sum=i32:1 --arg fenced=1 --arg locks=2
// case lock_for_each_block [clean]: --kernel block_locked --grid 6 --block 96 --arg lock=i32:1 --arg sums=i32:96
// case lock_in_shared_memory [clean]: --kernel shared_lock --grid 2 --block 64 --arg out=i32:2
// case last_block_resets_its_ticket [clean]: --kernel last_block --grid 300 --block 64 --arg parts=i32:19200:none --arg ticket=u32:1 --arg out=i32:64 --arg early=0
// case last_block_but_one [finds=race]: --kernel last_block --grid 8 --block 64 --arg parts=i32:512 --arg ticket=u32:1 --arg out=i32:64 --arg early=1
// case message_with_fence [clean]: --kernel message --grid 2 --block 1 --arg data=i32:2 --arg flag=i32:1 --arg fence=2
// case message_with_block_fence [finds=race]: --kernel message --grid 2 --block 1 --arg data=i32:2 --arg flag=i32:1 --arg fence=1
// case message_with_late_fence [finds=race]: --kernel message --grid 2 --block 1 --arg data=i32:2 --arg flag=i32:1 --arg fence=3
// case message_within_block [clean]: --kernel message --grid 1 --block 64 --arg data=i32:2 --arg flag=i32:1 --arg fence=1
// case chain_of_releases [clean]: --kernel chain --grid 20 --block 32 --arg sums=i32:640 --arg ready=i32:20
// case grid_barrier [clean]: --kernel rotate --grid 8 --block 64 --arg x=i32:512:iota --arg arrived=u32:1
// case atomics_of_one_block [finds=race]: --kernel narrow --grid 2 --block 32 --arg count=i32:2 --arg stride=0
// case atomics_of_each_block [clean]: --kernel narrow --grid 2 --block 32 --arg count=i32:2 --arg stride=1

__global__ void locked(int *lock, int *sum, int fenced, int locks)
{
    int *mine = lock + blockIdx.x % locks;
    while (atomicCAS(mine, 0, 1) != 0) {
    }
    if (fenced)
        __threadfence();
    *sum += threadIdx.x + 1; // <- lock_without_fence different_locks
    if (fenced)
        __threadfence();
    atomicExch(mine, 0);
}

// Every thread fences its own writes, and one thread passes them all on.
__global__ void block_locked(int *lock, int *sums)
{
    if (threadIdx.x == 0)
        while (atomicCAS(lock, 0, 1) != 0) {
        }
    __syncthreads();
    sums[(threadIdx.x + blockIdx.x) % blockDim.x] += 1;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0)
        atomicExch(lock, 0);
}

__global__ void shared_lock(int *out)
{
    __shared__ int lock, sum;
    if (threadIdx.x == 0)
        lock = sum = 0;
    __syncthreads();
    for (bool done = false; !done;) {
        if (atomicCAS(&lock, 0, 1) == 0) {
            __threadfence_block();
            sum += threadIdx.x;
            __threadfence_block();
            atomicExch(&lock, 0);
            done = true;
        }
    }
    __syncthreads();
    if (threadIdx.x == 0)
        out[blockIdx.x] = sum;
}

__global__ void last_block(int *parts, unsigned *ticket, int *out, int early)
{
    __shared__ bool is_last;
    parts[blockIdx.x * blockDim.x + threadIdx.x] = threadIdx.x; // <- last_block_but_one
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        is_last = atomicAdd(ticket, 1) == gridDim.x - 1 - early;
    }
    __syncthreads();
    if (is_last) {
        int sum = 0;
        for (int b = 0; b < gridDim.x; b++)
            sum += parts[b * blockDim.x + threadIdx.x]; // <- last_block_but_one
        out[threadIdx.x] = sum;
        if (threadIdx.x == 0 && !early)
            *ticket = 0;
    }
}

__global__ void message(int *data, int *flag, int fence)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0) {
        data[0] = 42; // <- message_with_block_fence message_with_late_fence
        if (fence == 1)
            __threadfence_block();
        if (fence == 2)
            __threadfence();
        *(volatile int *)flag = 1;
        if (fence == 3)
            __threadfence();
    } else if (i == gridDim.x * blockDim.x - 1) {
        while (*(volatile int *)flag == 0) {
        }
        __threadfence();
        data[1] = data[0]; // <- message_with_block_fence message_with_late_fence
        *flag = 0;
    }
}

// Each block also reads what the first wrote, which it learns of only through all those between.
__global__ void chain(int *sums, int *ready)
{
    int i = blockIdx.x * 32 + threadIdx.x, seen = blockIdx.x == 0;
    while (threadIdx.x == 0 && !seen)
        asm volatile("ld.acquire.gpu.s32 %0, [%1];" : "=r"(seen) : "l"(ready + blockIdx.x - 1) : "memory");
    __syncwarp();
    sums[i] = blockIdx.x ? sums[i - 32] + sums[31 - threadIdx.x] : 1;
    __syncwarp();
    if (threadIdx.x == 0)
        asm volatile("st.release.gpu.s32 [%0], 1;" : : "l"(ready + blockIdx.x) : "memory");
}

__device__ void wait_for_grid(unsigned *arrived, unsigned goal)
{
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) < goal) {
        }
        __threadfence();
    }
    __syncthreads();
}

__global__ void rotate(int *x, unsigned *arrived)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int round = 0; round < 3; round++) {
        int v = x[(i + 100) % 512];
        wait_for_grid(arrived, (2 * round + 1) * gridDim.x);
        x[i] = v;
        wait_for_grid(arrived, (2 * round + 2) * gridDim.x);
    }
}

__global__ void narrow(int *count, int stride)
{
    atomicAdd_block(count + blockIdx.x * stride, 1); // <- atomics_of_one_block
}
