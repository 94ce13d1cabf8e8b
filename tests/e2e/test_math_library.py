"""The built-in math library stays within the error bounds of the CUDA programming guide.

The reference is the host's long double library, rounded once; an error is the number of representable values
between it and our result. SIMT_MATH_SAMPLES sets the arguments for each range, and prints the worst errors.
"""

import math
import os
import random
import shutil
import struct
import unittest
from dataclasses import dataclass

from support import ROOT, ToolTest, unpack

SAMPLES = int(os.environ.get("SIMT_MATH_SAMPLES", 150))
SPECIAL = [0.0, -0.0, 1.0, -1.0, 0.5, 2.0, -2.0, 3.0, -3.0, 10.0, 1e-40, 1e-310, 3e38, -3e38, 1.7e308, math.inf,
           -math.inf, math.nan]
ABSOLUTE_BOUND = {"float": 2.2e-6, "double": 5e-12}


@dataclass
class Function:
    name: str
    float_ulps: int
    double_ulps: int
    ranges: list[tuple[float, float]]  # beside these, numbers of every size are tried
    second: tuple[float, float] | None = None
    absolute_from: float = math.inf  # from this argument on, the guide bounds the absolute error instead
    c_reference: str = ""  # in long double, where the host has no such function
    least: float = -math.inf  # the guide promises no bound for some arguments below this
    operands: str = ""  # if they are not just x, or x and y

    def call(self, suffix: str) -> str:
        if self.operands:
            return f"{self.name}{suffix}({self.operands})"
        return f"{self.name}{suffix}(x, y)" if self.second else f"{self.name}{suffix}(x)"

    def arguments(self) -> list[tuple[float, float]]:
        dice = random.Random(self.name)

        def any_size() -> float:
            return math.ldexp(dice.uniform(-1, 1), dice.randint(*dice.choice([(-30, 30), (-149, 128), (-1074, 1024)])))

        pairs = [(x, y) for x in SPECIAL for y in (SPECIAL if self.second else [0])]
        pairs += [(any_size(), any_size()) for _ in range(SAMPLES)]
        for bounds in self.ranges:
            pairs += [(dice.uniform(*bounds), dice.uniform(*self.second or (0, 0))) for _ in range(SAMPLES)]
        return [pair for pair in pairs if not pair[0] < self.least]


UNIT, SMALL, WIDE, HUGE = (-1, 1), (-8, 8), (-100, 100), (-750, 750)
FUNCTIONS = [
    Function("exp", 2, 1, [UNIT, WIDE, HUGE]),
    Function("exp2", 2, 1, [UNIT, WIDE, (-1100, 1100)]),
    Function("exp10", 2, 1, [UNIT, (-46, 40), (-330, 310)], c_reference="powl(10, x)"),
    Function("expm1", 1, 1, [UNIT, WIDE, HUGE]),
    *(Function(name, ulps, 1, [(0, 2), (0.9, 1.1), (0, 100)])
      for name, ulps in [("log", 1), ("log2", 1), ("log10", 2)]),
    Function("log1p", 1, 1, [UNIT, (0, 100)]),
    Function("pow", 4, 2, [(0, 2), (1.3, 1.5), (0, 100)], (-250, 250)),
    Function("pow", 4, 2, [(0.6, 1.5), (0, 100)], (-2000, 2000)),
    Function("pow", 4, 2, [(0, 100)], SMALL),
    *(Function(name, ulps, 2, [UNIT, WIDE, (-1e5, 1e5), (-2e9, 2e9)])
      for name, ulps in [("sin", 2), ("cos", 2), ("tan", 4)]),
    Function("sinpi", 1, 2, [UNIT, WIDE], c_reference="half_turns(x)"),
    Function("cospi", 1, 2, [UNIT, WIDE], c_reference="half_turns(0.5 - fabsl(remainderl(x, 2)))"),
    Function("asin", 2, 2, [UNIT]),
    Function("acos", 2, 2, [UNIT]),
    Function("atan", 2, 2, [UNIT, SMALL]),
    Function("atan2", 3, 2, [UNIT, SMALL], SMALL),
    Function("sinh", 3, 2, [UNIT, SMALL, WIDE, HUGE]),
    Function("cosh", 2, 1, [UNIT, SMALL, WIDE, HUGE]),
    Function("tanh", 2, 1, [UNIT, SMALL]),
    Function("asinh", 3, 3, [UNIT, WIDE]),
    Function("acosh", 4, 3, [(1, 1.2), (1, 100)]),
    Function("atanh", 3, 2, [UNIT]),
    Function("cbrt", 1, 1, [SMALL]),
    Function("rcbrt", 1, 1, [SMALL], c_reference="1 / cbrtl(x)"),
    Function("hypot", 3, 2, [SMALL], SMALL),
    Function("rhypot", 2, 1, [SMALL], SMALL, c_reference="1 / hypotl(x, y)"),
    *(Function(prefix + name, *ulps, [SMALL], SMALL, operands=operands, c_reference=power + reference)
      for prefix, ulps, power in [("", (3, 2), ""), ("r", (2, 1), "1 / ")]
      for name, operands, reference in [("norm3d", "x, y, -x", "hypotl(hypotl(x, y), x)"),
                                        ("norm4d", "y, x, 3, y", "hypotl(hypotl(hypotl(x, y), y), 3)"),
                                        # The guide has no bound for these two, so they get that of the others.
                                        ("norm", "2, both", "hypotl(x, y)")]),
    Function("erf", 2, 2, [UNIT, SMALL]),
    Function("erfc", 4, 5, [UNIT, SMALL, (0, 28)]),
    Function("erfcx", 4, 4, [UNIT, SMALL, (0, 100)], c_reference="scaled_erfc(x)"),
    Function("normcdf", 5, 5, [SMALL, (-40, 0)], c_reference="erfcl(-x / sqrtl(2)) / 2"),
    Function("erfinv", 2, 5, [UNIT], c_reference="inverse_erf(x)"),
    Function("erfcinv", 4, 6, [(0, 2), (0, 1e-3)], c_reference="inverse_erfc(x)"),
    Function("normcdfinv", 5, 8, [(0, 1)], c_reference="-sqrtl(2) * inverse_erfc(2 * x)"),
    Function("tgamma", 5, 10, [SMALL, (-180, 180)]),
    Function("lgamma", 6, 4, [(0, 3), (0, 100)], least=0),
    *(Function(name, 9, 7, [(0, 8), (8, 100)], absolute_from=8, least=0) for name in ("j0", "j1", "y0", "y1")),
    # The guide bounds jn only for order 128, and the double yn only from 1.5 n on; we ask the same of other orders.
    *(Function("jn", 0, 0, [(0, n), (0, 400)], absolute_from=-math.inf, operands=f"{n}, x") for n in (2, 7, 128)),
    *(Function("yn", math.ceil(2 + 2.5 * n), math.ceil(2 + 2.5 * n), [(0, n), (n, 400)], absolute_from=n, least=0,
               operands=f"{n}, x") for n in (2, 7, 30)),
    *(Function(f"cyl_bessel_i{n}", 6, 6, [SMALL, WIDE], c_reference=f"modified_bessel({n}, x)") for n in (0, 1)),
    *(Function(name, 0, 0, [SMALL, (-1e9, 1e9)], SMALL) for name in ("fmod", "remainder")),
    Function("nextafter", 0, 0, [SMALL], SMALL, c_reference="sizeof(REAL) == 4 ? nextafterf(x, y) : nextafter(x, y)"),
    Function("fdim", 0, 0, [SMALL], SMALL, c_reference="sizeof(REAL) == 4 ? fdimf(x, y) : fdim(x, y)"),
    *(Function(name, 0, 0, [SMALL]) for name in ("round", "rint", "floor", "ceil", "trunc", "logb")),
]


