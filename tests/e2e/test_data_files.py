"""Data files, as people and their programs save them, give the right values or a message."""

import ast
import os
import shutil
import struct
import unittest
from unittest import mock

from support import PTX_HEAD, SIMT_RUN, STRUCT_CODES, ToolTest, pack
from surroundings import SYSTEM_PYTHON, system_python_has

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
    "one column with decimal commas": "1,5\n-2\n3\n1234,25\n",
    "pandas": ",a,b\n0,1.5,-2.0\n1,3.0,1234.25\n",
    "pandas without names": ",0,1\n0,1.5,-2.0\n1,3.0,1234.25\n",
    "R, with names of rows": '"";"V1";"V2"\n"first";1,5;-2\n"2.5";3;1234,25\n',
    "a column of remarks": "x,y,state\n1.5,-2,checked\n3,1234.25,\n",
    "a Python list": "[[1.5, -2],\n [3, 1234.25]]\n",
    "a C initialiser": "{\n    // weights\n    {1.5f, -2.f},\n    {3.0f, 1234.25f},\n}\n",
    "a C declaration": "// weights\nconst float w[2][2] =\n{\n    {1.5f, -2}, // row 0\n    {3, 1234.25f}\n};\n",
    "NumPy's repr": "array([[ 1.5, -2.  ],\n       [ 3.  , 1234.25]],\n      dtype=float32)\n",
    "a Python assignment": "w = np.array([1.5, -2, 3, 1234.25])  # 4 weights\n",
    "comments after values": "1.5,-2 # 2 of them\n3,1234.25\n",
    "a title with brackets": "x = [mm]\n1.5,-2\n3,1234.25\n",
    "titles that start with digits": "2x2 filter\n2024-05-01\n1.5,-2\n3,1234.25\n",
    "invisible marks": "\u200e1.5,\u200b-2\n3,1234.25\n",
    "carriage returns": "1.5,-2\r3,1234.25\r",
}

WRONG_TABLES = [
    ("1,2,3\n", "has 3 values, but 'x' has 4"),
    ("1,2\n3,4\n5,6\n", "has 6 values (3x2), but 'x' has 4"),
    ("", "has 0 values"),
    ("1,2\n3,oops\n", "data.csv:2:3: 'oops' is not a number"),
    ("1,2\n3,4\ntotal,10\n", "data.csv:3:1: 'total' is not a number"),
    ("1\n2\n#N/A\n3\n4\n", "data.csv:3:1: '#N/A' is not a number"),
    ("1\n2\n#NV\n3\n4\n", "data.csv:3:1: '#NV' is not a number"),
    ("1 2\n3 #N/A 4\n", "data.csv:2:3: '#N/A' is not a number"),
    ("w[4] = {1, 2,\n 3, oops};\n", "data.csv:2:5: 'oops' is not a number"),
    ("a = [1, 2]\nb = [3, 4]\n", "data.csv:2:1: 'b =  3' is not a number"),
    ("x,y\nNA,2\n3,4\n", "data.csv:2: 'NA,2' is skipped as a heading"),
    ("1,,2\n3,4\n", "data.csv:1: a value is missing"),
    ("1,2,3\n,4\n", "data.csv:2: a value is missing"),
    ("1,2\n3,4%\n", "'4%' is not a number"),
    ("1,234;2\n3;4\n", "data.csv:1:1: '1,234' could have decimals or thousands"),
    ("1.234;2\n3;4\n", "data.csv:1:1: '1.234' could have decimals or thousands"),
    ("1,5;2.5\n3;4\n", "'2.5' does not suit a file with a decimal comma"),
    ("1,5\n2,5\n3,5\n4,5\n", "add --decimal comma"),
    ("1 000\n2\n3\n4\n", "its spaces are taken to separate values"),
    ("NA,2\n3,4\n", "data.csv:1:1: 'NA' is not a number, and just one row is missing"),
    ("0,1\n5,6\n7,8\n", "data.csv:1: if this row only numbers the columns"),
    ("1,2,\n3,4,5\n", "its rows differ in length"),
    ("x,y,z\n1,2,3kg\n3,4,5kg\n", "'3kg' is not a number"),
    ("x,y,z\n1,2,NA\n3,4,5\n", "'NA' is not a number"),
    ("1,2,NA\n3,4,NA\n", "'NA' is not a number"),
    ("1,2\n3,1e39\n", "'1e39' is too large for f32"),
    ("PK\x03\x04\x00\x00\x01", "is not a text file"),
]


