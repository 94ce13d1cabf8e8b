"""Every command in the README and the docs runs, and prints what the page shows.

A command follows `$ ` in a code block, and its output runs to the next command or the end of the block. A line `...`
stands for any lines. An example on kernels/ without the `$ ` shows no output, and only has to be accepted.
`SIMT_UPDATE_DOCS=1 tools/test test_docs` rewrites the outputs that differ, but never into an error that a page does not
show already.
"""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass

from support import BUILD, KERNELS, ROOT, TIMEOUT_SECONDS, ToolTest

PAGES = sorted([*ROOT.glob("README.md"), *(ROOT / "docs").rglob("*.md")])
COMMAND = re.compile(r"( *)(\$ |(?=(?:build/tools/)?simt-\w+ kernels/))(.*)")
# These build, test or measure the project itself.
NOT_RUN = ("tools/", ".ci/", "sudo ", "git ", "cd ", "meson ", "ninja ")


@dataclass
class Example:
    command: str
    indent: str
    shows_output: bool
    first: int  # the lines of its output in the page
    end: int


def output_end(lines, first, indent):
    end = first
    for index in range(first, len(lines)):
        line = lines[index]
        if line.strip() and (not line.startswith(indent) or line.lstrip().startswith(("$ ", "```"))):
            break
        if line.strip():
            end = index + 1
    return end


def find_examples(lines):
    index, is_fenced = 0, False
    while index < len(lines):
        is_fenced ^= lines[index].lstrip().startswith("```")
        match = COMMAND.fullmatch(lines[index])
        index += 1
        if not match or not (is_fenced or len(match[1]) >= 4):
            continue
        indent, prompt, command = match.groups()
        while command.endswith("\\"):
            command += "\n" + lines[index]
            index += 1
        end = output_end(lines, index, indent) if prompt else index
        yield Example(command, indent, bool(prompt), index, end)
        index = end


def agree(shown, printed):
    pattern = "".join("(?:.*\n)*" if line.strip() == "..." else re.escape(line) + "\n" for line in shown)
    return re.fullmatch(pattern, "".join(line + "\n" for line in printed)) is not None


def errors_in(lines):
    """Who complains: a tool, a source file or the shell."""
    return {line.partition(":")[0] for line in lines if re.search("error: |not found|No such file", line)}


class DocsTest(ToolTest):
    maxDiff = None

    def run_example(self, example):
        """The examples of a page share a folder, so one can read what another wrote."""
        environment = {**os.environ, "PATH": f"{BUILD / 'tools'}{os.pathsep}{os.environ['PATH']}", "LC_ALL": "C"}
        done = subprocess.run(["sh", "-c", example.command], cwd=self.folder, env=environment, timeout=TIMEOUT_SECONDS,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              encoding="utf-8")
        statuses = (0, 1, 2) if example.shows_output else (0, 1)
        self.assertIn(done.returncode, statuses, f"{example.command}\n{done.stdout}")
        return [line.rstrip() for line in done.stdout.rstrip().splitlines()]

    def check_page(self, page):
        shutil.copytree(KERNELS, self.folder / "kernels")
        (self.folder / "build").symlink_to(BUILD)
        lines = page.read_text("utf-8").splitlines()
        corrections = []
        for example in find_examples(lines):
            if example.command.startswith(NOT_RUN):
                continue
            printed = self.run_example(example)
            shown = [line.removeprefix(example.indent).rstrip() for line in lines[example.first:example.end]]
            if not example.shows_output or agree(shown, printed):
                continue
            if os.environ.get("SIMT_UPDATE_DOCS") and errors_in(printed) <= errors_in(shown):
                corrections.append((example, printed))
            else:
                self.assertEqual("\n".join(shown), "\n".join(printed), f"{page}:{example.first}: {example.command}")
        for example, printed in reversed(corrections):
            lines[example.first:example.end] = [(example.indent + line).rstrip() for line in printed]
        if corrections:
            page.write_text("\n".join(lines) + "\n", "utf-8")

    def test_links_lead_to_files(self):
        for page in PAGES:
            prose = re.sub(r"(?ms)^```.*?^```|^    [^\n]*|`[^`\n]*`", "", page.read_text("utf-8"))
            for target in re.findall(r"\]\((?!\w+:)([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page}: {target}")


def add_test(page):
    name = re.sub(r"\W", "_", str(page.relative_to(ROOT).with_suffix("")))
    setattr(DocsTest, f"test_{name}", lambda self: self.check_page(page))


for path in PAGES:
    if any(not example.command.startswith(NOT_RUN) for example in find_examples(path.read_text("utf-8").splitlines())):
        add_test(path)
