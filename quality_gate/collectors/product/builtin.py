"""The built-in collectors. Each imports its engine on first use, so that listing them costs nothing."""

from quality_gate import languages
from quality_gate.catalogue import CODE_METRICS, PYTHON_METRICS
from quality_gate.collectors.product.records import Collector, Measurement, Source
lazy from quality_gate.collectors.product.structure import measure_with_grammar, measure_with_lizard
lazy from quality_gate.syntax.halstead import halstead_metrics


def _with_grammar(source: Source, measurement: Measurement) -> None:
    if source.language.extensions[source.extension] != languages.LIZARD:
        measure_with_grammar(source, measurement)


def _with_lizard(source: Source, measurement: Measurement) -> None:
    if source.language.extensions[source.extension] == languages.LIZARD:
        measure_with_lizard(source, measurement)


def _with_radon(source: Source, measurement: Measurement) -> None:
    if source.language.name == "python":
        totals = measurement.metrics
        totals |= halstead_metrics(source.text, totals["sloc"], totals["cyclomatic_sum"])


TREE_SITTER = Collector(CODE_METRICS, _with_grammar)
LIZARD = Collector(CODE_METRICS, _with_lizard)
RADON = Collector(PYTHON_METRICS, _with_radon)
GATED = (TREE_SITTER, LIZARD)
"""One of these finds a file's functions. The gate runs no other."""
