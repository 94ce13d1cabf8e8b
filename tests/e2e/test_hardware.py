"""Outputs and counters equal a real H100's, for any number of host threads (tests/hardware).

The long cases run without timing here, to keep the suite quick.
"""

import os
import sys

from support import HARDWARE, SIMT_RUN, ToolTest


class HardwareTest(ToolTest):
    def check(self, what, *arguments):
        short = "--short" if os.environ.get("SIMT_SHORT_TESTS") else ""
        done = self.run_tool(sys.executable, HARDWARE / "check", what, *arguments, short, "--jobs 1 --sim", SIMT_RUN)
        self.assertRegex(done.stdout, r"[1-9]\d* passed, 0 failed\n$")

    def test_functional_outputs_lecture(self):
        self.check("outputs", "lecture_ --flags=--functional")

    def test_functional_outputs_micro(self):
        self.check("outputs", "micro_ --flags=--functional")

    def test_outputs_of_applications_from_source(self):
        self.check("outputs", "app_ --flags=--functional")

    def test_outputs_of_language_cases_from_source(self):
        self.check("outputs", "lang_")

    def test_functional_counters(self):
        self.check("counters", "lecture_ micro_ --flags=--functional")

    def test_timed_outputs(self):
        self.check("outputs", "lecture_ micro_ --short")

    def test_timed_counters(self):
        self.check("counters", "lecture_ micro_ --short")

    def test_repeatable_lecture(self):
        self.check("repeatable", "lecture_ --short")

    def test_repeatable_micro(self):
        self.check("repeatable", "micro_ --short")

    def test_verdicts_on_faults(self):
        self.check("faults")
