"""The everyday PTX instruction forms, by family."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from form_kernel import NAMES, SIGNED, SLOT, UNSIGNED, UNTYPED, Form, constant, form, op
from number_formats import FORMATS, Format, format_of, ones, width
from operand_values import (
    BLOCK,
    HARD,
    LANES,
    Operand,
    any_of,
    bit_position,
    branch_column,
    by_warp,
    close,
    floats,
    hard_sum,
    inexact_integers,
    near_floats,
    near_integers,
    positive,
    ranged,
    repeating,
    shift_count,
    single_bits,
    vote_column,
)

ROUNDINGS = ("rn", "rz", "rm", "rp")
ORDERED = ("eq", "ne", "lt", "le", "gt", "ge")
FLOAT_TESTS = ORDERED + ("equ", "neu", "ltu", "leu", "gtu", "geu", "num", "nan")
ARITY = {"add": 2, "sub": 2, "mul": 2, "div": 2, "min": 2, "max": 2, "fma": 3, "mad": 3}


def integer() -> Iterator[Form]:
    for t in SIGNED + UNSIGNED:
        for name in ("add", "sub", "mul.lo", "mul.hi", "div", "rem", "min", "max"):
            yield op(f"{name}.{t}", t, t, t, relation=None if "mul" in name else close)
        for name in ("mad.lo", "mad.hi", "sad"):
            yield op(f"{name}.{t}", t, t, t, t)
        if width(t) < 64:
            wide = f"{t[0]}{2 * width(t)}"
            yield op(f"mul.wide.{t}", wide, t, t)
            yield op(f"mad.wide.{t}", wide, t, t, wide)
    for name, t in product(("abs", "neg"), SIGNED):
        yield op(f"{name}.{t}", t, t)
    for name in ("add.sat", "sub.sat", "min.relu", "max.relu"):
        yield op(f"{name}.s32", "s32", "s32", "s32")
    for name, t in product(("add", "min", "max"), ("s16x2", "u16x2")):
        yield op(f"{name}.{t}", t, t, t)
    yield op("max.relu.s16x2", "s16x2", "s16x2", "s16x2")
    yield op("mad.hi.sat.s32", "s32", "s32", "s32", "s32")
    narrow = replace(any_of("b32"), edges=(0, 1, ones(32), 1 << 23, ones(23), ones(24), 1 << 24, 1 << 31, ones(31), 2))
    for half, t in product(("lo", "hi"), ("s32", "u32")):
        yield op(f"mul24.{half}.{t}", t, narrow, narrow)
        yield op(f"mad24.{half}.{t}", t, narrow, narrow, t)
    yield op("mad24.hi.sat.s32", "s32", narrow, narrow, "s32")
    packed = replace(any_of("b32"), edges=(0, ones(32), 0x80808080, 0x7F7F7F7F, 0x80007FFF, 0x01FF7F80))
    for name, s, t in product(("dp4a", "dp2a.lo", "dp2a.hi"), ("u32", "s32"), ("u32", "s32")):
        yield op(f"{name}.{s}.{t}", "b32", packed, packed, "b32")
    yield from carries()
    yield constant("add.s16", "s16", "%a, -1", "s16")
    yield constant("sub.s32", "s32", "010, %a", "s32")
    yield constant("add.s64", "s64", "%a, -4294967297", "s64")
    yield constant("mul.wide.s32", "s64", "%a, -12", "s32")
    yield constant("mul.wide.u32", "u64", "%a, -858993459", "u32")
    yield constant("div.s32", "s32", "%a, -8", "s32")
    yield constant("rem.u32", "u32", "%a, 7U", "u32")


def carries() -> Iterator[Form]:
    """The last operand sets the incoming carry; the last result shows the outgoing one."""
    for t in ("u32", "s32", "u64", "s64"):
        flag = Operand(t, (0, 1), lambda rng: rng.bits(1))
        carry, borrow = f"addc.{t} %r1, 0, 0", f"subc.{t} %r1, 0, 0"
        for name, read, prime in (("add", carry, f"add.cc.{t} %r0, %c, -1"), ("sub", borrow, f"sub.cc.{t} %r0, 0, %c")):
            yield form(f"{name}.cc.{t}", f"{name}.cc.{t} %r0, %a, %b; {read}", f"{t} {t}", t, t, relation=close)
            body = f"{prime}; {name}c.cc.{t} %r0, %a, %b; {read}"
            yield form(f"{name}c.cc.{t}", body, f"{t} {t}", t, t, flag, relation=close)
            if t[0] == "u":
                yield form(f"{name}c.{t}", f"{prime}; {name}c.{t} %r0, %a, %b", t, t, t, flag)
        prime = f"add.cc.{t} %r0, %d, -1"
        for half in ("lo", "hi") if t[0] == "u" else ("hi",):
            yield form(f"mad.{half}.cc.{t}", f"mad.{half}.cc.{t} %r0, %a, %b, %c; {carry}", f"{t} {t}", t, t, t)
            body = f"{prime}; madc.{half}.cc.{t} %r0, %a, %b, %c; {carry}"
            yield form(f"madc.{half}.cc.{t}", body, f"{t} {t}", t, t, t, flag)
    body = "mad.lo.cc.u32 %r0, %a, %b, %c; madc.hi.u32 %r1, %a, %b, %d"
    yield form("madc.hi.u32", body, "u32 u32", "u32", "u32", "u32", "u32")
    yield form("sub.cc.u32-then-addc", "sub.cc.u32 %r0, %a, %b; addc.u32 %r1, 0, 0", "u32 u32", "u32", "u32")
    yield form("add.cc.u32-then-subc", "add.cc.u32 %r0, %a, %b; subc.u32 %r1, 0, 0", "u32 u32", "u32", "u32")


def bits() -> Iterator[Form]:
    for t in UNTYPED + ("pred",):
        for name in ("and", "or", "xor"):
            yield op(f"{name}.{t}", t, t, t)
        yield op(f"not.{t}", t, t)
    for t in UNTYPED:
        yield op(f"cnot.{t}", t, t)
        yield op(f"shl.{t}", t, t, shift_count(width(t)))
    for t in UNTYPED + UNSIGNED + SIGNED:
        yield op(f"shr.{t}", t, t, shift_count(width(t)))
    for table in ("0x00", "0x80", "0xFE", "0x96", "0xE8", "0xCA", "0x1A", "0x55"):
        yield constant("lop3.b32", "b32", f"%a, %b, %c, {table}", "b32", "b32", "b32")
    for side, mode in product("lr", ("clamp", "wrap")):
        yield op(f"shf.{side}.{mode}.b32", "b32", "b32", "b32", shift_count(32))
    for t in ("b32", "b64"):
        yield op(f"popc.{t}", "u32", single_bits(t))
        yield op(f"clz.{t}", "u32", single_bits(t))
        yield op(f"brev.{t}", t, single_bits(t))
        base = replace(any_of(t), edges=(ones(width(t)) // 3, 0, ones(width(t))))
        yield op(f"bfi.{t}", t, replace(base, edges=base.edges[::-1]), base, *[bit_position(width(t))] * 2)
    for t in ("u32", "s32", "u64", "s64"):
        yield op(f"bfind.{t}", "u32", single_bits(t))
        yield op(f"bfind.shiftamt.{t}", "u32", single_bits(t))
        yield op(f"bfe.{t}", t, t, *[bit_position(width(t))] * 2)
    low, high = (replace(any_of("b32"), edges=(v, v ^ ones(32))) for v in (0x33A21180, 0xF766D544))
    selector = replace(any_of("b32"), edges=(0, 1, 2, 3, 0x3210, 0x7654, 0x0123, 0xBA98, 0xFEDC, 0xFFFF5140))
    for mode in ("", ".f4e", ".b4e", ".rc8", ".ecl", ".ecr", ".rc16"):
        yield op(f"prmt.b32{mode}", "b32", low, high, selector)
    for mode in ("clamp", "wrap"):
        yield op(f"bmsk.{mode}.b32", "b32", shift_count(32), shift_count(32))
        for t in ("u32", "s32"):
            yield op(f"szext.{mode}.{t}", t, t, shift_count(32))
    yield op("fns.b32", "b32", "b32", ranged(0, 31, 0, 31, 1, 16, 30), ranged(-8, 8, 0, 1, -1, 2, -2, 31, -31))
    yield constant("and.b64", "b64", "%a, -256", "b64")
    yield constant("xor.b16", "b16", "%a, 0b1010", "b16")
    yield constant("shl.b32", "b32", "%a, 33", "b32")
    yield constant("shr.s64", "s64", "%a, 63", "s64")
    yield constant("bfe.s32", "s32", "%a, 8, 5", "s32")
    yield constant("prmt.b32", "b32", "%a, %b, 0x5410", "b32", "b32")


def setp(test: str, t: str) -> Form:
    if t.endswith("x2"):
        return form(f"setp.{test}.{t}", f"setp.{test}.{t} %r0|%r1, %a, %b", "pred pred", t, t, relation=close)
    return op(f"setp.{test}.{t}", "pred", t, t, relation=close)


def compare() -> Iterator[Form]:
    yield from (setp(test, t) for t in SIGNED for test in ORDERED)
    yield from (setp(test, "u32") for test in ORDERED + ("lo", "ls", "hi", "hs"))
    yield from (setp(test, t) for t in ("u16", "u64") for test in ("lt", "le", "gt", "ge"))
    yield from (setp(test, t) for t in UNTYPED for test in ("eq", "ne"))
    yield from (setp(test, t) for t in ("f32", "f64") for test in FLOAT_TESTS)
    yield from (setp(f"{test}.ftz", "f32") for test in ("eq", "lt", "ge", "neu", "gtu"))
    for test, t in (("lt", "s32"), ("geu", "f32")):
        yield form(f"setp.{test}.{t}-pq", f"setp.{test}.{t} %r0|%r1, %a, %b", "pred pred", t, t, relation=close)
        for join in ("and", "or", "xor"):
            opcode = f"setp.{test}.{join}.{t}"
            yield form(f"{opcode}-pq", f"{opcode} %r0|%r1, %a, %b, %c", "pred pred", t, t, "pred", relation=close)
            yield form(f"{opcode}-not", f"{opcode} %r0, %a, %b, !%c", "pred", t, t, "pred", relation=close)
    tests = (("lt", "s16"), ("hi", "u32"), ("ge", "s64"), ("neu", "f32"), ("le", "f64"))
    for d, (test, t) in product(("u32", "s32", "f32"), tests):
        yield op(f"set.{test}.{d}.{t}", d, t, t, relation=close)
    yield op("set.eq.ftz.u32.f32", "u32", "f32", "f32", relation=close)
    for join, d in (("and", "u32"), ("or", "f32"), ("xor", "s32")):
        yield op(f"set.gt.{join}.{d}.s32", d, "s32", "s32", "pred", relation=close)
    for t in ("b16", "s16", "b32", "u32", "f32", "b64", "s64", "f64"):
        yield op(f"selp.{t}", f"b{width(t)}", t, t, "pred")
    for t, s in product(("b16", "u32", "f32", "f64"), ("s32", "f32")):
        yield op(f"slct.{t}.{s}", f"b{width(t)}", t, t, s)
    yield op("slct.ftz.s64.f32", "s64", "s64", "s64", "f32")
    for test, t in product(("finite", "infinite", "number", "notanumber", "normal", "subnormal"), ("f32", "f64")):
        yield op(f"testp.{test}.{t}", "pred", t)
    yield constant("selp.f32", "b32", "0f3F800000, 0fBF800000, %a", "pred")
    yield constant("setp.gt.u16", "pred", "%a, -2", "u16")
    for name, guard in (("guard", "@%c"), ("guard-not", "@!%c")):
        yield form(f"add.s32-{name}", f"mov.b32 %r0, %a; {guard} add.s32 %r0, %a, %b", "s32", "s32", "s32", "pred")


def arithmetic(name: str, modifiers: str, t: str) -> Form:
    return op(f"{name}{modifiers}.{t}", t, *[t] * ARITY.get(name, 1), relation=HARD.get(name))


def ieee(t: str) -> Iterator[Form]:
    """What single and double precision share."""
    for name, rounding in product(("add", "sub", "mul", "fma", "div", "rcp", "sqrt"), ROUNDINGS):
        yield arithmetic(name, f".{rounding}", t)
    for name in ("add", "sub", "mul", "min", "max", "abs", "neg"):
        yield arithmetic(name, "", t)
    yield arithmetic("mad", ".rn", t)
    yield arithmetic("mad", ".rz", t)
    yield op(f"copysign.{t}", t, t, t)
    yield constant(f"mul.{t}", t, "%a, 0.1", t)


def float32() -> Iterator[Form]:
    yield from ieee("f32")
    for name, rounding in product(("add", "sub", "mul", "fma", "div", "rcp", "sqrt"), ROUNDINGS):
        yield arithmetic(name, f".{rounding}.ftz", "f32")
    for name, modifiers in product(("add", "sub", "mul", "fma"), (".rn.sat", ".rm.sat", ".rp.ftz.sat")):
        yield arithmetic(name, modifiers, "f32")
    for name, modifiers in product(("min", "max"), (".ftz", ".NaN", ".ftz.NaN", ".xorsign.abs", ".NaN.xorsign.abs")):
        yield arithmetic(name, modifiers, "f32")
    for name in ("abs", "neg", "mul"):
        yield arithmetic(name, ".ftz", "f32")
    yield constant("fma.rn.f32", "f32", "%a, 0f3FB8AA3B, 0fCB400000", "f32")


def float64() -> Iterator[Form]:
    yield from ieee("f64")
    yield constant("fma.rn.f64", "f64", "%a, 0d3FF71547652B82FE, 0d4338000000000000", "f64")


def approx() -> Iterator[Form]:
    single, double = any_of("f32"), any_of("f64")
    angle = floats("f32", -4, 7, math.pi / 4, math.pi / 2, math.pi, 2 * math.pi, 314)
    for ftz in ("", ".ftz"):
        yield op(f"rcp.approx{ftz}.f32", "f32", floats("f32", -127, 127, 2.0**126, 2.0**-128))
        yield op(f"sqrt.approx{ftz}.f32", "f32", positive(single))
        yield op(f"rsqrt.approx{ftz}.f32", "f32", positive(single))
        yield op(f"sin.approx{ftz}.f32", "f32", angle)
        yield op(f"cos.approx{ftz}.f32", "f32", angle)
        yield op(f"lg2.approx{ftz}.f32", "f32", positive(single))
        yield op(f"ex2.approx{ftz}.f32", "f32", floats("f32", -6, 6, 126, 127, 128, 140, 149, 150))
        yield op(f"div.approx{ftz}.f32", "f32", single, single)
        yield op(f"div.full{ftz}.f32", "f32", single, single)
    yield op("tanh.approx.f32", "f32", floats("f32", -8, 3, 9))
    for x2 in ("", "x2"):
        yield op(f"tanh.approx.f16{x2}", f"f16{x2}", floats(f"f16{x2}", -6, 2))
        yield op(f"tanh.approx.bf16{x2}", f"bf16{x2}", floats(f"bf16{x2}", -6, 2))
        yield op(f"ex2.approx.f16{x2}", f"f16{x2}", floats(f"f16{x2}", -6, 3, 14, 16, 24))
        yield op(f"ex2.approx.ftz.bf16{x2}", f"bf16{x2}", floats(f"bf16{x2}", -6, 6, 126, 128))
    yield op("rcp.approx.ftz.f64", "f64", double)
    yield op("rsqrt.approx.ftz.f64", "f64", positive(double))
    yield op("rsqrt.approx.f64", "f64", positive(double))


def half() -> Iterator[Form]:
    for t in ("f16", "f16x2", "bf16", "bf16x2"):
        more = {"f16": (".ftz", ".sat"), "f16x2": (".rn.ftz.sat",)}.get(t, ())
        for name, modifiers in product(("add", "sub", "mul"), ("", *more)):
            yield arithmetic(name, modifiers, t)
        for modifiers in ("", ".relu", *more):
            yield arithmetic("fma", ".rn" + modifiers.removeprefix(".rn"), t)
        flush = (".ftz",) if t[0] == "f" else ()
        for name, modifiers in product(("abs", "neg"), ("", *flush)):
            yield arithmetic(name, modifiers, t)
        for name, modifiers in product(("min", "max"), ("", ".NaN")):
            yield arithmetic(name, modifiers, t)
        yield arithmetic("min" if t.endswith("x2") else "max", "".join(flush) + ".xorsign.abs", t)
    yield from (setp(test, "f16") for test in FLOAT_TESTS + ("eq.ftz",))
    yield from (setp(test, t) for t in ("f16x2", "bf16", "bf16x2") for test in ("eq", "lt", "geu", "nan"))
    yield op("setp.gt.and.f16", "pred", "f16", "f16", "pred", relation=close)
    for test, d, t in (
        ("lt", "f16", "f16"), ("gtu", "f16", "f32"), ("ge", "f16", "s32"), ("le", "u16", "f16"), ("ne", "s32", "f16"),
        ("eq", "f16x2", "f16x2"), ("ltu", "u32", "f16x2"), ("gt", "bf16", "f32"), ("equ", "u32", "bf16"),
        ("ge", "bf16x2", "bf16x2"), ("neu", "u32", "bf16x2"),
    ):  # fmt: skip
        yield op(f"set.{test}.{d}.{t}", d, t, t, relation=close)


def convert() -> Iterator[Form]:
    def held(t: str) -> str:
        """An 8-bit value lives in a 16-bit register."""
        return t[0] + "16" if width(t) == 8 else t

    def limits(t: str) -> tuple[int, int]:
        return (-(1 << width(t) - 1), ones(width(t) - 1)) if t[0] == "s" else (0, ones(width(t)))

    integers = ("s8", *SIGNED, "u8", *UNSIGNED)
    for d, s in product(integers, integers):
        if d != s:
            yield op(f"cvt.{d}.{s}", held(d), held(s))
        if limits(s)[0] < limits(d)[0] or limits(s)[1] > limits(d)[1]:
            yield op(f"cvt.sat.{d}.{s}", held(d), held(s))
    for d, s, result, source in (
        ("s32", "s8", "b32", "b32"), ("s32", "s16", "b32", "b32"), ("s64", "s32", "b64", "b64"),
        ("s8", "s32", "b32", "b32"), ("u16", "s32", "b32", "b32"), ("s16", "u32", "b64", "b32"),
    ):  # fmt: skip
        yield replace(op(f"cvt.{d}.{s}", result, source), name=f"cvt.{d}.{s}-wide-register")
    # Every rounding for the common pairs of types; the other pairs take turns.
    for k, (t, i) in enumerate(product(("f32", "f64", "f16", "bf16"), integers)):
        if t == "bf16" and width(i) == 8:
            continue
        common = width(i) >= 32 and width(t) >= 32 or (t, i) == ("f16", "s32")
        turn = ROUNDINGS[(k + k // 8) % 4]
        for rounding in ROUNDINGS if common else (turn,):
            yield op(f"cvt.{rounding}i.{i}.{t}", held(i), near_integers(t, width(i)))
        for rounding in ROUNDINGS if common and width(i) > FORMATS[t].frac else (turn,):
            yield op(f"cvt.{rounding}.{t}.{i}", t, inexact_integers(held(i), FORMATS[t]))
    for opcode in ("rmi.ftz.s32", "rpi.ftz.u32", "rpi.ftz.s64", "rzi.sat.s32"):
        yield op(f"cvt.{opcode}.f32", opcode[-3:], near_integers("f32", width(opcode[-3:])))
    yield op("cvt.rn.sat.f32.s32", "f32", "s32")
    yield from between_floats()
    for t in ("u16", "s16"):
        yield op(f"cvt.pack.sat.{t}.s32", "b32", *[ranged(-70000, 70000, *any_of("s32").edges)] * 2)
    for t, n in (("u8", 300), ("s8", 300), ("s4", 20)):
        yield op(f"cvt.pack.sat.{t}.s32.b32", "b32", *[ranged(-n, n, *any_of("s32").edges)] * 2, "b32")
    for whole, part, count in (("b32", "b16", 2), ("b64", "b32", 2), ("b64", "b16", 4)):
        sources, results = ", ".join(f"%{n}" for n in NAMES[:count]), ", ".join(f"%r{k}" for k in range(count))
        yield form(f"mov.{whole}-pack-{part}", f"mov.{whole} %r0, {{{sources}}}", whole, *[part] * count)
        yield form(f"mov.{whole}-unpack-{part}", f"mov.{whole} {{{results}}}, %a", f"{part} " * count, whole)
    yield form("mov.b64-unpack-sink", "mov.b64 {_, %r0}, %a", "b32", "f64")
    yield op("mov.b32", "b32", "f32")
    yield op("mov.f64", "b64", "f64")
    yield op("mov.pred", "pred", "pred")


def between_floats() -> Iterator[Form]:
    def narrow(modifiers: str, d: str, s: str) -> Form:
        to = Format(8, 10) if d == "tf32" else FORMATS[d.removesuffix("x2")]
        count = 2 if d.endswith("x2") and s == "f32" else 1
        return op(f"cvt.{modifiers}.{d}.{s}", d, *[near_floats(s, to)] * count)

    for t, rounding in product(("f32", "f64", "f16"), ROUNDINGS):
        yield op(f"cvt.{rounding}i.{t}.{t}", t, near_integers(t, FORMATS[t].frac))
    for modifiers, t in (("rni", "bf16"), ("rmi.ftz", "f32"), ("rpi.ftz", "f32"), ("rni.sat", "f32")):
        yield op(f"cvt.{modifiers}.{t}.{t}", t, near_integers(t, FORMATS[t].frac))
    for (d, s), rounding in product((("f32", "f64"), ("f16", "f32"), ("f16", "f64"), ("bf16", "f32")), ROUNDINGS):
        yield narrow(rounding, d, s)
    for modifiers, d, s in (
        ("rn.ftz", "f32", "f64"), ("rp.ftz", "f32", "f64"), ("rn.sat", "f32", "f64"), ("rp.ftz", "f16", "f32"),
        ("rn.sat", "f16", "f32"), ("rn.relu", "f16", "f32"), ("rz.relu", "bf16", "f32"), ("rn", "bf16", "f64"),
        ("rn", "bf16", "f16"), ("rn", "f16", "bf16"), ("rn", "f16x2", "f32"), ("rz.relu", "f16x2", "f32"),
        ("rn", "bf16x2", "f32"), ("rna", "tf32", "f32"), ("rn", "tf32", "f32"), ("rz", "tf32", "f32"),
        ("rn.satfinite", "e4m3x2", "f32"), ("rn.satfinite", "e5m2x2", "f32"), ("rn.satfinite", "e4m3x2", "f16x2"),
    ):  # fmt: skip
        yield narrow(modifiers, d, s)
    for modifiers, d, s in (
        ("", "f64", "f32"), (".ftz", "f64", "f32"), (".sat", "f64", "f32"), ("", "f32", "f16"), ("", "f64", "f16"),
        ("", "f32", "bf16"), ("", "f64", "bf16"), (".ftz", "f32", "f32"), (".sat", "f32", "f32"),
        (".ftz.sat", "f32", "f32"), (".sat", "f64", "f64"),
    ):  # fmt: skip
        yield op(f"cvt{modifiers}.{d}.{s}", d, s)
    for t in ("e4m3x2", "e5m2x2"):
        every = Operand("b16", (0,), lambda _: 0, lambda rng: [k | rng.bits(8) << 8 for k in range(LANES)])
        yield op(f"cvt.rn.f16x2.{t}", "f16x2", every)


def reach(space: str, generic: bool) -> tuple[str, str, str]:
    """For an access to the slot: the opcode's space, a suffix for the name, and code that sets %address."""
    if generic:
        return "", f"-generic-{space}", f"cvta.{space}.u64 %address, %slot"
    return f".{space}", "", "mov.u64 %address, %slot"


