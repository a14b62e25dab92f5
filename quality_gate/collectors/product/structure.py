"""The metrics that come from lizard: functions, their complexity, and the lines that hold code."""

from quality_gate.collectors.product import fingerprint, layout, names
from quality_gate.collectors.product.content import MAX_NESTING
from quality_gate.collectors.product.faults import find_fault, is_function
from quality_gate.collectors.product.layout import Unit
from quality_gate.collectors.product.preparation import prepare
from quality_gate.collectors.product.reading import DIRECTIVE, Reading, TooDeepError, read
from quality_gate.collectors.product.records import Function, Measurement, Source


def measure_structure(source: Source, measurement: Measurement) -> None:
    language = source.language.name
    reader_extension = source.language.extensions[source.extension]
    prepared = prepare(source.text, language, reader_extension)
    try:
        reading = read(prepared.text, language, reader_extension)
    except TooDeepError:
        measurement.status, measurement.reason = "skipped", f"nested too deeply (the limit is {MAX_NESTING})"
        return
    line_count = source.text.count("\n") + (source.text[-1:] not in "\n")
    spans = [span for span in reading.spans.values() if is_function(span, language)]
    units = layout.arrange(reading, spans, max(line_count, 1))
    if fault := find_fault(reading, units, language):
        measurement.mark_partial(fault)
    qualified = names.qualified_names(units, reading, language, prepared.text)
    if language == "python":
        fingerprint.drop_docstrings(reading)
    measurement.code_lines = _code_lines(reading, prepared.hidden_code, line_count)
    measurement.directives = _directives(reading, source)
    tokens = fingerprint.without_style(reading.tokens, language)
    lengths = layout.own_lengths(units, measurement.code_lines)
    measurement.outside, *functions = (_function(unit, qualified[unit], lengths[unit], tokens) for unit in units)
    _add_false_starts(measurement.outside, reading, units)
    measurement.functions = sorted(functions, key=lambda function: function.start)
    measurement.metrics |= _totals(measurement)


def _code_lines(reading: Reading, hidden_code: list[int], line_count: int) -> bytes:
    lines = {line for line, token in zip(reading.lines, reading.tokens, strict=True) if token}
    lines.update(hidden_code)
    for index in reading.multiline:
        parts = enumerate(reading.tokens[index].split("\n"), reading.lines[index])
        lines.update(line for line, part in parts if part.strip())
    return bytes(map(lines.__contains__, range(1, line_count + 1)))


def _directives(reading: Reading, source: Source) -> list[tuple[int, str]]:
    if not reading.directive_comments:
        return []
    lines, found = source.text.split("\n"), []
    limit = len(lines) + 1
    for line, comment in reversed(reading.directive_comments):
        for offset, part in reversed(list(enumerate(comment.split("\n")))):
            if DIRECTIVE in part:
                # Python's reader holds a comment back until the next line of code.
                earlier = range(min(line + offset, limit - 1), 0, -1)
                limit = next((at for at in earlier if part.strip() in lines[at - 1]), line + offset)
                found.append((limit, part.partition(DIRECTIVE)[2].strip().removesuffix("*/").rstrip()))
    return found[::-1]


def _function(unit: Unit, name: str, length: int, tokens: list[str]) -> Function:
    own = layout.own_tokens(unit, tokens)
    metrics = {
        "cyclomatic": max(unit.info.cyclomatic_complexity, 1),
        "cognitive": getattr(unit.info, "cognitive_complexity", 0),
        "length": length,
        "tokens": fingerprint.count_tokens(own),
        "nesting": getattr(unit.info, "max_nested_structures", 0),
        "parameters": unit.info.parameter_count if unit.parent else 0,
    }
    return Function(name, unit.start, unit.end, metrics, fingerprint.fingerprint(own, names.bare_name(unit)))


def _add_false_starts(outside: Function, reading: Reading, units: list[Unit]) -> None:
    """In C and its kin, lizard charges code outside functions to the last name that might have begun one."""
    functions = {unit.info for unit in units}
    metrics = outside.metrics
    for info in reading.spans:
        if info not in functions and not info.defined_in_function and not getattr(info, "abandoned", False):
            metrics["cyclomatic"] += info.cyclomatic_complexity - 1
            metrics["cognitive"] += getattr(info, "cognitive_complexity", 0)
            metrics["nesting"] = max(metrics["nesting"], getattr(info, "max_nested_structures", 0))


def _totals(measurement: Measurement) -> dict[str, float]:
    totals: dict[str, float] = {"sloc": measurement.code_lines.count(1), "functions": len(measurement.functions)}
    outside = measurement.outside.metrics
    for name in ("cyclomatic", "cognitive", "nesting", "length", "parameters"):
        values = [function.metrics[name] for function in measurement.functions]
        beyond = 0 if name == "length" else outside[name]
        # The top level is no function, so only its decisions are added.
        totals[f"{name}_sum"] = sum(values) + beyond - (name == "cyclomatic")
        totals[f"{name}_max"] = max((*values, beyond))
    return totals
