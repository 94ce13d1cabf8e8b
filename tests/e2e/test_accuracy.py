"""The error against a real H100 must not grow (docs/accuracy.md). These are the long cases that simulate quickly."""

import json
import os
import statistics
import sys

from support import HARDWARE, SIMT_RUN, ToolTest

sys.path.insert(0, str(HARDWARE))
from corpus import load_cases  # noqa: E402

LONG_CASE_CYCLES = 10_000
MOST_INSTRUCTIONS = 1_500_000


class AccuracyTest(ToolTest):
    def simulate(self, folder, case):
        stored = folder / "ptx" / f"{case.source.stem}.ptx"
        program = stored if stored.exists() else case.source
        done = self.run_tool(SIMT_RUN, program, *case.words, "--threads 1 --json -")
        return json.loads(done.stdout)["launches"][0]["cycles"]

    def check(self, folder, prefix, mean_percent, worst_percent, most_instructions=MOST_INSTRUCTIONS):
        if os.environ.get("SIMT_SHORT_TESTS"):
            self.skipTest("the cycles are the same in every build")
        recorded, errors = json.loads((folder / "h100.json").read_text()), {}
        for case in load_cases(folder / "cases"):
            row = recorded[case.name]
            if not case.source.name.startswith(prefix) or row.get("cycles", 0) < LONG_CASE_CYCLES:
                continue
            if row["profile"]["machine_instructions"] <= most_instructions:
                errors[case.name] = 100 * abs(self.simulate(folder, case) / row["cycles"] - 1)
        report = ", ".join(f"{name} {error:.0f}%" for name, error in errors.items() if error > mean_percent)
        self.assertLess(statistics.mean(errors.values()), mean_percent, report)
        self.assertLess(max(errors.values()), worst_percent, report)

    def test_lecture_kernels_from_ptx(self):
        self.check(HARDWARE, "lecture_", 6.5, 14)

    def test_microbenchmarks_from_ptx(self):
        self.check(HARDWARE, "micro_", 3.5, 15)

    def test_applications_from_source(self):
        self.check(HARDWARE, "app_", 7.5, 30)

    def test_more_applications_from_source(self):
        self.check(HARDWARE / "applications", "", 8.5, 25, most_instructions=600_000)

    def test_issue_of_memory_operations_and_loops(self):
        self.check(HARDWARE / "parameters", "issue", 5, 25)
