"""A file's functions, their metrics and its lines of code: from the syntax model, or else from lizard."""

from quality_gate.collectors.product.records import Function, Measurement, Source
from quality_gate.syntax.directives import DIRECTIVE, directives_in
from quality_gate.syntax.metrics import metrics_of
from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.parsing import parse
from quality_gate.syntax.same_shape import fingerprint_of
lazy from quality_gate.syntax.scanning.with_lizard import scan


def measure_with_grammar(source: Source, measurement: Measurement) -> None:
    """Raises `TooDeepError`."""
    parsed = parse(source.text, source.language.extensions[source.extension])
    measurement.code_lines = parsed.code_lines
    measurement.classes = [(found.name, found.first_line, found.last_line) for found in parsed.classes]
    if DIRECTIVE.search(source.text):
        comments = ((parsed.line_at(start), parsed.data[start:end].decode()) for start, end in parsed.comments)
        measurement.directives = directives_in(comments)
    _complete(measurement, [_function(parsed, found) for found in (parsed.outside, *parsed.functions)], parsed.fault)


def measure_with_lizard(source: Source, measurement: Measurement) -> None:
    """Raises `TooDeepError`."""
    scanned = scan(source.text, source.extension)
    measurement.code_lines = scanned.code_lines
    measurement.directives = directives_in(scanned.comments)
    _complete(measurement, [Function(*found) for found in scanned.functions], scanned.fault)


def _function(parsed: ParsedFile, found: ParsedFunction) -> Function:
    metrics, fingerprint = metrics_of(parsed, found), fingerprint_of(parsed, found)
    head = parsed.line_at((found.name_node or found.node).start_byte) - found.first_line
    return Function(found.name, found.first_line, found.last_line, metrics, fingerprint, head if found.name else 0)


def _complete(measurement: Measurement, functions: list[Function], fault: str | None) -> None:
    measurement.outside = functions[0]
    measurement.functions = sorted(functions[1:], key=lambda function: function.start)
    measurement.metrics |= _totals(measurement)
    if fault:
        measurement.mark_partial(fault)


def _totals(measurement: Measurement) -> dict[str, float]:
    totals: dict[str, float] = {"sloc": measurement.code_lines.count(1), "functions": len(measurement.functions)}
    outside = measurement.outside.metrics
    for name in ("cyclomatic", "cognitive", "nesting", "length", "parameters"):
        values = [function.metrics[name] for function in measurement.functions]
        beyond = 0 if name == "length" else outside[name]
        # The top level is no function, so only its decisions are added.
        totals[f"{name}_sum"] = sum(values) + (beyond - 1 if name == "cyclomatic" else beyond)
        totals[f"{name}_max"] = max((*values, beyond))
    return totals
