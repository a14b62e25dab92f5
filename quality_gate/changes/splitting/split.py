"""From the changed files of product code to their pieces and moves."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quality_gate.changes.splitting.line_edits import LineEdit, kept_lines, line_edits
from quality_gate.changes.splitting.pairing import bare_name, base_name, pair_functions
from quality_gate.changes.splitting.pieces import Piece, UnitInSide
from quality_gate.changes.splitting.sides import AtomsByLine, Side, trusted_parse
from quality_gate.changes.units import Texts, Unit, is_anonymous, units_of
from quality_gate.changes.versions import ChangedFile, Version
from quality_gate.git.diffs import FileDiff
from quality_gate.languages import extension_of
from quality_gate.sequences import differences
from quality_gate.syntax.same_code import is_saved_differently, same_code


class FunctionMove(NamedTuple):
    """A function under another name or in another place."""

    before: UnitInSide
    after: UnitInSide


class Split(NamedTuple):
    """The lists are in diff order."""

    pieces: list[Piece]
    moves: list[FunctionMove]
    same: set[str]
    """The new paths of the files that are the same code as before."""
    moved: set[str]
    """The new paths of the files that functions moved to or from."""
    resaved: set[str]
    """The new paths of the files whose line ends or byte order mark changed, where a program can see that."""


class _File(NamedTuple):
    diff: FileDiff
    old: Side | None
    new: Side | None
    kept: dict[int, int]


def split_change(changed: Sequence[tuple[FileDiff, ChangedFile]], texts: Texts) -> Split:
    texts.load_versions(version for _, file in changed for version in file if version)
    files, same = {}, set()
    for number, (diff, file) in enumerate(changed):
        if (sides := _sides_unless_same(number, file, texts)) is None:
            same.add(diff.path)
        else:
            old, new = sides
            files[number] = _File(diff, old, new, kept_lines(diff, len(old.text)) if old else {})
    splitter = _Splitter(files)
    moves = splitter.moves()
    moved = {files[placed.unit.file].diff.path for move in moves for placed in move}
    resaved = {file.diff.path for file in files.values() if _is_resaved(file.old, file.new, texts)}
    return Split([piece for file in files.values() for piece in splitter.pieces(file)], moves, same, moved, resaved)


def _is_resaved(old: Side | None, new: Side | None, texts: Texts) -> bool:
    if not (old and new and new.parsed):
        return False
    return is_saved_differently(new.parsed, texts.content(old.version), texts.content(new.version))


def _sides_unless_same(number: int, file: ChangedFile, texts: Texts) -> list[Side | None] | None:
    versions = [version if units_of(version) else None for version in file]
    before, after = versions
    if before and after and _is_same(before, after, texts):
        return None
    trees = [trusted_parse(version.path, texts.content(version)) if version else None for version in versions]
    is_sure = all(tree for tree, version in zip(trees, versions, strict=True) if version)
    return [
        Side(version, number, texts.content(version), tree if is_sure else None) if version else None
        for version, tree in zip(versions, trees, strict=True)
    ]


def _is_same(before: Version, after: Version, texts: Texts) -> bool:
    comparable = before.blob == after.blob or extension_of(before.path) == extension_of(after.path)
    return comparable and same_code(after.path, texts.content(before), texts.content(after))


class _Splitter:
    def __init__(self, files: dict[int, _File]) -> None:
        old = {unit: file.old for file in files.values() if file.old for unit in file.old.units}
        new = {unit: file.new for file in files.values() if file.new for unit in file.new.units}
        self._sides = old | new
        self._hosts = {unit: host for side in {*self._sides.values()} for unit, host in _hosts_in(side)}
        self._origins = pair_functions(list(old), list(new), lambda unit: self._sides[unit].phrases(unit))
        self._displaced = {unit for file in files.values() for unit in self._displaced_in(file)}
        for unit in new:
            # A callback has no name by which to follow it, and where it stands is what it does.
            if unit in self._origins and is_anonymous(unit.function) and self._is_moved(unit):
                del self._origins[unit]
        self._survivors = set(self._origins.values())
        self._moved = [unit for unit in new if unit.name and unit in self._origins and self._is_moved(unit)]
        self._staying = defaultdict(list)
        moved = set(self._moved)
        for unit in self._origins:
            if unit.name and unit not in moved:
                self._staying[self._hosts[unit]].append(unit)

    def pieces(self, file: _File) -> list[Piece]:
        """A file that is gone has none: it is listed whole."""
        if not file.new:
            return []
        pieces = [self._piece(file, unit) for unit in file.new.units]
        gone = [unit for unit in file.old.units if unit not in self._survivors] if file.old else []
        kept = sorted(file.kept.items()) if gone else []
        pieces += [self._deletion(file, unit, kept) for unit in gone]
        whole = _without_shared_lines([piece for piece in pieces if piece.edits])
        return sorted((part for piece in whole for part in piece.parts()), key=lambda piece: piece.lines[0])

    def moves(self) -> list[FunctionMove]:
        return [FunctionMove(self._placed(self._origins[unit]), self._placed(unit)) for unit in self._moved]

    def _placed(self, unit: Unit) -> UnitInSide:
        return UnitInSide(unit, self._sides[unit])

    def _piece(self, file: _File, unit: Unit) -> Piece:
        side, origin = self._sides[unit], self._origins.get(unit)
        if not origin:
            edits = line_edits({}, side.lines(unit), {})
        elif (old := self._sides[origin]).source(origin) == side.source(unit):
            edits = []
        else:
            renamed = bare_name(origin) != bare_name(unit)
            kept = {} if unit in self._displaced else file.kept
            edits = line_edits(*self._with_landmarks(unit, old.lines(origin, renamed), side.lines(unit, renamed)), kept)
        before = self._placed(origin) if origin else None
        return Piece(file.diff, before, self._placed(unit), edits, unit.function.start, file.old)

    def _with_landmarks(self, host: Unit, old: AtomsByLine, new: AtomsByLine) -> tuple[AtomsByLine, AtomsByLine]:
        """The functions that stay in it mark their first lines, so that a statement which passes one is an edit."""
        old, new = dict(old), dict(new)
        for unit in self._staying[host]:
            old_line, line = self._origins[unit].function.start, unit.function.start
            if old_line not in old and line not in new:
                old[old_line] = new[line] = ((b"", unit.name or ""),)
        return dict(sorted(old.items())), dict(sorted(new.items()))

    def _deletion(self, file: _File, unit: Unit, kept: list[tuple[int, int]]) -> Piece:
        place = bisect_right(kept, (unit.function.start, 0))
        edit = LineEdit(list(self._sides[unit].lines(unit)), [], 0)
        return Piece(file.diff, self._placed(unit), None, [edit], kept[place - 1][1] if place else 1, file.old)

    def _displaced_in(self, file: _File) -> Iterator[Unit]:
        """Those that came from another file, that git shows leaving, or that changed places with others."""
        staying = []
        for unit in file.new.units[1:] if file.new else ():
            if origin := self._origins.get(unit):
                if origin.file == unit.file and not _is_shown_leaving(origin, unit, file):
                    staying.append(unit)
                else:
                    yield unit
        earlier = sorted(staying, key=lambda unit: self._origins[unit].function.start)
        for _, _, start, count in differences(earlier, staying):
            yield from staying[start : start + count]

    def _is_moved(self, unit: Unit) -> bool:
        """A function that only went along with the one around it was not."""
        origin, host = self._origins[unit], self._hosts[unit]
        if self._origins.get(host) is not self._hosts[origin] or bare_name(origin) != bare_name(unit):
            return True
        if unit in self._displaced and host not in self._displaced:
            return True
        if is_anonymous(unit.function):
            return False
        old, new = self._sides[origin], self._sides[unit]
        if not host.name and base_name(origin) != base_name(unit):
            return True
        before, after = old.surroundings(origin), new.surroundings(unit)
        if before.unformatted_conditions != after.unformatted_conditions:
            return True
        # An edit to its own modifiers shows as an edit.
        return before.visibility != after.visibility and old.source(origin) == new.source(unit)


def _hosts_in(side: Side) -> Iterator[tuple[Unit, Unit]]:
    """Each function with the one around it, or with the code outside functions."""
    outside, *functions = side.units
    around: list[Unit] = []
    for unit in functions:
        while around and not (unit.name or "").startswith(f"{around[-1].name}."):
            around.pop()
        yield unit, around[-1] if around else outside
        around.append(unit)


def _is_shown_leaving(old: Unit, new: Unit, file: _File) -> bool:
    """Whether lines that git keeps lie between its old place and its new one."""
    hunks, lines = file.diff.hunks or [], range(old.function.start, old.function.end + 1)
    if any(new.function.start <= file.kept.get(line, 0) <= new.function.end for line in lines):
        return False
    if old.function.start in file.kept:
        return True
    if not hunks:
        return False
    # Its heading was replaced. If that happened in place it stayed, even where its body went to a new function.
    _, _, start, count, *_ = hunks[bisect_right(hunks, old.function.start - 1, key=lambda hunk: hunk[0]) - 1]
    return new.function.end <= start or new.function.start > start + count


def _without_shared_lines(pieces: list[Piece]) -> Iterator[Piece]:
    """A line on which a new or deleted function begins or ends is that function's alone."""
    written = {line for piece in pieces if piece.unit.name and not piece.before for line in piece.edits[0].new}
    deleted = {line for piece in pieces if not piece.after for line in piece.old_lines}
    rest = (p.without(deleted, written) if p.kind == "edited" or not p.unit.name else p for p in pieces)
    return (piece for piece in rest if piece.edits)
