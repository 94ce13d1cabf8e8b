"""--versus, and the occupancy calculator."""

import json
import re

from support import KERNELS, SIMT_RUN, ToolTest


class VersusTest(ToolTest):
    def rows(self, *words, status=0):
        lines = self.run_tool(SIMT_RUN, *words, status=status).stdout.splitlines()
        self.assertLessEqual(max(map(len, lines)), 100)
        rows = {}
        for line in lines:
            rows.setdefault(line[:23].strip(), []).extend(line[23:].split())
        return rows

    def test_each_run_changes_only_the_first(self):
        changes = ["stride=2", "offset=1", "stride=8", "stride=0"]
        rows = self.rows(KERNELS / "gather.cu", "--grid 1 --block 32 --arg stride=1",
                         *(f"--versus --arg {change}" for change in changes))
        self.assertEqual(rows["Global sectors"], [str(loaded + 4) for loaded in (4, 8, 5, 32, 1)])
        self.assertNotIn("Global requests", rows)

    def test_runs_agree_with_the_same_runs_alone(self):
        alone = [self.launch(KERNELS / file) for file in ("reverse.cu", "increment.cu")]
        rows = self.rows(KERNELS / "reverse.cu", "--json a.json --versus", KERNELS / "increment.cu", "--json b.json")
        self.assertEqual(rows["Cycles"], [f"{launch.cycles:,}" for launch in alone])
        self.assertEqual([json.loads((self.folder / f"{name}.json").read_text()) for name in "ab"],
                         [launch.stats for launch in alone])

    def test_a_file_is_written_only_by_its_own_run(self):
        self.rows(KERNELS / "increment.cu", "--json a.json --versus --gpu toy")
        self.assertEqual(json.loads((self.folder / "a.json").read_text())["gpu"], "h100")

    def test_a_run_that_fails_is_not_called_faster(self):
        rows = self.rows(KERNELS / "spin_lock.cu", "--grid 1 --block 2 --versus --gpu toy", status=1)
        self.assertEqual(rows["Kernel speed"], ["1.00x", "failed"])

    def test_mistakes(self):
        for words, message in (("--versus", "--versus needs"), ("--versus --gird 2", "did you mean '--grid'"),
                               ("--versus=a100", "--versus"), ("--versus --arg A=null --arg A=null", "given twice")):
            with self.subTest(words):
                self.assertIn(message, self.refusal(KERNELS / "increment.cu", words))


class OccupancyTest(ToolTest):
    def text(self, *words):
        return self.run_tool(SIMT_RUN, "--occupancy", *words).stdout

    def test_each_limit(self):
        for words, blocks, limit in (
            ("--gpu g80 --block 256 --registers 11", 8192 // (256 * 11), "registers"),
            ("--gpu gtx480 --block 32", 8, "blocks"),
            ("--gpu rtx2080 --block 32,12", 1024 // 384, "warps"),
            ("--gpu a100 --block 64 --shared 40960", 164 // (40 + 1), "shared memory"),
            ("--gpu h100 --block 128 --registers 65", 65536 // (128 * 72), "registers"),
        ):
            with self.subTest(words):
                text = self.text(words)
                self.assertIn(f"in {blocks} blocks an SM", text)
                self.assertEqual(re.findall(r"^  ([a-z ]+?)  .*the limit", text, re.M), [limit])

    def test_the_steps_around_the_block(self):
        text = self.text("--block 256 --registers 40")
        self.assertRegex(text, r"1 to 32 .* 8 blocks\n +33 to 40 .* 6 blocks +<- here\n +41 to 48 .* 5 blocks\n")

    def test_a_kernel_gives_its_own_needs(self):
        launch = self.launch(KERNELS / "transpose.cu", "--shared 30000").stats["launches"][0]
        text = self.text(KERNELS / "transpose.cu", "--shared 30000")
        self.assertIn(f"256 threads of {launch['registers']} registers, 34,096 bytes", text)
        self.assertIn(f"in {launch['resident_blocks']} blocks an SM", text)

    def test_blocks_that_cannot_fit(self):
        for words in ("--block 2048", "--block 1024 --registers 128", "--block 1 --shared 4294967295",
                      "--block 4294967295,4294967295,2 --registers 65535"):
            self.assertIn("No block fits", self.text(words))
        self.assertIn("--block", self.refusal("--occupancy"))
