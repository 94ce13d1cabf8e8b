"""The traces, the profile and the advice. Expected masks, transactions and cycles are worked out in comments."""

import json
import os
import re
import subprocess
from collections import Counter

from support import KERNELS, PTX_HEAD, SIMT_RUN, ToolTest
from surroundings import open_terminal

EVERY_VIEW = "--trace divergence,coalescing,banks,pipeline --profile"
ALL = 0xFFFFFFFF

GATHER = """__global__ void gather(const float* in, float* out)
{
    int t = threadIdx.x;
    out[t] = in[INDEX];
}
"""

TILE = """__global__ void tile(TYPE* out)
{
    __shared__ TYPE s[32][WIDTH];
    int t = threadIdx.x;
    s[ROW][COLUMN] = t;
    __syncthreads();
    out[t] = s[0][0];
}
"""

# On `toy` every latency is 4, and register n is in bank n % 4.
COLLECT = PTX_HEAD + """.entry collect() {
    .reg .f32 f<10>;
    mov.f32 f1, 1.0;
    mov.f32 f5, 2.0;
    mov.f32 f9, 3.0;
    fma.rn.f32 f2, f1, f5, f9;
    add.f32 f3, f2, f1;
    ret;
}
"""


class TraceTest(ToolTest):
    def text(self, *words, status=0):
        return self.run_tool(SIMT_RUN, *words, "--quiet", status=status).stdout

    def records(self, *words, status=0):
        """The JSON Lines of a launch, by type."""
        self.text(*words, "--trace-file trace.jsonl", status=status)
        records = {}
        for line in (self.folder / "trace.jsonl").read_text("utf-8").splitlines():
            record = json.loads(line)
            records.setdefault(record["type"], []).append(record)
        return records

    def assert_shows(self, text, expected):
        self.assertIn(expected.lstrip("\n"), text)

    def gather(self, index, *words):
        return (self.write("gather.cu", GATHER), f"-D 'INDEX={index}' --grid 1 --block 32",
                "--arg in=f32:4096 --arg out=f32:32", *words)

    def tile(self, row, column, *words, width=32, element="float"):
        return (self.write("tile.cu", TILE), f"-D 'ROW={row}' -D 'COLUMN={column}' -D WIDTH={width} -D TYPE={element}",
                "--grid 1 --block 32 --arg out=f64:32", *words)


