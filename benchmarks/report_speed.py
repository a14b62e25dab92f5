"""The cost of a report, cold and after one new commit, beside the floor and beside peers.

The floor is `git log -p -U0 -M` over the source files, plus plain `lizard` on the ranked ones. Each clone is
copied, not changed. With --generate, repositories of up to 100,000 files and 500,000 commits are made first.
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


def measure(clone, arguments):
    with tempfile.TemporaryDirectory() as scratch:
        folder, cache, result = Path(scratch, "clone"), Path(scratch, "cache"), Path(scratch, "report.csv")
        git(scratch, "clone", "-q", "--shared", clone, folder)
        cold = median_cost(arguments.runs, lambda: _cold(folder, cache))
        cost_of([GATE, "report", "-o", result], folder, cache)
        with result.open(encoding="utf-8") as file:
            ranked = [row["path"] for row in csv.DictReader(file)]
        floor = floor_of(folder, ranked, arguments.runs)
        warm = median_cost(arguments.runs, lambda: after_a_commit(folder, cache, ranked[0]))
        row = [clone.name, floor.cpu, cold.cpu, cold.cpu / floor.cpu, cold.wall, round(cold.megabytes)]
        row += [warm.wall, warm.wall / floor.wall, warm.cpu / floor.cpu]
        row.append(f"{with_pydriller(folder) / cold.cpu:.0f}" if arguments.pydriller else "-")
        peer = ["repowise", "health", "--recompute"]
        row.append(f"{cost_of(peer, folder, env=NO_TELEMETRY).wall / cold.wall:.1f}" if arguments.repowise else "-")
    print(row, file=sys.stderr)
    return [f"{cell:.2f}" if isinstance(cell, float) else cell for cell in row]


def _cold(folder, cache):
    shutil.rmtree(cache, ignore_errors=True)
    return cost_of([GATE, "report"], folder, cache)


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--generate", action="store_true")
    parser.add_argument("--pydriller", action="store_true")
    parser.add_argument("--repowise", action="store_true", help="it must be on the PATH")
    arguments = parser.parse_args()
    for files, commits in SIZES if arguments.generate else ():
        make_repository(arguments.corpus / f"{files}x{commits}.git", files, commits)
    header = ["Repository", "Floor CPU s", "Cold CPU s", "Cold CPU / floor", "Cold wall s", "Peak MB"]
    header += ["Next commit wall s", "Next wall / floor", "Next CPU / floor", "pydriller / cold", "repowise / cold"]
    print_table(header, [measure(clone, arguments) for clone in repositories(arguments)])


if __name__ == "__main__":
    main()
