"""What run files can say, and what is wrong in them."""

import re
import struct

from run_files import HEAD, LAUNCH, SCALE, RunFileTest
from support import KERNELS, ROOT, SIMT_TEST, pack

RACE = "__global__ void scale(float* x, float by)\n{\n    x[0] = threadIdx.x * by;\n}\n"


class ExpectationTest(RunFileTest):
    def verdicts(self, launch, rows):
        """Each expectation is a case of its own, and has to pass or fail as its row says."""
        body = "".join(f"case {i}\n{launch}expect {text}\n" for i, (text, _) in enumerate(rows))
        lines = self.check(body, "--tap -", status=1).splitlines()
        found = [line.startswith("ok") for line in lines if line.startswith(("ok ", "not ok ")) and " - " in line]
        self.assertEqual(list(zip((text for text, _ in rows), found)), rows)

    def test_figures(self):
        cycles = self.cycles()
        self.verdicts(LAUNCH, [
            (f"cycles = {cycles}", True), (f"cycles={cycles:,}", True), (f"cycles = {cycles + 1}", False),
            (f"kernel_cycles = {cycles}", False), (f"cycles <= {cycles}", True), (f"cycles <= {cycles - 1}", False),
            (f"cycles >= {cycles + 1}", False), (f"cycles = {cycles + 10} within 10", True),
            (f"cycles = {cycles - 11} within 10", False), (f"cycles = {2 * cycles} within 50%", True),
            (f"cycles = {2 * cycles} within 49.9 %", False), ("global_load_sectors = 4", True), ("cycles = ?", False),
        ])

    def test_values(self):
        self.write("right.bin", pack("f32", [2 * i for i in range(32)]))
        self.write("part 1.csv", "value\n2\n4\n")
        next_to_2 = struct.unpack("<f", struct.pack("<I", 0x40000002))[0]
        self.verdicts(LAUNCH, [
            ("x[0:3] = 0 2 4", True), ("x[0:3]=-0,2,4", True), ("x[:3] = 0, 2, \\\n 4", True), ("x[31] = 62", True),
            ("x[30:] = 60 63", False), ("x = file=right.bin", True), ("x[1:3] = 'file=part 1.csv'", True),
            ("x = iota", False), ("x = fill=31 within 31", True), ("x = fill=31 within 30.9", False),
            ("@x[1] = 2.02 within 1%", True), ("x[1] = 2.03 within 1%", False), ("x[0] = nan within 1e30", False),
            ("x[0:2] = 0.001 2.02 within 1% or 0.002", True), ("x[0] = inf within 100%", False),
            (f"x[1] = {next_to_2} within 2 ulp", True), (f"x[1] = {next_to_2} within 1 ulp", False),
            ("x[0:2] = @x[:2]", True), ("x[0:2] = @x[1:3]", False),
        ])

    def test_a_nan_that_the_kernel_computes_is_within_no_tolerance(self):
        self.verdicts(LAUNCH.replace("by=2", "by=nan"), [("x = fill=nan", True), ("x = fill=0 within 1e30", False)])

    def test_large_integers_are_compared_exactly(self):
        self.verdicts(f"buffer n = u64:1:fill={2**63}\n" + LAUNCH,
                      [(f"n = {2**63}", True), (f"n = {2**63 + 1}", False)])

    def test_wrong_values_are_shown_with_their_place(self):
        text = self.check(LAUNCH.replace("32:iota", "4x8:iota") + "expect x[8:11] = 16 0 20\n", status=1)
        self.assertIn("a.simt:4: error: 1 of the 3 values of x[8:11] is wrong", text)
        self.assertIn("x[9] (row 1, column 1) is 18, not 0", text)

    def test_findings(self):
        self.write("scale.cu", RACE)
        racy = LAUNCH.replace("--grid 1", "--check --grid 2")
        self.verdicts(racy, [("finding race", True), ("finding race:3", True), ("finding race:2", False),
                             ("finding deadlock", False), ("no findings", False), ("cycles >= 1", False)])
        self.assertIn("none, and --check is off", self.check(LAUNCH + "expect finding race\n", status=1))

    def test_every_kind_that_the_simulator_raises_can_be_expected_and_is_in_the_manual(self):
        raisers = "warp_fault|fault_at|stop_with_whereabouts|remark"
        literal = re.compile(rf'(?:\b(?:{raisers})\([^";{{]*|\[INCIDENT_\w+\] = |#define KIND )"([a-z-]+)"')
        raised = {kind for path in (ROOT / "sim").rglob("*.c") for kind in literal.findall(path.read_text("utf-8"))}
        listed = re.search("the kinds are (.*)", self.check(LAUNCH + "expect finding xyzzy\n", status=2))[1]
        self.assertEqual(set(listed.split(", ")), raised)
        manual = (ROOT / "docs/checkers.md").read_text("utf-8")
        self.assertEqual([kind for kind in raised if f"`{kind}`" not in manual], [])

    def test_only_a_failing_test_shows_what_its_kernels_printed(self):
        self.write("scale.cu", SCALE.replace("x[i] *= by;", 'printf("x%c%d\\n", 27, i);'))
        self.assertNotIn("printed", self.check(LAUNCH))
        text = self.check(LAUNCH + "launch --grid 1 --block 2 --arg x=@x --arg by=1\nexpect x[1] = 2\n", status=1)
        shown = [line.strip() for line in text[text.index("What scale"):].splitlines()]
        self.assertEqual(shown[:25], ["What scale printed, launched on line 3:", *(f"| x?{i}" for i in range(20)),
                                      "and 12 more", "What scale printed, launched on line 4:", "| x?0", "| x?1"])

    def test_a_passing_test_shows_that_its_data_was_rounded(self):
        self.write("big.csv", f"{2**24 + 1}\n")
        body = f"buffer y = f32:1:fill={2**24}\n{LAUNCH}expect y = file=big.csv\n"
        self.assertIn("a.simt:5: warning: big.csv: 1 of the integers", self.check(body))

    def test_a_fault_ends_its_case(self):
        text = self.check(LAUNCH.replace("f32:32", "f32:8") + "expect x = fill=7\n", status=1)
        self.assertIn("scale.cu:4: error: out-of-bounds", text)
        self.assertNotIn("values", text)


