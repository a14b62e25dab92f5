"""How soon the two servers answer, and how the language server's memory goes, through their real protocols.

Beside each wall time stands the CPU time of the processes that work on the answer, which a busy machine changes less.
"""

import argparse
import asyncio
import itertools
import os
import statistics
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil
from mcp import Client, StdioServerParameters

from benchmarks.corpus import print_table
from benchmarks.lsp_client import Editor
from benchmarks.timing import GATE, git

FILES = {
    "sqlalchemy": ("lib/sqlalchemy/engine/result.py", "#"),
    "jsoup": ("src/main/java/org/jsoup/parser/HtmlTreeBuilderState.java", "//"),
    "excalidraw": ("packages/element/src/delta.ts", "//"),
    "curl": ("lib/smtp.c", "//"),
}
"""Each has about 2,000 lines."""
KEYSTROKES = 40
SECONDS_BETWEEN_KEYS = 0.1
ASKED = 15


def tangle(path):
    """A new function that fails."""
    if path.endswith(".py"):
        loop = "    for a in x.part({0}):\n        if a > y{1} and t:\n            if y[{0}]:\n                t += a\n"
        return "def fresh(x, y, t):\n" + "".join(loop.format(n, " + 2" * n) for n in range(7)) + "    return t\n"
    loop = "while (x > {0}) {{\n if (y > x{1} && t > 0) {{\n  if (y > {0}) {{\n   t += x--;\n  }}\n }}\n}}\n"
    body = "".join(loop.format(n, " + 2" * n) for n in range(7)) + "return t;\n}\n"
    if path.endswith(".ts"):
        return f"function fresh(x, y, t) {{\n{body}"
    function = f"int fresh(int x, int y, int t) {{\n{body}"
    return f"class Fresh {{\n{function}}}\n" if path.endswith(".java") else function


def family():
    """The server, then its background processes as they started. In the language server the gate's is first."""
    (server,) = psutil.Process().children()
    return [server, *sorted(server.children(), key=lambda child: (child.create_time(), child.pid))]


def cpu_seconds(processes):
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def wait_until_idle():
    """The MCP server looks for a new commit each second, and then does its work ahead."""
    before = -1
    while (now := cpu_seconds(family())) - before > 0.03:
        before = now
        time.sleep(2)


class Stopwatch:
    def __init__(self, processes):
        self._processes, self.walls, self.cpu = processes, [], 0

    @contextmanager
    def lap(self):
        cpu, start = cpu_seconds(self._processes), time.perf_counter()
        yield
        self.walls.append(time.perf_counter() - start)
        self.cpu += cpu_seconds(self._processes) - cpu

    def milliseconds(self):
        """The median, the 95th percentile and the mean CPU time."""
        slow = statistics.quantiles(self.walls, n=20, method="inclusive")[-1]
        return [round(1000 * each) for each in (statistics.median(self.walls), slow, self.cpu / len(self.walls))]


def typing(editor, path, text, comment, findings):
    watch = Stopwatch(family()[:2])
    editor.edit(path, text)
    for number in range(KEYSTROKES):
        time.sleep(SECONDS_BETWEEN_KEYS)
        with watch.lap():
            found = editor.edit(path, f"{text}{comment} {number}\n")
        assert any(each["severity"] == 1 for each in found) == findings, found
    return watch.milliseconds()


def diagnostics(corpus):
    """The cache is empty, so the history is being read meanwhile."""
    for name, (file, comment) in FILES.items():
        path = corpus / name / file
        text = path.read_text("utf-8")
        with Editor(corpus / name) as editor:
            editor.open(path)
            yield name, text.count("\n"), "passes", *typing(editor, path, text, comment, False)
            yield name, text.count("\n"), "fails", *typing(editor, path, text + tangle(file), comment, True)


def megabytes_in(folder):
    return sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file()) / 1e6


def memory(corpus, edits):
    """Every third edit is half typed, and every tenth has a finding."""
    path = corpus / "scrapy/scrapy/core/spidermw.py"
    text = path.read_text("utf-8")
    with Editor(corpus / "scrapy") as editor:
        editor.open(path)
        editor.about(path, "codeLens")
        for number in range(1, edits + 1):
            typed = f"edit = ({number}\n" if number % 3 == 0 else f"edit = {number}\n"
            editor.edit(path, text + (tangle(path.name) if number % 10 == 0 else "") + typed)
            if number % (edits // 10) == 0:
                editor.about(path, "codeLens")
                resident = sum(process.memory_info().rss for process in family()) / 1e6
                yield (
                    number,
                    round(resident),
                    *(megabytes_in(os.environ[name]) for name in ("TMPDIR", "QUALITY_GATE_CACHE")),
                )


async def tools(corpus, scratch):
    clone = scratch / "scrapy"
    git(scratch, "clone", "--quiet", "--shared", corpus / "scrapy", clone)
    git(clone, "switch", "--quiet", "-C", "main")
    git(clone, "switch", "--quiet", "-c", "feature")
    rows, numbers = [], itertools.count()
    async with Client(StdioServerParameters(command=GATE, args=["mcp", str(clone)], env=dict(os.environ))) as client:

        async def ask(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        async def time_each(what, tool, questions, before=lambda: None):
            watch = Stopwatch(family())
            for question in questions:
                before()
                with watch.lap():
                    await ask(tool, **question)
            rows.append((what, *watch.milliseconds()))

        pages = [await ask("where_is_the_risk", unit="function", page=page) for page in (1, 2)]
        places = [place for page in pages for place in page["places"]][:ASKED]
        functions = [{"path": place["path"], "function": place["function"]} for place in places]
        await time_each("explain, each of the riskiest functions", "before_editing", functions)
        await time_each("explain, their files", "before_editing", [{"path": place["path"]} for place in places])

        def commit_an_edit(then_wait=False):
            number = next(numbers)
            with (clone / places[number % 3]["path"]).open("a") as file:
                file.write(f"\n\ndef added{number}(x):\n    return x or {number}\n")
            git(clone, "commit", "--quiet", "--all", "--message", "Add work")
            if then_wait:
                wait_until_idle()

        for _ in range(3):
            commit_an_edit()
        await ask("what_to_read_first", base="main")
        wait_until_idle()
        await time_each("review of three files, asked again", "what_to_read_first", [{"base": "main"}] * ASKED)
        for what, waits in (("once the server is idle", True), ("at once", False)):
            commit_and_wait = partial(commit_an_edit, waits)
            await time_each(
                f"review of a new commit, {what}", "what_to_read_first", [{"base": "main"}] * 5, commit_and_wait
            )
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of clones")
    parser.add_argument("--only", choices=("diagnostics", "memory", "tools"))
    parser.add_argument("--edits", type=int, default=10_000)
    arguments = parser.parse_args()
    corpus, times = arguments.corpus.resolve(), ("Median, ms", "95th percentile", "CPU")
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("TMPDIR", "QUALITY_GATE_CACHE"):
            Path(scratch, name).mkdir()
            os.environ[name] = str(Path(scratch, name))
        if arguments.only in (None, "diagnostics"):
            print_table(("Repository", "Lines", "The edit", *times), diagnostics(corpus))
        if arguments.only in (None, "tools"):
            print_table(("Question, on scrapy", *times), asyncio.run(tools(corpus, Path(scratch))))
        if arguments.only in (None, "memory"):
            print_table(("Edits", "Memory, MB", "Temporary files", "Cache"), memory(corpus, arguments.edits))


if __name__ == "__main__":
    main()
