"""The ways to take a level of nesting out of an `if`: a guard clause, a merged condition, no `else` after a jump."""

from collections.abc import Iterator
from typing import NamedTuple

from quality_gate.results.plan import StepKind
from quality_gate.syntax.grammars.selectors import follow
from quality_gate.syntax.model import Construct
from quality_gate.syntax.refactoring.effects import is_callback
from quality_gate.syntax.refactoring.flow import Flow
from quality_gate.syntax.refactoring.jumps import NO_JUMP, Jump
from quality_gate.syntax.refactoring.steps import Branch, Flattening, overlap
from quality_gate.syntax.refactoring.variables import Use
from quality_gate.syntax.roles import Role
from quality_gate.syntax.statements import Block, Statement
from quality_gate.syntax.text import ByteRange

LONGEST_GUARD = 8
"""Lines. A longer branch is a case of its own, and no way out to get over with."""


class _If(NamedTuple):
    """One without `else if`, whose condition declares nothing."""

    statement: Statement
    extent: ByteRange
    condition: ByteRange
    then: Block
    otherwise: Block | None
    keyword: Construct | None
    """The `else`."""


def flattenings_in(flow: Flow) -> Iterator[Flattening]:
    flattener = _Flattener(flow)
    for statement in flow.effects.statements:
        if plain := flattener.plain_if(statement):
            yield from flattener.with_else(plain, plain.otherwise) if plain.otherwise else flattener.without_else(plain)


class _Flattener:
    def __init__(self, flow: Flow) -> None:
        self.flow, self.effects, self.survey = flow, flow.effects, flow.effects.survey
        self.parsed = self.survey.parsed

    def plain_if(self, statement: Statement) -> _If | None:
        construct = statement.construct
        if construct is None or construct.role is not Role.IF or not self._has_plain_head(statement, construct):
            return None
        extent = (statement.node.start_byte, self.parsed.end_of(statement.node))
        keywords = [child for child in construct.children if child.role in (Role.ELSE, Role.ELSE_IF)]
        arms = [block for block in statement.blocks if not is_callback(block)]
        is_plain = len(arms) == 1 + len(keywords) and all(keyword.role is Role.ELSE for keyword in keywords)
        condition = follow(construct.node, "condition")
        if not (is_plain and condition) or any(overlap(extent, hidden) for hidden in self.parsed.unparsed):
            return None
        otherwise, keyword = (arms[1], keywords[0]) if keywords else (None, None)
        return _If(statement, extent, condition.byte_range, arms[0], otherwise, keyword)

    def _has_plain_head(self, statement: Statement, construct: Construct) -> bool:
        if not self.parsed.code.startswith(b"if", statement.node.start_byte):
            return False
        if self.survey.grammar.nodes("no_plain_if").match(construct.node):
            return False
        return not any(access.use is Use.DECLARE for access in self.effects.own_accesses[statement])

    def without_else(self, outer: _If) -> Iterator[Flattening]:
        inner = self.plain_if(outer.then.statements[0]) if len(outer.then.statements) == 1 else None
        if inner and not inner.otherwise:
            body = self._extent(inner.then)
            branch = Branch((outer.condition, inner.condition), is_negated=False, body=body)
            yield Flattening("merge-conditions", outer.extent, branch, body, inner.extent[0], outer.extent)
        if jump := self._way_out(outer.statement):
            yield from self._unwrapping("guard-clause", outer, Branch((outer.condition,), True, None, jump), outer.then)

    def with_else(self, plain: _If, otherwise: Block) -> Iterator[Flattening]:
        for first, rest in ((plain.then, otherwise), (otherwise, plain.then)):
            branch = Branch((plain.condition,), first is otherwise, self._extent(first))
            is_short = _lines_of(first) <= min(LONGEST_GUARD, _lines_of(rest))
            if not self.effects.of_block[first].can_end:
                if first is plain.then or is_short:
                    yield from self._unwrapping(
                        "guard-clause" if branch.is_negated else "drop-else", plain, branch, rest
                    )
            elif is_short and (jump := self._way_out(plain.statement)):
                yield from self._unwrapping("guard-clause", plain, branch._replace(jump=jump), rest)

    def _way_out(self, statement: Statement) -> Jump:
        """The jump that skips nothing but the rest of this statement."""
        around = self.flow.around[statement.block]
        if not self.flow.is_last(statement) or self.flow.is_value(statement):
            return NO_JUMP
        return NO_JUMP if around.ends_like == Jump.CONTINUE and not self.survey.dialect.next_round else around.ends_like

    def _unwrapping(self, kind: StepKind, plain: _If, branch: Branch, block: Block) -> Iterator[Flattening]:
        if self._can_unwrap(plain, block):
            needs = self.flow.around[plain.statement.block].owner.node.byte_range if branch.jump else plain.extent
            removed = plain.keyword.node.start_byte if plain.keyword else None
            yield Flattening(kind, plain.extent, branch, self._extent(block), removed, needs)

    def _can_unwrap(self, plain: _If, block: Block) -> bool:
        """What the block declares must not clash with the block around it, nor live longer than it did."""
        if self.survey.dialect.variables != "block":
            return True
        declared = {
            access.name
            for statement in block.statements
            for access in self.effects.own_accesses[statement]
            if access.use in (Use.DECLARE, Use.RESERVE) and access.scope.extent[0] < statement.node.start_byte
        }
        if not self.flow.is_last(plain.statement) and (declared or Jump.DEFER in self.effects.of_block[block].jumps):
            return False
        start, end = self._extent(block)
        outer = plain.statement.block.construct.node.start_byte
        return not any(
            access.name in declared and outer <= access.byte < plain.extent[1] and not start <= access.byte < end
            for access in self.survey.accesses
        )

    def _extent(self, block: Block) -> ByteRange:
        return block.statements[0].node.start_byte, self.parsed.end_of(block.statements[-1].node)


def _lines_of(block: Block) -> int:
    return block.statements[-1].last_line - block.statements[0].first_line + 1
