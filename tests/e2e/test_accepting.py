"""simt-test --accept, and what its baselines explain."""

import os

from run_files import HEAD, LAUNCH, SCALE, RunFileTest
from support import SIMT_TEST


class AcceptTest(RunFileTest):
    def test_only_the_figures_change_in_any_encoding(self):
        template = (HEAD + "# Größe = 7\n" + LAUNCH + "  expect  cycles={}   # was 1 = 2\n\n"
                    "expect cycles <= 999999\nexpect\tcycles = {} within 1%")
        cycles = self.cycles()
        for encoding, line_break in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r"), ("utf-16", "\r\n"),
                                     ("utf-16-be", "\n"), ("utf-32", "\n"), ("utf-32-be", "\r\n")):
            with self.subTest(encoding):
                text = template.replace("\n", line_break)
                path = self.write("a.simt", text.format("?", "1,000").encode(encoding))
                self.again("--accept")
                self.assertEqual(path.read_bytes(), text.format(cycles, f"{cycles:,}").encode(encoding))
                self.again()

    def test_a_question_mark_becomes_a_line_for_each_gpu_that_differs(self):
        head = HEAD + "gpus g80 h100\n" + LAUNCH
        self.write("a.simt", (head + "expect barriers = ?\nexpect cycles = ? within 1% # c").replace("\n", "\r\n"))
        self.again("--accept")
        lines = [f"expect cycles = {self.cycles('--gpu', gpu)} on {gpu} within 1% # c" for gpu in ("g80", "h100")]
        wanted = head + "expect barriers = 0\n" + "\n".join(lines)
        self.assertEqual((self.folder / "a.simt").read_bytes(), wanted.replace("\n", "\r\n").encode())
        self.again()

    def test_nothing_is_accepted_of_a_test_with_another_failure(self):
        faulting = LAUNCH.replace("f32:32", "f32:8")
        for body in (LAUNCH + "expect cycles = 1\nexpect x[1] = 3\n",
                     LAUNCH + "expect cycles = 1\nexpect cycles <= 2\n",
                     faulting + "expect cycles = 1\n", LAUNCH + "expect cycles = 1\nexpect finding race\n",
                     "gpus g80 h100\n" + LAUNCH + "expect cycles = 1\n"):
            with self.subTest(body):
                self.assertIn("FAIL", self.check(body, "--accept", status=1))
                self.assertEqual(self.read("a.simt"), HEAD + body)
                self.assertFalse((self.folder / "a.baseline").exists())

    def test_other_cases_are_accepted_all_the_same(self):
        body = f"case bad\n{LAUNCH}expect cycles = 1\nexpect x[1] = 3\ncase good\n{LAUNCH}expect cycles = "
        self.assertIn("a.simt:5: note: not accepted", self.check(body + "1\n", "--accept", status=1))
        self.assertEqual(self.read("a.simt"), HEAD + body + f"{self.cycles()}\n")

    def test_a_figure_is_replaced_whole_however_it_is_spelt(self):
        for spelling in ("-0", "+5", "0x1F", "10e-1", ".5e1"):
            self.check(LAUNCH + f"expect global_load_sectors = {spelling} # c\n", "--accept")
            self.assertEqual(self.read("a.simt"), HEAD + LAUNCH + "expect global_load_sectors = 4 # c\n")
        self.assertIn("on the first line", self.check(LAUNCH + "expect cycles = \\\n 5\n", "--accept", status=2))

    def test_a_figure_within_its_tolerance_stays(self):
        body = LAUNCH + f"expect cycles = {self.cycles() + 1} within 5%\n"
        self.check(body, "--accept")
        self.assertEqual(self.read("a.simt"), HEAD + body)

    def test_a_partial_run_keeps_the_rest(self):
        body = "gpus g80 h100\n" + LAUNCH + "expect cycles = ?\n"
        self.assertIn("was not run", self.check(body, "--accept --only g80", status=1))
        self.again("--accept")
        baseline = self.read("a.baseline")
        self.again("--accept --only g80")
        self.assertEqual(self.read("a.baseline"), baseline)

    def test_figures_of_other_kernels_and_settings_are_not_accepted(self):
        for option in ("--source scale.cu", "--set l2_latency=300"):
            self.assertIn("as they stand", self.check(LAUNCH + "expect cycles = ?\n", "--accept", option, status=2))

    def test_a_full_disk_leaves_the_files_as_they_were(self):
        text = HEAD + LAUNCH + "expect cycles = ?\n" + "# padding\n" * 200
        self.write("a.simt", text)
        done = self.run_tool("sh -c 'ulimit -f 1; exec \"$0\" a.simt --accept'", SIMT_TEST, status=2)
        self.assertIn("cannot write 'a.simt'", done.stderr)
        self.assertIn("0 passed, 1 failed", done.stdout)
        self.assertEqual(self.read("a.simt"), text)
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.simt", "scale.cu"])


