"""Small inputs with which a fuzzer once found a fault, run through its target in every variation."""

from support import BUILD, ROOT, ToolTest


class FuzzCaseTest(ToolTest):
    def test_no_promise_is_broken(self):
        folders = sorted((ROOT / "tests/fuzz/cases").iterdir())
        self.assertTrue(folders)
        for folder in folders:
            for case in sorted(folder.iterdir()):
                with self.subTest(f"{folder.name}/{case.name}"):
                    done = self.run_tool("env SIMT_FUZZ_ALL=1", BUILD / f"tests/fuzz/fuzz-{folder.name}", case)
                    self.assertIn(f"ran {case}", done.stdout)
