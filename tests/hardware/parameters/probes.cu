// Measures what a case cannot: the card's attributes, its copy engines, where blocks go, what neighbouring SMs
// share, the reach of address translation, and textures. Times are in SM cycles unless a line says otherwise.
//
//     nvcc -arch=native probes.cu -o probes && ./probes > probes.txt

#include <cuda_runtime.h>
#include <stdio.h>

#include <algorithm>
#include <vector>

enum { MOST_BLOCKS = 4096 };

struct Reading {
    unsigned sm, cycles;
};

static Reading* readings;

static std::vector<Reading> read_back(int count)
{
    std::vector<Reading> host(count);
    if (cudaMemcpy(host.data(), readings, count * sizeof(Reading), cudaMemcpyDeviceToHost))
        printf("failed: %s\n", cudaGetErrorString(cudaGetLastError()));
    return host;
}

__device__ unsigned sm_number()
{
    unsigned sm;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
    return sm;
}

// `result` keeps the measured work alive.
__device__ void report(Reading* out, long long start, unsigned result)
{
    if (__syncthreads_or(result == 0x12345) || threadIdx.x == 0)
        out[blockIdx.x] = {sm_number(), (unsigned)(clock64() - start)};
}

static float copy_milliseconds(int up, int down)
{
    const size_t bytes = 128 << 20;
    char *host, *device;
    cudaStream_t streams[2];
    cudaEvent_t start, end;
    cudaMallocHost(&host, 2 * bytes);
    cudaMalloc(&device, 2 * bytes);
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    for (cudaStream_t& stream : streams)
        cudaStreamCreate(&stream);
    for (int round = 0; round < 2; round++) {
        cudaEventRecord(start);
        for (int i = 0; i < up + down; i++) {
            char *near = host + i * bytes, *far = device + i * bytes;
            cudaMemcpyAsync(i < up ? far : near, i < up ? near : far, bytes, cudaMemcpyDefault, streams[i]);
        }
        cudaEventRecord(end);
    }
    cudaEventSynchronize(end);
    float milliseconds;
    cudaEventElapsedTime(&milliseconds, start, end);
    cudaFreeHost(host);
    cudaFree(device);
    return milliseconds;
}

static void probe_copies()
{
    printf("milliseconds for copies of 128 MB: up %.2f, down %.2f, up and up %.2f, up and down %.2f\n",
           copy_milliseconds(1, 0), copy_milliseconds(0, 1), copy_milliseconds(2, 0), copy_milliseconds(1, 1));
}

__global__ void linger(Reading* out)
{
    long long start = clock64();
    while (clock64() - start < 20000) {
    }
    report(out, start, 0);
}

static void probe_placement(int sms)
{
    for (int blocks : {16, sms / 2, sms + sms / 4, 3 * sms}) {
        linger<<<blocks, 128>>>(readings);
        printf("SMs of %d blocks:", blocks);
        for (Reading reading : read_back(blocks))
            printf(" %u", reading.sm);
        printf("\n");
    }
}

struct SmSet {
    bool has[256];
};

// A block fills an SM, and works only if that SM is in the set.
__global__ void stream_l2(Reading* out, uint4* data, SmSet set, bool writes)
{
    unsigned sum = 0;
    long long start = clock64();
    if (set.has[sm_number()]) {
#pragma unroll 8
        for (int i = 0; i < 256; i++) {
            uint4* p = data + (sm_number() * 4096 + i % 4 * 1024 + threadIdx.x + i / 4 * 8192) % (1 << 19);
            if (writes) {
                __stcg(p, make_uint4(0, 0, 0, 0));
            } else {
                uint4 v = __ldcg(p);
                sum += v.x + v.y + v.z + v.w;
            }
        }
    }
    report(out, start, sum);
}

