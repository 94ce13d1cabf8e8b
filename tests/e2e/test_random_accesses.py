"""Seeded random accesses under every coalescing and banking rule, against plain models of docs/memory-rules.md.

They go through simt-run, so they also cover the cache of address patterns and the fast paths in front of the rules."""

import itertools
import os
import random

from support import PTX_HEAD, ToolTest, pack

REQUESTS = 60 if os.environ.get("SIMT_SHORT_TESTS") else 300
SPAN = 8192
INACTIVE = 0xFFFFFFFF
OPERANDS = {1: ("u8", "v"), 2: ("u16", "v"), 4: ("u32", "v"), 8: ("v2.u32", "{v, w}"), 16: ("v4.u32", "{v, w, x, y}")}


def random_requests(rng, width):
    """Each maps its active lanes to their offsets. Shapes come back at other offsets, as they do in real kernels."""
    def shape():
        stride, together, flip = rng.choice([0, 1, 1, 1, 2, 3, 8, 33]), rng.choice([1, 1, 2, 8]), rng.choice([0, 0, 1])
        spread = rng.choice([2, 16, 64, 512])
        index = rng.choice([lambda k: (k ^ flip) // together * stride] * 3 + [
            lambda k: 31 - k, lambda k: k // 4 * 2 + k % 2, lambda k: rng.randrange(spread)])
        mask = rng.choice([INACTIVE] * 3 + [rng.getrandbits(32), 0xFFFF << 16, INACTIVE >> rng.randrange(32), 0])
        indices = {lane: index(lane) for lane in range(32) if mask >> lane & 1}
        if indices and rng.random() < 0.2:
            indices[rng.choice(list(indices))] = rng.randrange(spread)
        return indices

    shapes = [shape() for _ in range(REQUESTS // 3)]
    starts = [rng.choice([128 * rng.randrange(32), width * rng.randrange(256)]) for _ in range(REQUESTS)]
    return [{lane: (start + width * index) % SPAN for lane, index in rng.choice(shapes).items()} for start in starts]


def groups(request, lanes):
    parts = ({lane: at for lane, at in request.items() if lane // lanes == part} for part in range(32 // lanes))
    return [part for part in parts if part]


def units(group, size):
    return {at // size for at in group.values()}


def strict_bytes(half, width):
    starts = {at - lane % 16 * width for lane, at in half.items()}
    is_in_order = width >= 4 and len(starts) == 1 and starts.pop() % min(16 * width, 128) == 0
    return 16 * width if is_in_order else 32 * len(half)


def segment_bytes(half, width):
    size, total = min(32 * width, 128), 0
    for segment in units(half, size):
        inside = {lane: at for lane, at in half.items() if at // size == segment}
        total += min(smaller for smaller in (32, 64, 128) if len(units(inside, smaller)) == 1)
    return total


def moved_bytes(rule, request, width, is_load):
    if rule in ("strict", "segments"):
        return sum((strict_bytes if rule == "strict" else segment_bytes)(half, width) for half in groups(request, 16))
    size = 128 if rule == "lines" and is_load else 32
    lanes = 128 // max(width, 4) if rule == "lines" else 32
    return sum(size * len(units(group, size)) for group in groups(request, lanes))


def half_warp_passes(half, is_load):
    if not is_load:
        return max(sum(at // 4 % 16 == bank for at in set(half.values())) for bank in range(16))
    waiting, passes = list(half.values()), 0
    while waiting:
        broadcast, passes = waiting[0] // 4, passes + 1
        waiting = [at for at in waiting if at // 4 != broadcast]
        for bank in {at // 4 % 16 for at in waiting} - {broadcast % 16}:
            waiting.remove(next(at for at in waiting if at // 4 % 16 == bank))
    return passes


def group_passes(rule, request, width, is_load):
    """The passes of each lane group."""
    if rule == "half-warp":
        return [half_warp_passes(half, is_load) for half in groups(request, 16)] * max(width // 4, 1)
    lanes = 128 // max(width, 4)
    is_paired = any(all(request.get(lane ^ flip, at) == at for lane, at in request.items()) for flip in (1, 2))
    if rule == "volta" and is_load and width > 4 and is_paired:
        lanes *= 2
    passes = []
    for group in groups(request, lanes):
        words = {(at + byte) // 4 for at in group.values() for byte in range(width)}
        passes.append(max(sum(word % 32 == bank for word in words) for bank in range(32)))
    return [count + (rule == "fermi" and width == 16) for count in passes]


def kernel(space, width, is_load):
    """One warp makes the requests. Byte i of either memory starts as i % 251, and a lane adds up what it loads."""
    suffix, registers = OPERANDS[width]
    access = f"ld.{space}.{suffix} {registers}, [at]" if is_load else f"st.{space}.{suffix} [at], {registers}"
    copy = "".join(f"ld.global.u32 v, [at+{row}]; st.shared.u32 [base+{row}], v;\n" for row in range(0, SPAN, 128))
    return f"""{PTX_HEAD}.const .u32 offsets[{32 * REQUESTS}];
        .entry requests(.param .u64 data, .param .u64 sums) {{
            .reg .b64 base, at, next; .reg .b32 lane, offset, count, sum, v, w, x, y; .reg .pred p;
            .shared .align 128 .b8 tile[{SPAN}];
            mov.u32 lane, %laneid; ld.param.u64 base, [data];
            {'mad.wide.u32 at, lane, 4, base; mov.u64 base, tile; mad.wide.u32 base, lane, 4, base;' + copy +
             'mov.u64 base, tile; bar.sync 0;' if space == 'shared' else ''}
            mov.u64 next, offsets; mad.wide.u32 next, lane, 4, next; mov.u32 count, 0; mov.u32 sum, 0;
        again:
            mov.u32 v, lane; mov.u32 w, 0; mov.u32 x, 0; mov.u32 y, 0;
            ld.const.u32 offset, [next]; mad.wide.u32 at, offset, 1, base; setp.ne.u32 p, offset, {INACTIVE};
            @p {access};
            add.u32 v, v, w; add.u32 x, x, y; add.u32 v, v, x; @p add.u32 sum, sum, v;
            add.u64 next, next, 128; add.u32 count, count, 1; setp.lt.u32 p, count, {REQUESTS}; @p bra again;
            ld.param.u64 at, [sums]; mad.wide.u32 at, lane, 4, at; red.global.add.u32 [at], sum;
        }}"""


class RandomAccessTest(ToolTest):
    def runs(self, space, setting, rules):
        memory = bytes(i % 251 for i in range(SPAN))
        self.write("data.bin", memory)
        for seed, (rule, width, is_load) in enumerate(itertools.product(rules, OPERANDS, (True, False))):
            rng = random.Random(seed)
            requests = random_requests(rng, width)
            self.write("offsets.bin", pack("u32", [r.get(lane, INACTIVE) for r in requests for lane in range(32)]))
            run = self.launch(self.write("requests.ptx", kernel(space, width, is_load)), "--grid 1 --block 32",
                              f"--arg data=u8:{SPAN}:file=data.bin --arg sums=u32:32 --set {setting}={rule}",
                              f"--symbol offsets=u32:{32 * REQUESTS}:file=offsets.bin",
                              rng.choice(["", "--functional", "--functional --vector-build portable"]))
            with self.subTest(rule, width=width, is_load=is_load):
                if is_load:
                    self.check_loaded(run, memory, requests, width)
                elif space == "global":
                    self.check_stored(run, bytearray(memory), requests, width)
            yield run.counters, rule, width, is_load, [request for request in requests if request]

    def check_loaded(self, run, memory, requests, width):
        words = range(0, width, 4)
        sums = [sum(int.from_bytes(memory[r[lane] + word:][:min(width, 4)], "little")
                    for r in requests if lane in r for word in words) for lane in range(32)]
        self.assertEqual(run.buffers["sums"], [total % 2**32 for total in sums])

    def check_stored(self, run, memory, requests, width):
        for lane, at in (item for request in requests for item in request.items()):
            memory[at:at + width] = lane.to_bytes(width, "little")
        self.assertEqual(bytes(run.buffers["data"]), memory)

    def test_coalescing(self):
        for counters, rule, width, is_load, requests in self.runs("global", "coalescing",
                                                                  ["strict", "segments", "lines", "sectors"]):
            with self.subTest(rule, width=width, is_load=is_load):
                prefix = "global_load_" if is_load else "global_store_"
                self.assertEqual([counters[prefix + key] for key in ("requests", "sectors", "bytes_used")],
                                 [len(requests), sum(moved_bytes(rule, r, width, is_load) for r in requests) // 32,
                                  sum(width * len(set(r.values())) for r in requests)])

    def test_banks(self):
        for counters, rule, width, is_load, requests in self.runs("shared", "banking", ["half-warp", "fermi", "volta"]):
            with self.subTest(rule, width=width, is_load=is_load):
                passes = [count for request in requests for count in group_passes(rule, request, width, is_load)]
                filling = SPAN // (64 if rule == "half-warp" else 128)
                self.assertEqual(counters["shared_load_wavefronts"], sum(passes) * is_load)
                self.assertEqual(counters["shared_store_wavefronts"], filling + sum(passes) * (not is_load))
                self.assertEqual(counters["shared_bank_conflicts"], sum(passes) - len(passes))
