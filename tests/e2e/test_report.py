"""The HTML report, as a file and in a browser."""

import json
import re
import unittest

from browser import CHROMIUM, Browser
from support import KERNELS, SIMT_RUN, ToolTest

VIEWS = "summary source lanes coalescing banks values blocks timeline pipeline occupancy findings".split()
MARKUP = "</script><img src=x onerror=window.hacked=1><!--<script>"
SOURCE_WITH_MARKUP = f"""
__global__ void k(int* a)
{{
    printf("{MARKUP}\\n");
    __syncthreads();
    a[threadIdx.x + 1] = 1; // {MARKUP}
}}
"""

# Opens each view, takes the first and last of each choice, and works the player. Returns what looks wrong.
EXERCISE = """(() => {
  const wrong = [], view = document.getElementById("view");
  const inspect = (tab) => {
    const flaw = view.innerHTML.match(/.{0,60}(NaN|undefined|Infinity|\\[object).{0,20}/);
    if (flaw || !view.textContent) wrong.push(`${tab.id}: ${flaw?.[0]}`);
  };
  for (const tab of document.querySelectorAll("nav button")) {
    tab.click();
    for (let index = -1; index < view.querySelectorAll("select").length; index++) {
      const select = view.querySelectorAll("select")[index];
      if (select) {
        select.selectedIndex = select.length - 1;
        select.dispatchEvent(new Event("change"));
      }
      inspect(tab);
      const slider = view.querySelector("input");
      for (const value of slider ? [0, slider.max] : []) {
        slider.value = value;
        slider.dispatchEvent(new Event("input"));
        inspect(tab);
      }
    }
  }
  return wrong;
})()"""


class ReportTest(ToolTest):
    def report(self, *words, status=0):
        self.run_tool(SIMT_RUN, *words, "--report report.html", status=status)
        return self.folder / "report.html"


