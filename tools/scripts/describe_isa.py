#!/usr/bin/env python3
"""Prints docs/isa.md from the opcode table: tools/scripts/describe_isa.py > docs/isa.md"""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

ISA = Path(__file__).resolve().parents[2] / "isa"
STRING = r'"[^"]*"'

INTRODUCTION = """\
# PTX instructions

The assembler accepts each instruction below, and the simulator runs it on every GPU preset.
[What is not modelled](#not-modelled) is listed at the end; [ptx.md](ptx.md) covers the rest of the language.
`tools/scripts/describe_isa.py` writes this page from `isa/opcodes.def` and `isa/unmodelled.def`.

## Notation

A row is one legal form. Its mnemonic takes one word from each group of modifiers, in any order, and one from each group
of types, in the order given. `?` marks an optional group or operand. `set` and `setp` with a Boolean operation take a
predicate more, and `.L2::cache_hint` adds a 64-bit policy. "Since" is the first compute capability that had the form.

An operand is a type, or `T`, `U` or `V` for the instruction's first, second or third type, or `W` for twice `T`.

| Sign | The operand |
| --- | --- |
| `=` | is written |
| `\\|` | follows the previous one after a bar, as in `p\\|q` |
| `#` | is a constant |
| `&` | may be the address of a variable or function |
| `~` | may be in a wider register |
| `*` | is a vector under `.v2`, `.v4` or `.v8` |
| `+` | may be packed from a vector, or unpacked into one |
| `_` | may be discarded, as any element of a vector may |
| `.` | may select bytes or halves, as in `%r1.b2` |
"""

UNMODELLED_INTRODUCTION = """\
## Not modelled

A file that uses one of these still assembles. A launch is refused, by name and line, only if its kernel can reach it.
"""


@dataclass(frozen=True)
class Form:
    section: str
    spellings: tuple[str, ...]
    since: int
    work: str
    modifiers: str  # with the names of sets unexpanded
    types: str
    operands: str


@dataclass(frozen=True)
class Table:
    sets: dict[str, str]
    forms: list[Form]

    def expand(self, pattern: str) -> str:
        """The pattern with each set's words in place of its name."""
        return re.sub(r"\w+", lambda name: self.sets.get(name[0], name[0]), pattern)


def concatenate(expression: str, macros: dict[str, str], sets: dict[str, str]) -> str:
    """Adjacent C strings and macros as one string, in which a set keeps its name."""
    parts = re.findall(rf"{STRING}|\w+", expression)
    return "".join(
        part[1:-1] if part[0] == '"' else part if part in sets else concatenate(macros[part], macros, sets)
        for part in parts
    )


def read_table() -> Table:
    text = (ISA / "opcodes.def").read_text().replace("\\\n", " ")
    macros = dict(re.findall(r"^#define (\w+) +(.*)", text, re.MULTILINE))
    sets = {name: body[1:-1] for name, body in macros.items() if re.fullmatch(STRING, body)}
    rows = text.partition("#endif")[2]
    while (expanded := re.sub(r"\w+_FORMS", lambda name: macros[name[0]], rows)) != rows:
        rows = expanded
    forms = []
    for section, body in re.findall(r"/\* (.*?) \*/\n(.*?)(?=\n/\*|\Z)", rows, re.DOTALL):
        for row in re.split(r"^X\(", body, flags=re.MULTILINE)[1:]:
            spellings = tuple(re.findall(r'"(.*?)"', row.partition("FORM")[0]))
            for arguments in re.findall(r"FORM\((.*?)\)", row, re.DOTALL):
                since, work, *patterns = (argument.strip() for argument in arguments.split(","))
                modifiers, types, operands = (concatenate(pattern, macros, sets) for pattern in patterns)
                forms.append(Form(section, spellings, int(since), work, modifiers, types, operands))
    return Table(sets, forms)


def code(groups: list[str]) -> str:
    return " ".join("`" + group.replace("|", "\\|") + "`" for group in groups)


def describe_form(form: Form) -> str:
    cells = [code(list(form.spellings)), *(code(p.split()) for p in (form.modifiers, form.types, form.operands))]
    cells += [f"{form.since // 10}.{form.since % 10}", form.work.lower().replace("_", " ")]
    return "| " + " | ".join(cells) + " |"


def describe() -> str:
    table = read_table()
    lines = [INTRODUCTION, "| Set | Words |", "| --- | --- |"]
    lines += [f"| `{name}` | {code(words.split('|'))} |" for name, words in table.sets.items()]
    for section in dict.fromkeys(form.section for form in table.forms):
        lines += ["", f"## {section}", "", "| Opcode | Modifiers | Types | Operands | Since | Unit |"]
        lines += ["| --- " * 6 + "|", *(describe_form(form) for form in table.forms if form.section == section)]
    registers = re.findall(r'"(%\w+)', (ISA / "opcode.c").read_text())
    lines += ["", "## Special registers", "", code(list(dict.fromkeys(registers))), ""]
    lines += [UNMODELLED_INTRODUCTION, "| Topic | Kind | Names |", "| --- | --- | --- |"]
    kinds = {"INSTRUCTIONS": "instructions", "WORDS": "modifiers and types", "REGISTERS": "special registers"}
    unmodelled = (ISA / "unmodelled.def").read_text()
    for kind, topic, names in re.findall(r'^(\w+)\("(.*?)",\s*(.*?)\)', unmodelled, re.MULTILINE | re.DOTALL):
        lines.append(f"| {topic} | {kinds[kind]} | {code(concatenate(names, {}, {}).split('|'))} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(describe())
