"""The parts of a function that its author would see as parts: branches, loops, paragraphs and whole conditions."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node

from quality_gate.syntax.refactoring.effects import Effects
from quality_gate.syntax.refactoring.jumps import Jump
from quality_gate.syntax.refactoring.steps import holds
from quality_gate.syntax.roles import Role
from quality_gate.syntax.statements import Block, Statement

NEAREST_ENDS = 8


class Run(NamedTuple):
    """Statements that follow each other, and could be moved as one."""

    statements: list[Statement]
    ragged_ends: int
    """How many of its two ends lie in the middle of a paragraph."""
    paragraphs: int
    is_whole_block: bool


def runs_in(effects: Effects, block: Block) -> Iterator[Run]:
    statements = _without_closing_break(effects, block)
    if not statements or statements[0].role is Role.ELSE_IF:
        return
    count = len(statements)
    breaks = {0, count} | {index for index, pair in enumerate(pairwise(statements), 1) if _is_parted(*pair)}
    compound = {index for index, statement in enumerate(statements) if statement.blocks}
    starts = breaks | compound | {_with_setup(effects, statements, index) for index in compound}
    in_series = {index for index in compound if index - 1 in compound} - breaks
    in_order = sorted(breaks)
    for start, end in _spans(sorted(starts - {count}), sorted(breaks | {index + 1 for index in compound})):
        # A few of a row of like branches are no unit: to move them would only game the number.
        if not (end - start > 1 and start + 1 in in_series and in_series & {start, end}):
            paragraphs = 1 + bisect_left(in_order, end) - bisect_right(in_order, start)
            yield Run(statements[start:end], len({start, end} - breaks), paragraphs, end - start == count)


def _spans(starts: list[int], ends: list[int]) -> Iterator[tuple[int, int]]:
    """From each start to the nearest ends, to a few further and further away, and to the last."""
    for start in starts:
        later = ends[bisect_right(ends, start) :]
        further = (later[2**power] for power in range(len(later).bit_length()) if 2**power < len(later))
        yield from ((start, end) for end in sorted({*later[:NEAREST_ENDS], *further, later[-1]}))


def _without_closing_break(effects: Effects, block: Block) -> list[Statement]:
    """The `break` that ends a case stays with its case."""
    last = block.statements[-1]
    is_break = not last.blocks and effects.of[last].jumps in (Jump.BREAK, Jump.CONTINUE)
    return block.statements[:-1] if is_break else block.statements


def _is_parted(before: Statement, after: Statement) -> bool:
    """By a blank line or a comment."""
    return after.first_line > before.last_line + 1


def _with_setup(effects: Effects, statements: list[Statement], index: int) -> int:
    """Where the statements begin that set up variables for this one, such as the list that a loop fills."""
    effect = effects.of[statements[index]]
    used = effect.needs | effect.may_set
    while index and not statements[index - 1].blocks and effects.of[statements[index - 1]].may_set & used:
        index -= 1
        used |= effects.of[statements[index]].needs
    return index


def expressions_in(effects: Effects) -> list[Node]:
    """Those that decide something, each as a whole: `a and b` is no part of `a and b and c`."""
    survey = effects.survey
    function = survey.function
    operations = [construct.operation for construct in function.constructs if construct.operation]
    chained = {child for operation in operations for child in operation.named_children}
    found = [operation for operation in operations if operation not in chained]
    found += [node for node in survey.marked["movable_expression"] if holds(function.node.byte_range, node.byte_range)]
    statements = {statement.construct for statement in effects.statements if _begins_line(effects, statement)}
    roles = (Role.TERNARY, Role.IF, Role.SWITCH) if survey.dialect.last_is_value else (Role.TERNARY,)
    found += [
        construct.node
        for construct in function.constructs
        if construct.role in roles and construct not in statements and construct.node.is_named
    ]
    return list(dict.fromkeys(found))


def _begins_line(effects: Effects, statement: Statement) -> bool:
    parsed = effects.survey.parsed
    return not parsed.code[parsed.line_starts[statement.first_line - 1] : statement.node.start_byte].strip()
