"""How `score` treats a table's columns, from options or from a model file."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from quality_gate.config.checks import Table, parse_toml
from quality_gate.config.model import COPULAS, Node, read_tree

WEIGHT_RULES = ("distinct", "consensus")


@dataclass(frozen=True)
class Scoring:
    """The options of `score`."""

    columns: tuple[str, ...] = ()
    """The metrics of a model in one step. With neither these nor a tree, every column of numbers is one."""
    tree: Node | None = None
    copula: str | None = None
    """Replaces the copula of every node."""
    low_is_bad: tuple[str, ...] = ()
    best: Mapping[str, float] = field(default_factory=dict)
    """These metrics are replaced by their distance from the given value."""
    weights: Mapping[str, float] | str = field(default_factory=dict)
    """Each metric's weight, or the rule that derives them."""
    compare: str | None = None
    """A column that holds another ranking."""

    def over(self, model: Scoring) -> Scoring:
        """These options on top of a model file."""
        return Scoring(
            self.columns,
            model.tree,
            self.copula or model.copula,
            self.low_is_bad + model.low_is_bad,
            {**model.best, **self.best},
            self.weights or model.weights,
            self.compare,
        )


def read_score_model(data: bytes, source: str, columns: Collection[str]) -> Scoring:
    table = Table(parse_toml(data, source))
    tree = None if table.get("parts", object, "a table") is None else read_tree(table, columns)
    rule = table.choice("weights", ("given", *WEIGHT_RULES), "given")
    best = table.table("best")
    model = Scoring(
        tree=tree,
        copula=None if tree else table.choice("copula", COPULAS, "product"),
        low_is_bad=table.texts("low-is-bad"),
        best={name: best.number(name, 0, low=-math.inf) for name in best.values},
        weights={} if rule == "given" else rule,
    )
    table.finish(source)
    return model
