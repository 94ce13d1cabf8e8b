"""The simulator's short ways give what its general ways give, and what a calculation in Python gives."""

from support import ToolTest

MODES = ("--functional", "")

# Warps do unequal work between barriers, and half of them leave early.
PHASES = """
__global__ void phases(int *out, int rounds) {
    __shared__ int cells[256];
    int t = threadIdx.x, value = t;
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < t / 32 * 3; i++)
            value = value * 5 % 1009;
        cells[t] = value;
        asm volatile("bar.sync " BARRIER ";" ::: "memory");
        value += cells[(t + 32) % 128];
        asm volatile("bar.sync " BARRIER ";" ::: "memory");
        if (t >= 128 && round == t / 32)
            return;
    }
    out[blockIdx.x * 256 + t] = value;
}
"""

ATOMICS = """
__global__ void count(const int *keys, int *bins, int *old, int limit) {
    __shared__ int local[40];
    int t = threadIdx.x, key = keys[t];
    if (t < 40) local[t] = 0;
    __syncthreads();
    int *either = t % 2 ? local : bins + 120;
    if (key < limit) {
        old[t] = atomicAdd(&local[key], t);
        atomicMax(&bins[key], t);
        atomicAdd(&bins[40 + key], 2);
        atomicCAS(&bins[80 + key], 0, 7);
        atomicAdd(either + key, 0);
    }
}
"""

OWN_STORES = """
__global__ void shuffle(unsigned char *bytes, int *words, int *out, int stride) {
    int t = threadIdx.x;
    if (t % 5) words[t * stride] = 1000 + t;
    if (t % 3) bytes[t + 120] = t;
    __syncwarp();
    out[t] = words[(31 - t) * stride];
    out[32 + t] = ((int *)bytes)[t + 16];
}
"""


class ShortcutTest(ToolTest):
    def test_a_block_that_executes_through_its_barriers_takes_the_same_cycles(self):
        path = self.write("phases.cu", PHASES)
        options = "--gpu toy --grid 5 --block 256 --arg out=i32:1280 --arg rounds=40"
        ahead, at_issue = (self.launch(path, options, f"""-D 'BARRIER="{number}"'""") for number in (0, 1))
        self.assertEqual((ahead.cycles, ahead.counters), (at_issue.cycles, at_issue.counters))
        values = list(range(128))
        for _ in range(40):
            cells = [value * 5 ** (t // 32 * 3) % 1009 if t >= 32 else value for t, value in enumerate(values)]
            values = [(cell + cells[(t + 32) % 128] + 2**31) % 2**32 - 2**31 for t, cell in enumerate(cells)]
        self.assertEqual(ahead.buffers["out"][1024:1152], values)

    def test_atomics_on_words_agree_with_the_watched_way(self):
        path = self.write("count.cu", ATOMICS)
        options = "--grid 1 --block 32 --arg keys=i32:32:randint=0,12 --arg bins=i32:160 --arg old=i32:32 --arg limit=9"
        for mode in MODES:
            quick, watched = (self.launch(path, options, mode, more) for more in ("--quiet", "--trace banks"))
            self.assertEqual((quick.buffers, quick.stats["launches"]), (watched.buffers, watched.stats["launches"]))
            sums, bins, old = [0] * 40, [0] * 160, [0] * 32
            for t, key in enumerate(quick.buffers["keys"]):
                if key < 9:
                    old[t] = sums[key]
                    sums[key] += t
                    bins[key], bins[40 + key], bins[80 + key] = t, bins[40 + key] + 2, 7
            self.assertEqual((quick.buffers["bins"], quick.buffers["old"]), (bins, old))

    def test_one_lane_of_an_atomic_out_of_bounds_is_a_fault(self):
        path = self.write("count.cu", ATOMICS)
        for keys, bins, line in (("0,1,40", 400, 9), ("0,1,-1", 400, 9), ("0,1,30", 30, 10)):
            options = f"--arg keys=i32:32:list={keys} --arg bins=i32:{bins} --arg old=i32:32 --arg limit=99"
            launch = self.launch(path, "--quiet --grid 1 --block 32", options, status=1)
            self.assertEqual(launch.findings, [("out-of-bounds", line)])

    def test_a_load_sees_the_stores_of_its_sm_among_older_bytes(self):
        path = self.write("shuffle.cu", OWN_STORES)
        data = bytearray(range(256))
        for t in range(32):
            data[t + 120] = t if t % 3 else data[t + 120]
        words = [int.from_bytes(data[64 + 4 * t:68 + 4 * t], "little", signed=True) for t in range(32)]
        for mode in MODES:
            for stride in (1, 3, 16, 17, 200):
                buffers = f"--arg bytes=u8:256:iota --arg words=i32:{31 * stride + 1}:iota --arg out=i32:64"
                launch = self.launch(path, f"--grid 1 --block 32 {buffers} --arg stride={stride}", mode)
                mirrored = [1000 + t if t % 5 else t * stride for t in reversed(range(32))]
                self.assertEqual(launch.buffers["out"], mirrored + words)

    def test_unwritten_local_memory_does_not_depend_on_the_host_threads(self):
        path = self.write("stale.cu", """__global__ void stale(int *out, int at) {
            volatile int cells[8];
            int i = blockIdx.x * blockDim.x + threadIdx.x;
            out[i] = cells[at];
            cells[at] = i + 1;
        }""")
        for mode in MODES:
            options = f"--grid 2000 --block 64 --arg out=i32:128000 --arg at=3 {mode}"
            one, five = (self.launch(path, options, f"--threads {threads}") for threads in (1, 5))
            self.assertEqual(one.buffers, five.buffers)

    def test_a_block_can_wait_for_a_later_one_of_its_sm(self):
        path = self.write("wait.cu", """__global__ void wait(volatile int *flags, int *tries) {
            if (blockIdx.x + 1 < gridDim.x)
                while (!flags[blockIdx.x + 1])
                    for (int i = 0; i < 200; i++) tries[i * 32] = 1;
            flags[blockIdx.x] = 1;
        }""")
        buffers = "--arg flags=i32:60 --arg tries=i32:6400"
        launch = self.launch(path, "--gpu gtx480 --functional --grid 60 --block 1", buffers)
        self.assertEqual(launch.buffers["flags"], [1] * 60)
