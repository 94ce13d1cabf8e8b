"""The checkers' verdicts on faulty and clean kernels (docs/checkers.md).

A case is a line `// case NAME [TAGS]: OPTIONS` of a file in checkers/. Its tags are `clean` or `finds=KIND`, which
must be at lines that end in `// <- NAME`; `also=KIND` for findings that follow from it, `note=TEXT` for a note, and
`always` for a fault that needs no --check.
"""

import shutil
import sys
import unittest

from support import HARDWARE, ROOT, ToolTest

sys.path.append(str(HARDWARE))
from corpus import compile_ptx, load_cases  # noqa: E402

FOLDER = ROOT / "tests" / "e2e" / "checkers"
CASES = load_cases(FOLDER)


def marked_lines(case):
    lines = enumerate(case.source.read_text().splitlines(), 1)
    return {number for number, text in lines if case.name in text.partition("// <- ")[2].split()}


class VerdictTest(ToolTest):
    def judge(self, case, program, options):
        kind = case.tags.get("finds")
        launch = self.launch(program, *case.words, options, status=1 if kind else 0)
        found = {finding for finding in launch.findings if finding[0] != case.tags.get("also")}
        self.assertLessEqual(found, {(kind, line) for line in marked_lines(case)}, launch.stderr)
        self.assertEqual(bool(found), bool(kind), launch.stderr)
        self.assertIn(case.tags.get("note", ""), " ".join(note["message"] for note in launch.stats["notes"]))
        return launch

    def judge_all(self, cases, options, program=lambda case: case.source):
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(case.name):
                self.judge(case, program(case), options)

    def test_functional(self):
        self.judge_all(CASES, "--check --functional")

    def test_timed(self):
        self.judge_all(CASES, "--check")

    def test_unoptimised_and_shuffled(self):
        self.judge_all([case for case in CASES if "also" not in case.tags], "--check --functional -O0 --shuffle 7")

    def test_barrier_faults_need_no_option(self):
        self.judge_all([case for case in CASES if "always" in case.tags], "")

    def test_messages_do_not_depend_on_host_threads(self):
        for case in (case for case in CASES if int(case.option("--grid")) > 100):
            with self.subTest(case.name):
                one, three = (self.judge(case, case.source, f"--check --threads {count}") for count in (1, 3))
                self.assertEqual(one.stderr, three.stderr)

    @unittest.skipUnless(shutil.which("nvcc"), "needs nvcc")
    def test_nvcc_code(self):
        cases = [case for case in CASES if case.source.suffix == ".cu"]
        for source in {case.source for case in cases}:
            compile_ptx(source, "nvcc-lines", self.folder / f"{source.stem}.ptx")
        self.judge_all(cases, "--check --functional", lambda case: self.folder / f"{case.source.stem}.ptx")
