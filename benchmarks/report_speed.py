"""The cost of a report, cold, warm and after one new commit, beside the floor and beside peers.

The floor is `git log -p -U0 -M` over the source files, plus plain `lizard` on the ranked ones. With --bca, the
cold report is set against `bca metrics --vcs-per-function`, and the warm one against `bca vcs` plus `bca metrics`.
Each clone is copied, not changed.
With --generate, repositories of up to 100,000 files and 500,000 commits are made first.
"""

import csv
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.corpus import corpus_parser, print_table, repositories
from benchmarks.synthetic import make_repository
from benchmarks.timing import GATE, cost_of, git, median_cost
from quality_gate.languages import extension_of, language_of

SIZES = ((10_000, 50_000), (100_000, 50_000), (100_000, 500_000))
PYDRILLER_COMMITS = 300
NO_TELEMETRY = {"DO_NOT_TRACK": "1", "REPOWISE_TELEMETRY_DISABLED": "1", "REPOWISE_OFFLINE": "1"}
_PYDRILLER = """
import sys
from quality_gate.project import Project
with Project(miner="pydriller") as project:
    from quality_gate.collectors.history.commits.records import read_records
    project.workers.submit(read_records, project.objects, sys.argv[1:], False, project.histories.recipe).result()
"""


def floor_of(folder, ranked, runs):
    # Only the extensions that occur: each further pattern would slow git down, and flatter us.
    extensions = {extension_of(path) for path in git(folder, "ls-files", "-z").split("\0") if language_of(path)}
    log = ["git", "log", "-p", "-U0", "-M", "--", *(f"*.{extension}" for extension in sorted(extensions))]
    (folder.parent / "ranked.txt").write_text("\n".join(ranked), encoding="utf-8")
    lizard = [str(Path(GATE).with_name("lizard")), "--input_file", folder.parent / "ranked.txt"]
    return median_cost(runs, lambda: cost_of(log, folder).plus(cost_of(lizard, folder)))


def after_a_commit(folder, cache, path):
    with (folder / path).open("a", encoding="utf-8") as file:
        file.write("\n")
    git(folder, "commit", "-qm", "Touch", "--", path)
    return cost_of([GATE, "report"], folder, cache)


def with_pydriller(folder):
    """The CPU that reading every commit would take, from commits spread evenly over the history."""
    commits = git(folder, "rev-list", "--no-merges", "HEAD").split()
    sample = commits[:: max(len(commits) // PYDRILLER_COMMITS, 1)]
    start, whole = (cost_of([sys.executable, "-P", "-c", _PYDRILLER, *ids], folder).cpu for ids in ([], sample))
    return (whole - start) * len(commits) / len(sample)


def against_bca(bca, folder, runs, cold, warm, after):
    """How many times as long big-code-analysis takes, by the clock and in CPU."""
    metrics = [bca, "metrics", "--format", "json"]
    by_function = median_cost(runs, lambda: cost_of([*metrics, "--vcs-per-function"], folder))
    by_file = median_cost(runs, lambda: cost_of([bca, "vcs"], folder).plus(cost_of(metrics, folder)))
    pairs = {"bca / cold": (by_function, cold), "bca / warm": (by_file, warm), "bca / next": (by_file, after)}
    return {
        f"{name}, {clock}": getattr(theirs, clock) / getattr(ours, clock)
        for name, (theirs, ours) in pairs.items()
        for clock in ("wall", "cpu")
    }


def measure(clone, arguments):
    runs = arguments.runs
    with tempfile.TemporaryDirectory() as scratch:
        folder, cache, result = Path(scratch, "clone"), Path(scratch, "cache"), Path(scratch, "report.csv")
        git(scratch, "clone", "-q", "--shared", clone, folder)
        cold = median_cost(runs, lambda: _cold(folder, cache))
        cost_of([GATE, "report", "-o", result], folder, cache)
        with result.open(encoding="utf-8") as file:
            ranked = [row["path"] for row in csv.DictReader(file)]
        floor = floor_of(folder, ranked, runs)
        warm = median_cost(runs, lambda: cost_of([GATE, "report"], folder, cache))
        after = median_cost(runs, lambda: after_a_commit(folder, cache, ranked[0]))
        row = {"Repository": clone.name, "Floor, CPU s": floor.cpu, "Cold / floor, CPU": cold.cpu / floor.cpu}
        row |= {"Cold, wall s": cold.wall, "Peak MB": round(cold.megabytes)}
        row |= {"Warm, wall s": warm.wall, "Next, wall s": after.wall}
        if arguments.bca:
            row |= against_bca(arguments.bca, folder, runs, cold, warm, after)
        if arguments.pydriller:
            row["pydriller / cold"] = with_pydriller(folder) / cold.cpu
        if arguments.repowise:
            peer = ["repowise", "health", "--recompute"]
            row["repowise / cold"] = cost_of(peer, folder, env=NO_TELEMETRY).wall / cold.wall
    row = {name: f"{cell:.2f}" if isinstance(cell, float) else cell for name, cell in row.items()}
    print(*row.values(), file=sys.stderr)
    return row


def _cold(folder, cache):
    shutil.rmtree(cache, ignore_errors=True)
    return cost_of([GATE, "report"], folder, cache)


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--generate", action="store_true")
    parser.add_argument("--bca", help="big-code-analysis's command")
    parser.add_argument("--pydriller", action="store_true")
    parser.add_argument("--repowise", action="store_true", help="it must be on the PATH")
    arguments = parser.parse_args()
    for files, commits in SIZES if arguments.generate else ():
        make_repository(arguments.corpus / f"{files}x{commits}.git", files, commits)
    rows = [measure(clone, arguments) for clone in repositories(arguments)]
    print_table(rows[0], [row.values() for row in rows])


if __name__ == "__main__":
    main()
