"""The default model and its constants, as `benchmarks/fit_model.py` chose them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from quality_gate.catalogue import BUILT_IN
from quality_gate.config.checks import Table
from quality_gate.config.model import Node, read_tree


class RiskMap(NamedTuple):
    """Expected fixes in a year are `scale * (floor - log quality) ** power * lines ** lines_power`."""

    scale: float
    floor: float
    power: float
    lines_power: float


class Learning(NamedTuple):
    """How a repository's own past is learnt from."""

    penalty: float
    shrinkage: float
    """The part of each fitted weight that is kept, since the past repeats itself only in part."""
    no_fixes: int
    enough_fixes: int
    """Up to the first of these counts of recent fixes nothing is learnt, and from the second on all of it counts."""


class Constants(NamedTuple):
    """The default models of files and of functions, and the numbers that were fitted with them."""

    file_model: Node
    function_model: Node
    file_risk: RiskMap
    function_risk: RiskMap
    stop_cost: float
    """What it costs to turn to another place in the code, in lines."""
    file_cost: float
    """The same for a whole file."""
    opening_stops: int
    opening_stop_cost: float
    """The first few stops are chosen at a higher cost: a list that opens with false alarms is not read on."""
    learning: Learning


def read_constants(values: dict[str, Any]) -> Constants:
    maps = values["expected_fixes"]
    trees = (read_tree(Table(values[level]), BUILT_IN) for level in ("files", "functions"))
    risks = RiskMap(**maps["files"]), RiskMap(**maps["functions"])
    return Constants(next(trees), next(trees), *risks, **values["effort"], learning=Learning(**values["learning"]))


@cache
def default_constants() -> Constants:
    return read_constants(_shipped("default_model.toml"))


class ReviewConstants(NamedTuple):
    """As `benchmarks/fit_review.py` chose them."""

    least_effort: float
    """What the smallest stop costs, in lines."""
    line_powers: dict[str, float]
    """A changed line's expected fixes are the product of one plus each term, to its power."""
    change_weights: dict[str, float]
    """The weights of the product copula that gives a change's risk."""


@cache
def review_constants() -> ReviewConstants:
    return ReviewConstants(**_shipped("review_model.toml"))


def _shipped(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))
