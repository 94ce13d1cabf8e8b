/* Reads the input as a GPU's configuration file, and times a kernel that uses each part of that GPU. */
#include "tests/fuzz/fuzz.h"

static const char kernel[] =
    "__constant__ float scale[2] = {2, 3};\n"
    "__device__ __noinline__ int depth(int n) { return n > 0 ? depth(n - 1) * n + 1 : 0; }\n"
    "__global__ void everything(cudaTextureObject_t texture, int *indices, float *out, double *wide)\n"
    "{\n"
    "    __shared__ float tile[64];\n"
    "    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, own[8] = {t};\n"
    "    tile[t * 2 % 64] = out[indices[i] * 33] * scale[t & 1] + tex2D<float>(texture, t, i);\n"
    "    __syncthreads();\n"
    "    for (int trip = 0; trip < t % 3; trip++)\n"
    "        own[indices[trip] % 8] += __shfl_xor_sync(__activemask(), trip, 1) + depth(trip);\n"
    "    atomicAdd(&tile[t % 4], sqrtf(tile[t]));\n"
    "    __threadfence();\n"
    "    wide[i] = wide[i] / atomicAdd(indices + 512, own[t % 8]) + clock();\n"
    "    out[i * 9] = tile[63 - t];\n"
    "    if (!t)\n"
    "        free(malloc(16));\n"
    "}\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct simt_module *module;
    if (!module) {
        struct simt_source source = {sizeof source, .text = kernel, .language = SIMT_CUDA};
        module = simt_module_create(&source, NULL);
        require(module, "the kernel compiles", kernel);
    }
    const char *path = scratch_file("gpu", data, size);
    const struct variation *chosen;
    for (size_t i = 0; (chosen = variation_for(data, size, i)); i++) {
        struct variation variation = *chosen;
        variation.gpu = path;
        variation.keeps_settings = true;
        launch_kernels(module, &variation);
    }
    return 0;
}
