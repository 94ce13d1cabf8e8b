"""A seeded generator of programs that are both CUDA C and C, and free of undefined behaviour.

Each program is a function that one thread runs on its own slice of a global and of a shared array. One file holds
many, so that the compilers start rarely: block b of the kernel runs program b, and so does the host's main().
"""

import random
from collections.abc import Callable

THREADS = 8
WORDS = 64  # in each array; any index that is generated stays below this
RESULTS = 2 * WORDS
MOST_TRIPS = 12

INTEGERS = ["signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long long", "u64", "bool"]
REALS = ["float", "double"]
ARRAYS = ["global_words", "shared_words", "local_words", "pointer"]
MEMBERS = ["s.byte", "s.half", "s.word", "s.wide", "s.low", "s.middle", "t.byte", "t.word", "t.wide", "t.middle",
           "u.wide", "u.words[0]", "u.words[1]", "u.halves[1]", "u.bytes[2]", "u.bytes[7]", "q.x", "q.y", "q.z", "q.w",
           "small[0]", "small[1]", "small[2]", "small[3]"]
NUMBERS = [0, 1, 1, 2, 3, 4, 5, 7, 8, 10, 16, 31, 32, 100, 255, 256, 1000, 65535, 65536, 0x7FFFFFFF, 0x80000000,
           0xFFFFFFFF, 0x100000000, 0x7FFFFFFFFFFFFFFF]

PRELUDE = f"""
#ifdef __CUDACC__
#define THREAD_COUNT blockDim.x
#define PRODUCT_float __fmul_rn
#define PRODUCT_double __dmul_rn
#else
#include <stdbool.h>
#include <stdio.h>
#define THREAD_COUNT {THREADS}u
#define __device__
#define __noinline__
#define PRODUCT_float(a, b) ((float)(a) * (float)(b))
#define PRODUCT_double(a, b) ((double)(a) * (double)(b))
#endif
typedef unsigned long long u64;
typedef struct {{ signed char byte; unsigned short half; int word; u64 wide; unsigned low:5; int middle:11; }} Mixed;
typedef union {{ u64 wide; unsigned words[2]; short halves[4]; unsigned char bytes[8]; }} Overlay;
typedef struct __attribute__((aligned(16))) {{ int x, y, z, w; }} Quad;

__device__ long long whole(double x) {{ return x > -1e15 && x < 1e15 ? (long long)x : 77; }}
__device__ u64 bits(double x) {{ union {{ double d; u64 u; }} both; both.d = x; return x != x ? 1 : both.u; }}
__device__ Mixed stir(Mixed m, int by) {{ m.word ^= by; if (by & 1) return m; m.wide += m.byte; m.low++; return m; }}
__device__ __noinline__ Quad turn(Quad q, bool far) {{ Quad r = {{q.y, q.z, far ? q.x : q.w, q.x}}; return r; }}
__device__ void exchange(int *a, int *b) {{ int kept = *a; *a = *b; *b = kept; }}
__device__ bool contains(const int *words, int count, int low)
{{
    for (int i = 0; i < count; i++)
        if ((words[i] & 7) == low)
            return true;
    return false;
}}
__device__ void fill(int *words, u64 seed)
{{
    for (int i = 0; i < {WORDS}; i++)
        words[i] = (int)((seed + i) * 0x9E3779B97F4A7C15ull >> (32 + i % 3 * 12));
}}
"""

DRIVERS = f"""
#ifdef __CUDACC__
extern "C" __global__ void run_all(int *out)
{{
    __shared__ Quad shared[{THREADS}][{WORDS} / 4];
    run(blockIdx.x, threadIdx.x, out + (blockIdx.x * {THREADS} + threadIdx.x) * {RESULTS}, &shared[threadIdx.x][0].x);
}}
#else
int main(void)
{{
    for (int i = 0; i < PROGRAMS * {THREADS}; i++) {{
        Quad out[{RESULTS} / 4] = {{{{0}}}}, shared[{WORDS} / 4];
        run(i / {THREADS}, i % {THREADS}, (int *)out, (int *)shared);
        for (int k = 0; k < {RESULTS}; k++)
            printf("%d\\n", ((int *)out)[k]);
    }}
}}
#endif
"""


