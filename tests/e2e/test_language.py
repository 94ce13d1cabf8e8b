"""The bundled compiler's front end: the language, its messages, whole files and its limits."""

import re
import shutil
import unittest
from pathlib import Path

from support import SIMT_AS, ToolTest

HERE = Path(__file__).resolve().parent
SELF_CHECKING = sorted((HERE / "language").glob("*.c[ul]"))
HOST_COMPILER = shutil.which("g++")


class LanguageTest(ToolTest):
    """Each file in language/ checks itself; check.h says how."""

    def assert_checks_hold(self, source: Path, results: list[int]) -> None:
        passed, failed, *lines = results
        self.assertEqual(lines[:failed], [], "the lines of the checks that failed")
        self.assertEqual(passed, len(re.findall(r"\bCHECK\(", source.read_text("utf-8"))))

    def test_checks_hold(self) -> None:
        for source in SELF_CHECKING:
            for flags in ("", "-O0"):
                with self.subTest(source.name, flags=flags):
                    launch = self.launch(source, flags, "--kernel test --functional --grid 1 --block 1",
                                         "--arg results=i32:32 --arg one=1")
                    self.assert_checks_hold(source, launch.buffers["results"])

    @unittest.skipUnless(HOST_COMPILER, "needs g++")
    def test_the_host_compiler_agrees(self) -> None:
        for source in SELF_CHECKING:
            if source.suffix == ".cu" and not source.name.startswith("cuda_"):
                with self.subTest(source.name):
                    self.run_tool(f"{HOST_COMPILER} -std=gnu++17 -w -DHOST -x c++", source, "-o program")
                    self.assert_checks_hold(source, [int(line) for line in self.run_tool("./program").stdout.split()])


class DiagnosticsTest(ToolTest):
    """Each file in diagnostics/ stands beside the messages that it must get."""

    def test_messages(self) -> None:
        for source in sorted((HERE / "diagnostics").glob("*.c[ul]")):
            with self.subTest(source.name):
                shutil.copy(source, self.folder)
                done = self.run_tool(SIMT_AS, source.name, "-o out.ptx", status=2)
                self.assertEqual(done.stderr, source.with_suffix(".txt").read_text("utf-8"))


class WholeFileTest(ToolTest):
    def entries(self, *words: str | Path) -> list[str]:
        self.run_tool(SIMT_AS, *words, "-o out.ptx")
        return sorted(re.findall(r"\.entry (\S+?)\(", (self.folder / "out.ptx").read_text("utf-8")))

    def test_kernels_have_the_names_that_nvcc_gives_them(self) -> None:
        for source in sorted((HERE / "whole_files").glob("*.cu")):
            with self.subTest(source.name):
                self.assertEqual(self.entries(source), source.with_suffix(".txt").read_text("utf-8").split())

    def test_a_kernel_template_is_instantiated_by_name(self) -> None:
        source = self.write("fill.cu", """
            struct Twice { __device__ int operator()(int x) { return 2 * x; } };
            template <typename T, int N, class F = Twice> __global__ void fill(T *out) { *out = F()(N) / T(4); }""")
        for kernel, buffer, expected in (("fill<float,3>", "f32", 1.5), ("fill<uint8_t, 1 << 3>", "u8", 4)):
            launch = self.launch(source, f"--kernel '{kernel}' --grid 1 --block 1 --arg out={buffer}:1")
            self.assertEqual(launch.buffers["out"], [expected])
        self.assertIn("as in 'fill<float,256>'", self.refusal(source, "--kernel fill --grid 1 --block 1"))
        self.assertIn("must be a type", self.refusal(source, "--kernel 'fill<3,3>' --grid 1 --block 1"))

    def test_headers_are_found_and_options_define_macros(self) -> None:
        self.write("lib/outer.h", '#pragma once\n#include "inner.h"\nstruct Once {};\n')
        self.write("lib/inner.h", "#define NAME(x) JOIN(x, SUFFIX)\n#define JOIN(a, b) GLUE(a, b)\n")
        source = self.write("main.cu", """
            #define GLUE(a, b) a##b
            #include <outer.h>
            #include "lib/../lib/outer.h"
            #if FLAG == 1
            extern "C" __global__ void NAME(kernel)() {}
            #endif""")
        self.assertEqual(self.entries(source, "-I lib -D FLAG -D SUFFIX=_7"), ["kernel_7"])

    def test_user_macros_and_names_do_not_disturb_built_in_headers(self) -> None:
        source = self.write("clash.cu", """
            #define x ][
            #define T 5
            __device__ float fabsf(float) { return 7; }
            typedef int half;
            __global__ void kernel(float *out) { out[0] = fabsf(-1) + hypotf(-3, 4) + half(0.5) + T; }""")
        self.assertEqual(self.launch(source, "--grid 1 --block 1 --arg out=f32:1").buffers["out"], [17])


class LimitsTest(ToolTest):
    """Input that would exhaust the stack, memory or patience ends in an error."""

    def assert_refused(self, text: str, message: str) -> None:
        source = self.write("large.cu", text)
        self.assertIn(message, self.run_tool(SIMT_AS, source, "-o out.ptx", status=2).stderr)

    def test_deep_nesting(self) -> None:
        depth = 50_000
        for body in ("*a = " + "(" * depth + "1" + ")" * depth + ";", "{" * depth + "}" * depth,
                     "*a = " + "- " * depth + "*a;", "*a = " + "*a + " * depth + "1;", "if (*a) " * depth + ";",
                     "int " + "*" * depth + "p;", "int x[1] = " + "{" * depth + "}" * depth + ";"):
            with self.subTest(body[:20]):
                self.assert_refused(f"__global__ void kernel(int *a) {{ {body} }}", "nested too deeply")

    def test_endless_recursion(self) -> None:
        self.assert_refused('#include "large.cu"\n', "does a header include itself?")
        self.assert_refused("template <int N> __device__ void f() { f<N + 1>(); }\n"
                            "__global__ void kernel() { f<0>(); }", "more than 512 deep")
        self.assert_refused("constexpr int f(int n) { return f(n + 1); }\n__device__ int x[f(0)];",
                            "more than 512 deep")
        self.assert_refused("constexpr int f() { for (;;) {} }\n__device__ int x[f()];", "too many steps")

    def test_macros_that_explode(self) -> None:
        doubling = "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(40))
        self.assert_refused(f"#define M0\n{doubling}M40", "more than 8 million tokens")
        self.assert_refused("#define F(x) x\n" + "F(" * 300 + ")" * 300, "nested more than 256 deep")

    def test_huge_objects(self) -> None:
        self.assert_refused("__device__ int x[1L << 40][1L << 40];", "the array is too large")


if __name__ == "__main__":
    unittest.main()
