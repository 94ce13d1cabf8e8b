"""Sources, as editors save them and as they come from slides, work or get a message that says why not."""

import codecs

from support import PTX_HEAD, SIMT_AS, ToolTest

HEADER = "// Größe © 2024\n#define ADD(x, y) \\\n    ((x) + (y)) /* déjà */"
SOURCES = {
    ".cu": '// Déjà vu\n#include "dé f.h"\n__global__ void k(int *a)\n{\n    a[a[0]] = ADD(3, 4);\n}',
    ".cl": '// Déjà vu\n#include "dé f.h"\n__kernel void k(__global int *a)\n{\n    a[a[0]] = ADD(3, 4);\n}',
    ".ptx": "// Déjà vu\n.entry k(.param .u64 a) {\n.reg .b64 p; .reg .b32 i; ld.param.u64 p, [a];\n"
            "ld.u32 i, [p]; mad.wide.u32 p, i, 4, p;\nst.u32 [p], 7;\n}",
}
WAYS_TO_SAVE = {
    "no final line break": lambda text: text.encode(),
    "CRLF": lambda text: (text + "\n").replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 from Notepad": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "DOS end of file": lambda text: text.encode() + b"\r\n\x1a",
}
PASTED = [
    ("*a = \u20131;", "an en dash (U+2013); type -"),
    ("*a = *a \u2212 1;", "minus sign (U+2212); type -"),
    ("printf(\u201cno\u201d);", 'a curly quote (U+201C); type "'),
    ("*a = \u2018x\u2019;", "a curly quote (U+2018); type '"),
    ("int b = 2, c = b\u00d7b;", "(U+00D7); type *"),
    ("int \u2217b = a;", "(U+2217); type *"),
    ("if (*a \u2264 1) *a = 1;", "type <="),
    ("\ufb02oat b;", "a ligature (U+FB02); type fl"),
    ("*a = 1\u037e", "(U+037E); type ;"),
    ("*a = 1\uff1b\n", "a full-width character (U+FF1B); type ;"),
    ("*a = 1; \U0001F600", "U+1F600"),
    ("\n#include \u201cother.h\u201d\n", "a curly quote"),
    ("\n#if 1 \u2013 1\n#endif\n", "an en dash"),
    ("\n#de\ufb01ne N 1\n", "a ligature"),
    ("\x1b[31m*a = 1;", "colour code"),
    ("*a = N;", "an en dash"),
]


class SourceFileTest(ToolTest):
    def test_every_way_to_save_gives_the_same_result_and_lines(self):
        for way, encode in WAYS_TO_SAVE.items():
            self.write("Übung 1/dé f.h", encode(HEADER))
            for suffix, text in SOURCES.items():
                with self.subTest(way, suffix=suffix):
                    path = self.write(f"Übung 1/José's \"kernel\"{suffix}", encode(text))
                    good = self.launch(path, "--grid 1 --block 1 --arg a=i32:2:fill=1")
                    self.assertEqual((good.buffers["a"], good.stderr), ([1, 7], ""))
                    bad = self.launch(path, "--grid 1 --block 1 --arg a=i32:2:fill=2", status=1)
                    self.assertEqual(bad.findings, [("out-of-bounds", 5)])
                    self.assertEqual(bad.stats["findings"][0]["file"], str(path))

    def test_pasted_spaces_work_with_one_warning(self):
        text = "#define N 7\n__global__ void k(int *a) {\n\u200b\u2003\u3000*a = N;\n}".replace(" ", "\u00a0")
        run = self.launch(self.write("slides.cu", text), "--grid 1 --block 1 --arg a=i32:1")
        self.assertEqual(run.buffers["a"], [7])
        self.assertEqual(run.stderr.count("warning:"), 1)
        self.assertIn("slides.cu:1:8: warning: this is a non-breaking space (U+00A0)", run.stderr)

    def test_other_pasted_characters_are_named(self):
        for body, message in PASTED:
            with self.subTest(body):
                path = self.write("slides.cu", f"const int N = \u20131;\n__global__ void k(int *a) {{ {body} }}")
                self.assertIn(message, self.run_tool(SIMT_AS, path, status=2).stderr.partition("\n")[0])

    def test_they_are_named_in_windows_1252_too(self):
        path = self.write("slides.ptx", f"{PTX_HEAD}.global .s32 x = \u20131;".encode("cp1252"))
        self.assertIn("slides.ptx:4:18: error: this is an en dash", self.run_tool(SIMT_AS, path, status=2).stderr)

    def test_they_are_left_alone_in_strings_comments_and_names(self):
        path = self.write("text.cu", '__global__ void k() { int größe = 1; /* \u201c */'
                                     'printf("\u2013\u00a0%d", größe); }')
        self.assertIn("\u2013\u00a01", self.launch(path, "--grid 1 --block 1").stdout)
