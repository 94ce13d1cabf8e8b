"""Input past each limit of docs/limits.md is refused with its place, and large input within them is accepted.

Run as a program, this prints the time and memory that each refusal takes."""

import os
import re
import resource
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import KERNELS, PTX_HEAD, SIMT_AS, SIMT_RUN, ToolTest, split_words

LAUNCH = "--kernel k --grid 1 --block 1 --arg a=i32:64 --functional"


def each(count, pattern, separator="\n"):
    """The pattern for each number, with @ for the number and @+ for the next."""
    return separator.join(pattern.replace("@+", str(i + 1)).replace("@", str(i)) for i in range(count))


def cuda(body, before=""):
    return "large.cu", f"{before}\n__global__ void k(int *a) {{ {body} }}\n"


def ptx(body, before=""):
    return "large.ptx", f"{PTX_HEAD}{before}\n.entry k(.param .u64 a) {{ .reg .b64 p; .reg .pred q;\n{body}\n}}\n"


DEEP = 50_000
NESTED = "nested too deeply"
TOKENS = "more than 8 million tokens"
MEMORY = "more than 512 MB of memory"
STEPS = "more than 100 million steps"

QUICK = {
    "brackets": (NESTED, lambda: cuda("*a = " + "(" * DEEP + "1" + ")" * DEEP + ";")),
    "blocks": (NESTED, lambda: cuda("{" * DEEP + "}" * DEEP)),
    "unary operators": (NESTED, lambda: cuda("*a = " + "- " * DEEP + "*a;")),
    "binary operators": (NESTED, lambda: cuda("*a = " + "*a + " * DEEP + "1;")),
    "ifs": (NESTED, lambda: cuda("if (*a) " * DEEP + ";")),
    "pointers": (NESTED, lambda: cuda("int " + "*" * DEEP + "p;")),
    "initialisers": (NESTED, lambda: cuda("int x[1] = " + "{" * DEEP + "}" * DEEP + ";")),
    "namespaces": (NESTED, lambda: cuda("", "namespace n {" * DEEP + "}" * DEEP)),
    "loops in source": ("nested more than 256 deep", lambda: cuda("while (*a) " * 257 + "--*a;")),
    "gotos": ("at most 16384 gotos", lambda: cuda("if (*a) goto end;" * 16385 + "end:;")),
    "conditions": ("nested", lambda: cuda("", "#if " + "(" * DEEP + "1" + ")" * DEEP + "\n#endif")),
    "include cycle": ("does a header include itself?", lambda: cuda("", '#include "large.cu"')),
    "macro calls": ("nested more than 256 deep", lambda: cuda("F(" * 300 + ")" * 300, "#define F(x) x")),
    "macro parameters": ("at most 1024 parameters", lambda: cuda("", f"#define F({each(1025, 'p@', ',')})")),
    "doubling macros": (TOKENS, lambda: cuda("M40", "#define M0\n" + each(40, "#define M@+ M@ M@"))),
    "doubling strings": (TOKENS, lambda: cuda("printf(M20);", f'#define M0 "{"a" * DEEP}"\n' +
                                              each(20, "#define M@+ M@ M@"))),
    "templates": ("more than 512 deep", lambda: cuda(
        "f<0>();", "template <int N> __device__ void f() { f<N + 1>(); }")),
    "constexpr calls": ("more than 512 deep", lambda: cuda(
        "int x[f(0)];", "constexpr int f(int n) { return f(n + 1); }")),
    "constexpr steps": ("more than 20 million", lambda: cuda("int x[f()];", "constexpr int f() { for (;;) {} }")),
    "constexpr memory": ("more than 256 MB", lambda: cuda("", "__device__ int x[1 << 30] = {1};")),
    "parameters": ("at most 1024 parameters", lambda: cuda("", f"__device__ void f({each(1025, 'int', ',')});")),
    "bases": ("more than 1024 bases", lambda: cuda("S60 s;", "struct S0 {};" + each(
        60, "struct L@ : S@ {}; struct R@ : S@ {}; struct S@+ : L@, R@ {};"))),
    "array": ("the array is too large", lambda: cuda("", "__device__ int x[1L << 40][1L << 40];")),
    "initial data": ("more than 16 MB", lambda: cuda("", "__device__ struct { int x[1 << 22], y; } s = {{}, 1};")),
    "local memory": ("at most 524288", lambda: cuda("int x[1 << 28]; x[a[1]] = 1; *a = x[*a];")),
    "shared memory": ("allows 49152", lambda: cuda("__shared__ char x[1L << 33]; *a = x[*a];")),
    "shared variables": ("at most 8191 shared variables", lambda: ptx(
        each(8192, ".shared .u8 v@; st.shared.u8 [v@], 0;"))),
    "local variables": ("at most 16384 local variables", lambda: ptx(
        each(16385, ".local .u8 v@; st.local.u8 [v@], 0;"))),
    "functions": ("more than 4096 functions", lambda: ptx("call f4097;", ".func f0 {}" +
                                                          each(4097, ".func f@+ { call f@; }"))),
    "indirect calls": ("more than 1000000 possible targets", lambda: ptx(
        "shape: .callprototype _ ();" + each(1001, "mov.u64 p, f@; call p, shape;"), each(1001, ".func f@ {}"))),
    "loops": ("nested more than 4096 deep", lambda: ptx(each(4097, "L@: not.b64 p, p;") + "".join(
        f"@q bra L{i};" for i in reversed(range(4097))))),
    "registers": ("more than 8 MB", lambda: ptx(".reg .b64 r<33000>;" + each(33000, "not.b64 r@, p;") +
                                                each(33000, "xor.b64 p, p, r@;"))),
    "ranges": ("more than the 64 MB", lambda: ptx("", each(100, ".global .u32 v@_<60000>;"))),
}

