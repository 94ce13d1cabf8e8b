"""Integer and floating-point formats, and a generator of random bits, in exact arithmetic."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

TWO = Fraction(2)


def ones(bits: int) -> int:
    return (1 << bits) - 1


class Rng:
    """SplitMix64, with one stream for each seed and name."""

    def __init__(self, seed: int, name: str) -> None:
        self.state = int.from_bytes(hashlib.sha256(f"{seed} {name}".encode()).digest()[:8], "little")

    def bits(self, count: int) -> int:
        mask = 0xFFFFFFFFFFFFFFFF
        z = self.state = self.state + 0x9E3779B97F4A7C15 & mask
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & mask
        z = (z ^ z >> 27) * 0x94D049BB133111EB & mask
        return (z ^ z >> 31) >> 64 - count

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + self.bits(64) % (high - low + 1)

    def pick(self, values: Sequence[int]) -> int:
        return values[self.bits(64) % len(values)]


@dataclass(frozen=True)
class Format:
    """A binary floating-point format. Its values are passed around as bit patterns."""

    exp: int
    frac: int
    has_inf: bool = True

    @property
    def bits(self) -> int:
        return 1 + self.exp + self.frac

    @property
    def bias(self) -> int:
        return ones(self.exp - 1)

    @property
    def sign(self) -> int:
        return 1 << self.bits - 1

    @property
    def top(self) -> int:
        """The largest magnitude that is not a NaN: infinity, if there is one."""
        return ones(self.exp) << self.frac if self.has_inf else self.sign - 2

    def magnitude(self, v: int) -> int:
        return v & self.sign - 1

    def ulp(self, v: int) -> Fraction:
        return TWO ** (max(self.magnitude(v) >> self.frac, 1) - self.bias - self.frac)

    def value(self, v: int) -> Fraction:
        """Infinity counts as the number after the largest finite one."""
        hidden = 1 << self.frac if self.magnitude(v) >> self.frac else 0
        return (hidden | v & ones(self.frac)) * self.ulp(v) * (-1 if v & self.sign else 1)

    def round(self, number: Fraction | float) -> int:
        """To nearest, ties to even."""
        x = abs(Fraction(number))
        if x == 0:
            return 0
        e = x.numerator.bit_length() - x.denominator.bit_length()
        e = max(e - (x < TWO**e), 1 - self.bias)
        v = (e + self.bias - 1 << self.frac) + round(x / TWO ** (e - self.frac))
        return min(v, self.top) | (self.sign if number < 0 else 0)

    def nudge(self, v: int, steps: int) -> int:
        """Move away from zero by some units in the last place."""
        return v & self.sign | min(max(self.magnitude(v) + steps, 0), self.top)

    def draw(self, rng: Rng, low: int, high: int) -> int:
        """A finite number with an exponent in [low, high]; subnormal below the normal range."""
        field = min(max(rng.between(low, high) + self.bias, 0), 2 * self.bias)
        return rng.bits(1) * self.sign | field << self.frac | rng.bits(self.frac)


F32, F64 = Format(8, 23), Format(11, 52)
FORMATS = {
    "f16": Format(5, 10), "bf16": Format(8, 7), "f32": F32, "f64": F64, "tf32": F32,
    "e5m2": Format(5, 2), "e4m3": Format(4, 3, has_inf=False),
}  # fmt: skip


def format_of(type_: str) -> Format | None:
    return FORMATS.get(type_.removesuffix("x2"))


def width(type_: str) -> int:
    """Bits of a PTX type. A predicate travels through memory as a 32-bit 0 or 1."""
    if type_.endswith("x2"):
        return 2 * width(type_[:-2])
    if type_ in FORMATS:
        return FORMATS[type_].bits
    return 32 if type_ == "pred" else int(type_[1:])