class FileTest(ReportTest):
    def data(self, *words, status=0):
        page = self.report(*words, status=status).read_text("utf-8")
        return json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', page)[1])

    def test_it_changes_no_figure_and_holds_them_all(self):
        plain = self.launch(KERNELS / "transpose.cu")
        data = self.data(KERNELS / "transpose.cu", "--json reported.json")
        self.assertEqual(json.loads((self.folder / "reported.json").read_text()), plain.stats)
        figures = dict(zip((figure["key"] for figure in data["figures"]), data["launches"][0]["figures"]))
        self.assertEqual({key: figures[key] for key in plain.counters}, plain.counters)
        self.assertEqual(figures["cycles"], plain.cycles)

    def test_it_is_the_same_for_any_number_of_host_threads(self):
        one, three = (self.report(KERNELS / "transpose.cu", f"--threads {n}").read_bytes() for n in (1, 3))
        self.assertTrue(one == three)

    def test_values_include_atomics_and_follow_the_chosen_block(self):
        self.write("count.cu", """__global__ void k() {
            __shared__ int n;
            n = blockIdx.x;
            __syncthreads();
            atomicAdd(&n, 2);
        }""")
        copies = self.data("count.cu --grid 4 --block 64 --trace-block 3")["launches"][0]["detail"]["copies"]
        self.assertEqual([int.from_bytes(bytes.fromhex(row[-1]), "little") for row in copies["rows"]], [3, 131])

    def test_the_users_text_cannot_end_the_data(self):
        self.write("k.cu", SOURCE_WITH_MARKUP)
        launch = self.data("k.cu --grid 1 --block 1 --arg a=i32:2")["launches"][0]
        self.assertEqual(launch["output"], MARKUP + "\n")
        self.assertEqual(launch["detail"]["files"]["rows"][0], ["k.cu", SOURCE_WITH_MARKUP])

    def test_a_path_that_cannot_be_written_is_refused(self):
        self.assertIn("nowhere", self.refusal(KERNELS / "increment.cu", "--report nowhere/report.html"))
        self.assertIn("two outputs", self.refusal(KERNELS / "increment.cu", "--report same --json same"))


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class BrowserTest(ReportTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, *words, status=0):
        path = self.report(*words, status=status)
        self.browser.problems.clear()
        self.browser.requests.clear()
        self.browser.open(path)

    def tearDown(self):
        self.assertEqual(self.browser.problems, [])
        self.assertEqual([url for url in self.browser.requests if not url.endswith(("/report.html", "data:,"))], [])

    def click(self, selector):
        self.browser.evaluate(f"document.querySelector({json.dumps(selector)}).click()")

    def texts(self, selector):
        return self.browser.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(n => n.textContent)")

    def view_text(self, view):
        self.click(f"#tab-{view}")
        return self.texts("main")[0]

    def test_every_view_of_many_kinds_of_launch(self):
        self.write("empty.cu", "__global__ void k() {}")
        for words, status in (
            ((KERNELS / "average.cu", "--gpu g80"), 0),
            ((KERNELS / "reduction.cl", "--functional"), 0),
            ((KERNELS / "divergent_branch.ptx", "--gpu toy --as-written --trace-line 900"), 0),
            ((KERNELS / "constant_table.cu", "--gpu gtx480 --arg spread=1 --grid 2 --versus --functional"), 0),
            ((KERNELS / "spin_lock.cu", "--gpu toy"), 1),
            (("empty.cu --gpu toy --grid 1 --block 1",), 0),
        ):
            with self.subTest(words):
                self.open(*words, status=status)
                self.assertEqual(self.browser.evaluate(EXERCISE), [])

    def test_the_keyboard_reaches_every_view_and_mode(self):
        self.open(KERNELS / "increment.cu", "--gpu toy --versus --gpu gtx480")
        for view in [*VIEWS, "comparison"]:
            self.assertEqual(self.browser.evaluate("location.hash"), f"#{view}")
            self.browser.press("]")
        style = "((style) => [style.backgroundColor, style.fontSize])(getComputedStyle(document.body))"
        before = self.browser.evaluate(style)
        for key in "tpn":
            self.browser.press(key)
        for old, new in zip(before, self.browser.evaluate(style)):
            self.assertNotEqual(old, new)
        self.assertEqual(self.texts("h1"), ["increment on gtx480"])

    def test_a_column_of_a_tile_takes_32_passes_step_by_step(self):
        self.open(KERNELS / "transpose.cu", "--grid 1 --functional")
        self.assertIn("32 passes, 31 conflicts: bank 0 serves 32 words", self.view_text("banks"))
        for key in ("ArrowLeft", "ArrowLeft"):
            self.browser.press(key)
        self.click(".step")
        self.assertRegex(self.texts("output")[0], "pass 31 of 32$")
        self.assertEqual(len(self.texts("main .link")), 31)
        self.browser.press(" ")
        self.assertEqual(self.texts(".play"), ["Pause"])
        self.browser.evaluate("new Promise((done) => new MutationObserver(done)"
                              ".observe(document.querySelector('output'), {childList: true})).then(() => 0)")
        self.click(".play")
        self.assertEqual(self.texts(".play"), ["Play"])
        self.assertNotRegex(self.texts("output")[0], "request 1 .* pass 31 of 32$")

    def test_a_stride_of_2_uses_half_of_8_sectors(self):
        self.open(KERNELS / "gather.cu", "--grid 1 --arg stride=2 --functional")
        self.assertIn("8 sectors in 2 transfers: 128 of 256 bytes used, 50%", self.view_text("coalescing"))

    def test_odd_and_even_lanes_split(self):
        self.open(KERNELS / "divergent_branch.ptx")
        # Two instructions on either side, each without 16 lanes.
        self.assertIn("waits for other lanes: 64 of", self.view_text("lanes"))
        self.assertIn("split: 16 + 16 lanes", self.texts("main text"))

    def test_the_worked_reduction_is_a_tree(self):
        self.open(KERNELS / "reduction.cu", "--kernel reduce_sum --grid 1 --block 8 --shared 32")
        self.click("#tab-values")
        self.assertEqual(" ".join(self.texts("main text.on-colour")), "0 2 4 2 3 2 3 0 3 4 7 2 10 6 16")
        self.assertEqual(len(self.texts("main line.link")), 2 * 7)

    def test_the_roofline_counts_two_operations_for_a_multiply_add(self):
        self.open(KERNELS / "grid_stride.cu", "--gpu toy")
        # Each element has one multiply-add, and 8 bytes that are read; the stores stay in the L2 cache.
        self.assertIn("at 0.25 FLOP a byte", self.view_text("summary"))

    def test_markup_in_source_names_and_output_stays_text(self):
        name = "<img src=x onerror=window.hacked=1>.cu"
        self.open(self.write(name, SOURCE_WITH_MARKUP), "--grid 1 --block 2 --arg a=i32:2", status=1)
        self.assertIn(f"// {MARKUP}", self.view_text("source"))
        findings = self.view_text("findings")
        for text in ("Error: out-of-bounds", f"{name}:6", f"printed{MARKUP}"):
            self.assertIn(text, findings)
        self.assertEqual(self.browser.evaluate(EXERCISE), [])
        self.assertEqual(self.browser.evaluate("[document.images.length, 'hacked' in window]"), [0, False])
