"""A function's metrics after a step, without parsing again. A set of constructs is an integer with a bit for each."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from quality_gate.syntax.metrics import metrics_of
from quality_gate.syntax.model import Construct, ParsedFile, ParsedFunction
from quality_gate.syntax.refactoring.steps import Extraction, Flattening
from quality_gate.syntax.roles import DECISIONS, LEVELS, NESTING
from quality_gate.syntax.text import ByteRange

type ConstructSet = int

TOKENS_OF_A_CALL = 4
TOKENS_OF_A_BRANCH = 4


class Estimates(NamedTuple):
    """The metrics of a function, as the search reckons them."""

    cyclomatic: int
    cognitive: int
    nesting: int
    tokens: int
    length: int
    parameters: int


class Portion(NamedTuple):
    """The function, or one that was split off it."""

    numbers: Estimates
    members: ConstructSet
    levels: tuple[ConstructSet, ...]
    """By depth, those of its members that hold code a level deeper."""
    made_by: Extraction | None = None
    given_away: tuple[ByteRange, ...] = ()


class Footprint(NamedTuple):
    """What lies in a range of the text."""

    constructs: ConstructSet
    tokens: int
    length: int


class Estimator:
    def __init__(self, parsed: ParsedFile, function: ParsedFunction) -> None:
        self._parsed, self._function = parsed, function
        self._constructs = sorted(function.constructs, key=lambda construct: construct.node.start_byte)
        self._starts = [construct.node.start_byte for construct in self._constructs]
        self._nesting = self._set_of(lambda construct: construct.role in NESTING)
        self._flat = self._set_of(lambda construct: construct.role not in NESTING and construct.cognitive > 0)
        self._decisions = self._set_of(lambda construct: construct.role in DECISIONS)
        numbers = Estimates(**{name: int(value) for name, value in metrics_of(parsed, function).items()})
        levels = [0] * numbers.nesting
        for index, construct in enumerate(self._constructs):
            if construct.role in LEVELS:
                levels[construct.depth] |= 1 << index
        self.whole = Portion(numbers, (1 << len(self._constructs)) - 1, tuple(levels))
        self._tokens_a_byte = numbers.tokens / max(self._size(function.node.byte_range)[0], 1)

    def _set_of(self, belongs: Callable[[Construct], bool]) -> ConstructSet:
        return sum(1 << index for index, construct in enumerate(self._constructs) if belongs(construct))

    def _size(self, extent: ByteRange) -> tuple[int, int]:
        """Its bytes and lines of code, without the functions in it."""
        code, (position, end), pieces = self._parsed.code, extent, []
        for inner in self._function.nested:
            if position <= inner.start_byte < end:
                pieces.append(code[position : inner.start_byte])
                position = inner.end_byte
        text = b"".join(pieces) + code[position:end]
        return len(text.translate(None, b" \t\n")), sum(1 for line in text.split(b"\n") if line.strip())

    def constructs_in(self, extent: ByteRange) -> ConstructSet:
        return (1 << bisect_left(self._starts, extent[1])) - (1 << bisect_left(self._starts, extent[0]))

    def footprint(self, extent: ByteRange) -> Footprint:
        size, length = self._size(extent)
        return Footprint(self.constructs_in(extent), round(size * self._tokens_a_byte), length)

    def cognitive_of(self, members: ConstructSet, levels: tuple[ConstructSet, ...]) -> int:
        total, nesting = (members & self._flat).bit_count(), members & self._nesting
        for depth, level in enumerate(levels, 1):
            total += depth * (level & nesting).bit_count()
        return total

    def extracted(self, piece: Portion, step: Extraction, footprint: Footprint) -> tuple[Portion, Portion]:
        """What is left, and the new function."""
        moved, old = piece.members & footprint.constructs, piece.numbers
        inside = [level & moved for level in piece.levels]
        depth = next((depth for depth, level in enumerate(inside) if level), 0)
        own_levels, levels = _trimmed(inside[depth:]), _trimmed([level & ~moved for level in piece.levels])
        decisions, relays = (moved & self._decisions).bit_count(), len(step.relayed)
        glue = TOKENS_OF_A_CALL + len(step.inputs) + 2 * len(step.outputs) + TOKENS_OF_A_BRANCH * relays
        relay_cost = 0 if step.only_passes_errors else relays * (depth + 1)
        left = Estimates(
            old.cyclomatic - decisions + relays,
            old.cognitive - self.cognitive_of(moved, piece.levels) + relay_cost,
            max(len(levels), depth + 1 if relay_cost else 0),
            max(old.tokens - footprint.tokens, 0) + glue,
            max(old.length - footprint.length, 0) + 1 + 3 * relays,
            old.parameters,
        )
        new = Estimates(
            1 + decisions,
            self.cognitive_of(moved, own_levels),
            len(own_levels),
            footprint.tokens + glue + len(step.inputs),
            footprint.length + 3,
            len(step.inputs),
        )
        rest = Portion(left, piece.members & ~moved, levels, piece.made_by, (*piece.given_away, step.extent))
        return rest, Portion(new, moved, own_levels, step)

    def flattened(self, piece: Portion, step: Flattening) -> Portion:
        raised = piece.members & self.constructs_in(step.raised)
        removed = 0 if step.removed is None else self.constructs_in((step.removed, step.removed + 1))
        members = piece.members & ~removed
        pairs = zip_longest(piece.levels, piece.levels[1:], fillvalue=0)
        levels = _trimmed([((level & ~raised) | (deeper & raised)) & members for level, deeper in pairs])
        saved = self.cognitive_of(piece.members, piece.levels) - self.cognitive_of(members, levels)
        operators = len(step.branch.conditions) - 1
        numbers = piece.numbers._replace(cognitive=piece.numbers.cognitive - saved + operators, nesting=len(levels))
        return piece._replace(numbers=numbers, members=members, levels=levels)


def _trimmed(levels: list[ConstructSet]) -> tuple[ConstructSet, ...]:
    while levels and not levels[-1]:
        levels.pop()
    return tuple(levels)
