"""Puts the gate's findings on the stops that they are about."""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

from quality_gate.baseline.file import NAME
from quality_gate.commands.review.dossiers import may_be_cached, recipe_of
from quality_gate.commands.review.records import lone_stop
from quality_gate.commands.review.subject import ReviewedChange
from quality_gate.config.settings import CONFIG_FILES
from quality_gate.errors import UserError
from quality_gate.git.changes import merging
from quality_gate.git.repository import Repository
from quality_gate.project import Project
from quality_gate.results.check import Finding, Suppression, Verdict
from quality_gate.results.common import HistoryState
from quality_gate.results.review import ReviewPlace, ReviewStop
from quality_gate.storage.cache import digest, pack, unpack
from quality_gate.storage.files import read_inside
lazy from quality_gate.gate.checking import check_scope
lazy from quality_gate.gate.scope import range_scope, staged_scope


class GateOpinion(NamedTuple):
    """What the gate says of the change under review."""

    verdict: Verdict
    findings: list[Finding]
    notices: list[str]


def judge(project: Project, subject: ReviewedChange, history: HistoryState) -> GateOpinion:
    """As `check` would. A change that the gate cannot judge can still be read."""
    repository = project.repository
    try:
        space, key = digest("verdict", recipe_of(project, subject.base, __name__)), _key(repository, subject)
        if packed := project.cache.get(space, key):
            return GateOpinion(*unpack(packed))
        if subject.against and subject.commit:
            scope = range_scope(repository, set(), subject.against, subject.commit)
        else:
            scope = staged_scope(repository, set(), also_unchanged=False)
        check = check_scope(repository, scope, tell_unseen=False)
    except UserError as error:
        return GateOpinion("not-judged", [], [f"The gate could not judge this change. {error}"])
    judgement = GateOpinion(check["verdict"], check["findings"], list(map(_suppression_notice, check["suppressed"])))
    if judgement.verdict != "not-judged" and may_be_cached(project, history):
        project.cache.save(space, [(key, pack(tuple(judgement)))])
    return judgement


def _suppression_notice(allowed: Suppression) -> str:
    """Only a reader can tell whether its reason is good."""
    what = allowed["function"] or "the file"
    where = f"{allowed['path']}:{allowed['line']}"
    return f"The comment at {where} suppresses `{allowed['rule']}` for {what}: {allowed['reason']}"


def _key(repository: Repository, subject: ReviewedChange) -> str:
    """Besides the change, the gate reads the other parents of a merge, and may take its rules from the work tree."""
    others = [subject.against] if subject.against else merging(repository)
    rules = [read_inside(repository.root, name) for name in (NAME, *CONFIG_FILES)] if repository.root else []
    return digest(subject.key, subject.commit, others, [data and blake2b(data).digest() for data in rules])


def with_findings(stops: Sequence[ReviewStop], findings: Sequence[Finding]) -> list[ReviewStop]:
    """A finding on code that needs no reading otherwise, such as a copy that only moved, gets a stop of its own."""
    places: dict[str, list[tuple[ReviewPlace, ReviewStop]]] = {}
    for stop in stops:
        for place in (stop, *stop["also"]):
            places.setdefault(place["path"], []).append((place, stop))
    result = list(stops)
    for finding in findings:
        found = _stop_of(finding, places.get(finding["path"], []))
        if found is None:
            result.append(found := _bare_stop(finding))
            places.setdefault(finding["path"], []).append((found, found))
        found["findings"].append(finding)
    return result


def _stop_of(finding: Finding, places: list[tuple[ReviewPlace, ReviewStop]]) -> ReviewStop | None:
    """That of its function, else the one that holds its line. A finding on a file goes to the file's first stop."""
    line = finding["changed_line"]
    living = [(place, stop) for place, stop in places if place["kind"] != "deleted"]
    named = [stop for place, stop in living if finding["function"] and place["function"] == finding["function"]]
    holding = [stop for place, stop in living if any(first <= line <= last for first, last in place["lines"])]
    others = [stop for place, stop in places if not finding["function"] or place["kind"] == "not analysed"]
    both = (stop for stop in named if any(stop is other for other in holding))
    return next(chain(both, named, holding, others), None)


def _bare_stop(finding: Finding) -> ReviewStop:
    line = finding["changed_line"]
    place = ReviewPlace(
        path=finding["path"],
        old_path=None,
        function=finding["function"],
        kind="edited",
        lines=[(line, line)],
        hunks=[(1, 0, line, 0)],
        not_run=[],
    )
    return lone_stop(place, [])
