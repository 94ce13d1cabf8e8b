"""The figures of docs/compiler.md: executed instructions against nvcc's, and how compile time grows with size."""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "tests/hardware"), str(ROOT / "tests/e2e")]

import random_kernels  # noqa: E402
from corpus import Case, compile_ptx, load_cases  # noqa: E402

CASES = ROOT / "tests/hardware/cases"
REPEATS = 5


def executed(tools: Path, program: Path, case: Case) -> int:
    command = [str(tools / "simt-run"), str(program), *case.words, "--functional", "--threads", "1", "--json", "-"]
    stats = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return int(stats["launches"][0]["counters"]["warp_instructions"])


def compare_instructions(tools: Path, scratch: Path) -> None:
    ratios = {}
    for case in load_cases(CASES):
        if "untimed" in case.tags:
            continue
        reference = scratch / f"{case.source.stem}.ptx"
        if not reference.exists():
            compile_ptx(case.source, "nvcc", reference)
        ratios[case.name] = executed(tools, case.source, case) / executed(tools, reference, case)
        print(f"{case.name:40} {ratios[case.name]:.2f}", flush=True)
    print(f"geometric mean {statistics.geometric_mean(ratios.values()):.3f} over {len(ratios)} cases, "
          f"from {min(ratios.values()):.2f} to {max(ratios.values()):.2f}")


def compile_milliseconds(tools: Path, source: Path, scratch: Path) -> float:
    """The least CPU time of a few runs of simt-as."""
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    times = []
    for _ in range(REPEATS):
        before = spent()
        subprocess.run([tools / "simt-as", source, "-o", scratch / "out.ptx"], check=True, capture_output=True)
        times.append(1000 * (spent() - before))
    return min(times)


def time_compiler(tools: Path, scratch: Path) -> None:
    times = {path.name: compile_milliseconds(tools, path, scratch) for path in sorted(CASES.glob("*.c[ul]"))}
    slowest = max(times, key=lambda name: times[name])
    print(f"{len(times)} files: median {statistics.median(times.values()):.1f} ms, "
          f"slowest {times[slowest]:.1f} ms ({slowest})")
    for programs in (1, 10, 100):
        source = scratch / "random.cu"
        source.write_text(random_kernels.source(range(programs)))
        lines = source.read_text().count("\n")
        print(f"one kernel of {lines} lines: {compile_milliseconds(tools, source, scratch):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["instructions", "time"], help="instructions needs nvcc, clang-19 and libclc")
    parser.add_argument("--tools", type=Path, default=ROOT / "build/tools", help="where simt-run and simt-as are")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (compare_instructions if options.what == "instructions" else time_compiler)(options.tools, Path(scratch))


if __name__ == "__main__":
    main()