def npy(descr, shape, data, fortran_order=False, version=1):
    header = repr({"descr": descr, "fortran_order": fortran_order, "shape": shape}).encode() + b"\n"
    return b"\x93NUMPY" + bytes([version, 0]) + struct.pack("<H" if version == 1 else "<I", len(header)) + header + data


class DataTest(ToolTest):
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


class DataFileTest(DataTest):
    def test_tables_in_many_dialects(self):
        for dialect, text in TABLES.items():
            with self.subTest(dialect):
                self.assertEqual(self.read("data.csv", text, "f32:4"), VALUES)

    def test_tables_in_many_encodings(self):
        for encoding in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]:
            with self.subTest(encoding):
                contents = "Größe;Maß\r\n1,5;–2\r\n3;1234,25\r\n".encode(encoding)
                self.assertEqual(self.read("Größe: a b.TXT", contents, "f64:4"), VALUES)

    def test_whatever_is_skipped_guessed_or_changed_is_mentioned(self):
        for text, message in [
            ("x\n1\n2\n", "data.csv:1: 'x' is skipped"),
            (",x\n0,1\n1,2\n", "skipped as the labels of the rows"),
            ("x,name\n1,a\n2,b\n", "from column 2 on there is only text"),
            ("1.250;2.500\n", "'1.250' is taken to have decimals"),
            ("16777217,16777218\n", "1 of the integers have more digits than f32 holds"),
        ]:
            with self.subTest(text):
                self.write("data.csv", text)
                self.assertIn(message, self.launch(LAUNCH, "--arg x=f32:2:file=data.csv").stderr)
        self.write("data.csv", "0.1,1e15\n")
        self.assertEqual(self.launch(LAUNCH, "--arg x=f32:2:file=data.csv").stderr, "")

    def test_a_path_may_start_in_the_home_folder(self):
        self.write("home/a.tsv", "1\t2\n")
        with mock.patch.dict(os.environ, HOME=str(self.folder / "home")):
            self.assertEqual(self.launch(LAUNCH, "--arg x=i32:2:file=~/a.tsv").buffers["x"], [1, 2])
            idle = (self.folder / "idle.ptx").read_text()
            self.write("deep/k.ptx", "// simt-run --arg x=i32:2:file=~/a.tsv\n" + idle)
            self.run_tool(SIMT_RUN, "deep/k.ptx --grid 1 --block 1 --save x=~/b.csv")
        self.assertEqual((self.folder / "home/b.csv").read_text(), "1\n2\n")

    def test_shapes_may_differ_only_by_joined_dimensions(self):
        contents = npy("|u1", (4, 3, 2), bytes(range(24)))
        for shape in ["24", "4x6", "12x2", "1x4x3x2"]:
            self.assertEqual(self.read("a.npy", contents, f"u8:{shape}"), list(range(24)))
        for shape in ["4x2x3", "6x4", "2x3x4"]:
            self.assertIn("rows come first", self.misread("a.npy", contents, f"u8:{shape}"))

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
        self.assertEqual(self.read("a.csv", "1,234.5\n7\n", "f32:2", "--decimal point"), [1234.5, 7])
        self.assertEqual(self.read("a.csv", "1\u00a0234,5\t7\n", "f32:2", "--decimal comma"), [1234.5, 7])
        self.assertIn("could have decimals or thousands", self.misread("a.csv", "1.000\n25\n", "i32:2"))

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
        self.assertEqual(self.read("a.pgm", "P2 2 1 9\r\n3 4".encode("utf-16"), "u8:2"), [3, 4])
        self.assertEqual(self.read("a.pnm", b"P5 2 1 255\nab\n", "u8:2"), [97, 98])
        self.assertIn("but 3 follow", self.misread("a.pgm", b"P5 2 1 255\n\na\n", "u8:2"))
        self.assertIn("written as text", self.misread("a.pgm", b"P5 2 1 255\r\n\r\na", "u8:2"))
        self.assertIn("sample 1 is 16", self.misread("a.pgm", b"P5 2 1 15 \x0f\x10", "u8:2"))
        self.assertIn("does not fit u8", self.misread("a.pgm", b"P5 1 1 65535 \1\2", "u8:1"))
        self.assertIn("promises 4 bytes", self.misread("a.pgm", b"P5 2 2 255 abc", "u8:4"))
        self.assertIn("is 1x2, but 'x' is 2x1", self.misread("a.pgm", b"P5 2 1 255 ab", "u8:2x1"))

    def test_images_are_written(self):
        self.assertEqual(self.saved("i32:2x3:iota", "a.pgm"), b"P5\n3 2\n255\n\0\1\2\3\4\5")
        self.assertEqual(self.saved("f32:1x1x3:list=1,2,258", "a.ppm"), b"P6\n1 1\n258\n\0\1\0\2\1\2")
        self.assertEqual(self.saved("f32:1x3:list=0,0.2,1", "a.pnm"), b"P5\n3 1\n255\n\0\x33\xff")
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
            for name in ["a.csv", "a.tsv", "a.npy"]:
                with self.subTest(type_name=type_name, name=name):
                    run = self.launch(LAUNCH, f"--arg x={type_name}:300:{contents} --save x={name}")
                    again = self.launch(LAUNCH, f"--arg x={type_name}:300:file={name}")
                    self.assertEqual(again.buffers, run.buffers)


