"""What `meson install` writes works outside the checkout, also after it is moved to a path with spaces."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from support import BUILD, ROOT, ToolTest
from surroundings import IS_SANITISED, OPTIONS

VERSION = json.loads((BUILD / "meson-info" / "intro-projectinfo.json").read_text("utf-8"))["version"]
PROGRAM = """
#include <stdio.h>
__global__ void hello() { printf("thread %d\\n", threadIdx.x); }
int main() { hello<<<1, 2>>>(); return cudaDeviceSynchronize(); }
"""
COMPLETE = 'source "$0"; COMP_WORDS=("$@"); _simt "$1" "${@: -1}" "${@: -2:1}"; printf "%s\\n" "${COMPREPLY[@]}"'

without_sanitizers = unittest.skipIf(IS_SANITISED, "a build with sanitizers is not for installing")


class InstallationTest(ToolTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        stage = Path(scratch.name) / "staging area"
        for _ in ("install", "upgrade"):
            subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", stage], check=True)
        cls.prefix = Path(f"{stage}{OPTIONS['prefix']}").rename(Path(scratch.name) / "my tools")
        cls.bin, cls.data = cls.prefix / OPTIONS["bindir"], cls.prefix / OPTIONS["datadir"]
        cls.programs = sorted(cls.bin.iterdir())

    def test_every_program_is_installed_and_has_a_version(self):
        built = sorted(path.name for path in (BUILD / "tools").glob("simt-*") if path.is_file())
        self.assertEqual([program.name for program in self.programs], built)
        for program in self.programs:
            self.assertRegex(self.run_tool(program, "--version").stdout, rf"^{program.name} {re.escape(VERSION)}\b")

    def test_the_examples_run(self):
        done = self.run_tool(self.bin / "simt-run", self.data / "simt/kernels/vector_add.cu")
        self.assertIn("[0]  2 3 4 5", done.stdout)

    def test_no_text_file_names_the_checkout(self):
        for path in self.prefix.rglob("*"):
            contents = path.read_bytes() if path.is_file() else b"\0"
            self.assertFalse(b"\0" not in contents and bytes(ROOT) + b"/" in contents, path)

    def test_whole_programs_build(self):
        self.write("hello.cu", PROGRAM)
        (self.folder / "link").symlink_to(self.bin / "simt-run")
        self.assertEqual(self.run_tool("./link hello.cu").stdout, "thread 0\nthread 1\n")
        self.run_tool(self.prefix / "lib/simt/toolkit/bin/nvcc", "hello.cu -o hello -lOpenCL")
        self.assertEqual(self.run_tool("./hello").stdout, "thread 0\nthread 1\n")

    @without_sanitizers
    @unittest.skipUnless(shutil.which("clinfo"), "clinfo is not installed")
    def test_the_opencl_driver_loads(self):
        folder = self.prefix / "lib/simt"
        self.assertEqual((folder / "simt.icd").read_text(), f"{OPTIONS['prefix']}/lib/simt/libsimt-opencl.so\n")
        with mock.patch.dict(os.environ, OCL_ICD_VENDORS=str(folder / "libsimt-opencl.so")):
            self.assertIn("Simulated h100", self.run_tool("clinfo --list").stdout)

    @without_sanitizers
    def test_the_library_links_through_pkg_config(self):
        self.write("example.c", re.search(r"(?s)```c\n(.*?)```", (ROOT / "docs/library.md").read_text("utf-8"))[1])
        with mock.patch.dict(os.environ, PKG_CONFIG_PATH=str(self.prefix / OPTIONS["libdir"] / "pkgconfig")):
            self.run_tool("cc example.c", self.run_tool("pkg-config --cflags --libs simt").stdout)
        self.assertIn("31 squared is 961", self.run_tool("./a.out").stdout)

    @without_sanitizers
    def test_man_pages_have_every_word_of_the_help(self):
        for program in self.programs:
            page = (self.prefix / OPTIONS["mandir"] / "man1" / f"{program.name}.1").read_text("utf-8")
            self.assertRegex(page, r"\.SH NAME\nsimt\\-\w+ \\- \w")
            words = set(re.findall(r"[\w-]+", re.sub(r"\\(f[BP]|\(..|e|&)", " ", page).replace("\\-", "-").lower()))
            help_text = self.run_tool(program, "--help").stdout.lower()
            self.assertLessEqual(set(re.findall(r"[\w-]+", help_text)) - words, {"usage", "example"}, program.name)

    def complete(self, line):
        name, *words = [Path(word) if word else "''" for word in shlex.split(line)]
        script = self.data / "bash-completion/completions" / name
        return self.run_tool("bash -c", shlex.quote(COMPLETE), script, self.bin / name, *words).stdout.split()

    def test_bash_completes_options_and_their_values(self):
        for program in self.programs:
            self.assertIn("--version", self.complete(f"{program.name} --ver"))
        self.write("two.cu", "__global__ void first() {} __global__ void second() {}")
        for line, offered in {
            "simt-run --warm": "--warm-caches",
            "simt-run --gpu ''": "g80 gtx480 rtx2080 a100 h100 toy",
            "simt-run --trace ''": "divergence coalescing banks pipeline",
            "simt-run --decimal c": "comma",
            "simt-run --set sm_cou": "sm_count=",
            "simt-run --expect shared_bank": "shared_bank_conflicts=",
            "simt-run two.cu --kernel ''": "first second",
            "simt-run --json ''": "",
            "simt-as --gpu g": "g80 gtx480",
            "simt-cc -Xl": "-Xlinker",
        }.items():
            self.assertEqual(self.complete(line), offered.split(), line)
