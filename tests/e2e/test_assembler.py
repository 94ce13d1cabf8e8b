"""simt-as on PTX: what it prints, what it refuses, and whether ptxas agrees with the opcode table."""

import random
import re
import shutil
import sys
import unittest

from support import HARDWARE, ROOT, SIMT_AS, ToolTest

sys.path.append(str(ROOT / "tools" / "scripts"))
import describe_isa  # noqa: E402

CASES = ROOT / "tests" / "e2e" / "assembler"
LEGAL = sorted(CASES.glob("legal/*.ptx"))
needs_ptxas = unittest.skipUnless(shutil.which("ptxas"), "ptxas is not installed")

FORMS_HEAD = """.version 8.6
.target sm_90
.address_size 64
.func callee() { ret; }
.entry forms() {
.reg .pred pred; .reg .b8 b8; .reg .b16 b16; .reg .b32 b32; .reg .b64 b64;
label: labels: .branchtargets label;
"""


def register_of(type_name):
    """Each register is named after its type, and one of bits fits any type of its size."""
    if type_name == "pred":
        return type_name
    sizes = {"e4m3x2": 16, "e5m2x2": 16, "pointer": 64}
    bits = sizes.get(type_name) or int(re.search(r"\d+", type_name)[0]) * (2 if type_name.endswith("x2") else 1)
    return f"b{bits}"


def vector_of(register, count):
    return "{" + ", ".join([register] * count) + "}"


def write_operands(form, modifiers, types):
    count = next((int(word[1]) for word in modifiers if re.fullmatch(r"v\d", word)), 1)
    coordinates = 1 if "1d" in modifiers else 2 if {"2d", "a1d"} & set(modifiers) else 4
    dimensions = 1 if {"1d", "a1d"} & set(modifiers) else 2 if {"2d", "a2d"} & set(modifiers) else 4
    sampling = ["b32"] * ("level" in modifiers) + [vector_of("b32", dimensions)] * 2 * ("grad" in modifiers)
    fixed = {
        "address": ["[b64]"], "handle": ["[b64]"], "image": [f"[b64, {vector_of('b32', coordinates)}]"],
        "sampling": sampling, "label": ["label"], "labels": ["labels"], "call": ["callee"],
    }
    named_types = dict(zip("TUV", types), W="b32" if "16" in "".join(types) else "b64")
    operands = []
    for signs, name in re.findall(r"([^a-zA-Z? ]*)(\w+)", form.operands):
        if name in fixed:
            operands += fixed[name]
        elif "#" in signs:
            operands.append("16" if form.spellings == ("cp.async",) else "1")
        elif "|" in signs:
            operands[-1] += "|pred"
        else:
            register = register_of(named_types.get(name, name))
            operands.append(vector_of(register, count) if "*" in signs and count > 1 else register)
    operands += ["pred"] * (form.spellings[0] in ("set", "setp") and bool({"and", "or", "xor"} & set(modifiers)))
    return ", ".join(operands)


def write_form(table, form, choose):
    """An instruction with one of each required modifier, the first type of each group, and every operand."""
    groups = [group.split("|") for group in table.expand(form.modifiers).split() if not group.endswith("?")]
    modifiers = [words[0] if words[0] in ("1d", "v2") else choose(words) for words in groups]
    types = [group.split("|")[0] for group in table.expand(form.types).split()]
    spelling = "fence" if form.spellings[-1] == "fence" and "gl" not in form.modifiers else form.spellings[0]
    return f"{'.'.join([spelling, *modifiers, *types])} {write_operands(form, modifiers, types)};\n"


class AssemblerTest(ToolTest):
    def printed(self, path):
        return self.run_tool(SIMT_AS, path).stdout

    def every_form(self):
        table, choose = describe_isa.read_table(), random.Random(1).choice
        lines = [write_form(table, form, choose) for form in table.forms]
        # ptxas 13 takes votes and shuffles without .sync only for targets that it no longer compiles for.
        lines = [line for line in lines if not re.match(r"(shfl|vote)\.(?!sync)", line)]
        self.assertGreater(len(lines), 250)
        return self.write("forms.ptx", FORMS_HEAD + "".join(lines) + "}\n")

    def test_errors_have_places_and_advice(self):
        for path in sorted(CASES.glob("illegal/*.ptx")):
            with self.subTest(path.name):
                self.write(path.name, path.read_bytes())
                messages = self.run_tool(SIMT_AS, path.name, status=2).stderr
                self.assertEqual(messages, path.with_suffix(".txt").read_text("utf-8"))

    def test_modules_are_printed_flat(self):
        for path in LEGAL:
            with self.subTest(path.name):
                self.assertEqual(self.printed(path), path.with_suffix(".txt").read_text("utf-8"))

    def test_printing_again_changes_nothing(self):
        for path in [*LEGAL, *sorted(HARDWARE.glob("ptx/*.ptx")), self.every_form()]:
            with self.subTest(path.name):
                first = self.printed(path)
                self.assertEqual(self.printed(self.write("printed.ptx", first)), first)

    def test_the_manual_is_current(self):
        self.assertEqual((ROOT / "docs" / "isa.md").read_text("utf-8"), describe_isa.describe() + "\n",
                         "run tools/scripts/describe_isa.py > docs/isa.md")

    def test_lowered_operands_compute_what_they_say(self):
        path = self.write("lowered.ptx", """
            .const .u32 squares[4] = {0, 1, 4, 9};
            .entry k(.param .u64 out) {
                .reg .v2 .u32 v; .reg .u32 i; .reg .u64 address;
                ld.param.u64 address, [out];
                mov.u32 i, 2;
                ld.const.u32 v.x, squares[i+1];
                mul.lo.u32 v.y, i+5, 10;
                mov.v2.u32 v, {v.y, v.x};
                st.global.v2.u32 [address], v;
            }""")
        self.assertEqual(self.launch(path, "--grid 1 --block 1 --arg out=u32:2").buffers["out"], [70, 9])

    @needs_ptxas
    def test_ptxas_accepts_what_we_print(self):
        for path in [*LEGAL, HARDWARE / "ptx" / "lecture_opencl.ptx", self.every_form()]:
            with self.subTest(path.name):
                self.run_tool("ptxas -O0 -arch=sm_90 -o printed.cubin", self.write("printed.ptx", self.printed(path)))
