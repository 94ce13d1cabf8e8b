"""The shape of the compiler's PTX. What it computes is tested against the host's compiler and against hardware."""

import re
import shutil
import unittest

from support import HARDWARE, SIMT_AS, ToolTest


class Optimiser(ToolTest):
    def ptx(self, parameters: str, body: str, before: str = "", flags: str = "") -> str:
        source = f"{before}\n__global__ void k({parameters})\n{{\nint t = threadIdx.x;\n{body}\n}}\n"
        self.run_tool(SIMT_AS, self.write("k.cu", source), "-o k.ptx", flags)
        return (self.folder / "k.ptx").read_text()

    def assert_counts(self, ptx: str, expected: dict[str, int]) -> None:
        self.assertEqual({word: ptx.count(word) for word in expected}, expected, ptx)

    def test_aligned_structures_move_as_vectors(self) -> None:
        ptx = self.ptx("float4 *a, float3 *b", "float4 v = a[t]; v.x += b[t].x + b[t].y; a[t] = v;")
        self.assert_counts(ptx, {"ld.global.v4": 1, "st.global.v4": 1, "ld.global.f32": 2, ".local": 0})

    def test_only_unwritten_restrict_pointers_use_the_read_only_cache(self) -> None:
        ptx = self.ptx("const int *__restrict__ a, int *__restrict__ b, const int *c", "b[t] += a[t] + c[t];")
        self.assert_counts(ptx, {"ld.global.nc": 1, "ld.global.u32": 2})

    def test_a_load_is_repeated_only_after_a_possible_write(self) -> None:
        for between, loads in [("", 1), ("s[t] = 1;", 1), ("a[t + 1] = 1;", 1), ("b[0] = 1;", 2),
                               ("__syncthreads();", 2)]:
            with self.subTest(between):
                ptx = self.ptx("int *a, int *b", f"__shared__ int s[32]; int x = a[t]; {between} b[t] = x * a[t];")
                self.assert_counts(ptx, {"ld.global": loads})

    def test_a_sum_in_a_loop_test_becomes_a_counter(self) -> None:
        ptx = self.ptx("int *a, int lag, int n", "int s = 0; for (int i = t; i + lag < n; i += 7) s += a[i]; a[t] = s;")
        self.assertRegex(ptx, r"add\.s32 (%r\d+), \1, 7;[^$]*setp\.lt\.s32 %p\d+, \1,")
        launch = self.launch(self.folder / "k.cu", "--grid 1 --block 1 --arg a=i32:99:iota --arg lag=5 --arg n=90")
        self.assertEqual(launch.buffers["a"][0], sum(range(0, 85, 7)))

    def test_volatile_accesses_all_stay(self) -> None:
        ptx = self.ptx("volatile int *a", "a[0] = a[1] + a[1]; a[0] = 2; while (a[2]) {}")
        self.assert_counts(ptx, {"st.volatile.global": 2})
        self.assertGreaterEqual(ptx.count("ld.volatile.global"), 3)

    def test_spaces_are_inferred_through_calls_and_choices(self) -> None:
        ptx = self.ptx("int *g", "__shared__ int a[32], b[32]; put(t & 1 ? a : b); put(g); put(t & 2 ? a : g);",
                       "__device__ void put(int *p) { atomicAdd(p, 1); }")
        self.assert_counts(ptx, {"atom.shared.add": 1, "atom.global.add": 1, "atom.add": 1})

    def test_unrolling(self) -> None:
        for head, loads in [("for (int i = 0; i < 16; i++)", 16), ("for (int i = 0; i < n; i++)", 5),
                            ("for (int i = 64; i > 0; i /= 2)", 7),
                            ("#pragma unroll 1\nfor (int i = 0; i < 4; i++)", 1),
                            ("#pragma unroll 3\nfor (int i = 0; i < n; i++)", 4),
                            ("#pragma unroll\nfor (int i = 0; i < 500; i++)", 500)]:
            with self.subTest(head):
                ptx = self.ptx("float *a, int n", f"float sum = 0;\n{head} sum += a[t + i];\na[t] = sum;")
                self.assert_counts(ptx, {"ld.global": loads})

    def test_a_barrier_is_not_copied_for_an_unknown_number_of_trips(self) -> None:
        ptx = self.ptx("int *a, int n", "for (int i = 0; i < n; i++) { a[i] = t; __syncthreads(); }"
                                        "while (__syncthreads_or(a[t]--)) a[0]++;")
        self.assert_counts(ptx, {"bar.sync": 1, "bar.red": 1})

    def test_a_store_before_an_early_return_stays_apart_from_one_after_a_barrier(self) -> None:
        ptx = self.ptx("int *a, int n", "int *p = a + t; if (t >= n) { *p = 0; return; } __syncthreads(); *p = 1;")
        self.assert_counts(ptx, {"st.global": 2})

    def test_short_branches_become_selects_unless_asked_not_to(self) -> None:
        body = "int x = a[t]; if (x & 1) x = 3 * x + 1; else x /= 2; a[t] = x;"
        self.assert_counts(self.ptx("unsigned *a", body), {"bra": 0, "//@ select": 1})
        self.assert_counts(self.ptx("unsigned *a", body, flags="-O0"), {"selp": 0, "@!%p": 1})

    def test_a_loop_is_split_on_a_flag_only_if_all_threads_share_it(self) -> None:
        loop = "\n#pragma unroll 1\nfor (int i = 0; i < n; i++) if ({}) a[i] = t; else atomicAdd(a, i);"
        self.assert_counts(self.ptx("int *a, int n", loop.format("n & 1")), {"nounroll": 2})
        self.assert_counts(self.ptx("int *a, int n", loop.format("t & 1")), {"nounroll": 1})

    def test_a_location_is_read_anew_on_each_turn_of_a_cycle_with_two_entries(self) -> None:
        source = """__global__ void k(int *a, int n) {
            for (int i = 0; i < n; i++) {
                int turns = n;
                if (i & 1) goto middle;
                top: turns--;
                middle: a[0] += 1;
                if (turns > 0) goto top;
            }
        }"""
        launch = self.launch(self.write("k.cu", source), "--grid 1 --block 1 --arg a=i32:1 --arg n=3")
        self.assertEqual(launch.buffers["a"], [3 + 4 + 3])

    def test_arithmetic_is_fused_and_division_by_a_constant_is_not_division(self) -> None:
        ptx = self.ptx("float *a, int n", "a[t / 7 + t * n] = a[0] * a[1] + a[2] + n % 10;")
        self.assert_counts(ptx, {"fma.rn.f32": 1, "div.": 0, "rem.": 0})

    def test_each_local_array_is_its_own_variable(self) -> None:
        ptx = self.ptx("int *p", "int a[5] = {t}, b[2][3] = {{t}}, c[2] = {t, 1}; *p = a[p[1]] + b[p[2]][1] + c[1];")
        self.assertEqual(re.findall(r'//@ variable \w+ (.*)', ptx), ['"a" i32 4 5', '"b" i32 4 2 3'])

    def test_an_array_in_a_structure_parameter_is_read_in_place(self) -> None:
        ptx = self.ptx("Table table, float *out", "out[t] = table.values[t];", "struct Table { float values[32]; };")
        self.assert_counts(ptx, {".local": 0, "ld.param.f32": 1})

    def test_bad_inline_assembly_is_an_error(self) -> None:
        for statement, message in [('asm("mov.u32 %0, %1;" : "=r"(t));', "names operand 1"),
                                   ('asm("mov.u32 %0, 1;" : "=q"(t));', "unknown asm constraint"),
                                   ('asm("mov.u64 %0, 1;" : "=l"(t));', "is for 8 bytes"),
                                   ('asm volatile("bar.sync %0;" : : "n"(t));', "not a constant")]:
            with self.subTest(statement):
                source = self.write("k.cu", f"__global__ void k()\n{{ int t = threadIdx.x;\n{statement} }}")
                self.assertRegex(self.run_tool(SIMT_AS, source, "-o k.ptx", status=2).stderr, f"k.cu:3:.*{message}")

    @unittest.skipUnless(shutil.which("ptxas"), "needs NVIDIA's ptxas")
    def test_ptxas_accepts_the_language_cases(self) -> None:
        for source in sorted((HARDWARE / "cases").glob("lang_*")):
            with self.subTest(source.name):
                self.run_tool(SIMT_AS, source, "-o k.ptx")
                self.run_tool("ptxas -O0 -arch=sm_90 k.ptx -o k.cubin")