class Program:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.seed = seed
        self.integers = {f"v{i}": self.random.choice(INTEGERS) for i in range(6)}
        self.reals = {f"r{i}": self.random.choice(REALS) for i in range(2)}
        self.counters: list[str] = []  # of the loops around, each within 0..MOST_TRIPS
        self.names = 0

    def pick(self, *makers: Callable[[], str]) -> str:
        return self.random.choice(makers)()

    def one_of(self, words: str) -> str:
        return self.random.choice(words.split())

    def fresh_name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def index(self) -> str:
        i, j = (self.random.choice(self.counters + ["m", "n"]) for _ in range(2))
        k = self.random.randrange(4)
        return self.pick(lambda: i, lambda: f"{i} + {k}", lambda: f"{i} * {k} + {j} + {k}", lambda: f"{i} * m + {j}",
                         lambda: f"{MOST_TRIPS + k} - {i}", lambda: f"({i} + {k}) * 2 + m", lambda: str(k),
                         lambda: f"(unsigned){i} + {k}u", lambda: f"({self.integer(1)}) & {WORDS - 1}")

    def place(self) -> str:
        return self.pick(lambda: self.random.choice(list(self.integers)), lambda: self.random.choice(MEMBERS),
                         lambda: f"{self.random.choice(ARRAYS)}[{self.index()}]")

    def number(self) -> str:
        return f"{self.random.choice(NUMBERS)}{self.random.choice(['', '', 'u', 'll', 'ull'])}"

    def integer(self, depth: int) -> str:
        if depth <= 0:
            return self.pick(self.place, self.place, self.number, lambda: self.random.choice(self.counters + ["id"]))
        a, b = self.integer(depth - 1), self.integer(depth - 2)
        unsigned, kind = self.one_of("unsigned u64"), self.random.choice(INTEGERS)
        limit = 1 << self.random.randrange(2, 33)
        divisor = self.pick(lambda: str(self.random.choice(NUMBERS[1:])), lambda: f"(({b} & 63) + 1)",
                            lambda: f"{self.random.randrange(2, limit)}{self.one_of('u ll')}")
        count = self.pick(lambda: str(self.random.randrange(32)), lambda: f"({b} & 31)")
        return self.pick(
            lambda: f"(({unsigned}){a} {self.one_of('+ - *')} ({unsigned}){b})",
            lambda: f"((short){a} {self.one_of('+ - *')} (signed char){b})",
            lambda: f"((long long)(int){a} {self.one_of('+ - *')} (int){b})",
            lambda: f"({a} {self.one_of('& | ^')} {b})",
            lambda: f"({a} {self.one_of('/ %')} {divisor})",
            lambda: f"({a} >> {count})",
            lambda: f"(({unsigned}){a} << {count})",
            lambda: f"({self.one_of('~ ! -')}({unsigned}){a})",
            lambda: f"(({kind}){a})",
            lambda: f"({self.condition(depth - 1)} ? {a} : {b})",
            lambda: f"({a} {self.one_of('< >')} {b} ? {a} : {b})",
            lambda: self.condition(depth),
            lambda: f"whole({self.real(depth - 1)})",
        )

    def real(self, depth: int) -> str:
        kind = self.random.choice(REALS)
        if depth <= 0:
            return self.pick(lambda: self.random.choice(list(self.reals)), lambda: f"(({kind}){self.integer(1)})",
                             lambda: self.one_of("0.0f 1.0 0.1f 3.0f 2.5 1e10f"))
        a, b = self.real(depth - 1), self.real(depth - 2)
        return self.pick(lambda: f"({a} {self.one_of('+ - /')} {b})", lambda: f"PRODUCT_{kind}({a}, {b})",
                         lambda: f"(-{a})", lambda: f"(({kind}){a})", lambda: f"({self.condition(0)} ? {a} : {b})")

    def condition(self, depth: int) -> str:
        relation = self.one_of("< <= > >= == !=")
        simple = [lambda: f"({self.integer(depth - 1)} {relation} {self.integer(depth - 1)})",
                  lambda: f"(THREAD_COUNT {relation} {self.one_of('7 8')})",
                  lambda: f"(({self.place()} & 3) {relation} {self.random.randrange(3)})",
                  lambda: f"({self.random.choice(self.counters + ['m'])} {relation} {self.one_of('0 1 2 n')})"]
        if depth <= 0:
            return self.pick(*simple)
        return self.pick(*simple, lambda: f"({self.real(depth - 1)} {relation} {self.real(0)})",
                         lambda: f"({self.condition(depth - 1)} {self.one_of('&& ||')} {self.condition(depth - 1)})",
                         lambda: f"(!{self.condition(depth - 1)})",
                         lambda: f"contains({self.random.choice(ARRAYS)}, {self.one_of('3 n')}, m)")

    def assignment(self) -> str:
        array, other = self.random.choice(ARRAYS), self.random.choice(ARRAYS)
        quad = f"((Quad *){array})[{self.random.choice(self.counters + ['m'])}]"
        return self.pick(
            *[lambda: f"{self.place()} {self.one_of('= = ^= |=')} {self.integer(self.random.randrange(4))};"] * 4,
            *[lambda: f"{self.place()} {self.one_of('+= -= *=')} (u64){self.integer(self.random.randrange(2))};"] * 4,
            lambda: f"{self.random.choice(list(self.reals))} {self.one_of('= +=')} {self.real(2)};",
            lambda: f"{self.one_of('s t')} = stir({self.one_of('s t')}, (int){self.integer(1)});",
            lambda: self.random.choice([f"q = {quad};", f"{quad} = q;", f"q = turn(q, {self.condition(0)});"]),
            lambda: f"exchange(&{array}[{self.index()}], &{self.random.choice([f'{other}[{self.index()}]', 'q.y'])});",
            lambda: f"pointer = {self.condition(0)} ? {array} : {other};",
        )

    def loop(self, depth: int) -> str:
        i, step = self.fresh_name("i"), self.one_of("1 1 2 3 m+1")
        low, high = self.one_of("0 0 1 m"), self.random.choice(["n", "n", str(self.random.randrange(MOST_TRIPS + 1))])
        self.counters.append(i)
        body = self.block(depth - self.random.randrange(1, 3))
        self.counters.pop()
        pragma = self.random.choice(["", "", "", "\n#pragma unroll\n", f"\n#pragma unroll {self.one_of('1 2 3 4')}\n"])
        kind, array = self.one_of("int int int unsigned long short"), self.random.choice(ARRAYS[:3])
        return self.random.choice([
            *[f"{pragma}for ({kind} {i} = {low}; {i} {self.one_of('< < <=')} {high}; {i} += {step}) {body}"] * 4,
            f"{pragma}for (int {i} = {high}; {i} {self.one_of('> >=')} {low}; {i} -= {step}) {body}",
            f"{pragma}for ({kind} {i} = {high}; {i} {self.one_of('> !=')} 0; {i}{self.one_of('-- /=2')}) {body}",
            f"{{ int {i} = {high}; while ({i}-- > 0 && {self.condition(0)}) {body} }}",
            f"{{ int {i} = {high}; while ({i}--{self.random.choice(['', ' > 0'])}) {body} }}",
            f"for (int *p{i} = {array}, {i} = 0; p{i} != {array} + {high}; *p{i}++ ^= {i}++) {body}",
            f"for (int *p{i} = {array} + {high}, {i} = 0; p{i} > {array}; *--p{i} ^= {i}++) {body}",
            f"{{ {kind} {i} = {low}; do {body} while (++{i} < {high}); }}",
        ])

    def switch(self, depth: int) -> str:
        labels = [f"case {n}:" for n in self.random.sample(range(-2, 9), self.random.randrange(1, 7))] + ["default:"]
        self.random.shuffle(labels)
        arms = "".join(f"{label} {self.block(depth - 2)} {self.one_of('break; break; ;')}\n" for label in labels)
        return f"switch ((int){self.integer(1)} % 9) {{\n{arms}}}"

    def jump(self, depth: int) -> str:
        """A jump forward, or into the middle of a cycle, which then has two entries."""
        label, top, turns = (self.fresh_name(stem) for stem in ("label", "top", "turns"))
        start = f"if ({self.condition(1)}) goto {label}; {top}: {self.block(depth - 1)} {label}: {self.assignment()}"
        return f"{{ int {turns} = {self.one_of('0 m')}; {start} if ({turns}-- > 0) goto {top}; }}"

    def statement(self, depth: int) -> str:
        if depth <= 0 or self.random.random() < 0.45:
            return self.assignment()
        leave = self.random.choice(["goto done;"] + ["break;", "continue;"] * 2 * len(self.counters))
        return self.pick(
            *[lambda: self.loop(depth)] * 5,
            *[lambda: f"if ({self.condition(2)}) {self.block(depth - 1)}"] * 2,
            *[lambda: f"if ({self.condition(1)}) {self.block(depth - 1)} else {self.block(depth - 1)}"] * 2,
            lambda: f"if ({self.condition(0)} && {self.condition(1)}) {leave}",
            lambda: self.pick(lambda: self.switch(depth), lambda: self.jump(depth)),
        )

    def block(self, depth: int) -> str:
        return "{\n" + "".join(self.statement(depth) + "\n" for _ in range(self.random.randrange(1, 4))) + "}"

    def text(self) -> str:
        variables = self.integers | self.reals
        declarations = "".join(f"{variables[name]} {name} = global_words[{i}];\n" for i, name in enumerate(variables))
        results = list(self.integers) + [f"bits({name})" for name in self.reals] + MEMBERS
        folded = (f"(u64){result} % 4294967291u" for result in results)
        stores = "".join(f"global_words[{WORDS + i}] = (int)({result});\n" for i, result in enumerate(folded))
        body = "".join(self.statement(3) + "\n" for _ in range(5))
        return f"""
__device__ void program_{self.seed}(int id, int *global_words, int *shared_words)
{{
Quad local_quads[{WORDS} / 4], q = {{id, 1, -2, 3}};
int *local_words = (int *)local_quads, *pointer = global_words, small[4] = {{id, 5}};
fill(global_words, id + {self.seed}ull * 64);
fill(shared_words, id * 77);
fill(local_words, id * 99);
const int m = global_words[9] & 3, n = (unsigned)global_words[10] % {MOST_TRIPS + 1};
Mixed s = {{1, 2, id, 4, 5, -6}}, t = s;
Overlay u = {{id * 0x0123456789ABCDEFull}};
{declarations}{body}done:
{stores}for (int i = 0; i < {WORDS}; i++)
    global_words[{RESULTS - 1} - i % 16] ^= shared_words[i] ^ local_words[i] >> 1;
}}
"""


def source(seeds: range) -> str:
    """A file with a program for each seed."""
    cases = "".join(f"case {i}: program_{seed}(id, out, shared); break;\n" for i, seed in enumerate(seeds))
    run = f"__device__ void run(int program, int id, int *out, int *shared)\n{{\nswitch (program) {{\n{cases}}}\n}}\n"
    return f"#define PROGRAMS {len(seeds)}\n{PRELUDE}{''.join(Program(seed).text() for seed in seeds)}{run}{DRIVERS}"
