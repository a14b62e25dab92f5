"""The design metrics of a repository's files and packages. docs/design-metrics.md defines each."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from quality_gate.collectors.design.class_metrics import class_metrics, rolled_up
from quality_gate.collectors.design.graph import link
from quality_gate.collectors.design.package_metrics import package_metrics
from quality_gate.collectors.product.records import Measurement
from quality_gate.syntax.outlines.records import Outline


@dataclass(frozen=True)
class Design:
    """A file without an outline has no entry, and a metric that could not be measured is absent."""

    files: dict[str, dict[str, float]]
    packages: dict[str, dict[str, float]]
    """By folder; the root is `.`."""
    dependencies: dict[str, set[str]]
    """The other files of the repository that each file uses."""


def design_metrics(outlines: Mapping[str, Outline], measurements: Mapping[str, Measurement]) -> Design:
    graph = link(outlines, measurements)
    classes = defaultdict(list)
    for unit, metrics in class_metrics(graph):
        classes[unit.path].append(metrics)
    fan_in = Counter(path for used in graph.dependencies.values() for path in used)
    files = {
        path: {
            **rolled_up(classes[path]),
            **_from_functions(outlines[path], measurements.get(path)),
            "fan_in": fan_in[path],
            "fan_out": len(used),
        }
        for path, used in graph.dependencies.items()
    }
    return Design(files, package_metrics(graph), graph.dependencies)


def _from_functions(outline: Outline, measurement: Measurement | None) -> dict[str, float]:
    if measurement is None or measurement.status != "analysed":
        return {}
    class_lines = {line for _, first, last in measurement.classes for line in range(first, last + 1)}
    functions = measurement.functions
    methods = (each for each in functions if outline["language"] == "java" or each.start in class_lines)
    return {
        "mloc": sum(function.metrics["length"] for function in functions),
        "wmc": sum(function.metrics["cyclomatic"] for function in methods),
    }
