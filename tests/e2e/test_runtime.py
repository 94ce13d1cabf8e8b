"""Memory spaces, calls, built-in functions, and the faults that the core always reports."""

from support import PTX_HEAD, SIMT_RUN, ToolTest


class SourceTest(ToolTest):
    """`// <-` marks the line that a fault must name."""

    def run_source(self, source, options, status=0):
        return self.launch(self.write("test.cu", source), options, status=status)

    def assert_fault(self, source, options, kind, *phrases):
        line = next(n for n, text in enumerate(source.splitlines(), 1) if "// <-" in text)
        for mode in ("", "--functional -O0"):
            with self.subTest(mode=mode):
                run = self.run_source(source, f"{options} {mode}", status=1)
                self.assertEqual(run.findings, [(kind, line)])
                for phrase in phrases:
                    self.assertIn(phrase, run.stderr)


class Faults(SourceTest):
    def test_a_global_overflow_names_thread_block_and_element(self):
        self.assert_fault("""__global__ void k(float *x, float *y) {
                x[blockIdx.x * blockDim.x + threadIdx.x] = 1; // <-
            }""", "--grid 4 --block 256 --arg x=f32:1000 --arg y=f32:1000", "out-of-bounds",
                          "thread 232 of block 3 writes `x[1000]`, but `x` has 1000 elements")

    def test_a_shared_overflow_is_not_hidden_by_the_next_array(self):
        self.assert_fault("""__global__ void k(int *out) {
                __shared__ int a[4][8], b[32];
                a[threadIdx.y][threadIdx.x] = b[threadIdx.y * 8 + threadIdx.x] = 1;
                __syncthreads();
                *out = a[threadIdx.y + 1][threadIdx.x] + b[threadIdx.x]; // <-
            }""", "--grid 1 --block 8,4 --arg out=i32:1", "out-of-bounds",
                          "thread (0,3)", "`a[4][0]`, but `a` has 4 x 8 elements")

    def test_a_local_overflow_in_a_recursive_function_shows_the_calls(self):
        self.assert_fault("""__device__ __noinline__ int f(int n, int i) {
                volatile int t[3] = {n, n, n};
                if (n) return f(n - 1, i) + t[1];
                return t[i]; // <-
            }
            __global__ void k(int *out, int i) { *out = f(2, i); }""",
                          "--grid 1 --block 1 --arg out=i32:1 --arg i=-1", "out-of-bounds",
                          "`t[-1]`", "called from `k`")

    def test_a_misaligned_shared_access(self):
        self.assert_fault("""__global__ void k(int *out, int at) {
                __shared__ __align__(8) char bytes[64];
                *out = *(volatile int *)(bytes + at); // <-
            }""", "--grid 1 --block 1 --arg out=i32:1 --arg at=6", "misaligned", "byte 6 of `bytes`")

    def test_a_store_to_constant_memory(self):
        self.assert_fault("""__constant__ int table[4]; __device__ int *volatile pointer;
            __global__ void k() {
                pointer = table;
                pointer[1] = 1; // <-
            }""", "--grid 1 --block 1", "out-of-bounds", "`table` is constant")

    def test_endless_recursion_overflows_the_stack(self):
        self.assert_fault("""__device__ __noinline__ int f(int n) {
                return n ? f(n + 1) * f(n + 2) : 1; // <-
            }
            __global__ void k(int *out) { *out = f(1); }""",
                          "--grid 1 --block 1 --arg out=i32:1", "stack-overflow", "more calls", "called from `k`")

    def test_a_bad_function_pointer(self):
        self.assert_fault("""__global__ void k(int (**table)(int), int *out) {
                *out = table[0](1); // <-
            }""", "--grid 1 --block 1 --arg table=u64:1:fill=4096 --arg out=i32:1", "bad-call", "0x1000")

    def test_a_failed_assertion(self):
        self.assert_fault("""__global__ void k() {
                assert(threadIdx.x < 37); // <-
            }""", "--grid 1 --block 64", "assertion", "thread 37", "threadIdx.x < 37")

    def test_a_use_after_free(self):
        self.assert_fault("""__global__ void k(int *out) {
                volatile int *p = (int *)malloc(16);
                p[2] = 1;
                free((void *)p);
                *out = p[2]; // <-
            }""", "--grid 1 --block 1 --arg out=i32:1", "out-of-bounds", "has been freed")

    def test_a_double_free(self):
        self.assert_fault("""__global__ void k() {
                void *volatile p = malloc(16);
                free(p);
                free(p); // <-
            }""", "--grid 1 --block 1", "bad-free", "already free")


