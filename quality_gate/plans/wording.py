"""A plan in words."""

from collections.abc import Sequence

from quality_gate.changes.verdict import Metrics
from quality_gate.results.plan import CostlyPlace
from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.refactoring.dialect import Dialect, dialect_of
from quality_gate.syntax.refactoring.jumps import Jump
from quality_gate.syntax.refactoring.steps import Extraction, Flattening, Refactoring
from quality_gate.syntax.text import ByteRange

_QUOTED = 30
"""Characters of an expression, by which to find it on its line."""
_MEASURES = {
    "cognitive": "cognitive complexity",
    "cyclomatic": "complexity",
    "length": "lines",
    "tokens": "tokens",
    "nesting": "nesting",
}


def lines_of(parsed: ParsedFile, extent: ByteRange) -> tuple[int, int]:
    return parsed.line_at(extent[0]), parsed.line_at(extent[1] - 1)


def step_in_words(parsed: ParsedFile, function: ParsedFunction, step: Refactoring) -> list[str]:
    """Its sentences."""
    dialect = dialect_of(parsed.grammar)
    if isinstance(step, Flattening):
        return [_flattening(parsed, dialect, step)]
    # It goes on seeing the variables of the function around both, which are not among its inputs.
    is_inner = dialect.variables != "function" and function.parent not in (None, parsed.outside)
    return _extraction(parsed, dialect, step, ", beside this one," if is_inner else "")


def plan_in_words(
    steps: Sequence[list[str]], before: Metrics, after: Metrics, shown: Sequence[str], passes: bool
) -> list[str]:
    change = ", ".join(f"{_MEASURES[name]} {before[name]:g} -> {after[name]:g}" for name in shown)
    result = f"{change}, which passes." if passes else f"{change}."
    if len(steps) == 1:
        text = " ".join(steps[0])
        return [f"{text} That takes {result}" if len(steps[0]) > 1 else f"{text.removesuffix('.')}: {result}"]
    numbered = (f"{number}. {' '.join(sentences)}" for number, sentences in enumerate(steps, 1))
    return [f"These {len(steps)} steps take {result}", *numbered]


def no_plan_in_words(places: Sequence[CostlyPlace]) -> list[str]:
    if not places:
        return ["No plan was found."]
    listed = "; ".join(f"the {place['what']} at {_lines(place['lines'])} ({place['cognitive']})" for place in places)
    return [f"No plan was found. These add the most cognitive complexity: {listed}."]


def _lines(lines: tuple[int, int]) -> str:
    return f"line {lines[0]}" if lines[0] == lines[1] else f"lines {lines[0]}-{lines[1]}"


def _listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"({', '.join(names)})"


def _extraction(parsed: ParsedFile, dialect: Dialect, step: Extraction, where: str) -> list[str]:
    what = _lines(lines_of(parsed, step.extent))
    if not step.statements:
        what = f"the expression `{_beginning(parsed, step.extent)}` at {what}"
    kind = (
        "a generator" if Jump.YIELD in step.jumps else "an async function" if Jump.AWAIT in step.jumps else "a function"
    )
    inputs = f"of ({', '.join(step.inputs)})" if step.inputs else "without parameters"
    sentences = [f"Move {what} into {kind}{where} {inputs}{_result(dialect, step)}.", *_exits(dialect, step)]
    if Jump.YIELD in step.jumps:
        sentences.append(f"Call it with `{dialect.delegate}`.")
    if step.undeclared:
        sentences.append(f"Declare {_listed(step.undeclared)} in it.")
    if step.mutated:
        verb = "it is" if len(step.mutated) == 1 else "they are"
        sentences.append(f"Pass {_listed(step.mutated)} as {dialect.by_reference}, unless {verb} shared already.")
    return sentences


def _beginning(parsed: ParsedFile, extent: ByteRange) -> str:
    text = " ".join(parsed.code[slice(*extent)].decode().split()).replace("`", "'")
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED].rstrip()}..."


def _result(dialect: Dialect, step: Extraction) -> str:
    if step.kind == "extract-and-return":
        return ", and return its result" if step.returns_values or step.is_value else ", and return after the call"
    if step.outputs:
        together = " in one object" if dialect.returns_one_value and len(step.outputs) > 1 else ""
        return f" that returns {_listed(step.outputs)}{together}"
    return " that returns their value" if step.is_value and step.statements else ""


def _exits(dialect: Dialect, step: Extraction) -> list[str]:
    if step.only_passes_errors and step.relayed:
        return ["Let it return errors too, and call it with `?`."]
    sentences = []
    if step.kind == "extract-with-exits" and Jump.CONTINUE in step.jumps & ~step.relayed:
        sentences.append(f"In it, `{dialect.next_round}` becomes `return`.")
    if step.relayed:
        jumps = " or ".join(f"`{_keyword(dialect, jump)}`" for jump in step.relayed)
        what = ", with any value" if step.returns_values else ""
        sentences.append(f"Where those lines {jumps}, have it tell the caller to do so{what}.")
    return sentences


def _keyword(dialect: Dialect, jump: Jump) -> str:
    return dialect.next_round if jump == Jump.CONTINUE else str(jump.name).lower()


def _flattening(parsed: ParsedFile, dialect: Dialect, step: Flattening) -> str:
    line, branch = parsed.line_at(step.extent[0]), step.branch
    raised = _lines(lines_of(parsed, step.raised))
    if step.kind == "merge-conditions":
        inner = parsed.line_at(branch.conditions[1][0])
        return (
            f"Merge the conditions of the `if` at line {line} and the one at line {inner} with `{dialect.conjunction}`."
        )
    if step.kind == "drop-else":
        return (
            f"Drop the `else` of the `if` at line {line}, whose first branch always jumps away, and unindent {raised}."
        )
    actions = [f"run {_lines(lines_of(parsed, branch.body))}"] if branch.body else []
    if branch.jump:
        actions.append(f"`{_keyword(dialect, branch.jump)}`")
    when = "fails" if branch.is_negated else "holds"
    guard = f"when its condition {when}, {' and '.join(actions)}"
    return f"Turn the `if` at line {line} into a guard clause ({guard}), and unindent {raised}."
