"""A warm `review` of a clone's last commits, from the command line and in a process, and its page for a large change.

Chromium must be on the PATH.
"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.corpus import corpus_parser, print_table, repositories
from benchmarks.timing import GATE, Cost, cost_of, git, median_cost
from quality_gate import api

RUNS = 7
BASE = "HEAD~10"
LARGE_CHANGE = 10_000


def in_this_process(clone):
    start, before = time.perf_counter(), os.times()
    api.review(clone, base=BASE)
    return Cost(time.perf_counter() - start, sum(os.times()[:4]) - sum(before[:4]))


def warm_costs(clone, cache):
    in_this_process(clone)
    command = [GATE, "review", "--base", BASE]
    return {
        f"{clone.name}, command line": median_cost(RUNS, lambda: cost_of(command, clone, cache)),
        f"{clone.name}, in a process": median_cost(RUNS, lambda: in_this_process(clone)),
    }


def page_cost(folder, cache):
    """Until the first stop shows its code. The CPU time is the tab's."""
    git(folder, "init", "-q")
    for number in range(LARGE_CHANGE // 200):
        body = "".join(f"    a = step{step}(a, 'text') + {number}\n" for step in range(9))
        (folder / f"m{number}.py").write_text("".join(f"def f{number}_{n}(a):\n{body}" for n in range(20)), "utf-8")
    git(folder, "add", "-A")
    cost_of([GATE, "review", "--staged", "-o", "review.html"], folder, cache)
    with sync_playwright() as playwright:
        browser = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))))
        page = playwright.chromium.launch(executable_path=browser).new_page()
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable")
        start = time.perf_counter()
        page.goto((folder / "review.html").as_uri())
        page.wait_for_selector("html.ready #stop-1 ins")
        wall = time.perf_counter() - start
        return Cost(
            wall, {m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]}["ProcessTime"]
        )


def main():
    arguments = corpus_parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as folder:
        os.environ["QUALITY_GATE_CACHE"] = cache
        costs = {"import click": median_cost(RUNS, lambda: cost_of([sys.executable, "-P", "-c", "import click"], "."))}
        for clone in repositories(arguments):
            costs |= warm_costs(clone, cache)
        costs[f"Opening the page of {LARGE_CHANGE:,} lines"] = page_cost(Path(folder), cache)
    print_table(["Seconds", "Wall", "CPU"], [[name, cost.wall, cost.cpu] for name, cost in costs.items()])


if __name__ == "__main__":
    main()
