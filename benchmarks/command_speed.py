"""The wall time of every command and format, of the Python API and of start-up, on each clone."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.corpus import corpus_parser, print_table, repositories
from benchmarks.timing import GATE, cost_of, git, median_cost
from quality_gate.collectors.files.conventions import suspicions
from quality_gate.languages import language_of
from quality_gate.reporters import formats_of

START_UP_RUNS = 21


def commands(folder):
    changed = git(folder, "log", "-200", "--no-merges", "--format=", "--name-only", "--diff-filter=M").split("\n")
    path = next(p for p in changed if language_of(p) and not suspicions(p) and (folder / p).exists())
    listed = {f"report --format {name}": ["report", "--format", name] for name in formats_of("report")}
    listed |= {
        "baseline": ["baseline", "-o", folder.parent / "baseline.json"],
        "review, one merged change": ["review", "--base", "HEAD~1"],
        "check --base": ["check", "--base", "HEAD~1"],
        "explain FILE": ["explain", path],
        "bugs": ["bugs"],
        "bugs --commit": ["bugs", "--commit", git(folder, "log", "-1", "--no-merges", "--format=%H", path).strip()],
        "backtest": ["backtest"],
        "portfolio": ["portfolio", "."],
    }
    api = [sys.executable, "-P", "-c", "from quality_gate import api; api.report()"]
    return {name: [GATE, *arguments] for name, arguments in listed.items()} | {"api.report()": api}


def measure(clone, cold, runs):
    with tempfile.TemporaryDirectory() as scratch:
        folder, cache = Path(scratch, "clone"), Path(scratch, "cache")
        git(scratch, "clone", "-q", "--shared", clone, folder)
        cells = {}
        for name, command in commands(folder).items():
            if cold:
                shutil.rmtree(cache, ignore_errors=True)
            costs = [cost_of(command, folder, cache) for _ in range(runs)]
            cells[name] = " / ".join(f"{cost.wall:.2f}" for cost in costs) + f" ({costs[0].megabytes:,.0f} MB)"
            print(clone.name, name, cells[name], file=sys.stderr)
        return cells


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--keep-cache", action="store_true", help="let each command find what earlier ones cached")
    parser.add_argument("--runs", type=int, default=2)
    arguments = parser.parse_args()
    columns = {
        clone.name: measure(clone, not arguments.keep_cache, arguments.runs) for clone in repositories(arguments)
    }
    names = next(iter(columns.values()))
    title = "Seconds, first / again" if arguments.keep_cache else "Seconds, cold / warm"
    print_table([title, *columns], [[f"`{name}`", *(cells[name] for cells in columns.values())] for name in names])
    starts = {
        "import click": [sys.executable, "-P", "-c", "import click"],
        "--help": [GATE, "--help"],
        "--version": [GATE, "--version"],
    }
    walls = {
        name: median_cost(START_UP_RUNS, lambda c=command: cost_of(c, ".")).wall for name, command in starts.items()
    }
    print_table(
        ["Start-up", "Seconds", "Ratio"], [[n, wall, wall / walls["import click"]] for n, wall in walls.items()]
    )


if __name__ == "__main__":
    main()
