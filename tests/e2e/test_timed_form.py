"""The listing of a timed form."""

import json
import re

from support import ROOT, SIMT_AS, ToolTest

VECTOR_ADD = ROOT / "kernels/vector_add.ptx"


class TimedForm(ToolTest):
    def listing(self, *words):
        return self.run_tool(SIMT_AS, VECTOR_ADD, "--timed-form", *words).stdout

    def test_the_listing_has_the_operations_that_each_warp_issues(self):
        recorded = json.loads((ROOT / "tests/hardware/h100.json").read_text())["vector_add_small"]["profile"]
        warps = 32
        operations = re.findall(r"^  (\S+)", self.listing(), re.MULTILINE)
        self.assertEqual(len(operations) * warps, recorded["machine_instructions"])
        self.assertEqual(operations.count("LDG"), 2)
        self.assertIn(f"{recorded['registers']} registers", self.listing())

    def test_an_older_gpu_has_no_uniform_datapath(self):
        self.assertIn(" uniform ", self.listing())
        self.assertNotIn(" uniform ", self.listing("--gpu", "gtx480"))

    def test_an_unknown_gpu_is_refused(self):
        self.assertIn("h1000", self.run_tool(SIMT_AS, VECTOR_ADD, "--timed-form", "--gpu", "h1000", status=2).stderr)