class LaunchTest(RunFileTest):
    def test_launches_share_buffers_across_files_and_languages(self):
        self.check(
            "buffer sum = f32:32\n" + LAUNCH + "launch --grid 1 --block 32 --arg x=@x --arg by=3\n"
            f"launch '{KERNELS / 'sum.cl'}' --grid 1 --block 32\n  # three pointers\n"
            "  --arg a=@x --arg b=@x --arg answer=@sum\n"
            "expect sum[0:3] = 0 12 24\nexpect total global_load_requests = 4\nexpect global_load_requests = 2\n"
        )

    def test_variables_last_until_they_are_set_again_and_templates_are_instantiated(self):
        self.write("scale.cu", "__device__ int n;\ntemplate <int K> __global__ void add() { n += K; }\n")
        self.check("options --grid 1 --block 1\nlaunch --kernel add<1> --symbol n=i32:1:fill=10\n"
                   "launch --kernel add<5>\nexpect n = 16\nlaunch --kernel add<1> --symbol n=i32:1\nexpect n = 1\n")

    def test_each_case_starts_afresh_from_what_the_cases_share(self):
        self.check("buffer x = f32:32:fill=1\noptions --grid 1 --block 32 --arg x=@x --arg by=2\n"
                   "case one\nlaunch\nexpect x = fill=2\n"
                   "case Bob's other # one\nlaunch --arg by=5\nexpect x = fill=5\n")
        self.assertEqual(self.again("--list"), "a.simt: one\na.simt: Bob's other\n")

    def test_the_options_of_a_case_override_the_shared_ones(self):
        self.check("options --grid 1 --block 32 --arg x=@x --arg by=2\ncase a\noptions --arg by=3 --block 1\n"
                   "launch\nbuffer x = f32:32:fill=1\nexpect x[0:2] = 3 1\n")

    def test_caches_are_cold_unless_they_are_kept(self):
        twice = LAUNCH + "launch --grid 1 --block 32 --arg x=@x --arg by=2\n"
        self.check(f"case cold\n{twice}expect l2_miss_sectors = 4\n"
                   f"case warm\nkeep-caches\n{twice}expect l2_miss_sectors = 0\n")

    def test_each_gpu_gives_what_simt_run_gives(self):
        lines = [f"expect cycles = {self.cycles('--gpu', gpu)} on {gpu}\n" for gpu in ("g80", "a100")]
        self.assertIn("2 passed", self.check("gpus g80, a100\n" + LAUNCH + "".join(lines)))

    def test_paths_are_relative_to_the_run_file(self):
        self.write("deep/src/k 1.cu", '#include "by.h"\n' + SCALE.replace("*= by", "*= BY"))
        self.write("deep/inc/by.h", "#define BY 3\n")
        self.write("deep/tests/in.csv", "1\n" * 32)
        self.write("deep/tests/my.gpu",
                   self.run_tool(SIMT_TEST.with_name("simt-run"), "--gpu toy --list-settings").stdout)
        self.write("deep/tests/b.simt", "format 1\ngpus my.gpu\nlaunch '../src/k 1.cu' -I ../inc --grid 1 --block 32 "
                   "--arg x=f32:32:file=in.csv --arg by=0\nexpect x = fill=3\n")
        self.assertIn("ok    deep/tests/b.simt: on my.gpu", self.run_tool(SIMT_TEST, "deep").stdout)

    def test_the_head_of_a_kernel_file_is_never_read(self):
        self.write("scale.cu",
                   "// simt-run --grid 1 --block 1 --accept race:4 --set launch_cycles=0 --nonsense\n" + RACE)
        self.check(LAUNCH.replace("--grid 1", "--check --grid 2") + "expect finding race:4\nexpect cycles >= 4000\n")

    def test_files_as_people_save_and_paste_them(self):
        pasted = LAUNCH.replace("--grid ", "\u2013grid\u00a0").replace("by=2", "\u201cby=\u22122\u201d")
        text = HEAD + "# Größe\n" + pasted + "\u00a0\n\texpect\u00a0x[1] = \u22122\nexpect barriers \u2264 0"
        for encoding, line_break in (("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")):
            self.write("a.simt", text.replace("\n", line_break).encode(encoding))
            self.assertIn("1 passed", self.again())


