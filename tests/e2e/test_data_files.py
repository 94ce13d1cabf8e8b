"""Data files, as people and their programs save them, give the right values or a message."""

import ast
import struct

from support import PTX_HEAD, SIMT_RUN, STRUCT_CODES, ToolTest, pack

LAUNCH = "idle.ptx --grid 1 --block 1 --functional"
VALUES = [1.5, -2, 3, 1234.25]

TABLES = {
    "commas": "1.5,-2\n3,1234.25\n",
    "one column, no final line break": "1.5\n-2\n3\n1234.25",
    "spaces after commas": "1.5, -2, 3, 1234.25\n",
    "aligned columns": "   1.5       -2\n     3  1234.25\n",
    "tabs": "1.5\t-2\n3\t1234.25\n",
    "bars": "|1.5|-2|\n|3|1234.25|\n",
    "semicolons and decimal commas": "1,5;-2\n3;1234,25\n",
    "spaces and decimal commas": "1,5 -2\n3 1234,25\n",
    "quoted decimal commas": '"1,5","-2"\n"3","1234,25"\n',
    "commas between thousands": '1.5,-2\n3,"1,234.25"\n',
    "points between thousands": "1,5;-2\n3;1.234,25\n",
    "narrow spaces between thousands": "1,5;-2\n3;1\u202f234,25\n",
    "typeset minus": "1.5,\u22122\n3,1234.25\n",
    "exponents and signs": "+15e-1,-2.0E+00\n3.,1.23425e3\n",
    "title, header and blank rows": "2024 results, final\n,\nx,y\n\n1.5,-2\n,\n3,1234.25\n\n",
    "comments": "# made by hand; really\n1.5 -2\n# more\n3 1234.25\n",
    "margin and trailing separators": ";1.5;-2;\n;3;1234.25;\n",
    "carriage returns": "1.5,-2\r3,1234.25\r",
}

WRONG_TABLES = [
    ("1,2,3\n", "has 3 values, but 'x' has 4"),
    ("1,2\n3,4\n5,6\n", "has 6 values (3x2), but 'x' has 4"),
    ("", "has 0 values"),
    ("1,2\n3,oops\n", "data.csv:2:3: 'oops' is not a number"),
    ("1,2\n3,4\ntotal,10\n", "data.csv:3:1: 'total' is not a number"),
    ("1\n2\n#N/A\n3\n4\n", "data.csv:3:1: '#N/A' is not a number"),
    ("x,y\nNA,2\n3,4\n", "data.csv:2: 'NA,2' is skipped as a heading"),
    ("1,,2\n3,4\n", "data.csv:1: a value is missing"),
    ("1,2,3\n,4\n", "data.csv:2: a value is missing"),
    ("1,2\n3,4%\n", "'4%' is not a number"),
    ("1,234;2\n3;4\n", "data.csv:1:1: '1,234' could have decimals or thousands"),
    ("1.234;2\n3;4\n", "data.csv:1:1: '1.234' could have decimals or thousands"),
    ("1,5;2.5\n3;4\n", "'2.5' does not suit a file with a decimal comma"),
    ("1,5\n2,5\n3,5\n4,5\n", "add --decimal comma"),
    ("1,2\n3,1e39\n", "'1e39' is too large for f32"),
    ("PK\x03\x04\x00\x00\x01", "is not a text file"),
]


def npy(descr, shape, data, fortran_order=False, version=1):
    header = repr({"descr": descr, "fortran_order": fortran_order, "shape": shape}).encode() + b"\n"
    return b"\x93NUMPY" + bytes([version, 0]) + struct.pack("<H" if version == 1 else "<I", len(header)) + header + data


class DataFileTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("idle.ptx", PTX_HEAD + ".entry idle(.param .u64 x) { ret; }")

    def read(self, name, contents, buffer, *options):
        self.write(name, contents)
        return self.launch(LAUNCH, f"--arg 'x={buffer}:file={name}'", *options).buffers["x"]

    def misread(self, name, contents, buffer):
        self.write(name, contents)
        return self.refusal(LAUNCH, f"--arg x={buffer}:file={name}")

    def saved(self, buffer, name):
        self.run_tool(SIMT_RUN, LAUNCH, f"--arg x={buffer} --save x={name}")
        return (self.folder / name).read_bytes()

    def test_tables_in_many_dialects(self):
        for dialect, text in TABLES.items():
            with self.subTest(dialect):
                self.assertEqual(self.read("data.csv", text, "f32:4"), VALUES)

    def test_tables_in_many_encodings(self):
        for encoding in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]:
            with self.subTest(encoding):
                contents = "Größe;Maß\r\n1,5;–2\r\n3;1234,25\r\n".encode(encoding)
                self.assertEqual(self.read("Größe: a b.TXT", contents, "f64:4"), VALUES)

    def test_a_skipped_heading_is_mentioned(self):
        self.write("data.csv", "x\n1\n")
        self.assertIn("data.csv:1: 'x' is skipped", self.launch(LAUNCH, "--arg x=i32:1:file=data.csv").stderr)

    def test_wrong_and_ambiguous_tables(self):
        for text, message in WRONG_TABLES:
            with self.subTest(text):
                self.assertIn(message, self.misread("data.csv", text, "f32:4"))
        self.assertIn("data.csv:2:1: '256' does not fit u8", self.misread("data.csv", "1\n256\n", "u8:2"))
        self.assertIn("is 3x2, but 'x' is 2x3", self.misread("data.csv", "1,2\n3,4\n5,6\n", "u8:2x3"))

    def test_the_decimal_option_settles_ambiguity(self):
        self.assertEqual(self.read("a.csv", "1,250;2\n", "f32:2", "--decimal comma"), [1.25, 2])
        self.assertEqual(self.read("a.csv", "1,250;2\n", "f32:2", "--decimal point"), [1250, 2])
        self.assertEqual(self.read("a.csv", "1,5\n2,5\n", "f32:2", "--decimal comma"), [1.5, 2.5])

    def test_npy_of_either_byte_order_and_layout(self):
        self.assertEqual(self.read("a.npy", npy(">f8", (4,), struct.pack(">4d", *VALUES)), "f32:4"), VALUES)
        self.assertEqual(
            self.read("a.npy", npy(">i2", (2,), struct.pack(">2h", -2, 258), version=2), "i64:2"), [-2, 258]
        )
        self.assertEqual(self.read("a.npy", npy("|b1", (2,), b"\1\0"), "i32:2"), [1, 0])
        self.assertEqual(self.read("a.npy", npy("<u4", (), pack("u32", [7])), "u32:1"), [7])
        by_column = bytes(i * 12 + j * 4 + k for k in range(4) for j in range(3) for i in range(2))
        self.assertEqual(self.read("a.npy", npy("|u1", (2, 3, 4), by_column, True), "u8:24"), list(range(24)))

    def test_wrong_npy(self):
        for contents, message in [
            (npy("<i8", (2,), pack("i64", [1, 2**40])), "element 1, 1099511627776, does not fit i32"),
            (npy("<f4", (2,), pack("f32", [1, 0.5])), "element 1, 0.5, is not a whole number"),
            (npy("<i4", (3,), bytes(12)), "has 3 values"),
            (npy("<i4", (2,), bytes(7)), "promises 8 bytes of data, but 7 follow"),
            (npy("<c8", (2,), bytes(16)), "holds '<c8'"),
            (npy([("a", "<i4")], (2,), bytes(8)), "holds records"),
            (npy("<i4", (2,), bytes(8))[:20], "cut short"),
            (b"1,2\n", "is not a NumPy array file"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.misread("a.npy", contents, "i32:2"))

    def test_values_that_round_to_zero_are_mentioned(self):
        self.write("a.npy", npy("<f8", (2,), pack("f64", [1, 1e-60])))
        self.assertIn("1 of the values are too small for f32", self.launch(LAUNCH, "--arg x=f32:2:file=a.npy").stderr)

    def test_raw_files_must_have_the_exact_size(self):
        self.assertEqual(self.read("a.bin", pack("i16", [-1, 2]), "i16:2"), [-1, 2])
        self.assertIn("has 5 bytes", self.misread("a.bin", bytes(5), "i16:2"))
        self.assertIn("has 3 bytes", self.misread("a.bin", bytes(3), "i16:2"))
        self.assertIn("cannot read 'absent.bin'", self.refusal(LAUNCH, "--arg x=i16:2:file=absent.bin"))
        self.assertIn("cannot tell the format", self.misread("a.xlsx", bytes(4), "i16:2"))

    def test_images_are_read(self):
        self.assertEqual(self.read("a.pgm", b"P5\n# note\n2 1\n255\n\n ", "u8:2"), [10, 32])
        self.assertEqual(self.read("a.pgm", b"P5 1 1 65535 \1\2", "f32:1"), [258])
        self.assertEqual(self.read("a.ppm", b"P3\r\n1 1\r\n15\r\n1 2 15\r\n", "i32:3"), [1, 2, 15])
        self.assertIn("does not fit u8", self.misread("a.pgm", b"P5 1 1 65535 \1\2", "u8:1"))
        self.assertIn("promises 4 bytes", self.misread("a.pgm", b"P5 2 2 255 abc", "u8:4"))
        self.assertIn("is 1x2, but 'x' is 2x1", self.misread("a.pgm", b"P5 2 1 255 ab", "u8:2x1"))

    def test_images_are_written(self):
        self.assertEqual(self.saved("i32:2x3:iota", "a.pgm"), b"P5\n3 2\n255\n\0\1\2\3\4\5")
        self.assertEqual(self.saved("f32:1x1x3:list=1,2,258", "a.ppm"), b"P6\n1 1\n258\n\0\1\0\2\1\2")
        self.assertIn("HEIGHTxWIDTH", self.refusal(LAUNCH, "--arg x=u8:4 --save x=b.pgm"))
        self.assertIn("x[1] is -1", self.refusal(LAUNCH, "--arg x=i8:1x2:list=0,-1 --save x=b.pgm"))
        self.assertFalse((self.folder / "b.pgm").exists())

    def test_saved_npy_and_csv_follow_their_formats(self):
        contents = self.saved("i16:2x3:iota", "a.npy")
        self.assertEqual(contents[:10], b"\x93NUMPY\1\0" + struct.pack("<H", 118))
        self.assertEqual(
            ast.literal_eval(contents[10:128].decode()), {"descr": "<i2", "fortran_order": False, "shape": (2, 3)}
        )
        self.assertEqual(contents[128:], pack("i16", list(range(6))))
        self.assertEqual(self.saved("f32:2x2:list=0.1,-2", "a.csv"), b"0.1,-2\n0.1,-2\n")

    def test_every_type_survives_saving_and_reading(self):
        for type_name in STRUCT_CODES:
            contents = "uniform=-3,3" if type_name[0] == "f" else "randint=0,128"
            for name in ["a.csv", "a.npy"]:
                with self.subTest(type_name=type_name, name=name):
                    run = self.launch(LAUNCH, f"--arg x={type_name}:300:{contents} --save x={name}")
                    again = self.launch(LAUNCH, f"--arg x={type_name}:300:file={name}")
                    self.assertEqual(again.buffers, run.buffers)
