"""The functions and commits that moved a trend most."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import fsum
from typing import NamedTuple

from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.history.commits.timeline import History
from quality_gate.ranking.commit_notes import commit_note
from quality_gate.results.trend import MovedFunction, Movers, MovingCommit
from quality_gate.trend.gauge import Gauge, Shift, Totals, quality_of
from quality_gate.trend.scope import FileEdit

LISTED = 10
COMMITS_MEASURED = 60
FEWEST_EDITS_MEASURED = 200
FILES_FOR_EACH_EDIT_MEASURED = 5
DIGITS = 9
SMALLEST_MOVE = 1e-7

type TrendFunction = tuple[str, str | None]


class Interval(NamedTuple):
    """From one point to the next."""

    start: Totals
    end: Totals
    shifts: list[Shift]
    commits: Mapping[int, list[tuple[FileEdit, int]]]
    """The edits of each, with their changed lines."""

    def effect(self, shift: Shift) -> float:
        """Its part of the move in quality. A new function lowers the mean as far as it is worse than the mean."""
        start, end = self.start.mean_penalty, self.end.mean_penalty
        end = end if abs(end - start) > SMALLEST_MOVE else start + SMALLEST_MOVE
        slope = (quality_of(end) - quality_of(start)) / (end - start)
        return slope * (shift.penalty - shift.count * start) / self.end.units


class MoverFinder:
    def __init__(self, history: History, gauge: Gauge, steps: Sequence[Interval], today: Mapping[str, Blob]) -> None:
        self._history, self._gauge, self._steps, self._today = history, gauge, steps, today
        chosen = list(self._likeliest_commits())
        measured = gauge.shifts([[edit for edit, _ in step.commits[commit]] for commit, step in chosen])
        self._commits = {
            commit: [(shift, step.effect(shift)) for shift in shifts]
            for (commit, step), shifts in zip(chosen, measured, strict=True)
        }

    def movers(self, sign: int) -> Movers:
        """`sign` is 1 for better and -1 for worse."""
        effects = {
            commit: round(fsum(effect for _, effect in shifts), DIGITS) for commit, shifts in self._commits.items()
        }
        commits = sorted((commit for commit in effects if sign * effects[commit] > 0), key=lambda c: -abs(effects[c]))
        return Movers(
            functions=self._functions(sign),
            commits=[MovingCommit(**commit_note(self._history, c), effect=effects[c]) for c in commits[:LISTED]],
        )

    def _functions(self, sign: int) -> list[MovedFunction]:
        """Adding a simple function or deleting one moves the mean, but that function got neither better nor worse."""
        moves: dict[TrendFunction, list[tuple[Shift, float]]] = defaultdict(list)
        for step in self._steps:
            pieces = _split_off(step.shifts)
            for shift in step.shifts:
                function, effect = (shift.name, shift.function), step.effect(shift)
                if sign * shift.penalty < 0 < sign * effect and function not in pieces:
                    moves[function].append((shift, effect))
        totals = {function: round(fsum(effect for _, effect in own), DIGITS) for function, own in moves.items()}
        largest = sorted(totals, key=lambda function: -abs(totals[function]))[:LISTED]
        lines = self._lines(largest)
        return [
            MovedFunction(
                path=function[0],
                function=function[1],
                line=lines.get(function),
                effect=totals[function],
                before=moves[function][0][0].before,
                after=moves[function][-1][0].after,
                commit=None if commit is None else commit_note(self._history, commit),
            )
            for function in largest
            for commit in (self._main_commit(function, totals[function]),)
        ]

    def _lines(self, functions: Sequence[TrendFunction]) -> dict[TrendFunction, int]:
        blobs = {name: self._today[name] for name, _ in functions if name in self._today}
        versions = self._gauge.versions(blobs.values())
        outside: dict[TrendFunction, int] = {(name, None): 1 for name in blobs}
        return outside | {
            (name, function.name): function.start
            for name, blob in blobs.items()
            for function in versions[blob].measurement.functions
        }

    def _main_commit(self, function: TrendFunction, whole_effect: float) -> int | None:
        shares = {
            commit: effect / whole_effect
            for commit, shifts in self._commits.items()
            for shift, effect in shifts
            if whole_effect and (shift.name, shift.function) == function
        }
        return max((commit for commit in shares if shares[commit] >= 0.5), key=shares.__getitem__, default=None)

    def _likeliest_commits(self) -> Iterator[tuple[int, Interval]]:
        """Measuring every commit would cost many reports, so those with the largest edits to what moved come first."""
        guesses = [(guess, commit, step) for step in self._steps for commit, guess in _guesses(step).items()]
        guesses.sort(key=lambda entry: (-entry[0], entry[1]))
        edits_left = max(FEWEST_EDITS_MEASURED, len(self._today) // FILES_FOR_EACH_EDIT_MEASURED)
        for _, commit, step in guesses[:COMMITS_MEASURED]:
            if len(step.commits[commit]) <= edits_left:
                edits_left -= len(step.commits[commit])
                yield commit, step


def _split_off(shifts: Sequence[Shift]) -> set[TrendFunction]:
    """New functions whose decisions another function of their file has given up. They made nothing worse."""
    given_up: dict[str, float] = defaultdict(float)
    for shift in shifts:
        if shift.before and shift.after:
            given_up[shift.name] = max(given_up[shift.name], shift.before["cyclomatic"] - shift.after["cyclomatic"])
    new = ((shift, shift.after["cyclomatic"] - 1) for shift in shifts if shift.after and not shift.before)
    return {(shift.name, shift.function) for shift, decisions in new if 0 < decisions <= given_up[shift.name]}


def _guesses(step: Interval) -> dict[int, float]:
    """Shares the move of each file among its commits, by their changed lines."""
    moved: dict[str, float] = defaultdict(float)
    for shift in step.shifts:
        moved[shift.name] += abs(step.effect(shift))
    churn: dict[str, int] = defaultdict(int)
    for edit, lines in (each for edits in step.commits.values() for each in edits):
        churn[edit.name] += lines
    return {
        commit: fsum(moved[edit.name] * lines / churn[edit.name] for edit, lines in edits if lines)
        for commit, edits in step.commits.items()
        if any(lines for _, lines in edits)
    }