# These fill much of what a limit allows before they reach it.
SLOW = {
    "file": ("limit of 64 MB", lambda: cuda(" " * (64 << 20))),
    "tokens": (TOKENS, lambda: cuda("", "#define M " + ";" * 60_000_000)),
    "names": (MEMORY, lambda: cuda("", "#if 0\n" + " ".join(f"x{i}" for i in range(4_000_000)))),
    "template tree": (MEMORY, lambda: cuda("f<0, 0>();", """template <int D, long N> __device__ void f()
        { if constexpr (D < 40) { f<D + 1, 2 * N>(); f<D + 1, 2 * N + 1>(); } }""")),
    "overloads": (STEPS, lambda: cuda("", "template <int> struct S {};" + each(15000, "__device__ void f(S<@>) {}"))),
    "using directives": (STEPS, lambda: cuda("*a = n60::x;", "namespace n0 {}" + each(60, """
        namespace l@ { using namespace n@; } namespace n@+ { using namespace l@; using namespace n@; }"""))),
    "destructors": ("more than a million operations", lambda: cuda(
        each(5000, "D d@{a}; if (*a) return;"), "struct D { int *p; __device__ ~D() { ++*p; } };")),
    "inlining": ("more than 3 million operations", lambda: cuda("f3000(a);", "__device__ void f0(int *) {}" + each(
        3000, "__device__ void f@+(int *a) { a[*a]++; f@(a); }"))),
    "unrolling": ("million operations", lambda: cuda("", each(
        400, '__global__ void k@(int *a) { _Pragma("unroll") for (int i = 0; i < 4000; i++) a[*a] += i; }'))),
    "library calls": ("more than 500000 operations", lambda: cuda(
        "double x = *a;" + "x = pow(sin(x), tgamma(x));" * 1000 + "*a = x;")),
    "PTX memory": (MEMORY, lambda: ptx("not.b64 p,p;" * 5_000_000)),
    "instructions": ("more than 500000 instructions", lambda: ptx("not.b64 p, p;\n" * 500_001)),
}
HAS_NO_PLACE = {"file"}


