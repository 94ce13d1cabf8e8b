"""Texture and surface cases: an image, one instruction, and deterministic coordinates for it.

Each thread reads %x, %y, %z and %w from the buffer `data`, and leaves %r0 to %r3 in their place.
"""

from __future__ import annotations

import hashlib
import math
import random
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

BLOCK = 64
RESULTS = "{%r0, %r1, %r2, %r3}"
COORDINATES = {
    "1d": "{%x}", "2d": "{%x, %y}", "3d": "{%x, %y, %z, %z}", "a1d": "{%w, %x}", "a2d": "{%w, %x, %y, %y}",
    "cube": "{%x, %y, %z, %z}", "acube": "{%w, %x, %y, %z}",
}  # fmt: skip
SIZES = {"1d": "13", "2d": "7x5", "3d": "5x3x6", "a1d": "7x0x3", "a2d": "6x5x3", "cube": "4x4x6", "acube": "4x4x12"}
LAYOUTS = {"a1d": ",layered", "a2d": ",layered", "cube": ",cube", "acube": ",cube,layered"}
ODD_FLOATS = (math.nan, math.inf, -math.inf, -0.0, 1e-40, -1e-40, -1e-20, 1e9, -1e9, 3e38, 70000.3, -70000.3)

Draw = Callable[[random.Random, "Case", int], bytes]  # Makes the four inputs of the thread with this index.


