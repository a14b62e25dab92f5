"""Every metric, described once. Config checks, reasons, columns and the docs' table come from here."""

from quality_gate.catalogue.code import CODE_METRICS, OUTSIDE_METRICS, PYTHON_METRICS, VOCABULARY_METRICS
from quality_gate.catalogue.design import DESIGN_METRICS, PACKAGE_METRICS
from quality_gate.catalogue.history import HISTORY_METRICS
from quality_gate.catalogue.metric import BOTH, FILE, FUNCTION, Level, Metric

__all__ = [
    "BOTH",
    "BUILT_IN",
    "CODE_METRICS",
    "DESIGN_METRICS",
    "FILE",
    "FUNCTION",
    "HISTORY_METRICS",
    "OUTSIDE_METRICS",
    "PACKAGE_METRICS",
    "PYTHON_METRICS",
    "Level",
    "Metric",
]

BUILT_IN = {
    metric.name: metric
    for metric in (
        *CODE_METRICS,
        *VOCABULARY_METRICS,
        *PYTHON_METRICS,
        *HISTORY_METRICS,
        *OUTSIDE_METRICS,
        *DESIGN_METRICS,
        *PACKAGE_METRICS,
    )
}