class LimitsTest(ToolTest):
    def check_refusals(self, cases):
        for name, (message, make) in cases.items():
            with self.subTest(name):
                refusal = self.refusal(self.write(*make()), LAUNCH)
                self.assertIn(message, refusal)
                self.assertLess(len(refusal), 100_000)
                if name not in HAS_NO_PLACE:
                    self.assertRegex(refusal, r"large\.(cu|ptx):\d+(:\d+)?: error: .*" + re.escape(message))

    def test_refusals(self):
        self.check_refusals(QUICK)

    @unittest.skipIf(os.environ.get("SIMT_SHORT_TESTS"), "too large under the sanitizers")
    def test_refusals_that_take_time(self):
        self.check_refusals(SLOW)

    def test_a_long_chain_of_calls_is_inlined(self):
        source = cuda("*a = f3000(a[1]);", "__device__ int f0(int x) { return x + 7; }" +
                      each(3000, "__device__ int f@+(int x) { return f@(x); }"))
        self.assertEqual(self.launch(self.write(*source), LAUNCH).buffers["a"][0], 7)

    def test_thousands_of_values_can_live_through_thousands_of_branches(self):
        source = cuda(each(2500, "int v@ = 0; if (a[1] < @ % 3) { a[2]++; v@ = a[3] + @; }") + each(2500, "*a += v@;"))
        self.assertEqual(self.launch(self.write(*source), LAUNCH).buffers["a"][0], sum(i for i in range(2500) if i % 3))

    def test_warnings_are_cut_short_but_errors_still_show(self):
        messages = self.refusal(self.write(*cuda("", "#warning again\n" * 5000 + "#error enough")), LAUNCH)
        self.assertEqual(messages.count("warning: #warning again"), 100)
        self.assertIn("further warnings are not shown", messages)
        self.assertIn("error: #error enough", messages)

    def test_local_memory_must_fit_the_gpu(self):
        source = self.write(*cuda("int x[100000]; x[a[1]] = 1; *a = x[*a];"))
        self.assertIn(f"need {132 * 2048 * 400000 >> 20} MB of local memory",
                      self.refusal(source, LAUNCH, "--grid 9999 --block 1024"))

    @unittest.skipIf(os.environ.get("SIMT_SHORT_TESTS"), "too large under the sanitizers")
    def test_endless_output_is_stopped(self):
        for format_, message in (("%1000d", "printed more than 128 MB"), ("%4000d" * 40, "4 MB of output at once")):
            source = self.write(*cuda(f'for (int i = 0;; i++) printf("{format_}"{", i" * format_.count("%")});'))
            done = subprocess.run(split_words((SIMT_RUN, source, LAUNCH, "--grid 300 --block 64")), text=True,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
            self.assertEqual(done.returncode, 1)
            self.assertIn(message, done.stderr)

    def test_recursion_with_large_frames_is_bounded_but_a_few_warps_can_go_deep(self):
        source = self.write("deep.cu", """__device__ __noinline__ int down(int left, int at, bool waits) {
            volatile int cells[256];
            cells[at] = left;
            if (waits) __syncthreads();
            return left ? down(left - 1, at, waits) + cells[at] : 0;
        }
        __global__ void k(int *a, int every, int depth) {
            int warp = blockIdx.x * 32 + threadIdx.x / 32;
            if (warp % every == 0 && warp < 32 * every)
                a[blockIdx.x] = down(depth, a[264], every == 1);
        }""")
        options = "--grid 264 --block 1024 --registers 32 --arg a=i32:265 --arg depth=100 --functional"
        self.assertEqual(self.launch(source, options, "--arg every=132").buffers["a"][:132:33], [sum(range(101))] * 4)
        self.assertEqual(self.launch(source, options, "--arg every=1", status=1).findings, [("stack-overflow", 5)])
        self.assertIn("the stacks of its SM's warps are full",
                      self.run_tool(SIMT_RUN, source, options, "--arg every=1", status=1).stderr)

    @unittest.skipIf(os.environ.get("SIMT_SHORT_TESTS"), "the sanitizers need more addresses")
    def test_the_checker_forgets_freed_blocks_but_not_live_ones(self):
        source = self.write("churn.cu", """__global__ void k(int *a) {
            __shared__ int *kept;
            if (threadIdx.x == 0) kept = (int *)malloc(4);
            __syncthreads();
            if (threadIdx.x == 0) *kept = 1;
            for (int i = 0; threadIdx.x == 32 && i < 2000; i++) {
                int *p = (int *)malloc(1 << 19);
                p[a[0]] = i;
                a[1] += p[0];
                free(p);
            }
            if (threadIdx.x == 32) *kept = 2;
        }""")
        # The shadows of all 2,000 blocks would need 4 GB of addresses.
        limited = self.write("limited.sh", 'ulimit -v 1000000 && exec "$@"')
        done = self.run_tool("sh", limited, SIMT_RUN, source, "--grid 1 --block 64 --arg a=i32:2 --functional",
                             "--check --threads 1 --print a", status=1)
        self.assertIn("churn.cu:12: error: race", done.stderr)
        self.assertIn(str(sum(range(2000))), done.stdout)

    def test_much_output_loses_no_line(self):
        source = self.write(*cuda('for (int i = 0; i < 40; i++) printf("%200d\\n", 40 * threadIdx.x + i);'))
        for mode in ("--functional", ""):
            run = self.launch(source, "--grid 1 --block 256 --arg a=i32:1 --quiet", mode)
            self.assertEqual(sorted(map(int, run.stdout.split())), list(range(40 * 256)))

    def test_launches_and_buffers(self):
        for options, message in (("--grid 1,65536", "allows at most 65535"), ("--block 1025", "at most 1024 threads"),
                                 ("--shared 4294967295", "allows at most 232448"),
                                 ("--arg A=f32:100000000000", "has only 85899345920 free"),
                                 ("--arg A=f32:1000000x1000000x1000000x1000000", "more than any GPU holds")):
            with self.subTest(options):
                self.assertIn(message, self.refusal(KERNELS / "vector_add.cu", options))


OUTPUTS = [(SIMT_RUN, "--json ", "out.json"), (SIMT_RUN, "--report ", "out.html"), (SIMT_RUN, "--save C=", "out.csv"),
           (SIMT_RUN, "--save C=", "out.bin"), (SIMT_RUN, "--trace-file ", "out.jsonl"), (SIMT_AS, "-o ", "out.ptx")]


class OutputTest(ToolTest):
    def test_a_write_that_fails_halfway_leaves_the_old_file(self):
        def allow_only_small_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

        for tool, option, name in OUTPUTS:
            with self.subTest(name):
                path = self.write(name, "old")
                done = subprocess.run(split_words((tool, KERNELS / "vector_add.cu", option + name)), cwd=self.folder,
                                      capture_output=True, text=True, preexec_fn=allow_only_small_files)
                self.assertEqual((done.returncode, path.read_text(), list(self.folder.iterdir())), (2, "old", [path]))
                self.assertIn(f"cannot write '{name}'", done.stderr)
                path.unlink()

    def test_an_unwritable_path_is_reported_before_the_run(self):
        source = self.write("talks.cu", '__global__ void k(int *C) { printf("the kernel ran"); }')
        for tool, option, name in OUTPUTS:
            with self.subTest(name):
                launch = "--grid 1 --block 1 --arg C=i32:1" if tool == SIMT_RUN else ""
                done = self.run_tool(tool, source, launch, f"{option}missing/{name}", status=2)
                self.assertIn(f"cannot write 'missing/{name}'", done.stderr)
                self.assertEqual(done.stdout, "")

    @unittest.skipUnless(Path("/dev/full").exists(), "needs /dev/full")
    def test_a_full_disk_is_an_error(self):
        for tool, option, name in OUTPUTS:
            with self.subTest(name), open("/dev/full", "w") as full:
                (self.folder / name).symlink_to("/dev/full")
                done = self.run_tool(tool, KERNELS / "vector_add.cu", option + name, status=2)
                self.assertIn("No space left on device", done.stderr)
                done = subprocess.run([tool, KERNELS / "vector_add.cu"], stdout=full, stderr=subprocess.PIPE, text=True)
                self.assertEqual(done.returncode, 2)
                self.assertIn("cannot write to standard output", done.stderr)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        for name, (_, make) in (QUICK | SLOW).items():
            file, text = make()
            Path(folder, file).write_text(text)
            timed = ["/usr/bin/time", "-f", "%U %S %M", SIMT_RUN, file, *LAUNCH.split()]
            user, system, kilobytes = subprocess.run(timed, cwd=folder, capture_output=True).stderr.split()[-3:]
            print(f"{name:20} {float(user) + float(system):5.2f} s {int(kilobytes) >> 10:5} MB", flush=True)


if __name__ == "__main__":
    measure()
