"""A step as the results show it."""

from typing import cast

from quality_gate.plans import wording
from quality_gate.results.plan import Exit, Step
from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.refactoring.jumps import Jump
from quality_gate.syntax.refactoring.steps import Extraction, Refactoring


def record_of(
    parsed: ParsedFile, function: ParsedFunction, step: Refactoring, new_function: dict[str, float] | None
) -> Step:
    record = Step(
        kind=step.kind,
        lines=wording.lines_of(parsed, step.extent),
        inputs=[],
        outputs=[],
        exits=[],
        relayed=[],
        expression=None,
        unindented=None,
        text=" ".join(wording.step_in_words(parsed, function, step)),
        new_function=new_function,
    )
    if isinstance(step, Extraction):
        record["inputs"], record["outputs"] = list(step.inputs), list(step.outputs)
        record["exits"], record["relayed"] = _exits(step.jumps & ~Jump.THROW), _exits(step.relayed)
        record["expression"] = None if step.statements else parsed.data[slice(*step.extent)].decode()
    else:
        record["exits"], record["unindented"] = _exits(step.branch.jump), wording.lines_of(parsed, step.raised)
    return record


def _exits(jumps: Jump) -> list[Exit]:
    return [cast(Exit, str(jump.name).lower()) for jump in jumps]
