"""How many of the commits that the gate blocks are blocks that a maintainer would find fair.

python -m benchmarks.gate_replay CLONES --skip 600 --keep FOLDER
python -m benchmarks.gate_fairness CLONES --keep FOLDER

It draws the 30 blocked commits with the lowest ids, which is at random and keeps most labels of use after a change.
For one that has no label in gate_fairness.json it prints what to label it from:
the subject, and the diff of what was blocked, without the rule or any number. The labels there are a model's.
The question is: would a maintainer who wants this code to stay readable agree to have it restructured before it lands?
"""

import json
import re
from pathlib import Path

from benchmarks.corpus import corpus_parser, print_table
from benchmarks.gate_replay import read_kept
from benchmarks.timing import git
from quality_gate.results.check import Finding
from quality_gate.syntax.parsing import parse_file

LABELS = Path(__file__).with_suffix(".json")
SAMPLE = 30
FINDINGS_SHOWN = 2
LINES_SHOWN = 120


def blocked_diff(clone: Path, commit: str, finding: Finding) -> list[str]:
    """The whole function, with what the commit did to it."""
    path = finding["path"]
    parsed = parse_file(path, git(clone, "show", f"{commit}:{path}").encode())
    function = parsed and finding["function"] and parsed.function_named(finding["function"])
    first, last = (function.first_line, function.last_line) if function else (1, LINES_SHOWN)
    patch = git(clone, "show", "--format=", "-w", "-U100000", commit, "--", path)
    number, lines = 0, []
    for line in re.split(r"(?m)^@@.*\n", patch, maxsplit=1)[-1].split("\n"):
        number += not line.startswith("-")
        if first <= number <= last and line[1:].strip():
            lines.append(line)
    start = max(next((at for at, line in enumerate(lines) if line[0] in "+-"), 0) - 20, 0)
    start = min(start, max(len(lines) - LINES_SHOWN, 0))
    shown = lines[start : start + LINES_SHOWN]
    added = sum(line[0] == "+" for line in lines)
    return [f"--- {path}: {len(shown)} of {len(lines)} lines, {added} added in all", *shown]


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--keep", type=Path, required=True, help="the folder that gate_replay filled")
    options = parser.parse_args()
    blocked = [
        (path.name.removesuffix("-600-200.json"), each)
        for path in sorted(options.keep.glob("*-600-200.json"))
        for each in read_kept(path)
        if each.blocked
    ]
    labels = json.loads(LABELS.read_bytes())
    rows = []
    for name, (commit, _, findings, _) in sorted(blocked, key=lambda entry: entry[1].commit)[:SAMPLE]:
        key, clone = f"{name} {commit[:10]}", options.corpus / name
        if key in labels:
            rows.append([key, "fair" if labels[key]["fair"] else "unfair", labels[key]["why"]])
            continue
        print(f"\n=== {key}: {git(clone, 'log', '-1', '--format=%s', commit)}", end="")
        for finding in [each for each in findings if each["level"] == "error"][:FINDINGS_SHOWN]:
            print(*blocked_diff(clone, commit, finding), sep="\n")
    print_table(["Commit", "Label", "Why"], rows)
    print(f"{sum(row[1] == 'fair' for row in rows)} of {len(rows)} labelled are fair; {len(blocked)} were blocked.")


if __name__ == "__main__":
    main()
