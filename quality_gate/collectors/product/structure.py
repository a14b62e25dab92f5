"""The metrics that come from lizard: functions, their complexity, and the lines that hold code."""

from bisect import bisect_right

from quality_gate.collectors.product import fingerprint, layout, lines, names
from quality_gate.collectors.product.content import MAX_NESTING
from quality_gate.collectors.product.faults import find_fault, is_function
from quality_gate.collectors.product.layout import Unit
from quality_gate.collectors.product.preparation import JSX, prepare, reader_for
from quality_gate.collectors.product.reading import Reading, TooDeepError, read
from quality_gate.collectors.product.records import Function, Measurement, Source

_BRANCHES = frozenset(("if", "for", "foreach", "while", "switch", "catch"))


def measure_structure(source: Source, measurement: Measurement) -> None:
    language = source.language.name
    reader_extension = reader_for(source)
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
    unseen = lines.without_comments(reading, source.text) if reader_extension in JSX else prepared.hidden_code
    measurement.code_lines = lines.code_lines(reading, unseen, line_count)
    measurement.directives = lines.directives(reading, source.text, prepared.text)
    tokens = fingerprint.without_style(reading.tokens, language)
    lengths = layout.own_lengths(units, measurement.code_lines)
    measurement.outside, *functions = (_function(unit, qualified[unit], lengths[unit], tokens) for unit in units)
    if language in ("c", "cpp", "csharp", "java"):
        _add_false_starts(measurement.outside, reading, units)
    measurement.functions = sorted(functions, key=lambda function: function.start)
    measurement.metrics |= _totals(measurement)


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
    functions, metrics = units[0].children, outside.metrics
    begins = [unit.begin for unit in functions]
    real = {unit.info for unit in units}
    for info, span in reading.spans.items():
        before = bisect_right(begins, span.begin)
        if info in real or (before and span.begin < functions[before - 1].finish):
            continue
        metrics["cyclomatic"] += info.cyclomatic_complexity - 1
        metrics["cognitive"] += getattr(info, "cognitive_complexity", 0)
        metrics["nesting"] = max(metrics["nesting"], getattr(info, "max_nested_structures", 0))
    # In lambdas and accessors there, it counts no cognitive complexity at all. Each branch is at least one point.
    branches = sum(map(_BRANCHES.__contains__, layout.own_tokens(units[0], reading.tokens)))
    metrics["cognitive"] = max(metrics["cognitive"], min(branches, metrics["cyclomatic"] - 1))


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
