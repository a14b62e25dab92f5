"""How often line history gives a line the origin that `git blame -w` gives it, with the same commits ignored.

python -m benchmarks.blame_agreement CLONE... [--files 60] [--seed 0] [--plain]
"""

import argparse
import random
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.lines.alignment import align_as_blame
from quality_gate.collectors.history.lines.origins import origins
from quality_gate.project import Project
from quality_gate.ranking.snapshot import read_past
from quality_gate.reporters.text import markdown_table

_ORIGIN = re.compile(rb"^([0-9a-f]{40,64}) \d+ \d+", re.MULTILINE)


def blamed(project: Project, history: History, path: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        ignored = Path(folder, "ignored")
        ignored.write_text("".join(f"{history.commits[number].id}\n" for number in history.passed_through), "ascii")
        options = ("-w", "--porcelain", f"--ignore-revs-file={ignored}")
        listing = project.objects.git.run("blame", *options, history.commits[-1].id, "--", path)
    return [commit.decode() for commit in _ORIGIN.findall(listing)]


def compare(project: Project, history: History, paths: list[str]) -> Iterator[tuple[int, int]]:
    """For each file, the lines that agree and all its lines."""
    for path in paths:
        version = history.current[path]
        ours = dict(origins(history, {version}))[version]
        theirs = blamed(project, history, path)
        yield sum(history.graph.numbers[id] == mark for id, mark in zip(theirs, ours, strict=False)), len(theirs)


def measure(clone: Path, most_files: int, seed: int, plain: bool) -> tuple[str, ...]:
    with Project(clone, cores=1) as project:
        past = read_past(project, project.commit(None))
        history, is_product = past.history, past.is_product
        if not plain:
            align_as_blame(history, project.histories, is_product)
        paths = sorted(history.current)
        sample = random.Random(seed).sample(paths, min(most_files, len(paths)))
        same, lines = map(sum, zip(*compare(project, history, sample), strict=True))
    return clone.name, f"{len(sample):,} of {len(paths):,}", f"{lines:,}", f"{same / lines:.2%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="+", type=Path)
    parser.add_argument("--files", type=int, default=60, help="how many product files to draw from each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plain", action="store_true", help="without the second reading that SZZ adds")
    options = parser.parse_args()
    rows = [measure(clone, options.files, options.seed, options.plain) for clone in options.clones]
    print(markdown_table(["Repository", "Files", "Lines", "Same origin"], rows))


if __name__ == "__main__":
    main()
