"""simt-run and simt-as as commands: options, outputs, exit statuses, signals."""

import json
import os
import re
import resource
import select
import signal
import subprocess

from support import KERNELS, PTX_HEAD, ROOT, SIMT_AS, SIMT_RUN, TIMEOUT_SECONDS, ToolTest
from surroundings import open_terminal

VECTOR_ADD = KERNELS / "vector_add.ptx"
ENDLESS = (
    PTX_HEAD
    + """
.entry endless(.param .u64 out) {
    .reg .u64 p, i;
    ld.param.u64 p, [out];
    mov.u64 i, 0;
AGAIN:
    add.u64 i, i, 1;
    st.global.u64 [p], i;
    bra AGAIN;
}
"""
)


class OptionTest(ToolTest):
    def test_the_manual_describes_every_option(self):
        manual = (ROOT / "docs" / "command-line.md").read_text()
        for tool in (SIMT_RUN, SIMT_AS):
            options = re.findall(r"^  (--?[\w-]+)", self.run_tool(tool, "--help").stdout, re.M)
            self.assertIn("--version", options)
            self.assertEqual([option for option in options if option not in manual], [])

    def test_wrong_options_are_named(self):
        for words, message in [
            ("--gird 4", "unknown option '--gird'; did you mean '--grid'?"),
            ("--grid", "--grid needs a value"),
            ("--json --quiet", "--json needs a value"),
            ("--grid 0", "--grid takes X[,Y[,Z]]"),
            ("--grid 1,2,3,4", "--grid takes X[,Y[,Z]]"),
            ("--block 4294967328", "--block takes X[,Y[,Z]]"),
            ("--threads -1", "--threads takes a whole number from 1"),
            ("--quiet=yes", "--quiet takes no value"),
            ("--arg f32:4:fill=1", "--arg takes NAME=VALUE"),
            ("other.ptx", "expected one file"),
            ("--print D", "no buffer is named 'D'; the buffers are A, B, C"),
            ("--save C", "--save takes NAME=PATH"),
            ("--save A=x.bin --save B=x.bin", "two outputs"),
            ("--json a.json --trace-file ./a.json", "two outputs"),
            ("--expect cycle=1", "did you mean 'cycles'?"),
            ("--expect 'cycles<5'", "--expect takes"),
            ("--expect cycles=1 --functional", "--functional does not count cycles"),
            ("--gpu h1000", "h1000"),
            ("--set sm_count=0", "sm_count"),
            ("--vector-build mmx", "mmx"),
            ("--block 2048", "1024"),
        ]:
            with self.subTest(words):
                self.assertIn(message, self.refusal(VECTOR_ADD, words))

    def test_wrong_files_are_named(self):
        self.assertIn("no input file", self.refusal(""))
        self.assertIn("cannot read 'absent.ptx'", self.refusal("absent.ptx"))
        self.assertIn("must end in .cu, .cl or .ptx", self.refusal(self.write("kernel.c", "")))
        self.assertIn("is not a text file", self.refusal(self.write("binary.ptx", b"\x7fELF\2\1\0\0\1")))
        self.assertIn("--grid is missing", self.refusal(self.write("idle.ptx", PTX_HEAD + ".entry idle() { ret; }")))

    def test_no_output_replaces_a_kernel_file(self):
        kernel = self.write("k.ptx", VECTOR_ADD.read_text())
        for option in ("--json", "--report"):
            self.assertIn("would replace './k.ptx'", self.refusal("k.ptx", option, "./k.ptx"))
        self.assertIn("not replace", self.run_tool(SIMT_AS, "k.ptx --timed-form -o ./k.ptx", status=2).stderr)
        self.assertEqual(kernel.read_text(), VECTOR_ADD.read_text())

    def test_sources_in_other_encodings(self):
        text = "// Größe\n" + VECTOR_ADD.read_text().rstrip()
        for encoding, line_break in [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("latin-1", "\r")]:
            with self.subTest(encoding):
                path = self.write("café au lait.ptx", text.replace("\n", line_break).encode(encoding))
                self.assertIn("2 3 4 5 6 7 8 9", self.run_tool(SIMT_RUN, path).stdout)

    def test_listed_settings_are_a_configuration_file(self):
        self.write("mine.gpu", self.run_tool(SIMT_RUN, "--gpu gtx480 --set sm_count=3 --list-settings").stdout)
        wanted = self.launch(VECTOR_ADD, "--gpu gtx480 --set sm_count=3").stats
        self.assertEqual(wanted["settings"]["sm_count"], 3)
        self.assertEqual(self.launch(VECTOR_ADD, "--gpu ./mine.gpu").stats["settings"], wanted["settings"])

    def test_expectations_decide_the_exit_status(self):
        # 1,000 floats are 125 sectors.
        self.launch(
            VECTOR_ADD, "--expect global_store_sectors=125 --expect 'global_load_sectors<=250'", "--expect 'cycles>=1'"
        )
        for bound in ["=124", "<=124", ">=126"]:
            run = self.launch(VECTOR_ADD, f"--expect 'global_store_sectors{bound}'", status=1)
            self.assertIn("but global_store_sectors is 125", run.stderr)

    def test_warm_caches_save_time_and_change_no_result(self):
        launch = (KERNELS / "increment.ptx", "--arg A=i32:8:iota")
        cold, warm = self.launch(*launch), self.launch(*launch, "--warm-caches")
        self.assertEqual(warm.buffers["A"], list(range(1, 9)))
        self.assertEqual(len(warm.stats["launches"]), 1)
        self.assertLess(warm.cycles, cold.cycles)