def access(opcode: str, space: str, t: str, register: str, count: int = 1, generic: bool = False) -> Form:
    """One load or store at byte offset %c of a slot that holds %a and %b. Stores then read the slot back."""
    size = count * width(t) // 8
    offset = Operand("b64", (0, SLOT - size), lambda rng: rng.bits(4) // size * size)
    filler = Operand("b64", (0x807F80FF7FFF8000, 0x00017FFF80000000), lambda rng: rng.bits(64))
    stated, suffix, locate = reach(space, generic)
    opcode = opcode.replace("@", stated) + (f".v{count}" if count > 1 else "") + f".{t}"
    name = opcode + suffix + (f"-{register}" if width(register) != width(t) else "")
    body = f"st.{space}.b64 [%slot], %a; st.{space}.b64 [%slot+8], %b; {locate}; add.s64 %address, %address, %c; "
    if opcode.startswith("ld"):
        results = ", ".join(f"%r{k}" for k in range(count))
        body += f"{opcode} {results if count == 1 else '{' + results + '}'}, [%address]"
        return replace(form(name, body, f"{register} " * count, filler, filler, offset), space=space)
    if count == 1:
        body += f"{opcode} [%address], %d; "
    else:  # The elements are %d, %d + 1, ...
        n, elements = width(register), ", ".join(f"%e{k}" for k in range(count))
        body += f".reg .b{n} {elements}; " + "".join(f"add.s{n} %e{k}, %d, {k}; " for k in range(count))
        body += f"{opcode} [%address], {{{elements}}}; "
    body += f"ld.{space}.b64 %r0, [%slot]; ld.{space}.b64 %r1, [%slot+8]"
    return replace(form(name, body, "b64 b64", filler, filler, offset, register), space=space)


def memory() -> Iterator[Form]:
    for t, register in product(("s8", "u8", "s16", "u16", "s32", "u32"), UNTYPED):
        if width(register) > width(t):
            yield access("ld@", "global", t, register)
    yield access("ld@", "global", "b8", "b32")
    for t, register in (("u8", "b16"), ("s8", "b64"), ("u16", "b32"), ("u32", "b64")):
        yield access("st@", "global", t, register)
    for space in ("shared", "local"):
        for t, register in (("s8", "b32"), ("u8", "b16"), ("s16", "b64"), ("u16", "b32"), ("f32", "b32")):
            yield access("ld@", space, t, register)
        for t, register in (("u8", "b32"), ("u16", "b16")):
            yield access("st@", space, t, register)
    for space in ("global", "shared", "local"):
        for t, register, count in (("s8", "b16", 4), ("u16", "b16", 2), ("f32", "b32", 4), ("f64", "b64", 2)):
            yield access("ld@", space, t, register, count)
        for t, register, count in (("u8", "b16", 4), ("u32", "b32", 4), ("u64", "b64", 2)):
            yield access("st@", space, t, register, count)
        yield access("ld@", space, "s16", "b32", generic=True)
        yield access("st@", space, "u32", "b32", 2, generic=True)
        tests = "; ".join(f"isspacep.{s} %r{k}, %address" for k, s in enumerate(("global", "shared", "local")))
        back = f"cvta.to.{space}.u64 %address, %address; st.{space}.b32 [%address], %a; ld.{space}.b32 %r3, [%slot]"
        body = f"cvta.{space}.u64 %address, %slot; {tests}; {back}"
        yield replace(form(f"cvta.{space}.u64-isspacep", body, "pred pred pred b32", "b32"), space=space)
    for opcode in ("ld.volatile@", "ld.acquire.gpu@", "ld@.cg", "st.volatile@", "st.release.gpu@"):
        yield access(opcode, "global", "u32", "b32")
    # Read-only data: %address still points at the last operand.
    yield form("ld.global.nc.s8-b32", "ld.global.nc.s8 %r0, [%address+1]", "b32", "b32")
    table = ", ".join(str(k * 73 + 128 & 255) for k in range(32))
    for t in ("s8", "u32"):
        index = Operand("b64", (0, 28), lambda rng: 4 * rng.bits(3))
        body = f"mov.u64 %base, table; add.s64 %address, %base, %a; ld.const.{t} %r0, [%address]"
        preamble = f".const .align 4 .b8 table[32] = {{{table}}};\n\n"
        yield replace(form(f"ld.const.{t}", body, "b32", index), preamble=preamble)
    body = (
        "mov.u32 %u, slots; mad.lo.s32 %v, %t, 16, %u; st.shared.u32 [%v], %a; bar.sync 0; "
        "mad.lo.s32 %v, %b, 16, %u; ld.shared.u32 %r0, [%v+-16]"
    )
    yield replace(form("ld.shared.u32-other-thread", body, "b32", "b32", ranged(1, BLOCK, 1, BLOCK)), space="shared")


def atom(kind: str, space: str, name: str, t: str, generic: bool = False) -> Form:
    """Memory starts as %a. The results are the old value (not for red) and the new one."""
    raw = f"b{width(t)}"
    stated, suffix, locate = reach(space, generic)
    opcode, count = f"{kind}{stated}.{name}.{t}", 3 if name == "cas" else 2
    results = [t] if kind == "red" else [raw, t]
    arguments = ["%r0"] * (kind != "red") + ["[%address]"] + [f"%{n}" for n in NAMES[1:count]]
    body = f"st.{space}.{raw} [%slot], %a; {locate}; {opcode} {', '.join(arguments)}; "
    body += f"ld.volatile.{space}.{raw} %r{len(results) - 1}, [%slot]"
    relation = hard_sum if format_of(t) else close
    return replace(form(opcode + suffix, body, " ".join(results), *[t] * count, relation=relation), space=space)


def atomic() -> Iterator[Form]:
    operations = [("add", t) for t in ("u32", "s32", "u64", "f32", "f64")]
    operations += [("add.noftz", t) for t in ("f16", "f16x2", "bf16", "bf16x2")]
    operations += product(("min", "max"), ("u32", "s32", "u64", "s64"))
    operations += product(("and", "or", "xor", "exch", "cas"), ("b32", "b64"))
    operations += [("inc", "u32"), ("dec", "u32"), ("cas", "b16")]
    for space in ("global", "shared"):
        yield from (atom("atom", space, name, t) for name, t in operations)
        for name, t in (("add", "u32"), ("add", "f32"), ("max", "s64"), ("inc", "u32"), ("xor", "b32")):
            yield atom("red", space, name, t)
        yield atom("atom", space, "add", "f32", generic=True)
        yield atom("atom", space, "cas", "b32", generic=True)
    yield atom("atom.acq_rel.gpu", "global", "add", "u32")
    yield atom("atom.relaxed.cta", "shared", "exch", "b32")


def warp() -> Iterator[Form]:
    data, lane = replace(any_of("b32"), edges=(0,)), ranged(0, 31, 0, 1, 31, 32, 33, -1, 2, 16)
    data = replace(data, column=lambda rng: [rng.bits(24) << 8 | k for k in range(LANES)])
    votes, taken = by_warp("pred", vote_column), by_warp("pred", branch_column)

    def branched(name: str, statement: str, result: str, a: Operand) -> Form:
        """Only the lanes where %b holds run the statement; %v is their mask."""
        body = f"mov.{result} %r0, 0; vote.sync.ballot.b32 %v, %b, -1; @!%b bra DONE; {statement}; DONE:"
        return form(f"{name}-branch", body, result, a, taken)

    for mode in ("up", "down", "bfly", "idx"):
        opcode = f"shfl.sync.{mode}.b32"
        for size in (32, 16, 4):
            control = 32 - size << 8 | (0 if mode == "up" else 31)
            yield form(f"{opcode}-width{size}", f"{opcode} %r0|%r1, %a, %b, {control}, -1", "b32 pred", data, lane)
        controls = ranged(0, 0xFFFF, 0x001F, 0x0000, 0x000F, 0x1803, 0x1F1F, 0x0A15, -1)
        yield form(f"{opcode}-any-clamp", f"{opcode} %r0|%r1, %a, %b, %c, -1", "b32 pred", data, lane, controls)
        body = f"mov.b32 %r0, %a; {opcode} %r0, %r0, 3, {0 if mode == 'up' else 31}, 0xffffffff"
        yield form(f"{opcode}-in-place", body, "b32", data)
    yield branched("shfl.sync.idx.b32", "bfind.u32 %u, %v; shfl.sync.idx.b32 %r0, %a, %u, 31, %v", "b32", data)
    for mode, t in (("all", "pred"), ("any", "pred"), ("uni", "pred"), ("ballot", "b32")):
        opcode = f"vote.sync.{mode}.{t}"
        yield form(opcode, f"{opcode} %r0, %a, -1", t, votes)
        yield form(f"{opcode}-not", f"{opcode} %r0, !%a, -1", t, votes)
        yield branched(opcode, f"{opcode} %r0, %a, %v", t, votes)
    for t in ("b32", "b64"):
        yield form(f"match.any.sync.{t}", f"match.any.sync.{t} %r0, %a, -1", "b32", repeating(t))
        yield form(f"match.all.sync.{t}", f"match.all.sync.{t} %r0|%r1, %a, -1", "b32 pred", repeating(t))
    for mode in ("any", "all"):
        yield branched(f"match.{mode}.sync.b32", f"match.{mode}.sync.b32 %r0, %a, %v", "b32", repeating("b32"))
    for name, t in (*product(("add", "min", "max"), ("u32", "s32")), *product(("and", "or", "xor"), ("b32",))):
        yield form(f"redux.sync.{name}.{t}", f"redux.sync.{name}.{t} %r0, %a, -1", t, repeating(t))
    yield branched("redux.sync.add.s32", "redux.sync.add.s32 %r0, %a, %v", "b32", repeating("b32"))
    halves = "and.b32 %u, %t, 16; shl.b32 %v, 0xffff, %u"
    yield form("redux.sync.max.u32-halves", f"{halves}; redux.sync.max.u32 %r0, %a, %v", "u32", repeating("u32"))
    yield form("vote.sync.ballot.b32-halves", f"{halves}; vote.sync.ballot.b32 %r0, %a, %v", "b32", votes)
    yield op("activemask.b32", "b32")
    yield form("activemask.b32-branch", "mov.b32 %r0, 0; @!%a bra DONE; activemask.b32 %r0; DONE:", "b32", taken)
    for name, t in (("popc.u32", "u32"), ("and.pred", "pred"), ("or.pred", "pred")):
        yield form(f"bar.red.{name}", f"bar.red.{name} %r0, 0, %a", t, votes)
        yield form(f"barrier.red.{name}-not", f"barrier.red.{name} %r0, 1, {BLOCK}, !%a", t, votes)
    for name in ("laneid", "lanemask_eq", "lanemask_le", "lanemask_lt", "lanemask_ge", "lanemask_gt"):
        yield form(f"mov.u32-{name}", f"mov.u32 %r0, %{name}", "u32")


FAMILIES = (integer, bits, compare, float32, float64, approx, half, convert, memory, atomic, warp)


def all_forms() -> list[Form]:
    forms = [replace(f, family=family.__name__) for family in FAMILIES for f in family()]
    assert len({f.name for f in forms}) == len(forms), "two forms have the same name"
    return forms
