"""Whether a part of a function can be moved into another, and what goes in and out of it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import attrgetter, or_

from tree_sitter import Node

from quality_gate.results.plan import StepKind
from quality_gate.syntax.refactoring.effects import LOCAL_JUMPS, Effect, is_captured
from quality_gate.syntax.refactoring.flow import Flow
from quality_gate.syntax.refactoring.steps import Extraction, holds, overlap
from quality_gate.syntax.refactoring.survey import NO_JUMP, Jump
from quality_gate.syntax.refactoring.variables import Access, Use, VariableSet
from quality_gate.syntax.statements import Statement
from quality_gate.syntax.text import ByteRange

_EXITS = Jump.RETURN | Jump.BREAK | Jump.CONTINUE


class Extractor:
    def __init__(self, flow: Flow) -> None:
        self.flow, self.effects, self.survey = flow, flow.effects, flow.effects.survey
        self.parsed, self.dialect = self.survey.parsed, self.survey.dialect
        accesses = sorted(self.survey.accesses, key=attrgetter("byte"))
        self._accesses = [access for access in accesses if access.variable]
        self._bytes = [access.byte for access in self._accesses]
        self._in_order = list(dict.fromkeys(access.variable for access in self._accesses if access.variable))
        self._references = self.survey.bits_under("reference")
        self._captures = list(filter(is_captured, self._accesses))
        self._set_until = _running_union([access.bit if access.sets else 0 for access in self._accesses])
        self._set_from = _running_union([access.bit if access.sets else 0 for access in self._accesses[::-1]])[::-1]
        self._used_from = _running_union([access.bit for access in self._accesses[::-1]])[::-1]
        self._fixed = [*self.parsed.unparsed, *((byte, byte + 1) for byte in self._fixed_bytes(accesses))]

    def _fixed_bytes(self, accesses: list[Access]) -> Iterator[int]:
        """What means something else, or is not allowed, in another function."""
        survey = self.survey
        yield from (node.start_byte for node in survey.marked["immovable"])
        is_constructor = survey.grammar.nodes("constructor").match(survey.function.node)
        if is_constructor:
            yield from (node.start_byte for node in survey.marked["sets_field"])
        for access in accesses:
            is_shared = access.name in access.scope.function.shared
            if access.sets and (is_shared or (is_constructor and not access.variable)):
                yield access.byte

    def of_statements(self, statements: Sequence[Statement]) -> Extraction | None:
        first, last = statements[0], statements[-1]
        extent = (first.node.start_byte, self.parsed.end_of(last.node))
        effect, around = self.effects.of_run(statements), self.flow.around[first.block]
        if self._is_fixed(extent, effect.jumps) or not self._fills_its_lines(extent):
            return None
        changed = effect.may_set & ~self._local_to(extent)
        outputs = changed & self._wanted_after(last, extent, effect)
        has_value = self.flow.set_before[first]
        unsure = outputs & ~effect.must_set
        if Jump.RETURN in effect.jumps:
            unsure |= outputs & self.flow.results
        if effect.jumps & LOCAL_JUMPS:
            unsure |= outputs & around.live_at_jump & ~self.effects.before_local_jump(statements)
        inputs = (effect.needs & self._may_have_value(extent, has_value)) | unsure
        is_value = self.flow.is_value(last)
        if inputs & ~has_value or changed & around.watched or self._parts_a_closure(extent, inputs, changed):
            return None
        kind, relayed = self._handling(last, effect, outputs)
        if is_value and (outputs or relayed) and not self._only_passes_errors(statements):
            return None
        return Extraction(
            kind,
            extent,
            tuple(statements),
            self._names(inputs),
            self._names(outputs),
            self._names(inputs & ~outputs & ~self._references & self._used(extent, Use.MUTATE)),
            effect.jumps,
            relayed,
            is_value and not outputs,
            self._only_passes_errors(statements),
        )

    def of_expression(self, node: Node) -> Extraction | None:
        extent, jumps = node.byte_range, NO_JUMP
        for site in self.survey.jumps:
            if holds(extent, site.node.byte_range) and not (site.target and holds(extent, site.target.byte_range)):
                jumps |= site.jump
        local = self._local_to(extent)
        changed = (self._used(extent, Use.WRITE, Use.DECLARE, Use.MUTATE)) & ~local
        inputs = self._used(extent, Use.READ) & ~local
        if changed or jumps & (_EXITS | Jump.YIELD) or self._is_fixed(extent, jumps):
            return None
        if inputs & ~self._has_value_at(extent[0]) or self._parts_a_closure(extent, inputs, 0):
            return None
        return Extraction("extract-expression", extent, (), self._names(inputs), jumps=jumps, is_value=True)

    def _has_value_at(self, byte: int) -> VariableSet:
        statement = self.effects.statement_at(byte)
        found = self.flow.set_before[statement] if statement else 0
        for access in self.effects.own_accesses[statement]:
            if access.use is Use.DECLARE or (access.sets and access.byte < byte and not access.is_conditional):
                found |= access.bit
        return found

    def _is_fixed(self, extent: ByteRange, jumps: Jump) -> bool:
        if jumps & (Jump.GOTO | Jump.DEFER) or (Jump.YIELD in jumps and not self.dialect.delegate):
            return True
        # No language lets one generator hand over to another that also awaits.
        return (Jump.YIELD | Jump.AWAIT) in jumps or any(overlap(extent, fixed) for fixed in self._fixed)

    def _fills_its_lines(self, extent: ByteRange) -> bool:
        parsed, (start, end) = self.parsed, extent
        before = parsed.code[parsed.line_starts[parsed.line_at(start) - 1] : start]
        after = parsed.code[end : parsed.line_starts[parsed.line_at(end - 1)]]
        return not before.strip() and not after.strip(b"; \t\n")

    def _wanted_after(self, last: Statement, extent: ByteRange, effect: Effect) -> VariableSet:
        wanted = self.flow.live_after[last] if effect.can_end else 0
        if effect.jumps & LOCAL_JUMPS:
            wanted |= self.flow.around[last.block].live_at_jump
        if self.dialect.variables == "block":
            # Even a later assignment needs the declaration.
            wanted |= self._used(extent, Use.DECLARE, Use.RESERVE) & self._used_from[self._index(extent[1])]
        returns = self.survey.marked["returns_results"]
        return wanted | self.flow.results if any(holds(extent, node.byte_range) for node in returns) else wanted

    def _may_have_value(self, extent: ByteRange, has_value: VariableSet) -> VariableSet:
        """One that only the part itself sets is the part's own, unless it is kept for a later round."""
        elsewhere = self._set_until[self._index(extent[0])] | self._set_from[self._index(extent[1])]
        return (has_value | elsewhere) & ~self._local_to(extent)

    def _parts_a_closure(self, extent: ByteRange, inputs: VariableSet, changed: VariableSet) -> bool:
        """Whether a closure and the code around it would be left with two copies of a variable that changes."""
        runs_at_once = self.survey.grammar.description.get("return_leaves_lambda")
        for access in self._captures:
            closure = access.scope.function.extent
            if not access.bit & (inputs | changed) or (holds(closure, extent) and closure != extent) or runs_at_once:
                continue
            if holds(extent, closure):
                is_stale = access.bit & self._set_from[self._index(extent[1])] or (access.sets and access.bit & changed)
            else:
                is_stale = closure[0] < extent[0] and (access.sets or access.bit & changed)
            if is_stale:
                return True
        return False

    def _handling(self, last: Statement, effect: Effect, outputs: VariableSet) -> tuple[StepKind, Jump]:
        """The kind of step, and the jumps that the caller is left to make."""
        exits = effect.jumps & _EXITS
        ends_like = self.flow.around[last.block].ends_like if self.flow.is_last(last) else NO_JUMP
        if not exits:
            return "extract", NO_JUMP
        if exits == Jump.RETURN and not outputs and (not effect.can_end or ends_like == Jump.RETURN):
            return "extract-and-return", NO_JUMP
        return "extract-with-exits", exits & ~(ends_like & Jump.CONTINUE)

    def _only_passes_errors(self, statements: Sequence[Statement]) -> bool:
        sites = [site for statement in statements for site in self.effects.leaving[statement] if site.jump in _EXITS]
        return bool(sites) and all(site.node in self.survey.marked["passes_error"] for site in sites)

    def _local_to(self, extent: ByteRange) -> VariableSet:
        return sum(variable.bit for variable in self.survey.variables if variable.scope.is_within(extent))

    def _used(self, extent: ByteRange, *uses: Use) -> VariableSet:
        accesses = self._accesses[self._index(extent[0]) : self._index(extent[1])]
        return sum({access.bit for access in accesses if access.use in uses})

    def _index(self, byte: int) -> int:
        return bisect_left(self._bytes, byte)

    def _names(self, variables: VariableSet) -> tuple[str, ...]:
        """In the order in which the function first names them."""
        return tuple(variable.name for variable in self._in_order if variable.bit & variables)


def _running_union(sets: list[VariableSet]) -> list[VariableSet]:
    return list(accumulate(sets, or_, initial=0))
