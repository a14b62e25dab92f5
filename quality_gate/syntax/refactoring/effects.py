"""What each statement reads and sets, and how it can end. Where syntax cannot tell, the careful answer is given."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import and_
from typing import NamedTuple

from quality_gate.syntax.model import Construct
from quality_gate.syntax.refactoring.jumps import NO_JUMP, Jump, JumpSite
from quality_gate.syntax.refactoring.survey import Survey
from quality_gate.syntax.refactoring.variables import Access, Use, VariableSet
from quality_gate.syntax.roles import Role
from quality_gate.syntax.statements import Block, Statement, blocks_of

LOCAL_JUMPS = Jump.BREAK | Jump.CONTINUE | Jump.GOTO
BRANCHES = (Role.IF, Role.ELSE_IF)
_ENDINGS = LOCAL_JUMPS | Jump.RETURN | Jump.THROW


class Effect(NamedTuple):
    """What a run of statements does to variables, and how it can end."""

    needs: VariableSet = 0
    """Those that it may read before it sets them."""
    may_set: VariableSet = 0
    must_set: VariableSet = 0
    """Those that it has set whenever it reaches its end."""
    jumps: Jump = NO_JUMP
    """Those that leave it."""
    can_end: bool = True
    """Whether the statement after it can be reached."""

    def then(self, other: Effect) -> Effect:
        return Effect(
            self.needs | (other.needs & ~self.must_set),
            self.may_set | other.may_set,
            self.must_set | other.must_set,
            self.jumps | other.jumps,
            self.can_end and other.can_end,
        )


class Effects:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.blocks = blocks_of(survey.parsed, survey.function)
        self.statements = sorted(
            (statement for block in self.blocks for statement in block.statements),
            key=lambda statement: (statement.node.start_byte, -statement.node.end_byte),
        )
        self._starts = [statement.node.start_byte for statement in self.statements]
        self.own_accesses = defaultdict[Statement | None, list[Access]](list)
        """Those outside the statement's blocks, such as its condition's."""
        for access in survey.accesses:
            self.own_accesses[self.statement_at(access.byte)].append(access)
        self.leaving = defaultdict[Statement, list[JumpSite]](list)
        for site in survey.jumps:
            self._add_jump(site)
        self.of: dict[Statement, Effect] = {}
        self.of_block: dict[Block, Effect] = {}
        self.on_entry: dict[Block, VariableSet] = {}
        """What the statement around a block has set by the time that the block begins."""
        for block in reversed(self.blocks):
            self.of |= {statement: self._effect(statement) for statement in block.statements}
            self.of_block[block] = self.of_run(block.statements)

    def of_run(self, statements: Iterable[Statement]) -> Effect:
        return reduce(Effect.then, map(self.of.__getitem__, statements), Effect())

    def before_local_jump(self, statements: Iterable[Statement]) -> VariableSet:
        """What is set even if a `break` or `continue` is taken."""
        found = 0
        for effect in map(self.of.__getitem__, statements):
            if effect.jumps & LOCAL_JUMPS:
                break
            found |= effect.must_set
        return found

    def statement_at(self, byte: int) -> Statement | None:
        """The innermost one."""
        index = bisect_right(self._starts, byte)
        around = enclosing(self.statements[index - 1] if index else None)
        return next((statement for statement in around if byte < statement.node.end_byte), None)

    def _add_jump(self, site: JumpSite) -> None:
        for statement in enclosing(self.statement_at(site.node.start_byte)):
            start, end = statement.node.byte_range
            if site.target and start <= site.target.start_byte and site.target.end_byte <= end:
                return
            self.leaving[statement].append(site)

    def _effect(self, statement: Statement) -> Effect:
        """Its own accesses before the first block always happen. Later ones lead only to the block after them."""
        starts = [block.statements[0].node.start_byte for block in statement.blocks]
        stretches: list[list[Access]] = [[] for _ in range(len(starts) + 1)]
        for access in self.own_accesses[statement]:
            stretches[bisect_right(starts, access.byte)].append(access)
        own = list(map(_effect_of_accesses, stretches))
        needs, may_set, arms = own[0].needs | (own[-1].needs & ~own[0].must_set), own[-1].may_set, []
        for block, lead in zip(statement.blocks, own, strict=False):
            entered = own[0].then(lead)
            self.on_entry[block] = entered.must_set
            whole = entered.then(self.of_block[block])
            needs, may_set = needs | whole.needs, may_set | whole.may_set
            if not is_callback(block):
                arms.append(block)
        must_set, can_end = self._outcome(statement, arms)
        jumps = reduce(Jump.__or__, (site.jump for site in self.leaving[statement]), NO_JUMP)
        if statement.role is not Role.LOOP:
            must_set |= own[0].must_set
        return Effect(needs, may_set, must_set, jumps, can_end)

    def _outcome(self, statement: Statement, arms: list[Block]) -> tuple[VariableSet, bool]:
        """What its blocks are sure to set, and whether it can end."""
        if not arms:
            return 0, not any(self._is_whole(site, statement) for site in self.leaving[statement])
        ways = list(self._ways_through(statement, arms))
        ending = [way.must_set for way in ways if way.can_end]
        return reduce(and_, ending) if ending else 0, bool(ending)

    def _ways_through(self, statement: Statement, arms: list[Block]) -> Iterator[Effect]:
        construct = statement.construct
        if construct is None:
            yield self.of_block[arms[0]] if arms[0].node.byte_range == statement.node.byte_range else Effect()
        elif construct.role is Role.BLOCK:
            yield from self._ways_through_try(construct, arms)
        else:
            yield from (self._arm(arm, construct) for arm in arms)
            if len(arms) < _arms_if_exhaustive(construct, arms):
                yield Effect()

    def _ways_through_try(self, construct: Construct, arms: list[Block]) -> Iterator[Effect]:
        handlers = [arm for arm in arms if arm.construct.role is Role.CATCH]
        yield self.of_run(inner for arm in arms if arm not in handlers for inner in arm.statements)
        yield from map(self.of_block.__getitem__, handlers)
        if self.swallows_errors(construct, arms):
            yield Effect()

    def swallows_errors(self, attempt: Construct, blocks: list[Block]) -> bool:
        """With an empty handler, which has no block, or as Python's `with suppress(...)` does."""
        filled = {block.construct for block in blocks}
        has_empty = any(child.role is Role.CATCH and child not in filled for child in attempt.children)
        return has_empty or self.survey.grammar.nodes("swallows_errors").match(attempt.node)

    def _arm(self, arm: Block, construct: Construct) -> Effect:
        effect = self.of_block[arm]
        if construct.role is Role.SWITCH and Jump.BREAK in effect.jumps:
            return Effect(must_set=self.before_local_jump(arm.statements))
        return effect

    def _is_whole(self, site: JumpSite, statement: Statement) -> bool:
        """`return x` is a jump and no more; `x or return` is not."""
        is_exact = site.node.start_byte == statement.node.start_byte and site.jump in _ENDINGS
        marked = self.survey.marked
        return is_exact and site.node not in marked["passes_error"] and site.node not in marked["label"]


