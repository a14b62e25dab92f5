"""The sound steps that a person might take, each with how awkward it is. A step more is as bad as 1 of that."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from quality_gate.plans.estimates import Estimator, Footprint
from quality_gate.plans.target import SizeTarget
from quality_gate.syntax.refactoring.effects import BRANCHES
from quality_gate.syntax.refactoring.extracting import Extractor
from quality_gate.syntax.refactoring.flattening import flattenings_in
from quality_gate.syntax.refactoring.flow import Flow
from quality_gate.syntax.refactoring.parts import Run, expressions_in, runs_in
from quality_gate.syntax.refactoring.steps import Extraction, Flattening, Refactoring
from quality_gate.syntax.text import ByteRange

MOST_INPUTS = 8
"""Or one more than the function itself takes."""
MOST_OUTPUTS = 3
MOST_RELAYED_JUMPS = 2
LARGEST_SHARE = 0.75
"""Of a function's tokens or lines. A larger part is the function under another name."""
LEAST_COGNITIVE = 2
FEWEST_LINES = 3
FEWEST_PLAIN_LINES = 8
"""Where it is size that fails, a part without decisions is worth moving from this length."""
FEWEST_TOKENS_IN_AN_EXPRESSION = 16
MOST_CANDIDATES = 250
MOST_RUNS = 500
"""To follow a run's variables takes long, so in a giant only the least ragged runs are tried."""


class Candidate(NamedTuple):
    step: Refactoring
    footprint: Footprint
    awkwardness: float


class Candidates:
    def __init__(self, flow: Flow, estimator: Estimator, target: SizeTarget, added_lines: Set[int]) -> None:
        self._flow, self._estimator, self._extractor = flow, estimator, Extractor(flow)
        self._target, self._added = target, added_lines
        self._survey = flow.effects.survey

    def best(self) -> list[Candidate]:
        found = [*self._flattenings(), *self._statements(), *self._expressions()]
        return found if len(found) <= MOST_CANDIDATES else sorted(found, key=self._promise)[-MOST_CANDIDATES:]

    def _promise(self, candidate: Candidate) -> float:
        """Highest for a natural part that just fits into one function."""
        if not isinstance(candidate.step, Extraction):
            return 1
        part = self._estimator.extracted(self._estimator.whole, candidate.step, candidate.footprint)[1]
        fullness = self._target.fullness(part)
        return 2 * min(fullness, 1 / fullness if fullness else 0) - candidate.awkwardness

    def _flattenings(self) -> Iterator[Candidate]:
        whole = self._estimator.whole
        for step in flattenings_in(self._flow):
            if whole.numbers.cognitive - self._estimator.flattened(whole, step).numbers.cognitive >= LEAST_COGNITIVE:
                awkwardness = (0.6 if self._is_last_of_a_series(step) else 0.1) - self._novelty(step.extent)
                yield Candidate(step, self._estimator.footprint(step.extent), awkwardness)

    def _is_last_of_a_series(self, step: Flattening) -> bool:
        """To turn the last of several like `if`s into a guard clause hides that they are alike."""
        effects = self._flow.effects
        statement = effects.statement_at(step.extent[0])
        if not (statement and step.branch.jump) or len(statement.block.statements) < 2:
            return False
        before = statement.block.statements[-2]
        return before.role in BRANCHES and effects.of_block[before.blocks[0]].can_end if before.blocks else False

    def _statements(self) -> Iterator[Candidate]:
        effects, parsed = self._flow.effects, self._survey.parsed
        runs = [run for block in effects.blocks for run in runs_in(effects, block)]
        for run in runs if len(runs) <= MOST_RUNS else sorted(runs, key=_raggedness)[:MOST_RUNS]:
            footprint = self._estimator.footprint(
                (run.statements[0].node.start_byte, parsed.end_of(run.statements[-1].node))
            )
            if footprint.length < FEWEST_LINES or not self._is_worth_moving(footprint):
                continue
            if (step := self._extractor.of_statements(run.statements)) and self._has_narrow_interface(step):
                yield self._extraction(step, footprint, _raggedness(run) + (0.3 if footprint.length < 5 else 0))

    def _expressions(self) -> Iterator[Candidate]:
        for node in expressions_in(self._flow.effects):
            footprint = self._estimator.footprint(node.byte_range)
            if footprint.tokens < FEWEST_TOKENS_IN_AN_EXPRESSION or not self._is_worth_moving(footprint):
                continue
            if (step := self._extractor.of_expression(node)) and self._has_narrow_interface(step):
                yield self._extraction(step, footprint, 0.55 if footprint.length < FEWEST_LINES else 0.25)

    def _is_worth_moving(self, footprint: Footprint) -> bool:
        whole = self._estimator.whole
        if share_of(footprint, whole.numbers.tokens, whole.numbers.length) > LARGEST_SHARE:
            return False
        if self._target.is_too_long and footprint.length >= FEWEST_PLAIN_LINES:
            return True
        return self._estimator.cognitive_of(footprint.constructs, whole.levels) >= LEAST_COGNITIVE

    def _has_narrow_interface(self, step: Extraction) -> bool:
        most_inputs = max(MOST_INPUTS, self._estimator.whole.numbers.parameters + 1)
        return (
            len(step.inputs) <= most_inputs
            and len(step.outputs) <= MOST_OUTPUTS
            and len(step.relayed) <= MOST_RELAYED_JUMPS
        )

    def _extraction(self, step: Extraction, footprint: Footprint, shape: float) -> Candidate:
        inputs, outputs = len(step.inputs), len(step.outputs)
        interface = 0.03 * inputs + 0.25 * max(inputs - 5, 0) + 0.08 * outputs + 0.4 * max(outputs - 2, 0)
        # A variable that goes in and comes out again is state that the two functions share.
        interface += 0.2 * len({*step.inputs} & {*step.outputs})
        if outputs > 1 and self._survey.dialect.returns_one_value:
            interface += 0.7
        if not step.only_passes_errors:
            interface += len(step.relayed) ** 2 * (0.6 if outputs else 0.35)
        jumps = 0.1 if step.kind in ("extract-and-return", "extract-with-exits") else 0
        return Candidate(step, footprint, interface + jumps + shape - self._novelty(step.extent))

    def _novelty(self, extent: ByteRange) -> float:
        """Greatest for a step on just the lines that the change added."""
        parsed = self._survey.parsed
        lines = range(parsed.line_at(extent[0]), parsed.line_at(extent[1] - 1) + 1)
        shared = sum(line in self._added for line in lines)
        return 0.9 * shared / (len(lines) + len(self._added) - shared)


def share_of(footprint: Footprint, tokens: int, length: int) -> float:
    return max(footprint.tokens / max(tokens, 1), footprint.length / max(length, 1))


def _raggedness(run: Run) -> float:
    """Nothing for a whole block, or one loop or branch. More for each thing that is lumped in, and each odd end."""
    if run.is_whole_block:
        return 0
    compounds = sum(bool(statement.blocks) for statement in run.statements)
    ends = 0.04 if compounds <= 1 else 0.12
    return ends * run.ragged_ends + min(0.07 * (run.paragraphs - 1) + 0.05 * max(compounds - 1, 0), 0.6)
