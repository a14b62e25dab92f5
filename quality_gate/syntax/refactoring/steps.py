"""A step that keeps what a function does, as an edit of its text."""

from dataclasses import dataclass
from typing import NamedTuple

from quality_gate.results.plan import StepKind
from quality_gate.syntax.refactoring.jumps import NO_JUMP, Jump
from quality_gate.syntax.statements import Statement
from quality_gate.syntax.text import ByteRange


@dataclass(frozen=True, slots=True, eq=False)
class Extraction:
    """Moves statements that follow each other, or an expression, into a new function."""

    kind: StepKind
    extent: ByteRange
    statements: tuple[Statement, ...]
    """Empty for an expression."""
    inputs: tuple[str, ...]
    outputs: tuple[str, ...] = ()
    undeclared: tuple[str, ...] = ()
    """Those that the new function has to declare, since it sets them and they are declared outside the part."""
    mutated: tuple[str, ...] = ()
    """The inputs that must not be copied."""
    jumps: Jump = NO_JUMP
    """Those that leave the part."""
    relayed: Jump = NO_JUMP
    """Those of them that the caller has to make when the new function says so."""
    is_value: bool = False
    """The new function returns the value of its last statement."""
    returns_values: bool = False
    """A `return` in the part has a value."""
    only_passes_errors: bool = False
    """Its returns are all like Rust's `?`."""


class Branch(NamedTuple):
    """An `if` to write."""

    conditions: tuple[ByteRange, ...]
    """All must hold."""
    is_negated: bool
    body: ByteRange | None
    jump: Jump = NO_JUMP
    """Ends the body."""


@dataclass(frozen=True, slots=True, eq=False)
class Flattening:
    """Replaces an `if` statement with another, after which some of its statements follow a level less deep."""

    kind: StepKind
    extent: ByteRange
    branch: Branch
    raised: ByteRange
    """The statements that lose a level. They follow the new `if`, unless they are its body."""
    removed: int | None
    """The byte at which the `else` or the inner `if` that goes begins."""
    needs: ByteRange
    """What has to stay in one function with it: the loop or function that its new jump ends."""

    @property
    def kept(self) -> list[ByteRange]:
        return [*self.branch.conditions, *filter(None, [self.branch.body]), self.raised]


type Refactoring = Extraction | Flattening


def holds(outer: ByteRange, inner: ByteRange) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def overlap(one: ByteRange, other: ByteRange) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def can_combine(one: Refactoring, other: Refactoring) -> bool:
    return not overlap(one.extent, other.extent) or _can_hold(one, other) or _can_hold(other, one)


def _can_hold(outer: Refactoring, inner: Refactoring) -> bool:
    if isinstance(outer, Flattening):
        return any(holds(kept, inner.extent) for kept in outer.kept)
    if isinstance(inner, Flattening):
        return holds(outer.extent, inner.needs)
    return holds(outer.extent, inner.extent) and outer.extent != inner.extent
