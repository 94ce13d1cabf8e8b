"""Finding a kernel, and giving it its arguments."""

import struct

from support import PTX_HEAD, SIMT_RUN, ToolTest

ONE_THREAD = "--grid 1 --block 1"


def echo_kernel(declaration, size, annotation="", entry="echo"):
    """A kernel that copies the bytes of its second parameter to its first."""
    copies = "".join(f"ld.param.u8 r, [value+{i}]; st.global.u8 [p+{i}], r;\n" for i in range(size))
    return (
        f".entry {entry}(.param .u64 out, .param {declaration}) {{\n{annotation}\n"
        f".reg .u64 p; .reg .u32 r; ld.param.u64 p, [out];\n{copies}ret; }}\n"
    )


FOLLOW_POINTER = (
    PTX_HEAD
    + """
.entry follow(.param .u64 out, .param .align 8 .b8 view[16]) {
    .reg .u64 p, q; .reg .u32 r;
    ld.param.u64 p, [out]; ld.param.u64 q, [view+8];
    ld.global.u32 r, [q]; st.global.u32 [p], r;
    ret;
}
.entry copy(.param .u64 to, .param .u64 from) {
    .reg .u64 p, q; .reg .u32 r;
    ld.param.u64 p, [to]; ld.param.u64 q, [from];
    ld.global.u32 r, [q]; st.global.u32 [p], r;
    ret;
}
.entry stage(.param .u64 out, .param .u64 .ptr .shared .align 4 scratch) {
    .reg .u64 p, q; .reg .u32 r;
    ld.param.u64 p, [out]; ld.param.u64 q, [scratch];
    st.shared.u32 [q+12], 5; ld.shared.u32 r, [q+12]; st.global.u32 [p], r;
    ret;
}
"""
)


class ValueTest(ToolTest):
    def echoed(self, declaration, size, value, annotation=""):
        self.write("echo.ptx", PTX_HEAD + echo_kernel(declaration, size, annotation))
        return bytes(self.launch("echo.ptx", ONE_THREAD, f"--arg out=u8:{size} --arg value={value}").buffers["out"])

    def refused(self, declaration, value, annotation=""):
        self.write("echo.ptx", PTX_HEAD + echo_kernel(declaration, 1, annotation))
        return self.refusal("echo.ptx", ONE_THREAD, f"--arg out=u8:1 --arg value={value}")

    def test_a_number_takes_the_type_of_its_parameter(self):
        self.assertEqual(self.echoed(".f32 value", 4, "3"), struct.pack("<f", 3))
        self.assertEqual(self.echoed(".f64 value", 8, "0.1"), struct.pack("<d", 0.1))
        self.assertEqual(self.echoed(".u64 value", 8, "-5000000000"), struct.pack("<q", -5000000000))
        self.assertEqual(self.echoed(".u8 value", 1, "true"), b"\1")

    def test_an_unsigned_ptx_parameter_takes_either_range(self):
        self.assertEqual(self.echoed(".u32 value", 4, "-2147483648"), struct.pack("<i", -(2**31)))
        self.assertEqual(self.echoed(".u32 value", 4, "4294967295"), b"\xff" * 4)
        self.assertIn("does not fit", self.refused(".u32 value", "4294967296"))
        self.assertIn("does not fit", self.refused(".u32 value", "-2147483649"))
        self.assertIn("does not fit i32", self.refused(".s32 value", "4294967295"))

    def test_annotations_narrow_the_type(self):
        self.assertIn("does not fit u32", self.refused(".u32 value", "-1", '//@ param value "n" "unsigned" u32'))
        self.assertIn("takes 0 or 1", self.refused(".u8 value", "2", '//@ param value "b" "bool" bool'))
        self.assertIn("takes a buffer", self.refused(".u64 value", "5", '//@ param value "p" "int *" pointer'))
        self.assertIn("takes a whole number", self.refused(".u64 value", "u8:4", '//@ param value "n" "long" i64'))
        half = self.echoed(".align 2 .b8 value[2]", 2, "1.5", '//@ param value "h" "__half" f16')
        self.assertEqual(half, struct.pack("<e", 1.5))

    def test_a_mangled_name_narrows_the_type(self):
        for code, size, value, message in [
            ("j", 4, "-1", "does not fit u32"),
            ("i", 4, "2147483648", "echo(int*out, int value)"),
            ("Pf", 8, "3", "takes a buffer"),
            ("m", 8, "u8:1", "takes a whole number"),
        ]:
            with self.subTest(code):
                self.write("echo.ptx", PTX_HEAD + echo_kernel(f".u{8 * size} value", 1, entry=f"_Z4echoPi{code}"))
                refusal = self.refusal("echo.ptx", ONE_THREAD, f"--arg out=u8:1 --arg value={value}")
                self.assertIn(message, refusal)

    def test_a_wrong_type_lists_the_parameters(self):
        message = self.refused(".u32 value", "2.5")
        self.assertIn("2.5 is not a whole number", message)
        self.assertIn("echo(.u64 out, .u32 value)", message)
        self.assertIn("takes a number", self.refused(".f32 value", "f32:4"))

    def test_structures_are_laid_out_as_in_c(self):
        value = self.echoed(".align 8 .b8 value[32]", 32, "struct:u8=1,f32=2,3,f64=4,i16=-5")
        self.assertEqual(value, struct.pack("<B3xff4xdh6x", 1, 2, 3, 4, -5))
        self.assertEqual(self.echoed(".align 4 .b8 value[8]", 8, "struct:u8=1,align=4,u8=2"), b"\1\0\0\0\2\0\0\0")
        self.assertEqual(self.echoed(".align 4 .b8 value[4]", 4, "struct:u8=1,2,3,4"), b"\1\2\3\4")

    def test_a_structure_of_the_wrong_size_is_refused(self):
        self.assertIn("the fields take 4 bytes", self.refused(".align 4 .b8 value[8]", "struct:i32=1"))
        self.assertIn("at least 12 bytes", self.refused(".align 4 .b8 value[8]", "struct:i32=1,2,3"))
        self.assertIn("the fields take 12 bytes", self.refused(".align 4 .b8 value[8]", "i32:3"))
        self.assertIn("a field is TYPE=VALUE", self.refused(".align 4 .b8 value[8]", "struct:1,2"))


class PointerTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("k.ptx", FOLLOW_POINTER)

    def test_a_pointer_into_another_argument(self):
        run = self.launch("k.ptx --kernel copy", ONE_THREAD, "--arg to=@from+3 --arg from=i32:4:list=9,1,1,1")
        self.assertEqual(run.buffers["from"], [9, 1, 1, 9])
        self.assertIn(
            "from 0 to 4 elements", self.refusal("k.ptx --kernel copy", ONE_THREAD, "--arg to=@from+5 --arg from=i32:4")
        )

    def test_a_null_pointer_faults(self):
        run = self.launch("k.ptx --kernel copy", ONE_THREAD, "--arg to=i32:1 --arg from=null", status=1)
        self.assertEqual([kind for kind, _ in run.findings], ["out-of-bounds"])

    def test_a_pointer_inside_a_structure(self):
        run = self.launch(
            "k.ptx --kernel follow",
            ONE_THREAD,
            "--buffer data=i32:8:iota",
            "--arg out=i32:1 --arg view=struct:i32=8,ptr=@data+6",
        )
        self.assertEqual(run.buffers["out"], [6])

    def test_a_local_argument_has_its_size(self):
        launch = f"k.ptx --kernel stage {ONE_THREAD} --arg out=i32:1 --arg scratch="
        self.assertEqual(self.launch(launch + "local:16").buffers["out"], [5])
        self.assertEqual([kind for kind, _ in self.launch(launch + "local:12", status=1).findings], ["out-of-bounds"])
        self.assertIn("takes local:BYTES", self.refusal(launch + "i32:4"))

    def test_arguments_match_by_name_or_else_in_order(self):
        launch = f"k.ptx --kernel copy {ONE_THREAD}"
        self.assertEqual(self.launch(launch, "--arg from=i32:1:fill=1 --arg to=i32:1:fill=2").buffers["to"], [1])
        in_order = self.launch(launch, "--arg from=i32:1:fill=1 --arg too=i32:1:fill=2")
        self.assertEqual(in_order.buffers["from"], [2])
        self.assertIn("no parameter is named 'too'", in_order.stderr)

    def test_a_wrong_count_lists_the_parameters(self):
        message = self.refusal("k.ptx --kernel copy", ONE_THREAD, "--arg to=i32:1")
        self.assertIn("copy takes 2 arguments, but --arg gives 1; missing: from", message)
        self.assertIn("copy(.u64 to, .u64 from)", message)
        self.assertIn("given twice", self.refusal("k.ptx --arg to=i32:1 --arg to=i32:1"))

    def test_symbols_must_exist_and_have_room(self):
        self.write("s.ptx", PTX_HEAD + ".const .u32 table[2] = {7, 8};\n.entry idle() { ret; }")
        self.assertEqual(self.launch("s.ptx", ONE_THREAD, "--symbol table=u32:2:none").buffers["table"], [7, 8])
        self.assertEqual(self.launch("s.ptx", ONE_THREAD, "--symbol table=u32:2").buffers["table"], [0, 0])
        self.assertIn("the variable has 8", self.refusal("s.ptx", ONE_THREAD, "--symbol table=u32:3"))
        self.assertIn("it has table", self.refusal("s.ptx", ONE_THREAD, "--symbol tabel=u32:2"))


class KernelNameTest(ToolTest):
    ENTRIES = ["_Z3sumIfLj256EEvv", "_Z3sumIjLj64EEvv", "_ZN4math5scaleEv", "_Z4onlyIiEvv", "plain"]

    def setUp(self):
        super().setUp()
        self.write("k.ptx", PTX_HEAD + "".join(f".entry {entry}() {{ ret; }}\n" for entry in self.ENTRIES))

    def test_every_spelling_finds_its_entry(self):
        for name, index in [
            ("sum<float,256>", 0),
            ("sum < float, 256u >", 0),
            ("_Z3sumIfLj256EEvv", 0),
            ("sum<unsigned, 64>", 1),
            ("sum<unsigned int,64>", 1),
            ("math::scale", 2),
            ("scale", 2),
            ("only", 3),
            ("plain", 4),
        ]:
            with self.subTest(name):
                run = self.launch("k.ptx", ONE_THREAD, f"--kernel '{name}'")
                self.assertEqual(run.stats["launches"][0]["entry"], self.ENTRIES[index])

    def test_an_unclear_name_lists_the_kernels(self):
        self.assertIn("'sum' fits 2 kernels", self.refusal("k.ptx --kernel sum", ONE_THREAD))
        self.assertRegex(self.refusal("k.ptx --kernel cale", ONE_THREAD), r"(?s)no kernel named 'cale'.*math::scale")
        self.assertRegex(self.refusal("k.ptx", ONE_THREAD), r"(?s)has 5 kernels.*plain\(\)")
        self.assertEqual(len(self.run_tool(SIMT_RUN, "k.ptx --list-kernels").stdout.splitlines()), 5)
