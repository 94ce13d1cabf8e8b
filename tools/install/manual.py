"""Turn a program's --help into its man page, so that the two cannot differ."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

# Where the meanings start in a row of options.
MEANING_COLUMN = 28
SPELLINGS = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "^": r"\(ha", "~": r"\(ti"}
FILES = """.SH FILES
These are below the prefix that the programs are installed in.
.TP
.I share/simt/kernels
Example kernels.
Commands that name kernels/ run in the folder above it.
.TP
.I share/doc/simt
The manual and the lessons."""


def escaped(text: str) -> str:
    for character, spelling in SPELLINGS.items():
        text = text.replace(character, spelling)
    return r"\&" + text if text.startswith(".") else text


def verbatim(lines: list[str]) -> list[str]:
    return [".nf", *map(escaped, lines), ".fi"]


def rows(lines: list[str]) -> Iterator[str]:
    for line in lines:
        if line[:MEANING_COLUMN].strip():
            term, _, meaning = line.strip().partition("  ")
            if not meaning and line[MEANING_COLUMN - 1:MEANING_COLUMN] == " ":
                term, meaning = line[:MEANING_COLUMN].strip(), line[MEANING_COLUMN:]
            yield from (".TP", rf"\fB{escaped(term)}\fP")
            line = meaning
        if line.strip():
            yield escaped(line.strip())


def prose(lines: list[str]) -> Iterator[str]:
    """Indented lines are commands or other examples."""
    for line in lines:
        yield from verbatim([line]) if line.startswith(" ") else [escaped(line)]


def sections(paragraphs: list[list[str]]) -> Iterator[str]:
    present = "DESCRIPTION"
    for lines in paragraphs:
        heading = lines.pop(0)[:-1] if lines[0].endswith(":") and lines[1:] and lines[1].startswith("  ") else ""
        if heading.startswith("Example"):
            section, body = "EXAMPLES", verbatim(lines)
        elif lines[0].startswith("  -"):
            subheading = [f".SS {escaped(heading)}"] if heading not in ("", "Options") else []
            section, body = "OPTIONS", [*subheading, *rows(lines)]
        elif heading:
            has_rows = "  " in lines[0].strip()
            section, body = escaped(heading.upper()), list(rows(lines) if has_rows else verbatim(lines))
        elif lines[0].startswith("Exit status: "):
            section, body = "EXIT STATUS", list(prose([lines[0].partition(": ")[2], *lines[1:]]))
        else:
            section, body = "NOTES", list(prose(lines))
        if section != present:
            yield f".SH {section}"
        elif not body[0].startswith((".SS", ".TP")):
            yield ".PP"
        present = section
        yield from body


def page(name: str, help_text: str, version: str, others: list[str]) -> Iterator[str]:
    head, *paragraphs = [paragraph.splitlines() for paragraph in help_text.strip().split("\n\n")]
    usages = [line.removeprefix("Usage:").strip() for line in head if line.startswith(("Usage:", " "))]
    description = head[len(usages):]
    summary = re.split(r"\.(?: |$)", " ".join(description))[0]
    yield from (f'.TH {name.upper()} 1 "" "simt {version}"', ".SH NAME")
    yield rf"{escaped(name)} \- {escaped(summary[0].lower() + summary[1:])}"
    yield from (".SH SYNOPSIS", "\n.br\n".join(map(escaped, usages)), ".SH DESCRIPTION", *prose(description))
    yield from sections(paragraphs)
    yield from (FILES, ".SH SEE ALSO", ",\n".join(f".BR {escaped(other)} (1)" for other in others))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("help_text", type=Path)
    parser.add_argument("output", type=Path, help="PROGRAM.1")
    parser.add_argument("version")
    parser.add_argument("programs", nargs="+", help="all of them, for the page's references")
    options = parser.parse_args()
    name = options.output.stem
    others = sorted(set(options.programs) - {name})
    lines = page(name, options.help_text.read_text("utf-8"), options.version, others)
    options.output.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
