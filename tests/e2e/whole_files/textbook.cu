// A file as a course hands it out: system headers, helpers, classes and main, none of which the device needs.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "cuda_runtime.h"
#include "device_launch_parameters.h"

using namespace std;
using Clock = std::chrono::high_resolution_clock;

#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { cerr << #call; exit(1); } } while (0)
#define imin(a, b) (a < b ? a : b)

const int N = 33 * 1024, threadsPerBlock = 256;
const int blocksPerGrid = imin(32, (N + threadsPerBlock - 1) / threadsPerBlock);
static const string title = "dot } product";
map<string, vector<pair<int, float>>> timings{{"a", {{1, 2.0f}}}};
auto report = [](const string &s) { cout << s << '}' << endl; };

class Timer {
    cudaEvent_t start, stop;
    function<void(float)> done;
public:
    explicit Timer(function<void(float)> f) : start{}, stop{}, done{f} { cudaEventCreate(&start); }
    virtual ~Timer();
    template <typename T> friend ostream &operator<<(T &, const Timer &);
};
Timer::~Timer() { try { done(0); } catch (...) {} }

struct Matrix {
    int width, height;
    float *elements;
    Matrix() = default;
    Matrix(const vector<float> &values, int w) : width(w), height(values.size() / w) {}
    string describe() const { return to_string(width); }
    void print(ostream &out = cout) const;
    __host__ __device__ float &at(int row, int column) const { return elements[row * width + column]; }
};

template <typename T> struct Limits { static constexpr int digits = 0; };
template <> struct Limits<string> { static constexpr int digits = -1; };
template <> struct Limits<float> { static constexpr int digits = 24; };

__host__ __device__ inline void log_value(float x)
{
#ifdef __CUDA_ARCH__
    printf("%f\n", x);
#else
    cout << x << endl;
#endif
}

__global__ void dot(const Matrix a, Matrix b, float *partial)
{
    __shared__ float cache[threadsPerBlock];
    cache[threadIdx.x] = a.at(0, threadIdx.x) * b.at(threadIdx.x, 0) + Limits<float>::digits;
    __syncthreads();
    partial[blockIdx.x % blocksPerGrid] = cache[N % threadsPerBlock];
    log_value(cache[0]);
}

extern "C" {
__global__ void plain(float *x) { *x = 1; }
int host_only(FILE *file) { return fgetc(file); }
}

int main(int argc, char *argv[])
{
    Timer timer([&](float ms) { timings[argv[0]].emplace_back(argc, ms); });
    dot<<<blocksPerGrid, threadsPerBlock>>>(Matrix(), Matrix(), nullptr);
    CHECK(cudaDeviceSynchronize());
}
