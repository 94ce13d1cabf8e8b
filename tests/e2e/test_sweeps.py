"""simt-sweep: its axes and outputs, resuming, and shards."""

import csv
import fcntl
import json
import os
import re
import shutil
import subprocess
import unittest
from unittest import mock
from xml.etree import ElementTree

from run_files import SCALE, SPIN, wait_until
from support import BUILD, KERNELS, ROOT, SIMT_SWEEP, ToolTest

LAUNCH = "scale.cu --arg x=f32:1024:iota --arg by=2"
BLOCKS = f"{LAUNCH} --total-threads 1024 --vary block=128..2048:x2 --vary gpu=g80,h100"
SVG = "{http://www.w3.org/2000/svg}"


class SweepTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("scale.cu", SCALE)

    def sweep(self, *words, status=0):
        return self.run_tool(SIMT_SWEEP, *words, status=status)

    def rows(self, *words, status=0):
        return list(csv.DictReader(self.sweep(*words, "--csv -", status=status).stdout.splitlines()))

    def error(self, *words):
        return self.sweep(*words, status=2).stderr


class AxisTest(SweepTest):
    def test_each_point_has_what_simt_run_gives(self):
        transpose = KERNELS / "transpose.cu"
        rows = self.rows(transpose, "--grid 1 --vary define:PADDING=0,1 --vary gpu=a100,h100 --vary block=32x4",
                         "--vary set:l2_latency=300 --vary arg:width=32,64")
        self.assertEqual([(row["PADDING"], row["gpu"], row["width"]) for row in rows],
                         [(p, g, w) for p in "01" for g in ("a100", "h100") for w in ("32", "64")])
        for row in rows:
            run = self.launch(transpose, f"--grid 1 -D PADDING={row['PADDING']} --gpu {row['gpu']} --block 32,4",
                              f"--set l2_latency=300 --arg width={row['width']}")
            wanted = run.counters | {"cycles": run.cycles}
            self.assertEqual({key: int(row[key]) for key in wanted}, wanted)

    def test_the_work_stays_fixed_and_a_point_that_cannot_launch_is_a_row(self):
        rows = self.rows(BLOCKS)
        self.assertEqual([row["status"] for row in rows], ["ok"] * 6 + ["refused", "ok", "refused", "refused"])
        self.assertIn("g80 allows at most 512", rows[6]["reason"])
        launched = [row for row in rows if row["status"] == "ok"]
        self.assertEqual({int(row["launch_grid"]) * int(row["block"]) for row in launched}, {1024})
        self.assertEqual(len({row["outputs"] for row in launched}), 1)

    def test_the_grid_is_rounded_up_and_a_fault_is_a_row(self):
        rows = self.rows(LAUNCH, "--total-threads 1024,3 --vary block=100x2,64", status=1)
        self.assertEqual([(row["launch_grid"], row["status"]) for row in rows], [("11x2", "finding"), ("16x3", "ok")])
        self.assertIn("scale.cu:4: out-of-bounds", rows[0]["reason"])
        self.assertEqual(rows[0]["cycles"], "")

    def test_ranges_lists_and_formulas(self):
        rows = self.rows("scale.cu --functional --vary n=1..3,8..20:6,32..100:x3 --arg x=f32:{32*n} --arg by={-n}",
                         "--block 32 --grid '{(2*n + 1) / 2 - 7 % 7}' -D 'UNUSED={{1}}'")
        values = [1, 2, 3, 8, 14, 20, 32, 96]
        self.assertEqual([(int(row["n"]), int(row["global_load_requests"])) for row in rows], list(zip(values, values)))
        rows = self.rows("scale.cu --grid 1 --block 4 --arg by=2 --vary 'arg:x=f32:4:list=1,2;f32:4:list=1,3'")
        self.assertEqual([row["x"] for row in rows], ["f32:4:list=1,2", "f32:4:list=1,3"])
        self.assertNotEqual(rows[0]["outputs"], rows[1]["outputs"])

    def test_an_axis_replaces_an_argument_in_its_place(self):
        rows = self.rows("scale.cu --grid 1 --block 32 --arg first=f32:1 --arg second=2",
                         "--vary arg:first=f32:32,f32:31", status=1)
        self.assertEqual([row["status"] for row in rows], ["ok", "finding"])

    def test_files_that_hang_or_do_not_compile_are_rows(self):
        self.write("spin.cu", SPIN)
        self.write("typo.cu", SCALE.replace("by;", "bye;"))
        rows = self.rows(LAUNCH.removeprefix("scale.cu"), "--grid 1 --block 32 --timeout 2",
                         "--vary file=spin.cu,typo.cu,scale.cu", status=1)
        self.assertEqual([row["status"] for row in rows], ["stopped", "refused", "ok"])
        self.assertIn("typo.cu:4:", rows[1]["reason"])

    def test_a_mistake_in_one_value_is_a_row_and_an_error(self):
        for axis, message in (("kernel=scale,typo", "no kernel named 'typo'; it has: scale(float *x, float by)"),
                              ("set:warp_scheduling=round-robin,typo", "cannot be 'typo'"),
                              ("arg:by=1,two", "'two' is not a number"),
                              ("arg:x=f32:32,f32:32:file=absent.csv", "cannot read 'absent.csv'")):
            with self.subTest(axis):
                words = f"{LAUNCH} --grid 1 --block 32 --vary {axis}"
                self.assertEqual([row["status"] for row in self.rows(words, status=2)], ["ok", "wrong"])
                self.assertIn(message, self.error(words, "--quiet"))

    def test_a_buffer_that_the_gpu_cannot_hold_is_no_mistake(self):
        rows = self.rows(LAUNCH, "--grid 1 --block 32 --set memory_mb=1 --vary arg:x=f32:32,f32:1000000")
        self.assertEqual([row["status"] for row in rows], ["ok", "refused"])

    def test_sweeps_that_mislead_get_a_warning(self):
        self.assertIn("--total-threads", self.sweep(KERNELS / "vector_add.cu", "--vary block=32,64").stderr)
        self.assertIn("never mentions the macro N",
                      self.sweep(LAUNCH, "--grid 1 --block 1 --vary define:NOPE=1").stderr)

    def test_mistakes(self):
        for words, message in (
            ("", "nothing is varied"), ("--vary block", "AXIS=VALUES"), ("--vary blok=1,2", "did you mean 'block'?"),
            ("--vary n=1,2", "no option has {n}"), ("--vary a:b=1", "cannot vary"),
            ("--vary gpu=a100,,h100", "is empty"), ("--vary gpu=a100,h10", "'h10' is neither"),
            ("--vary TILE=1,2", "define:TILE"), ("--vary shared=1 --results out.csv", "use --csv"),
            ("--vary shared=1,024", "commas separate values"),
            ("--vary shared=8..1", "rising range"), ("--vary shared=0..8:x2", "rising range"),
            ("--vary shared=1..999999999999", "at most 100000 points"), ("--vary block=1,two", "not 'two'"),
            ("--vary shared=1 --vary shared=2", "two axes"), ("--vary n=1,0 --shared {8/n}", "by zero, with n=0"),
            ("--vary n=1 --shared {m}", "needs --vary m"), ("--vary n=1 --shared {n", "do not pair up"),
            ("--vary n=4294967296 --shared {n*n}", "too large"), ("--vary n=0.5 --shared {2*n}", "whole numbers"),
            ("--vary block=1 --total-threads 4", "cannot be given too"),
            ("--vary shared=1 --print x", "cannot be used here"),
            ("--vary shared=1 --figures cycle", "did you mean 'cycles'?"), ("--vary shared=1 --plot p.png", "SVG"),
            ("--vary shared=1 --functional --figures cycles", "does not count"), ("--vary shared=1 --shard 0/2", "I/N"),
            ("--vary shared=1 --shard 1/2", "needs a file"), ("--vary shared=1 --csv absent/a.csv", "cannot write"),
            ("--vary shared=1 --csv scale.cu", "is an input"),
            ("--vary set:nope=1,2 --quiet", "with nope=1: unknown setting"),
            ("--vary block=2048,4096 --quiet", "no point could be launched: a block has 2048"),
            ("--vary max_registers=8", "did you mean 'max-registers'?"),
            ("--vary file=scale.cu", "add 'scale.cu' to its values"),
        ):
            with self.subTest(words):
                self.assertIn(message, self.error(LAUNCH, "--grid 1 --block 32", words))


