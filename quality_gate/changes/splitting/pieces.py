"""What a change did to one function, or to the code outside a file's functions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Literal, NamedTuple

from quality_gate.changes.splitting.line_edits import LineEdit
from quality_gate.changes.splitting.sides import Side
from quality_gate.changes.units import Unit
from quality_gate.git.diffs import FileDiff
from quality_gate.results.common import LineRanges
from quality_gate.sequences import EditRange
from quality_gate.syntax.scanning.lines import names_in

SMALL = 2
FAR_APART = 10
"""In lines."""


class UnitInSide(NamedTuple):
    unit: Unit
    side: Side


@dataclass(eq=False)
class Piece:
    """The edits of one function that are read together."""

    diff: FileDiff
    before: UnitInSide | None
    after: UnitInSide | None
    edits: list[LineEdit]
    beside: int
    """The new line that stands for an edit before all of the function's own, or for a function that is gone."""
    earlier_file: Side | None
    """Its file before the change."""

    @property
    def kind(self) -> Literal["new", "edited", "deleted"]:
        return "deleted" if not self.after else "edited" if self.before else "new"

    @property
    def unit(self) -> Unit:
        placed = self.after or self.before
        assert placed
        return placed.unit

    @property
    def old_place(self) -> tuple[str, str | None]:
        """The path and the name that its code had before."""
        return (self.before.unit.version.path, self.before.unit.name) if self.before else (self.diff.old_path, None)

    @cached_property
    def lines(self) -> list[int]:
        """The new lines; for a deletion, the line beside it."""
        return sorted({line for edit in self.edits for line in edit.new or [edit.after or self.beside]})

    @cached_property
    def old_lines(self) -> list[int]:
        return [line for edit in self.edits for line in edit.old]

    @property
    def new_decisions(self) -> int:
        if not self.after:
            return 0
        return int(self.unit.metrics["cyclomatic"] - (self.before.unit.metrics["cyclomatic"] if self.before else 1))

    @cached_property
    def added(self) -> Counter[bytes]:
        """The tokens of its new lines."""
        return _tokens(self.after, (line for edit in self.edits for line in edit.new))

    @cached_property
    def removed(self) -> Counter[bytes]:
        return _tokens(self.before, self.old_lines)

    @cached_property
    def code(self) -> dict[int, bytes]:
        """Its new lines that hold code, as they are written."""
        if not self.after:
            return {}
        side = self.after.side
        return {line: side.text[line - 1].strip() for edit in self.edits for line in edit.new if side.is_code(line)}

    @property
    def changes_code(self) -> bool:
        """False if it only changes docstrings and comments."""
        return bool(self.code or (self.before and any(map(self.before.side.is_code, self.old_lines))))

    def without(self, old_lines: set[int], new_lines: set[int]) -> Piece:
        edits = (
            LineEdit(
                [line for line in old if line not in old_lines], [line for line in new if line not in new_lines], at
            )
            for old, new, at in self.edits
        )
        return replace(self, edits=[edit for edit in edits if edit.old or edit.new])

    def parts(self) -> list[Piece]:
        """Edits that lie far apart are read apart, unless one of them is too small to be a stop."""
        runs: list[list[LineEdit]] = []
        end = size = 0
        for edit in self.edits:
            lines = edit.new or [edit.after]
            if not runs or (lines[0] - end > FAR_APART and size > SMALL):
                runs.append([])
                size = 0
            runs[-1].append(edit)
            end, size = lines[-1], size + len(lines)
        if size <= SMALL and runs[1:]:
            runs[-2:] = [runs[-2] + runs[-1]]
        return [replace(self, edits=run) for run in runs]

    def words_near(self, edit: LineEdit, reach: int) -> set[bytes]:
        """Of an edit's new lines, and of so many lines before them."""
        first, last = (edit.new[0], edit.new[-1]) if edit.new else (edit.after, edit.after)
        text = self.after.side.text[max(first - 1 - reach, 0) : last] if self.after else []
        return set(names_in(b" ".join(text)))

    def hunks(self) -> Iterator[EditRange]:
        """As in a patch, with lines from 0. They take in the comments and empty lines between their lines."""
        for edit in self.edits:
            position = edit.after or self.beside - bool(self.after)
            for old, new in zip_longest(_runs(self.before, edit.old), _runs(self.after, edit.new)):
                old_start, old_end = (old[0] - 1, old[1]) if old else (0, 0)
                start, position = (new[0] - 1, new[1]) if new else (position, position)
                yield old_start, old_end - old_start, start, position - start


def ranges_of(lines: Iterable[int]) -> LineRanges:
    return _runs(None, lines)


def _runs(placed: UnitInSide | None, lines: Iterable[int]) -> LineRanges:
    """With a side, only a line of code parts two runs."""
    runs: LineRanges = []
    for line in lines:
        between = range(runs[-1][1] + 1, line) if runs else ()
        if runs and (not between or (placed and not any(map(placed.side.is_code, between)))):
            runs[-1] = (runs[-1][0], line)
        else:
            runs.append((line, line))
    return runs


def _tokens(placed: UnitInSide | None, numbers: Iterable[int]) -> Counter[bytes]:
    lines = placed.side.lines(placed.unit) if placed else {}
    return Counter(text for number in numbers for text, _ in lines.get(number, ()))
