"""Whether a part of a function can be moved into another, and what goes in and out of it."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from quality_gate.results.plan import StepKind
from quality_gate.syntax.refactoring.effects import LOCAL_JUMPS, Effect
from quality_gate.syntax.refactoring.flow import Flow
from quality_gate.syntax.refactoring.jumps import NO_JUMP, Jump, JumpSite
from quality_gate.syntax.refactoring.steps import Extraction, holds, overlap
from quality_gate.syntax.refactoring.usage import Usage
from quality_gate.syntax.refactoring.variables import Use, VariableSet
from quality_gate.syntax.statements import Statement
from quality_gate.syntax.text import ByteRange

_EXITS = Jump.RETURN | Jump.BREAK | Jump.CONTINUE


class Extractor:
    def __init__(self, flow: Flow) -> None:
        self._flow, self._effects, self._survey = flow, flow.effects, flow.effects.survey
        self._parsed, self._dialect, self._usage = self._survey.parsed, self._survey.dialect, Usage(self._survey)
        unparsed = [
            extent for extent in self._parsed.unparsed if overlap(extent, self._survey.function.node.byte_range)
        ]
        self._fixed = [*unparsed, *((byte, byte + 1) for byte in self._fixed_bytes())]
        self._error_exits = {*self._survey.marked["passes_error"], *self._survey.marked["returns_error"]}

    def _fixed_bytes(self) -> Iterator[int]:
        """What means something else, or is not allowed, in another function."""
        survey = self._survey
        yield from (node.start_byte for node in survey.marked["immovable"])
        is_constructor = survey.grammar.nodes("constructor").match(survey.function.node)
        if is_constructor:
            yield from (node.start_byte for node in survey.marked["sets_field"])
        for access in survey.accesses:
            is_shared = access.name in access.scope.function.shared
            if access.sets and (is_shared or (is_constructor and not access.variable)):
                yield access.byte

    def of_statements(self, statements: Sequence[Statement]) -> Extraction | None:
        usage, last = self._usage, statements[-1]
        extent = (statements[0].node.start_byte, self._parsed.end_of(last.node))
        effect = self._effects.of_run(statements)
        if self._is_fixed(extent, effect.jumps) or not self._fills_its_lines(extent):
            return None
        changed = effect.may_set & ~usage.local_to(extent)
        outputs = changed & self._wanted_after(last, extent, effect) if changed else 0
        inputs = self._inputs(statements, extent, effect, outputs)
        if inputs & ~self._flow.set_before[statements[0]] or changed & self._flow.around[last.block].watched:
            return None
        exits = [site for statement in statements for site in self._effects.leaving[statement] if site.jump in _EXITS]
        only_passes_errors = bool(exits) and all(site.node in self._error_exits for site in exits)
        kind, relayed = self._handling(last, effect, outputs)
        is_value = self._flow.is_value(last)
        if (is_value and (outputs or (relayed and not only_passes_errors))) or usage.parts_a_closure(
            extent, inputs, changed
        ):
            return None
        undeclared = changed & ~inputs & ~usage.used(extent, Use.DECLARE, Use.RESERVE)
        return Extraction(
            kind,
            extent,
            tuple(statements),
            usage.names(inputs),
            usage.names(outputs),
            undeclared=usage.names(undeclared) if self._dialect.variables == "block" else (),
            mutated=usage.names(inputs & ~outputs & usage.changed_in_place(extent)),
            jumps=effect.jumps,
            relayed=relayed,
            is_value=is_value,
            returns_values=any(map(self._has_value, exits)),
            only_passes_errors=only_passes_errors,
        )

    def of_expression(self, node: Node) -> Extraction | None:
        usage, extent, jumps = self._usage, node.byte_range, NO_JUMP
        for site in self._survey.jumps:
            if holds(extent, site.node.byte_range) and not (site.target and holds(extent, site.target.byte_range)):
                jumps |= site.jump
        local = usage.local_to(extent)
        changed = (usage.used(extent, Use.WRITE, Use.DECLARE) | usage.changed_in_place(extent)) & ~local
        inputs = usage.used(extent, Use.READ) & ~local
        if changed or jumps & (_EXITS | Jump.YIELD) or self._is_fixed(extent, jumps):
            return None
        if inputs & ~self._set_at(extent[0]) or usage.parts_a_closure(extent, inputs, 0):
            return None
        return Extraction("extract-expression", extent, (), usage.names(inputs), jumps=jumps, is_value=True)

    def _set_at(self, byte: int) -> VariableSet:
        statement = self._effects.statement_at(byte)
        found = self._flow.set_before[statement] if statement else 0
        for access in self._effects.own_accesses[statement]:
            if access.use is Use.DECLARE or (access.sets and access.byte < byte and not access.is_conditional):
                found |= access.bit
        return found

    def _is_fixed(self, extent: ByteRange, jumps: Jump) -> bool:
        if jumps & (Jump.GOTO | Jump.DEFER) or (Jump.YIELD in jumps and not self._dialect.delegate):
            return True
        # Python cannot hand over to a generator that awaits.
        return (Jump.YIELD | Jump.AWAIT) in jumps or any(overlap(extent, fixed) for fixed in self._fixed)

    def _fills_its_lines(self, extent: ByteRange) -> bool:
        parsed, (start, end) = self._parsed, extent
        before = parsed.code[parsed.line_starts[parsed.line_at(start) - 1] : start]
        after = parsed.code[end : parsed.line_starts[parsed.line_at(end - 1)]]
        return not before.strip() and not after.strip(b"; \t\n")

    def _wanted_after(self, last: Statement, extent: ByteRange, effect: Effect) -> VariableSet:
        wanted = self._flow.live_after[last] if effect.can_end else 0
        if effect.jumps & LOCAL_JUMPS:
            wanted |= self._flow.around[last.block].live_at_jump
        if self._dialect.variables == "block":
            wanted |= self._usage.declarations_needed_after(extent) | self._usage.captured_outside(extent)
        returns = self._survey.marked["returns_results"]
        return wanted | self._flow.results if any(holds(extent, node.byte_range) for node in returns) else wanted

    def _inputs(
        self, statements: Sequence[Statement], extent: ByteRange, effect: Effect, outputs: VariableSet
    ) -> VariableSet:
        """What it reads, and the old value of each output that some way through it does not set."""
        kept = outputs & ~effect.must_set
        if Jump.RETURN in effect.jumps:
            kept |= outputs & self._flow.results
        if effect.jumps & LOCAL_JUMPS:
            live = self._flow.around[statements[0].block].live_at_jump
            kept |= outputs & live & ~self._effects.before_local_jump(statements)
        # One that only the part sets is its own. If it is kept for a later round of a loop, it is an output.
        from_outside = self._flow.set_before[statements[0]] | self._usage.set_outside(extent)
        return (effect.needs & from_outside & ~self._usage.local_to(extent)) | kept

    def _handling(self, last: Statement, effect: Effect, outputs: VariableSet) -> tuple[StepKind, Jump]:
        """The kind of step, and the jumps that the caller is left to make."""
        exits = effect.jumps & _EXITS
        ends_like = self._flow.around[last.block].ends_like if self._flow.is_last(last) else NO_JUMP
        if not exits:
            return "extract", NO_JUMP
        if exits == Jump.RETURN and not outputs and (not effect.can_end or ends_like == Jump.RETURN):
            return "extract-and-return", NO_JUMP
        return "extract-with-exits", exits & ~(ends_like & Jump.CONTINUE)

    def _has_value(self, site: JumpSite) -> bool:
        return site.jump is Jump.RETURN and self._parsed.text_of(site.node).rstrip("; ") != "return"
