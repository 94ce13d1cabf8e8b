"""Two builds of simt-run must write the same bytes: statistics, buffers, messages and traces.

They run the lecture kernels on every GPU, the recorded cases from source, and the faults with the checkers on.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from corpus import load_cases

HERE = Path(__file__).resolve().parent
GPUS = ["g80", "gtx480", "rtx2080", "a100", "h100"]
LONG_CASE_INSTRUCTIONS = 500_000
TRACES = ["--trace", "divergence,coalescing,banks,pipeline", "--profile", "--report", "report.html"]


def launches(with_long_cases: bool) -> Iterator[tuple[str, list[str]]]:
    for source in sorted((HERE.parents[1] / "kernels").glob("*.*")):
        for choice in re.findall(r"^// simt-run (--kernel \w+)?", source.read_text("utf-8"), re.M):
            words = [str(source), *choice.split()]
            yield from ((f"{source.name} {choice} on {gpu}", [*words, "--gpu", gpu]) for gpu in GPUS)
            yield f"{source.name} {choice} traced", [*words, *TRACES]
    recorded = json.loads((HERE / "h100.json").read_text("utf-8"))
    for case in load_cases(HERE / "cases"):
        instructions = recorded.get(case.name, {}).get("profile", {}).get("machine_instructions", 0)
        if case.name in recorded and (with_long_cases or instructions <= LONG_CASE_INSTRUCTIONS):
            saves = [f"--save={name}={name}.bin" for name in case.buffer_types()]
            yield case.name, [str(case.source), *case.words, *saves]
    for case in load_cases(HERE / "faults"):
        yield case.name, [str(case.source), *case.words, "--check"]


def everything_written(program: Path, words: list[str]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([str(program), *words, "--json", "stats.json"], cwd=folder, capture_output=True)
        files = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
    return {**files, "standard output": done.stdout, "standard error": done.stderr, "status": b"%d" % done.returncode}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs=2, type=lambda name: Path(name).resolve(), metavar="SIMT_RUN")
    parser.add_argument("--all", action="store_true", help="also the long cases")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    def agrees(launch: tuple[str, list[str]]) -> bool:
        name, words = launch
        first, second = (everything_written(program, words) for program in options.programs)
        different = [part for part in {**first, **second} if first.get(part) != second.get(part)]
        if different or "stats.json" not in first:
            print(f"{name}: {', '.join(different) + ' differ' if different else 'did not run'}", flush=True)
            return False
        return True

    with ThreadPoolExecutor(options.jobs) as pool:
        verdicts = list(pool.map(agrees, launches(options.all)))
    print(f"{verdicts.count(True)} launches agree, {verdicts.count(False)} do not")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
