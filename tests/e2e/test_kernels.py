"""Each file in kernels/ runs as it stands, and computes what it says."""

import re

from support import KERNELS, SIMT_RUN, ToolTest, unpack


def collatz_steps(x):
    steps = 0
    while x != 1:
        x, steps = 3 * x + 1 if x % 2 else x // 2, steps + 1
    return steps


def averaged(tile):
    def average(i, j):
        is_border = i in (0, 15) or j in (0, 15)
        around = range(-1, 2)
        return tile[16 * i + j] if is_border else sum(tile[16 * (i + a) + j + b] for a in around for b in around) // 9

    return [average(i, j) for i in range(16) for j in range(16)]


class KernelTest(ToolTest):
    def result(self, file, name, type_name, options=""):
        self.run_tool(SIMT_RUN, KERNELS / file, options, f"--save {name}=result.bin")
        return unpack(type_name, (self.folder / "result.bin").read_bytes())

    def test_every_kernel_has_a_default_launch_that_runs_on_the_oldest_and_newest_gpu(self):
        for path in sorted(path for path in KERNELS.iterdir() if path.suffix in (".cu", ".cl", ".ptx")):
            for kernel in re.findall(r"^// simt-run (--kernel \w+)?", path.read_text(), re.M) or [""]:
                for gpu in ["h100"] if path.stem == "spin_lock" else ["g80", "h100"]:
                    with self.subTest(path.name, kernel=kernel, gpu=gpu):
                        self.assertGreater(self.launch(path, kernel, "--gpu", gpu).cycles, 0)

    def test_vector_sums(self):
        for file in ("vector_add.cu", "vector_add.ptx"):
            self.assertEqual(self.result(file, "C", "f32"), list(range(2, 1002)))
        self.assertEqual(self.result("vector_add_one_block.cu", "C", "f32"), [i + 0.5 for i in range(512)])
        self.assertEqual(self.result("sum.cl", "answer", "f32"), list(range(2, 1026)))

    def test_increment(self):
        for file in ("increment.cu", "increment.ptx"):
            self.assertEqual(self.result(file, "A", "i32"), list(range(1, 9)))

    def test_averages(self):
        tile = self.result("average.cu", "in", "i32", "--kernel average_global")
        self.assertEqual(self.result("average.cu", "out", "i32", "--kernel average_global"), averaged(tile))
        self.assertEqual(self.result("average.cu", "A", "i32"), averaged(tile))

    def test_edges_are_saved_as_an_image(self):
        header, width = b"P5\n128 96\n255\n", 128
        image = (KERNELS / "images" / "shapes.pgm").read_bytes().removeprefix(header)

        def edge(at):
            if not (0 < at % width < width - 1 and width < at < len(image) - width):
                return 0
            around = [(x, y, image[at + y * width + x]) for x in (-1, 0, 1) for y in (-1, 0, 1)]
            across = sum(x * (2 - abs(y)) * value for x, y, value in around)
            down = sum(y * (2 - abs(x)) * value for x, y, value in around)
            return min((abs(across) + abs(down)) // 2, 255)

        self.run_tool(SIMT_RUN, KERNELS / "edges.cu", "--save out=edges.pgm")
        self.assertEqual((self.folder / "edges.pgm").read_bytes(), header + bytes(map(edge, range(len(image)))))

    def test_matrix_products(self):
        a, b = (self.result("matmul.cu", name, "f32", "--functional") for name in "AB")
        last_row = [sum(x * y for x, y in zip(a[-128:], b[column::128])) for column in range(128)]
        tiled = self.result("matmul.cu", "C", "f32", "--functional")
        self.assertEqual(tiled[-128:], last_row)
        self.assertEqual(self.result("matmul.cu", "C", "f32", "--functional --kernel matmul_naive"), tiled)

    def test_divergence(self):
        self.assertEqual(
            self.result("divergent_branch.ptx", "out", "u32"), [3 * t + 1 if t % 2 else t // 2 for t in range(32)]
        )
        self.assertEqual(
            self.result("nested_branches.cu", "out", "i32")[:10], [0, 42, 49, 91, 133, 133, 175, 182, 1008, 0]
        )
        starts = self.result("collatz.cu", "start", "u32")
        self.assertEqual(self.result("collatz.cu", "steps", "i32"), list(map(collatz_steps, starts)))

    def test_reverse(self):
        self.assertEqual(self.result("reverse.cu", "arr", "f32"), [i ^ 127 for i in range(1024)])

    def test_the_spin_lock_needs_independent_thread_scheduling(self):
        self.assertEqual(self.result("spin_lock.cu", "counter", "i32"), [128])
        findings = self.launch(KERNELS / "spin_lock.cu", "--gpu gtx480", status=1).findings
        self.assertEqual([kind for kind, _ in findings], ["deadlock"])

    def test_the_portable_spin_lock_does_not(self):
        self.assertEqual(self.result("spin_lock_portable.cu", "counter", "i32", "--gpu gtx480"), [128])

    def test_access_patterns(self):
        self.assertEqual(self.result("grid_stride.cu", "y", "f32"), list(range(1, 32768, 2)))
        gathered = self.result("gather.cu", "out", "f32", "--arg stride=8 --arg offset=3")
        self.assertEqual(gathered, list(range(3, 8 * 65536, 8)))
        self.assertEqual(self.result("particles.cu", "particles", "f32")[5:8], [5, 6 + 9 / 2, 7])
        self.assertEqual(self.result("particles.cu", "x", "f32", "--kernel move_arrays")[:2], [1.5, 2.5])
        transposed = [256 * column + row for row in range(256) for column in range(256)]
        self.assertEqual(self.result("transpose.cu", "out", "f32", "-D PADDING=1"), transposed)

    def test_memory_spaces_and_registers(self):
        self.assertEqual(self.result("constant_table.cu", "out", "f32", "--arg spread=1"), [sum(range(32))] * 4096)
        digits = self.result("local_array.cu", "digits", "i32")
        counts = [digits[i::4096].count(digits[i]) for i in range(4096)]
        for kernel in ("count_indexed", "count_unrolled"):
            self.assertEqual(self.result("local_array.cu", "out", "i32", f"--kernel {kernel}"), counts)
        sums = self.result("power_sums.cu", "out", "f32", "--arg in=f32:32768:fill=2")
        self.assertEqual(sums[::2048], [16 * 2**power for power in range(1, 41)])
        self.assertEqual(self.result("register_banks.ptx", "out", "u32"), [(1 * 5 + 9) + (2 * 3 + 4) + (6 * 7 + 8)])

    def test_reductions(self):
        for file in ("reduction.cu", "reduction.cl"):
            self.assertEqual(self.result(file, "out", "i32"), [7, 9])
        for file, kernel in (("reduction.cu", "reduce_interleaved"), ("reduction.cu", "reduce_strided_index"),
                             ("reduction_faster.cu", "reduce_sequential"), ("reduction_faster.cu", "reduce_shuffle")):
            self.assertEqual(
                self.result(file, "out", "i32", f"--kernel {kernel}"),
                [sum(range(256 * block, 256 * block + 256)) for block in range(8)],
            )
        self.assertEqual(self.result("aggregate.cu", "out", "i32"), [10000, sum(range(10000)), 9999, 0])
