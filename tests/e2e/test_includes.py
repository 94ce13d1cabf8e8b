"""Dependencies between the folders point one way."""

import re
import unittest
from pathlib import Path

from support import ROOT

PUBLIC_HEADER = "sim/api/simt.h"
OBSERVERS = ["sim/check", "sim/trace", "sim/report"]

# What each folder may include besides itself, and with that whatever those folders may include.
MAY_INCLUDE = {
    "isa": [],
    "asm/ptx": ["isa"],
    "asm/cc": ["isa"],
    "sim/core": ["isa"],
    "sim/load": ["sim/core"],
    "sim/exec": ["sim/load"],
    "sim/timing": ["sim/exec"],
    "sim/engine": ["sim/timing"],
    "sim/check": ["sim/exec"],
    "sim/trace": ["sim/exec"],
    "sim/report": ["sim/trace"],
    "sim/step": ["sim/trace"],
    "sim/api": ["asm/ptx", "asm/cc", "sim/engine", "sim/step", *OBSERVERS],
    "sim/host": [PUBLIC_HEADER, "tools/common"],
    "sim/cuda": ["sim/host"],
    "sim/opencl": ["sim/host"],
    "tools": [PUBLIC_HEADER],
}
INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]', re.M)


def reachable(folder):
    return {folder}.union(*(reachable(other) for other in MAY_INCLUDE.get(folder, [])))


def is_allowed(source, included):
    folders = [folder for folder in MAY_INCLUDE if Path(source).is_relative_to(folder)]
    return any(Path(included).is_relative_to(allowed) for folder in folders for allowed in reachable(folder))


def project_includes(source):
    """The files of this project that a source includes, as paths from the root."""
    for name in INCLUDE.findall(source.read_text("utf-8")):
        for candidate in (source.parent / name, ROOT / name):
            if candidate.is_file():
                yield candidate.resolve().relative_to(ROOT)
                break


class IncludeTest(unittest.TestCase):
    def test_every_include_follows_the_table(self):
        sources = [path for top in ("isa", "asm", "sim", "tools") for path in (ROOT / top).rglob("*")
                   if path.suffix in (".c", ".h", ".def", ".inc")]
        pairs = [(source.relative_to(ROOT), included) for source in sources for included in project_includes(source)]
        self.assertGreater(len(pairs), len(sources) // 2)
        self.assertEqual([f"{a} includes {b}" for a, b in pairs if not is_allowed(a, b)], [])

    def test_the_public_header_stands_alone(self):
        self.assertEqual(list(project_includes(ROOT / PUBLIC_HEADER)), [])

    def test_the_table_is_transitive_and_one_way(self):
        self.assertTrue(is_allowed("sim/engine/a.c", "isa/util.h"))
        self.assertFalse(is_allowed("sim/exec/a.c", "sim/timing/timing.h"))
        self.assertFalse(is_allowed("sim/report/a.c", "sim/engine/engine.h"))
        self.assertFalse(is_allowed("tools/run/a.c", "sim/api/objects.h"))
        self.assertFalse(is_allowed("tools/run/a.c", "isa/util.h"))
        self.assertFalse(is_allowed("sim/unlisted/a.c", "isa/util.h"))
