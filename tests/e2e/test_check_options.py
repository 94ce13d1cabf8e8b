"""The checkers' messages, accepted findings and shuffled schedules (docs/checkers.md)."""

from support import ToolTest

MIRROR = """__global__ void mirror(int *x)
{
    __shared__ int s[2][32];
    s[threadIdx.y][threadIdx.x] = threadIdx.x;
    __syncthreads();
    x[threadIdx.y * 32 + threadIdx.x] = s[1 - threadIdx.y][threadIdx.x];
    s[threadIdx.y][threadIdx.x] = 0;
}
"""
GUARDED = """__global__ void guarded(int *x)
{
    if (threadIdx.x < 32)
        __syncthreads();
    x[threadIdx.x] = 1;
}
"""
ORDERS = """
__global__ void tickets(int *next, int *order) { order[atomicAdd(next, 1)] = blockIdx.x * blockDim.x + threadIdx.x; }
__global__ void count(int *next, int *order) { atomicAdd(next, 1); }
__global__ void lose(int *next, int *order)
{
    for (int i = 0; i < 50 && threadIdx.x % 32 == 0; i++)
        ++*(volatile int *)next;
}
__global__ void relay(int *next, int *order)
{
    while (atomicAdd(next, 0) != blockIdx.x) {}
    atomicAdd(next, 1);
}
__global__ void allocate(int *next, int *order) { free(malloc(4)); }
"""


class MessageTest(ToolTest):
    def mirror(self, options, status):
        self.write("mirror.cu", MIRROR)
        return self.launch("mirror.cu --grid 1 --block 32,2 --arg x=i32:64 --functional", options, status=status)

    def test_a_race_names_both_accesses_once(self):
        launch = self.mirror("--check", 1)
        self.assertEqual([kind for kind, _ in launch.findings], ["race"])
        self.assertRegex(launch.stderr, r"cu:[67]: error: race: thread \(0,[01]\) of block 0 \w+ `s\[[01]\]\[0\]`")
        self.assertRegex(launch.stderr, r"thread \(0,[01]\) of block 0 (reads|writes) it at mirror.cu:[67]")
        self.assertIn("Call __syncthreads() between the two.", launch.stderr)
        self.assertIn("seen 64 times", launch.stderr)

    def test_checking_changes_no_result(self):
        self.assertEqual(self.mirror("--check", 1).buffers, self.mirror("", 0).buffers)

    def test_either_line_accepts_a_race(self):
        for line in (6, 7):
            launch = self.mirror(f"--check --accept uninitialized:1 --accept race:{line}", 0)
            self.assertIn("accepted race", launch.stats["notes"][0]["message"])

    def test_another_kind_or_line_does_not(self):
        self.assertEqual(len(self.mirror("--check --accept race:4 --accept uninitialized:7", 1).findings), 1)

    def test_an_accepted_barrier_lets_the_kernel_finish(self):
        words = (self.write("guarded.cu", GUARDED), "--grid 1 --block 64 --arg x=i32:64")
        self.assertEqual(self.launch(*words, status=1).findings, [("barrier-divergence", 4)])
        self.assertEqual(self.launch(*words, "--accept barrier-divergence:4").buffers["x"], [1] * 64)

    def test_wrong_options_are_refused(self):
        path = self.write("mirror.cu", MIRROR)
        self.assertIn("takes KIND:LINE", self.refusal(path, "--accept race"))
        self.assertIn("takes KIND:LINE", self.refusal(path, "--accept race:0"))
        self.assertIn("did you mean 'uninitialized'", self.refusal(path, "--accept uninitialised:3"))
        self.assertIn("--shuffle", self.refusal(path, "--shuffle 0"))


class ScheduleTest(ToolTest):
    def order(self, kernel, options, status=0):
        buffers = "--arg next=i32:1 --arg order=i32:4096"
        return self.launch(self.write("orders.cu", ORDERS), "--kernel", kernel, buffers, options, status=status)

    def test_seeds_permute_blocks_and_warps(self):
        for mode in ("", "--functional"):
            for shape, threads in (("--grid 37 --block 1", 37), ("--grid 1 --block 512", 512)):
                with self.subTest(mode=mode, shape=shape):
                    seeds = ("", "--shuffle 1 --threads 1", "--shuffle 2", "--shuffle 1 --threads 3")
                    launches = [self.order("tickets", f"{shape} {mode} {seed}") for seed in seeds]
                    orders = [launch.buffers["order"][:threads] for launch in launches]
                    self.assertEqual([sorted(order) for order in orders], [list(range(threads))] * 4)
                    self.assertEqual(len({tuple(order) for order in orders}), 3)
                    self.assertEqual(orders[1], orders[3])

    def test_shuffled_warps_lose_updates(self):
        self.assertLess(self.order("lose", "--grid 1 --block 256 --functional --shuffle 1").buffers["next"][0], 400)

    def test_results_that_differ_are_a_finding(self):
        launch = self.order("tickets", "--grid 8 --block 64 --schedules 3", status=1)
        self.assertEqual(launch.findings, [("schedule-dependent", 2)])
        self.assertIn("With --shuffle 1 --functional", launch.stderr)
        self.assertIn("elements of `order`", launch.stderr)
        self.assertEqual(launch.buffers, self.order("tickets", "--grid 8 --block 64").buffers)

    def test_results_that_agree_are_a_note(self):
        launch = self.order("count", "--grid 8 --block 64 --schedules 5")
        self.assertIn("5 shuffled schedules give the same results", launch.stderr)
        self.assertEqual(launch.buffers["next"], [512])
        self.assertEqual(len(launch.stats["launches"]), 1)

    def test_a_deadlock_in_another_order_is_reported(self):
        launch = self.order("relay", "--set sm_count=1 --grid 100 --block 1 --functional --schedules 3", status=1)
        self.assertEqual([kind for kind, _ in launch.findings], ["deadlock"])
        self.assertIn("with --shuffle 1", launch.stderr)

    def test_the_heap_cannot_be_put_back(self):
        self.assertIn("no schedules are compared", self.order("allocate", "--grid 1 --block 1 --schedules 1").stderr)
