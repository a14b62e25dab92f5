"""The time of `check --staged` on three ordinary files, beside that of importing click and beside peers.

python -m benchmarks.hook_speed CLONE [--files 100000]

CLONE is a Python project; it is copied, not changed. xenon, complexipy and wily are timed if they are on the PATH.
"""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from quality_gate.baseline.file import NAME, compose_baseline, parse_baseline
from quality_gate.baseline.format import SECTIONS
from quality_gate.project import Project
from quality_gate.ranking.pipeline import rank_commit
from quality_gate.reporters.text import markdown_table

FLOOR = "import click"
GATE = str(Path(sys.executable).with_name("quality-gate"))
PLAIN = "\n\ndef added(x):\n    return 1 if x else 2\n"
TANGLED = "\n\ndef tangled(x):\n" + "".join(f"    if x == {at}:\n        return {at}\n" for at in range(40))


def git(folder: Path, *arguments: str, stdin: str = "") -> str:
    identity = ("-c", "user.name=author-a", "-c", "user.email=author-a@example.com", "-c", "gc.auto=0")
    command = ["git", "-C", str(folder), *identity, *arguments]
    return subprocess.run(command, input=stdin, text=True, check=True, capture_output=True).stdout


def ordinary_files(folder: Path) -> list[str]:
    """The three around the size of the file that the project's median line is in."""
    with Project(folder) as project:
        files = rank_commit(project, project.head).tables.snapshot.files
    sizes = sorted((file.measurement.metrics["sloc"], file.path) for file in files if file.language == "python")
    lines = [index for index, (size, _) in enumerate(sizes) for _ in range(int(size))]
    middle = statistics.median_low(lines)
    return [path for _, path in sizes[max(middle - 1, 0) :][:3]]


def inflate(folder: Path, count: int) -> None:
    """Adds files to the index and the commit, and one accepted function for each to the baseline."""
    paths = [f"bulk/part{index % 1000}/module{index}.py" for index in range(count)]
    blob = git(folder, "hash-object", "-w", "--stdin", stdin=PLAIN).strip()
    git(folder, "update-index", "--index-info", stdin="".join(f"100644 {blob}\t{path}\n" for path in paths))
    baseline = parse_baseline((folder / NAME).read_bytes(), NAME)
    sections = {section: baseline.records(section) for section in SECTIONS}
    sections["accepted"] += [
        [path, f"Type{at}.method", os.urandom(6).hex(), 12, 17, 3, 240, 2] for at, path in enumerate(paths)
    ]
    sections["risky"] += [[path, 95] for path in paths[::10]]
    (folder / NAME).write_bytes(compose_baseline(baseline.about, sections).data)
    git(folder, "add", NAME)
    git(folder, "commit", "-qm", "Grow", "--no-verify", "--untracked-files=no")


def stage(folder: Path, files: list[str], addition: str) -> None:
    git(folder, "checkout", "HEAD", "--", *files)
    for name in files:
        with (folder / name).open("a", encoding="utf-8") as file:
            file.write(addition)
    git(folder, "add", *files)


def seconds(command: list[str], folder: Path, earlier_cache: Path | None = None) -> tuple[float, float]:
    """Wall and CPU time. The cache never holds the change: a hook always meets new content."""
    with tempfile.TemporaryDirectory() as cache:
        if earlier_cache:
            shutil.copytree(earlier_cache, cache, dirs_exist_ok=True)
        start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(command, cwd=folder, env=os.environ | {"QUALITY_GATE_CACHE": cache}, capture_output=True)
        wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in (0, 1):
        sys.exit(f"{command[0]} failed: {done.stderr.decode()}")
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(name: str, command: list[str], folder: Path, runs: int, cache: Path | None = None) -> list[str]:
    """Each run is paired with one of the imports, so that a busy machine slows both alike."""
    pairs = [
        (*seconds(command, folder, cache), *seconds([sys.executable, "-P", "-c", FLOOR], folder))
        for _ in range(runs + 1)
    ]
    wall, cpu, floor_wall, floor_cpu = map(statistics.median, zip(*pairs[1:], strict=True))
    return [
        name,
        f"{wall:.3f}",
        f"{floor_wall:.3f}",
        f"{wall / floor_wall:.2f}",
        f"{cpu:.3f}",
        f"{cpu / floor_cpu:.2f}",
    ]


