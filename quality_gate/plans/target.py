"""A goal in the terms of the search: which size has to fall, and how far."""

from functools import cache

from quality_gate.plans.estimates import Estimates, Portion
from quality_gate.plans.goal import Goal

_SIZES_TRIED = 40


class SizeTarget:
    def __init__(self, whole: Estimates, goal: Goal) -> None:
        self._whole = whole
        self._judge = cache(lambda numbers, is_new: (goal.new_passes if is_new else goal.passes)(numbers._asdict()))
        self.is_too_long = not self._judge(whole._replace(cyclomatic=1, cognitive=0, nesting=0), False)
        self.is_hopeless = not self._judge(Estimates(1, 0, 0, 1, 1, whole.parameters), False)
        """No step takes a parameter away."""
        self._room = {is_new: self._largest_that_passes(is_new) for is_new in (False, True)}

    def passes(self, piece: Portion) -> bool:
        return self._judge(piece.numbers, piece.made_by is not None)

    def weight(self, numbers: Estimates) -> int:
        return numbers.tokens if self.is_too_long else numbers.cyclomatic + numbers.cognitive

    def fullness(self, piece: Portion) -> float:
        """About 1 for the largest function that passes."""
        return self.weight(piece.numbers) / self._room[piece.made_by is not None]

    def fewest_new_functions(self) -> float:
        """Moving code flattens it, but leaves each of its decisions a point of both complexities."""
        least = self.weight(self._whole._replace(cognitive=min(self._whole.cognitive, self._whole.cyclomatic)))
        return (least - self._room[False]) / self._room[True]

    def _largest_that_passes(self, is_new: bool) -> int:
        """The weight of a smaller function of the same build."""
        for size in range(_SIZES_TRIED):
            smaller = Estimates(*(round(value * 0.88**size) for value in self._whole))
            if self._judge(smaller, is_new):
                break
        return max(self.weight(smaller), 1)