class DefaultLaunchTest(ToolTest):
    def test_single_options_and_arguments_can_be_changed(self):
        run = self.launch(VECTOR_ADD, "--grid 2 --arg n=3 --arg C=f32:4")
        self.assertEqual(run.buffers["C"], [2, 3, 4, 0])
        self.assertEqual([run.stats["launches"][0][key] for key in ("grid", "block")], [[2, 1, 1], [256, 1, 1]])

    def test_a_macro_replaces_the_default_one(self):
        self.write("k.cu", "// simt-run --grid 1 --block 1 -D N=2 -D NM=3\n"
                   "__global__ void k(int* x) { *x = N * NM; }\n")
        run = self.launch("k.cu --arg x=i32:1 --block 1 -D N=5")
        self.assertEqual((run.buffers["x"], run.stderr), ([15], ""))

    def test_a_whole_launch_replaces_the_default(self):
        launch = "--grid 1 --block 2 --arg x=f32:2:iota --arg y=f32:2:iota --arg z=f32:2 --arg count=2"
        self.assertEqual(self.launch(VECTOR_ADD, launch).buffers["z"], [0, 2])

    def test_the_kernel_picks_its_launch(self):
        self.write(
            "two.ptx",
            "// simt-run --kernel 'a' --grid 2\n//   --block 3\n// simt-run --kernel b --grid 4 "
            f"--block 5\n{PTX_HEAD}.entry a() {{ ret; }}\n.entry b() {{ ret; }}",
        )
        self.assertIn("a on h100: 2 blocks of 3 threads", self.launch("two.ptx").stdout)
        self.assertIn("b on h100: 4 blocks of 5 threads", self.launch("two.ptx --kernel b").stdout)

    def test_a_file_cannot_choose_what_is_written(self):
        self.write("k.ptx", f"// simt-run --grid 1 --block 1 --json out.json\n{PTX_HEAD}.entry a() {{ ret; }}")
        self.assertIn("a default launch cannot use --json", self.refusal("k.ptx"))


