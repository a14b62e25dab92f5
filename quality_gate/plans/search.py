"""A beam search for the steps that cost least: one for each step, and its awkwardness."""

from collections.abc import Iterator
from heapq import nsmallest
from typing import NamedTuple

from quality_gate.plans.candidates import LARGEST_SHARE, Candidate, share_of
from quality_gate.plans.estimates import Estimator, Portion
from quality_gate.plans.target import SizeTarget
from quality_gate.syntax.refactoring.steps import Extraction, Refactoring, can_combine, holds, overlap

MOST_STEPS = 12
TRIALS_A_STEP = 500
"""The beam is as wide as this allows."""
WIDEST_BEAM = 12
LEAST_REAL_GAIN = 10
"""In points of both complexities. A step that gains less is closer to gaming the number."""


class Draft(NamedTuple):
    """A plan so far, with the functions that would still fail after it."""

    cost: float
    steps: tuple[Refactoring, ...]
    failing: tuple[Portion, ...]
    worst: int = 0
    """The highest cognitive complexity among the pieces that pass."""


class Search:
    def __init__(self, estimator: Estimator, target: SizeTarget) -> None:
        self._estimator, self._target = estimator, target

    def drafts(self, candidates: list[Candidate]) -> Iterator[Draft]:
        """Those that are estimated to pass, best first. It searches on only if the caller asks for more."""
        beam, done = [Draft(0, (), (self._estimator.whole,))], list[Draft]()
        width = min(max(TRIALS_A_STEP // max(len(candidates), 1), 2), WIDEST_BEAM)
        for _ in range(MOST_STEPS):
            longer = [new for draft in beam for new in self._longer(draft, candidates)]
            longer = list({frozenset(draft.steps): draft for draft in longer}.values())
            done = sorted([*done, *(draft for draft in longer if not draft.failing)], key=self._rank)
            beam = nsmallest(width, (draft for draft in longer if draft.failing), key=self._rank)
            bound = min((draft.cost + len(draft.failing) for draft in beam), default=float("inf"))
            while done and done[0].cost <= bound:
                yield done.pop(0)
        yield from done

    def _longer(self, draft: Draft, candidates: list[Candidate]) -> Iterator[Draft]:
        piece, *others = draft.failing
        for candidate in candidates:
            if not _fits(candidate, piece, draft.steps):
                continue
            step, cost = candidate.step, draft.cost + 1 + candidate.awkwardness
            if isinstance(step, Extraction):
                share = share_of(candidate.footprint, piece.numbers.tokens, piece.numbers.length)
                if share > LARGEST_SHARE:
                    continue
                cost += 2 * max(share - 0.5, 0) + (0.2 if piece.made_by else 0)
                pieces: tuple[Portion, ...] = self._estimator.extracted(piece, step, candidate.footprint)
            else:
                pieces = (self._estimator.flattened(piece, step),)
            if (gain := self._target.weight(piece.numbers) - self._target.weight(pieces[0].numbers)) > 0:
                cost += 0.6 * max(1 - gain / LEAST_REAL_GAIN, 0)
                failing = [new for new in pieces if not self._target.passes(new)]
                worst = max([draft.worst, *(new.numbers.cognitive for new in pieces if new not in failing)])
                yield Draft(cost, (*draft.steps, step), (*failing, *others), worst)

    def _rank(self, draft: Draft) -> float:
        """Its cost, with a guess at the steps still to come. Of equal plans, the one that leaves simpler code wins."""
        to_come = sum(0.7 + 1.6 * max(self._target.fullness(piece) - 1, 0) for piece in draft.failing)
        return draft.cost + (to_come or draft.worst / max(self._estimator.whole.numbers.cognitive, 1))


def _fits(candidate: Candidate, piece: Portion, steps: tuple[Refactoring, ...]) -> bool:
    step = candidate.step
    if (piece.made_by and not holds(piece.made_by.extent, step.extent)) or step in steps:
        return False
    clashes = overlap if isinstance(step, Extraction) else holds
    return not any(clashes(gone, step.extent) for gone in piece.given_away) and all(
        can_combine(step, other) for other in steps
    )
