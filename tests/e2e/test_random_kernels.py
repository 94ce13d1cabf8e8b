"""Random programs give the host C compiler's results, at both levels of optimisation.

SIMT_RANDOM_SEEDS=FIRST,END runs other seeds, or many more.
"""

import os
import shutil
import unittest

import random_kernels
from random_kernels import RESULTS, THREADS
from support import ToolTest

PROGRAMS_IN_A_FILE = 20
DEFAULT_SEEDS = "0,40" if os.environ.get("SIMT_SHORT_TESTS") else "0,300"


@unittest.skipUnless(shutil.which("cc"), "needs the host's C compiler")
class RandomKernels(ToolTest):
    def check(self, seeds: range) -> None:
        path = self.write("random.cu", random_kernels.source(seeds))
        # Without -frounding-math, gcc 12 folds `0.0f - (float)i` to a negation, which gives -0.
        self.run_tool("cc -w -O0 -frounding-math -ffp-contract=off -fno-strict-aliasing -o host -x c", path)
        expected = [int(word) for word in self.run_tool(self.folder / "host").stdout.split()]
        shape = f"--functional --threads 1 --grid {len(seeds)} --block {THREADS} --arg out=i32:{len(expected)}"
        for level in ("", "-O0"):
            found = self.launch(path, shape, level).buffers["out"]
            wrong = {seeds[i // (THREADS * RESULTS)] for i, word in enumerate(found) if word != expected[i]}
            self.assertFalse(wrong, f"the programs of these seeds differ from the host's {level}")

    def test_results_match_the_host(self) -> None:
        first, end = map(int, os.environ.get("SIMT_RANDOM_SEEDS", DEFAULT_SEEDS).split(","))
        for start in range(first, end, PROGRAMS_IN_A_FILE):
            with self.subTest(first_seed=start):
                self.check(range(start, min(start + PROGRAMS_IN_A_FILE, end)))
