"""Carries steps out on a copy of the text, so that the result can be measured. Types are left as a placeholder."""

from collections.abc import Sequence
from string import Template
from textwrap import indent
from typing import NamedTuple

from quality_gate.syntax.metrics import metrics_of
from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.parsing import parse_with, reparse
from quality_gate.syntax.refactoring.dialect import dialect_of
from quality_gate.syntax.refactoring.jumps import Jump
from quality_gate.syntax.refactoring.steps import Extraction, Flattening, Refactoring, holds
from quality_gate.syntax.roles import Role
from quality_gate.syntax.text import ByteRange, with_blanks

_INDENT = "    "


class Rewritten(NamedTuple):
    """The metrics that were measured with a plan carried out."""

    function: dict[str, float]
    parts: dict[Refactoring, dict[str, float]]
    """The new function of each step that makes one."""


def measure_after(parsed: ParsedFile, function: ParsedFunction, steps: Sequence[Refactoring]) -> Rewritten | None:
    """None if the result does not parse."""
    writer = _Writer(parsed, steps)
    start, end = function.node.byte_range
    text = writer.text_of((start, end), writer.steps).encode()
    # Parsing takes as long as the text is, so the other functions go, if the file parses without them.
    for data in (with_blanks(parsed.data, _unrelated(parsed, function)), parsed.data):
        edited = reparse(parsed, data[:start] + text + data[end:])
        if found := _counterpart(edited, parsed, function):
            break
    else:
        return None
    parts: dict[Refactoring, dict[str, float]] = {}
    for step, source in writer.new_functions.items():
        part = parse_with(parsed.grammar, source.encode())
        if not part.functions or (part.root.has_error and not function.node.has_error):
            return None
        parts[step] = _metrics(part, part.functions[0], function)
    return Rewritten(_metrics(edited, found, function), parts)


def _metrics(parsed: ParsedFile, function: ParsedFunction, original: ParsedFunction) -> dict[str, float]:
    """If the original was in a cycle of calls, any of its pieces may be, though the rest is not there to show it."""
    metrics = metrics_of(parsed, function)
    if _is_recursive(original) and not _is_recursive(function):
        metrics["cognitive"] += 1
    return metrics


def _is_recursive(function: ParsedFunction) -> bool:
    return any(construct.role is Role.RECURSION for construct in function.constructs)


def _unrelated(parsed: ParsedFile, function: ParsedFunction) -> list[ByteRange]:
    """An overload stays, since it decides whether a call is recursion."""
    if function is parsed.outside:
        return []
    others = [other for other in parsed.outside.nested if other.construct.role is Role.FUNCTION]
    classes = [other for other in parsed.classes if other.construct.parent is parsed.outside.construct]
    return [
        (other.start_byte, other.end_byte)
        for other in (*others, *classes)
        if other.bare_name != function.bare_name and not other.start_byte <= function.start_byte < other.end_byte
    ]


def _counterpart(edited: ParsedFile, parsed: ParsedFile, function: ParsedFunction) -> ParsedFunction | None:
    if function is parsed.outside:
        found: ParsedFunction | None = edited.outside
    else:
        found = next((other for other in edited.functions if other.node.start_byte == function.node.start_byte), None)
    return found if found and (function.node.has_error or not found.node.has_error) else None


class _Writer:
    def __init__(self, parsed: ParsedFile, steps: Sequence[Refactoring]) -> None:
        self._parsed, self._dialect = parsed, dialect_of(parsed.grammar)
        self.steps = sorted(steps, key=lambda step: (step.extent[0], -step.extent[1], isinstance(step, Flattening)))
        self.new_functions: dict[Extraction, str] = {}

    def text_of(self, extent: ByteRange, steps: list[Refactoring]) -> str:
        """With those of the steps done that lie in it."""
        data, (position, end), pieces = self._parsed.data, extent, []
        for index, step in enumerate(steps):
            if holds((position, end), step.extent):
                inner = steps[index + 1 :]
                new = self._call(step, inner) if isinstance(step, Extraction) else self._flattened(step, inner)
                pieces += [
                    data[position : step.extent[0]].decode(),
                    new.replace("\n", "\n" + self._margin(step.extent)),
                ]
                position = step.extent[1]
        return "".join(pieces) + data[position:end].decode()

    def _margin(self, extent: ByteRange) -> str:
        line = self._parsed.data[self._parsed.line_starts[self._parsed.line_at(extent[0]) - 1] : extent[0]]
        return line[: len(line) - len(line.lstrip())].decode()

    def _unindented(self, extent: ByteRange, steps: list[Refactoring]) -> str:
        return self.text_of(extent, steps).replace("\n" + self._margin(extent), "\n")

    def _flattened(self, step: Flattening, inner: list[Refactoring]) -> str:
        dialect, branch = self._dialect, step.branch
        conditions = [self._unindented(condition, inner) for condition in branch.conditions]
        condition = f" {dialect.conjunction} ".join(f"({condition})" for condition in conditions)
        if branch.is_negated:
            condition = Template(dialect.negation).substitute(condition=condition)
        body = [self._unindented(branch.body, inner)] if branch.body else []
        if branch.jump:
            body.append(self._jump(branch.jump))
        text = self._branch(condition, "\n".join(body))
        return text if step.raised == branch.body else f"{text}\n{self._unindented(step.raised, inner)}"

    def _call(self, step: Extraction, inner: list[Refactoring]) -> str:
        self.new_functions[step] = self._function(step, self._unindented(step.extent, inner))
        call, end = f"part({', '.join(step.inputs)})", self._dialect.end
        if not step.statements:
            return call
        if Jump.YIELD in step.jumps:
            call = f"{self._dialect.delegate} {call}"
        if Jump.AWAIT in step.jumps:
            call = f"waited({call})"
        if step.only_passes_errors:
            call += "?"
        if step.kind == "extract-and-return":
            return f"return ({call}){end}"
        result = self._dialect.variable_prefix + "result"
        relayed = [] if step.only_passes_errors else list(step.relayed)
        lines = [f"{result} = {call}{end}" if step.outputs or relayed else call + end]
        lines += [f"{name} = {result}{end}" for name in step.outputs[1:]]
        lines += [self._branch(result, self._jump(jump, result)) for jump in relayed]
        return "\n".join(lines)

    def _function(self, step: Extraction, body: str) -> str:
        dialect = self._dialect
        if not step.statements:
            body = f"return ({body}){dialect.end}"
        elif (step.outputs or step.relayed) and not step.is_value:
            body += f"\nreturn results({', '.join(step.outputs)}){dialect.end}"
        inputs = ", ".join(Template(dialect.parameter).substitute(name=name) for name in step.inputs)
        return Template(dialect.function).substitute(inputs=inputs, body=indent(body, _INDENT)) + "\n"

    def _branch(self, condition: str, body: str) -> str:
        return Template(self._dialect.branch).substitute(condition=condition, body=indent(body, _INDENT))

    def _jump(self, jump: Jump, value: str = "") -> str:
        words = {Jump.RETURN: f"return {value}".strip(), Jump.BREAK: "break", Jump.CONTINUE: self._dialect.next_round}
        return words[jump] + self._dialect.end
