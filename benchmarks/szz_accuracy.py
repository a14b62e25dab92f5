"""How often SZZ, from the lines alone, finds the commit that a fix's author blamed.

python -m benchmarks.szz_accuracy oracle ORACLE.json FOLDER    (FOLDER holds a clone OWNER+NAME of each repository)
python -m benchmarks.szz_accuracy messages CLONE...            (fixes whose message names the cause, less reverts)
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from quality_gate.commands.bugs.run import BugsOptions, bugs_in
from quality_gate.project import Project
from quality_gate.reporters.text import markdown_table


class Case(NamedTuple):
    guilty: set[str]
    found: set[str] | None
    """None if the fix is not in the clone."""


def oracle_cases(oracle: Path, folder: Path) -> Iterator[Case]:
    for entry in json.loads(oracle.read_bytes()):
        clone, fix = folder / entry["repo_name"].replace("/", "+"), entry["fix_commit_hash"]
        yield Case(set(entry["bug_commit_hash"]), _blamed(clone, fix) if clone.exists() else None)


def _blamed(clone: Path, fix: str) -> set[str] | None:
    with Project(clone, cores=1) as project:
        if not project.repository.find_commit(fix):
            return None
        return set(bugs_in(project, BugsOptions(commit=fix, blame_only=True))["fixes"][0]["introduced_by"])


def message_cases(clone: Path) -> list[Case]:
    with Project(clone, cores=1) as project:
        told, traced = (bugs_in(project, BugsOptions(blame_only=only))["fixes"] for only in (False, True))
    return [
        Case(set(truth["introduced_by"]), set(guess["introduced_by"]))
        for truth, guess in zip(told, traced, strict=True)
        if truth["basis"] == "message" and "revert" not in truth["title"].lower()
    ]


def pooled(name: str, cases: list[Case]) -> tuple[object, ...]:
    """Over all commits of all fixes at once, as in Rosa et al. (2021)."""
    right = sum(len(case.guilty & (case.found or set())) for case in cases)
    found, guilty = sum(len(case.found or ()) for case in cases), sum(len(case.guilty) for case in cases)
    shares = ((right, found), (right, guilty), (2 * right, found + guilty))
    return name, len(cases), right, *(f"{part / whole:.3f}" if whole else "-" for part, whole in shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", choices=["oracle", "messages"])
    parser.add_argument("paths", nargs="+", type=Path)
    options = parser.parse_args()
    if options.labels == "oracle":
        cases = list(oracle_cases(*options.paths))
        groups = {"available": [case for case in cases if case.found is not None], "all": cases}
    else:
        groups = {clone.name: message_cases(clone) for clone in options.paths}
        groups["all"] = [case for cases in groups.values() for case in cases]
    rows = [pooled(name, cases) for name, cases in groups.items()]
    print(markdown_table(["Set", "Fixes", "Right", "Precision", "Recall", "F1"], rows))


if __name__ == "__main__":
    main()
