"""The inputs of instruction forms: edge values, random draws, and operands that depend on each other."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from number_formats import FORMATS, TWO, Format, Rng, format_of, ones, width

GRID, BLOCK = 4, 64
LANES = GRID * BLOCK


@dataclass(frozen=True)
class Operand:
    type: str
    edges: tuple[int, ...]  # Most important first: the cross product takes a prefix.
    draw: Callable[[Rng], int]
    column: Callable[[Rng], list[int]] | None = None  # Makes all lanes at once, for warp patterns.


def unique(values: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(values))


def draw_integer(rng: Rng, bits: int) -> int:
    if rng.bits(1):
        return rng.bits(bits)
    return rng.bits(rng.between(1, bits)) * rng.pick((1, -1))


def draw_float(rng: Rng, f: Format) -> int:
    kind = rng.bits(3)
    if kind < 2:
        return f.draw(rng, -f.bias, f.bias)
    v = f.draw(rng, -3, 0) if kind < 4 else f.draw(rng, -8, 8)
    return v & ~ones(rng.between(0, f.frac)) if kind == 7 else v


@cache
def any_of(type_: str) -> Operand:
    """The whole range of a type; for a packed type, of one element."""
    if type_ == "pred":
        return Operand(type_, (0, 1), lambda rng: rng.bits(1))
    if format_of(type_):
        f = FORMATS[type_.removesuffix("x2")]
        one, normal, inf, neg = f.round(1), 1 << f.frac, f.top, f.sign
        nan = inf | normal >> 1
        edges = [0, neg | one, inf, nan | 5, neg | normal - 1, neg, one, 1, neg | inf, inf - 1, normal, neg | inf - 1]
        more = [inf | 1, neg - 1, nan, 1, normal - 1, normal, normal + 1, normal >> 1, one - 1, one + 1]
        more += [f.round(x) for x in (0.5, 1.5, 2, 3, 0.1, 10)]
        more += [f.round(TWO**k) for k in (-f.frac, -f.frac - 1, f.bias)]
        edges += [v | s for v in more for s in (0, neg)]
        return Operand(type_, unique(v & ones(f.bits) for v in edges), lambda rng: draw_float(rng, f))
    n = width(type_.removesuffix("x2"))
    low, half = 1 << n - 1, 1 << n // 2
    edges = [0, 1, -1, low, low - 1, 2, -2, low + 1, half, half - 1, ones(n) // 3, -7, 3, 10, -half, low - 2]
    edges += [(1 << k) + d for k in (7, 8, 15, 16, 23, 24, 31, 32) if k < n for d in (-1, 0)]
    edges += [-(1 << k) + d for k in (7, 15, 31) if k < n for d in (-1, 0)]
    return Operand(type_, unique(v & ones(n) for v in edges), lambda rng: draw_integer(rng, n) & ones(n))


def ranged(low: int, high: int, *edges: int) -> Operand:
    """A 32-bit count, position or selector."""
    return Operand("b32", tuple(v & ones(32) for v in edges), lambda rng: rng.between(low, high) & ones(32))


def shift_count(n: int) -> Operand:
    return ranged(0, n + 4, 0, 1, n - 1, n, n + 1, -1, n // 2, 2 * n, 255, 256, 0x10001, 1 << 31)


def bit_position(n: int) -> Operand:
    return ranged(0, n + 4, 0, 1, n - 1, n, 255, 8, n + 1, n // 2, 128, 256, 257, -1)


def extended(base: Operand, edges: Iterable[int], draw: Callable[[Rng], int]) -> Operand:
    """`base` with more edges, and with most random values taken from `draw`."""
    return Operand(base.type, unique((*base.edges, *edges)), lambda rng: draw(rng) if rng.bits(2) else base.draw(rng))


def single_bits(type_: str) -> Operand:
    n = width(type_)
    return extended(any_of(type_), (1 << k for k in range(n)), any_of(type_).draw)


def floats(type_: str, low: int, high: int, *numbers: float) -> Operand:
    """Mostly exponents in [low, high], with ±numbers and their neighbours as edges."""
    f = FORMATS[type_.removesuffix("x2")]
    edges = [f.nudge(f.round(x * s), k) for x in numbers for s in (1, -1) for k in (0, -1, 1)]
    return extended(any_of(type_), edges, lambda rng: f.draw(rng, low, high))


def positive(base: Operand) -> Operand:
    f = FORMATS[base.type]
    return replace(base, draw=lambda rng: f.magnitude(base.draw(rng)))


@cache
def near_integers(type_: str, bits: int) -> Operand:
    """Floats around ties and around the limits of `bits`-wide integers."""
    f = FORMATS[type_]
    limits = [TWO**k + Fraction(d, 2) for k in (bits - 1, bits) for d in (-3, -2, -1, 0, 1, 2)]
    numbers = [Fraction(k, 2) for k in (1, 3, 5, 7)] + limits + [TWO**f.frac - Fraction(1, 2)]
    edges = [f.nudge(f.round(x * s), k) for x in numbers for s in (1, -1) for k in (0, -1, 1)]

    def draw(rng: Rng) -> int:
        if rng.bits(1):
            return f.draw(rng, -2, bits)
        tie = Fraction(2 * rng.bits(rng.between(1, min(bits, f.frac))) + 1, 2)
        return f.round(tie * rng.pick((1, -1)))

    return extended(any_of(type_), edges, draw)


@cache
def near_floats(type_: str, to: Format) -> Operand:
    """Floats around the rounding ties, underflow and overflow of a narrower format."""
    f = FORMATS[type_.removesuffix("x2")]

    def tie(v: int) -> int:
        return f.round(to.value(to.magnitude(v)) + to.ulp(v) / 2) | (f.sign if v & to.sign else 0)

    normal, one = 1 << to.frac, to.round(1)
    anchors = [v | s for v in (0, 1, normal - 1, normal, one - 1, one, one + 1, to.top - 1) for s in (0, to.sign)]
    edges = [f.nudge(v, k) for a in anchors for v in (tie(a), f.round(to.value(a))) for k in (0, -1, 1)]

    def draw(rng: Rng) -> int:
        if rng.bits(1):
            return f.draw(rng, -to.bias - to.frac, to.bias + 1)
        return f.nudge(tie(to.draw(rng, -to.bias - 2, to.bias)), rng.pick((0, 0, -1, 1)))

    return extended(any_of(type_), edges, draw)


@cache
def inexact_integers(type_: str, to: Format) -> Operand:
    """Integers around the rounding ties of a floating-point format."""
    n, p = width(type_), to.frac + 1
    if n <= p:
        return any_of(type_)
    ties = [(1 << p) + 1, (1 << p) + 3, (2 << p) - 1]
    shifts = (0, max(n - p - 2, 0), n - p - 1)
    edges = [s * ((t << k) + d) for t in ties for k in shifts for d in (0, -1, 1) for s in (1, -1)]
    edges += [65504, 65519, 65520, -65520]

    def draw(rng: Rng) -> int:
        tie = (1 << p | rng.bits(p) | 1) << rng.between(0, n - p - 1)
        return (tie + rng.pick((0, 0, -1, 1))) * rng.pick((1, -1)) & ones(n)

    return extended(any_of(type_), (v & ones(n) for v in edges), draw)


def by_warp(type_: str, column: Callable[[Rng], list[int]]) -> Operand:
    return replace(any_of(type_), column=column)


def vote_column(rng: Rng) -> list[int]:
    """A block all true, a block all false, then warps with one exception, split in halves, and random."""
    masks = [-1, -1, 0, 0, ~(1 << rng.bits(5)), 0xFFFF, 1 << rng.bits(5), rng.bits(32)]
    return [mask >> lane & 1 for mask in masks for lane in range(32)]


def branch_column(rng: Rng) -> list[int]:
    masks = [0x55555555, -1, rng.bits(32), rng.bits(32), rng.bits(32) & rng.bits(32), 1 << 31, 0, rng.bits(32)]
    return [mask >> lane & 1 for mask in masks for lane in range(32)]


def repeating(type_: str) -> Operand:
    """Warps with few distinct values, some of which differ in the top bit only."""
    base, n = any_of(type_), width(type_)

    def column(rng: Rng) -> list[int]:
        lanes = []
        for distinct in (1, 1, 2, 3, 4, 8, 32):
            pool = [base.draw(rng) for _ in range(distinct)]
            if distinct > 1:
                pool[1] = pool[0] ^ 1 << n - 1
            lanes += [rng.pick(pool) for _ in range(32)]
        return lanes + [rng.pick(base.edges) for _ in range(32)]

    return by_warp(type_, column)


# ---- Operands that depend on each other ----

Relation = Callable[[Rng, str], tuple[int, ...]]  # Gives the leading operands of one lane.


def close(rng: Rng, type_: str) -> tuple[int, ...]:
    """Equal, adjacent, or different in one bit."""
    a, n = any_of(type_).draw(rng), width(type_.removesuffix("x2"))
    return a, rng.pick((a, a, a + 1, a - 1, -a, ~a, a ^ 1 << n - 1, a ^ 1 << rng.between(0, n - 1))) & ones(n)


def hard_sum(rng: Rng, type_: str) -> tuple[int, ...]:
    f, kind = FORMATS[type_.removesuffix("x2")], rng.bits(3)
    a = f.draw(rng, -3, 6)
    if kind < 2:  # Cancellation.
        return a, f.nudge(a, rng.between(-2, 2)) ^ rng.bits(1) * f.sign
    if kind < 6:  # A tie, or just beside one.
        return a, f.nudge(f.round(f.ulp(a) / 2 * rng.pick((1, -1, 3, -3))), rng.pick((0, 0, -1, 1)))
    low = -f.bias if kind == 6 else f.bias - 1  # Underflow or overflow.
    return f.draw(rng, low, low + 1), f.draw(rng, low, low + 1)


def range_end(rng: Rng, f: Format) -> Fraction:
    """The smallest normal number, the largest finite one, or a subnormal."""
    return f.value(rng.pick((1 << f.frac, 1 << f.frac, f.top - 1, 1 + rng.bits(rng.between(1, f.frac)))))


def hard_product(rng: Rng, type_: str) -> tuple[int, ...]:
    f = FORMATS[type_.removesuffix("x2")]
    if rng.bits(1):  # An odd significand times 1.5 is often a tie.
        return f.draw(rng, -3, 3) | 1, f.round(rng.pick((3, -3, 5)) * TWO ** rng.between(-4, 1))
    end = range_end(rng, f)
    a = f.draw(rng, 0, 4) if end > 1 else f.draw(rng, -5, -1)
    return a, f.nudge(f.round(end / f.value(a)), rng.between(-1, 1))


def hard_fma(rng: Rng, type_: str) -> tuple[int, ...]:
    f = FORMATS[type_.removesuffix("x2")]
    if rng.bits(1):  # The addend cancels the rounded product.
        a, b = f.draw(rng, -3, 3), f.draw(rng, -3, 3)
        return a, b, f.nudge(f.round(-f.value(a) * f.value(b)), rng.pick((0, 0, -1, 1)))
    a, b = hard_product(rng, type_)  # A tiny addend breaks a tie, which exposes double rounding.
    return a, b, rng.pick((0, 1, 1 << f.frac, 1 << f.frac)) | rng.bits(1) * f.sign


def hard_quotient(rng: Rng, type_: str) -> tuple[int, ...]:
    f = FORMATS[type_]
    quotient = range_end(rng, f) if rng.bits(1) else Fraction(rng.between(1, 99))
    b = f.draw(rng, -5, -1) if quotient > 1 else f.draw(rng, 1, 5)
    b &= ~ones(rng.pick((0, f.frac // 2, f.frac)))
    return f.nudge(f.round(quotient * f.value(b)), rng.between(-1, 1)), b


def hard_root(rng: Rng, type_: str) -> tuple[int, ...]:
    f = FORMATS[type_]
    root = f.draw(rng, -20, 20) & ~ones(rng.pick((0, f.frac // 2 + 1)))
    return (f.nudge(f.round(f.value(root) ** 2), rng.between(-1, 1)),)


HARD: dict[str, Relation] = {
    "add": hard_sum, "sub": hard_sum, "mul": hard_product, "fma": hard_fma, "mad": hard_fma,
    "div": hard_quotient, "sqrt": hard_root, "min": close, "max": close,
}  # fmt: skip
