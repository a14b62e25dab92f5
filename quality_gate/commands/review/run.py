"""Puts a review together."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np

from quality_gate.catalogue import BUILT_IN
from quality_gate.changes.measured import measure_changes
from quality_gate.changes.pieces import Piece, split_change
from quality_gate.changes.units import Texts
from quality_gate.collectors.history.commits.records import changes_of
from quality_gate.commands.review import context
from quality_gate.commands.review.subject import Subject, find_subject
from quality_gate.commands.review.unlisted import set_aside, why_unjudged
from quality_gate.config.budget import parse_budget
from quality_gate.config.defaults import review_constants
from quality_gate.git.diffs import FileDiff
from quality_gate.languages import language_of
from quality_gate.project import Project
from quality_gate.ranking.change_risk import CHANGES_COMPARED, PastChanges, change_risk
from quality_gate.ranking.notices import history_notices
from quality_gate.ranking.pipeline import rank_commit
from quality_gate.ranking.reading_order import Background, reading_order
from quality_gate.ranking.reasons import Reasons, phrase
from quality_gate.ranking.tables import Tables
from quality_gate.results import SCHEMA_VERSION
from quality_gate.results.common import CommitNote
from quality_gate.results.review import ChangeRisk, Review, ReviewStop

USUAL_BUDGET = "400"
LEAST_CHANGES_TO_COMPARE = 10
TANGLED = 10


@dataclass(frozen=True)
class ReviewOptions:
    path: Path | None = None
    base: str | None = None
    rev: str | None = None
    staged: bool = False
    budget: str | None = None
    issues: Sequence[Path] = ()
    author_names: bool = True


def run_review(options: ReviewOptions) -> Review:
    budget = parse_budget(options.budget or USUAL_BUDGET)
    with Project(options.path, issues=options.issues) as project:
        subject = find_subject(project, options.base, options.rev, options.staged)
        background = Background(rank_commit(project, subject.base))
        tables = background.ranking.tables
        # The base's rules decide what is generated, so that a change cannot set itself aside.
        selection = project.selection(tables.snapshot.tree.files).after(subject.diffs)
        change = measure_changes(project, selection, [subject.diffs])[0]
        texts = Texts(project.objects.read)
        unjudged = {diff.path: why for diff, file in change if (why := why_unjudged(diff, file, selection))}
        split = split_change([(diff, file) for diff, file in change if diff.path not in unjudged], texts)
        pieces = split.to_read
        stops = [_whole_file(diff, unjudged[diff.path]) for diff, _ in change if diff.path in unjudged]
        stops += _stops(background, pieces, texts)
        lines = sum(stop["effort"] for stop in stops)
        allowed = budget.lines(lines, project.settings.lines_an_hour)
        fitting = max(sum(total <= allowed for total in accumulate(stop["effort"] for stop in stops)), 1)
        skim, not_ranked = set_aside([d for d in subject.diffs if d.path not in unjudged], change, split, selection)
        rows = [row for diff in subject.diffs if (row := background.file_row(diff.old_path)) is not None]
        changed = {path for diff in subject.diffs for path in (diff.path, diff.old_path)}
        edited = {piece.diff.old_path for piece in pieces}
        address = project.repository.web_address()
        return Review(
            schema_version=SCHEMA_VERSION,
            repository=project.repository.name,
            change=subject.words,
            base=subject.base,
            commit=subject.commit,
            web_address=f"{address}/{subject.commit}" if address and subject.commit else None,
            history=tables.snapshot.history.state,
            notices=[*(history_notices(tables.snapshot) if subject.base else ()), *_unseen(project, subject)],
            files=len(subject.diffs),
            lines=lines,
            budget=allowed,
            risk=_risk(tables, pieces),
            inspection=stops[:fitting],
            beyond_budget=stops[fitting:],
            skim=skim,
            not_ranked=not_ranked,
            missing=context.missing_partners(tables.snapshot, edited, changed),
            reviewers=context.reviewers(
                project.objects, tables, rows, subject.authors, options.author_names and project.settings.author_names
            ),
        )


def _stops(background: Background, pieces: list[Piece], texts: Texts) -> list[ReviewStop]:
    sizes = [len(piece.lines) for piece in pieces]
    order = reading_order(sizes, background.terms(pieces, texts), review_constants().piece_powers)
    fixes = context.past_fixes(background.ranking.tables.snapshot, pieces)
    words = _Words(background)
    return [
        ReviewStop(
            path=pieces[index].diff.path,
            function=pieces[index].match.after.name,
            kind="new" if pieces[index].match.kind == "new" else "edited",
            lines=pieces[index].ranges,
            effort=sizes[index],
            reasons=words.reasons(pieces[index], fixes[index]),
            past_fixes=fixes[index],
        )
        for index in order.tolist()
    ]


class _Words:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._files = Reasons(background.ranking.files, "files")
        self._functions = Reasons(background.ranking.functions, "functions")

    def reasons(self, piece: Piece, fixes: list[CommitNote]) -> list[str]:
        complexity = int(piece.match.after.metrics["cyclomatic"])
        reasons = [f"these lines were {phrase(BUILT_IN['bug_fixes'], len(fixes))} before"] if fixes else []
        if piece.match.kind == "new":
            reasons.append(f"new, with complexity {complexity}")
        elif piece.new_decisions > 0:
            reasons.append(f"complexity rises from {complexity - piece.new_decisions} to {complexity}")
        elif complexity > TANGLED and piece.match.after.name:
            reasons.append(f"inside a function of complexity {complexity}")
        return [*reasons, *self._history(piece)] or ["nothing stands out"]

    def _history(self, piece: Piece) -> list[str]:
        function, file = self._background.function_row(piece), self._background.file_row(piece.diff.old_path)
        for metric in ("recent_fixes", "recent_revisions"):
            if function is not None and (told := self._functions.telling(metric, function)):
                return [f"the function was {told}"]
            if file is not None and (told := self._files.telling(metric, file)):
                return [f"its file was {told}"]
        return []


def _whole_file(diff: FileDiff, reason: str) -> ReviewStop:
    lines = [(start + 1, start + max(count, 1)) for _, _, start, count, *_ in diff.hunks or ()] or [(1, 1)]
    effort = sum(last - first + 1 for first, last in lines)
    return ReviewStop(
        path=diff.path, function=None, kind="not analysed", lines=lines, effort=effort, reasons=[reason], past_fixes=[]
    )


def _risk(tables: Tables, pieces: list[Piece]) -> ChangeRisk | None:
    if not (pieces and tables.has_history):
        return None
    past = PastChanges(tables.snapshot.history, tables.activity)
    numbers = past.numbers[-CHANGES_COMPARED:]
    if len(numbers) < LEAST_CHANGES_TO_COMPARE:
        return None
    diffs = {piece.diff.path: piece.diff for piece in pieces}.values()
    earlier, weights = past.metrics(numbers), review_constants().change_weights
    own = change_risk(past.metrics_of_new(changes_of(list(diffs), merge=False)), earlier, weights)
    below = float(np.mean(change_risk(earlier, earlier, weights) < own))
    return ChangeRisk(percentile=round(below, 3), compared_with=len(numbers))


def _unseen(project: Project, subject: Subject) -> list[str]:
    if subject.commit != project.head or not any(map(language_of, project.repository.uncommitted_paths())):
        return []
    return ["Uncommitted edits are not included. Stage them and use --staged, or commit them."]