def enclosing(statement: Statement | None) -> Iterator[Statement]:
    """It, and those around it, innermost first."""
    while statement:
        yield statement
        statement = statement.block.parent


def is_callback(block: Block) -> bool:
    """Whether it is, or is in, a lambda of the statement around it."""
    construct: Construct | None = block.construct
    while construct and block.parent and construct.node.start_byte >= block.parent.node.start_byte:
        if construct.role is Role.LAMBDA:
            return True
        construct = construct.parent
    return False


def has_else(construct: Construct) -> bool:
    return any(
        child.role is Role.ELSE or (child.role is Role.ELSE_IF and has_else(child)) for child in construct.children
    )


def _arms_if_exhaustive(construct: Construct, arms: list[Block]) -> float:
    """How many blocks there are if one of them always runs. An empty branch has no block."""
    roles = [child.role for child in construct.children]
    if construct.role is Role.SWITCH and any(map(_takes_the_rest, construct.children)):
        return roles.count(Role.CASE) + roles.count(Role.DEFAULT)
    if construct.role in BRANCHES and has_else(construct):
        return 1 + _later_branches(construct, {arm.statements[0].construct for arm in arms})
    return float("inf")


def _takes_the_rest(case: Construct) -> bool:
    """`case _ if x` does not."""
    return case.role is Role.DEFAULT and all(child.role is not Role.GUARD for child in case.children)


def _later_branches(construct: Construct, own_statements: set[Construct | None]) -> int:
    count = 0
    for child in construct.children:
        count += child.role in (Role.ELSE, Role.ELSE_IF)
        if child.role is Role.ELSE_IF and child not in own_statements:
            count += _later_branches(child, own_statements)
    return count


def _effect_of_accesses(accesses: Iterable[Access]) -> Effect:
    needs = may_set = must_set = 0
    for access in accesses:
        if access.use is Use.READ:
            needs |= access.bit & ~must_set
        elif access.sets:
            may_set |= access.bit
            if access.use is Use.DECLARE or not (access.is_conditional or access.is_captured):
                must_set |= access.bit
    return Effect(needs, may_set, must_set)