def dispatcher(calls: list[str]) -> str:
    return "switch (which) {\n" + "".join(f"case {i}: return {call};\n" for i, call in enumerate(calls)) + "}\n"


def kernel(kind: str) -> str:
    calls = dispatcher([function.call("f" if kind == "float" else "") for function in FUNCTIONS])
    return f"""
        __device__ {kind} apply(int which, {kind} x, {kind} y) {{ {kind} both[] = {{x, y}}; {calls} return 0; }}
        __global__ void apply_all(const double *rows, double *out)
        {{
            const double *row = rows + 3 * blockIdx.x * blockDim.x + 3 * threadIdx.x;
            out[blockIdx.x * blockDim.x + threadIdx.x] = apply(row[0], row[1], row[2]);
        }}"""


def distance(a: float, b: float, kind: str) -> float:
    if math.isnan(a) or math.isnan(b):
        return 0 if math.isnan(a) == math.isnan(b) else math.inf
    real, integer = ("<f", "<i") if kind == "float" else ("<d", "<q")
    ranks = [struct.unpack(integer, struct.pack(real, abs(x)))[0] * (-1 if x < 0 else 1) for x in (a, b)]
    return float(abs(ranks[0] - ranks[1]))


@unittest.skipUnless(shutil.which("cc"), "needs the host's C compiler")
class MathLibrary(ToolTest):
    def check(self, kind: str) -> None:
        rows = [(which, x, y) for which, function in enumerate(FUNCTIONS) for x, y in function.arguments()]
        rows += rows[-1:] * (-len(rows) % 64)
        self.write("rows.bin", b"".join(struct.pack("<3d", *row) for row in rows))
        self.write("calls.h", dispatcher([function.c_reference or function.call("l") for function in FUNCTIONS]))
        self.run_tool(f"cc -DREAL={kind} -I. -o reference", ROOT / "tests/compiler/math_reference.c", "-lm")
        self.run_tool(self.folder / "reference", "rows.bin expected.bin")
        expected = unpack("f64", (self.folder / "expected.bin").read_bytes())
        found = self.launch(self.write("math.cu", kernel(kind)), f"--functional --grid {len(rows) // 64} --block 64",
                            f"--arg rows=f64:{3 * len(rows)}:file=rows.bin --arg out=f64:{len(rows)}").buffers["out"]

        worst: dict[int, tuple[float, str]] = {}
        for (which, x, y), ours, wanted in zip(rows, found, expected, strict=True):
            is_close = x >= FUNCTIONS[which].absolute_from and abs(ours - wanted) <= ABSOLUTE_BOUND[kind]
            error = 0 if is_close else distance(ours, wanted, kind)
            if which not in worst or error > worst[which][0]:
                worst[which] = error, f"{kind} {FUNCTIONS[which].name}({x}, {y}) is {ours}, not {wanted}"
        for which, (error, example) in worst.items():
            function = FUNCTIONS[which]
            if "SIMT_MATH_SAMPLES" in os.environ:
                print(f"{error:3g} ulp: {example}")
            with self.subTest(function.name):
                self.assertLessEqual(error, function.float_ulps if kind == "float" else function.double_ulps, example)

    def test_float(self) -> None:
        self.check("float")

    def test_double(self) -> None:
        self.check("double")
