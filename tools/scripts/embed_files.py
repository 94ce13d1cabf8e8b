"""Turn files into a C table of `struct embedded_file`, so that the tools need no data folder."""

import argparse
from pathlib import Path

BYTES_PER_LINE = 64


def c_string(data: bytes) -> str:
    lines = (data[start:start + BYTES_PER_LINE] for start in range(0, len(data), BYTES_PER_LINE))
    return "\n".join('"' + "".join(f"\\{byte:o}" for byte in line) + '"' for line in lines) or '""'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", help="name of the C array; it ends with an entry whose name is NULL")
    parser.add_argument("root", type=Path, help="each file is named by its path below this folder")
    parser.add_argument("output", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()

    rows = []
    for path in options.files:
        name, data = path.resolve().relative_to(options.root.resolve()).as_posix(), path.read_bytes()
        rows.append(f'{{"{name}",\n{c_string(data)},\n{len(data)}}},\n')
    options.output.write_text(
        '#include "isa/embedded_file.h"\n\n'
        f"const struct embedded_file {options.table}[] = {{\n{''.join(rows)}{{NULL, NULL, 0}},\n}};\n"
    )


if __name__ == "__main__":
    main()
