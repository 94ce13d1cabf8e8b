"""Cycle counts worked out by hand on the toy GPU, and the latencies and rates of the other presets."""

import json
import re

from support import HARDWARE, KERNELS, PTX_HEAD, ROOT, SIMT_RUN, ToolTest

KERNEL = PTX_HEAD + """
.visible .entry k(.param .u64 data)
{{
    .reg .b32 %r<40>;
    .reg .f32 %f<40>;
    .reg .b64 %rd<4>;
    .shared .align 4 .b32 words[1024];
    ld.param.u64 %rd1, [data];
    {body}
    ret;
}}
"""
DEPENDENT = "add.f32 %f1, %f1, 1.0;"
INDEPENDENT = "add.f32 %f1, %f2, 1.0;"
POINT_AT_ITSELF = "st.global.u64 [%rd1], %rd1; ld.global.u64 %rd1, [%rd1];"
SHARED_POINTER = "mov.u32 %r1, words; st.shared.u32 [%r1], %r1; ld.shared.u32 %r1, [%r1];"
NO_COLD_CODE = "--set instruction_miss_cycles=0 --set instruction_line_cycles=0"
STREAM = """
__global__ void stream(int4* data, int count) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        int4 v = data[i];
        if (v.x + v.y + v.z + v.w) data[0].x = 1;
    }
}
"""


class TimingTest(ToolTest):
    def run_body(self, body, options, threads=1):
        path = self.write("k.ptx", KERNEL.format(body=body))
        return self.launch(path, f"--as-written --grid 1 --block {threads} --arg data=u8:65536", options)

    def cycles_each(self, step, options, start="", threads=1, count=16):
        """What one more step costs in a long row of them."""
        short, long = (self.run_body(start + step * n, f"{options} {NO_COLD_CODE}", threads) for n in (16, 16 + count))
        return (long.cycles - short.cycles) / count

    def micro(self, kernel, options):
        return self.launch(HARDWARE / "ptx" / "micro_memory.ptx", f"--kernel {kernel}", options)

    def gather(self, options, stride=1, offset=0):
        arrays = f"--arg in=u32:{32768 * stride + 1} --arg out=u32:32768 --arg stride={stride} --arg offset={offset}"
        return self.micro("gather", f"--grid 128 --block 256 {arrays} --set launch_cycles=0 {options}")


