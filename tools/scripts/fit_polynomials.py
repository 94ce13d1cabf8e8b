"""Write asm/cc/include/math/polynomials.h: Chebyshev fits for the built-in math library. Needs mpmath."""

import struct
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mpmath as mp

OUTPUT = Path(__file__).resolve().parents[2] / "asm/cc/include/math/polynomials.h"
TWO_OVER_PI_WORDS = 19


@dataclass
class Fit:
    name: str
    meaning: str
    function: Callable[[Any], Any]
    interval: tuple[float, float]
    float_terms: int
    double_terms: int


def odd_tail(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """The p for which function(r) = r + r^3 p(r^2)."""
    return lambda z: (function(mp.sqrt(z)) / mp.sqrt(z) - 1) / z


def scaled_erfc(t: Any) -> Any:
    a = 4 * (1 + t) / (1 - t)
    return (1 + 2 * a) * mp.erfc(a) * mp.exp(a * a) - 1


FITS = [
    Fit("exp", "exp(x) = 1 + x + x^2 p(x)", lambda x: (mp.expm1(x) - x) / x**2, (-0.3467, 0.3468), 6, 11),
    Fit("log1p", "log(1 + x) = x + x^2 p(x)", lambda x: (mp.log1p(x) - x) / x**2, (-0.293, 0.4143), 9, 0),
    Fit("log", "2 atanh(s/2) = s + s^3/12 + s^5 p(s^2)",
        lambda z: (odd_tail(lambda s: 2 * mp.atanh(s / 2))(z) - mp.mpf(1) / 12) / z, (0, 0.1178), 3, 8),
    Fit("sin", "sin(r) = r + r^3 p(r^2)", odd_tail(mp.sin), (0, 0.63), 4, 7),
    Fit("cos", "cos(r) = 1 - r^2/2 + r^4 p(r^2)", lambda z: (mp.cos(mp.sqrt(z)) - 1 + z / 2) / z**2, (0, 0.63), 3, 6),
    Fit("atan", "atan(r) = r + r^3 p(r^2)", odd_tail(mp.atan), (0, 1), 9, 21),
    Fit("asin", "asin(r) = r + r^3 p(r^2)", odd_tail(mp.asin), (0, 0.331), 6, 15),
    Fit("sinh", "sinh(r) = r + r^3 p(r^2)", odd_tail(mp.sinh), (0, 1), 4, 7),
    Fit("tanh", "tanh(r) = r + r^3 p(r^2)", odd_tail(mp.tanh), (0, 0.391), 5, 12),
    Fit("erf", "erf(r) = r + r p(r^2)", lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z) - 1, (0, 1), 7, 13),
    Fit("erfc", "erfc(x) = 2^p(x - 1)", lambda x: mp.log(mp.erfc(x + 1), 2), (0, 3), 9, 0),
    Fit("erfcx", "(1 + 2a) erfcx(a) = 1 + p((a - 4) / (a + 4))", scaled_erfc, (-1, 1), 13, 25),
    Fit("lgamma1", "lgamma(1 + x) = x p(x)", lambda x: mp.loggamma(1 + x) / x, (-0.25, 0.501), 0, 22),
    Fit("lgamma2", "lgamma(2 + x) = x p(x)", lambda x: mp.loggamma(2 + x) / x, (-0.5, 0.751), 0, 20),
    Fit("stirling", "lgamma(x) = (x - 1/2) log(x) - x + log(2 pi)/2 + p(1/x^2) / x",
        lambda z: (mp.loggamma(z**-0.5) + (z**-0.5 - 0.5) * mp.log(z) / 2 + z**-0.5 - mp.log(2 * mp.pi) / 2) / z**0.5,
        (0, 1 / 64), 0, 7),
]


def literal(number: Any, kind: str) -> str:
    if kind == "double":
        return repr(float(number))
    return f"{struct.unpack('f', struct.pack('f', float(number)))[0]:.8e}f"


def wrapped(text: str) -> str:
    return textwrap.fill(text, 110, initial_indent="    ", subsequent_indent="        ")


def interpolate(fit: Fit, terms: int) -> Any:
    """The coefficients, lowest first, of the polynomial that meets the function at Chebyshev's nodes."""
    low, high = fit.interval
    nodes = [low + (high - low) * mp.cospi(mp.mpf(2 * k + 1) / (4 * terms)) ** 2 for k in range(terms)]
    return mp.lu_solve([[x**power for power in range(terms)] for x in nodes], [fit.function(x) for x in nodes])


def definition(fit: Fit, kind: str, terms: int) -> str:
    coefficients = [literal(c, kind) for c in interpolate(fit, terms)]
    horner = " + x * (".join(coefficients) + ")" * (terms - 1)
    return f"{kind} {fit.name}_polynomial({kind} x)\n{{\n{wrapped(f'return {horner};')}\n}}\n"


def main() -> None:
    mp.mp.dps = 500
    digits = int(2 / mp.pi * 2 ** (64 * TWO_OVER_PI_WORDS))
    words = ", ".join(f"{digits >> 64 * i & 2**64 - 1:#x}ul" for i in range(TWO_OVER_PI_WORDS, -1, -1))
    mp.mp.dps = 60
    parts = ["/* Written by tools/scripts/fit_polynomials.py. */\nnamespace __simt {\n"]
    for fit in FITS:
        kinds = [("float", fit.float_terms), ("double", fit.double_terms)]
        bodies = "".join(definition(fit, kind, terms) for kind, terms in kinds if terms)
        parts.append(f"/* {fit.meaning}, on [{fit.interval[0]}, {fit.interval[1]}] */\n{bodies}")
    parts.append(f"/* The bits of 2/pi, from 64 places before the point. */\n"
                 f"const unsigned long two_over_pi[] = {{\n{wrapped(words)}\n}};\n\n}}\n")
    OUTPUT.write_text("\n".join(parts))


if __name__ == "__main__":
    main()
