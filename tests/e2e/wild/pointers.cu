// Kernels that reach for memory that is not theirs. The comment above each names the finding that must stop it.
// `wild` is an address or an offset far from everything, and `out` has 64 elements.
#include <cuda_pipeline.h>

__constant__ int table[8];
__device__ int counter;
struct Pair {
    int items[2];
};

// out-of-bounds
__global__ void global_load(int *out, long long wild) { *out = *(int *)wild; }
// out-of-bounds
__global__ void global_store(int *out, long long wild) { *(int4 *)wild = make_int4(1, 2, 3, 4); }
// out-of-bounds
__global__ void last_lane_only(int *out, long long wild) { *(threadIdx.x == 31 ? (int *)wild : out + threadIdx.x) = 1; }
// out-of-bounds
__global__ void low_half_matches(int *out, long long wild) { out[threadIdx.x + ((long long)(threadIdx.x == 9) << 30)] = 1; }
// out-of-bounds
__global__ void just_past_the_end(int *out, long long wild) { out[33 + threadIdx.x] = 1; }
// out-of-bounds
__global__ void just_before_the_start(int *out, long long wild) { *out = out[(int)threadIdx.x - 1]; }
// out-of-bounds
__global__ void global_atomic(int *out, long long wild) { *out = atomicAdd((int *)wild, 1); }
// out-of-bounds
__global__ void unused_atomic(int *out, long long wild) { atomicAdd((unsigned long long *)wild, 1); }
// out-of-bounds
__global__ void variable(int *out, long long wild) { (&counter)[1 + threadIdx.x] = 1; }
// out-of-bounds
__global__ void constant_index(int *out, long long wild) { *out = table[(int)wild / 4 | 8]; }
// out-of-bounds
__global__ void constant_store(int *out, long long wild)
{
    int *volatile pointer = table;
    *pointer = 1;
}
// out-of-bounds
__global__ void shared_index(int *out, long long wild)
{
    __shared__ int tile[32];
    tile[(int)wild / 4 | 32] = 1;
    *out = tile[threadIdx.x];
}
// out-of-bounds
__global__ void shared_atomic(int *out, long long wild)
{
    __shared__ int tile[32];
    *out = atomicAdd(&tile[threadIdx.x + 1], 1);
}
// out-of-bounds
__global__ void dynamic_shared_without_bytes(int *out, long long wild)
{
    extern __shared__ int pool[];
    pool[threadIdx.x] = 1;
}
// out-of-bounds
__global__ void local_index(int *out, long long wild)
{
    volatile int own[4] = {};
    own[(int)wild / 4 | 4] = 1;
    *out = own[threadIdx.x % 4];
}
// out-of-bounds
__global__ void generic_pointer_to_local(int *out, long long wild)
{
    int own[4] = {};
    char *volatile pointer = (char *)own;
    *(int *)(pointer + (wild | 16)) = 1;
}

__device__ __noinline__ int item(Pair pair, int index) { return pair.items[index]; }
// out-of-bounds
__global__ void argument_index(int *out, long long wild) { *out = item({{1, 2}}, (int)wild / 4 | 64); }
// out-of-bounds
__global__ void long_copy(int *out, long long wild) { memcpy(out, out + 32, wild | 4096); }
// out-of-bounds
__global__ void long_fill(int *out, long long wild) { memset(out, 0, wild | 4096); }
// out-of-bounds
__global__ void asynchronous_source(int *out, long long wild)
{
    __shared__ int4 tile[1];
    __pipeline_memcpy_async(tile, (int4 *)wild, 16);
    __pipeline_commit();
    __pipeline_wait_prior(0);
}
// out-of-bounds
__global__ void asynchronous_target(int *out, long long wild)
{
    __shared__ int4 tile[1];
    __pipeline_memcpy_async(tile + ((int)wild / 16 | 1), out, 16);
    __pipeline_commit();
    __pipeline_wait_prior(0);
}

// bad-call
__global__ void function_pointer(int *out, long long wild) { *out = ((int (*)(int))wild)(1); }
// bad-call
__global__ void call_of_data(int *out, long long wild) { ((void (*)())out)(); }
// bad-call
__global__ void call_with_other_arguments(int *out, long long wild)
{
    int (*volatile function)(Pair, int) = item;
    *(double4 *)out = ((double4(*)(double4, double4, long long))function)({}, {}, wild);
}
// out-of-bounds
__global__ void read_of_code(int *out, long long wild)
{
    int (*volatile function)(Pair, int) = item;
    *out = *(int *)function;
}

__device__ __noinline__ int descend(volatile int *above)
{
    volatile int own[16] = {*above};
    return descend(own) + own[*above & 15];
}
// stack-overflow
__global__ void endless_recursion(int *out, long long wild) { *out = descend(out); }

// out-of-bounds
__global__ void format_pointer(int *out, long long wild) { printf((const char *)wild, 1); }
// out-of-bounds
__global__ void string_pointer(int *out, long long wild) { printf("%s", (const char *)wild); }
// out-of-bounds
__global__ void string_without_end(int *out, long long wild)
{
    memset(out, 'a', 256);
    printf("%s", (const char *)out);
}
// out-of-bounds
__global__ void too_few_arguments(int *out, long long wild)
{
    const char *volatile format = "%d %f %f %f %f %s %s";
    printf(format, 1);
}
// none
__global__ void format_that_would_write(int *out, long long wild)
{
    const char *volatile format = "%n%hhn%9$s%ls%*.*Lf%v99999hd%99999999999999999999c%";
    printf(format, 0LL, -1, 1 << 30, 1.0, wild, wild, wild, wild, wild, wild, wild, wild, wild);
}

// bad-free
__global__ void free_of_anything(int *out, long long wild) { free((void *)wild); }
// bad-free
__global__ void free_of_a_buffer(int *out, long long wild) { free(out); }
// bad-free
__global__ void free_twice(int *out, long long wild)
{
    void *volatile block = malloc(16);
    free(block);
    free(block);
}
// out-of-bounds
__global__ void use_after_free(int *out, long long wild)
{
    volatile int *block = (int *)malloc(16);
    *block = 1;
    *out = *block;
    free((void *)block);
    *out = *block;
}
// out-of-bounds
__global__ void store_after_free(int *out, long long wild)
{
    __shared__ int *volatile block;
    if (!threadIdx.x)
        block = (int *)malloc(256);
    __syncthreads();
    for (int trip = 0; trip < 2; trip++) {
        block[threadIdx.x] = trip;
        __syncthreads();
        if (!threadIdx.x && !trip)
            free(block);
        __syncthreads();
    }
}
// out-of-bounds
__global__ void empty_block(int *out, long long wild) { *(volatile char *)malloc(0) = 1; }
// out-of-bounds
__global__ void failed_malloc(int *out, long long wild) { *(volatile int *)malloc(wild | 1LL << 40) = 1; }

// invalid-texture
__global__ void texture_handle(int *out, long long wild) { *out = tex2D<int>(wild, 1, 1); }
// invalid-texture
__global__ void surface_handle(int *out, long long wild) { surf2Dwrite(1, wild, 0, 0); }