NUMPY_SCRIPT = r"""
import itertools, subprocess, sys, numpy
def through_simt(name, type_name, saved):
    subprocess.run([*sys.argv[1:], f"--arg=x={type_name}:2x3x4:file={name}", f"--save=x={saved}"], check=True)
    return numpy.load(saved) if saved.endswith("npy") else numpy.loadtxt(saved, delimiter=",").reshape(2, 3, 4)
numbers = numpy.random.default_rng(1).normal(size=(2, 3, 4))
for code, order, layout in itertools.product("i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split(), "<>", "CF"):
    size = int(code[1])
    values = numbers if code[0] == "f" else abs(numbers) * 2.0 ** (8 * size - 3) * (-1 if code[0] == "i" else 1)
    array = values.astype(order + code, order=layout)
    numpy.save("in.npy", array)
    back = through_simt("in.npy", f"{code[0]}{8 * size}", "out.npy")
    assert back.dtype == numpy.dtype(code) and (back == array).all(), (code, order, layout)
for delimiter in " ,;\t":
    numpy.savetxt("in.txt", numbers.reshape(6, 4), delimiter=delimiter, header="a b c d")
    assert (through_simt("in.txt", "f64", "out.csv") == numbers).all(), delimiter
    assert (through_simt("in.txt", "f16", "out.npy") == numbers.astype("f2")).all(), delimiter
print("done")
"""


class OtherProgramsTest(DataTest):
    @unittest.skipUnless(system_python_has("numpy"), "NumPy is not installed")
    def test_numpy_gets_back_what_it_saved(self):
        done = self.run_tool(SYSTEM_PYTHON, self.write("script.py", NUMPY_SCRIPT), SIMT_RUN, LAUNCH, "--quiet")
        self.assertEqual(done.stdout, "done\n")

    @unittest.skipUnless(shutil.which("pnmtoplainpnm"), "Netpbm is not installed")
    def test_netpbm_gets_back_what_it_saved(self):
        def samples(name):
            words = self.run_tool("pnmtoplainpnm", name).stdout.split()
            return words[:3], [int(word) for word in words[4:]]

        makers = {"pgmnoise -randomseed=1 7 5": "5x7", "ppmrainbow -width=7 -height=5 red blue": "5x7x3"}
        for maker, shape in makers.items():
            for change in ["cat", "pamdepth 65535", "pamdepth 1023 -plain", "pamdepth 15"]:
                with self.subTest(maker, change=change):
                    self.run_tool(f"sh -c '{maker} | {change} > in.pnm'")
                    run = self.launch(LAUNCH, f"--arg x=u16:{shape}:file=in.pnm --save x=out.pnm")
                    self.assertEqual(run.buffers["x"], samples("in.pnm")[1])
                    self.assertEqual(samples("out.pnm"), samples("in.pnm"))
