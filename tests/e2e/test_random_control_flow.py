"""Random control-flow graphs, irreducible ones too, against an interpreter that runs one thread at a time."""

import os
import random
from dataclasses import dataclass

from support import PTX_HEAD, ToolTest

PROGRAMS = 8 if os.environ.get("SIMT_SHORT_TESTS") else int(os.environ.get("SIMT_RANDOM_PROGRAMS", 60))
THREADS, REGISTERS, FUEL, WORD = 80, 5, 40, 0xFFFFFFFF
SETTINGS = ["--functional", "--functional --gpu gtx480", "", "--gpu g80", "--as-written"]


@dataclass
class Block:
    steps: list  # (kind, dest, source, constant); the guard or callee depends on the constant
    test: int  # the register that picks the successor
    targets: list  # blocks, "return" or "exit"; more than two make a brx.idx


def make_function(rng, function_count):
    count = rng.randint(2, 9)
    kinds = ["mad", "mad", "xor", "guarded", "local", "wide"] + ["call", "indirect"] * (function_count > 1)

    def step():
        return rng.choice(kinds), rng.randrange(REGISTERS), rng.randrange(REGISTERS), rng.getrandbits(16)

    def target(index):
        forward = list(range(index + 1, count)) or ["return"]
        return rng.choice(rng.choice([forward] * 6 + [list(range(count))] * 3 + [["return"] * 7 + ["exit"]]))

    return [
        Block([step() for _ in range(rng.randint(0, 3))], rng.randrange(REGISTERS),
              [target(index) for _ in range(rng.choice([1, 2, 2, 2, 4]))])
        for index in range(count)
    ]


class Exited(Exception):
    pass


def interpret(functions, index, seed, depth):
    r, fuel, local, at = [seed * (2 * k + 3) + k & WORD for k in range(REGISTERS)], FUEL >> depth, [seed, 7], 0
    while at != "return":
        if at == "exit":
            raise Exited
        fuel -= 1
        if fuel < 0:
            break
        block = functions[index][at]
        for kind, d, s, c in block.steps:
            if kind == "mad":
                r[d] = r[s] * (c | 1) + r[d] & WORD
            elif kind == "xor":
                r[d] = r[s] ^ r[s] >> 1 + c % 13
            elif kind == "guarded" and r[s] & 4:
                r[d] = c
            elif kind == "local":
                local[r[s] & 1], r[d] = r[d], local[c & 1]
            elif kind == "wide":
                r[d] = r[s] * (c << 12) >> 16 & WORD
            elif kind in ("call", "indirect") and depth < 2 and r[s] & 3:
                choice = c + (kind == "indirect" and r[s] >> 2 & 1)
                r[d] = interpret(functions, 1 + choice % (len(functions) - 1), r[s], depth + 1)
        at = block.targets[(r[block.test] >> 3) % len(block.targets)]
    return sum(r) & WORD


def step_ptx(step, function_count):
    kind, d, s, c = step
    if kind == "mad":
        return f"mad.lo.u32 %r{d}, %r{s}, {c | 1}, %r{d};"
    if kind == "xor":
        return f"{{ .reg .b32 %x; shr.u32 %x, %r{s}, {1 + c % 13}; xor.b32 %r{d}, %r{s}, %x; }}"
    if kind == "guarded":
        return f"and.b32 %t, %r{s}, 4; setp.ne.u32 %p, %t, 0; @%p mov.u32 %r{d}, {c};"
    if kind == "local":
        return (f"{{ .reg .b32 %x; ld.local.u32 %x, [pair+{4 * (c & 1)}]; and.b32 %t, %r{s}, 1; mov.u64 %w, pair; "
                f"mad.wide.u32 %w, %t, 4, %w; st.local.u32 [%w], %r{d}; mov.u32 %r{d}, %x; }}")
    if kind == "wide":
        return f"{{ .reg .b64 %x; mul.wide.u32 %x, %r{s}, {c << 12}; shr.u64 %x, %x, 16; cvt.u32.u64 %r{d}, %x; }}"
    first, second = (f"f{1 + (c + k) % (function_count - 1)}" for k in (0, 1))
    pick = (f"{{ .reg .b64 %x; mov.u64 %w, {first}; mov.u64 %x, {second}; and.b32 %t, %r{s}, 4; "
            "setp.ne.u32 %p, %t, 0; @%p mov.u64 %w, %x; }") if kind == "indirect" else ""
    target, prototype = ("%w", ", shape") if kind == "indirect" else (first, "")
    return (f"{pick} and.b32 %t, %r{s}, 3; setp.ne.u32 %p, %t, 0; setp.lt.and.u32 %p, %depth, 2, %p; "
            "add.u32 %t, %depth, 1; "
            "{ shape: .callprototype (.reg .b32 _) _ (.reg .b32 _, .reg .b32 _); "
            f"@%p call (%r{d}), {target}, (%r{s}, %t){prototype}; }}")


