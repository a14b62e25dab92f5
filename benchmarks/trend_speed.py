"""The CPU that a trend of twelve points costs beside a report's: with an empty cache, and a week after the last run."""

import tempfile
from functools import partial

from benchmarks.corpus import corpus_parser, print_table, repositories
from benchmarks.timing import GATE, cost_of, git, median_cost

WEEK = 7 * 86_400


def next_week(command, clone):
    """After the same command ran at the commit of a week before."""
    before = int(git(clone, "log", "-1", "--format=%ct")) - WEEK
    last_week = git(clone, "rev-list", "-1", "--first-parent", f"--before={before}", "HEAD").strip()
    with tempfile.TemporaryDirectory() as cache:
        cost_of([GATE, command, "--rev", last_week], clone, cache)
        return cost_of([GATE, command], clone, cache)


def measure(clone, runs):
    row = [clone.name]
    for cost in (lambda command: cost_of([GATE, command], clone), lambda command: next_week(command, clone)):
        report, trend = (median_cost(runs, partial(cost, command)).cpu for command in ("report", "trend"))
        row += [f"{report:.2f}", f"{trend:.2f}", f"{trend / report:.2f}"]
    return row


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    header = ["Repository", "Cold report s", "Cold trend s", "Ratio", "Next report s", "Next trend s", "Ratio"]
    print_table(header, [measure(clone, arguments.runs) for clone in repositories(arguments)])


if __name__ == "__main__":
    main()
