"""Finds the collectors that installed packages offer, and puts the built-in ones before them."""

import re
from functools import cache
from typing import NamedTuple
lazy from importlib import metadata

from quality_gate.catalogue import BUILT_IN, Metric
from quality_gate.collectors.product.builtin import LIZARD, RADON, TREE_SITTER
from quality_gate.collectors.product.records import Collector
from quality_gate.errors import UserError

GROUP = "quality_gate.collectors"
BUILT_IN_COLLECTORS = "quality_gate.collectors.product.builtin"

RULES_VERSION = 4
"""Stored in a baseline, to say by which definitions its numbers were measured."""

_ENGINES = {TREE_SITTER: "tree-sitter", LIZARD: "lizard", RADON: "radon"}


class InstalledCollector(NamedTuple):
    name: str
    package: str
    """The package whose version decides the results."""
    collector: Collector


@cache
def installed() -> tuple[InstalledCollector, ...]:
    """The built-in ones come first, since the others add to the functions that they find; then the rest by name."""
    found = [InstalledCollector(package, package, collector) for collector, package in _ENGINES.items()]
    offered = (entry for entry in metadata.entry_points(group=GROUP) if entry.module != BUILT_IN_COLLECTORS)
    for entry in sorted(offered, key=lambda entry: entry.name):
        package = entry.dist.name if entry.dist else entry.module
        try:
            collector = entry.load()
        except (Exception, SystemExit) as error:
            raise _broken(entry.name, package, f"failed to load ({type(error).__name__}: {error})") from error
        if not _is_collector(collector):
            raise _broken(entry.name, package, "is not a Collector with a tuple of Metric records")
        if collector not in _ENGINES:
            found.append(InstalledCollector(entry.name, package, collector))
    _refuse_shared_names(found)
    return tuple(found)


def collectors() -> list[Collector]:
    return [plugin.collector for plugin in installed()]


def known_metrics() -> dict[str, Metric]:
    return BUILT_IN | {metric.name: metric for collector in collectors() for metric in collector.metrics}


def metrics_of(level: str) -> list[str]:
    return [name for name, metric in known_metrics().items() if level in metric.levels]


def engine_versions() -> dict[str, str]:
    return {plugin.name: _version_of(plugin.package) for plugin in installed()}


def _version_of(package: str) -> str:
    """`metadata.version` and `metadata.distribution` parse the description as an e-mail, a tenth of a warm report."""
    description = next((found.read_text("METADATA") for found in metadata.distributions(name=package)), None)
    stated = re.search(r"^Version: *(\S+)", description or "", re.MULTILINE)
    return stated[1] if stated else metadata.version(package)


def _is_collector(offered: object) -> bool:
    return (
        isinstance(offered, Collector)
        and isinstance(offered.metrics, tuple)
        and all(isinstance(metric, Metric) for metric in offered.metrics)
    )


def _refuse_shared_names(plugins: list[InstalledCollector]) -> None:
    names, metrics = set(), set(BUILT_IN)
    for name, package, collector in plugins:
        if name in names:
            raise _broken(name, package, "has the same name as another collector")
        names.add(name)
        for metric in () if collector in _ENGINES else collector.metrics:
            if metric.name in metrics:
                raise _broken(name, package, f"defines the metric '{metric.name}', which already exists")
            metrics.add(metric.name)


def _broken(name: str, package: str, fault: str) -> UserError:
    return UserError(f"The collector '{name}' {fault}. Upgrade or uninstall the package {package}.")