class OutputTest(ToolTest):
    def test_the_summary_fits_a_screen_and_has_the_counted_figures(self):
        summary = self.launch(VECTOR_ADD).stdout
        self.assertLessEqual(len(summary.splitlines()), 24)
        self.assertLessEqual(max(map(len, summary.splitlines())), 100)
        # Each warp runs 8 instructions, and with a lane below 1,000 another 11.
        self.assertIn("608 PTX instructions in 32 warps", summary)
        self.assertIn("1 of 32 branches diverged", summary)
        self.assertRegex(summary, r"Global loads +\[#{10}\] 100% .* 64 requests, 3.9 sectors each")
        self.assertIn("reaches only 4 of 132 SMs", summary)

    def test_json_on_standard_output_stands_alone(self):
        done = self.run_tool(SIMT_RUN, VECTOR_ADD, "--json - --print C[0:2] --functional")
        stats = json.loads(done.stdout)
        self.assertEqual((stats["schema"], stats["gpu"], stats["findings"]), (1, "h100", []))
        self.assertNotIn("cycles", stats["launches"][0])
        self.assertEqual(stats["launches"][0]["counters"]["thread_instructions"], 1024 * 8 + 1000 * 11)
        self.assertIn(stats["version"], self.run_tool(SIMT_RUN, "--version").stdout)
        self.assertIn("2 3", done.stderr)

    def test_a_fault_has_its_line_in_text_and_json_whatever_the_file_is_called(self):
        path = self.write(os.fsdecode(b'a "b"\\\t\xff.ptx'), VECTOR_ADD.read_text())
        line = next(n for n, text in enumerate(path.read_text().splitlines(), 1) if "st.global" in text)
        run = self.launch(path, "--arg C=f32:999", status=1)
        self.assertEqual(run.findings, [("out-of-bounds", line)])
        self.assertTrue(run.stats["findings"][0]["file"].endswith('a "b"\\\t\ufffd.ptx'))
        self.assertRegex(run.stderr, rf"(?s)\.ptx:{line}: error: out-of-bounds: .*\| st\.global\.f32")

    def test_an_unwritable_path_is_reported_before_the_run(self):
        self.write("endless.ptx", ENDLESS)
        for output in ["--json absent/stats.json", "--save out=absent/out.bin", "--json ."]:
            self.assertIn("cannot write", self.refusal("endless.ptx --grid 1 --block 1 --arg out=u64:1", output))

    def test_a_file_that_cannot_be_finished_leaves_the_old_one(self):
        old = self.write("c.bin", "old")
        done = subprocess.run(
            [SIMT_RUN, VECTOR_ADD, "--save", f"C={old}"],
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot write", done.stderr)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])

    def test_saving_through_a_link_keeps_the_link_and_the_mode(self):
        target = self.write("target.bin", "old")
        target.chmod(0o600)
        (self.folder / "link.bin").symlink_to(target)
        self.run_tool(SIMT_RUN, VECTOR_ADD, "--save C=link.bin")
        self.assertEqual((target.stat().st_size, target.stat().st_mode & 0o777), (4000, 0o600))

    def test_a_full_disk_is_an_error(self):
        self.assertIn("No space left", self.refusal(VECTOR_ADD, "--json /dev/full"))
        with open("/dev/full", "w") as full:
            self.assertEqual(subprocess.run([SIMT_RUN, VECTOR_ADD], stdout=full, stderr=subprocess.PIPE).returncode, 2)

    def test_a_closed_pipe_ends_quietly_after_the_files_are_written(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run(
            [SIMT_RUN, VECTOR_ADD, "--save", "C=c.bin"], cwd=self.folder, stdout=writer, stderr=subprocess.PIPE
        )
        os.close(writer)
        self.assertEqual((done.returncode, done.stderr), (-signal.SIGPIPE, b""))
        self.assertEqual((self.folder / "c.bin").stat().st_size, 4000)

    def test_a_terminal_shows_progress_and_ctrl_c_shows_the_warps(self):
        self.write("endless.ptx", ENDLESS)
        terminal, tools_end = open_terminal()
        self.addCleanup(os.close, terminal)
        command = "endless.ptx --grid 1 --block 1 --arg out=u64:1 --json stats.json --save out=out.bin".split()
        with subprocess.Popen(
            [SIMT_RUN, *command],
            cwd=self.folder,
            stderr=tools_end,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            os.close(tools_end)
            shown = os.read(terminal, 1000) if select.select([terminal], [], [], TIMEOUT_SECONDS)[0] else b""
            process.send_signal(signal.SIGINT)
        self.assertIn(b"0 of 1 blocks done", shown)
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertEqual(json.loads((self.folder / "stats.json").read_text())["findings"][0]["kind"], "interrupted")
        self.assertFalse((self.folder / "out.bin").exists())


class AssemblerCommandTest(ToolTest):
    def test_ptx_is_written_back_and_still_runs(self):
        self.run_tool(SIMT_AS, KERNELS / "increment.ptx", "-o again.ptx")
        self.assertEqual(self.run_tool(SIMT_AS, "again.ptx").stdout, (self.folder / "again.ptx").read_text())
        self.assertEqual(self.launch("again.ptx --grid 1 --block 2 --arg A=i32:2").buffers["A"], [1, 1])

    def test_an_error_has_its_place_and_writes_nothing(self):
        self.write("bad.ptx", PTX_HEAD + ".entry k() {\n  rett;\n}\n")
        self.assertRegex(
            self.run_tool(SIMT_AS, "bad.ptx -o out.ptx", status=2).stderr, r"bad.ptx:5:3: .*\n  rett;\n  \^"
        )
        self.assertFalse((self.folder / "out.ptx").exists())
