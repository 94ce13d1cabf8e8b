"""One PTX instruction form: a stand-alone kernel and its deterministic inputs.

In a form's body the operands are %a %b %c %d and the results are %r0 %r1 ...
Operand %a comes from buffer `a`, and so on; buffer `out` holds all lanes of %r0, then of %r1, ...
Inputs are made with exact arithmetic only, so they are the same on every host.
"""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from number_formats import Rng, width
from operand_values import BLOCK, LANES, Operand, Relation, any_of

CROSSED = 150  # At most this many lanes go to the cross product of edge values.
SLOT = 16  # Bytes of memory that each lane owns in the memory and atomic forms.
POISON = 0x5A5A5A5A  # Fills `out` before a launch, so that a missing store shows.
NAMES = "abcd"


@dataclass(frozen=True)
class Form:
    name: str
    body: str  # Statements, separated by "; ".
    operands: tuple[Operand, ...]
    results: tuple[str, ...]  # Types.
    relation: Relation | None = None
    space: str = ""  # Where the lane's memory slot, at address %slot, lies.
    preamble: str = ""  # Declarations at module scope.
    family: str = ""

    @property
    def out_bytes(self) -> int:
        return LANES * sum(width(t) for t in self.results) // 8

    def rows(self, rng: Rng) -> list[tuple[int, ...]]:
        """Crossed edges, then a mix of related values, random edges and random values."""
        counts = [1] * len(self.operands)
        for _, (i, operand) in product(range(CROSSED), enumerate(self.operands)):
            if counts[i] < len(operand.edges) and math.prod(counts) // counts[i] * (counts[i] + 1) <= CROSSED:
                counts[i] += 1
        rows = list(product(*(o.edges[:n] for o, n in zip(self.operands, counts))))
        for lane in range(len(rows), LANES):
            mixed = lane % 4 == 0 and len(self.operands) > 1
            row = tuple(rng.pick(o.edges) if mixed and rng.bits(2) else o.draw(rng) for o in self.operands)
            if self.relation and lane % 2:
                leading = self.relation(rng, self.operands[0].type)
                row = leading + row[len(leading) :]
            rows.append(row)
        return rows

    def inputs(self, seed: int) -> list[list[int]]:
        """For each operand, its bit pattern in each lane."""
        rng = Rng(seed, self.name)
        columns = [list(c) for c in zip(*self.rows(rng))]
        if any(o.type.endswith("x2") for o in self.operands):
            upper = self.rows(rng)  # Shuffled, so that the halves of a pair are unrelated.
            for i, operand in enumerate(self.operands):
                if operand.type.endswith("x2"):
                    shift = width(operand.type) // 2
                    columns[i] = [v | upper[(k * 77 + 31) % LANES][i] << shift for k, v in enumerate(columns[i])]
        return [o.column(rng) if o.column else c for o, c in zip(self.operands, columns)]

    def buffers(self, seed: int) -> dict[str, tuple[str, bytes]]:
        """The kernel's arguments before `out`, in order: name -> (element type, contents)."""
        buffers = {}
        for name, operand, column in zip(NAMES, self.operands, self.inputs(seed)):
            n = width(operand.type)
            buffers[name] = f"u{n}", b"".join(v.to_bytes(n // 8, "little") for v in column)
        if self.space == "global":
            buffers["mem"] = "u64", bytes(LANES * SLOT)
        return buffers

    def split(self, out: bytes) -> list[tuple[int, ...]]:
        """The contents of `out` as the results of each lane."""
        columns, start = [], 0
        for size in (width(t) // 8 for t in self.results):
            columns.append([int.from_bytes(out[start + k * size :][:size], "little") for k in range(LANES)])
            start += LANES * size
        return list(zip(*columns))

    def digest(self, buffers: dict[str, tuple[str, bytes]]) -> str:
        """Identifies the kernel and the inputs that a recording belongs to."""
        data = self.ptx().encode() + b"".join(contents for _, contents in buffers.values())
        return hashlib.sha256(data).hexdigest()[:16]

    def ptx(self) -> str:
        def register(type_: str) -> str:
            return type_ if type_ in ("pred", "f32", "f64") else f"b{width(type_)}"

        def address(buffer: str, stride: int) -> list[str]:
            return [
                f"ld.param.u64 %base, [{buffer}]",
                "cvta.to.global.u64 %base, %base",
                f"mul.wide.u32 %offset, %i, {stride}",
                "add.s64 %address, %base, %offset",
            ]

        def text(statements: Iterable[str]) -> str:
            return "".join(f"{s}\n" if s.endswith(":") else f"    {s};\n" for s in statements)

        operands = [(name, o.type) for name, o in zip(NAMES, self.operands)]
        results = [(f"r{k}", t) for k, t in enumerate(self.results)]
        declare = [".reg .b32 %i, %t, %u, %v", ".reg .b64 %base, %offset, %address, %slot"]
        declare += [f".reg .{register(t)} %{name}" for name, t in operands + results]
        load = ["mov.u32 %t, %tid.x", "mov.u32 %u, %ctaid.x", f"mad.lo.s32 %i, %u, {BLOCK}, %t"]
        for name, t in operands:
            load += address(name, width(t) // 8)
            if t == "pred":
                load += ["ld.global.b32 %u, [%address]", f"setp.ne.s32 %{name}, %u, 0"]
            else:
                load += [f"ld.global.{register(t)} %{name}, [%address]"]
        if self.space == "global":
            load += address("mem", SLOT) + ["mov.u64 %slot, %address"]
        elif self.space == "shared":
            declare += [f".shared .align 16 .b8 slots[{BLOCK * SLOT}]"]
            load += ["mov.u64 %base, slots", f"mul.wide.u32 %offset, %t, {SLOT}", "add.s64 %slot, %base, %offset"]
        elif self.space == "local":
            declare += [f".local .align 16 .b8 slots[{SLOT}]"]
            load += ["mov.u64 %slot, slots"]
        store, start = [], 0
        for name, t in results:
            store += address("out", width(t) // 8)
            target = f"[%address+{start}]" if start else "[%address]"
            if t == "pred":
                store += [f"selp.b32 %u, 1, 0, %{name}", f"st.global.b32 {target}, %u"]
            else:
                store += [f"st.global.{register(t)} {target}, %{name}"]
            start += LANES * width(t) // 8
        parameters = [name for name, _ in operands] + ["mem"] * (self.space == "global") + ["out"]
        return (
            f"// {self.name}\n.version 8.6\n.target sm_90\n.address_size 64\n\n{self.preamble}"
            f".visible .entry form({', '.join(f'.param .u64 {p}' for p in parameters)})\n{{\n"
            + "\n".join(text(part) for part in (declare, load, self.body.split("; "), store + ["ret"]))
            + "}\n"
        )


def form(name: str, body: str, results: str, *operands: str | Operand, relation: Relation | None = None) -> Form:
    """`results` lists types; an operand given as a type takes that type's whole range."""
    resolved = tuple(any_of(o) if isinstance(o, str) else o for o in operands)
    return Form(name, body, resolved, tuple(results.split()), relation)


def op(opcode: str, result: str, *operands: str | Operand, relation: Relation | None = None) -> Form:
    """The usual shape: opcode %r0, %a, %b, ..."""
    sources = "".join(f", %{name}" for name in NAMES[: len(operands)])
    return form(opcode, f"{opcode} %r0{sources}", result, *operands, relation=relation)


def constant(opcode: str, result: str, sources: str, *operands: str | Operand) -> Form:
    """A form with immediate sources."""
    tags = "_".join(s.replace("-", "m") for s in sources.split(", ") if "%" not in s)
    return form(f"{opcode}-{tags}", f"{opcode} %r0, {sources}", result, *operands)


SIGNED, UNSIGNED, UNTYPED = ("s16", "s32", "s64"), ("u16", "u32", "u64"), ("b16", "b32", "b64")
