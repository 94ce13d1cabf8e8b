"""A load that repeats itself takes a shortcut. It must still read, count and fault as its first trip did."""

from support import SIMT_TEST, ToolTest

MODES = ("--functional", "--functional --vector-build portable", "")

SLIDE = """
__global__ void slide(const int *in, const int *places, int *out, unsigned lanes, int start, int step, int trips) {
    __shared__ int copy[256];
    int t = threadIdx.x, place = places[t], sum = 0;
    for (int i = t; i < 256; i += 32) copy[i] = 3 * i;
    __syncwarp();
    if (lanes >> t & 1)
        #pragma unroll 1
        for (int trip = 0; trip < trips; trip++)
            sum += *(const int *)((const char *)(FROM + place) + start + trip * step);
    out[t] = sum;
}
"""
LOAD_LINE = 10
SOURCES = {"in": 1, "copy": 3}
SHAPES = {
    "in a row": list(range(32)),
    "one word": [5] * 32,
    "two rows": [lane % 16 + lane // 16 * 40 for lane in range(32)],
    "backward": list(range(31, -1, -1)),
    "scattered": [lane * 37 % 101 for lane in range(32)],
}
MASKS = (0xFFFFFFFF, 0x7FFE7FFE, 0x00000FF0)


def active(mask):
    return [lane for lane in range(32) if mask >> lane & 1]


class RepeatedLoadTest(ToolTest):
    def slide(self, source, places, mask, start, step, trips, mode, status=0):
        return self.launch(
            self.write("slide.cu", SLIDE), f"-D FROM={source} --quiet --grid 1 --block 32 --arg in=i32:256:iota",
            f"--arg places=i32:32:list={','.join(map(str, places))} --arg out=i32:32 --arg lanes={mask}",
            f"--arg start={start} --arg step={step} --arg trips={trips}", mode, status=status)

    def each_case(self):
        for index, (shape, mask) in enumerate((shape, mask) for shape in SHAPES for mask in MASKS):
            for source in SOURCES:
                yield source, SHAPES[shape], mask, MODES[(index + index // len(MASKS)) % len(MODES)]

    def test_it_reads_and_counts_from_one_end_of_an_array_to_the_other(self):
        for source, places, mask, mode in self.each_case():
            used = [places[lane] for lane in active(mask)]
            shifts = range(-min(used), 256 - max(used))
            with self.subTest(source=source, places=places, mask=hex(mask), mode=mode):
                launch = self.slide(source, places, mask, 4 * shifts[0], 4, len(shifts), mode)
                sums = [sum(place + shift for shift in shifts) * SOURCES[source] for place in places]
                self.assertEqual(launch.buffers["out"], [sums[lane] * (mask >> lane & 1) for lane in range(32)])
                if source == "in":
                    sectors = sum(len({(place + shift) // 8 for place in used}) for shift in shifts)
                    self.assertEqual(launch.counters["global_load_sectors"], 4 + sectors)
                else:
                    passes = max(len({place for place in used if place % 32 == bank}) for bank in range(32))
                    self.assertEqual(launch.counters["shared_load_wavefronts"], passes * len(shifts))

    def test_it_faults_one_word_beyond_either_end(self):
        for source, places, mask, mode in self.each_case():
            used = [places[lane] for lane in active(mask)]
            for step, trips in ((4, 256 - max(used) - 100 + 1), (-4, 100 + min(used) + 2)):
                with self.subTest(source=source, places=places, mask=hex(mask), mode=mode, step=step):
                    launch = self.slide(source, places, mask, 400, step, trips, mode, status=1)
                    self.assertEqual(launch.findings, [("out-of-bounds", LOAD_LINE)])

    def test_it_faults_when_it_is_no_longer_aligned(self):
        for source in SOURCES:
            launch = self.slide(source, SHAPES["in a row"], MASKS[0], 0, 130, 2, "--functional", status=1)
            self.assertEqual(launch.findings, [("misaligned", LOAD_LINE)])

    def test_it_sees_a_store_between_its_trips(self):
        path = self.write("again.cu", """__global__ void again(int *cells, int *same, int at) {
            int sum = 0;
            #pragma unroll 1
            for (int trip = 0; trip < 6; trip++) {
                sum += cells[threadIdx.x];
                if (trip == at) same[threadIdx.x] = 100;
            }
            cells[threadIdx.x] = sum;
        }""")
        launch = self.launch(path, "--quiet --functional --grid 1 --block 32 --arg cells=i32:32:iota",
                             "--arg same=@cells --arg at=3")
        self.assertEqual(launch.buffers["cells"], [4 * lane + 200 for lane in range(32)])

    def test_it_faults_once_its_buffer_is_freed(self):
        path = self.write("freed.cu", """__global__ void drop(int *out, int at) {
            int *cells = (int *)malloc(256), value;
            #pragma unroll 1
            for (int trip = 0; trip < 6; trip++) {
                asm volatile("ld.global.u32 %0, [%1];" : "=r"(value) : "l"(cells));
                if (trip == at) free(cells);
            }
            *out = value;
        }""")
        launch = self.launch(path, "--quiet --functional --grid 1 --block 1 --arg out=i32:1 --arg at=3", status=1)
        self.assertEqual(launch.findings, [("out-of-bounds", 5)])
        self.assertIn("freed", launch.stats["findings"][0]["message"])

    def test_it_faults_in_a_later_launch_with_less_shared_memory(self):
        self.write("peek.cu", """__global__ void peek(int *out) {
            extern __shared__ int cells[];
            out[threadIdx.x] = cells[threadIdx.x + 32];
        }""")
        path = self.write("peek.simt", """format 1
            source peek.cu
            options --functional --grid 1 --block 32
            buffer out = i32:32
            launch --arg out=@out --shared 256
            launch --arg out=@out --shared 252
            expect finding out-of-bounds
        """)
        self.assertIn("1 passed", self.run_tool(SIMT_TEST, path).stdout)
