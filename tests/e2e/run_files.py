"""What the tests of simt-test and simt-sweep share."""

import time

from support import SIMT_TEST, ToolTest

SCALE = """\
__global__ void scale(float* x, float by)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    x[i] *= by;
}
"""
SPIN = "__global__ void scale(float* x, float by) { for (long i = 0; i >= 0; i++) x[i % 32] += by; }\n"
HEAD = "format 1\nsource scale.cu\n"
LAUNCH = "launch --grid 1 --block 32 --arg x=f32:32:iota --arg by=2\n"


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result


class RunFileTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("scale.cu", SCALE)

    def check(self, body, *options, status=0):
        """Run a file that has this after its head, and return all that is printed."""
        self.write("a.simt", HEAD + body)
        return self.again(*options, status=status)

    def again(self, *options, status=0):
        done = self.run_tool(SIMT_TEST, "a.simt", *options, status=status)
        return done.stdout + done.stderr

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def cycles(self, *options):
        """What simt-run counts for LAUNCH."""
        return self.launch("scale.cu", LAUNCH.removeprefix("launch"), *options).cycles
