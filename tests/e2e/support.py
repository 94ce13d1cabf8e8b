"""What the end-to-end tests share: where things are, and a test case that runs the tools in a scratch folder.

One file runs with `tools/test test_NAME`, or `python3 -m unittest discover -s tests/e2e -p test_NAME.py`.
SIMT_BUILD names the build folder; it is `build` by default.
"""

import json
import os
import shlex
import struct
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("SIMT_BUILD", "build")
SIMT_RUN = BUILD / "tools" / "simt-run"
SIMT_AS = BUILD / "tools" / "simt-as"
SIMT_TEST = BUILD / "tools" / "simt-test"
SIMT_SWEEP = BUILD / "tools" / "simt-sweep"
KERNELS = ROOT / "kernels"
HARDWARE = ROOT / "tests" / "hardware"

TIMEOUT_SECONDS = 300
STRUCT_CODES = dict(zip("i8 u8 i16 u16 i32 u32 i64 u64 f16 f32 f64".split(), "bBhHiIqQefd"))
PTX_HEAD = ".version 8.0\n.target sm_90\n.address_size 64\n"


def pack(type_name: str, values: list[Any]) -> bytes:
    return struct.pack(f"<{len(values)}{STRUCT_CODES[type_name]}", *values)


def unpack(type_name: str, data: bytes) -> list[Any]:
    return [value for (value,) in struct.iter_unpack("<" + STRUCT_CODES[type_name], data)]


def split_words(words: tuple[str | Path, ...]) -> list[str]:
    """A string is split as a shell would split it; a path is one word."""
    return [part for word in words for part in (shlex.split(word) if isinstance(word, str) else [str(word)])]


@dataclass
class Launch:
    """A finished simt-run."""

    stdout: str
    stderr: str
    stats: dict[str, Any]
    buffers: dict[str, list[Any]]

    @property
    def cycles(self) -> int:
        return int(self.stats["launches"][0]["cycles"])

    @property
    def counters(self) -> dict[str, int]:
        return dict(self.stats["launches"][0]["counters"])

    @property
    def findings(self) -> list[tuple[str, int]]:
        return [(finding["kind"], finding["line"]) for finding in self.stats["findings"]]


class ToolTest(unittest.TestCase):
    """Each test has an empty folder, which is also the tools' working directory."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def run_tool(self, *words: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Run a command, and require its exit status."""
        command = split_words(words)
        done = subprocess.run(command, cwd=self.folder, stdin=subprocess.DEVNULL, capture_output=True,
                              encoding="utf-8", errors="replace", timeout=TIMEOUT_SECONDS)
        self.assertEqual(done.returncode, status, f"{shlex.join(command)}\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
        return done

    def launch(self, *words: str | Path, status: int = 0) -> Launch:
        """Run simt-run, and collect its statistics and every buffer: `self.launch(path, "--grid 1 ...")`."""
        given = split_words(words)
        types = {}
        for flag, binding in zip(given, given[1:]):
            name, _, value = binding.partition("=")
            if flag in ("--arg", "--symbol", "--buffer") and value.split(":")[0] in STRUCT_CODES:
                types[name] = value.split(":")[0]
        saves = [f"--save {name}=saved-{index}.bin" for index, name in enumerate(types)]
        done = self.run_tool(SIMT_RUN, *words, *saves, "--json stats.json", status=status)
        buffers = {
            name: unpack(type_name, (self.folder / f"saved-{index}.bin").read_bytes())
            for index, (name, type_name) in enumerate(types.items())
        }
        return Launch(done.stdout, done.stderr, json.loads((self.folder / "stats.json").read_text("utf-8")), buffers)

    def refusal(self, *words: str | Path) -> str:
        """Run simt-run on wrong input, and return its message."""
        return self.run_tool(SIMT_RUN, *words, status=2).stderr
