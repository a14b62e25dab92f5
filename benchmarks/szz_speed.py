"""CPU time to link all of a repository's fixes, beside pydriller's `get_commits_last_modified_lines`.

python -m benchmarks.szz_speed CLONE [--sample 100] [--seed 0]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import pydriller

from quality_gate.collectors.history.lines.alignment import align_as_blame
from quality_gate.collectors.history.szz.introducers import find_bugs
from quality_gate.project import Project
from quality_gate.ranking.snapshot import read_past
from quality_gate.reporters.text import markdown_table


def seconds(work: Callable[[], object]) -> float:
    """Of this process and of the children that have ended."""
    before = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - before


def pydriller_seconds(clone: Path, fixes: list[str], scratch: Path) -> float:
    # pydriller rewrites the config of what it opens.
    subprocess.run(["git", "clone", "--quiet", "--shared", "--", clone, scratch / "clone"], check=True)
    miner = pydriller.Git(str(scratch / "clone"))

    def work() -> None:
        for fix in fixes:
            miner.get_commits_last_modified_lines(miner.get_commit(fix))
        miner.clear()

    return seconds(work)


def linking_seconds(clone: Path) -> float:
    with Project(clone, cores=1) as project:
        past = read_past(project, project.commit(None))
        history, is_product = past.history, past.is_product
        align_as_blame(history, project.histories, is_product)
        fixes = past.fixes
        return seconds(lambda: find_bugs(history, fixes, project.objects, is_product, blame_only=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--sample", type=int, default=100, help="how many fixes pydriller is timed on")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QUALITY_GATE_CACHE"] = folder
        listing = Path(folder, "bugs.json")
        command = [sys.executable, "-m", "quality_gate", "bugs", options.clone, "--blame-only", "-o", listing]
        times = {
            f"`quality-gate bugs`, {cache} cache": seconds(lambda: subprocess.run(command, check=True))
            for cache in ("cold", "warm")
        }
        times["Linking alone, with history loaded"] = linking_seconds(options.clone)
        fixes = [fix["commit"] for fix in json.loads(listing.read_bytes())["fixes"]]
        sample = random.Random(options.seed).sample(fixes, min(options.sample, len(fixes)))
        peer = pydriller_seconds(options.clone, sample, Path(folder)) * len(fixes) / len(sample)
    times = {f"pydriller, from {len(sample):,} of {len(fixes):,} fixes": peer} | times
    rows = [(name, f"{spent:.2f}", f"{peer / spent:.0f}") for name, spent in times.items()]
    print(markdown_table(["What", "CPU seconds", "Times faster"], rows))


if __name__ == "__main__":
    main()