class ToyTest(TimingTest):
    def test_a_whole_kernel(self):
        # ld.param issues in cycle 0, the adds in 1, 5 and 9, and ret in 10.
        launch = self.run_body(DEPENDENT * 3, "--gpu toy")
        self.assertEqual(launch.cycles, 11)
        self.assertEqual((launch.counters["machine_instructions"], launch.counters["stall_dependency"]), (5, 6))

    def test_a_warp_takes_2_cycles_on_16_lanes_and_4_on_8(self):
        for lanes, cycles in ((32, 1), (16, 2), (8, 4)):
            self.assertEqual(self.cycles_each(INDEPENDENT, f"--gpu toy --set fp32_lanes={lanes}", threads=32), cycles)

    def test_four_warps_hide_a_latency_of_four(self):
        for warps, cycles in ((1, 4), (2, 4), (4, 4), (8, 8)):
            self.assertEqual(self.cycles_each(DEPENDENT, "--gpu toy", threads=32 * warps), cycles)

    def test_two_operands_in_one_bank_take_two_cycles(self):
        self.assertEqual(self.cycles_each("add.s32 %r0, %r1, %r2;", "--gpu toy"), 1)
        self.assertEqual(self.cycles_each("add.s32 %r0, %r1, %r5;", "--gpu toy"), 2)

    def test_each_pass_through_the_shared_banks_takes_a_cycle(self):
        for stride, options, cycles in ((1, "", 1), (2, "", 2), (32, "", 32), (32, "--set ideal_banks=on", 1)):
            start = f"mov.u32 %r1, %tid.x; mov.u32 %r2, words; mad.lo.u32 %r1, %r1, {4 * stride}, %r2;"
            self.assertEqual(self.cycles_each("st.shared.u32 [%r1], 0;", f"--gpu toy {options}", start, 32), cycles)

    def test_a_load_takes_100_cycles_from_dram_and_20_with_ideal_memory(self):
        body = "ld.global.f32 %f1, [%rd1];" + DEPENDENT
        self.assertEqual(self.run_body(body, "--gpu toy").cycles, 4 + 100 + 2)
        self.assertEqual(self.run_body(body, "--gpu toy --warm-caches").cycles, 4 + 50 + 2)
        self.assertEqual(self.run_body(body, "--gpu toy --set ideal_memory=on").cycles, 4 + 20 + 2)

    def test_atomics_that_miss_overlap_only_within_the_queue(self):
        def cycles(atomic, places):
            own_line = "mov.u32 %r1, %tid.x; mad.wide.u32 %rd1, %r1, 128, %rd1;"
            options = f"--gpu toy --set memory_slices=1 --set atomic_queue_requests={places}"
            return self.run_body(own_line + atomic, options, threads=32).cycles

        # With one place, each of the 32 lines waits for DRAM in turn: 50 cycles more than for L2.
        fetch, add = "atom.global.add.u32 %r2, [%rd1], 1; add.u32 %r3, %r2, 1;", "red.global.add.u32 [%rd1], 1;"
        self.assertGreater(cycles(fetch, 1), 32 * 50)
        self.assertLess(cycles(fetch, 32), 8 * 50)
        self.assertLess(cycles(add, 1), 8 * 50)

    def test_a_zero_dividend_in_one_lane_calls_a_subroutine(self):
        path = self.write("k.cu", "__global__ void k(float *x, float y) { x[threadIdx.x] /= y; }")
        usual, special = (self.launch(path, f"--gpu toy --grid 1 --block 4 --arg x=f32:4:list=6,{second},6,6 --arg y=3")
                          for second in (3, 0))
        self.assertEqual(special.buffers["x"], [2, 0, 2, 2])
        # An H100 issues 35 more, with its call and its return.
        more = special.counters["machine_instructions"] - usual.counters["machine_instructions"]
        self.assertAlmostEqual(more, 35, delta=7)
        self.assertGreater(special.cycles, usual.cycles + more)

    def test_warps_take_turns_at_a_shared_word_that_they_swap(self):
        start = "mov.u32 %r1, %tid.x; rem.u32 %r1, %r1, {}; mov.u32 %r2, words; mad.lo.u32 %r1, %r1, 4, %r2;"
        for words, cycles in ((32, 4 * 50), (128, 50)):
            step = "atom.shared.add.f32 %f1, [%r1], %f1;"
            options = "--gpu toy --set shared_swap_cycles=50"
            self.assertAlmostEqual(self.cycles_each(step, options, start.format(words), 128), cycles, delta=3)

    def test_issues_and_stalls_add_up(self):
        for gpu in ("toy", "g80", "gtx480", "h100"):
            launch = self.gather(f"--gpu {gpu}", stride=3)
            stalls = sum(value for key, value in launch.counters.items() if key.startswith("stall_"))
            self.assertEqual(launch.counters["machine_instructions"] + stalls, launch.counters["scheduler_cycles"])
            self.assertEqual(launch.counters["scheduler_cycles"] % launch.cycles, 0)
            self.assertGreater(launch.counters["stall_global_memory"], launch.counters["stall_dependency"])


class PolicyTest(TimingTest):
    def first_warp(self, policy):
        """Of three warps, the one that reads the clock first."""
        body = """mov.u32 %r1, %clock; mov.u32 %r2, %tid.x; shr.u32 %r2, %r2, 5;
                  mad.wide.u32 %rd2, %r2, 4, %rd1; st.global.u32 [%rd2], %r1;"""
        clocks = self.run_body(body, f"--gpu toy --set warp_scheduling={policy}", threads=96).buffers["data"][:12:4]
        return clocks.index(min(clocks)), max(clocks) - min(clocks)

    def test_who_goes_first(self):
        # In turn, the three ld.param go first and the clock reads follow in a row. A warp that keeps the scheduler
        # makes three issues before it must wait.
        self.assertEqual(self.first_warp("round-robin"), (0, 2))
        self.assertEqual(self.first_warp("greedy-then-oldest")[0], 0)
        self.assertEqual(self.first_warp("youngest")[0], 2)

    def test_the_worked_example_is_the_code(self):
        manual = (ROOT / "docs" / "extending.md").read_text("utf-8")
        excerpts = re.findall(r"`(sim/[\w/.]+)`:\n\n```c\n(.*?)```", manual, re.S)
        self.assertEqual([path for path, _ in excerpts], ["sim/core/policies.h"] * 2)
        for path, code in excerpts:
            self.assertIn(" ".join(code.split()), " ".join((ROOT / path).read_text("utf-8").split()))

    def test_every_choice_of_every_policy_runs(self):
        source = (ROOT / "sim" / "core" / "policies.h").read_text("utf-8")
        lists = re.findall(r"#define \w+_POLICIES\(X\)(.*?)\n\n", source, re.S)
        self.assertEqual(len(lists), 3)
        for key, rows in zip(("warp_scheduling", "block_placement", "cache_replacement"), lists):
            for name in re.findall(r'X\("(.*?)"', rows):
                self.assertGreater(self.launch(KERNELS / "vector_add.cu", f"--set {key}={name}").cycles, 0)


