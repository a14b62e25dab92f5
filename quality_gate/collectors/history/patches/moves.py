"""Finds the code that one commit took out in one place and put in at another, from its patches alone.

Only code that arrives in a new definition has moved: a function, or statements extracted into one. A statement that is
put elsewhere in a function that was already there changes that function.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quality_gate.collectors.history.patches.edits import QUOTES, WHITE_SPACE, unpack_edits
from quality_gate.git.patches import Hunk

# A moved block may have been edited, or have lines that the patch matched by chance, in stretches of up to this many.
LONGEST_GAP = 8
LONGEST_UNSEEN_GAP = 3
# How many telling lines must match: fewer if the first of them starts a definition.
LEAST_LINES, LEAST_LINES_WITH_A_HEAD = 3, 2
MOST_SOURCES_TRIED = 12

_is_telling = re.compile(rb"(?![*#@]|/[/*]|import|from|using)\W*+\w.{4}").match
_STATEMENT = (
    rb"(?:if|else|elif|for|foreach|while|do|switch|case|catch|try|with|return|throw|new|await|assert|match|when|using"
    rb"|lock|synchronized ?\(|raise|yield|print|go|defer|and|or|not)\b"
)
_HEADS = (
    # pub fn name
    rb"(?:[\w()\[\]@]++ )*?(?:def|fn|fun|func|function|sub|class|struct|impl|interface|enum|trait|object)[ *<(]",
    # static int name(
    rb"(?:(?:[\w:<>,.?*&\[\]]++|\([\w, ]++\)) ++)++[*&]*+[\w:~#]++ ?(?:<[^(]*>)?\((?!.*;\s*$)",
    # name(a): Type {
    rb"[\w:~#]++ ?(?:<[^(]*>)?\([^()]*+\)(?:: .*|[\w ]*)\{\s*$",
    # name(type a, with the type of its result on the line above
    rb"[\w:~]++\((?:void\)|(?:const |struct )?[\w:]++[*&]* [*&]*\w++[,)])(?!.*;\s*$)",
    # const name = (a) =>
    rb"(?:\w++ )*[\w.]++(?:: [^=]*+)? ?[=:] (?:async )?(?:function\b|(?:<.*>)?\(.*\).*=>|\w++ =>)",
    rb"(?:export )?const \w++ = (?:async )?(?:<.*>)?\(\{?\s*$",
)
_is_head = re.compile(rb"[ \t]*+(?!%b)(?:%b)" % (_STATEMENT, b"|".join(_HEADS))).match


class Span(NamedTuple):
    """Lines of another place that became lines here. `source` tells which file that place is in."""

    source: int
    old_start: int
    old_count: int
    new_start: int
    new_count: int
    edited: bool
    """The code was changed on the way."""


class Patch(NamedTuple):
    hunks: Sequence[Hunk]
    edits: bytes


class Moves(NamedTuple):
    """Of one version of a file."""

    arrived: Sequence[Span]
    left: Sequence[tuple[int, int]]
    """The start and count of lines, in the version before, that went elsewhere."""


class _Side:
    """The edited lines of one side of a file's patch, by number, without white space."""

    def __init__(self, patch: Patch, *, new: bool) -> None:
        start, text, sign = (2, 5, b"\n+") if new else (0, 4, b"\n-")
        self._hunks: list[tuple[int, bytes]] = [(hunk[start], hunk[text]) for hunk in patch.hunks if hunk[text]]  # type: ignore[misc]
        self._sign = sign
        shown: dict[int, bytes] = {}
        for first, lines in self._hunks:
            shown.update(enumerate(_bare_lines(lines, sign), first))
        ranges = (range(edit[start], edit[start] + edit[start + 1]) for edit in unpack_edits(patch.edits))
        self.lines = {number: shown[number] for numbers in ranges for number in numbers if number in shown}
        self._written: dict[int, bytes] = {}

    def is_head(self, number: int) -> bool:
        if not self._written:
            for first, lines in self._hunks:
                self._written.update(enumerate(lines.split(self._sign)[1:], first))
        return bool(_is_head(self._written[number][:300]))

    def is_under_a_head(self, number: int) -> bool:
        """Whether this line, or one of the edited lines right above it, starts a definition."""
        while number in self.lines and not self.is_head(number):
            number -= 1
        return number in self.lines

    def between(self, start: int, end: int) -> list[bytes | None]:
        return [self.lines.get(number) for number in range(start, end)]


def find_moves(patches: dict[int, Patch]) -> dict[int, Moves]:
    """By the keys of `patches`, which also name the sources."""
    # Most commits have no move, and this shows it soonest: a move takes several lines out, and puts several in.
    cuts = {key: cut for key, patch in patches.items() if (cut := [hunk[4] for hunk in patch.hunks if hunk[1] > 1])}
    if not cuts:
        return {}
    gone = {key: _all_lines(texts, b"\n-") for key, texts in cuts.items()}
    came = {key: _all_lines([h[5] for h in patch.hunks if h[3] > 1], b"\n+") for key, patch in patches.items()}
    common = set(filter(_is_telling, set().union(*gone.values()) & set().union(*came.values())))
    if len(common) < LEAST_LINES_WITH_A_HEAD:
        return {}
    olds = {key: _Side(patches[key], new=False) for key in gone if len(common & gone[key]) > 1}
    places: dict[bytes, list[tuple[int, int]]] = defaultdict(list)
    for key, old in olds.items():
        for number, line in old.lines.items():
            if line in common:
                places[line].append((key, number))
    arrived = {
        key: _arrivals(key, _Side(patches[key], new=True), olds, places)
        for key in patches
        if len(places.keys() & came[key]) > 1
    }
    left = defaultdict(list)
    for span in (span for spans in arrived.values() for span in spans):
        left[span.source].append((span.old_start, span.old_count))
    return {key: Moves(arrived.get(key, ()), left[key]) for key in patches if arrived.get(key) or key in left}


