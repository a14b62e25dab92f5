"""The size and speed of the HTML report for a synthetic repository of 50,000 files with 5 functions each.

python -m benchmarks.large_page FOLDER

The repository is made in FOLDER if it is not there. Chromium must be on the PATH.
"""

import gc
import shutil
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.synthetic import make_repository
from quality_gate.commands.report.page import page_of
from quality_gate.config.budget import DEFAULT_BUDGET
from quality_gate.project import Project
from quality_gate.reporters.report.html import render
from quality_gate.summary.from_options import ReportOptions, report_on

FILES = 50_000
COMMITS = 50_000


def write_page(repository: Path, page_file: Path) -> dict[str, str]:
    with Project(repository) as project:
        reporter, report = report_on(project, ReportOptions())
        start = time.process_time()
        page_file.write_text(render(page_of(reporter, report, DEFAULT_BUDGET)), "utf-8")
    return {
        "Files, functions": f"{report['summary']['files']:,}, {report['summary']['functions']:,}",
        "Size": f"{page_file.stat().st_size / 1e6:.1f} MB",
        "CPU time to prepare and write, beyond the report": f"{time.process_time() - start:.1f} s",
    }


def time_page(page_file: Path) -> dict[str, str]:
    found = {}
    with sync_playwright() as playwright:
        browser = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))))
        page = playwright.chromium.launch(executable_path=browser).new_page()
        steps = {
            "Until it can be used": (lambda: page.goto(page_file.as_uri()), "html.ready"),
            "Setting the budget to 100%": (lambda: page.fill("#budget-text", "100%"), "#plan:has-text('100%')"),
            "Opening the first file's view": (lambda: page.click(".first a[data-file]"), "#file[open]"),
            "Closing it": (lambda: page.keyboard.press("Escape"), "html:not(:has(#file[open]))"),
            "Ranking the functions": (lambda: page.click("#levels [value=functions]"), "#ranked :text('Complexity')"),
            "Searching them": (lambda: page.fill("#search", "no such name"), "#ranked :text('Nothing')"),
        }
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable")
        spent = 0.0
        for step, (action, outcome) in steps.items():
            start = time.perf_counter()
            action()
            page.wait_for_selector(outcome)
            seconds = time.perf_counter() - start
            metrics = {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}
            found[step] = f"{seconds:.2f} s ({metrics['ProcessTime'] - spent:.2f} s of the tab's CPU)"
            spent = metrics["ProcessTime"]
    return found


def main(folder: Path) -> None:
    gc.set_threshold(1_000_000)
    repository = make_repository(folder / "large.git", FILES, COMMITS)
    figures = write_page(repository, folder / "large.html") | time_page(folder / "large.html")
    print("| Measure | Result |\n| --- | --- |")
    for measure, result in figures.items():
        print(f"| {measure} | {result} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
