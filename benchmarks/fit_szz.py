"""Fits the weights by which SZZ picks among suspects, on the fixes whose messages name one earlier commit.

The model is a conditional logit: of one fix's suspects, each is the guilty one with a chance in proportion to
exp(weights . signs). Reverts are left out, and so are fixes whose named commit is no suspect.
"""

import re
from bisect import bisect_left

import numpy as np

from benchmarks.corpus import corpus_parser, print_table, repositories, without
from benchmarks.timing import git
from quality_gate.collectors.history.commits.fixes import code_changes
from quality_gate.collectors.history.lines.alignment import align_as_blame
from quality_gate.collectors.history.szz.introducers import gather_evidence, imported_lines
from quality_gate.collectors.history.szz.suspects import WEIGHTS, Signs
from quality_gate.project import Project
from quality_gate.ranking.snapshot import read_past

NEWTON_STEPS = 25
# Only so that a small corpus has a finite answer.
RIDGE = 0.1


def named_commits(clone, past):
    """For each fix whose message holds the hash of just one ancestor, in whatever words: that ancestor."""
    graph, ids = past.history.graph, sorted(past.history.graph.ids)
    fixes = [number for number, fix in past.fixes.items() if "revert" not in fix.title.lower()]
    listing = "".join(f"{graph.ids[fix]}\n" for fix in fixes)
    messages = git(clone, "log", "--no-walk=unsorted", "--stdin", "--format=%B%x00", stdin=listing).split("\0")
    named = {}
    for fix, message in zip(fixes, messages, strict=False):
        starts = re.findall(r"\b[0-9a-f]{7,40}\b", message)
        found = {
            graph.numbers[id] for start in starts for id in ids[bisect_left(ids, start) :][:1] if id.startswith(start)
        }
        if len(ancestors := [commit for commit in found if graph.is_ancestor(commit, fix)]) == 1:
            named[fix] = ancestors[0]
    return named


def cases_of(clone):
    """For each fix, its suspects' signs as rows, with the guilty one first."""
    with Project(clone, cores=1) as project:
        past = read_past(project, project.commit(None))
        history, named = past.history, named_commits(clone, past)
        repairs = {number: code_changes(history, number, past.is_product) for number in named}
        align_as_blame(history, project.histories, {v.path for own in repairs.values() for v in own}.__contains__)
        evidence = gather_evidence(history, repairs, project.objects)
    imported, cases = imported_lines(history, repairs), []
    for fix, guilty in named.items():
        if guilty in evidence[fix].suspects:
            suspects = sorted(evidence[fix].suspects, key=lambda commit: (commit != guilty, commit))
            cases.append(np.array([evidence[fix].signs(history, fix, one, imported[fix][one]) for one in suspects]))
    return cases


def fit(cases):
    weights = np.zeros(len(Signs._fields))
    for _ in range(NEWTON_STEPS):
        slope, curvature = -RIDGE * weights, RIDGE * np.eye(len(weights))
        for signs in cases:
            scores = signs @ weights
            chances = np.exp(scores - np.logaddexp.reduce(scores))
            centred = signs - chances @ signs
            slope += centred[0]
            curvature += centred.T @ (centred * chances[:, None])
        weights += np.linalg.solve(curvature, slope)
    return weights


def times_right(cases, weights):
    """A tie is not right."""
    return sum(bool((signs[1:] @ weights < signs[0] @ weights).all()) for signs in cases)


def main():
    corpus = {clone.name: cases_of(clone) for clone in repositories(corpus_parser(__doc__).parse_args())}
    corpus = {name: cases for name, cases in corpus.items() if cases}

    def fit_on(part):
        return fit([case for cases in part.values() for case in cases])

    print_table(["Sign", "Shipped", "Fitted"], zip(Signs._fields, WEIGHTS, fit_on(corpus).tolist(), strict=True))
    rows = [
        (name, len(cases), times_right(cases, np.array(WEIGHTS)), times_right(cases, fit_on(without(corpus, name))))
        for name, cases in corpus.items()
    ]
    rows.append(("all", *(sum(row[column] for row in rows) for column in (1, 2, 3))))
    print_table(["Repository", "Fixes", "Right with the shipped weights", "Right, fitted on the others"], rows)


if __name__ == "__main__":
    main()
