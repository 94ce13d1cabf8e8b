"""Whole programs: simt-cc, the CUDA APIs, the timeline, and the libraries for users."""

import json
import os
import re
import shlex
import shutil
import signal
import sys
import unittest
from unittest import mock

from support import BUILD, HARDWARE, KERNELS, ROOT, SIMT_RUN, ToolTest
from surroundings import IS_SANITISED

SIMT_CC = BUILD / "tools" / "simt-cc"
TOOLKIT = BUILD / "tools" / "toolkit"

# Its first argument chooses a scene.
SCENES = r"""
#include <chrono>
#include <string>
__global__ void fill(int *to) { to[threadIdx.x] = threadIdx.x; }
struct Empty { int x; __device__ Empty() {} };
__constant__ Empty constructed[2];
__global__ void nap(int *to) { for (int i = 0; i < 20; i++) __nanosleep(1000); *to = 1; }
int main(int, char **argv)
{
    std::string scene = argv[1];
    int host[32], *numbers, *others;
    cudaStream_t a, b;
    cudaEvent_t start, stop;
    cudaStreamCreate(&a), cudaStreamCreate(&b), cudaEventCreate(&start), cudaEventCreate(&stop);
    cudaMalloc(&numbers, sizeof host), cudaMalloc((void **)&others, sizeof host);
    if (scene == "host-pointer") fill<<<1, 32>>>(host);
    if (scene == "overflow") fill<<<1, 33>>>(numbers);
    if (scene == "device-pointer") return *(volatile int *)numbers;
    if (scene == "long-copy") cudaMemcpy(host, numbers + 1, sizeof host, cudaMemcpyDeviceToHost);
    if (scene == "double-free") cudaFree(numbers);
    if (scene == "leak") return 0;
    if (scene == "race" || scene == "ordered") {
        fill<<<1, 32, 0, a>>>(numbers);
        cudaEventRecord(stop, a);
        if (scene == "ordered") cudaStreamWaitEvent(b, stop);
        cudaMemcpyAsync(others, numbers, sizeof host, cudaMemcpyDeviceToDevice, b);
    }
    if (scene == "overlap") nap<<<1, 1, 0, a>>>(numbers), nap<<<1, 1, 0, b>>>(others), fill<<<1, 32>>>(numbers);
    if (scene == "clocks") {
        auto before = std::chrono::steady_clock::now();
        cudaEventRecord(start), cudaMemcpy(numbers, host, 100, cudaMemcpyHostToDevice), cudaEventRecord(stop);
        while (cudaEventQuery(stop) == cudaErrorNotReady) {}
        std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - before;
        float milliseconds;
        cudaEventElapsedTime(&milliseconds, start, stop);
        printf("%f %f\n", milliseconds / 1000, seconds.count());
    }
    cudaFree(numbers), cudaFree(others);
    puts(cudaGetErrorName(cudaGetLastError()));
}
"""

DRIVER = r"""
#include <cuda.h>
#include <stdio.h>
int main(void)
{
    CUcontext context; CUmodule module; CUfunction twice; CUdeviceptr data;
    int count, result[4];
    const char *early;
    cuGetErrorName(cuDeviceGetCount(&count), &early);
    cuInit(0), cuCtxCreate(&context, 0, 0), cuModuleLoad(&module, "twice.ptx");
    int missing = cuModuleGetFunction(&twice, module, "thrice");
    cuModuleGetFunction(&twice, module, "twice"), cuMemAlloc(&data, sizeof result), cuMemsetD32(data, 21, 4);
    void *arguments[] = {&data};
    cuLaunchKernel(twice, 1, 1, 1, 3, 1, 1, 0, NULL, arguments, NULL), cuMemcpyDtoH(result, data, sizeof result);
    cuModuleUnload(module);
    int stale = cuLaunchKernel(twice, 1, 1, 1, 3, 1, 1, 0, NULL, arguments, NULL);
    printf("%s %d %d %d %d\n", early, missing, result[2], result[3], stale);
    return cuCtxDestroy(context);
}
"""
TWICE = 'extern "C" __global__ void twice(int *x) { x[threadIdx.x] *= 2; }\n'


