// Shapes that an optimiser may get wrong: accumulators in memory, overlapping pointers, and indices that wrap.
// case lang_accumulators [untimed]: --kernel accumulators --grid 1 --block 32 --arg in=i32:1024:randint=-9,9 --arg kept=i32:32 --arg shared_with=i32:64:iota --arg n=29
// case lang_wrapping [untimed]: --kernel wrapping --grid 1 --block 32 --arg in=i32:300:randint=-9,9 --arg out=i32:128 --arg below=4294967295 --arg stride=134217728

__global__ void accumulators(const int* __restrict__ in, int* __restrict__ kept, int* shared_with, int n)
{
    int t = threadIdx.x;
    for (int k = 0; k < n - t; k++) kept[t] += in[k * 32 + t];
    int *sum = shared_with + 2 * t, *term = sum + (in[t] & 1);
    for (int k = 0; k < n; k++) *sum += *term % 7 + k;
}

__global__ void wrapping(const int* in, int* out, unsigned below, int stride)
{
    int t = threadIdx.x, sum = 0;
    // The index is in range only after it has wrapped.
    out[t] = in[below + 2] + in[below + t + 1];
    for (unsigned char i = 250 + t; i != 40; i++) sum += in[i];
    out[32 + t] = sum;
    // On the trips that skip the load, its index would overflow.
    for (int k = -40; k < 3; k++)
        if (k == in[299] / 10) sum += in[k * stride + t];
    out[64 + t] = sum;
    for (unsigned i = below - t; i != 3; i++) sum += i > 5 ? 1 : in[i];
    out[96 + t] = sum;
}
