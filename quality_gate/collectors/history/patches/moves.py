"""Finds the code that one commit took out in one place and put in at another, from its patches alone.

Only code that arrives in a new definition has moved: a function, or statements extracted into one. A statement that is
put elsewhere in a function that was already there changes that function.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from quality_gate.collectors.history.patches.edits import unpack_edits
from quality_gate.git.patches import Hunk
from quality_gate.syntax.scanning.heads import is_head
from quality_gate.syntax.scanning.lines import is_telling
from quality_gate.syntax.text import QUOTES, WHITE_SPACE

# A moved block may have been edited, or have lines that the patch matched by chance, in stretches of up to this many.
LONGEST_GAP = 8
LONGEST_UNSEEN_GAP = 3
# How many telling lines must match: fewer if the first of them starts a definition.
LEAST_LINES, LEAST_LINES_WITH_A_HEAD = 3, 2
MOST_SOURCES_TRIED = 12
# A line that a commit takes out more often than this points at no place.
MOST_REPEATS = 100


class MovedLines(NamedTuple):
    """Lines of another place that became lines here. `source` tells which file that place is in."""

    source: int
    old_start: int
    old_count: int
    new_start: int
    new_count: int
    edited: bool
    """The code was changed on the way."""

    @property
    def old_end(self) -> int:
        return self.old_start + self.old_count

    @property
    def new_end(self) -> int:
        return self.new_start + self.new_count


class Patch(NamedTuple):
    hunks: Sequence[Hunk]
    edits: bytes


class Moves(NamedTuple):
    """The code that moved into and out of one version of a file."""

    arrived: Sequence[MovedLines]
    left: Sequence[tuple[int, int]]
    """The start and count of lines, in the version before, that went elsewhere."""


class _EditedLines:
    """The edited lines of one side of a file's patch, by number, without white space."""

    def __init__(self, patch: Patch, *, new: bool) -> None:
        edits = unpack_edits(patch.edits)
        if new:
            self._sign, self._hunks = b"\n+", [(start, text) for _, _, start, _, _, text in patch.hunks]
            edited = [range(start, start + count) for _, _, start, count in edits]
        else:
            self._sign, self._hunks = b"\n-", [(start, text) for start, _, _, _, text, _ in patch.hunks]
            edited = [range(start, start + count) for start, count, _, _ in edits]
        shown: dict[int, bytes] = {}
        for first, text in self._hunks:
            shown.update(enumerate(_bare_lines(text, self._sign), first))
        self.lines = {number: shown[number] for numbers in edited for number in numbers if number in shown}

    @cached_property
    def _as_written(self) -> dict[int, bytes]:
        return {n: line for first, text in self._hunks for n, line in enumerate(text.split(self._sign)[1:], first)}

    def is_head(self, number: int) -> bool:
        return is_head(self._as_written[number])

    @cached_property
    def under_a_head(self) -> set[int]:
        """The lines that start a definition, and the edited lines that follow one without a break."""
        found: set[int] = set()
        for number in self.lines:
            if number - 1 in found or self.is_head(number):
                found.add(number)
        return found

    def between(self, start: int, end: int) -> list[bytes | None]:
        return [self.lines.get(number) for number in range(start, end)]


type _Places = dict[bytes, list[tuple[int, int]]]
"""For the text of a line, each file and line number at which it was taken out."""


def find_moves(patches: dict[int, Patch]) -> dict[int, Moves]:
    """By the keys of `patches`, which also name the sources."""
    common, giving, taking = _in_common(patches)
    olds = {key: _EditedLines(patches[key], new=False) for key in giving}
    places = _places_of(common, olds)
    arrived = {key: _arrivals(key, _EditedLines(patches[key], new=True), olds, places) for key in taking if places}
    left = defaultdict(list)
    for span in chain.from_iterable(arrived.values()):
        left[span.source].append((span.old_start, span.old_count))
    return {key: Moves(arrived.get(key, ()), left[key]) for key in patches if arrived.get(key) or key in left}


def _in_common(patches: dict[int, Patch]) -> tuple[set[bytes], list[int], list[int]]:
    """The telling lines that were both taken out and put in, and the patches that give and take several of them.

    Most commits have none. To see that soon, a hunk of one line is passed over.
    """
    gone = {key: _all_lines([h[4] for h in patch.hunks if h[1] > 1], b"\n-") for key, patch in patches.items()}
    if not any(gone.values()):
        return set(), [], []
    came = {key: _all_lines([h[5] for h in patch.hunks if h[3] > 1], b"\n+") for key, patch in patches.items()}
    common = set(filter(is_telling, set().union(*gone.values()) & set().union(*came.values())))
    giving, taking = ([key for key, lines in side.items() if len(common & lines) > 1] for side in (gone, came))
    return common, giving, taking


def _places_of(common: set[bytes], olds: dict[int, _EditedLines]) -> _Places:
    places = defaultdict(list)
    for key, old in olds.items():
        for number, line in old.lines.items():
            if line in common:
                places[line].append((key, number))
    return {line: found for line, found in places.items() if len(found) <= MOST_REPEATS}


