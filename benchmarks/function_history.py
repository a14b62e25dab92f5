"""How well `explain` lists the commits that changed a function, against CodeTracker's oracle of Java methods.

python -m benchmarks.function_history ORACLE CLONES [NAME...] [--misses]

ORACLE is a folder under src/main/resources/oracle/method/ of jodavimehran/code-tracker (Jodavi and Tsantalis 2022).
CLONES holds a clone of each repository under the name that the oracle gives it.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import print_table
from quality_gate import api

# A commit that did nothing else did not change the method's code, so listing it is an error.
NO_CHANGE_OF_CODE = {"container change", "moved", "documentation change"}


class Case(NamedTuple):
    name: str
    expected: set[str]
    introductions: set[str]
    found: set[str]


def case_of(name, method, found):
    changes = method["expectedChanges"]
    expected = {change["commitId"] for change in changes if change["changeType"] not in NO_CHANGE_OF_CODE}
    return Case(name, expected, {c["commitId"] for c in changes if c["changeType"] == "introduced"}, found)


def listed(clone, method):
    target = f"{clone / method['filePath']}:{method['functionStartLine']}"
    return {change["commit"] for change in api.explain(target, rev=method["startCommitId"])["changes"]}


def pooled(name, cases):
    right = sum(len(case.expected & case.found) for case in cases)
    found, expected = sum(len(case.found) for case in cases), sum(len(case.expected) for case in cases)
    reached = sum(bool(case.introductions & case.found) for case in cases)
    return name, len(cases), expected, right / found, right / expected, 2 * right / (found + expected), reached


def print_results(groups, misses):
    every = [case for cases in groups.values() for case in cases]
    rows = [pooled(name, cases) for name, cases in (groups | {"all": every}).items()]
    print_table(["Repository", "Methods", "Commits", "Precision", "Recall", "F1", "Introductions reached"], rows)
    for case in every if misses else ():
        missed, wrong = (
            sorted(id[:9] for id in ids) for ids in (case.expected - case.found, case.found - case.expected)
        )
        if missed or wrong:
            print(case.name, "missed", *missed, "wrong", *wrong)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("oracle", type=Path)
    parser.add_argument("clones", type=Path)
    parser.add_argument("names", nargs="*", help="the repositories to use; all that have a clone by default")
    parser.add_argument("--misses", action="store_true", help="list the commits in dispute")
    options = parser.parse_args()
    groups = defaultdict(list)
    for path in sorted(options.oracle.glob("*.json")):
        method = json.loads(path.read_bytes())
        clone = options.clones / method["repositoryName"]
        if clone.name in options.names if options.names else clone.exists():
            groups[clone.name].append(case_of(path.stem, method, listed(clone, method)))
    print_results(groups, options.misses)


if __name__ == "__main__":
    main()