class MistakeTest(RunFileTest):
    def test_each_mistake_is_named_with_its_line(self):
        rows = [
            ("lunch --grid 1\n", 3, "did you mean 'launch'?"),
            ("expect cycles = 1\n", 3, "follows the launch"),
            ("launch --grid 1\n", 3, "--block is missing"),
            ("launch --gird 1\n", 3, "did you mean '--grid'?"),
            ("options --save x=out.bin\n", 3, "--save does not describe a launch"),
            ("options -D 'N=1\n", 3, "has no end"),
            ("buffer x f32:4\n", 3, "NAME = TYPE:COUNT"),
            ("buffer x = float:4\n", 3, "unknown type"),
            ("buffer x = f32:4\ncase a\nbuffer x = f32:4\n", 5, "line 3 already has"),
            ("case a\n\ncase b\n" + LAUNCH, 3, "has no launch"),
            (f"case a\n{LAUNCH}case a\n", 5, "line 3 already has"),
            (LAUNCH + "case a\n", 4, "line 3 is in no case"),
            (LAUNCH + "gpus g80\n", 4, "before the case's first launch"),
            (LAUNCH + "launch --grid 1 --block 1 --check\n", 4, "share one GPU"),
            ("gpus g80\nlaunch --gpu a100\n", 4, "both choose the GPU"),
            (LAUNCH + "expect cycle = 1\n", 4, "did you mean 'cycles'?"),
            (LAUNCH + "expect cycles < 1\n", 4, "KEY<=VALUE"),
            (LAUNCH + "expect cycles = 57,19\n", 4, "57,19"),
            (LAUNCH + "expect cycles = 5.719\n", 4, "5.719"),
            (LAUNCH + "expect cycles = 1 000\n", 4, "1 000"),
            (LAUNCH + "expect cycles junk = 1\n", 4, "cycles junk"),
            (LAUNCH + "expect cycles <= ?\n", 4, "a bound is yours"),
            (LAUNCH + "expect cycles = 1 within 0,5%\n", 4, "'within' takes"),
            (LAUNCH + "expect cycles = 1 on g80\n", 4, "does not run on 'g80'"),
            ("options --functional\n" + LAUNCH + "expect cycles = 1\n", 5, "does not count cycles"),
            (LAUNCH + "expect x = ?\n", 4, "never fills in outputs"),
            (LAUNCH + "expect x = none\n", 4, "not a number"),
            (LAUNCH + "expect x[0:4] = 1,5 2,5\n", 4, "decimals with a point"),
            (LAUNCH + "expect x <= 4\n", 4, "compared with '='"),
            (LAUNCH + "expect x == 0\n", 4, "compared with '='"),
            (LAUNCH + "expect cycles == 1\n", 4, "takes KEY=VALUE"),
            (LAUNCH + "expect cycles = 1 \u00b1 2%\n", 4, "a tolerance follows 'within'"),
            (LAUNCH + "expect x = @x\n", 4, "compared with itself"),
            (LAUNCH + "expect x[0:4] = 0, 2,\n  4, 6\n", 5, "end that with a \\"),
            (LAUNCH + "expect no races\n", 4, "'expect no findings'"),
            ("// why\n", 3, "starts with #"),
            (LAUNCH + "expect cycles = 1 // why\n", 4, "starts with #"),
            (LAUNCH + "expect finding race:x\n", 4, "KIND:LINE"),
            (LAUNCH + "expect finding uninitialised:4\n", 4, "did you mean 'uninitialized'?"),
            ("options --arg by=1\noptions --arg by=2\n", 4, "--arg by is given twice"),
            ("buffer data = f32:32\n" + LAUNCH.replace("f32:32:iota", "@dta+1"), 4, "did you mean 'data'?"),
            ("buffer x = f32:32\n" + LAUNCH.replace("f32:32:iota", "x"), 4, "passed as @NAME"),
            ("case a\n" + LAUNCH.replace("f32", "float") + "case b\n", 4, "unknown type 'float'"),
        ]
        for body, line, message in rows:
            with self.subTest(body):
                text = self.check(body, status=2)
                self.assertIn(f"a.simt:{line}: error: ", text)
                self.assertIn(message, text)

    def test_the_format_is_required_and_a_later_one_refused(self):
        for text, message in (("", "starts with the line 'format 1'"), (LAUNCH, "starts with the line 'format 1'"),
                              ("format 2\nnew things\n", "has format 2"), ("\0\1\2\0\0\7", "not a text file")):
            self.write("a.simt", text)
            self.assertIn(message, self.again(status=2))

    def test_what_only_the_run_shows_has_its_line_too(self):
        for body, place in (("\n" + LAUNCH.replace(" --arg by=2", ""), "a.simt:4: error: scale takes 2"),
                            (LAUNCH.replace("--block 32", "--block 4096"), "a.simt:3: error: a block has 4096"),
                            (LAUNCH + LAUNCH, "a.simt:4: error: --arg x=f32:32:iota: another buffer")):
            self.assertIn(place, self.check(body, status=1))

    def test_a_mistake_that_no_kernel_could_mend_is_not_the_students_failure(self):
        for body, place in (("buffer y = f32:4:file=absent.csv\n" + LAUNCH, "a.simt:3: error: cannot read"),
                            (LAUNCH.replace("iota", "oita"), "a.simt:3: error: --arg x=f32:32:oita: unknown"),
                            (LAUNCH + "expect x = file=absent.npy\n", "a.simt:4: error: cannot read"),
                            (LAUNCH + "expect x = 0\n", "a.simt:4: error: 'x' has 32 values"),
                            (LAUNCH + "expect x[32] = 0\n", "a.simt:4: error: expect x[32]"),
                            (LAUNCH + "launch model.cu --grid 1 --block 1\n", "a.simt:4: error: cannot read"),
                            (LAUNCH + "launch scale.cu --kernel k --grid 1 --block 1\n", "no kernel named 'k'"),
                            ("gpus h10\n" + LAUNCH, "'h10' is neither"),
                            ("options --set nope=1\n" + LAUNCH, "unknown setting")):
            self.assertIn(place, self.check(body, "--source scale.cu", status=2))

    def test_a_student_who_leaves_no_room_for_the_buffers_fails_alone(self):
        self.write("greedy.cu", "__device__ float all[200000];\n" + SCALE.replace("by;", "all[i];"))
        body = "options --set memory_mb=1\nbuffer y = f32:200000\n" + LAUNCH
        self.assertIn("1 passed, 0 failed, 1 could not run", self.check(body, "--source greedy.cu scale.cu", status=1))

    def test_a_command_that_would_test_nothing_is_an_error(self):
        self.write("a.simt", "format 1\n" + LAUNCH.replace("launch", "launch scale.cu"))
        self.write("empty/notes.txt", "")
        for words, message in (("", "no run file"), ("empty", "no run file"), ("absent", "cannot read"),
                               ("scale.cu", "put --source before it"), ("a.simt --only xyz", "no test has 'xyz'"),
                               ("a.simt --source scale.cu", "no case launches one")):
            self.assertIn(message, self.run_tool(SIMT_TEST, words, status=2).stderr)
