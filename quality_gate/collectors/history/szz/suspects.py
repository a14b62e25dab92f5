"""Gathers, from the lines that a fix changed and those beside them, the evidence against earlier commits."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from quality_gate.collectors.history.commits.timeline import DAY, History
from quality_gate.collectors.history.commits.version import UNKNOWN
from quality_gate.collectors.history.lines.tracing import LineMarks
from quality_gate.sequences import EditRange
from quality_gate.syntax.scanning.lines import has_a_word, long_names_in
from quality_gate.syntax.text import WHITE_SPACE

NEARBY_LINES = 10
# A name that a file uses more often than this points at no commit.
RARE_NAME = 20
MOST_NAMES = 60
SMALL_FILE = 50


class Signs(NamedTuple):
    """What speaks for or against one commit as the cause of a bug."""

    wrote_changed_line: float
    nearness: float
    """1 on or next to a changed line, then 1/2, 1/3 and so on; at the place where it is nearest."""
    mean_nearness: float
    """The same, over all the places that the fix changed."""
    shared_names: float
    age: float
    files: float
    imported_lines: float
    """What it brought in as whole new files, which is often code from elsewhere."""


# `python -m benchmarks.fit_szz CLONES` fits these anew.
WEIGHTS = Signs(0.8, 1.0, 1.7, 0.7, -0.8, -0.2, -0.6)


@dataclass(slots=True)
class Suspect:
    """The lines that one earlier commit wrote in and near what a fix changed."""

    changed: dict[int, list[int]] = field(default_factory=dict)
    """Its lines, from 0, that the fix changed, by version."""
    nearby: dict[int, list[int]] = field(default_factory=dict)
    """Its nearest line to each place."""
    nearness: list[float] = field(default_factory=list)


class FixEvidence:
    """The commits that one fix points at, over all its files."""

    def __init__(self) -> None:
        self.suspects: defaultdict[int, Suspect] = defaultdict(Suspect)
        self._places = 0
        self._names: defaultdict[int, float] = defaultdict(float)

    def add(
        self, version: int, marks: LineMarks, old: list[bytes], new: list[bytes], edits: Sequence[EditRange]
    ) -> None:
        """`old` and `new` are the file's lines of code, and `marks` the origins of `old`."""
        marks.extend([UNKNOWN] * (len(old) - len(marks)))
        added = [line for _, _, start, count in edits for line in new[start : start + count]]
        kept = set(map(_bare, added))
        for start, count, _, _ in edits:
            lines = range(start, min(start + count, len(old)))
            # A line that comes back elsewhere was moved or merely had its comment edited.
            changed = [line for line in lines if has_a_word(old[line]) and _bare(old[line]) not in kept]
            self._add_place(version, marks, changed, _neighbours(old, lines))
        removed = [line for start, count, _, _ in edits for line in old[start : start + count]]
        self._add_names(marks, b"\n".join(old), long_names_in(b" ".join(removed + added)))

    def signs(self, history: History, fix: int, commit: int, imported: int) -> Signs:
        """`imported` is the size of those of the fixed files that the commit brought in."""
        suspect = self.suspects[commit]
        # What is older than a shallow clone is at least as old as its first commit.
        record = history.commits[max(commit, 0)]
        return Signs(
            bool(suspect.changed),
            max(suspect.nearness),
            sum(suspect.nearness) / self._places,
            math.log1p(self._names[commit]),
            math.log1p(max(history.commits[fix].landed - record.landed, 0) / DAY),
            math.log(record.size or 1) if commit != UNKNOWN else 0,
            math.log1p(imported / SMALL_FILE),
        )

    def _add_place(self, version: int, marks: LineMarks, changed: list[int], near: list[tuple[int, int]]) -> None:
        self._places += 1
        nearness = {}
        for line in changed:
            nearness[marks[line]] = 1.0
            self.suspects[marks[line]].changed.setdefault(version, []).append(line)
        for distance, line in near:
            if marks[line] not in nearness:
                nearness[marks[line]] = 1 / distance
                self.suspects[marks[line]].nearby.setdefault(version, []).append(line)
        for commit, value in nearness.items():
            self.suspects[commit].nearness.append(value)

    def _add_names(self, marks: LineMarks, text: bytes, names: list[bytes]) -> None:
        """Each rare name is one vote, shared by the commits that wrote its uses."""
        for name in islice(dict.fromkeys(names), MOST_NAMES):
            between = text.split(name, RARE_NAME + 1)[:-1]
            if len(between) <= RARE_NAME:
                line = 0
                for piece in between:
                    line += piece.count(b"\n")
                    self._names[marks[line]] += 1 / len(between)


def score(signs: Signs) -> float:
    return sum(weight * sign for weight, sign in zip(WEIGHTS, signs, strict=True))


def code_edits(
    old: list[bytes], new: list[bytes], edits: Sequence[EditRange], *, indents_matter: bool
) -> list[EditRange]:
    """Those that change more than comments and layout or, if there are none, the lines that changed their block."""
    found = [
        (start, count, new_start, new_count)
        for start, count, new_start, new_count in edits
        if _bare(b"".join(old[start : start + count])) != _bare(b"".join(new[new_start : new_start + new_count]))
    ]
    return found or (list(_indented_anew(old, new, edits)) if indents_matter else [])


def _indented_anew(old: list[bytes], new: list[bytes], edits: Sequence[EditRange]) -> Iterator[EditRange]:
    line = new_line = 0
    for start, count, new_start, new_count in (*edits, (len(old), 0, len(new), 0)):
        for offset, (before, after) in enumerate(zip(old[line:start], new[new_line:new_start], strict=False)):
            if before.strip() and before.rstrip() != after.rstrip() and before.strip() == after.strip():
                yield line + offset, 1, new_line + offset, 0
        line, new_line = start + count, new_start + new_count


def _neighbours(old: list[bytes], lines: range) -> list[tuple[int, int]]:
    """Distance and line, nearest first. Lines that hold only brackets do not count."""
    near: list[tuple[int, int]] = []
    for side in (range(min(lines.start, len(old)) - 1, -1, -1), range(lines.stop, len(old))):
        near += enumerate(islice((line for line in side if has_a_word(old[line])), NEARBY_LINES), 1)
    return sorted([*near, *((1, line) for line in lines if has_a_word(old[line]))])


def _bare(line: bytes) -> bytes:
    return line.translate(None, WHITE_SPACE)
