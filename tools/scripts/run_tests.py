"""Run the unit tests and the end-to-end tests of a finished build, on all cores."""

import argparse
import io
import json
import os
import re
import subprocess
import sys
import time
import unittest
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection, wait
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("SIMT_BUILD", "build")
CHECK_TOTALS = re.compile(r"Checks: (\d+), Failures: (\d+), Errors: (\d+)")


@dataclass
class Outcome:
    passed: int = 0
    failed: int = 0
    skipped: int = 0
    details: str = ""
    seconds: float = 0


@cache
def unit_programs() -> dict[str, list[str]]:
    tests = json.loads((BUILD / "meson-info" / "intro-tests.json").read_text())
    return {f"unit.{test['name']}": test["cmd"] for test in tests}


def flatten(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from flatten(test)
        else:
            yield test


@cache
def end_to_end_jobs() -> dict[str, list[unittest.TestCase]]:
    """Each test is a job, except that those which share a setUpClass stay together."""
    jobs: dict[str, list[unittest.TestCase]] = {}
    for test in flatten(unittest.TestLoader().discover(str(ROOT / "tests" / "e2e"))):
        shares_setup = "setUpClass" in vars(type(test))
        jobs.setdefault(test.id().rpartition(".")[0] if shares_setup else test.id(), []).append(test)
    return jobs


def run_unit_program(command: list[str]) -> Outcome:
    done = subprocess.run(command, cwd=BUILD, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    totals = CHECK_TOTALS.search(done.stdout)
    checks, failures, errors = map(int, totals.groups()) if totals else (0, 0, 0)
    failed = max(failures + errors, int(done.returncode != 0 or not totals))
    return Outcome(checks - failures - errors, failed, details=done.stdout if failed else "")


def run_end_to_end(tests: list[unittest.TestCase]) -> Outcome:
    stream = io.StringIO()
    result = unittest.TextTestRunner(stream).run(unittest.TestSuite(tests))
    # A failed subtest counts against the test that it is part of.
    failed = len({getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors})
    failed += len(result.unexpectedSuccesses)
    skipped = len({getattr(test, "test_case", test).id() for test, _ in result.skipped + result.expectedFailures})
    details = stream.getvalue() if failed else "".join(f"skipped {test.id()}: {why}\n" for test, why in result.skipped)
    return Outcome(max(result.testsRun - failed - skipped, 0), failed, skipped, details)


def run_job(name: str) -> Outcome:
    start = time.monotonic()
    is_unit = name in unit_programs()
    outcome = run_unit_program(unit_programs()[name]) if is_unit else run_end_to_end(end_to_end_jobs()[name])
    outcome.seconds = time.monotonic() - start
    return outcome


def serve(connection: Connection) -> None:
    while name := connection.recv():
        connection.send(run_job(name))


def run_jobs(names: list[str], worker_count: int) -> Iterator[tuple[str, Outcome]]:
    """Over pipes, since Python's pools need /dev/shm, which a chroot or a sandbox may not have."""
    waiting = iter(names)
    running: dict[Connection, str] = {}

    def hand_out(connection: Connection) -> None:
        name = next(waiting, None)
        connection.send(name)
        if name:
            running[connection] = name

    for _ in range(worker_count):
        ours, theirs = Pipe()
        Process(target=serve, args=(theirs,), daemon=True).start()
        theirs.close()
        hand_out(ours)
    while running:
        ready = wait(list(running))
        for connection in [each for each in running if each in ready]:
            yield running.pop(connection), connection.recv()
            hand_out(connection)


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/test", description=__doc__)
    parser.add_argument("names", nargs="*", help="only tests whose name contains one of these")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--times", action="store_true", help="list the slowest tests")
    options = parser.parse_args()
    if not unit_programs():
        sys.exit(f"{BUILD} has no unit tests: install Check, and configure it again")
    every = [*unit_programs(), *end_to_end_jobs()]
    names = [name for name in every if any(part in name for part in options.names or [""])]
    if not names:
        parser.error("no test has such a name")

    outcomes = {}
    for name, outcome in run_jobs(names, max(options.jobs, 1)):
        outcomes[name] = outcome
        print(f"FAILED {name}\n" if outcome.failed else "", outcome.details, sep="", end="", flush=True)
    if options.times:
        for name in sorted(outcomes, key=lambda name: -outcomes[name].seconds)[:20]:
            print(f"{outcomes[name].seconds:7.1f} s  {name}")
    failed = sum(outcome.failed for outcome in outcomes.values())
    print(f"{sum(outcome.skipped for outcome in outcomes.values())} skipped")
    print(f"{sum(outcome.passed for outcome in outcomes.values())} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
