"""Forms beyond the everyday ones of forms.py: other modifiers and types, several NaNs at once, video instructions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import forms
import number_formats
import operand_values
from form_kernel import Form, form, op
from forms import ROUNDINGS, arithmetic
from number_formats import FORMATS, Format
from operand_values import any_of, close, near_floats, near_integers

INTEGERS = ("s8", "s16", "s32", "s64", "u8", "u16", "u32", "u64")
SIGNS = ("u32.u32.u32", "s32.s32.s32", "u32.s32.u32", "s32.u32.s32", "s32.u32.u32", "u32.s32.s32")


def modifiers() -> Iterator[Form]:
    for name, extra in product(("add", "mul", "fma", "mad"), (".rz.sat", ".rm.ftz.sat", ".rn.ftz.sat")):
        yield arithmetic(name, extra, "f32")
    for name, t in product(("add", "sub", "mul"), ("f16", "f16x2")):
        yield arithmetic(name, ".ftz.sat", t)
    for extra, t in product((".rn.ftz.relu", ".rn.ftz"), ("f16", "f16x2")):
        yield arithmetic("fma", extra, t)
    for name, t in product(("min", "max"), ("f32", "f16", "f16x2", "bf16", "bf16x2")):
        yield arithmetic(name, ("" if t[0] == "b" else ".ftz") + ".NaN.xorsign.abs", t)
    for d, t in (("f16", "f16"), ("f16", "f32"), ("f32", "f32"), ("f16x2", "f16x2"), ("s32", "f16x2"), ("s16", "f16")):
        yield op(f"set.le.ftz.{d}.{t}", d, t, t, relation=close)
    for d, t in (("f16", "f64"), ("bf16", "u16"), ("bf16", "f16"), ("f16x2", "f16x2"), ("u32", "bf16x2")):
        yield op(f"set.gt.xor.{d}.{t}", d, t, t, "pred", relation=close)
    yield form("setp.ltu.or.f16x2", "setp.ltu.or.f16x2 %r0|%r1, %a, %b, !%c", "pred pred", "f16x2", "f16x2", "pred")
    for join in ("and", "or"):
        body = f"lop3.{join}.b32 %r0|%r1, %a, %b, %c, 0x80, %d"
        yield form(f"lop3.{join}.b32", body, "b32 pred", "b32", "b32", "b32", "pred")
    yield op("min.relu.s16x2", "s16x2", "s16x2", "s16x2")
    for t in ("s32", "s64"):
        body = f"mad.lo.cc.{t} %r0, %a, %b, %c; madc.lo.{t} %r1, %a, %b, %d"
        yield form(f"madc.lo.{t}", body, f"{t} {t}", t, t, t, t)


def several_nans() -> Iterator[Form]:
    """The results are untyped, so that every bit of a NaN counts."""
    nans = replace(any_of("f64"), edges=(0x7FF8000000000005, 0xFFF0000000000003, 0x7FFC000000000000, 0, 0x7FF << 52))
    for opcode in ("add", "sub", "mul", "div.rn", "min", "max", "fma.rn"):
        made = op(f"{opcode}.f64", "b64", *[nans] * forms.ARITY[opcode[:3]])
        yield replace(made, name=f"{made.name}-nans")
    for space in ("global", "shared"):
        made = forms.atom("atom", space, "add", "f64")
        yield replace(made, name=f"{made.name}-nans", operands=(nans, nans))


def conversion(extra: str, d: str, s: str) -> Form:
    def held(t: str) -> str:
        return t[0] + "16" if t in ("s8", "u8") else t

    to = Format(8, 10) if d == "tf32" else number_formats.format_of(d)
    if s in INTEGERS:
        operand = operand_values.inexact_integers(held(s), FORMATS[d])
    elif s.startswith("e"):
        operand = any_of("b16")
    elif to is None or d == s:
        operand = near_integers(s, to.frac if to else number_formats.width(d))
    else:
        operand = near_floats(s, to) if to.frac <= FORMATS[s.removesuffix("x2")].frac else any_of(s)
    return op(f"cvt{extra}.{d}.{s}", held(d), *[operand] * (2 if d.endswith("x2") and s == "f32" else 1))


def conversions() -> Iterator[Form]:
    for k, (t, i) in enumerate(product(("f32", "f64", "f16", "bf16"), INTEGERS)):
        if t != "bf16" or number_formats.width(i) > 8:
            turn = ROUNDINGS[(k + k // 8 + 1) % 4]
            yield conversion(f".{turn}i" + ".ftz" * (t == "f32"), i, t)
            yield conversion(f".{turn}" + ".sat" * (t != "bf16" and k % 3 == 0), t, i)
    narrowing = (("f32", "f64"), ("f16", "f32"), ("bf16", "f32"))
    yield from (conversion(f".{r}.ftz", d, s) for r, (d, s) in product(ROUNDINGS, narrowing))
    narrowing = (("bf16", "f64"), ("bf16", "f16"), ("f16", "bf16"))
    yield from (conversion(f".{r}", d, s) for r, (d, s) in product(ROUNDINGS[1:], narrowing))
    for extra in (".rn.satfinite", ".rz.relu.satfinite", ".rn.relu"):
        yield from (conversion(extra, d, "f32") for d in ("f16", "bf16", "f16x2", "bf16x2"))
    for t in ("e4m3x2", "e5m2x2"):
        yield from (conversion(".rn.satfinite.relu", t, s) for s in ("f32", "f16x2"))
        yield conversion(".rn.relu", "f16x2", t)
    for extra, d, s in (
        (".rna.satfinite", "tf32", "f32"), (".rn.relu", "tf32", "f32"),
        ("", "f32", "f32"), ("", "f64", "f64"), ("", "f16", "f16"),
        ("", "bf16", "bf16"), (".sat", "f16", "f16"), (".ftz", "f32", "f16"), (".sat", "f32", "f16"),
        (".ftz", "f32", "bf16"), (".rz.sat", "f16", "f64"), (".rpi.sat", "f64", "f64"), (".rmi", "bf16", "bf16"),
        (".rzi.ftz.sat", "f32", "f32"), (".ftz.sat", "f64", "f32"), ("", "f16", "bf16"), ("", "bf16", "f16"),
    ):  # fmt: skip
        yield conversion(extra, d, s)
    for t in ("u4", "u2", "s2"):
        yield op(f"cvt.pack.sat.{t}.s32.b32", "b32", *[operand_values.ranged(-20, 20, 0, 1, -1)] * 2, "b32")


def video_form(opcode: str, operands: str, b: str | operand_values.Operand = "b32") -> Form:
    tag = "".join(c for c in operands.replace("-", "m").replace(", ", "_") if c not in "%.")
    return form(f"{opcode}-{tag}", f"{opcode} {operands}", "b32", "b32", b, "b32")


def scalar_video() -> Iterator[Form]:
    shapes = (
        ("", "%r0, %a, %b"), (".sat", "%r0, %a, %b"), (".sat", "%r0.b1, %a.b2, %b.h1, %c"),
        (".add", "%r0, %a.h0, %b.b3, %c"), (".sat.min", "%r0, %a, %b.h0, %c"), (".max", "%r0, %a, %b, %c"),
        ("", "%r0.h1, %a, %b.b0, %c"), (".sat", "%r0.h0, %a.h1, %b.b1, %c"),
    )  # fmt: skip
    names = ("vadd", "vsub", "vabsdiff", "vmin", "vmax")
    for (i, name), (k, (extra, operands)) in product(enumerate(names), enumerate(shapes)):
        yield video_form(f"{name}.{SIGNS[(i + k) % 6]}{extra}", operands)
    for (i, name), (k, (extra, operands)) in product(enumerate(("vshl", "vshr")), enumerate(shapes)):
        saturates, rest = ".sat" * extra.startswith(".sat"), extra.removeprefix(".sat")
        opcode = f"{name}.{SIGNS[(i + k) % 6][:7]}.u32{saturates}.{('clamp', 'wrap')[k // 2 % 2]}{rest}"
        yield video_form(opcode, operands.replace("%b.h1", "%b.h0"), operand_values.shift_count(32))
    for k, (extra, operands) in enumerate(shapes):
        yield video_form(f"vset.{SIGNS[k % 6][4:]}.{forms.ORDERED[k % 6]}{extra.removeprefix('.sat')}", operands)
    for signs, (extra, operands) in product(SIGNS[:4], (
        ("", "%r0, %a, %b, %c"), (".sat", "%r0, %a.h0, %b, %c"), (".shr7", "%r0, -%a.h1, %b.b1, %c"),
        (".sat.shr15", "%r0, %a, %b.h0, -%c"), (".po.shr15", "%r0, %a, %b, %c"), (".sat", "%r0, -%a.b0, -%b.h0, %c"),
    )):  # fmt: skip
        yield video_form(f"vmad.{signs}{extra}", operands)


def simd_video() -> Iterator[Form]:
    selected = {
        2: ("%r0.h0, %a.h21, %b.h03, %c", "%r0.h1, %a.h00, %b, %c"),
        4: ("%r0.b20, %a.b7140, %b.b2266, %c", "%r0.b310, %a, %b.b0123, %c"),
    }
    names = ("vadd", "vsub", "vavrg", "vabsdiff", "vmin", "vmax", "vset")
    for count, (i, name) in product((2, 4), enumerate(names)):
        shapes = zip(("", ".sat", ".add", ".sat", ".add"), ("%r0, %a, %b, %c",) * 3 + selected[count])
        for k, (extra, operands) in enumerate(shapes):
            signs = SIGNS[(i + k) % 6]
            if name == "vset":
                yield video_form(f"vset{count}.{signs[4:]}.{forms.ORDERED[k]}{extra.removeprefix('.sat')}", operands)
            else:
                yield video_form(f"{name}{count}.{signs}{extra}", operands)


def all_forms() -> list[Form]:
    """Those of forms.py, then the siblings."""
    found = {f.name: f for f in forms.all_forms()}
    for family in (modifiers, several_nans, conversions, scalar_video, simd_video):
        for sibling in family():
            found.setdefault(sibling.name, replace(sibling, family=family.__name__))
    return list(found.values())
