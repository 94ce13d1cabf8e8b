"""Every recorded instruction form gives an H100's bits, in each vector build that the host can run."""

import os
import subprocess
import sys
from pathlib import Path

from support import HARDWARE, PTX_HEAD, SIMT_RUN, ToolTest

CHECK = HARDWARE / "instructions" / "check"


class InstructionTest(ToolTest):
    def runnable_builds(self):
        kernel = self.write("empty.ptx", PTX_HEAD + ".entry empty() { ret; }")
        command = [SIMT_RUN, kernel, "--grid", "1", "--block", "1", "--vector-build"]
        builds = ("portable", "avx2", "avx512")
        return [b for b in builds if subprocess.run([*command, b], capture_output=True).returncode == 0]

    def check(self, families):
        builds = self.runnable_builds()
        self.assertIn("portable", builds)
        if os.environ.get("SIMT_SHORT_TESTS"):
            builds = builds[-1:]
        flags = [f"--vector-build {build}" for build in builds]
        self.run_tool(Path(sys.executable), CHECK, "--sim", SIMT_RUN, *flags, families)

    def test_integers_bits_and_comparisons(self):
        self.check("integer bits compare scalar_video simd_video")

    def test_floating_point(self):
        self.check("float32 float64 approx half modifiers several_nans")

    def test_conversions(self):
        self.check("convert conversions")

    def test_memory_atomics_and_warp_operations(self):
        self.check("memory atomic warp")