class DivergenceTest(TraceTest):
    def test_an_if_and_else_on_a_reconvergence_stack(self):
        # Even lanes fall through to 2 instructions and odd ones jump to 2: 4 half-empty slots of 13.
        self.assert_shows(self.text(KERNELS / "divergent_branch.ptx", "--gpu gtx480 --trace divergence"), """
######## ######## ######## ########   32    1   18  @is_odd bra ODD;
ABABABAB ABABABAB ABABABAB ABABABAB                 split: A to line 20, B to line 23
 o o o o  o o o o  o o o o  o o o o                 | stack 1: then run line 23
oooooooo oooooooo oooooooo oooooooo                 | stack 0: rejoin at line 26
#.#.#.#. #.#.#.#. #.#.#.#. #.#.#.#.   16    1   20  | shr.u32 value, t, 1;
#.#.#.#. #.#.#.#. #.#.#.#. #.#.#.#.   16    1   21  | bra JOIN;
.#.#.#.# .#.#.#.# .#.#.#.# .#.#.#.#   16    1   23  | mul.lo.u32 value, t, 3;
.#.#.#.# .#.#.#.# .#.#.#.# .#.#.#.#   16    1   24  | add.u32 value, value, 1;
======== ======== ======== ========                 rejoin at line 26
######## ######## ######## ########   32    1   26  ld.param.u64 base, [out];
######## ######## ######## ########   32    1   27  mul.wide.u32 offset, t, 4;
######## ######## ######## ########   32    1   28  add.u64 address, base, offset;
######## ######## ######## ########   32    1   29  st.global.u32 [address], value;
######## ######## ######## ########   32    1   30  ret;
13 PTX instructions with 27.1 of 32 lanes on average: idle lanes cost 2.0 issue slots (15%).
""")

    def test_nested_branches_split_alike_on_every_gpu(self):
        # Lanes below 8 loop, and lane i leaves after i trips. The others split by answer[t] == 42.
        answers = [42, 7, 42, 42, 0]
        is_42 = sum(1 << lane for lane in range(8, 32) if answers[lane % 5] == 42)
        expected = [(0, {0xFF, 0xFFFFFF00})] + [(1, {1 << i, 0xFF & 0xFE << i}) for i in range(7)]
        expected.append((1, {is_42, 0xFFFFFF00 & ~is_42}))
        for gpu in ("g80", "gtx480", "h100"):
            with self.subTest(gpu):
                records = self.records(KERNELS / "nested_branches.cu", "--trace divergence --gpu", gpu)
                splits = [(split["depth"], {side["mask"] for side in split["sides"]}) for split in records["split"]]
                self.assertEqual(splits, expected)
                self.assertEqual((records["rejoin"][-1]["mask"], records["rejoin"][-1]["depth"]), (ALL, 0))

    def test_the_interleaved_reduction_halves_its_lanes(self):
        text = self.text(KERNELS / "reduction.cu", "--kernel reduce_interleaved --trace divergence --trace-warp 1")
        masks = [row[:35].replace(" ", "") for row in text.splitlines() if "+= partial[t + step]" in row]
        # Thread 32 is no multiple of 64, so warp 1 works for five steps.
        self.assertEqual(masks, [("#" + "." * (gap - 1)) * (32 // gap) for gap in (2, 4, 8, 16, 32)])

    def test_the_default_finds_the_only_warp_that_splits(self):
        # Element 1000 is lane 8 of warp 31, the last of block 3.
        text = self.text(KERNELS / "vector_add.ptx", "--trace divergence")
        self.assertIn("block 3, warp 7", text)
        self.assertIn("AAAAAAAA BBBBBBBB BBBBBBBB BBBBBBBB", text)
        self.assertIn("Left out: 31 other warps", text)

    def test_a_select_is_explained_and_can_be_kept_as_a_branch(self):
        launch = (KERNELS / "collatz.cu", "--grid 1 --block 32 --trace divergence")
        self.assertRegex(self.text(*launch), r"(?s)branch into a select on line 13.*-O0")
        self.assertNotIn("select", self.text(*launch, "-O0"))
        self.assertIn(13, {split["line"] for split in self.records(*launch, "-O0")["split"]})

    def test_folding_loses_no_instruction(self):
        launch = (KERNELS / "collatz.cu", "--grid 1 --block 32 --trace divergence --functional")
        executed = self.launch(*launch).counters["warp_instructions"]
        folded, whole = self.text(*launch), self.text(*launch, "--trace-all")
        self.assertLess(len(folded.splitlines()), 90)
        self.assertIn("--trace-all", folded)
        for text in (folded, whole):
            counts = re.findall(r"^[#. ]{35} +\d+ +(\d+) +\d+  |^    \.\.\. ([\d,]+) instructions", text, re.M)
            self.assertEqual(sum(int((shown or hidden).replace(",", "")) for shown, hidden in counts), executed)

    def test_a_deadlock_has_its_trace(self):
        text = self.text(KERNELS / "spin_lock.cu", "--gpu gtx480 --grid 1 --block 4 --trace divergence", status=1)
        self.assertRegex(text, r"(?m)^ABBB +split.*\noooo +\| stack 0: rejoin at line 12\n\.### ")


class CoalescingTest(TraceTest):
    def test_a_shifted_load_takes_a_fifth_sector(self):
        self.assert_shows(self.text(*self.gather("t + 1", "--trace coalescing")), """
line 4: out[t] = in[INDEX];
  load in: consecutive, shifted by 1 (block 0, warp 0)
    lanes      elements                         0        32       64       96     128  used  moved
    0-30       in[1] .. in[31]                  |.#######|########|########|########|   124    128
    31         in[32]                           |#.......|        |        |        |     4     32
    5 sectors: 128 of the 160 bytes moved are used (80%)
""")

    def test_patterns_and_transactions_across_generations(self):
        # The bytes of each transfer. cc 1.0 gives a lane out of order 32 bytes of its own, Fermi moves whole
        # lines, and later GPUs the sectors touched in each line.
        cases = {
            "t": ("consecutive", [64, 64], [128], [128]),
            "t + 1": ("consecutive, shifted by 1", [32] * 32, [128, 128], [128, 32]),
            "t * 2": ("stride 2", [32] * 32, [128] * 2, [128] * 2),
            "t * 8": ("stride 8", [32] * 32, [128] * 8, [128] * 8),
            "t * 32": ("stride 32", [32] * 32, [128] * 32, [32] * 32),
            "7": ("broadcast", [32] * 32, [128], [32]),
            "31 - t": ("reversed", [32] * 32, [128], [128]),
            "t * 5 % 32": ("permuted", [32] * 32, [128], [128]),
            "t / 16 * 64 + t % 16": ("rows of 16 consecutive, 64 apart", [64, 64], [128, 128], [64, 64]),
            "t * t % 61 * 32": ("scattered", [32] * 32, [128] * 31, [32] * 31),  # 30 and 31 have one square
        }
        for index, (pattern, *sizes) in cases.items():
            for gpu, expected in zip(("g80", "gtx480", "h100"), sizes):
                with self.subTest(index=index, gpu=gpu):
                    load = self.records(*self.gather(index, "--trace coalescing --gpu", gpu))["access"][0]
                    self.assertEqual(load["pattern"], pattern)
                    self.assertEqual([32 * bin(part["sector_mask"]).count("1") for part in load["transfers"]], expected)
                    self.assertEqual(sum(part["mask"] for part in load["transfers"]), ALL)
                    self.assertEqual(32 * load["sectors"], sum(expected))

    def test_a_worse_request_outside_block_0_is_shown(self):
        text = self.text(*self.gather("t * (blockIdx.x == 2 ? 8 : 1)", "--grid 3 --trace coalescing"))
        self.assertIn("load in: consecutive (block 0, warp 0)", text)
        self.assertIn("load in: stride 8 (block 2, warp 0)", text)


class BankTest(TraceTest):
    def test_a_stride_of_two_words_is_a_two_way_conflict(self):
        self.assert_shows(self.text(*self.tile("t / 16", "t % 16 * 2", "--trace banks")), """
  store s: stride 2 (block 0, warp 0)
bank  0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
  1:  0  .  1  .  2  .  3  .  4  .  5  .  6  .  7  .  8  .  9  . 10  . 11  . 12  . 13  . 14  . 15  .
  2: 16  . 17  . 18  . 19  . 20  . 21  . 22  . 23  . 24  . 25  . 26  . 27  . 28  . 29  . 30  . 31  .
    bank 0: lanes 0,16 want s[0][0], s[1][0]
    bank 2: lanes 1,17 want s[0][2], s[1][2]
    ... and 14 more such groups
    2 passes where 1 would do: 2-way conflict
""")

    def test_columns_padding_half_warps_and_doubles(self):
        cases = [
            (self.tile("t", "0"), "32 passes where 1 would do: 32-way conflict"),
            (self.tile("t", "0", width=33), "1 pass: no conflict"),
            (self.tile("t", "0", "--gpu g80"), "32 passes where 2 would do: 16-way conflict"),
            (self.tile("t", "0", "--gpu g80"), "bank 0: lanes 16-31 want s[16][0], s[17][0]"),
            (self.tile("0", "t", element="double"), "2 passes, the fewest possible: no conflict"),
        ]
        for launch, expected in cases:
            with self.subTest(expected):
                self.assertIn(expected, self.text(*launch, "--trace banks --trace-line 5"))

    def test_a_broadcast_is_no_conflict(self):
        text = self.text(*self.tile("0", "t", "--trace banks --trace-line 7"))
        self.assertIn("* lanes 0-31 share the word of s[0][0], at no cost\n    1 pass: no conflict", text)


class PipelineTest(TraceTest):
    def collect(self, *words):
        return (self.write("collect.ptx", COLLECT), "--gpu toy --as-written --grid 1 --block 32", *words)

    def test_three_operands_of_one_bank_are_read_in_turn(self):
        # f9 is ready at 2 + 4. Bank 1 then takes three cycles for one, so f2 is ready at 6 + 2 + 4.
        self.assert_shows(self.text(*self.collect("--trace pipeline")), """
      0     0    6  mov.f32 f1, 0f3F800000;   I-EEW
      1     0    7  mov.f32 f5, 0f40000000;    I-EEW
      2     0    8  mov.f32 f9, 0f40400000;     I-EEW
      6     0    9  fma.rn.f32 f2, f1, f5,...    aaaIRRREEW                      r1:1|r5:1|r9:1
     12     0   10  add.f32 f3, f2, f1;              aaaaaIREEW                  r2:2 r1:1
""")

    def test_filters_choose_cycles_lines_and_warps(self):
        def issued(*words):
            return [(issue["warp"], issue["line"]) for issue in self.records(*self.collect(*words))["issue"]]

        self.assertEqual(issued("--trace-cycles 2-6"), [(0, 8), (0, 9)])
        self.assertEqual(issued("--trace-line 10-"), [(0, 10), (0, 11)])
        self.assertEqual(issued("--block 96 --trace-warp 1-2 --trace-line 9"), [(1, 9), (2, 9)])

    def test_a_load_ends_when_its_reader_stops_waiting(self):
        issues = self.records(KERNELS / "vector_add.ptx", "--as-written --trace pipeline --trace-warp 0")["issue"]
        loads = [issue for issue in issues if issue["operation"] == "LDG"]
        add = next(issue for issue in issues if issue["operation"] == "FADD")
        self.assertEqual(add["wait_reason"], "stall_global_memory")
        self.assertEqual(add["ready_cycle"], max(load["result_cycle"] for load in loads))

    def test_the_kanata_log_is_well_formed(self):
        self.text(*self.collect("--trace-file log.kanata"))
        head, *commands = [line.split("\t") for line in (self.folder / "log.kanata").read_text().splitlines()]
        self.assertEqual(head, ["Kanata", "0004"])
        cycle, stages, retired = 0, {}, set()
        for name, first, *rest in commands:
            if name in ("C=", "C"):
                cycle += int(first)
            elif name == "I":
                self.assertEqual(int(first), len(stages))
                stages[first] = []
            else:
                self.assertIn(first, stages.keys() - retired)
                stages[first] += [(rest[1], cycle)] if name == "S" else []
                retired |= {first} if name == "R" else set()
        self.assertEqual(len(retired), 6)
        self.assertEqual(stages["3"], [("Wt", 3), ("Is", 6), ("Oc", 7), ("X", 10), ("Wb", 12)])
        self.assertIn(["W", "4", "3", "0"], commands)

    def test_the_chrome_trace_has_every_block_and_slices_that_do_not_overlap(self):
        run = self.launch(KERNELS / "vector_add.ptx", "--gpu toy --trace-block 0-3 --trace-file timeline.json")
        events = json.loads((self.folder / "timeline.json").read_text())["traceEvents"]
        slices = sorted((e["pid"], e["tid"], e["ts"], e["dur"], e["cat"]) for e in events if e["ph"] == "X")
        kinds = Counter(kind for *_, kind in slices)
        self.assertEqual((kinds["block"], kinds["issue"]), (4, run.counters["machine_instructions"]))
        for one, following in zip(slices, slices[1:]):
            self.assertTrue(one[:2] != following[:2] or one[2] + one[3] <= following[2], (one, following))


class WholeLaunchTest(TraceTest):
    LAUNCHES = [
        (KERNELS / "reduction.cu", "--kernel reduce_strided_index"),
        (KERNELS / "average.cu", "--gpu g80"),
        (KERNELS / "aggregate.cu", "--gpu gtx480"),
        (KERNELS / "nested_branches.cu", "--gpu toy --as-written"),
        (KERNELS / "spin_lock.cu", "--block 8"),
    ]

    def test_the_figures_add_up_to_the_counters(self):
        for launch in self.LAUNCHES:
            with self.subTest(launch):
                counters = self.launch(*launch).counters
                for kind in ("global_{}requests", "global_{}sectors", "shared_{}requests", "shared_{}wavefronts"):
                    counters[kind.format("")] = counters[kind.format("load_")] + counters[kind.format("store_")]
                records = self.records(*launch, EVERY_VIEW, "--trace-block 0- --trace-all")
                keys = ["warp_instructions", "thread_instructions", "branches", "divergent_branches", "global_requests",
                        "global_sectors", "global_atomic_requests", "shared_requests", "shared_wavefronts",
                        "shared_bank_conflicts", "machine_instructions"]
                keys += [key for key in counters if key.startswith("stall_") and key != "stall_idle"]
                for view in ("line", "instruction"):
                    totals = {key: sum(record.get(key, 0) for record in records[view]) for key in keys}
                    self.assertEqual(totals, {key: counters[key] for key in keys})
                detail = self.add_detail_up(records)
                self.assertEqual({key: detail[key] for key in keys if key != "branches"},
                                 {key: counters[key] for key in keys if key != "branches"})

    @staticmethod
    def add_detail_up(records):
        totals = Counter(divergent_branches=len(records.get("split", [])))
        for run in records["run"]:
            lanes = bin(run["mask"]).count("1")
            totals.update(warp_instructions=run["count"], thread_instructions=run["count"] * lanes)
        for access in records["access"]:
            if access["kind"] == "atomic":
                totals.update(global_atomic_requests=1)
            elif access["space"] == "global":
                totals.update(global_requests=1, global_sectors=access["sectors"])
            else:
                totals.update(shared_requests=1, shared_wavefronts=access["passes"])
                totals.update(shared_bank_conflicts=access["conflicts"])
        for issue in records["issue"]:
            totals.update({"machine_instructions": 1, issue["stall_reason"]: issue["stall_cycles"]})
        return totals

    def test_watching_changes_nothing_and_lines_fit_100_columns(self):
        for launch in self.LAUNCHES:
            with self.subTest(launch):
                plain, traced = self.launch(*launch, "--quiet"), self.launch(*launch, EVERY_VIEW)
                self.assertEqual((traced.stats, traced.buffers), (plain.stats, plain.buffers))
                traces = traced.stdout[traced.stdout.index("Divergence: "):]
                self.assertEqual([line for line in traces.splitlines() if len(line) > 100 or line != line.rstrip()], [])

    def test_host_threads_change_no_trace(self):
        launch = (KERNELS / "collatz.cu", "--grid 48 --block 192 --arg start=u32:9216:randint=1,40",
                  "--arg steps=i32:9216", EVERY_VIEW, "--trace-block 30-40")
        texts = {self.text(*launch, f"--threads {threads}") for threads in (1, 2, 5)}
        self.assertEqual(len(texts), 1)
        self.assertEqual(self.records(*launch, "--threads 1"), self.records(*launch, "--threads 5"))

    def test_the_profile_has_a_row_for_each_line(self):
        # Stride 8 gives each lane a sector, and the store takes 4: 18 on average.
        text = self.text(*self.gather("t * 8", "--profile --functional"))
        self.assertRegex(text, r"(?m)^ +4 +\d+ +32\.0 +18\.0  out\[t\] = in\[INDEX\];$")
        self.assertNotIn("stalls", text)


class AdviceTest(TraceTest):
    def advice(self, *words):
        """The lines that the summary advises on, and its text."""
        text = self.run_tool(SIMT_RUN, *words).stdout.partition("  Advice\n")[2]
        return [int(line) for line in re.findall(r"(?m)^  \d\. line (\d+)", text)], " ".join(text.split())

    def test_good_kernels_get_none(self):
        for launch in [(KERNELS / "vector_add.cu",), (KERNELS / "reverse.cu",), (KERNELS / "average.cu",),
                       (KERNELS / "matmul.cu",), self.gather("t + 1"), self.tile("t", "0", width=33),
                       (KERNELS / "reduction.cu", "--block 256 --shared 1024 --arg in=i32:4096 --arg n=4096")]:
            with self.subTest(launch):
                self.assertEqual(self.advice(*launch), ([], ""))

    def test_each_classic_mistake_is_named_with_its_line_and_remedy(self):
        def kernel(name, body, launch="--grid 1 --block 32"):
            source = f"__constant__ int table[64];\n__global__ void k(int* a) {{\nint t = threadIdx.x;\n{body}\n}}"
            return self.write(f"{name}.cu", source), launch, "--arg a=i32:4096"

        cases = [
            (self.gather("t * 8"), 4, "(stride 8): a request moves 32.0 sectors where 4.0 would do",
             "structure of arrays"),
            (self.gather("t * 64"), 4, "13% of the bytes", "along a row"),
            (self.gather("t + 1", "--gpu g80"), 4, "shifted by 1", "aligned"),
            (self.tile("t", "0"), 5, "32.0 passes where 1.0 would do", "Pad each row"),
            ((KERNELS / "reduction.cu", "--kernel reduce_interleaved"), 34, "split their warp", "same way"),
            ((KERNELS / "reduction.cu", "--kernel reduce_strided_index"), 52, "banks of partial", "neighbouring words"),
            ((KERNELS / "matmul.cu", "--kernel matmul_naive"), 20, "about 128 times", "tile into shared memory"),
            ((KERNELS / "increment.cu",), 6, "88% of the lanes", "multiple of 32"),
            (kernel("constant", "a[t] = table[t];"), 4, "32.0 different addresses", "all lanes read together"),
            (kernel("atomic", "atomicAdd(a, t);", "--grid 256 --block 256"), 4, "all update a[0]", "within each block"),
            (kernel("local", "int own[8] = {}; own[a[t]] = 1; a[t] = own[t % 8];"), 4, "local memory", "every index"),
            (kernel("alone", "for (int i = 0; i < 9000; i++) t = t * t + 1; a[threadIdx.x] = t;"), 2, "1 block for 132",
             "more blocks"),
        ]
        for launch, line, evidence, remedy in cases:
            with self.subTest(evidence):
                lines, text = self.advice(*launch)
                self.assertIn(line, lines)
                self.assertLessEqual(len(lines), 3)
                self.assertIn(evidence, text)
                self.assertIn(remedy, text)


class BadInputTest(TraceTest):
    def test_wrong_options_say_what_would_do(self):
        cases = {
            "--trace bank": "takes divergence, coalescing, banks or pipeline, not 'bank'; did you mean 'banks'?",
            "--trace banks,": "not ''",
            "--trace banks --trace-block 4": "there is no block 4 to trace: the grid has blocks 0 to 3",
            "--trace banks --trace-warp 8-9": "there is no warp 8 to trace: a block has warps 0 to 7",
            "--trace banks --trace-line 9-3": "a range such as 4-7",
            "--trace banks --trace-cycles -5": "a range such as 4-7",
            "--trace-warp 1": "no trace to filter",
            "--trace pipeline --functional": "needs timing",
            "--trace-file out.txt": "must end in .jsonl",
            "--trace-file missing/out.jsonl": "missing/out.jsonl",
            "--trace-file same.json --json same.json": "two outputs",
            "--color blue": "auto, always or never",
        }
        for options, message in cases.items():
            with self.subTest(options):
                self.assertIn(message, self.refusal(KERNELS / "vector_add.ptx", options))

    def test_a_filter_that_matches_nothing_says_what_would(self):
        cases = {
            "--trace coalescing --trace-line 17": "No global-memory requests match the filter (line 17). "
                                                  "The launch has them on lines 32, 33, 35.",
            "--trace divergence --trace-line 99": "No instructions match the filter (line 99)",
            "--profile --trace-line 1-3": "No instructions match the filter (lines 1 to 3)",
            "--trace pipeline --trace-cycles 900000-": "Its cycles run from 0 to",
            "--trace banks": "The launch has no shared-memory requests.",
        }
        for options, message in cases.items():
            with self.subTest(options):
                self.assertIn(message, " ".join(self.text(KERNELS / "vector_add.ptx", options).split()))

    def test_source_text_stays_text(self):
        line = '    out[t] = in[INDEX]; /* "\\ \x1b[31m\t' + "\u00e9" * 90 + " */"
        launch = self.gather("t")
        self.write("gather.cu", GATHER.replace("    out[t] = in[INDEX];", line))
        text = self.text(*launch, EVERY_VIEW, "--trace-file log.kanata")
        self.assertNotRegex(text, "[\x1b\t\ufffd]")
        self.assertLessEqual(max(map(len, text.splitlines())), 100)
        self.assertEqual([row["text"] for row in self.records(*launch)["line"] if row["line"] == 4], [line.strip()])
        labels = [row for row in (self.folder / "log.kanata").read_text("utf-8").splitlines() if row.startswith("L")]
        self.assertEqual({label.count("\t") for label in labels}, {3})

    def test_ptx_finds_its_source_but_no_other_file(self):
        for name, is_shown in (("kernel.cu", True), ("notes.txt", False)):
            self.write(name, "first\nsecond line\n")
            path = self.write("lines.ptx", PTX_HEAD + f'.file 1 "{name}"\n.entry k() {{\n.loc 1 2 0\nret;\n}}')
            self.assertEqual("second line" in self.text(path, "--grid 1 --block 32 --profile"), is_shown)

    def test_colour_is_for_terminals_that_want_it(self):
        def on_terminal(**environment):
            reader, writer = open_terminal()
            self.addCleanup(os.close, reader)
            command = [SIMT_RUN, KERNELS / "increment.ptx", "--trace", "banks", "--quiet"]
            subprocess.run(command, stdout=writer, env={**os.environ, "TERM": "xterm", **environment}, check=True)
            os.close(writer)
            return os.read(reader, 4096)

        self.assertIn(b"\x1b[", on_terminal(NO_COLOR=""))
        self.assertNotIn(b"\x1b[", on_terminal(NO_COLOR="1"))
        launch = (KERNELS / "reduction.cu", EVERY_VIEW)
        coloured = self.text(*launch, "--color always")
        self.assertIn("\x1b[", coloured)
        self.assertEqual(re.sub("\x1b\\[[0-9;]*m", "", coloured), self.text(*launch))

    def test_a_closed_pipe_ends_quietly(self):
        command = [SIMT_RUN, KERNELS / "collatz.cu", "--grid", "1", "--trace", "divergence", "--trace-all"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            self.assertTrue(process.stdout.readline())
            process.stdout.close()
            self.assertEqual(process.stderr.read(), b"")
