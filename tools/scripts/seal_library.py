"""Join static libraries into one that exports only the named symbols, so that no other can clash with a user's."""

import argparse
import subprocess
import tempfile
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", action="append", required=True, help="each word of its command")
    parser.add_argument("--objcopy", required=True)
    parser.add_argument("--ar", required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--inputs", nargs="+", required=True)
    parser.add_argument("--export", nargs="+", required=True, help="names, which may hold *")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        joined = str(Path(scratch) / options.output.with_suffix(".o").name)
        join = [*options.compiler, "-r", "-nostdlib", "-o", joined, "-Wl,--whole-archive", *options.inputs]
        subprocess.run(join, check=True)
        kept = [f"--keep-global-symbol={name}" for name in options.export]
        subprocess.run([options.objcopy, "--wildcard", *kept, joined], check=True)
        options.output.unlink(missing_ok=True)
        subprocess.run([options.ar, "rcs", str(options.output), joined], check=True)


if __name__ == "__main__":
    main()
