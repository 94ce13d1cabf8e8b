"""Our own cycle counts, in tests/cycles/, have not moved. `simt-test tests/cycles --accept` takes new ones."""

import re

from support import KERNELS, ROOT, SIMT_TEST, ToolTest

CYCLES = ROOT / "tests" / "cycles"


class CyclesTest(ToolTest):
    def test_no_count_has_moved(self):
        self.run_tool(SIMT_TEST, CYCLES, "--quiet")

    def test_every_lecture_kernel_is_counted_on_every_preset(self):
        presets = [path.name for path in (ROOT / "sim/core/presets").iterdir()]
        wanted = {
            f"{path.name} {kernel}".rstrip() + f" on {gpu}"
            for path in KERNELS.iterdir() if path.suffix in (".cu", ".cl", ".ptx")
            for kernel in re.findall(r"^// simt-run (?:--kernel (\w+))?", path.read_text("utf-8"), re.M)
            for gpu in presets
        }
        listed = {line.rpartition(": ")[2] for line in self.run_tool(SIMT_TEST, CYCLES, "--list").stdout.splitlines()}
        self.assertGreater(len(wanted), 100)
        self.assertEqual(wanted - listed, set(), "give each a case in tests/cycles/lectures.simt")

    def test_a_changed_latency_fails_and_names_the_kernels_that_moved(self):
        only = "--only 'transpose.cu on h100' --only 'vector_add.cu on h100'"
        text = self.run_tool(SIMT_TEST, CYCLES, only, "--set shared_latency=90", status=1).stdout
        self.assertRegex(text, r"a setting changed: shared_latency \d+ -> 90")
        moved = text.partition("\nMoved ")[2].splitlines()[1:-2]
        self.assertEqual([row.split()[:3] for row in moved], [["transpose", "h100", "cycles"]])
        self.assertRegex(text, r"(?m)^ok .*vector_add.cu on h100$")
