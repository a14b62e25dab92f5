"""Reruns Ulan et al. (2021): Table 2, accuracy on whole systems, and the sensitivity curves.

Usage: python -m benchmarks.paper_results DAMBROS_FOLDER
"""

import argparse
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.dambros import SYSTEMS, System, read_systems
from quality_gate.commands.score.columns import scaled
from quality_gate.config.model import Node
from quality_gate.reporters.text import markdown_table
from quality_gate.scoring.aggregate import ColumnsByName, Yardstick, aggregate
from quality_gate.scoring.measures import average_ranks, sensitivity, spearman
from quality_gate.scoring.ranks import tied_ranks
from quality_gate.scoring.weights import ALIKE, CONSENSUS_POWER, derive_weights
from quality_gate.tabular.arrays import Floats

FOLDS = 50
CK = ["wmc", "dit", "rfc", "noc", "cbo", "lcom"]
PAPER = {
    "MOSER": (0.365, 0.269, 0.573, 0.211, 0.267),
    "NFIX+NR": (0.378, 0.128, 0.602, 0.228, 0.291),
    "CK": (0.404, 0.234, 0.519, 0.259, 0.231),
    "OO": (0.429, 0.305, 0.499, 0.259, 0.207),
    "CK+OO": (0.415, 0.297, 0.491, 0.278, 0.221),
    "WCHU": (0.443, 0.281, 0.598, 0.293, 0.326),
    "LDHH": (0.451, 0.267, 0.573, 0.317, 0.375),
}
"""The copula's rows of Table 2, in the order of SYSTEMS."""


def families(names: Iterable[str]) -> dict[str, list[str]]:
    names = list(names)
    return {"MOSER": names[:15], "CK+OO": names[15:32], "WCHU": names[32:49], "LDHH": names[49:]}


def one_step(names: Iterable[str], copula: str = "product", name: str = "quality") -> Node:
    return Node(name, parts=tuple(map(Node, names)), copula=copula)


def two_steps(groups: Iterable[list[str]], copula: str = "product") -> Node:
    return Node("quality", parts=tuple(one_step(group, copula, group[0]) for group in groups), copula=copula)


def quality(model: Node, table: ColumnsByName) -> Floats:
    return aggregate(model, table, Yardstick.of(table)).scores


def figures(values: Sequence[float]) -> list[str]:
    return [f"{value:.3f}" for value in values]


def folded(model: Node, system: System) -> float:
    """As in the paper: a random tenth of the classes is scored on its own, and the correlations are averaged."""
    chance = np.random.default_rng(0)
    found = []
    for _ in range(FOLDS):
        rows = chance.permutation(len(system.bugs))[: len(system.bugs) // 10]
        table = {name: system.metrics[name][rows] for name in model.metrics()}
        found.append(spearman(-quality(model, table), system.bugs[rows]))
    return float(np.nanmean(found))


def table_2(systems: dict[str, System]) -> str:
    sets = families(systems["eclipse"].metrics) | {"NFIX+NR": ["numberOfFixesUntil", "numberOfVersionsUntil"], "CK": CK}
    sets["OO"] = [name for name in sets["CK+OO"] if name not in CK]
    measured = (
        [[folded(one_step(sets[name], copula), system) for system in systems.values()] for name in PAPER]
        for copula in ("empirical", "product")
    )
    cells = np.stack([list(PAPER.values()), *measured], axis=-1)
    cells = np.concatenate([cells, cells.mean(axis=0, keepdims=True)])
    cells = np.concatenate([cells, cells.mean(axis=1, keepdims=True)], axis=1)
    rows = zip([*PAPER, "mean"], cells, strict=True)
    return markdown_table(
        ["Paper / empirical / product", *SYSTEMS, "mean"],
        ([name, *(" / ".join(figures(cell)) for cell in row)] for name, row in rows),
    )


def accuracy(model: Node, systems: dict[str, System], rule: dict[str, float] | None = None) -> Floats:
    """Spearman on each whole system. The weights come from its metrics; its bugs only judge the result."""
    found = []
    for system in systems.values():
        weighted = model if rule is None else scaled(model, derive_weights(system.metrics, (), **rule))
        found.append(spearman(-quality(weighted, system.metrics), system.bugs))
    return np.array(found)


def left_out(models: Iterable[Node], systems: dict[str, System]) -> Floats:
    """Each system's figure under the model and constants that do best on the other four."""
    choices = product(models, (0, 1, 2, 4, 8), (0, 0.9, 0.98))
    found = np.array([accuracy(model, systems, {"power": power, "alike": alike}) for model, power, alike in choices])
    chosen = (found.sum(axis=1, keepdims=True) - found).argmax(axis=0)
    return found[chosen, range(len(systems))]


def whole_sets(systems: dict[str, System]) -> str:
    names = systems["eclipse"].metrics
    groups = families(names).values()
    consensus = {"power": CONSENSUS_POWER, "alike": ALIKE}
    rows = {
        "lines of code alone": accuracy(Node("numberOfLinesOfCode"), systems),
        "empirical": accuracy(one_step(names, "empirical"), systems),
        "empirical, two steps": accuracy(two_steps(groups, "empirical"), systems),
        "product": accuracy(one_step(names), systems),
        "product, two steps": accuracy(two_steps(groups), systems),
        "product, two steps, `distinct`": accuracy(two_steps(groups), systems, {}),
        "product, `consensus` (constants tuned here)": accuracy(one_step(names), systems, consensus),
        "product, two steps, `consensus` (constants tuned here)": accuracy(two_steps(groups), systems, consensus),
        "derived weights, leave one system out": left_out([one_step(names), two_steps(groups)], systems),
    }
    return markdown_table(
        ["All 66 metrics", *SYSTEMS, "mean"], ([name, *figures(row), f"{row.mean():.4f}"] for name, row in rows.items())
    )


def synthetic(seed: ColumnsByName, rows: int) -> dict[str, Floats]:
    """The seed's distributions, joined by a Gaussian copula with its rank correlations."""
    correlations = np.corrcoef([average_ranks(column) for column in seed.values()])
    normal = np.random.default_rng(0).multivariate_normal(np.zeros(len(seed)), correlations, rows, method="eigh")
    return {
        name: np.sort(column)[np.argsort(np.argsort(draws)) * len(column) // rows]
        for (name, column), draws in zip(seed.items(), normal.T, strict=True)
    }


def sensitivity_curves(systems: dict[str, System], sizes: Sequence[int]) -> str:
    names = list(systems["eclipse"].metrics)[:40]
    seed = {name: np.concatenate([system.metrics[name] for system in systems.values()]) for name in names}
    models = {f"{count} at once": one_step(names[:count], "empirical") for count in (2, 5, 10, 20, 40)}
    models["40 in two steps"] = two_steps((names[start : start + 4] for start in range(0, 40, 4)), "empirical")
    models["40, product"] = one_step(names)
    tables = (synthetic(seed, size) for size in sizes)
    curves = ([sensitivity(tied_ranks(quality(model, table))) for model in models.values()] for table in tables)
    return markdown_table(["Rows", *models], ([f"{n:,}", *figures(row)] for n, row in zip(sizes, curves, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", type=int, nargs="+", default=[1_000, 10_000, 100_000])
    arguments = parser.parse_args()
    systems = read_systems(arguments.folder)
    print(table_2(systems), whole_sets(systems), sensitivity_curves(systems, arguments.rows), sep="\n\n")


if __name__ == "__main__":
    main()
