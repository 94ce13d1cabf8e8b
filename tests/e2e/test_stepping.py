"""--step, driven by scripts on standard input."""

import subprocess

from support import KERNELS, SIMT_RUN, TIMEOUT_SECONDS, ToolTest, split_words

CALLS = """__device__ __noinline__ int factorial(int n)
{
    int rest = n > 1 ? factorial(n - 1) : 1;
    return n * rest;
}

__constant__ short table[4] = {5, -6, 7, -8};

__global__ void calls(float* out)
{
    int own[3] = {1, 2, 3};
    own[threadIdx.x] = 9;
    float* mine = out + threadIdx.x;
    int product = factorial(threadIdx.x + 2);
    *mine = product + own[0] + table[threadIdx.x] / 2.0f;
}
"""


class SteppingTest(ToolTest):
    def session(self, *words, script, status=0):
        """The replies to the script's commands, with single spaces; the last also has what follows the launch."""
        done = subprocess.run(split_words((SIMT_RUN, *words, "--step --quiet")), input="\n".join(script) + "\n",
                              cwd=self.folder, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.stderr = done.stderr
        return [" ".join(reply.partition("\n")[2].split()) for reply in done.stdout.split("(simt)")[1:]]

    def test_the_lecture_reduction_step_by_step(self):
        # Of 0 2 4 2 3 2 3 0, block 0's threads sum 0 + 3 and 2 + 2, and block 1's 4 + 3 and 2 + 0.
        replies = self.session(KERNELS / "reduction.cu", "--print out", script=[
            "break 19", "continue", "print sum", "print partial", "step", "print partial", "continue", "print partial",
            "print out", "delete"])
        self.assertEqual(replies[1:-1], [
            "Breakpoint 1: block 0, warp 0 #. 19 partial[threadIdx.x] += partial[threadIdx.x + half];",
            "sum = lane 0: 3 (4)",
            "partial[0]: 3 4",
            "block 0, warp 0 ## 20 __syncthreads();",
            "partial[0]: 7 4",
            "Breakpoint 1: block 1, warp 0 #. 19 partial[threadIdx.x] += partial[threadIdx.x + half];",
            "partial[0]: 7 2",
            "out[0]: 7 0",
        ])
        self.assertEqual(replies[-1], "out = i32[2] [0] 7 9")

    def test_the_stack_and_registers_in_a_divergent_branch(self):
        replies = self.session(KERNELS / "divergent_branch.ptx", "--gpu gtx480 --block 4", script=[
            "stepi 4", "stack", "print value", "stepi", "print value", "print is_odd", "stepi 3", "", "print/x value",
            "quit"])
        self.assertEqual(replies, [
            "block 0, warp 0 #.#. 20 shr.u32 value, t, 1;",
            "The reconvergence stack, from its top: #.#. 0x00000005 runs line 20 .#.# 0x0000000a then runs line 23 "
            "#### 0x0000000f rejoins at line 26",
            "value has no value yet",
            "block 0, warp 0 #.#. 21 bra JOIN;",
            "value = lane 0: 0 - 1 -",
            "is_odd = lane 0: 0 (1) 0 (1)",
            "block 0, warp 0 #### 26 ld.param.u64 base, [out];",
            "block 0, warp 0 #### 29 st.global.u32 [address], value;",
            "value = lane 0: 0x0 0x4 0x1 0xa",
            "",
        ])

    def test_other_warps_move_only_when_a_barrier_needs_them(self):
        replies = self.session(KERNELS / "reverse.cu", "--grid 2 --block 64", script=[
            "step 3", "warps", "print tmp[31:33]", "step", "print tmp[31:33]", "block 1", "quit"])
        self.assertIn("11 __syncthreads();", replies[0])
        self.assertRegex(replies[1], r"\* warp 0 [# ]+ at line 11 warp 1 [# ]+ at line 6$")
        self.assertEqual((replies[2], replies[4]), ("tmp[31]: 31 0", "tmp[31]: 31 32"))
        self.assertRegex(replies[5], r"^block 1, warp 0 [# ]+ 6 __global__")

    def test_a_warp_can_be_made_to_lose_an_update(self):
        path = self.write("race.cu", "__global__ void race(int* total) {\nint old = *total;\n*total = old + 1;\n}")
        launch = (path, "--grid 1 --block 64 --arg total=i32:1 --print total")
        self.assertEqual(self.session(*launch, script=["step 2", "warp 1", "step 2", "continue"])[-1][-5:], "[0] 1")
        self.assertEqual(self.session(*launch, script=["step 3", "warp 1", "step 2", "continue"])[-1][-5:], "[0] 2")

    def test_calls_pointers_and_every_memory_space(self):
        launch = (self.write("calls.cu", CALLS), "--grid 1 --block 3 --arg out=f32:3:list=0.5,1.5,2.5")
        replies = self.session(*launch, script=[
            "break 14", "c", "p mine", "p mine[0]", "p own", "p own[1]", "p table", "p table[3 - threadIdx.x] * 2",
            "next", "p product", "next", "p out", "quit"])
        self.assertEqual(replies[2:8], [
            "mine = lane 0: &out[0] &out[1] &out[2]",
            "mine[0] = lane 0: 0.5 1.5 2.5",
            "In lane 0: own[0]: 9 2 3",
            "own[1] = lane 0: 2 9 2",
            "table[0]: 5 -6 7 -8",
            "table[3 - threadIdx.x] * 2 = lane 0: -16 14 -12",
        ])
        self.assertEqual((replies[9], replies[11]), ("product = lane 0: 2 6 24", "out[0]: 13.5 4 28.5"))
        # Lane 0 starts from 2, so its recursion ends first; the innermost call of lane 2 has n = 1.
        replies = self.session(*launch, script=["break 4", "c", "p n", "c", "p n", "quit"])
        self.assertEqual((replies[2], replies[4]), ("n = lane 0: - - 1", "n = lane 0: - 1 2"))

    def test_two_dimensional_arrays_and_a_breakpoint_for_one_warp(self):
        replies = self.session(KERNELS / "average.cu", "--arg A=i32:256:iota", script=[
            "break 26 warp 3", "c", "p i", "p smem[2][14:16]", "p smem[i][j] - A[i * 16 + j]", "quit"])
        self.assertIn("block 0, warp 3", replies[1])
        self.assertEqual(replies[2:5], ["i = lane 0:" + " 6" * 16 + " lane 16:" + " 7" * 16, "smem[2][14]: 46 47",
                                        "smem[i][j] - A[i * 16 + j] = 0"])

    def test_a_block_that_starts_late_and_the_result_of_an_atomic(self):
        source = "__global__ void k(int* next) {\nint ticket = atomicAdd(next, 1);\nnext[1] = ticket;\n}"
        path = self.write("ticket.cu", source)
        replies = self.session(path, "--gpu toy --set sm_count=1 --set max_blocks_per_sm=1 --grid 5 --block 2",
                               "--arg next=i32:2", script=["block 4", "break 3 block 4", "c", "p ticket", "quit"])
        self.assertIn("not on an SM yet", replies[0])
        self.assertEqual(replies[3], "ticket = lane 0: 8 9")

    def test_a_fault_stops_at_the_prompt_and_is_still_reported(self):
        replies = self.session(KERNELS / "vector_add.cu", "--arg n=1001", script=["c", "p i - 992", "quit"], status=1)
        self.assertRegex(replies[0], r"^Fault: block 3, warp 7 .* 10 C\[i\].*\[1000\]")
        self.assertIn("7 8 (9)", replies[1])
        self.assertIn("out-of-bounds", self.stderr)

    def test_locks_work_and_deadlocks_are_found(self):
        replies = self.session(KERNELS / "spin_lock.cu", "--block 4 --print counter", script=["step 12", "continue"])
        self.assertEqual(replies[-1], "counter = i32[1] [0] 8")
        self.session(KERNELS / "spin_lock.cu", "--block 4 --gpu gtx480", script=["step 12", "continue"], status=1)
        self.assertIn("deadlock", self.stderr)

    def test_mistakes_are_explained_and_the_session_goes_on(self):
        mistakes = {
            "stpe": "did you mean 'step'?",
            "step x": "a number of steps",
            "step 0": "a number of steps",
            "break 99": "its last line is 24",
            "break main": "expected a line's number",
            "break 19 warp 1": "from 0 to 0",
            "break other.cu:19": "no code in that file",
            "delete 3": "no breakpoint '3'",
            "block 2": "from 0 to 1",
            "print": "expected a name or a number",
            "print partal": "did you mean 'partial'?",
            "print in[8]": "which has 8 elements",
            "print in[0:9]": "which has 8 elements",
            "print in[-1]": "which has 8 elements",
            "print in[half]": "no value yet",
            "print in[0": "expected ']'",
            "print in + 1": "only whole numbers",
            "print n[0]": "points into no",
            "print/q n": "the formats are",
            "print " + "(" * 100: "nested too deeply",
        }
        replies = self.session(KERNELS / "reduction.cu", "--print out",
                               script=[*mistakes, "print n / 0", "# a comment"])
        for (command, message), reply in zip(mistakes.items(), replies):
            with self.subTest(command):
                self.assertTrue(reply.startswith("error: "), reply)
                self.assertIn(message, reply)
        self.assertEqual(replies[-1], "out = i32[2] [0] 7 9")
