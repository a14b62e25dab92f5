"""Splits a change into the pieces of product code that need reading, and what can be set aside."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from quality_gate.changes.bare_code import bare_lines, only_regrouped, same_code, wherever_it_stands
from quality_gate.changes.matching import Match, match_functions
from quality_gate.changes.units import Texts, Unit, is_anonymous, owners_of, units_of
from quality_gate.changes.versions import ChangedFile, Version
from quality_gate.collectors.history.patches.edits import Edit
from quality_gate.git.diffs import FileDiff
from quality_gate.languages import language_of
from quality_gate.results.common import LineRanges


@dataclass
class Piece:
    """What a change did to one function, or to the code outside a file's functions."""

    match: Match
    diff: FileDiff
    lines: set[int] = field(default_factory=set)
    """The new code lines, from 1; for a deletion, the line beside it."""
    old_lines: set[int] = field(default_factory=set)

    @property
    def ranges(self) -> LineRanges:
        return ranges_of(sorted(self.lines))

    @property
    def new_decisions(self) -> int:
        _, before, after = self.match
        return int(after.metrics["cyclomatic"] - (before.metrics["cyclomatic"] if before else 1))


def ranges_of(lines: Sequence[int]) -> LineRanges:
    runs = (list(run) for _, run in groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0]))
    return [(run[0][1], run[-1][1]) for run in runs]


class Split(NamedTuple):
    """Each in diff order."""

    to_read: list[Piece]
    to_skim: list[Piece]
    """Those whose code only moved, was renamed or was laid out anew."""
    deleted: list[Unit]


def split_change(changed: Sequence[tuple[FileDiff, ChangedFile]], texts: Texts) -> Split:
    files = [file for _, file in changed]
    texts.load_versions(version for file in files for version in file if version)
    matches = match_functions(files, texts)
    code = _Code(texts, matches)
    pieces: dict[int, dict[int, Piece]] = defaultdict(dict)
    for match in matches:
        pieces[match.after.file][id(match.after.function)] = Piece(match, changed[match.after.file][0])
    kept = {id(match.before.function) for match in matches if match.before}
    old = (unit for file in files if file.after and units_of(file.after) for unit in units_of(file.before))
    gone = [unit for unit in old if unit.name and id(unit.function) not in kept and not is_anonymous(unit.function)]
    split = Split([], [], gone)
    for number, own in pieces.items():
        regrouped = _assign_lines(*changed[number], own, code)
        for key, piece in sorted(own.items(), key=lambda item: min(item[1].lines, default=0)):
            if piece.lines:
                is_safe = key not in regrouped and code.is_same(piece.match)
                (split.to_skim if is_safe else split.to_read).append(piece)
    return split


class _Code:
    """Where a callback stands is part of what it does, so it is compared as a part of the function around it."""

    def __init__(self, texts: Texts, matches: Sequence[Match]) -> None:
        self._texts = texts
        self._matches = {(match.after.file, id(match.after.function)): match for match in matches}
        self.lines = cache(self._lines)
        self.is_same = cache(self._is_same)
        self.hosts = cache(partial(owners_of, named_only=True))

    def _lines(self, version: Version | None) -> list[bytes]:
        language = version and language_of(version.path)
        return bare_lines(self._texts.content(version), language) if version and language else []

    def _is_same(self, match: Match) -> bool:
        _, before, after = match
        if is_anonymous(after.function):
            return self.is_same(self._matches[after.file, id(self.hosts(after.version)[after.function.start - 1])])
        if not before:
            return False
        if _own_name(before) == _own_name(after):
            return same_code(self._of(before), self._of(after))
        # Two functions that swap their bodies have not been renamed.
        taken = before.file == after.file and _own_name(after) in map(_own_name, units_of(before.version))
        return not taken and same_code(self._of(before, _own_name(before)), self._of(after, _own_name(after)))

    def _of(self, unit: Unit, name: str = "") -> list[bytes]:
        span = slice(unit.function.start - 1, unit.function.end)
        lines = zip(self.lines(unit.version)[span], self.hosts(unit.version)[span], strict=False)
        return wherever_it_stands([line for line, host in lines if line and host is unit.function], name)


def _own_name(unit: Unit) -> str:
    return (unit.name or "").partition("#")[0].rpartition(".")[2]


def _assign_lines(diff: FileDiff, file: ChangedFile, pieces: dict[int, Piece], code: _Code) -> set[int]:
    """Returns the functions in which only grouping changed, which a reformat of the rest must not hide."""
    assert file.after
    end, old, new = len(file.after.measurement.code_lines), code.lines(file.before), code.lines(file.after)
    successors = {id(p.match.before.function): p for p in pieces.values() if p.match.before and p.match.kind != "new"}
    new_owners, old_owners = _Owners(file.after, pieces, code), _Owners(file.before, successors, code)
    regrouped: set[int] = set()
    for old_start, old_count, start, count in _edits(diff, old, new):
        sides = old[old_start : old_start + old_count], new[start : start + count]
        # The line that follows shows whether a comma at the end is a trailing one.
        if same_code(*sides, new[start + count : start + count + 1]):
            continue
        written = list(new_owners.of(start, count))
        for line, owner in written:
            pieces[owner].lines.add(line)
        if only_regrouped(*sides):
            regrouped.update(owner for _, owner in written)
        lost = [(line, successors[owner]) for line, owner in old_owners.of(old_start, old_count) if owner in successors]
        for line, piece in lost:
            piece.old_lines.add(line)
            if not written and not code.is_same(piece.match):
                piece.lines.add(_beside(piece, start, end))
    return regrouped


def _edits(diff: FileDiff, old: list[bytes], new: list[bytes]) -> Iterator[Edit]:
    """git's, and the lines between them that became or ceased to be a comment. Without a patch, all is new."""
    if diff.hunks is None:
        yield 0, 0, 0, len(new)
        return
    old_line = line = 0
    for old_start, old_count, start, count in (*(hunk[:4] for hunk in diff.hunks), (len(old), 0, len(new), 0)):
        between = enumerate(zip(old[old_line:old_start], new[line:start], strict=False))
        yield from ((old_line + step, 1, line + step, 1) for step, (was, now) in between if bool(was) != bool(now))
        yield old_start, old_count, start, count
        old_line, line = old_start + old_count, start + count


def _beside(piece: Piece, position: int, end: int) -> int:
    function = piece.match.after.function
    first, last = (function.start, function.end) if piece.match.after.name else (1, max(end, 1))
    return min(max(position, first), last)


class _Owners:
    def __init__(self, version: Version | None, known: Container[int], code: _Code) -> None:
        """The lines of a callback that is not known belong to the function around it."""
        pairs = zip(owners_of(version), code.hosts(version), strict=True) if version else ()
        self._owners = [inner if id(inner) in known else host for inner, host in pairs]
        self._code = version.measurement.code_lines if version else b""

    def of(self, start: int, count: int) -> Iterator[tuple[int, int]]:
        """Each code line of a range, from 1, with the `id` of its function."""
        lines = range(start, min(start + count, len(self._code)))
        return ((line + 1, id(self._owners[line])) for line in lines if self._code[line])
