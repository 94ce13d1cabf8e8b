"""However wrong a kernel is, it gets a finding and never reaches the host's memory. CI also runs this under ASan."""

import json
import os
import re
from pathlib import Path

from support import PTX_HEAD, SIMT_AS, SIMT_RUN, ToolTest

FOLDER = Path(__file__).resolve().parent / "wild"
CASE = re.compile(r"^// ([a-z-]+)\n(?:__global__ void|\.entry) (\w+)", re.M)
# Where Linux puts the stack, libraries and a program, the ends of the address space, and a generic window.
ADDRESSES = [0x7FFFFFFFD000, 0x7FFFF7DD0000, 0x555555554000, -16, -(1 << 63), 0x01000000FFFFFFF0]
SETTINGS = ["", "--functional --vector-build portable", "--gpu gtx480 --check", "--as-written --profile",
            "--gpu g80", "--functional --check"]


class WildKernelTest(ToolTest):
    def check_file(self, path):
        cases = CASE.findall(path.read_text("utf-8"))
        self.assertGreater(len(cases), 15)
        self.run_tool(SIMT_AS, path, "-o wild.ptx")
        trials = list(zip(ADDRESSES, SETTINGS))
        for index, (kind, kernel) in enumerate(cases):
            for address, setting in trials[index % 3::3] if os.environ.get("SIMT_SHORT_TESTS") else trials:
                with self.subTest(kernel, address=hex(address), setting=setting):
                    self.run_tool(SIMT_RUN, f"wild.ptx --kernel {kernel} --grid 1 --block 32 --arg out=i32:64",
                                  f"--arg wild={address} --json stats.json", setting, status=int(kind != "none"))
                    findings = json.loads((self.folder / "stats.json").read_text("utf-8"))["findings"]
                    self.assertIn(kind, [finding["kind"] for finding in findings] or ["none"])

    def test_wild_pointers(self):
        self.check_file(FOLDER / "pointers.cu")

    def test_wild_addresses_in_each_state_space(self):
        self.check_file(FOLDER / "spaces.ptx")


class CallTest(ToolTest):
    def test_a_kernel_parameter_as_the_value_of_a_call_is_refused(self):
        for call in ("(own), malloc, (%rd1)", "(%rd1), malloc, (own)"):
            path = self.write("k.ptx", PTX_HEAD + f"""
                .extern .func (.param .b64 pointer) malloc(.param .b64 bytes);
                .entry k(.param .b64 own) {{ .reg .b64 %rd1; mov.u64 %rd1, 8; call {call}; ret; }}""")
            self.assertIn("the kernel's parameter 'own'", self.refusal(path, "--grid 1 --block 1 --arg own=8"))
