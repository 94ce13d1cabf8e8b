"""Buffers are filled by the rules of docs/command-line.md, and printed as they are."""

import math

from support import PTX_HEAD, SIMT_RUN, STRUCT_CODES, ToolTest, pack, unpack

IDLE = PTX_HEAD + ".entry idle(.param .u64 x) { ret; }"
# More than one batch of the generator, and not a whole number of them.
COUNT = 1100


def split_mix(seed, index):
    z = ((seed << 32) + index + 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def rounded(type_name, values):
    return unpack(type_name, pack(type_name, values))


class BufferTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("idle.ptx", IDLE)

    def filled(self, buffer):
        return self.launch("idle.ptx --grid 1 --block 1 --functional --arg", f"x={buffer}").buffers["x"]

    def printed(self, buffer, part="x"):
        return self.run_tool(SIMT_RUN, f"idle.ptx --grid 1 --block 1 --quiet --arg x={buffer} --print {part}").stdout

    def test_iota_converts_as_a_cast_does(self):
        self.assertEqual(self.filled("i8:300:iota"), [(i + 128) % 256 - 128 for i in range(300)])
        self.assertEqual(self.filled("f16:65521:iota"), rounded("f16", list(range(65520))) + [math.inf])
        self.assertEqual(self.filled("f64:3:iota"), [0, 1, 2])

    def test_randint_in_every_type(self):
        for type_name in STRUCT_CODES:
            low = 3 if type_name[0] == "u" else -20
            with self.subTest(type_name):
                self.assertEqual(
                    self.filled(f"{type_name}:{COUNT}:randint={low},100,7"),
                    [low + split_mix(7, i) % (100 - low) for i in range(COUNT)],
                )

    def test_randint_over_wide_ranges(self):
        for type_name, low, high in [
            ("u64", 0, 2**64),
            ("u64", 1, 2**64),
            ("i64", -(2**63), 2**62 + 1),
            ("u32", 0, 2**32),
            ("i32", 5, 6),
            ("f64", -(2**40), -(2**40) + 3),
            ("i32", 0, 2**20 - 1),
        ]:
            with self.subTest(low=low, high=high):
                self.assertEqual(
                    self.filled(f"{type_name}:{COUNT}:randint={low},{high}"),
                    [low + split_mix(0, i) % (high - low) for i in range(COUNT)],
                )

    def test_uniform_rounds_once_from_double_precision(self):
        for type_name, low, high in [("f16", -1e-4, 3e-4), ("f16", -9, 6e4), ("f32", -0.1, 7), ("f64", -0.1, 7)]:
            exact = [low + (high - low) * ((split_mix(2, i) >> 40) / 2**24) for i in range(COUNT)]
            with self.subTest(type_name):
                self.assertEqual(self.filled(f"{type_name}:{COUNT}:uniform={low},{high},2"), rounded(type_name, exact))

    def test_the_default_seed_is_the_position_among_arguments_and_symbols(self):
        self.write("two.ptx", PTX_HEAD + ".global .u32 g[4];\n.entry two(.param .u64 a, .param .u64 b) { ret; }")
        value = "u32:4:randint=0,1000"
        run = self.launch(
            f"two.ptx --grid 1 --block 1 --buffer e={value} --arg b={value} --symbol g={value}", f"--arg a={value}"
        )
        for seed, name in enumerate("bgae"):
            self.assertEqual(run.buffers[name], [split_mix(seed, i) % 1000 for i in range(4)])

    def test_lists_repeat(self):
        self.assertEqual(self.filled("i16:30001:list=1,-2,0x10"), [1, -2, 16] * 10000 + [1])
        self.assertEqual(self.filled("u64:2:fill=18446744073709551615"), [2**64 - 1] * 2)
        self.assertEqual(self.filled("i64:2:list=9007199254740993.0,1e3"), [2**53 + 1, 1000])
        self.assertEqual(pack("f32", self.filled("f32:1:fill=-0")), pack("f32", [-0.0]))
        self.assertEqual(self.filled("u8:3"), [0, 0, 0])
        self.assertEqual(self.filled("u8:0:fill=1"), [])

    def test_what_does_not_fit_is_refused(self):
        for buffer, message in [
            ("u8:4:fill=300", "300 does not fit u8 (0 to 255)"),
            ("u32:4:fill=-1", "-1 does not fit u32"),
            ("i32:4:list=1,2.5", "2.5 is not a whole number"),
            ("i32:4:fill=1.00000000000000000001", "not a whole number"),
            ("u64:1:fill=18446744073709551616", "does not fit u64"),
            ("u64:1:fill=0x10000000000000000", "does not fit u64"),
            ("f16:4:fill=70000", "too large for f16"),
            ("f32:4:fill=1e-50", "too small for f32"),
            ("f64:4:fill=1e999", "'1e999' is not a number that f64 can hold"),
            ("i32:2:list=1,2,3", "the list has 3 values"),
            ("i32:4:list=1,,3", "'' is not a number"),
            ("u8:4:randint=0,257", "the range does not fit u8"),
            ("i32:4:randint=5,5", "the range is empty"),
            ("f32:4:randint=0,2.5", "randint takes whole numbers"),
            ("f32:4:uniform=2,1", "LO must not be more than HI"),
            ("f32:4:uniform=0", "expected LO,HI"),
            ("float:4", "unknown type 'float'"),
            ("f32:-4", "'-4' is not a count"),
            ("f32:4:random", "unknown contents 'random'"),
            ("f32:99999999999", "memory_mb"),
            ("f32:4294967296x4294967296", "more than any GPU holds"),
        ]:
            with self.subTest(buffer):
                self.assertIn(message, self.refusal(f"idle.ptx --grid 1 --block 1 --arg x={buffer}"))

    def test_printing_keeps_rows_and_every_digit_that_matters(self):
        self.assertEqual(
            self.printed("i32:2x3:list=1,-20,3"), "x = i32[2][3]\n  [0]    1 -20   3\n  [3]    1 -20   3\n"
        )
        self.assertEqual(
            self.printed("f32:5:list=0.1,16777216,1.0000001,-inf,nan").split()[4:],
            ["0.1", "16777216", "1.0000001", "-inf", "nan"],
        )

    def test_printing_a_part(self):
        self.assertEqual(self.printed("u8:100:iota", "x[10:12]"), "x = u8[100]\n  [10]  10 11\n")
        self.assertEqual(self.printed("u8:100:iota", "x[99]"), "x = u8[100]\n  [99]  99\n")
        self.assertIn("within the 4 elements", self.refusal("idle.ptx --grid 1 --block 1 --arg x=u8:4 --print x[2:5]"))
