"""At each statement: which variables have a value, which will be read later, and what its end leads to."""

from typing import NamedTuple

from quality_gate.syntax.model import Construct
from quality_gate.syntax.refactoring.effects import BRANCHES, LOCAL_JUMPS, Effects, is_callback
from quality_gate.syntax.refactoring.jumps import NO_JUMP, Jump
from quality_gate.syntax.refactoring.variables import Use, VariableSet
from quality_gate.syntax.roles import Role
from quality_gate.syntax.statements import Block, Statement


class BlockContext(NamedTuple):
    """What the code around a block needs of it."""

    live_at_end: VariableSet
    """Those whose value may be read after it."""
    live_at_jump: VariableSet
    """The same after a `break`, `continue` or `goto`."""
    watched: VariableSet
    """Those whose value may be read if an exception interrupts it."""
    ends_like: Jump
    """The jump that would do the same as reaching its end, if any."""
    owner: Construct
    """The function, lambda or loop that such a jump would end."""
    is_value: bool
    """Its last statement's value is used."""


class Flow:
    def __init__(self, effects: Effects) -> None:
        self.effects, self._survey = effects, effects.survey
        self.around: dict[Block, BlockContext] = {}
        self.live_after: dict[Statement, VariableSet] = {}
        self.set_before: dict[Statement, VariableSet] = {}
        self.results = self._results()
        """Those that are read when the function ends: Go's named results, or a module's globals."""
        self._live_at_labels = 0
        self._analyse()
        labels = self._survey.marked["label"]
        if labels and any(site.jump is Jump.GOTO and not site.target for site in self._survey.jumps):
            for statement in filter(None, (effects.statement_at(label.start_byte) for label in labels)):
                self._live_at_labels |= effects.of[statement].needs | self.live_after[statement]
            self._analyse()

    def is_last(self, statement: Statement) -> bool:
        return statement is statement.block.statements[-1]

    def is_value(self, statement: Statement) -> bool:
        is_declaration = self._survey.grammar.nodes("no_value").match(statement.node)
        return self.is_last(statement) and self.around[statement.block].is_value and not is_declaration

    def _results(self) -> VariableSet:
        survey = self._survey
        if survey.function is not survey.parsed.outside:
            return survey.bits_under("result")
        # Another module may import any global, though hardly the variable of a loop.
        assigned = {
            access.variable
            for statement, accesses in self.effects.own_accesses.items()
            for access in accesses
            if access.sets and not (statement and statement.role is Role.LOOP)
        }
        return sum(variable.bit for variable in assigned if variable and not variable.scope.parent)

    def _analyse(self) -> None:
        effects, parameters = self.effects, 0
        for access in effects.own_accesses[None]:
            parameters |= access.bit
        for block in effects.blocks:
            around = self.around[block] = self._inner(block, block.parent) if block.parent else self._top(block)
            live = around.live_at_end
            for statement in reversed(block.statements):
                effect = effects.of[statement]
                self.live_after[statement] = live | around.watched
                live = effect.needs | (live & ~effect.must_set if effect.can_end else 0)
                live |= around.live_at_jump if effect.jumps & LOCAL_JUMPS else 0
            has_value = self.set_before[block.parent] | effects.on_entry[block] if block.parent else parameters
            for statement in block.statements:
                self.set_before[statement] = has_value
                has_value |= effects.of[statement].must_set

    def _top(self, block: Block) -> BlockContext:
        function, dialect = self._survey.function, self._survey.dialect
        is_body = block.construct is function.construct and function is not self._survey.parsed.outside
        # A block of a function whose body is an expression is a part of that expression.
        is_value = not is_body or function.construct.role.value in dialect.last_is_value
        ends_like = Jump.RETURN if is_body else NO_JUMP
        is_value = is_value and function is not self._survey.parsed.outside
        return BlockContext(self.results, self._live_at_labels, 0, ends_like, function.construct, is_value)

    def _inner(self, block: Block, parent: Statement) -> BlockContext:
        outer, after = self.around[parent.block], self.live_after[parent]
        inner = outer._replace(live_at_end=after, ends_like=NO_JUMP, is_value=self._is_part_of_value(parent))
        if is_callback(block):
            return self._in_callback(block, parent, inner)
        if _is_loop_body(block, parent):
            return self._in_loop(block, parent, inner)
        if parent.role in BRANCHES:
            return inner._replace(ends_like=outer.ends_like if self.is_last(parent) else NO_JUMP)
        later = parent.blocks[parent.blocks.index(block) + 1 :]
        live = after | self._needed_by(later)
        if parent.role is Role.SWITCH and self._survey.grammar.description.get("break_ends_switch", True):
            return inner._replace(live_at_end=live, live_at_jump=outer.live_at_jump | live)
        if parent.role in (Role.BLOCK, None):
            return inner._replace(live_at_end=live, watched=outer.watched | self._watched(block, parent, later))
        return inner._replace(
            ends_like=outer.ends_like if self.is_last(parent) and parent.role is Role.SWITCH else NO_JUMP
        )

    def _is_part_of_value(self, parent: Statement) -> bool:
        """A block of a statement that is no branch itself is in an expression, as in `x = if ...`."""
        if not self._survey.dialect.last_is_value:
            return parent.role is None and parent.blocks[0].construct is not parent.block.construct
        return parent.role is None or self.is_value(parent)

    def _in_callback(self, block: Block, parent: Statement, inner: BlockContext) -> BlockContext:
        """It may run at any time and any number of times, so what it sets of the variables around it is kept."""
        live = inner.live_at_end | self.effects.of[parent].needs | self.set_before[parent]
        if block.construct.role is not Role.LAMBDA:
            return inner._replace(live_at_end=live, is_value=True)
        ends_like = Jump.CONTINUE if self._survey.grammar.description.get("return_leaves_lambda") else Jump.RETURN
        is_value = Role.LAMBDA.value in self._survey.dialect.last_is_value
        return BlockContext(live, live, inner.watched, ends_like, block.construct, is_value)

    def _in_loop(self, block: Block, parent: Statement, inner: BlockContext) -> BlockContext:
        next_round = self.effects.of[parent].needs
        for access in self.effects.own_accesses[parent]:
            next_round |= access.bit if access.use is Use.READ else 0
        if self._survey.grammar.nodes("counting_loop").match(block.construct.node):
            # What its head sets, it sets only before the first round.
            next_round |= self.effects.of_block[block].needs
        live = inner.live_at_end | next_round
        is_value = self._survey.dialect.next_round == "" and inner.is_value
        return BlockContext(live, inner.live_at_jump | live, inner.watched, Jump.CONTINUE, block.construct, is_value)

    def _needed_by(self, blocks: list[Block]) -> VariableSet:
        found = 0
        for block in blocks:
            found |= self.effects.of_block[block].needs & ~self.effects.on_entry[block]
        return found

    def _watched(self, block: Block, parent: Statement, later: list[Block]) -> VariableSet:
        """What a handler or `finally` reads, and what the code reads that a handler goes on to."""
        attempt = parent.construct or block.construct
        handlers = [each for each in later if each.construct is not attempt]
        found = self._needed_by(handlers)
        catches = [self.effects.of_block[each] for each in handlers if each.construct.role is Role.CATCH]
        for effect in catches:
            found |= self.live_after[parent] & ~effect.must_set if effect.can_end else 0
            found |= self.around[parent.block].live_at_jump if effect.jumps & LOCAL_JUMPS else 0
        return found | self.live_after[parent] if self.effects.swallows_errors(attempt, parent.blocks) else found


def _is_loop_body(block: Block, parent: Statement) -> bool:
    """Not the `else` of Python's loop, nor bare braces in a loop. The loop may be an expression in the statement."""
    if block.construct.role is not Role.LOOP or block.construct is parent.block.construct:
        return False
    return block is next(each for each in parent.blocks if each.construct is block.construct)