class BuiltIns(SourceTest):
    def test_printf_formats_as_c_does(self):
        source = r"""__global__ void k() {
            printf("%d|%5u|%-4x|%08.3f|%e|%s|%c|%lld|%hhd|%*d|%.2s|%%|%y\n", -3, 7u, 255, 3.14159f, 1e10, "text", 'A',
                   -(1ll << 40), 257, -3, 5, "abc");
        }"""
        done = self.run_tool(SIMT_RUN, self.write("test.cu", source), "--grid 1 --block 1 --quiet")
        self.assertEqual(done.stdout, "-3|    7|ff  |0003.142|1.000000e+10|text|A|-1099511627776|1|5  |ab|%|%y\n")

    def test_printf_has_the_formats_of_inttypes(self):
        path = self.write("test.cu", '__global__ void k(uint64_t x) { printf("%" PRIu64 " %" PRIx8, x, 255); }')
        done = self.run_tool(SIMT_RUN, path, "--grid 1 --block 1 --arg x=5000000000 --quiet")
        self.assertEqual(done.stdout.strip(), "5000000000 ff")

    def test_printed_lines_keep_their_order_with_any_number_of_threads(self):
        path = self.write("test.cu", r'__global__ void k() { printf("%d.%d\n", blockIdx.x, threadIdx.x); }')
        outputs = [self.run_tool(SIMT_RUN, path, f"--grid 300 --block 33 --quiet --threads {n}").stdout for n in (1, 3)]
        self.assertEqual(outputs[0], outputs[1])
        self.assertCountEqual(outputs[0].split(), [f"{b}.{t}" for b in range(300) for t in range(33)])

    def test_each_thread_gets_its_own_heap_block_until_the_heap_is_full(self):
        source = """__global__ void k(int *out) {
            volatile int *p = (int *)malloc(1024);
            if (p) p[255] = threadIdx.x + 1;
            __syncthreads();
            out[threadIdx.x] = p ? p[255] : -1;
            free((void *)p);
        }"""
        run = self.run_source(source, "--grid 1 --block 8 --arg out=i32:8 --set heap_kb=6")
        self.assertEqual(run.buffers["out"], [1, 2, 3, 4, 5, 6, -1, -1])

    def test_empty_and_tiny_blocks_fill_the_heap_too(self):
        source = """__global__ void k(int *out, int bytes) {
            while (*out < 1000 && malloc(bytes)) ++*out;
        }"""
        for size, taken in ((0, 16), (1, 16), (17, 32)):
            run = self.run_source(source, f"--grid 1 --block 1 --arg out=i32:1 --arg bytes={size} --set heap_kb=1")
            self.assertEqual(run.buffers["out"], [1024 // taken])


class Spaces(SourceTest):
    def test_one_generic_load_reaches_every_space(self):
        source = """__constant__ int c = 40; __device__ int g = 30;
        __global__ void k(int *out) {
            __shared__ int s;
            int l = 10 + threadIdx.x;
            if (threadIdx.x == 0) s = 20;
            __syncthreads();
            int *volatile pointers[] = {&l, &s, &g, &c};
            out[threadIdx.x] = *pointers[threadIdx.x % 4];
        }"""
        run = self.run_source(source, "--grid 1 --block 8 --arg out=i32:8")
        self.assertEqual(run.buffers["out"], [10, 20, 30, 40, 14, 20, 30, 40])

    def test_a_callee_writes_to_the_frames_of_its_recursive_callers(self):
        source = """__device__ __noinline__ void count(int n, int *total) {
            int below = 1;
            if (n) { count(n - 1, &below); count(n / 2, &below); }
            *total += below;
        }
        __global__ void k(int *out) { count(threadIdx.x, out + threadIdx.x); }"""

        def count(n):
            return 1 + (count(n - 1) + count(n // 2) if n else 0)

        self.assertEqual(self.run_source(source, "--grid 1 --block 20 --arg out=i32:20").buffers["out"],
                         [count(n) for n in range(20)])

    def test_three_dimensions_with_a_partial_warp(self):
        source = """__global__ void k(int *out) {
            int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
            int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
            out[block * 45 + thread] += 1000 * block + 10 * thread + (__popc(__activemask()) == 13);
        }"""
        run = self.run_source(source, "--grid 2,3,2 --block 5,3,3 --arg out=i32:540")
        self.assertEqual(run.buffers["out"], [1000 * b + 10 * t + (t >= 32) for b in range(12) for t in range(45)])

    def test_an_asynchronous_copy_fills_up_with_zeros(self):
        ptx = PTX_HEAD + """.entry k(.param .u64 x) {
            .reg .b32 %r<6>; .reg .b64 %x; .shared .align 16 .b8 s[32];
            ld.param.u64 %x, [x];
            cp.async.cg.shared.global [s], [%x], 16;
            cp.async.ca.shared.global [s+16], [%x+16], 16, 4;
            cp.async.commit_group; cp.async.wait_group 0;
            ld.shared.v2.u32 {%r0, %r1}, [s+8]; ld.shared.v2.u32 {%r2, %r3}, [s+16];
            st.global.v4.u32 [%x], {%r0, %r1, %r2, %r3};
            ret;
        }"""
        run = self.launch(self.write("test.ptx", ptx), "--grid 1 --block 1 --arg x=u32:5:list=1,2,3,4,5")
        self.assertEqual(run.buffers["x"], [3, 4, 5, 0, 5])

    def test_the_scratch_of_cooperative_groups_is_clear_of_the_kernels_arrays(self):
        ptx = PTX_HEAD + """.entry k(.param .u64 x) {
            .reg .b32 %a, %r<2>; .reg .b64 %x; .shared .u32 s;
            mov.u32 %a, %reserved_smem_offset_1; st.shared.u32 [%a], 5; st.shared.u32 [s], 6;
            ld.shared.u32 %r0, [%a]; ld.shared.u32 %r1, [s];
            ld.param.u64 %x, [x]; st.global.v2.u32 [%x], {%r0, %r1};
        }"""
        run = self.launch(self.write("test.ptx", ptx), "--grid 1 --block 1 --arg x=u32:2")
        self.assertEqual(run.buffers["x"], [5, 6])

    def test_an_old_module_with_32_bit_addresses(self):
        ptx = """.version 2.3
            .target sm_20
            .address_size 32
            .global .u32 base = 100;
            .global .u32 pointer = base;
            .entry k(.param .u32 out) {
                .reg .b32 %t, %a, %v, %o; .shared .u32 s[4];
                mov.u32 %t, %tid.x; cvta.shared.u32 %a, s; mad.lo.u32 %a, %t, 4, %a;
                ld.global.u32 %v, [pointer]; ld.global.u32 %v, [%v]; add.u32 %v, %v, %t;
                st.u32 [%a], %v; bar.sync 0; ld.shared.u32 %v, [s+12];
                ld.param.u32 %o, [out]; mad.lo.u32 %o, %t, 4, %o; st.u32 [%o], %v;
            }"""
        self.assertEqual(self.launch(self.write("test.ptx", ptx), "--grid 1 --block 4 --arg out=u32:4").buffers["out"],
                         [103] * 4)


class Loading(ToolTest):
    MODULE = PTX_HEAD + """.func barrier() { barrier.cluster.arrive; ret; }
        .entry plain() { ret; }
        .entry clustered() { call barrier; ret; }"""

    def test_what_is_not_modelled_is_refused_only_where_it_can_be_reached(self):
        path = self.write("test.ptx", self.MODULE)
        self.launch(path, "--kernel plain --grid 1 --block 1")
        message = self.refusal(path, "--kernel clustered --grid 1 --block 1")
        self.assertRegex(message, r"test.ptx:4:\d+: error: 'barrier.cluster.arrive' is not modelled")

    def test_an_instruction_that_the_card_lacked_runs_with_a_note(self):
        path = self.write("test.ptx", PTX_HEAD + """.entry k(.param .u64 x) {
            .reg .b64 %x; ld.param.u64 %x, [x]; red.global.add.u32 [%x], 1; }""")
        run = self.launch(path, "--grid 2 --block 32 --arg x=u32:1 --gpu g80")
        self.assertEqual((run.buffers["x"], run.findings), ([64], []))
        self.assertIn("a real g80 lacks `red.global.add.u32`", run.stderr)
