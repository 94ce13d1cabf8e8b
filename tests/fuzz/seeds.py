"""First inputs for each fuzz target, cut from the project's own kernels, instruction forms and presets."""

import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KERNEL = re.compile(r"__global__|__kernel|\.entry")
SELF_CHECKING_PART = re.compile(r"^(TEST|PART\(\w+\))", re.M)
NAME = re.compile(r"[A-Za-z_$][\w$]{2,}")


def project_files(*suffixes: str) -> list[Path]:
    return sorted(path for top in ("kernels", "tests") for path in (ROOT / top).rglob("*") if path.suffix in suffixes)


def declarations(text: str) -> Iterator[str]:
    """Each top-level declaration or directive, without comments."""
    pending = ""
    for line in re.sub(r"//(?!@).*|/\*(?s:.*?)\*/", "", text).splitlines():
        if line.strip():
            pending += line.strip() + "\n"
            is_directive = re.match(r"#|\.(version|target|address_size|file)", pending) and not line.endswith("\\")
            if is_directive or (pending.count("{") == pending.count("}") and line.rstrip()[-1] in ";}"):
                yield pending
                pending = ""


def single_kernels(text: str) -> Iterator[str]:
    """Each kernel alone, with the declarations in which its names first appear. Small inputs mutate best."""
    earlier: list[tuple[str, set[str]]] = []
    seen: set[str] = set()
    for declaration in declarations(text):
        names = set(NAME.findall(declaration))
        if not KERNEL.search(declaration):
            earlier.append((declaration, names - seen))
            seen |= names
            continue
        for other, introduced in reversed(earlier):
            if introduced & names or re.match(r"#(?!define)|\.(version|target|address_size|file)|using", other):
                declaration = other + declaration
                names |= set(NAME.findall(other))
        yield declaration


def source_kernels() -> Iterator[tuple[str, str]]:
    for path in project_files(".cu", ".cl"):
        head = "__kernel void test(__global " if path.suffix == ".cl" else "__global__ void test("
        text = SELF_CHECKING_PART.sub(head + "int *results, int one)", path.read_text("utf-8", "replace"))
        text = text.replace('#include "check.h"', "#define CHECK(...) *results++ = (__VA_ARGS__)")
        for kernel in single_kernels(text):
            yield path.suffix, kernel


def compiler_seeds(tools: Path) -> Iterator[bytes]:
    return (kernel.encode() for _, kernel in source_kernels())


def ptx_seeds(tools: Path) -> Iterator[bytes]:
    sys.path.append(str(ROOT / "tests/hardware/instructions"))
    yield from (form.ptx().encode() for form in __import__("forms").all_forms()[::2])
    for path in project_files(".ptx"):
        yield path.read_bytes()
        yield from (kernel.encode() for kernel in single_kernels(path.read_text("utf-8", "replace")))
    with tempfile.TemporaryDirectory() as folder:
        for index, (suffix, kernel) in enumerate(source_kernels()):
            source = Path(folder, "kernel" + suffix)
            source.write_text(kernel, "utf-8")
            ptx = subprocess.run([tools / "simt-as", source], capture_output=True).stdout
            yield re.sub(rb"\s*(\.loc|\.file|//@).*", b"", ptx) if index % 4 else ptx


def configuration_seeds(tools: Path) -> Iterator[bytes]:
    """Every setting stands at each end of its range in some seed. The refusal of a wrong value gives the range."""
    presets = sorted((ROOT / "sim/core/presets").iterdir())
    yield from (preset.read_bytes() for preset in presets)
    listing = [str(tools / "simt-run"), "--list-settings"]
    keys = re.findall(r"^(\w+) += ", subprocess.run(listing, capture_output=True, text=True).stdout, re.M)
    for index, key in enumerate(keys):
        refusal = subprocess.run([*listing, "--set", f"{key}=?"], capture_output=True, text=True).stderr
        ends = re.search(r"from (\d+) to (\d+)", refusal)
        for value in ends.groups() if ends else refusal.partition("choices are:")[2].split():
            yield f"format 1\nextends {presets[index % len(presets)].name}\n{key} = {value}\n".encode()


def data_seeds(tools: Path) -> Iterator[bytes]:
    sys.path.append(str(ROOT / "tests/e2e"))
    tests = __import__("test_data_files")
    tables = [*tests.TABLES.values(), *(text for text, _ in tests.WRONG_TABLES)]
    for index, table in enumerate(tables):
        head = ["csv f32:4", "txt f64:2x2 comma", "csv f16:4 point", "csv i32:2x2"][index % 4]
        yield f"{head}\n".encode() + table.encode("utf-16" if index % 7 == 0 else "utf-8")
    for kind, code, element in (("f4", "f", "f32"), ("i2", "h", "u8"), ("u8", "Q", "f16"), ("b1", "?", "i64")):
        for order, is_fortran, version in (("<", False, 1), (">", True, 2)):
            values = struct.pack(f"{order}6{code}", *range(6))
            yield f"npy {element}:2x3\n".encode() + tests.npy(order + kind, (2, 3), values, is_fortran, version)
    yield b"pgm u8:2x2\nP2\n# grey\n2 2\n255\n1 2\n3 4\n"
    yield b"pgm f32:4\nP5 2 2 65535\n" + bytes(range(8))
    yield b"ppm u16:1x2x3\nP3 2 1 1000 1 2 3 4 5 6"
    yield b"ppm i8:6\nP6\n1 2\n255\nabcdef"
    yield b"bin u16:3\nabcdef"


RUN_FILE = """format 1
source vector_add.cu
gpus a100 g80
case adds twice  # and looks at both sums
points 2
keep-caches
options --check -D N=1
buffer x = f32:8x8:iota
buffer y = f32:64:list=1,2.5
launch --grid 2 --block 32 --arg A=@x --arg B=@y --arg C=@y
    --arg n=64
expect cycles = ?
expect y[0:4] = 1 3.5 3 5.5 within 0.01%
expect x = iota
expect global_load_sectors <= 125 on a100
launch --functional --grid 1 --block 32 --arg A=@x+1 --arg B=f32:32:uniform=0,1 --arg C=@x --arg n=32
expect x = @y within 100
expect total warp_instructions = 60 within 10%
expect finding race
"""


def run_file_seeds(tools: Path) -> Iterator[bytes]:
    """The examples of the tests and the manual, and each lecture kernel's case."""
    yield from (RUN_FILE.encode(encoding) for encoding in ("utf-8", "utf-16"))
    for path in [*project_files(".py"), *(ROOT / "docs").glob("*.md")]:
        for text in re.findall(r"(format 1\n.*?)(?:\"\"\"|```)", path.read_text("utf-8"), re.S):
            yield re.sub(r"(?m)^ +(?=\w)", "", text).encode()
    for path in project_files(".simt"):
        for case in path.read_text("utf-8").replace("../../kernels/", "").split("\ncase ")[1:]:
            yield f"format 1\ngpus h100 toy\ncase {case}".encode()
    for path in project_files(".baseline"):
        head, *launches = path.read_text("utf-8").split("\nlaunch ")
        head = re.sub(r"(?m)^(settings( \S+){3}).*", r"\1", head)
        yield from (f"{head}\nlaunch {launch}\n".encode() for launch in launches[::20])


SEEDS: dict[str, Callable[[Path], Iterator[bytes]]] = {
    "ptx": ptx_seeds,
    "compiler": compiler_seeds,
    "configuration": configuration_seeds,
    "data": data_seeds,
    "run-file": run_file_seeds,
}
