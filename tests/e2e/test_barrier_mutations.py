"""Removes each barrier from the lecture and application kernels in turn, and expects --check to report a race."""

import json
import re
import subprocess
import sys

from support import HARDWARE, SIMT_RUN, TIMEOUT_SECONDS, ToolTest

sys.path.append(str(HARDWARE))
from corpus import load_cases  # noqa: E402

BARRIER = re.compile(r"\b(__syncthreads|__syncwarp|barrier)\([\w |]*\)")
KERNEL = re.compile(r"\b(?:__global__|__kernel|kernel)\b[^;{]*?(\w+)\s*\([^()]*\)\s*{|\b__device__\b")
CASES = [case for case in load_cases(HARDWARE / "cases") if case.source.name.startswith(("lecture_", "app_"))]


def cases_that_may_reach(source, position):
    """Those of the kernel around the position, or all the file's if that is in a function."""
    kernel = ([None] + KERNEL.findall(source.read_text()[:position]))[-1]
    cases = [case for case in CASES if case.source == source]
    return [case for case in cases if case.option("--kernel").partition("<")[0] == kernel] or cases


class MutationTest(ToolTest):
    def has_race(self, mutant, case):
        """One block shows a missing barrier as well as many do."""
        command = [SIMT_RUN, mutant, *case.words, "--grid", "1", "--functional", "--check", "--json", "-"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return any(finding["kind"] == "race" for finding in json.loads(done.stdout)["findings"])

    def test_each_missing_barrier_is_a_race(self):
        removed = 0
        for source in sorted({case.source for case in CASES}):
            text = source.read_text()
            for barrier in BARRIER.finditer(text):
                place = (source.name, text.count("\n", 0, barrier.start()) + 1)
                mutant = self.write(source.name, text[: barrier.start()] + "(void)0" + text[barrier.end() :])
                with self.subTest(place):
                    cases = cases_that_may_reach(source, barrier.start())
                    witness = next((case for case in cases if self.has_race(mutant, case)), None)
                    self.assertIsNotNone(witness)
                    self.assertFalse(self.has_race(source, witness))
                removed += 1
        self.assertGreater(removed, 50)
