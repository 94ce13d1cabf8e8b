"""Options pasted from slides are read as they would have been typed, and the names of files are left alone."""

from support import KERNELS, SIMT_RUN, ToolTest

NO_BREAK = "\u00a0"
LAUNCH = KERNELS / "vector_add.ptx"
ARGUMENTS = "--grid 1 --block 2 --arg B=f32:2 --arg C=f32:2 --arg n=2 --quiet"


class PastedTest(ToolTest):
    def test_dashes_quotes_and_spaces(self):
        for pasted in [
            "–arg A=f32:2:list=−1,2 —print A",
            "-–arg A=f32:2:list=–1,2 ‑‑print A",
            f"--arg{NO_BREAK}A=f32:2:list=-1,2{NO_BREAK}--print{NO_BREAK}A{NO_BREAK}",
            "--arg “A=f32:2:list=-1,2” --print ‘A’",
            "--arg A=„f32:2:list=-1,2“ --pr\u00adint \u200bA",
        ]:
            with self.subTest(pasted):
                done = self.run_tool(SIMT_RUN, LAUNCH, ARGUMENTS, pasted)
                self.assertEqual(done.stdout, "A = f32[2]\n  [0]  -1  2\n")
                self.assertIn("--arg A=f32:2:list=-1,2 --print A\n", done.stderr)

    def test_curly_quotes_hold_a_path_together(self):
        self.write("my data.csv", "3,4")
        done = self.run_tool(SIMT_RUN, LAUNCH, ARGUMENTS, "--arg “A=f32:1×2:file=my data.csv” --print A")
        self.assertEqual(done.stdout, "A = f32[1][2]\n  [0]  3 4\n")

    def test_the_names_of_files_keep_their_characters(self):
        self.write(f"week{NO_BREAK}1/“Zoë’s” – data.csv", "3,4")
        done = self.run_tool(SIMT_RUN, LAUNCH, ARGUMENTS, f"--arg 'A=f32:2:file=week{NO_BREAK}1/“Zoë’s” – data.csv'",
                             f"--save 'C=week{NO_BREAK}1/Zoë’s 1–2.csv'")
        self.assertEqual(done.stderr, "")
        self.assertEqual((self.folder / f"week{NO_BREAK}1/Zoë’s 1–2.csv").read_text(), "3\n4\n")
