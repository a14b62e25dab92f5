"""Puts a review together."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from quality_gate.commands.review.dossiers import may_be_cached, recipe_of
from quality_gate.commands.review.gate_findings import judge, with_findings
from quality_gate.commands.review.records import Analysis
from quality_gate.commands.review.subject import ReviewedChange, find_subject
from quality_gate.config.budget import minutes_to_read, parse_budget
from quality_gate.languages import language_of
from quality_gate.project import Project
from quality_gate.results import SCHEMA_VERSION
from quality_gate.results.review import Handling, Review, ReviewedFile, ReviewStop, SetAside
from quality_gate.storage.cache import digest, pack, unpack
lazy from quality_gate.commands.review.analysis import analyse
lazy from quality_gate.commands.review.coverage import mark_not_run

USUAL_BUDGET = "400"


@dataclass(frozen=True)
class ReviewOptions:
    path: Path | None = None
    base: str | None = None
    rev: str | None = None
    staged: bool = False
    budget: str | None = None
    issues: Sequence[Path] = ()
    metrics: Sequence[Path] = ()
    author_names: bool = True


def run_review(options: ReviewOptions) -> Review:
    with Project(options.path, issues=options.issues) as project:
        return review_of(project, find_subject(project, options.base, options.rev, options.staged), options)


def review_of(project: Project, subject: ReviewedChange, options: ReviewOptions) -> Review:
    budget, speed = parse_budget(options.budget or USUAL_BUDGET), project.settings.lines_an_hour
    analysis = _analysis(project, subject)
    judgement = judge(project, subject, analysis["history"])
    notices = [*analysis["notices"], *judgement.notices, *_unseen(project, subject)]
    stops = with_findings(analysis["stops"], judgement.findings)
    if options.metrics:
        notices += mark_not_run(project, subject, options.metrics, stops)
    stops.sort(key=_urgency)
    for stop in stops:
        stop["minutes"] = minutes_to_read(stop["effort"], speed)
    lines = sum(stop["effort"] for stop in stops)
    allowed = budget.lines(lines, speed)
    fitting = sum(total <= allowed for total in accumulate(stop["effort"] for stop in stops))
    fitting = max(fitting, sum(map(_blocks, stops)), 1)
    files = _with_stops(analysis["files"], stops)
    address, named = project.repository.web_address(), options.author_names and project.settings.author_names
    return Review(
        schema_version=SCHEMA_VERSION,
        repository=project.repository.name,
        change=subject.words,
        base=subject.base,
        commit=subject.commit,
        web_address=f"{address}/{subject.commit}" if address and subject.commit else None,
        history=analysis["history"],
        notices=notices,
        verdict=judgement.verdict,
        files=len(files),
        lines=lines,
        budget=allowed,
        risk=analysis["risk"],
        inspection=stops[:fitting],
        beyond_budget=stops[fitting:],
        moves=analysis["moves"],
        skim=_set_aside(files, "safe to skim"),
        not_ranked=_set_aside(files, "not ranked", "not read"),
        changed_files=files,
        missing=analysis["missing"],
        reviewers=[person if named else {**person, "name": None} for person in analysis["reviewers"]],
    )


def _analysis(project: Project, subject: ReviewedChange) -> Analysis:
    space = digest("review", recipe_of(project, subject.base, __name__))
    key = digest(subject.key, subject.authors)
    analysis: Analysis
    if not project.tracker and (packed := project.cache.get(space, key)):
        analysis = unpack(packed)
    elif may_be_cached(project, (analysis := analyse(project, subject))["history"]):
        project.cache.save(space, [(key, pack(analysis))])
    return analysis


def _blocks(stop: ReviewStop) -> bool:
    return any(finding["level"] == "error" for finding in stop["findings"])


def _urgency(stop: ReviewStop) -> tuple[bool, ...]:
    """What the gate finds comes first, then what could not be analysed, then what no test runs."""
    is_run = not any(place["not_run"] for place in (stop, *stop["also"]))
    return not _blocks(stop), not stop["findings"], stop["kind"] != "not analysed", is_run


def _with_stops(files: list[ReviewedFile], stops: list[ReviewStop]) -> list[ReviewedFile]:
    """A finding can give a stop to a file that had none."""
    found = {stop["path"] for stop in stops if stop["findings"]}
    return [{**file, "outcome": "to read"} if file["path"] in found else file for file in files]


def _set_aside(files: list[ReviewedFile], *outcomes: Handling) -> list[SetAside]:
    return [
        SetAside(path=file["path"], old_path=file["old_path"], function=None, reason=file["reason"])
        for file in files
        if file["outcome"] in outcomes
    ]


def _unseen(project: Project, subject: ReviewedChange) -> list[str]:
    if subject.commit != project.head or not any(map(language_of, project.repository.uncommitted_paths())):
        return []
    return ["Uncommitted edits are not included. Stage them and use --staged, or commit them."]