def without_moved_definitions(hunks: Sequence[Hunk], moves: Moves) -> list[Hunk]:
    """What is left of a patch once the lines that only changed their place are taken out."""
    came = {line for span in moves.arrived if not span.edited for line in range(span.new_start, sum(span[3:5]))}
    gone = {line for start, count in moves.left for line in range(start, start + count)}
    return [
        (*numbers, _without(old, b"\n-", numbers[0], gone), _without(new, b"\n+", numbers[2], came))  # type: ignore[misc]
        for *numbers, old, new in hunks
    ]


def _without(text: bytes, sign: bytes, start: int, moved: set[int]) -> bytes:
    lines = text.split(sign)[1:]
    first = next(
        (number for number, line in enumerate(lines, start) if number in moved and _is_telling(line.strip())), None
    )
    # Statements that were cut out of a function change it.
    if first is None or not _is_head(lines[first - start][:300]):
        return text
    return b"".join([sign + line for number, line in enumerate(lines, start) if number not in moved])


def _all_lines(texts: list[bytes], sign: bytes) -> set[bytes]:
    return set(_bare_lines(b"".join(texts), sign))


def _bare_lines(text: bytes, sign: bytes) -> list[bytes]:
    return text.translate(QUOTES, WHITE_SPACE).split(sign)[1:]


def _arrivals(key: int, new: _Side, olds: dict[int, _Side], places: dict[bytes, list[tuple[int, int]]]) -> list[Span]:
    blocks: list[list[Span]] = []
    for run in _runs(key, new, olds, places):
        # One line that matches by chance must not cut a block in two.
        if len(blocks) > 1 and _weight(blocks[-1], new) < 2 and _gap(blocks[-2][-1], run, olds[run.source], new):
            blocks.pop()
        if blocks and (gap := _gap(blocks[-1][-1], run, olds[run.source], new)):
            blocks[-1] += [gap, run]
        else:
            blocks.append([run])
    return [span for block in blocks if _is_a_move(block, new) for span in block if span.old_count or span.new_count]


def _runs(key: int, new: _Side, olds: dict[int, _Side], places: dict[bytes, list[tuple[int, int]]]) -> Iterator[Span]:
    """Stretches of equal lines, each as long as can be had, and else from where the one before it was."""
    last = Span(key, 0, 0, 0, 0, False)
    for number, line in new.lines.items():
        floor = last.new_start + last.new_count
        if number >= floor and line in places:
            nearest = sorted(places[line], key=lambda at: (at[0] != last.source, abs(at[1] - sum(last[1:3]))))
            tried = nearest[:MOST_SOURCES_TRIED]
            runs = (_run(source, olds[source].lines, start, new.lines, number, floor) for source, start in tried)
            yield (last := max(runs, key=lambda run: run.new_count))


def _run(source: int, old: dict[int, bytes], old_line: int, new: dict[int, bytes], line: int, floor: int) -> Span:
    shift, start, end = old_line - line, line, line + 1
    while end in new and new[end] == old.get(end + shift):
        end += 1
    while start > floor and start - 1 in new and new[start - 1] == old.get(start - 1 + shift):
        start -= 1
    return Span(source, start + shift, end - start, start, end - start, False)


def _gap(before: Span, after: Span, old: _Side, new: _Side) -> Span | None:
    """What lies between two runs, if they are of one block."""
    old_start, new_start = before.old_start + before.old_count, before.new_start + before.new_count
    counts = after.old_start - old_start, after.new_start - new_start
    if before.source != after.source or counts[0] < 0 or max(counts) > LONGEST_GAP:
        return None
    was, now = old.between(old_start, after.old_start), new.between(new_start, after.new_start)
    if max(was.count(None), now.count(None)) > LONGEST_UNSEEN_GAP:
        return None
    return Span(after.source, old_start, counts[0], new_start, counts[1], _differ(was, now))


def _differ(was: list[bytes | None], now: list[bytes | None]) -> bool:
    """None is a line that the patch does not show."""
    if len(was) == len(now) and all(None in pair or pair[0] == pair[1] for pair in zip(was, now, strict=True)):
        return False
    old, new = (b"".join(filter(None, lines)).translate(None, b",(){}") for lines in (was, now))
    return old != new


def _telling_lines(block: list[Span], new: _Side) -> list[int]:
    lines = (number for run in block[::2] for number in range(run.new_start, run.new_start + run.new_count))
    return [number for number in lines if _is_telling(new.lines[number])]


def _weight(block: list[Span], new: _Side) -> int:
    return len(_telling_lines(block, new))


def _is_a_move(block: list[Span], new: _Side) -> bool:
    telling = _telling_lines(block, new)
    if len(telling) < LEAST_LINES:
        return len(telling) >= LEAST_LINES_WITH_A_HEAD and new.is_head(telling[0])
    return new.is_under_a_head(telling[0]) or any(map(new.is_head, telling))
