"""Write asm/cc/include/cuda/xorwow_jumps.h: the polynomials that advance Marsaglia's xorwow by powers of two.

The shift register is linear over GF(2). If p is its characteristic polynomial, n steps equal the sum of the states
after i steps, for each term x^i of x^n mod p. Polynomials are integers here, with a bit for each term.
"""

from pathlib import Path

OUTPUT = Path(__file__).resolve().parents[2] / "asm/cc/include/cuda/xorwow_jumps.h"
DEGREE = 160
POWERS = 67 + 64
WORD = 0xFFFFFFFF


def output_bits(count: int) -> list[int]:
    v, bits = [1, 2, 3, 4, 5], []
    for _ in range(count):
        t = v[0] ^ v[0] >> 2
        v = [*v[1:], (v[4] ^ v[4] << 4 ^ t ^ t << 1) & WORD]
        bits.append(v[4] & 1)
    return bits


def characteristic_polynomial() -> int:
    """By Berlekamp and Massey's algorithm."""
    current, previous, length, history = 1, 1, 0, 0
    for n, bit in enumerate(output_bits(2 * DEGREE)):
        history, previous = history << 1 | bit, previous << 1
        if (current & history).bit_count() % 2:
            current ^= previous
            if 2 * length <= n:
                previous, length = previous ^ current, n + 1 - length
    assert length == DEGREE
    return int(f"{current:0{DEGREE + 1}b}"[::-1], 2)


def square(polynomial: int, modulus: int) -> int:
    result = int(f"{polynomial:b}", 4)
    while result.bit_length() > DEGREE:
        result ^= modulus << result.bit_length() - 1 - DEGREE
    return result


def main() -> None:
    modulus, jump, rows = characteristic_polynomial(), 2, []
    for _ in range(POWERS):
        rows.append("    {" + ", ".join(f"{jump >> at & WORD:#010x}" for at in range(0, DEGREE, 32)) + "},\n")
        jump = square(jump, modulus)
    OUTPUT.write_text(
        "/* Written by tools/scripts/derive_xorwow_jumps.py. Row k advances the generator by 2^k steps. */\n"
        f"namespace __simt {{\n\nconst unsigned xorwow_jumps[{POWERS}][5] = {{\n{''.join(rows)}}};\n\n}}\n"
    )


if __name__ == "__main__":
    main()