class OutputTest(SweepTest):
    def test_the_table_and_the_json_agree_with_the_csv(self):
        rows = self.rows(BLOCKS)
        table = self.sweep(BLOCKS, "--json s.json --figures cycles").stdout.splitlines()
        points = json.loads((self.folder / "s.json").read_text())["points"]
        self.assertEqual(len(points), len(rows))
        for row, point, line in zip(rows, points, table[1:]):
            self.assertEqual(point["values"], {"block": int(row["block"]), "gpu": row["gpu"]})
            self.assertEqual(str(point["figures"].get("cycles", "")), row["cycles"])
            self.assertEqual(line.split()[3].replace(",", ""), row["cycles"] or "-")
        best = min((row for row in rows if row["cycles"]), key=lambda row: int(row["cycles"]))
        self.assertTrue(table[-1].endswith(f"block={best['block']}, gpu={best['gpu']}"))

    def marks(self, tag):
        groups = ElementTree.parse(self.folder / "p.svg").getroot().iter(SVG + "g")
        return [(group[0].text, group[1].attrib) for group in groups if group[1].tag == SVG + tag]

    def test_the_plot_places_each_point(self):
        self.sweep("scale.cu --vary n=3,1,2 --grid {n} --block 32 --arg x=f32:64 --arg by=1",
                   "--figures global_load_sectors --plot p.svg", status=1)
        (first, one), (second, two) = self.marks("circle")
        (third, cross), = self.marks("path")
        self.assertEqual((first, second), ("n=1: 4", "n=2: 8"))
        self.assertIn("out-of-bounds", third)
        self.assertAlmostEqual(float(cross["d"][1:].split()[0]) + 4, 2 * float(two["cx"]) - float(one["cx"]), delta=0.2)
        self.assertLess(float(two["cy"]), float(one["cy"]))

    def test_bars_are_in_proportion(self):
        self.sweep(LAUNCH, "--grid 1 --vary block=32x1,32x3 --figures warp_instructions --plot p.svg")
        short, tall = (float(bar["height"]) for _, bar in self.marks("rect"))
        self.assertAlmostEqual(tall / short, 3, delta=0.01)

    def test_an_output_that_cannot_be_finished_leaves_the_old_one(self):
        for option in ("--csv", "--json", "--plot"):
            self.write("old", "kept")
            self.run_tool("sh -c 'ulimit -f 1; exec \"$0\" \"$@\"'", SIMT_SWEEP, BLOCKS, option, "old", status=2)
            self.assertEqual((self.folder / "old").read_text(), "kept")

    def test_text_stays_text(self):
        value = '=<a href="x">&\\'
        rows = self.rows(LAUNCH, f"--grid 1 --block 1 --vary 'define:by_={value},007,-1' --json s.json --plot p.svg")
        self.assertEqual([row["by_"] for row in rows], ["'" + value, "007", "-1"])
        points = json.loads((self.folder / "s.json").read_text())["points"]
        self.assertEqual([point["values"]["by_"] for point in points], [value, "007", -1])
        self.assertIn(value, self.marks("rect")[0][0])