def without_moved_definitions(hunks: Sequence[Hunk], moves: Moves) -> list[Hunk]:
    """What is left of a patch once the lines that only changed their place are taken out."""
    came = {line for span in moves.arrived if not span.edited for line in range(span.new_start, span.new_end)}
    gone = {line for start, count in moves.left for line in range(start, start + count)}
    return [
        (old_start, old_count, start, count, _without(old, b"\n-", old_start, gone), _without(new, b"\n+", start, came))
        for old_start, old_count, start, count, old, new in hunks
    ]


def _without(text: bytes, sign: bytes, start: int, moved: set[int]) -> bytes:
    lines = text.split(sign)[1:]
    first = next(
        (number for number, line in enumerate(lines, start) if number in moved and is_telling(line.strip())), None
    )
    # Statements that were cut out of a function change it.
    if first is None or not is_head(lines[first - start]):
        return text
    return b"".join([sign + line for number, line in enumerate(lines, start) if number not in moved])


def _all_lines(texts: list[bytes], sign: bytes) -> set[bytes]:
    return set(_bare_lines(b"".join(texts), sign))


def _bare_lines(text: bytes, sign: bytes) -> list[bytes]:
    return text.translate(QUOTES, WHITE_SPACE).split(sign)[1:]


def _arrivals(key: int, new: _EditedLines, olds: dict[int, _EditedLines], places: _Places) -> list[MovedLines]:
    blocks: list[list[MovedLines]] = []
    for run in _runs(key, new, olds, places):
        # One line that matches by chance must not cut a block in two.
        is_stray = len(blocks) > 1 and len(blocks[-1]) == 1 and len(_telling_lines(blocks[-1], new)) < 2
        if is_stray and _gap(blocks[-2][-1], run, olds[run.source], new):
            blocks.pop()
        if blocks and (gap := _gap(blocks[-1][-1], run, olds[run.source], new)):
            blocks[-1] += [gap, run]
        else:
            blocks.append([run])
    return [span for block in blocks if _is_a_move(block, new) for span in block if span.old_count or span.new_count]


def _runs(key: int, new: _EditedLines, olds: dict[int, _EditedLines], places: _Places) -> Iterator[MovedLines]:
    """Stretches of equal lines, each as long as can be had, and else from where the one before it was."""
    last = MovedLines(key, 0, 0, 0, 0, False)
    for number, line in new.lines.items():
        floor = last.new_end
        if number >= floor and line in places:
            nearest = sorted(places[line], key=lambda at: (at[0] != last.source, abs(at[1] - last.old_end)))
            tried = nearest[:MOST_SOURCES_TRIED]
            runs = (_run(source, olds[source].lines, start, new.lines, number, floor) for source, start in tried)
            yield (last := max(runs, key=lambda run: run.new_count))


def _run(source: int, old: dict[int, bytes], old_line: int, new: dict[int, bytes], line: int, floor: int) -> MovedLines:
    shift, start, end = old_line - line, line, line + 1
    while end in new and new[end] == old.get(end + shift):
        end += 1
    while start > floor and start - 1 in new and new[start - 1] == old.get(start - 1 + shift):
        start -= 1
    return MovedLines(source, start + shift, end - start, start, end - start, False)


def _gap(before: MovedLines, after: MovedLines, old: _EditedLines, new: _EditedLines) -> MovedLines | None:
    """What lies between two runs, if they are of one block."""
    old_start, new_start = before.old_end, before.new_end
    counts = after.old_start - old_start, after.new_start - new_start
    if before.source != after.source or counts[0] < 0 or max(counts) > LONGEST_GAP:
        return None
    was, now = old.between(old_start, after.old_start), new.between(new_start, after.new_start)
    if max(was.count(None), now.count(None)) > LONGEST_UNSEEN_GAP:
        return None
    return MovedLines(after.source, old_start, counts[0], new_start, counts[1], _differ(was, now))


def _differ(was: list[bytes | None], now: list[bytes | None]) -> bool:
    """None is a line that the patch does not show."""
    if len(was) == len(now) and all(None in pair or pair[0] == pair[1] for pair in zip(was, now, strict=True)):
        return False
    old, new = (b"".join(filter(None, lines)).translate(None, b",(){}") for lines in (was, now))
    return old != new


def _telling_lines(block: list[MovedLines], new: _EditedLines) -> list[int]:
    lines = (number for run in block[::2] for number in range(run.new_start, run.new_end))
    return [number for number in lines if is_telling(new.lines[number])]


def _is_a_move(block: list[MovedLines], new: _EditedLines) -> bool:
    telling = _telling_lines(block, new)
    if len(telling) < LEAST_LINES:
        return len(telling) >= LEAST_LINES_WITH_A_HEAD and new.is_head(telling[0])
    return not new.under_a_head.isdisjoint(telling)
