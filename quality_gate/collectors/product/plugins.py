"""Finds the collectors that installed packages offer, the built-in ones among them."""

from functools import cache
from typing import NamedTuple

from quality_gate.catalogue import BUILT_IN, Metric
from quality_gate.collectors.product.builtin import LIZARD, RADON
from quality_gate.collectors.product.records import Collector
from quality_gate.errors import UserError

GROUP = "quality_gate.collectors"

RULES_VERSION = 3
"""Raise it whenever the same bytes and engines would be measured differently."""

_ENGINES = {LIZARD: "lizard", RADON: "radon"}


class Plugin(NamedTuple):
    name: str
    package: str
    """The package whose version decides the results."""
    collector: Collector


@cache
def installed() -> tuple[Plugin, ...]:
    """lizard comes first, since the others add to the functions that it finds; then radon, then the rest by name."""
    from importlib.metadata import entry_points

    found = []
    for entry in entry_points(group=GROUP):
        package = entry.dist.name if entry.dist else entry.module
        try:
            collector = entry.load()
        except (Exception, SystemExit) as error:
            raise _broken(entry.name, package, f"failed to load ({type(error).__name__}: {error})") from error
        if not _is_collector(collector):
            raise _broken(entry.name, package, "is not a Collector with a tuple of Metric records")
        found.append(Plugin(entry.name, _ENGINES.get(collector, package), collector))
    found.sort(key=lambda plugin: (plugin.collector is not LIZARD, plugin.collector is not RADON, plugin.name))
    if not found or found[0].collector is not LIZARD:
        raise UserError("The built-in collectors are not registered. Install quality-gate with pip, then run it again.")
    _refuse_shared_names(found)
    return tuple(found)


def collectors() -> list[Collector]:
    return [plugin.collector for plugin in installed()]


def known_metrics() -> dict[str, Metric]:
    return BUILT_IN | {metric.name: metric for collector in collectors() for metric in collector.metrics}


def metrics_of(level: str) -> list[str]:
    return [name for name, metric in known_metrics().items() if level in metric.levels]


def engine_versions() -> dict[str, str]:
    from importlib.metadata import version

    return {plugin.name: version(plugin.package) for plugin in installed()}


def _is_collector(offered: object) -> bool:
    return (
        isinstance(offered, Collector)
        and isinstance(offered.metrics, tuple)
        and all(isinstance(metric, Metric) for metric in offered.metrics)
    )


def _refuse_shared_names(plugins: list[Plugin]) -> None:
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
