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


class UnsetVariableTest(ToolTest):
    def warnings(self, body: str) -> list[str]:
        source = self.write("unset.cu", "__device__ void set(int &x) { x = 1; }\n"
                                        f"__global__ void kernel(int *a, int n) {{ int x; {body} }}")
        return re.findall(r"unset.cu:2:\d+: warning: (.*)", self.run_tool(SIMT_AS, source).stderr)

    def test_a_read_that_must_come_first_gets_a_warning(self) -> None:
        for body in ("*a = x;", "for (int i = 0; i < n; i++) x += a[i]; *a = x;", "if (n) x++; else x--; *a = x;",
                     "while (n--) if (a[n] > x) x = a[n];"):
            with self.subTest(body):
                self.assertEqual(self.warnings(body), ["'x' is used before it is given a value"])

    def test_one_that_may_come_later_gets_none(self) -> None:
        for body in ("if (n) x = 1; if (n) *a = x;", "set(x); *a = x;", "int *p = &x; *p = 1; *a = x;",
                     "for (int i = 0; i < n; i++) { if (i) a[i] = x; x = i; }", "(void)x; *a = sizeof x;",
                     'asm("mov.u32 %0, 1;" : "=r"(x)); *a = x;', "[&] { x = 1; }(); *a = x;",
                     "u_int8_t small = x = 1; *a = small + x;"):
            with self.subTest(body):
                self.assertEqual(self.warnings(body), [])


class SlipTest(ToolTest):
    def test_assignment_and_comparison_are_told_apart(self) -> None:
        for body, warning in (("if (*a = 0) a[1] = 1;", "did you mean '=='?"), ("*a == 1;", "did you mean '='?"),
                              ("if ((*a = 0)) a[1] = 1;", None), ("while (*a = a[1]) a++;", None),
                              ("if (int x = 1) *a = x;", None), ("*a = ({ a[1] == 1; });", None)):
            with self.subTest(body):
                source = self.write("slip.cu", f"__global__ void kernel(int *a) {{ {body} }}")
                self.assertEqual(re.findall(r"warning: .*; (.*)", self.run_tool(SIMT_AS, source).stderr),
                                 [warning] if warning else [])

    def test_small_things_from_the_standard_headers_are_known(self) -> None:
        source = self.write("known.cu", """#include <functional>
            __global__ void kernel(double_t *a) { a[0] = std::multiplies<float_t>()(3, 0.5f) + std::less<>()(1, 2.5);
                                                  a[1] = sizeof __DATE__ + sizeof(off_t) + EXIT_FAILURE; }""")
        self.assertEqual(self.launch(source, "--grid 1 --block 1 --arg a=f64:2").buffers["a"], [2.5, 12 + 8 + 1])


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


if __name__ == "__main__":
    unittest.main()
