"""Sets the product copula beside Bakota's goodness functions, as sections 6.2.2 and 6.3.1 of Ulan et al. do.

Usage: python -m benchmarks.bakota DAMBROS_FOLDER
"""

import argparse
import functools
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from benchmarks.dambros import System, read_systems
from quality_gate.config.model import Node
from quality_gate.reporters.text import markdown_table
from quality_gate.scoring import measures
from quality_gate.scoring.aggregate import Yardstick, aggregate
from quality_gate.scoring.ranks import tied_ranks
from quality_gate.tabular.arrays import Floats

METRICS = ("lcom", "dit", "noc")
MOST_METRICS = 3
FEWEST_CLASSES = 5
BINS = 41
CENTRES = (np.arange(BINS) + 0.5) / BINS


def goodness_function(mean: float, benchmark: Floats) -> Floats:
    """How a system's mean differs from each of the benchmark's, as a histogram from 0 (worse) to 1 (better)."""
    differences = np.clip((benchmark - mean) / (np.ptp(benchmark) or 1), -1, 1)
    return np.histogram(differences, BINS, (-1, 1))[0] / len(benchmark)


def joined_goodness(functions: list[Floats], weights: Floats) -> Floats:
    """The integral over the weights and over every combination of bins, whose number is why three is the limit."""
    if len(functions) > MOST_METRICS:
        raise ValueError(f"Bakota's method joins at most {MOST_METRICS} metrics.")
    chances = functools.reduce(np.multiply.outer, functions).ravel()
    grid = np.array([axis.ravel() for axis in np.meshgrid(*[CENTRES] * len(functions), indexing="ij")])
    return np.mean([np.histogram(each @ grid, BINS, (0, 1), weights=chances)[0] for each in weights], axis=0)


def bakota_scores(tested: list[Floats], training: list[Floats], weights: Floats) -> Floats:
    benchmark = np.array([classes.mean(axis=0) for classes in training]).T
    functions = (list(map(goodness_function, classes.mean(axis=0), benchmark, strict=True)) for classes in tested)
    return np.array([joined_goodness(each, weights) @ CENTRES for each in functions])


def copula_scores(tested: list[Floats], training: list[Floats], weights: Floats, names: list[str]) -> Floats:
    yardstick = Yardstick.of(dict(zip(names, np.concatenate(training).T, strict=True)))
    models = [Node("quality", parts=tuple(map(Node, names, each, strict=True))) for each in weights]
    tables = (dict(zip(names, classes.T, strict=True)) for classes in tested)
    return np.array([np.mean([aggregate(model, table, yardstick).scores for model in models]) for table in tables])


def packages(systems: Iterable[System], names: list[str]) -> list[Floats]:
    """Five systems are too few to rank, so each Java package stands for one."""
    found = defaultdict(list)
    for number, system in enumerate(systems):
        for row, name in enumerate(system.classes):
            found[number, name.rpartition("::")[0]].append([system.metrics[metric][row] for metric in names])
    return [np.array(classes) for classes in found.values() if len(classes) >= FEWEST_CLASSES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--metrics", nargs="+", default=list(METRICS), help="up to three, the weightiest first")
    arguments = parser.parse_args()
    names = arguments.metrics
    if len(names) > MOST_METRICS:
        parser.error(f"give at most {MOST_METRICS} metrics")
    chance = np.random.default_rng(0)
    units = packages(read_systems(arguments.folder).values(), names)
    units = [units[place] for place in chance.permutation(len(units))]
    tested, training = units[: len(units) // 4], units[len(units) // 4 :]
    weights = chance.dirichlet(np.arange(len(names), 0, -1), 10)
    theirs, ours = bakota_scores(tested, training, weights), copula_scores(tested, training, weights, names)
    limits = measures.bland_altman(ours, theirs)
    sensitivities = " / ".join(f"{measures.sensitivity(tied_ranks(scores)):.3f}" for scores in (theirs, ours))
    rows = [
        ("Tested / training systems", "25% / 75% of 14,807", f"{len(tested)} / {len(training)}"),
        ("Spearman", '"strong"', f"{measures.spearman(ours, theirs):.3f}"),
        ("Kendall distance", 0.132, f"{measures.kendall_distance(ours, theirs):.3f}"),
        ("Bland-Altman, span of the limits", "about 0.1", f"{limits.high - limits.low:.3f}"),
        ("Sensitivity, Bakota / copula", "0.088 / 0.252", sensitivities),
    ]
    print(markdown_table(["", "Paper", "Measured"], rows))


if __name__ == "__main__":
    main()