@unittest.skipUnless(shutil.which("c++"), "whole programs need a C++ compiler")
class ProgramTest(ToolTest):
    def run_with(self, options, *words, status=0):
        with mock.patch.dict(os.environ, SIMT_OPTIONS=options):
            return self.run_tool(*words, status=status)

    def test_programs_print_what_they_print_on_an_h100(self):
        compiler = shlex.quote(str(SIMT_CC))  # it splits this into words again
        done = self.run_tool(sys.executable, HARDWARE / "programs" / "check", "--cc", shlex.quote(compiler))
        self.assertRegex(done.stdout, r"^[1-9]\d* passed, 0 failed\n$")

    def test_scenes(self):
        self.run_tool(SIMT_CC, self.write("scenes.cu", SCENES), "-o scenes")
        for check in (self.check_mistakes, self.check_races, self.check_timeline, self.check_clocks):
            with self.subTest(check.__name__):
                check()

    def check_mistakes(self):
        for scene, error, explanation in [
            ("host-pointer", "cudaErrorIllegalAddress", "the argument 'to' of 'fill' is a host pointer"),
            ("overflow", "cudaErrorIllegalAddress", r"scenes.cu:4: error: out-of-bounds: .*numbers"),
            ("long-copy", "cudaErrorInvalidValue", "cudaMemcpy: .* pass the end of 'numbers'"),
            ("double-free", "cudaErrorInvalidValue", "cudaFree: a double free.*'numbers'"),
        ]:
            done = self.run_tool("./scenes", scene)
            self.assertEqual(done.stdout, error + "\n")
            self.assertRegex(done.stderr, explanation)
        if not IS_SANITISED:
            crash = self.run_tool("./scenes device-pointer", status=-signal.SIGSEGV)
            self.assertIn("the host dereferenced a device pointer, into 'numbers'", crash.stderr)
        self.assertIn("leak: 'others', of 128 bytes", self.run_with("--check", "./scenes leak").stderr)
        self.assertIn("did you mean '--check'", self.run_with("--chek", "./scenes leak", status=2).stderr)

    def check_races(self):
        self.run_with("--check", "./scenes overflow", status=1)
        self.run_with("--check", "./scenes ordered")
        done = self.run_with("--check --json out.json", "./scenes race", status=1)
        self.assertIn("on stream 2 reads byte 0 of 'numbers', which fill on stream 1 writes", done.stderr)
        findings = json.loads((self.folder / "out.json").read_text("utf-8"))["findings"]
        self.assertEqual([finding["kind"] for finding in findings], ["race"])

    def check_timeline(self):
        self.run_with("--kernel nap --json out.json --trace-file trace.json --report out.html", "./scenes overlap")
        stats = json.loads((self.folder / "out.json").read_text("utf-8"))
        first, second, last = stats["timeline"]
        self.assertLess(second["start_ns"], first["end_ns"])
        self.assertEqual(last["start_ns"], second["end_ns"])
        self.assertEqual(["cycles" in launch for launch in stats["launches"]], [True, True, False])
        events = json.loads((self.folder / "trace.json").read_text("utf-8"))["traceEvents"]
        self.assertEqual([event["name"] for event in events if event["ph"] == "X"], ["nap", "nap", "fill"])
        self.assertIn('"queue":"stream 2"', (self.folder / "out.html").read_text("utf-8"))

    def check_clocks(self):
        """A copy that takes a second in the simulation takes one for the program."""
        done = self.run_with("--set copy_latency_ns=1000000000", "./scenes clocks")
        by_events, by_host = map(float, done.stdout.split()[:2])
        self.assertAlmostEqual(by_events, 1, places=1)
        self.assertGreaterEqual(by_host, 1)

    def test_simt_run_builds_a_program_where_pinning_and_streams_pay(self):
        done = self.run_tool(SIMT_RUN, KERNELS / "programs" / "transfers.cu", "--timed-repeats 1")
        pageable, pinned, overlapped = map(int, re.findall(r"(\d+) us, last element 5625", done.stdout))
        self.assertGreater(pageable, 2 * pinned)
        self.assertGreater(pinned, overlapped)

    def test_overloaded_kernels_are_told_apart(self):
        source = self.write("overloads.cu", """
            namespace n { static __global__ void add(int *p) { *p += 1; } static __global__ void add(float *) {} }
            template <class T> __global__ void add(T *p) { *p += 10; }
            template <class T> __global__ void add(T *p, int x) { *p += x; }
            __managed__ int sum;
            int main() { n::add<<<1, 1>>>(&sum); add<<<1, 1>>>(&sum); add<<<1, 1>>>(&sum, 100);
                         cudaDeviceSynchronize(); return sum; }""")
        self.run_tool(SIMT_CC, "-run", source, status=111)

    def test_driver_api_loads_ptx(self):
        self.run_tool(SIMT_CC, "-ptx", self.write("twice.cu", TWICE))
        self.run_tool(SIMT_CC, self.write("main.c", DRIVER), "-lcuda")
        self.assertEqual(self.run_tool("./a.out").stdout, "CUDA_ERROR_NOT_INITIALIZED 500 42 21 400\n")

    @unittest.skipIf(IS_SANITISED, "the host compiler alone does not link the sanitizers")
    def test_toolkit_builds_a_shared_library(self):
        self.write("twice.cu", TWICE + "int doubled(int x) { int *p; cudaMallocManaged(&p, 4); *p = x;"
                   "twice<<<1, 1>>>(p); cudaDeviceSynchronize(); return *p; }")
        self.write("main.cpp", "int doubled(int); int main() { return doubled(21); }")
        self.run_tool(TOOLKIT / "bin" / "nvcc", "-O3 -G -arch=sm_90 -std=c++14 -Xcompiler -fPIC,-Wall -c twice.cu")
        self.run_tool("c++ -shared twice.o -o libtwice.so -L", TOOLKIT / "lib64", "-lcudart")
        self.run_tool("c++ main.cpp ./libtwice.so")
        self.run_tool("./a.out", status=42)

    @unittest.skipIf(IS_SANITISED, "the host compiler alone does not link the sanitizers")
    @unittest.skipUnless(shutil.which("cmake"), "CMake is not installed")
    def test_cmake_takes_the_toolkit_for_cuda(self):
        self.write("my headers/answer.h", "#define ANSWER 42")
        self.write("main.cu", "#include <answer.h>\n__managed__ int x; __global__ void set() { x = ANSWER; }\n"
                   "int main() { set<<<1, 1>>>(); cudaDeviceSynchronize(); return x; }")
        self.write("CMakeLists.txt", """cmake_minimum_required(VERSION 3.18)
            project(example LANGUAGES CUDA)
            add_executable(example main.cu)
            target_include_directories(example PRIVATE "my headers")""")
        with mock.patch.dict(os.environ, CUDACXX=str(TOOLKIT / "bin" / "nvcc")):
            self.run_tool("cmake -G Ninja -B out")
        self.run_tool("cmake --build out")
        self.run_tool("out/example", status=42)

    def test_options_may_be_pasted_from_slides(self):
        self.write("my main.c", "int main(void) { return STATUS; }")
        self.run_tool(SIMT_CC, "\u2013run\u00a0\u2013arch=sm_20 \u2013DSTATUS=7 \u201cmy main.c\u201d", status=7)

    def test_what_is_lacking_fails_by_name(self):
        for text, name in [("#include <thrust/sort.h>", "does not have Thrust"), ("cudaGraph_t graph;", "cudaGraph_t"),
                           ("__global__ void k() { oops; }", "bad.cu:2:")]:
            self.assertIn(name, self.run_tool(SIMT_CC, "-c", self.write("bad.cu", "\n" + text), status=2).stderr)
        self.assertIn("library cublas", self.run_tool(SIMT_CC, "bad.cu -lcublas", status=2).stderr)


class LibraryTest(ToolTest):
    def test_only_public_names_are_exported(self):
        for flag, library in (("-g", "libsimt.a"), ("-D", "libsimt.so")):
            listing = self.run_tool("nm --defined-only", flag, BUILD / library).stdout
            names = re.findall(r"^\w+ \w (\S+)", listing, re.M)
            self.assertIn("simt_launch", names)
            self.assertEqual([name for name in names if not name.startswith("simt_")], [])

    @unittest.skipIf(IS_SANITISED, "the host compiler alone does not link the sanitizers")
    def test_the_manuals_example_runs(self):
        (example,) = re.findall(r"```c\n(.*?)```", (ROOT / "docs" / "library.md").read_text("utf-8"), re.S)
        self.run_tool("cc", self.write("example.c", example), "-I", ROOT / "sim" / "api", BUILD / "libsimt.a",
                      "-lm -pthread")
        self.assertRegex(self.run_tool("./a.out").stdout, r"^31 squared is 961, after \d+ cycles\n$")