static void probe_sm_groups(int sms, uint4* data)
{
    const int shared_bytes = 120 << 10;
    cudaFuncSetAttribute(stream_l2, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
    // Of each `period` SMs, the first `count` work.
    const int sets[][2] = {{1, 256}, {2, 256}, {4, 256}, {16, 256}, {1, 16}, {2, 16}, {4, 16}, {1, 4}, {2, 4}, {1, 2}, {1, 1}};
    for (bool writes : {false, true}) {
        for (auto [count, period] : sets) {
            SmSet set;
            for (int sm = 0; sm < 256; sm++)
                set.has[sm] = sm % period < count;
            for (int round = 0; round < 2; round++)
                stream_l2<<<sms, 1024, shared_bytes>>>(readings, data, set, writes);
            std::vector<double> rates;
            for (Reading reading : read_back(sms))
                if (set.has[reading.sm])
                    rates.push_back(256.0 * 1024 * sizeof(uint4) / reading.cycles);
            std::sort(rates.begin(), rates.end());
            printf("bytes a cycle that an SM %s L2, with %d of each %d SMs: least %.1f, median %.1f, most %.1f\n",
                   writes ? "writes to" : "reads from", count, period, rates[0], rates[rates.size() / 2], rates.back());
        }
    }
}

// The lines all stay in L2, so only their pages differ from one span to the next.
__global__ void chase_pages(Reading* out, const char* data, size_t step, int lines)
{
    long long start = 0;
    unsigned zero = 0;
    for (int round = 0; round < 3; round++) {
        start = clock64();
        for (int i = 0; i < lines; i++)
            zero = __ldcg((const unsigned*)(data + i * step + i % 256 * 128 + zero));
    }
    report(out, start, zero);
}

static void probe_translation()
{
    const int lines = 8192;
    for (size_t megabytes = 16; megabytes <= 65536; megabytes *= 2) {
        char* data;
        if (cudaMalloc(&data, (megabytes + 1) << 20))
            break;
        cudaMemset(data, 0, (megabytes + 1) << 20);
        chase_pages<<<1, 1>>>(readings, data, (megabytes << 20) / lines, lines);
        printf("latency of an L2 hit over %zu MB: %u\n", megabytes, read_back(1)[0].cycles / lines);
        cudaFree(data);
    }
    cudaGetLastError();
}

enum { FETCHES = 256 };

// The texels are zero, so a chain of reads stays in one place.
template <bool chained, typename Read> __device__ void time_reads(Reading* out, Read read)
{
    float sum = read(0.0f) + read(1.0f) + read(2.0f) + read(3.0f);
    __syncthreads();
    long long start = clock64();
#pragma unroll 8
    for (int i = 0; i < FETCHES; i++)
        sum = chained ? read(sum) : sum + read(i * (1.0f / 128));
    report(out, start, __float_as_uint(sum));
}

template <bool chained> __global__ void read_image(Reading* out, cudaTextureObject_t texture)
{
    time_reads<chained>(out, [=](float y) { return tex2D<float>(texture, threadIdx.x % 32, y); });
}

static void probe_textures()
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    cudaMallocArray(&resource.res.array.array, &format, 64, 64);
    std::vector<float> zeros(64 * 64);
    cudaMemcpy2DToArray(resource.res.array.array, 0, 0, zeros.data(), 256, 256, 64, cudaMemcpyHostToDevice);
    for (cudaTextureFilterMode filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
        cudaTextureDesc description = {};
        description.filterMode = filter;
        cudaTextureObject_t texture;
        cudaCreateTextureObject(&texture, &resource, &description, NULL);
        read_image<true><<<1, 32>>>(readings, texture);
        double latency = (double)read_back(1)[0].cycles / FETCHES;
        read_image<false><<<1, 1024>>>(readings, texture);
        printf("texture, %s: latency %.1f, reads a cycle %.2f\n", filter == cudaFilterModePoint ? "nearest" : "linear",
               latency, 1024.0 * FETCHES / read_back(1)[0].cycles);
    }
}

int main()
{
    cudaDeviceProp card;
    cudaGetDeviceProperties(&card, 0);
    printf("%s: %d SMs, %d copy engines, %d KB of L2\n", card.name, card.multiProcessorCount, card.asyncEngineCount,
           card.l2CacheSize >> 10);
    uint4* data;
    cudaMalloc(&readings, MOST_BLOCKS * sizeof(Reading));
    cudaMalloc(&data, 8 << 20);
    cudaMemset(data, 0, 8 << 20);
    probe_copies();
    probe_placement(card.multiProcessorCount);
    probe_sm_groups(card.multiProcessorCount, data);
    probe_textures();
    probe_translation();
}