def body_ptx(blocks, function_count, ending):
    lines = [f".reg .b32 %r<{REGISTERS}>, %t, %fuel; .reg .b64 %w; .reg .pred %p; .local .u32 pair[2];"]
    lines += [f"mad.lo.u32 %r{k}, %seed, {2 * k + 3}, {k};" for k in range(REGISTERS)]
    lines += [f"shr.u32 %fuel, {FUEL}, %depth; st.local.u32 [pair], %seed; st.local.u32 [pair+4], 7;"]
    for index, block in enumerate(blocks):
        labels = [f"B{target}" for target in block.targets]
        lines += [f"B{index}: sub.s32 %fuel, %fuel, 1; setp.lt.s32 %p, %fuel, 0; @%p bra Breturn;"]
        lines += [step_ptx(step, function_count) for step in block.steps]
        lines += [f"bfe.u32 %t, %r{block.test}, 3, {len(labels) // 2};"]
        if len(labels) == 4:
            lines += [f"list{index}: .branchtargets {', '.join(labels)}; brx.idx %t, list{index};"]
        else:
            lines += [f"setp.ne.u32 %p, %t, 0; @%p bra {labels[-1]}; bra {labels[0]};"]
    lines += ["Bexit: exit;", "Breturn: mov.u32 %sum, 0;"] + [f"add.u32 %sum, %sum, %r{k};" for k in range(REGISTERS)]
    return "\n".join([*lines, ending, "ret;"])


def program_ptx(functions):
    count = len(functions)
    heads = [f".func (.reg .b32 %sum) f{k} (.reg .b32 %seed, .reg .b32 %depth)" for k in range(1, count)]
    store = "ld.param.u64 %w, [out]; mad.wide.u32 %w, %seed, 4, %w; st.global.u32 [%w], %sum;"
    return "\n".join([
        PTX_HEAD, *(f"{head};" for head in heads),
        *(f"{head} {{\n{body_ptx(blocks, count, '')}\n}}" for head, blocks in zip(heads, functions[1:])),
        ".entry random(.param .u64 out) {",
        ".reg .b32 %seed, %depth, %sum; mov.u32 %seed, %tid.x; mov.u32 %depth, 0;",
        body_ptx(functions[0], count, store), "}",
    ])


def expected_output(functions, thread):
    try:
        return interpret(functions, 0, thread, 0)
    except Exited:
        return 12345


class RandomControlFlow(ToolTest):
    def test_each_thread_computes_what_it_would_alone(self):
        for seed in range(PROGRAMS):
            rng = random.Random(seed)
            count = rng.choice([1, 1, 2, 4])
            functions = [make_function(rng, count) for _ in range(count)]
            path = self.write("random.ptx", program_ptx(functions))
            expected = [expected_output(functions, thread) for thread in range(THREADS)]
            for setting in SETTINGS:
                with self.subTest(seed=seed, setting=setting):
                    run = self.launch(path, f"--grid 1 --block {THREADS} --arg out=u32:{THREADS}:fill=12345", setting)
                    self.assertEqual(run.buffers["out"], expected)