class ExplanationTest(RunFileTest):
    def setUp(self):
        super().setUp()
        self.check(LAUNCH + "expect cycles = ?\n", "--accept")

    def edit(self, name, old, new):
        self.assertIn(old, self.read(name))
        self.write(name, self.read(name).replace(old, new))

    def causes(self, *options):
        text = self.again(*options, status=1)
        return [line[17:] for line in text[text.index("        Cause"):text.index("        Figures")].splitlines()]

    def slow_the_baseline(self):
        """As if an earlier simulator had counted one more."""
        cycles = self.cycles()
        self.edit("a.simt", str(cycles), str(cycles + 1))
        self.edit("a.baseline", f"counts {cycles}", f"counts {cycles + 1}")

    def test_an_edited_line_is_found_though_the_lines_have_shifted(self):
        edited = SCALE.replace("x[i] *= by", "x[i] = by * x[i] + x[31 - i] / by")
        self.write("scale.cu", "// Two new\n// lines\n" + edited)
        self.assertEqual(self.causes(), ["the kernel's file changed"])
        text = self.again(status=1)
        self.assertRegex(text, r"Lines +scale.cu:6: instructions \d+ -> \d+, .*sectors 8 -> 12\n +x\[i\] = by")
        self.assertNotRegex(text, r"scale.cu:5: instructions|former line")

    def test_a_setting(self):
        cause, = self.causes("--set dram_latency=999")
        self.assertRegex(cause, r"^a setting changed: dram_latency \d+ -> 999$")

    def test_the_launch(self):
        self.edit("a.simt", "--block 32", "--block 32 --as-written")
        self.assertEqual(self.causes(), ["the launch's options changed"])

    def test_a_header_and_the_data(self):
        self.write("scale.cu", '#include "f.h"\n' + SCALE.replace("x[i] *= by", "while (x[i] > LIMIT) x[i] /= by"))
        self.write("f.h", "#define LIMIT 1\n")
        self.write("x.txt", "4\n" * 32)
        self.edit("a.simt", "iota", "file=x.txt")
        self.again("--accept")
        self.write("x.txt", "4000\n" * 32)
        self.assertEqual(self.causes(), ["the data in the buffers changed"])
        self.again("--accept")
        self.write("f.h", "#define LIMIT 1000\n")
        self.assertIn("a header changed", "".join(self.causes()))

    def test_the_simulator(self):
        self.slow_the_baseline()
        self.write("scale.cu", SCALE + "// A comment changes no code.\n")
        self.assertIn("another build", "".join(self.causes()))
        version = self.run_tool(SIMT_TEST, "--version").stdout.split()[1]
        self.edit("a.baseline", f"inputs {version}", "inputs 0.0.9")
        self.assertEqual(self.causes(), [f"the simulator changed: version 0.0.9 -> {version}"])

    def test_the_expectation(self):
        self.edit("a.simt", "cycles = ", "cycles = 1")
        self.assertIn("only the expectation changed", self.again(status=1))

    def test_only_the_launches_that_moved_a_total_are_explained(self):
        self.write("other.cu", SCALE.replace("scale", "other"))
        self.check("launch other.cu --grid 1 --block 1 --arg y=f32:1 --arg by=1\n" + LAUNCH +
                   "expect total cycles = ?\n", "--accept")
        self.edit("other.cu", "*= by", "/= by")
        text = self.again(status=1)
        self.assertRegex(text, r"expected total cycles = \d+, but total cycles is")
        self.assertIn("Since the baseline of other", text)
        self.assertNotIn("Since the baseline of scale", text)

    def test_the_working_folder_does_not_matter(self):
        self.edit("scale.cu", "x[i] *=", "assert(by > 0);\n    x[i] *=")
        self.again("--accept")
        baseline = self.read("a.baseline")
        self.run_tool(SIMT_TEST, self.folder / "a.simt", "--accept")
        self.assertEqual(self.read("a.baseline"), baseline)

    def test_a_damaged_baseline_decides_nothing_and_a_later_one_is_kept(self):
        baseline = self.read("a.baseline")
        self.edit("a.baseline", "launch ", "<<<<<<< HEAD\nlaunch ")
        self.assertIn("a.baseline:5: warning: this baseline is damaged", self.again())
        self.again("--accept")
        self.assertEqual(self.read("a.baseline"), baseline)
        self.write("a.baseline", "format 2\n")
        self.assertIn("has format 2", self.again("--accept", status=2))
        self.assertEqual(self.read("a.baseline"), "format 2\n")
