"""The size and speed of the HTML report for a synthetic repository of 50,000 files with 5 functions each.

python -m benchmarks.large_page FOLDER

The repository is made in FOLDER if it is not there. Chromium must be on the PATH.
"""

import gc
import random
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from quality_gate.analysis.page import page_of
from quality_gate.analysis.project import Project
from quality_gate.analysis.reporting import ReportOptions, report_on
from quality_gate.reporters.report.html import render

FILES = 50_000
FOLDERS = 4_000
FUNCTIONS = 5
COMMITS = 20_000
# Files share contents so that measuring is quick. Twins lie too far apart to help compression.
CONTENTS = 4_000
WORDS = sorted(set(re.findall(r"\b[a-z]{3,9}\b", Path(subprocess.__file__).read_text("utf-8"))))


def name(rng: random.Random, words: int) -> str:
    return "_".join(rng.choices(WORDS, k=words))


def source(seed: int, edits: int) -> str:
    rng = random.Random(seed)
    functions = [
        f"def {name(rng, rng.randint(2, 5))}(x):\n"
        + "".join(f"    if x == {branch}:\n        x += 1\n" for branch in range(int(rng.lognormvariate(1, 0.9))))
        + f"    return {(edits + index) // FUNCTIONS}\n"
        for index in range(FUNCTIONS)
    ]
    return "import os\n\n" + "\n".join(functions)


def make_repository(folder: Path) -> None:
    rng = random.Random(1)
    folders = ["src"]
    while len(folders) < FOLDERS:
        folders.append(f"{rng.choice(folders[: 1 + len(folders) // 8])}/{name(rng, 2)}x")
    paths = sorted({f"{rng.choice(folders)}/m{name(rng, 3)}x.py" for _ in range(FILES)})
    edits = [0] * len(paths)
    busy = [index for index in range(len(paths)) for _ in range(min(int(rng.paretovariate(1.2)), 40))]
    stream = []
    for number in range(COMMITS):
        message = f"{'Fix crash in' if rng.random() < 0.3 else 'Extend'} {name(rng, 7).replace('_', ' ')}"
        author, moment = f"author-{rng.randrange(300)}", 1_600_000_000 + number * 6_000
        stream.append(f"commit refs/heads/main\ncommitter {author} <{author}@example.com> {moment} +0000\n")
        stream.append(f"data {len(message)}\n{message}\n")
        for index in set(rng.choices(busy, k=rng.randint(1, 8))) if number else range(len(paths)):
            edits[index] += 1
            text = source(index % CONTENTS, edits[index])
            stream.append(f"M 100644 inline {paths[index]}\ndata {len(text)}\n{text}\n")
    subprocess.run(["git", "init", "-q", "--bare", "-b", "main", folder], check=True)
    subprocess.run(["git", "-C", folder, "fast-import", "--quiet"], input="".join(stream).encode(), check=True)


def write_page(repository: Path, page_file: Path) -> dict[str, str]:
    with Project(repository) as project:
        reporter, report = report_on(project, ReportOptions())
        start = time.process_time()
        page_file.write_text(render(page_of(reporter, report)), "utf-8")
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
            "Moving the slider to the end": (lambda: page.fill("#budget", "100"), "#plan:has-text('100%')"),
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
    if not (repository := folder / "large.git").exists():
        make_repository(repository)
    figures = write_page(repository, folder / "large.html") | time_page(folder / "large.html")
    print("| Measure | Result |\n| --- | --- |")
    for measure, result in figures.items():
        print(f"| {measure} | {result} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
