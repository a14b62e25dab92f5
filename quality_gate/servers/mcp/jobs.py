"""What the background process does for each tool."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

lazy import numpy as np

from quality_gate.errors import UserError
from quality_gate.results.check import Finding
from quality_gate.results.review import Review, ReviewStop
from quality_gate.servers.mcp import answers
from quality_gate.servers.mcp.answers import Pager, short_note, short_ranges
lazy from quality_gate.commands.explain.functions import function_risks, riskiest_functions
lazy from quality_gate.commands.review.run import ReviewOptions, review_of
lazy from quality_gate.commands.review.subject import find_subject
lazy from quality_gate.gate.checking import check_scope
lazy from quality_gate.gate.scope import choose_scope
lazy from quality_gate.git.repository import Repository
lazy from quality_gate.servers.mcp.targets import place_inside, target_of
lazy from quality_gate.servers.open_projects import OpenProject, open_project

FINDINGS_A_PAGE = 5
PARTNERS_SHOWN = 5
FIXES_A_STOP = 2


def prepare_ranking(folder: Path) -> None:
    _ = open_project(folder).explainer


def prepare_review(folder: Path) -> None:
    _review_once(open_project(folder))


@lru_cache(1)
def _review_once(opened: OpenProject) -> None:
    """It fills the cache for any later review of this branch. There may be no branch to compare it with."""
    with suppress(UserError):
        _review(opened, None, False, None)


def before_editing(folder: Path, path: str, function: str | None, line: int | None, page: int) -> answers.Briefing:
    opened, pager = open_project(folder), Pager(page)
    target, notices = target_of(opened, path, function, line)
    found = opened.explainer.explain(target, with_changes=False)
    return answers.Briefing(
        path=found["path"],
        function=found["function"],
        lines=short_ranges(found["lines"]),
        rank=found["rank"],
        among=found["among"],
        reasons=found["reasons"],
        plan=found["advice"],
        fix_count=len(found["fixes"]),
        past_fixes=list(map(short_note, pager.of(found["fixes"]))),
        riskiest_parts=[
            answers.ShortPlace(
                path=part["path"], function=part["function"], lines=short_ranges(part["lines"]), reasons=part["reasons"]
            )
            for part in pager.of(found["parts"])
        ],
        usually_changes_with=list(dict.fromkeys(pair["partner"] for pair in found["coupling"]))[:PARTNERS_SHOWN],
        **pager.page([*notices, *found["notices"]]),
    )


def check_change(folder: Path, paths: Sequence[str], base: str | None, staged: bool, page: int) -> answers.ShortCheck:
    repository, pager = Repository(folder), Pager(page, FINDINGS_A_PAGE)
    files = [place_inside(repository, path) for path in paths]
    check = check_scope(repository, choose_scope(repository, files, staged, base, None))
    return answers.ShortCheck(
        verdict=check["verdict"],
        files_judged=check["summary"]["files"],
        errors=check["summary"]["errors"],
        warnings=check["summary"]["warnings"],
        findings=list(map(_short_finding, pager.of(check["findings"]))),
        not_judged=list(pager.of([file for file in check["files"] if file["outcome"] == "not-judged"])),
        **pager.page(check["notices"]),
    )


def _short_finding(finding: Finding) -> answers.ShortFinding:
    """Of the advice for several steps, all but the first line would repeat them."""
    return answers.ShortFinding(
        path=finding["path"],
        function=finding["function"],
        line=finding["line"],
        level=finding["level"],
        rule=finding["rule"],
        message=finding["message"],
        plan=[
            answers.ShortStep(
                kind=step["kind"],
                lines=step["lines"],
                inputs=step["inputs"],
                outputs=step["outputs"],
                text=step["text"],
            )
            for step in finding["plan"]
        ],
        advice=next(iter(finding["advice"]), None),
    )


def what_to_read_first(folder: Path, base: str | None, staged: bool, page: int) -> answers.ReadingList:
    opened, pager = open_project(folder), Pager(page)
    repository = opened.project.repository
    state = (opened.stamp, base and repository.find_commit(base), *repository.uncommitted_paths())
    review = _review(opened, base, staged, state)
    stops = [*review["inspection"], *review["beyond_budget"]]
    return answers.ReadingList(
        change=review["change"],
        verdict=review["verdict"],
        files=review["files"],
        stop_count=len(stops),
        stops=list(map(_short_stop, pager.of(stops))),
        not_ranked=[f"{file['path']} ({file['reason']})" for file in pager.of(review["not_ranked"])],
        usually_change_too=list(pager.of(list(dict.fromkeys(pair["partner"] for pair in review["missing"])))),
        **pager.page(review["notices"]),
    )


@lru_cache(1)
def _review(opened: OpenProject, base: str | None, staged: bool, state: object) -> Review:
    """Kept for its other pages, as long as `state` is the same."""
    return review_of(opened.project, find_subject(opened.project, base, None, staged), ReviewOptions())


def _short_stop(stop: ReviewStop) -> answers.ShortStop:
    tied = [f"read with {each['path']}:{short_ranges(each['lines'])} ({each['tie']})" for each in stop["also"]]
    if len(tied) > PARTNERS_SHOWN:
        tied[PARTNERS_SHOWN:] = [
            f"and with {len(tied) - PARTNERS_SHOWN} more places, which `quality-gate review` lists"
        ]
    return answers.ShortStop(
        path=stop["path"],
        function=stop["function"],
        lines=short_ranges(stop["lines"]),
        kind=stop["kind"],
        reasons=[*stop["reasons"], *tied],
        findings=[f"{finding['level']}: {finding['message']}" for finding in stop["findings"]],
        past_fixes=list(map(short_note, stop["past_fixes"][:FIXES_A_STOP])),
    )


def where_is_the_risk(folder: Path, path: str, unit: Literal["file", "function"], page: int) -> answers.RiskiestPlaces:
    opened, pager = open_project(folder), Pager(page)
    (builder, report), (target, _) = opened.ranked, target_of(opened, path, None, None)
    if unit == "file":
        ranked = np.flatnonzero(np.isin(builder.file_order, target.rows)).tolist()
        places = [
            answers.RankedPlace(path=file["path"], function=None, lines="", rank=file["rank"], reasons=file["reasons"])
            for index in pager.of(ranked)
            for file in builder.file_records.briefly(slice(index, index + 1))
        ]
    else:
        places = [
            answers.RankedPlace(
                path=risk.path, function=risk.name, lines=short_ranges(risk.lines), rank=risk.rank, reasons=risk.reasons
            )
            for risk in function_risks(builder, pager.of(riskiest_functions(builder, target.rows)))
        ]
    among = len(builder.file_order) if unit == "file" else int(builder.tables.is_function.sum())
    return answers.RiskiestPlaces(commit=report["commit"], among=among, places=places, **pager.page(report["notices"]))