def cache_after_a_search(folder: Path, files: list[str]) -> Path:
    """As an earlier commit's hook leaves it, with the index for finding copies."""
    cache = Path(tempfile.mkdtemp(dir=folder.parent))
    stage(folder, files[:1], TANGLED.replace("tangled", "earlier"))
    environment = os.environ | {"QUALITY_GATE_CACHE": str(cache)}
    subprocess.run([GATE, "check", "--staged"], cwd=folder, env=environment, capture_output=True)
    return cache


def peers(folder: Path, files: list[str]) -> dict[str, list[str]]:
    wily = ["wily", "--cache", str(folder.parent / "wily")]
    if shutil.which("wily"):
        subprocess.run([*wily, "build", "-n", "1", *files], cwd=folder, check=True, capture_output=True)
    commands = {"xenon": ["xenon", "-b", "B"], "complexipy": ["complexipy"], "wily diff": [*wily, "diff"]}
    return {name: [*command, *files] for name, command in commands.items() if shutil.which(command[0])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--files", type=int, default=100_000, help="how many to add for the large repository")
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    gate, rows = [GATE, "check", "--staged"], []
    with tempfile.TemporaryDirectory() as scratch:
        # An installed package has its bytecode; without it, both sides would mostly be timing the compiler.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(scratch, "bytecode"))
        folder = Path(scratch, "clone")
        git(Path(scratch), "clone", "-q", "--shared", str(options.clone.resolve()), "clone")
        git(folder, "checkout", "-qB", "main")
        files = ordinary_files(folder)
        others = peers(folder, files)

        def time_gate(name: str, addition: str, cache: Path | None = None) -> None:
            stage(folder, files, addition)
            rows.append(compare(f"quality-gate, {name}", gate, folder, options.runs, cache))
            git(folder, "checkout", "HEAD", "--", *files)

        time_gate("no baseline", PLAIN)
        subprocess.run([GATE, "baseline"], cwd=folder, check=True, capture_output=True)
        git(folder, "add", NAME)
        git(folder, "commit", "-qm", "Add the baseline", "--no-verify")
        time_gate("passes", PLAIN)
        time_gate("fails, and indexes the code for copies", TANGLED)
        time_gate("fails, with that index", TANGLED, cache_after_a_search(folder, files))
        git(folder, "switch", "-qc", "topic")
        stage(folder, files, PLAIN.replace("added", "earlier"))
        git(folder, "commit", "-qm", "Begin", "--no-verify")
        time_gate("passes, on a branch that edited the same files", PLAIN)
        git(folder, "switch", "-q", "main")
        stage(folder, files, PLAIN)
        rows += [compare(name, command, folder, options.runs) for name, command in others.items()]
        git(folder, "checkout", "HEAD", "--", *files)
        inflate(folder, options.files)
        large = f"{options.files:,} more files, baseline of {(folder / NAME).stat().st_size / 1e6:.1f} MB"
        time_gate(f"{large}, passes", PLAIN)
        time_gate(f"{large}, fails, and indexes", TANGLED)
        time_gate(f"{large}, fails, with the index", TANGLED, cache_after_a_search(folder, files))
        lines = sum((folder / name).read_bytes().count(b"\n") for name in files)
    print(f"Three files of {lines:,} lines in all; medians of {options.runs} runs. The floor is `{FLOOR}`.\n")
    print(markdown_table(["Command", "Wall s", "Floor s", "Wall / floor", "CPU s", "CPU / floor"], rows))


if __name__ == "__main__":
    main()
