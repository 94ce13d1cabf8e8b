"""simt-test on other people's files, and its reports for other programs."""

import csv
import os
import shutil
import signal
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

from run_files import HEAD, LAUNCH, SCALE, SPIN, RunFileTest, wait_until
from support import SIMT_TEST
from surroundings import IS_SANITISED

CHECKED = "points 4\n" + LAUNCH + "expect x[1] = 2\n"
HAS_CHILDREN_FILE = Path(f"/proc/self/task/{os.getpid()}/children").exists()


class SubmissionTest(RunFileTest):
    def scores(self):
        rows = csv.DictReader(self.read("s.csv").splitlines())
        return {row["source"]: (row["points"], row["out_of"]) for row in rows}

    def test_no_broken_file_takes_another_down(self):
        files = {"right": SCALE, "wrong": SCALE.replace("*=", "+="), "wild": SCALE.replace("x[i]", "x[i << 20]"),
                 "typo": SCALE.replace("by;", "bye;"), "empty": "", "binary": "\0\1\2\0\0\7", "spins": SPIN,
                 "greedy": "__device__ char big[1 << 30];\n" + SCALE.replace("by;", "by + big[i];"),
                 "=1+2, \"x\"": SCALE}
        for name, text in files.items():
            self.write(f"{name}/scale.cu", text)
        (self.folder / "blocks").mkdir()
        os.mkfifo(self.folder / "blocks/scale.cu")
        names = [*files, "blocks", "absent"]
        text = self.check("options --set memory_mb=16\n" + CHECKED, "--timeout 2 --jobs 4 --scores s.csv --source",
                          *map(Path, names), status=1)
        wanted = {name: ("0", "4") for name in names if name[0] != "="}
        wanted |= {"right": ("4", "4"), "'=1+2, \"x\"": ("4", "4")}
        self.assertEqual(self.scores(), wanted)
        self.assertRegex(text, "ran out of time|stopped after 2 s")

    def test_a_launch_that_names_its_file_keeps_it(self):
        self.write("other.cu", SCALE.replace("*=", "+="))
        body = "launch scale.cu --grid 1 --block 32 --arg model=f32:32:iota --arg by=2\n"
        body += LAUNCH + "expect x = @model\n"
        self.check(body, "--scores s.csv --source scale.cu other.cu", status=1)
        self.assertEqual(self.scores(), {"scale.cu": ("1", "1"), "other.cu": ("0", "1")})

    def test_a_wrong_run_file_stops_no_other(self):
        self.write("sub/b.simt", "format 1\nnonsense\n")
        self.write("a.simt", HEAD + CHECKED)
        self.assertIn("1 passed, 0 failed, 1 could not run", self.run_tool(SIMT_TEST, ". a.simt", status=2).stdout)

    @unittest.skipIf(IS_SANITISED or os.uname().sysname != "Linux", "needs a plain build on Linux")
    def test_the_memory_limit(self):
        body = f"case large\nbuffer y = u8:500000000\n{CHECKED}case small\n{CHECKED}"
        self.assertIn("1 passed, 0 failed, 1 could not run", self.check(body, "--max-memory 200", status=1))

    def test_a_buffer_that_the_host_cannot_fill_is_refused(self):
        megabytes = (os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") >> 20) + 1
        body = f"options --set memory_mb={2 * megabytes}\nbuffer y = u8:{megabytes << 20}:iota\n{CHECKED}"
        self.assertIn("a.simt:4: error: filling 'y' takes", self.check(body, status=1))

    def start_spinning(self):
        """Returns simt-test, and the process of its first test."""
        self.write("spin.cu", SPIN)
        self.write("a.simt", HEAD + f"case spins\nsource spin.cu\n{LAUNCH}case fine\n{CHECKED}")
        parent = subprocess.Popen([SIMT_TEST, "a.simt", "--jobs", "1"], cwd=self.folder,
                                  stdout=subprocess.PIPE, text=True)
        self.addCleanup(parent.communicate)
        self.addCleanup(parent.kill)
        return parent, int(wait_until(Path(f"/proc/{parent.pid}/task/{parent.pid}/children").read_text))

    @unittest.skipUnless(HAS_CHILDREN_FILE, "needs Linux's list of a process's children")
    def test_a_crash_costs_only_its_own_test(self):
        parent, child = self.start_spinning()
        os.kill(child, signal.SIGKILL)
        text = parent.stdout.read()
        self.assertIn("a.simt:3: error: the simulator was killed", text)
        self.assertIn("ok    a.simt: fine", text)
        self.assertEqual(parent.wait(), 1)

    @unittest.skipUnless(HAS_CHILDREN_FILE, "needs Linux's list of a process's children")
    def test_no_test_outlives_the_command(self):
        parent, child = self.start_spinning()
        parent.kill()
        parent.wait()

        def has_ended():
            try:
                return ") Z " in Path(f"/proc/{child}/stat").read_text()
            except OSError:
                return True

        self.assertTrue(wait_until(has_ended))


class ReportTest(RunFileTest):
    NAME = "<b>&\"]]> a#TODO \\ é"

    def setUp(self):
        super().setUp()
        self.write("bad.cu", "\x1b[2J <&> ]]>\n")
        self.write("a.simt", HEAD + f"case fine\n{CHECKED}case {self.NAME}\n{LAUNCH}expect x[1] = 3\n"
                   f"case broken\nsource bad.cu\n{LAUNCH}")

    def test_junit(self):
        done = self.run_tool(SIMT_TEST, "a.simt --junit -", status=1)
        self.assertNotIn("\x1b", done.stdout + done.stderr)
        root = ElementTree.fromstring(done.stdout)
        self.assertEqual([root[0].get(key) for key in ("name", "tests", "failures", "errors")],
                         ["a.simt", "3", "1", "1"])
        self.assertEqual([(case.get("name"), [child.tag for child in case]) for case in root[0]],
                         [("fine", []), (self.NAME, ["failure"]), ("broken", ["error"])])
        self.assertIn("x[1] is 2, not 3", root[0][1][0].text)

    def test_tap(self):
        self.again("--tap r.tap", status=1)
        self.assertEqual([line for line in self.read("r.tap").splitlines() if not line.startswith("# ")],
                         ["TAP version 13", "1..3", "ok 1 - a.simt: fine",
                          "not ok 2 - a.simt: <b>&\"]]> a\\#TODO \\\\ é", "not ok 3 - a.simt: broken"])

    @unittest.skipUnless(shutil.which("prove"), "needs Perl's prove")
    def test_prove_reads_the_tap(self):
        self.again("--tap r.tap", status=1)
        text = self.run_tool("prove --exec cat r.tap", status=1).stdout
        self.assertIn("Failed tests:  2-3", text)
        self.assertNotIn("Parse errors", text)

    def test_the_text_does_not_depend_on_the_jobs(self):
        self.assertEqual(self.again("--jobs 1", status=1), self.again("--jobs 3", status=1))

    def test_outputs_are_tried_before_the_run(self):
        for words, message in (("--junit absent/r.xml", "cannot write"), ("--junit r --tap ./r", "two outputs"),
                               ("--junit b.simt", "is an input"), ("--tap scale.cu", "is an input")):
            text = self.again(words, status=2)
            self.assertIn(message, text)
            self.assertNotIn("passed", text)

    def test_a_report_that_cannot_be_finished_leaves_the_old_one(self):
        for option in ("--junit", "--tap", "--scores"):
            self.write("old", "kept")
            self.run_tool("sh -c 'ulimit -f 0; exec \"$0\" \"$@\"'", SIMT_TEST, "a.simt", option, "old", status=2)
            self.assertEqual(self.read("old"), "kept")

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk_is_an_error(self):
        self.assertIn("No space left", self.again("--only fine --junit /dev/full", status=2))
