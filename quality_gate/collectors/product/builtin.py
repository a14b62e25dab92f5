"""The built-in collectors. Each imports its engine on first use, so that listing them costs nothing."""

from quality_gate.catalogue import CODE_METRICS, PYTHON_METRICS
from quality_gate.collectors.product.records import Collector, Measurement, Source


def _with_lizard(source: Source, measurement: Measurement) -> None:
    from quality_gate.collectors.product.structure import measure_structure

    measure_structure(source, measurement)


def _with_radon(source: Source, measurement: Measurement) -> None:
    if source.language.name == "python":
        from quality_gate.collectors.product.halstead import measure_halstead

        measure_halstead(source, measurement)


LIZARD = Collector(CODE_METRICS, _with_lizard)
RADON = Collector(PYTHON_METRICS, _with_radon)