@dataclass(frozen=True)
class Case:
    image: str  # OPTIONS:TYPE[xCHANNELS]:WIDTH[xHEIGHT[xDEPTH]], with layers and faces as the depth.
    body: str
    draw: Draw
    threads: int = 128

    @property
    def name(self) -> str:
        return f"{self.body.split()[0]} {self.image} {self.draw.__name__}"

    @property
    def options(self) -> list[str]:
        return self.image.split(":")[0].split(",")

    @property
    def type(self) -> str:
        return self.image.split(":")[1].partition("x")[0]

    @property
    def channels(self) -> int:
        return int(self.image.split(":")[1].partition("x")[2] or 1)

    @property
    def texel_bytes(self) -> int:
        return self.channels * int(self.type[1:]) // 8

    @property
    def extent(self) -> list[int]:
        return [*map(int, self.image.split(":")[2].split("x")), 0, 0][:3]

    @property
    def argument(self) -> str:
        """The image as --arg takes it."""
        shape = [n for n in reversed(self.extent) if n] + [self.channels] * (self.channels > 1)
        if "cube" in self.options and "layered" in self.options:
            shape[:1] = [shape[0] // 6, 6]
        options = self.options + [o for o in self.options if o == "border" and len(shape) == 1]  # For y too.
        options += {2: ["rg"], 4: ["rgba"]}.get(self.channels, [])
        return f"{','.join(options)}:{self.type}:{'x'.join(map(str, shape))}"

    @property
    def stores(self) -> bool:
        return self.body.startswith("sust")

    @cached_property
    def texels(self) -> bytes:
        rng, count = random.Random(self.image), self.channels * math.prod(max(n, 1) for n in self.extent)
        if self.type[0] != "f":
            return bytes(int(256 * rng.random()) for _ in range(count * int(self.type[1:]) // 8))
        values = [math.ldexp(2 * rng.random() - 1, int(12 * rng.random()) - 6) for _ in range(count)]
        return struct.pack(f"<{count}{'e' if self.type == 'f16' else 'f'}", *values)

    @cached_property
    def inputs(self) -> bytes:
        rng = random.Random(self.name)
        return b"".join(self.draw(rng, self, thread) for thread in range(self.threads))

    def ptx(self) -> str:
        statements = [
            ".reg .b32 %i, %t, %x, %y, %z, %w, %r<4>", ".reg .b16 %h<4>", ".reg .b64 %image, %data, %d<2>",
            "ld.param.u64 %image, [image]", "ld.param.u64 %data, [data]", "mov.u32 %i, %ctaid.x", "mov.u32 %t, %tid.x",
            f"mad.lo.u32 %i, %i, {BLOCK}, %t", "mad.wide.u32 %data, %i, 16, %data",
            "ld.v4.b32 {%x, %y, %z, %w}, [%data]", *(f"mov.b32 %r{k}, 0" for k in range(4)),
            *self.body.split("; "), f"st.v4.b32 [%data], {RESULTS}", "ret",
        ]  # fmt: skip
        head = ".version 8.0\n.target sm_90\n.address_size 64\n"
        head += ".visible .entry form(.param .u64 image, .param .u64 data)\n"
        return head + "{\n" + "".join(f"    {s};\n" for s in statements) + "}\n"

    def digest(self) -> str:
        """Identifies the kernel and the inputs that a recording belongs to."""
        return hashlib.sha256(self.ptx().encode() + self.texels + self.inputs).hexdigest()[:16]


def between(rng: random.Random, low: int, high: int) -> int:
    return low + int(rng.random() * (high - low + 1))


def places(rng: random.Random, case: Case, _thread: int) -> bytes:
    """Inside the image and around it, half of them on a quarter of a texel."""
    values = []
    for size in (max(n, 1) for n in case.extent):
        texels = size * (rng.random() if rng.random() < 0.5 else 5 * rng.random() - 2)
        texels = round(4 * texels) / 4 if rng.random() < 0.5 else texels
        values.append(texels / size if "normalized" in case.options else texels)
    return struct.pack("<3fi", *values, between(rng, -1, 4))


def extremes(rng: random.Random, case: Case, thread: int) -> bytes:
    return struct.pack("<f", ODD_FLOATS[thread % len(ODD_FLOATS)]) + places(rng, case, thread)[4:]


def directions(rng: random.Random, _case: Case, thread: int) -> bytes:
    values = [2 * rng.random() - 1 if thread % 4 else between(rng, -2, 2) or 1 for _ in range(3)]
    return struct.pack("<3fi", *values, between(rng, 0, 2))


def indices(rng: random.Random, case: Case, _thread: int) -> bytes:
    return struct.pack("<4i", *(between(rng, -2, n + 1) for n in case.extent), between(rng, -1, 4))


def byte_offsets(rng: random.Random, case: Case, thread: int) -> bytes:
    x, *rest = struct.unpack("<4i", indices(rng, case, thread))
    return struct.pack("<4i", x * case.texel_bytes, *rest)


def fetch(
    geometry: str, options: str, texel: str, draw: Draw = places, opcode: str = "tex", more: str = "", size: str = ""
) -> Case:
    result = "f32" if texel[0] == "f" or "unit" in options else "u32" if texel[0] == "u" else "s32"
    types = f"{result}.{'s32' if draw is indices else 'f32'}"
    body = f"{opcode}.{geometry}.v4.{types} {RESULTS}, [%image, {COORDINATES[geometry]}]{more}"
    return Case(f"texture{LAYOUTS.get(geometry, '')},{options}:{texel}:{size or SIZES[geometry]}", body, draw)


def sampling() -> Iterator[Case]:
    modes = ("clamp", "border", "wrap", "clamp,normalized", "border,normalized", "wrap,normalized", "mirror,normalized")
    for geometry, filtering, mode in product(("1d", "2d", "3d"), ("point", "linear"), modes):
        yield fetch(geometry, f"{filtering},{mode}", "f32")
        if geometry == "2d":
            yield fetch(geometry, f"{filtering},{mode}", "f32", extremes)
    for width in (8192, 8193, 16385, 70001, 131071):
        yield fetch("1d", "linear,wrap,normalized,unit", "u8", size=str(width))
    yield fetch("2d", "linear,mirror,normalized,unit", "u8", size="9001x37")
    yield fetch("3d", "linear,normalized,unit", "u8", size="3001x5x3")
    for filtering in ("point", "linear"):
        yield fetch("3d", f"{filtering},wrap,border,mirror,normalized", "f32x2")
        yield fetch("2d", f"{filtering},buffer", "f32x4", size="8x5")
        yield from (fetch(geometry, f"{filtering},border", "f32") for geometry in ("a1d", "a2d"))
        yield from (fetch(geometry, f"{filtering},normalized", "f32", directions) for geometry in ("cube", "acube"))
        yield fetch("2d", filtering, "f32", opcode="tex.level", more=", 0f40000000")
        yield fetch("2d", filtering, "f32", opcode="tex.grad", more=", {%z, %z}, {%y, %y}")
        yield fetch("2d", f"{filtering},wrap,normalized", "f32x2", more=", {-3, 2}")
    yield fetch("2d", "linear", "f32", more=", {5, -8}")
    yield fetch("a2d", "border", "f32x2", opcode="tld4.g")
    for component, texel in zip("rgba", ("f32x4", "u8x2", "i16x4", "f32")):
        yield fetch("2d", "point", texel, opcode=f"tld4.{component}")


def formats() -> Iterator[Case]:
    for texel in ("u8", "i8x2", "u16x4", "i16", "u32x2", "i32x4", "f16x2", "f32x4"):
        yield fetch("2d", "border", texel)
        yield fetch("1d", "buffer", texel, indices)
    for geometry, texel in product(("1d", "2d", "3d"), ("u8x4", "i8x2", "u16x2", "i16", "f16x4")):
        unit = ",unit" * (texel[0] != "f")
        yield fetch(geometry, ("point" if geometry == "1d" else "linear") + unit, texel)
    for geometry, mode in product(("2d", "3d", "a2d"), ("clamp", "border", "linear")):
        yield fetch(geometry, mode, "f32", indices)
    body = "tex.2d.v2.f16x2.f32 {%r0, %r1}, [%image, {%x, %y}]"
    yield from (Case(f"texture,linear:{texel}:7x5", body, places) for texel in ("f16x4", "f32x4"))


def surfaces() -> Iterator[Case]:
    shapes = (
        ("1d", "u32", "b32", "{%r0}"), ("2d", "u8", "b8", "{%r0}"), ("2d", "f32x4", "v4.b32", RESULTS),
        ("3d", "u16x2", "b32", "{%r0}"), ("a1d", "u32x2", "v2.b32", "{%r0, %r1}"), ("a2d", "u16", "b16", "{%r0}"),
    )  # fmt: skip
    for (geometry, texel, type_, registers), mode in product(shapes, ("clamp", "zero")):
        image = f"surface{LAYOUTS.get(geometry, '')}:{texel}:{SIZES[geometry]}"
        place = f"[%image, {COORDINATES[geometry]}]"
        yield Case(image, f"suld.b.{geometry}.{type_}.{mode} {registers}, {place}", byte_offsets)
        values = ", ".join(["0x5A"] * len(registers.split()))
        yield Case(image, f"sust.b.{geometry}.{type_}.{mode} {place}, {{{values}}}", byte_offsets, BLOCK)


def queries() -> Iterator[Case]:
    for geometry, (kind, opcode) in product(SIZES, (("texture", "txq"), ("surface", "suq"))):
        body = "; ".join(f"{opcode}.{q}.b32 %r{k}, [%image]" for k, q in enumerate(("width", "height", "depth")))
        yield Case(f"{kind}{LAYOUTS.get(geometry, '')}:f32x2:{SIZES[geometry]}", body, indices, BLOCK)


def all_cases() -> list[Case]:
    return [*sampling(), *formats(), *surfaces(), *queries()]
