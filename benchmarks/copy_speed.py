"""What the search for copies costs the hook, in a repository and with many more files in it.

python -m benchmarks.copy_speed CLONE [--files 100000]

CLONE is a Python project; it is copied, not changed. The added files all differ: each is a function of statements
drawn at random from the project. The index is one commit old, as it is in use.
"""

import argparse
import ast
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.corpus import print_table
from benchmarks.hook_speed import GATE, PLAIN, git, ordinary_files

CHECK = [GATE, "check", "--staged", "--format", "json"]
FLOOR = [sys.executable, "-P", "-c", "import click"]
STATEMENTS = 25


def statements_in(folder: Path, files: list[str]) -> list[str]:
    trees = (ast.parse(path.read_bytes()) for path in sorted((folder / files[0].split("/")[0]).rglob("*.py")))
    texts = (ast.unparse(node) for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Assign))
    return [text for text in texts if len(text) < 80 and "\n" not in text]


def function(statements: list[str], seed: int) -> str:
    body = "".join(f"    {text}\n" for text in random.Random(seed).sample(statements, STATEMENTS))
    return f"\n\ndef work_{seed}(self):\n{body}"


def add_files(folder: Path, statements: list[str], numbers: range) -> None:
    branch = git(folder, "symbolic-ref", "HEAD").strip()
    stream = [f"commit {branch}\ncommitter author-a <author-a@example.com> 1800000000 +0000\ndata 0\nfrom {branch}^0\n"]
    for number in numbers:
        text = function(statements, number)
        stream.append(f"M 100644 inline bulk/part{number % 1000}/m{number}.py\ndata {len(text.encode())}\n{text}\n")
    git(folder, "fast-import", "--quiet", stdin="".join(stream))
    git(folder, "read-tree", "HEAD")


def timed(command: list[str], folder: Path) -> tuple[float, float, bytes]:
    """Wall time, CPU time and output."""
    start, before = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, done.stdout


def copies_in(output: bytes) -> int:
    return sum(finding["rule"] == "duplicate" for finding in json.loads(output)["findings"])


def stage(folder: Path, files: list[str], first_addition: str) -> None:
    for name, addition in zip(files, (first_addition, PLAIN, PLAIN), strict=True):
        (folder / name).write_text(git(folder, "show", f"HEAD:{name}") + addition, encoding="utf-8")
    git(folder, "add", *files)


def rows_for(folder: Path, files: list[str], statements: list[str], runs: int) -> list[list[object]]:
    count = git(folder, "ls-files").count("\n")
    os.environ["QUALITY_GATE_CACHE"] = str(folder.with_name(f"cache{count}"))
    stage(folder, files, function(statements, 0))
    wall, cpu, cold = timed(CHECK, folder)
    rows: list[list[object]] = [[f"{count:,}", "a copy, with an empty cache", wall, cpu, "", "", copies_in(cold)]]
    assert cold == timed(CHECK, folder)[2], "the cold and the warm result differ"
    add_files(folder, statements, range(count * 2, count * 2 + 3))
    additions = {
        "small edits": PLAIN,
        "a long new function": function(statements, 10**9),
        "a copy": function(statements, 0),
    }
    for name, addition in additions.items():
        stage(folder, files, addition)
        found = copies_in(timed(CHECK, folder)[2])
        pairs = [(*timed(CHECK, folder)[:2], *timed(FLOOR, folder)[:2]) for _ in range(runs)]
        wall, cpu, floor_wall, floor_cpu = map(statistics.median, zip(*pairs, strict=True))
        rows.append([f"{count:,}", name, wall, cpu, wall / floor_wall, cpu / floor_cpu, found])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--files", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    files, rows = ordinary_files(options.clone), []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "clone")
        git(Path(scratch), "clone", "-q", "--shared", str(options.clone.resolve()), "clone")
        git(folder, "remote", "remove", "origin")
        git(folder, "checkout", "-qB", "main")
        statements = statements_in(folder, files)
        for numbers in (range(1), range(1, options.files)):
            add_files(folder, statements, numbers)
            rows += rows_for(folder, files, statements, options.runs)
    print_table(["Files", "Staged", "Wall s", "CPU s", "Wall / import click", "CPU / import click", "Copies"], rows)


if __name__ == "__main__":
    main()