class ResumeTest(SweepTest):
    def test_a_file_cut_anywhere_resumes_to_the_same_results(self):
        wanted = self.rows(BLOCKS, "--results r --jobs 1")
        whole = (self.folder / "r").read_bytes()
        head = whole.index(b"\n\n") + 2
        for length in (0, 9, head - 1, head, head + 5, (head + len(whole)) // 2, len(whole) - 3, len(whole) - 1):
            with self.subTest(length):
                self.write("r", whole[:length])
                self.assertEqual(self.rows(BLOCKS, "--results r --jobs 1"), wanted)
                self.assertEqual((self.folder / "r").read_bytes(), whole)
        self.assertIn("10 of the 10 points already", self.sweep(BLOCKS, "--results r").stderr)
        self.assertEqual((self.folder / "r").read_bytes(), whole)

    def test_a_damaged_line_is_run_again(self):
        wanted = self.rows(BLOCKS, "--results r")
        whole = (self.folder / "r").read_bytes()
        self.write("r", whole.replace(f"\t{wanted[0]['cycles']}\t".encode(), b"\t1\t", 1) + b"\0" * 100)
        self.assertIn("1 damaged line", self.error("--merge r"))
        self.assertEqual(self.rows(BLOCKS, "--results r"), wanted)

    def test_a_killed_sweep_keeps_what_it_had_and_a_stopped_point_is_tried_again(self):
        self.write("spin.cu", SPIN)
        words = [*LAUNCH.split()[1:], *"--grid 1 --block 32 --vary file=scale.cu,spin.cu --jobs 1 --results r".split()]
        results = self.folder / "r"
        with subprocess.Popen([SIMT_SWEEP, *words], cwd=self.folder) as sweep:
            wait_until(lambda: results.exists() and b"\n0\tok" in results.read_bytes())
            sweep.kill()
        for _ in range(2):
            self.assertIn("1 of the 2 points already", self.sweep(*words, "--timeout 1", status=1).stderr)
        self.assertEqual(re.findall(r"(?m)^\d\t\w+", results.read_text()), ["0\tok", "1\tstopped", "1\tstopped"])

    def test_a_full_disk_is_an_error_that_loses_nothing(self):
        done = self.run_tool("sh -c 'ulimit -f 3; exec \"$0\" \"$@\"'", SIMT_SWEEP, BLOCKS, "--results r", status=2)
        self.assertIn("cannot write 'r'", done.stderr)
        self.assertEqual(self.rows(BLOCKS, "--results r"), self.rows(BLOCKS))

    def test_results_of_other_inputs_are_refused_and_kept(self):
        files = {"scale.cu": '#include "a.h"\n' + SCALE, "a.h": "#include <b.h>\n", "inc/b.h": "\n", "x.txt": "1\n"}
        for name, text in files.items():
            self.write(name, text)
        words = "scale.cu -I inc --grid 1 --block 1 --arg x=f32:1:file=x.txt --vary arg:by=1,2 --results r"
        self.sweep(words)
        stored = (self.folder / "r").read_bytes()
        for name, text in files.items():
            self.write(name, text + "\n")
            self.assertIn("holds another sweep", self.error(words), name)
            self.write(name, text)
        for more in ("--gpu a100", "--vary shared=0", "--shard 1/2"):
            self.assertIn("holds another sweep", self.error(words, more))
        self.assertEqual((self.folder / "r").read_bytes(), stored)
        self.write("notes", "Mine")
        self.assertIn("not a file of sweep results", self.error(words, "--results notes"))
        self.assertEqual((self.folder / "notes").read_text(), "Mine")
        self.write("r", stored.replace(b"format 1", b"format 2"))
        self.assertIn("has format 2", self.error(words))

    def test_a_data_file_in_the_home_folder_is_an_input_too(self):
        words = "scale.cu --grid 1 --block 1 --arg x=f32:1:file=~/x.txt --vary arg:by=1,2 --results r"
        with mock.patch.dict(os.environ, HOME=str(self.folder)):
            self.write("x.txt", "1\n")
            self.sweep(words)
            self.write("x.txt", "2\n")
            self.assertIn("holds another sweep", self.error(words))

    def test_two_sweeps_never_write_one_file(self):
        with open(self.folder / "r", "w") as held:
            fcntl.lockf(held, fcntl.LOCK_EX)
            self.assertIn("another simt-sweep", self.error(BLOCKS, "--results r"))


class ShardTest(SweepTest):
    def test_shards_merge_to_the_whole_sweep_in_any_order(self):
        def outputs(*words):
            table = self.sweep(*words, "--csv s.csv --json s.json --plot s.svg").stdout
            return [table, *((self.folder / f"s.{ending}").read_text() for ending in ("csv", "json", "svg"))]

        wanted = outputs(BLOCKS)
        for count in (3, 12):
            for i in range(1, count + 1):
                self.sweep(BLOCKS, f"--shard {i}/{count} --results {i}-of-{count}")
            self.assertEqual(outputs("--merge", *(f"{i}-of-{count}" for i in range(count, 0, -1))), wanted)

    def test_missing_doubled_foreign_and_unfinished_shards(self):
        for name, words in (("a", "1/3"), ("b", "2/3"), ("c", "3/3"), ("half", "2/2"), ("other", "3/3 --shared 4")):
            self.sweep(BLOCKS, f"--results {name} --shard {words}")
        self.write("short", (self.folder / "c").read_bytes()[:-5])
        self.write("copy", (self.folder / "b").read_bytes())
        for files, message in (("a c", "1 of the 3 shards is missing: 2"),
                               ("a b copy c", "'b' and 'copy' are both shard 2/3"),
                               ("a b other", "'other' is not of the same sweep"), ("a half", "one of 2 shards"),
                               ("a b short", "'short' has only 2 of its 3 points"),
                               ("a scale.cu", "not a file of sweep")):
            self.assertIn(message, self.error("--merge --csv s.csv", files))
            self.assertFalse((self.folder / "s.csv").exists())

    def test_a_wrong_point_fails_its_shard_and_the_merge(self):
        words = f"{LAUNCH} --grid 1 --block 32 --vary kernel=scale,typo --quiet"
        self.sweep(words, "--shard 1/2 --results a")
        self.assertIn("with kernel=typo", self.error(words, "--shard 2/2 --results b"))
        self.assertIn("with kernel=typo", self.error("--merge a b"))

    def shell(self, script, **variables):
        environment = {**os.environ, "PATH": f"{BUILD / 'tools'}{os.pathsep}{os.environ['PATH']}", **variables}
        done = subprocess.run(["sh", "-ec", script], cwd=self.folder, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    @unittest.skipUnless(shutil.which("parallel"), "needs GNU parallel")
    def test_the_manuals_example_with_gnu_parallel(self):
        (self.folder / "kernels").symlink_to(KERNELS)
        script = re.search(r"```sh\n(seq .*?)```", (ROOT / "docs/sweeps.md").read_text("utf-8"), re.S)[1]
        self.shell(script, PARALLEL_HOME=str(self.folder))
        rows = list(csv.DictReader((self.folder / "offset.csv").read_text().splitlines()))
        # A warp's 128 bytes lie in four sectors if they start at one, and otherwise in five.
        self.assertEqual([int(row["global_load_sectors"]) for row in rows],
                         [2048 * (4 + (i % 8 > 0)) for i in range(33)])

    def test_the_slurm_script_runs_its_shard(self):
        (self.folder / "kernels").symlink_to(KERNELS)
        self.shell("sh kernels/cluster/sweep.sbatch", SLURM_ARRAY_TASK_ID="3")
        self.assertIn("missing: 1, 2, 4", self.error("--merge part-3.sweep"))
