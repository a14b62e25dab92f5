"""Turns the bytes of one source file into a measurement."""

import math
import re
import warnings
from itertools import accumulate

from quality_gate.collectors.product.builtin import GATED
from quality_gate.collectors.product.plugins import InstalledCollector, installed
from quality_gate.collectors.product.records import Measurement, Source
from quality_gate.languages import NOT_SOURCE, Language, extension_of, has_grammar, language_of
from quality_gate.syntax import content
from quality_gate.syntax.limits import MAX_NESTING, TooDeepError
from quality_gate.syntax.text import DECODING_ERRORS, decode


def measure(path: str, data: bytes, *, gated_only: bool = False, forced: bool = False) -> Measurement:
    """Depends only on the bytes and the path's extension, and never raises for bad source.

    `gated_only` runs only the collector that finds the functions.
    `forced` measures a file that looks generated or minified.
    """
    language = language_of(path)
    if language is None:
        return Measurement("skipped", NOT_SOURCE, left_out=True)
    if refusal := _refusal(path, data, language, forced):
        return refusal
    with warnings.catch_warnings(action="ignore"):  # Python warns of odd escapes in the source that it parses.
        try:
            source = Source(language, extension_of(path), decode(data, language))
        except DECODING_ERRORS:
            return Measurement("skipped", "not in its declared encoding (UTF-8 by default)")
        measurement = _collect(source, gated_only)
    if measurement.status != "skipped":
        _number_lines_as_git_does(measurement, data)
    return measurement


def _refusal(path: str, data: bytes, language: Language, forced: bool) -> Measurement | None:
    if content.is_wide_text(data):
        return Measurement("skipped", "encoded as UTF-16 or UTF-32, not UTF-8")
    if content.is_binary(data):
        return Measurement("skipped", "binary", left_out=True)
    if not forced and (reason := content.why_not_hand_written(data, language)):
        return Measurement("skipped", reason, left_out=True)
    if content.is_binary_to_git(data):
        return Measurement("skipped", "binary to git: it holds a NUL byte, or is UTF-16")
    if reason := content.why_too_big(data, has_grammar(path)):
        return Measurement("skipped", reason)
    return None


def _collect(source: Source, gated_only: bool) -> Measurement:
    measurement = Measurement()
    try:
        for collector in GATED:
            collector.measure(source, measurement)
    except TooDeepError:
        return Measurement("skipped", f"nested too deeply (the limit is {MAX_NESTING})")
    if not gated_only:
        for plugin in installed()[len(GATED) :]:
            _run(plugin, source, measurement)
    return measurement


def _run(plugin: InstalledCollector, source: Source, measurement: Measurement) -> None:
    try:
        plugin.collector.measure(source, measurement)
    except MemoryError:
        raise
    except Exception as error:
        measurement.mark_partial(f"the collector '{plugin.name}' failed ({type(error).__name__})")
    names = {metric.name for metric in plugin.collector.metrics}
    for metrics in (measurement.metrics, *(unit.metrics for unit in (measurement.outside, *measurement.functions))):
        for name in names.intersection(metrics):
            value = metrics[name]
            if not isinstance(value, int | float) or not math.isfinite(value):
                del metrics[name]
                measurement.mark_partial(f"the collector '{plugin.name}' gave no number for {name}")


def _number_lines_as_git_does(measurement: Measurement, data: bytes) -> None:
    """A bare carriage return ends a line for a compiler, but not for git."""
    count = data.count(b"\n") + (data[-1:] not in b"\n")
    if len(measurement.code_lines) == count and data.count(b"\r") == data.count(b"\r\n"):
        return
    numbers = list(accumulate((end != b"\r" for end in re.findall(rb"\r\n?|\n", data)), initial=1))

    def renumber(line: int) -> int:
        return min(numbers[min(line, len(numbers)) - 1], count)

    code_lines = bytearray(count)
    for line, is_code in enumerate(measurement.code_lines, 1):
        code_lines[renumber(line) - 1] |= is_code
    measurement.code_lines = bytes(code_lines)
    measurement.metrics["sloc"] = code_lines.count(1)
    measurement.directives = [(renumber(line), text) for line, text in measurement.directives]
    measurement.classes = [(name, renumber(first), renumber(last)) for name, first, last in measurement.classes]
    for function in (measurement.outside, *measurement.functions):
        function.decorator_lines = renumber(function.name_line) - renumber(function.start)
        function.start, function.end = renumber(function.start), renumber(function.end)
