"""Martin's metrics of packages, as Kamei et al. define them in Table V. A package is a folder."""

from collections import Counter

from quality_gate.collectors.design.class_or_file import THIRD_PARTY
from quality_gate.collectors.design.graph import ClassGraph
from quality_gate.paths import folder_of


def _package_of(path: str) -> str:
    return folder_of(path) or "."


def package_metrics(graph: ClassGraph) -> dict[str, dict[str, float]]:
    afferent: Counter[str] = Counter()
    efferent: Counter[str] = Counter()
    for user, used in graph.uses.items():
        home = _package_of(user.path)
        others = {_package_of(unit.path) for unit in used if unit != THIRD_PARTY} - {home}
        afferent.update(others)
        efferent[home] += bool(others) or THIRD_PARTY in used
    kinds = Counter((_package_of(unit.path), record["abstract"]) for unit, record in graph.classes.items())
    return {
        package: _martin(afferent[package], efferent[package], kinds[package, True], kinds[package, False])
        for package in sorted(set(map(_package_of, graph.dependencies)))
    }


def _martin(afferent: int, efferent: int, abstract: int, concrete: int) -> dict[str, float]:
    """A ratio of nothing to nothing is left out."""
    metrics: dict[str, float] = {"ca": afferent, "ce": efferent, "na": abstract, "nc": concrete}
    if afferent + efferent:
        metrics["instability"] = efferent / (afferent + efferent)
    if abstract + concrete:
        metrics["abstractness"] = abstract / (abstract + concrete)
    if "instability" in metrics and "abstractness" in metrics:
        metrics["distance"] = abs(metrics["abstractness"] + metrics["instability"] - 1)
    return metrics
