"""Seeded random nests of branches and loops, against a model that runs a warp under masks, as the textbook does.

test_random_control_flow.py shows that each thread computes the right values. This shows that lanes also run
together, and come together again, exactly where they should."""

import itertools
import os
import random
from collections import Counter

from support import PTX_HEAD, ToolTest

PROGRAMS = 6 if os.environ.get("SIMT_SHORT_TESTS") else 40
THREADS, WORD = 77, 0xFFFFFFFF
SETTINGS = ["--functional", "--functional --set divergence=stack", "", "--gpu g80", "--as-written"]


def random_block(rng, depth, in_loop=False):
    """Statements are (kind, condition, body, other body). A condition holds in the lanes whose bits it sets."""
    def statement():
        kind = rng.choice(["work"] + ["if", "if", "else", "loop"] * (depth > 0) + ["break"] * in_loop)
        lanes = rng.choice([rng.getrandbits(32)] * 3 + [0, WORD, 0xFFFF, 1 << rng.randrange(32)])
        body = random_block(rng, depth - 1, kind == "loop") if kind in ("if", "else", "loop") else []
        return kind, lanes, body, random_block(rng, depth - 1) if kind == "else" else []

    return [statement() for _ in range(rng.randint(1, 3))]


def block_ptx(block, numbers, depth=0, loop_end=None):
    """Work folds the mask of the lanes that run it into each one's hash. A lane makes one to three trips of a loop."""
    lines = []
    for kind, lanes, body, other in block:
        first, end = (f"L{next(numbers)}" for _ in range(2))
        test = f"and.b32 t, bit, {lanes}; setp.ne.u32 p, t, 0;"
        inner = block_ptx(body, numbers, depth + 1, end)
        lines.append({
            "work": "activemask.b32 t; mad.lo.u32 hash, hash, 33, t;",
            "break": f"{test} @p bra {loop_end};",
            "if": f"{test} @!p bra {end}; {inner} {end}:",
            "else": f"{test} @!p bra {first}; {inner} bra {end};"
                    f"{first}: {block_ptx(other, numbers, depth + 1)} {end}:",
            "loop": f"{test} selp.u32 trips{depth}, most, 1, p; {first}: {inner} sub.u32 trips{depth}, trips{depth}, 1;"
                    f"setp.ne.u32 p, trips{depth}, 0; @p bra {first}; {end}:",
        }[kind])
    # Without an instruction between them, the ends of an inner and an outer statement would be one place.
    return "\nadd.u32 hash, hash, 1;\n".join(["", *lines, ""])


def program_ptx(block):
    return f"""{PTX_HEAD}.entry nest(.param .u64 out) {{
        .reg .b32 thread, bit, most, hash, t, trips<8>; .reg .b64 at; .reg .pred p;
        mov.u32 thread, %tid.x; mov.u32 bit, %lanemask_eq; and.b32 most, thread, 1; add.u32 most, most, 2;
        mov.u32 hash, 0; {block_ptx(block, itertools.count())}
        ld.param.u64 at, [out]; mad.wide.u32 at, thread, 4, at; st.global.u32 [at], hash; ret; }}"""


class Warp:
    def __init__(self, lanes):
        self.hashes, self.counters = [0] * lanes, Counter(warp_instructions=9)

    def fold(self, mask, factor, addend, instructions):
        self.counters["warp_instructions"] += instructions
        self.hashes = [value * factor + addend & WORD if mask >> lane & 1 else value
                       for lane, value in enumerate(self.hashes)]

    def branch(self, mask, lanes):
        self.counters.update(warp_instructions=3, branches=1, divergent_branches=mask & lanes not in (0, mask))
        return mask & lanes

    def loop(self, body, mask, lanes):
        self.counters["warp_instructions"] += 3
        for go_on in (lanes, lanes & 0xAAAAAAAA, 0):
            mask = self.run(body, mask)
            mask = mask and self.branch(mask, go_on)

    def run(self, block, mask):
        """Returns the lanes that did not break."""
        for kind, lanes, body, other in [(None, 0, [], []), *block]:
            if not mask:
                break
            if kind == "work":
                self.fold(mask, 33, mask, 2)
            elif kind == "break":
                mask &= ~self.branch(mask, lanes)
            elif kind == "loop":
                self.loop(body, mask, lanes)
            elif kind:
                chosen = self.branch(mask, lanes)
                self.run(body, chosen)
                if kind == "else":
                    self.counters["warp_instructions"] += chosen != 0
                    self.run(other, mask & ~chosen)
            self.fold(mask, 1, 1, int(mask != 0))
        return mask


class RandomDivergenceTest(ToolTest):
    def test_lanes_run_under_the_textbook_masks(self):
        for seed in range(PROGRAMS):
            block = random_block(random.Random(seed), 4)
            path = self.write("nest.ptx", program_ptx(block))
            warps = [Warp(min(32, THREADS - first)) for first in range(0, THREADS, 32)]
            for warp in warps:
                warp.run(block, (1 << len(warp.hashes)) - 1)
            counters = sum((warp.counters for warp in warps), Counter())
            for setting in SETTINGS:
                with self.subTest(seed=seed, setting=setting):
                    run = self.launch(path, f"--grid 1 --block {THREADS} --arg out=u32:{THREADS}", setting)
                    self.assertEqual(run.buffers["out"], [value for warp in warps for value in warp.hashes])
                    for key in ("warp_instructions", "branches", "divergent_branches"):
                        self.assertEqual(run.counters[key], counters[key], key)