class PresetTest(TimingTest):
    """The expected figures are those published for each card (docs/configuration.md)."""

    def test_arithmetic_latency(self):
        for gpu, cycles in (("g80", 22), ("gtx480", 22), ("rtx2080", 4), ("a100", 4), ("h100", 4)):
            self.assertEqual(self.cycles_each(DEPENDENT, f"--gpu {gpu}"), cycles)

    def test_results_a_cycle(self):
        steps = (INDEPENDENT, "add.s32 %r1, %r2, 1;", "ex2.approx.ftz.f32 %f1, %f2;")
        cards = {"g80": (8, 8, 2), "gtx480": (32, 32, 4), "rtx2080": (64, 64, 16), "a100": (64, 64, 16)}
        for gpu, lanes in (cards | {"h100": (128, 64, 16)}).items():
            rates = [512 / self.cycles_each(step, f"--gpu {gpu}", threads=512) for step in steps]
            self.assertEqual([round(rate) for rate in rates], list(lanes), gpu)

    def test_shared_latency(self):
        for gpu, cycles in (("g80", 36), ("gtx480", 50), ("rtx2080", 23), ("a100", 23)):
            self.assertEqual(self.cycles_each("ld.shared.u32 %r1, [%r1];", f"--gpu {gpu}", SHARED_POINTER), cycles)

    def test_cache_latencies(self):
        for gpu, l1, l2 in (("g80", 500, 500), ("gtx480", 70, 300), ("rtx2080", 32, 188), ("a100", 33, 200)):
            for cache, cycles in (("ca", l1), ("cg", l2)):
                step = f"ld.global.{cache}.u64 %rd1, [%rd1];"
                self.assertEqual(self.cycles_each(step, f"--gpu {gpu}", POINT_AT_ITSELF), cycles, gpu)

    def test_dram_latency(self):
        step = "ld.global.u64 %rd2, [%rd1+128]; add.u64 %rd1, %rd1, %rd2; add.u64 %rd1, %rd1, 128;"
        for gpu, least, most in (("g80", 400, 800), ("gtx480", 400, 800), ("rtx2080", 296, 1200), ("a100", 466, 700)):
            self.assertTrue(least <= self.cycles_each(step, f"--gpu {gpu}", count=256) <= most, gpu)

    def test_streaming_reaches_most_of_the_peak_bandwidth(self):
        path = self.write("stream.cu", STREAM)
        cards = {"g80": (48, 86.4 / 1.35), "gtx480": (90, 177.4 / 1.401), "rtx2080": (184, 448 / 1.71)}
        for gpu, (blocks, peak) in (cards | {"a100": (864, 1555 / 1.41)}).items():  # GB/s over GHz
            count, options = int(peak * 8000 / 16), f"--gpu {gpu} --grid {blocks} --block 256"
            short, long = (
                self.cycles_of(path, options, f"--arg data=i32:{4 * n} --arg count={n}") for n in (count, 2 * count)
            )
            self.assertTrue(0.75 < 16 * count / (long - short) / peak <= 1, f"{gpu}: {long - short}")

    def cycles_of(self, *words):
        return json.loads(self.run_tool(SIMT_RUN, *words, "--json -").stdout)["launches"][0]["cycles"]

    def test_a_shifted_access_is_ruinous_only_on_the_g80(self):
        for gpu, least, most in (("g80", 2, 10), ("gtx480", 0.9, 1.5), ("h100", 0.9, 1.1)):
            ratio = self.gather(f"--gpu {gpu}", offset=1).cycles / self.gather(f"--gpu {gpu}").cycles
            self.assertTrue(least < ratio < most, f"{gpu}: {ratio}")

    def test_shared_memory_is_taken_from_l1(self):
        # Of 80 KB, shared memory takes 32 or 64. Four rounds over 32 KB fit the rest only in the first case.
        chase = "--gpu rtx2080 --grid 1 --block 1 --arg zeros=u32:16384 --arg out=u32:1 --arg stride=32"
        hits = [
            self.micro("chase", f"{chase} --arg mask=8191 --arg steps=1024 --set l1_and_shared_kb=80 --shared {shared}")
            .counters["l1_hit_sectors"]
            for shared in (0, 40000)
        ]
        self.assertEqual(hits, [768, 0])
